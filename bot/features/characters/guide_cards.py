"""The card of guided creation, and the answers that its forms start from."""

from bot.features.characters.advance_cards import (
    QuestionField,
    form_buttons,
    next_form,
    next_questions,
    warning_lines,
)
from bot.ui.parts import Block, Button, Card, Choice, Colour, Menu, Tap
from bot.ui.text import clip, dotted, lines, plain, small
from rules.character.creation import Creation, Interview, values_by_question
from rules.lists import shortened
from rules.model.creatures import Draft
from rules.modifiers.amounts import natural_rank


def suggested_answers(creation: Creation) -> dict[str, list[str]]:
    """Return the build's answers to the next form or, once nothing is required, to all that is left.

    A Career is never suggested, since that is the one choice that every player cares about.
    """
    trial = creation.fork()
    if coming := next_form(creation):
        keys = [key for key, question in coming.items() if key != "career" or creation.remembered(question)]
        return values_by_question(trial.follow_build(keys))
    return values_by_question(trial.complete(spend=True))


def starting_answers(creation: Creation, fields: list[QuestionField]) -> dict[str, list[str]]:
    """Return what a form opens with ticked: what the player last chose there, or else what is suggested."""
    ticked = suggested_answers(creation)
    for question, _ in fields:
        if len(remembered := creation.remembered(question)) >= max(question.least, 1):
            ticked[question.key] = remembered
    return ticked


def _choices_so_far(interview: Interview) -> str:
    character, catalogue = interview.character, interview.scene.catalogue
    origin = (
        character.career and catalogue.careers[character.career].name,
        character.family and catalogue.families[character.family].name,
        character.history and catalogue.histories[character.history].name,
        character.background and catalogue.backgrounds[character.background].name,
    )
    lists = (
        [f"{attribute.label} {rank}" for attribute, rank in character.attributes.items()] if character.career else [],
        [f"{catalogue.skills[key].name} {rank}" for key, rank in character.skills.items()],
        character.emphases,
        [catalogue.talents[key].name for key in character.talents]
        + [catalogue.spells[key].name for key in character.spells],
        [
            *(catalogue.merits[key].name for key in character.merits),
            *(catalogue.flaws[key].name for key in character.flaws),
        ],
    )
    return lines(dotted(*origin), small(*(clip(", ".join(names), 300) for names in lists)))


def _planned_purchases(creation: Creation) -> list[str]:
    """Return the names of the ranks, emphases, spells and Merit that finishing by the build would add."""
    trial, catalogue = creation.fork(), creation.scene.catalogue
    trial.complete(spend=True)
    before, after = creation.character, trial.character
    traits = {attribute.value: attribute.label for attribute in after.attributes}
    traits |= {key: catalogue.skills[key].name for key in after.skills}
    return [
        *(
            f"{name} {natural_rank(after, trait)}"
            for trait, name in traits.items()
            if natural_rank(after, trait) > natural_rank(before, trait)
        ),
        *after.emphases[len(before.emphases) :],
        *(catalogue.spells[key].name for key in after.spells if key not in before.spells),
        *(f"{catalogue.merits[key].name} (Merit)" for key in after.merits[len(before.merits) :]),
    ]


def _build_menu(creation: Creation, draft: Draft) -> Menu | None:
    question = creation.build_question()
    if question is None:
        return None
    choices = [
        Choice(f"Build: {pick.label}", pick.value, pick.note, pick.value == creation.build_key)
        for pick in question.picks
    ]
    return Menu(question.title, Tap.GUIDE_BUILD, (draft.id, draft.step_id), choices)


def _required_step(creation: Creation, draft: Draft) -> list[Block]:
    """Return the part of the card that asks the next form's questions."""
    args, suggested = (draft.id, draft.step_id), suggested_answers(creation)
    buttons = form_buttons(creation, 1, required=True, optional=False)
    if suggested.keys() == next_form(creation).keys():
        buttons.append(Button("Keep these", Tap.GUIDE_KEEP, args, "success"))
    if creation.build:
        note = "Finish picks the rest by the build, and spends the XP. Builds are ours, not the book's."
    else:
        note = "Finish picks everything for you. For a paper sheet, ignore this card and use `/character paste`."
    moves = [Button("Random", Tap.GUIDE_RANDOM, args), Button("Finish", Tap.GUIDE_FINISH, args)]
    return [lines("**Next**", next_questions(creation, suggested), small(note)), buttons, [*_back(draft), *moves]]


def _free_advance_step(creation: Creation, draft: Draft) -> list[Block]:
    """Return the part of the card on which a Merit is taken and XP is spent."""
    args, planned = (draft.id, draft.step_id), _planned_purchases(creation)
    moves = [Button("Finish", Tap.GUIDE_FINISH, args, "success")]
    if planned:
        moves = [
            Button("Random", Tap.GUIDE_RANDOM, args),
            *moves,
            Button("Finish as is", Tap.GUIDE_FINISH_UNSPENT, args),
        ]
    text = lines(
        f"**Free Advance: {creation.character.unspent} XP**",
        f"Finish adds {plain(', '.join(shortened(planned, 30)))}." if planned else None,
        small("The starting amount is a house value. What you leave, `/advance` can spend later."),
    )
    return [text, form_buttons(creation, 1, required=False, optional=True), [*_back(draft), *moves]]


def _back(draft: Draft) -> list[Button]:
    return [Button("Back", Tap.GUIDE_BACK, (draft.id, draft.step_id))] if draft.pages else []


def guide_card(creation: Creation, draft: Draft, problems: list[str] | None = None) -> Card:
    """Return the card of guided creation: what has been chosen, and what comes next."""
    step = _required_step if creation.required() else _free_advance_step
    return Card(
        [
            lines(f"### Making {plain(creation.character.name)}", _choices_so_far(creation)),
            warning_lines([*shortened(creation.lost, 5), *(problems or ())]),
            _build_menu(creation, draft),
            *step(creation, draft),
        ],
        Colour.NOTICE,
        private=True,
    )
