"""Guided creation and advancement: their cards, and the forms that ask their questions."""

from math import ceil
from typing import NamedTuple
from zlib import crc32

from bot.ui.parts import MENU_LIMIT, Args, Button, Card, Choice, Colour, Form, Selection, Tap
from bot.ui.text import bold, clip, dotted, lines, plain, small
from rules.character.advancement import xp_for_next_power
from rules.character.creation import Creation, Interview, can_be_guided
from rules.character.grants import rank_cap
from rules.character.questions import MOST_PICKS_AT_ONCE, Pick, Question
from rules.lists import shortened
from rules.model.creatures import Draft

REQUIRED = "required"

_FIELDS_IN_A_FORM = 5
_OFFERS = {"merits": "Merits", "ranks": "Ranks", "emphases": "Emphases", "spells": "Spells"}


class QuestionField(NamedTuple):
    """One menu of a form: a question, and the part of its picks that the menu lists."""

    question: Question
    picks: list[Pick]


def _questions(interview: Interview, kind: str) -> list[Question]:
    return interview.required() if kind == REQUIRED else [each for each in interview.optional() if each.key == kind]


def _in_even_parts(picks: list[Pick], most: int) -> list[list[Pick]]:
    """Split the picks into as few lists of at most `most` as possible, of about equal length."""
    size = ceil(len(picks) / ceil(len(picks) / most)) if picks else most
    return [picks[start : start + size] for start in range(0, len(picks), size)]


def fields_for(interview: Interview, which: str) -> list[QuestionField]:
    """Return one form's worth: an offer, or as many required questions as fit. A long list takes several fields.

    `which` is `REQUIRED` or an offer's key. After an "@" it can say which part of a very long first question to ask.
    """
    kind, _, part = which.partition("@")
    fields: list[QuestionField] = []
    for number, question in enumerate(_questions(interview, kind)):
        picks = question.picks
        if number == 0:
            forms = {str(place): each for place, each in enumerate(_in_even_parts(picks, MOST_PICKS_AT_ONCE))}
            picks = forms.get(part or "0", [])
        menus = _in_even_parts(picks, MENU_LIMIT)
        if len(fields) + len(menus) <= _FIELDS_IN_A_FORM:
            fields += (QuestionField(question, each) for each in menus)
    return fields


def fingerprint(fields: list[QuestionField]) -> int:
    """Return a checksum that changes when a form's layout or prices do."""
    return crc32(repr([(field.question.key, [pick.label for pick in field.picks]) for field in fields]).encode())


def questions_form(title: str, fields: list[QuestionField], args: Args) -> Form:
    """Return the form with a menu for each field. Its id holds their fingerprint, so that a stale one is refused."""
    inputs = []
    for question, picks in fields:
        whole = len(picks) == len(question.picks)
        wanted = _how_many(question)
        scope = ", ".join(dict.fromkeys(pick.group for pick in picks))
        lists = sum(field.question is question for field in fields)
        in_all = " in all" if question.least else ""
        note = wanted if whole else f"{wanted}{in_all} across {lists} lists. Here: {scope}"
        choices = [Choice(pick.label, pick.value, pick.note or None) for pick in picks]
        inputs.append(
            Selection(
                clip(question.title, 45),
                clip(note, 100),
                choices,
                question.least if whole else 0,
                min(question.most, len(picks)),
            )
        )
    return Form(clip(title, 45), Tap.ANSWERS, (*args, fingerprint(fields)), inputs)


def _how_many(question: Question) -> str:
    if not question.least:
        return "Choose any"
    return f"Choose {question.most}" if question.least == question.most else f"Choose up to {question.most}"


def _next_questions(interview: Interview) -> str:
    """Return a list of the next form's questions. Talents are spelled out, since a menu would clip them."""
    rows = []
    for question in {field.question.key: field.question for field in fields_for(interview, REQUIRED)}.values():
        rows.append(f"▸ {question.title}" + (f" ×{question.most}" if question.most > 1 else ""))
        if question.key == "talent":
            rows += (small(f"**{pick.label}**: {pick.note}") for pick in question.picks)
    return lines(*rows)


def _form_buttons(interview: Interview, creating: int, *, required: bool, optional: bool) -> list[Button]:
    titles = {REQUIRED: "Choose"} if required else {}
    titles |= {offer.key: _OFFERS[offer.key] for offer in interview.optional()} if optional else {}
    buttons = []
    for kind, title in titles.items():
        forms = _in_even_parts(_questions(interview, kind)[0].picks, MOST_PICKS_AT_ONCE)
        labels = {f"{kind}@{part}": f"{title}, part {part + 1} of {len(forms)}…" for part in range(len(forms))}
        for which, label in (labels if len(forms) > 1 else {kind: f"{title}…"}).items():
            buttons.append(Button(label, Tap.QUESTIONS, (interview.character.id, creating, which), "primary"))
    return buttons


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


def guide_card(creation: Creation, draft: Draft, problems: list[str] | None = None) -> Card:
    """Return the card of guided creation: what has been chosen, and what comes next."""
    character, coming = creation.character, _next_questions(creation)
    args = (character.id, draft.step_id)
    moves = [Button("Back", Tap.GUIDE_BACK, args)] if draft.pages else []
    if coming or creation.optional():
        moves.append(Button("Random", Tap.GUIDE_RANDOM, args))
    moves.append(Button("Finish", Tap.GUIDE_FINISH, args, "secondary" if coming else "success"))
    if coming:
        body = lines(
            "**Next**",
            coming,
            small("Finish picks the rest at random. For a paper sheet, ignore this card and use `/character set`."),
        )
    else:
        body = lines(
            f"**Free Advance: {character.unspent} XP**",
            small("The starting amount is a house value. What you leave, `/advance` can spend later."),
        )
    return Card(
        [
            lines(f"### Making {plain(character.name)}", _choices_so_far(creation)),
            _warnings([*shortened(creation.lost, 5), *(problems or ())]),
            body,
            _form_buttons(creation, 1, required=bool(coming), optional=not coming),
            moves,
        ],
        Colour.NOTICE,
        private=True,
    )


def advance_card(interview: Interview, problems: list[str] | None = None) -> Card:
    """Return the private card from which XP is spent and free choices are made."""
    character, coming = interview.character, _next_questions(interview)
    next_xp = xp_for_next_power(character)
    following = None if next_xp is None else f"Power {character.power + 1} at {next_xp}"
    buttons = _form_buttons(interview, 0, required=bool(coming), optional=True)
    if can_be_guided(character):
        buttons.append(Button("Guided creation", Tap.GUIDE, (character.id,)))
    text = lines(
        f"### {plain(character.name)} has {character.unspent} XP to spend",
        dotted(f"Power {character.power}", f"ranks up to {rank_cap(character)}"),
        small(
            dotted(f"{character.earned} XP earned", following),
            "An attribute costs 3 × its new rank, a skill its new rank + 1, an emphasis 2 and a spell 5.",
        ),
    )
    return Card(
        [text, _warnings(problems), coming and lines("**Free choices waiting**", coming), buttons],
        Colour.NOTICE,
        private=True,
    )


def advanced_card(name: str, chosen: list[str]) -> Card:
    """Return the public card of what a character has gained."""
    return Card([f"{bold(name)} advances: {plain('; '.join(chosen))}"], Colour.GOOD)


def _warnings(problems: list[str] | None) -> str:
    return lines(*(f"⚠️ {plain(problem)}" for problem in problems or ()))
