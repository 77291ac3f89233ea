"""Cards for a step's question, and for an award, a treatment and a death."""

from typing import assert_never

from bot.features.characters.wound_cards import wound_card
from bot.features.shared.event_cards import LISTED, event_list
from bot.ui.confirmation import confirmation
from bot.ui.parts import Button, Card, Choice, Colour, Tap, menus
from bot.ui.text import bold, lines, plain, small, track_change_line
from rules.engine.results import Awarded, Recovered
from rules.lists import joined, shortened
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.model.steps import Action, CommandLabel, Prompt, PromptDetail, WithoutLifestyle
from rules.plurals import counted

_RECIPIENTS_NAMED = 8


def prompt_card(action: Action, prompt: Prompt, asker: int) -> Card:
    """Return the card for an action's question. It pings whoever must answer, unless they are the `asker`."""
    for_another = prompt.user != asker
    whose = f"<@{prompt.user}>, your choice; a GM can answer too." if prompt.user else "The GM decides."
    question = lines(bold(prompt.title), *map(_detail, prompt.details))
    text = lines(question, whose if for_another or prompt.public else None)
    buttons = [
        Button(
            _label(label),
            Tap.PROMPT,
            (action.id, action.step_id, answer),
            "success" if number == 0 and not prompt.options else "secondary",
        )
        for number, (answer, label) in enumerate(prompt.choices.items())
    ]
    choices = [Choice(option.label, option.answer, option.note or None) for option in prompt.options]
    placeholder = "Choose" if prompt.most == 1 else "Choose one or more"
    card = Card(
        [text, *menus(placeholder, Tap.PROMPT, (action.id, action.step_id), choices, 1, prompt.most), buttons],
        Colour.NOTICE,
        private=not (for_another or prompt.public),
        ping=prompt.user if for_another else None,
    )
    return confirmation(card, question, buttons, choices)


def _detail(detail: PromptDetail) -> str:
    match detail:
        case str():
            return plain(detail)
        case WithoutLifestyle():
            names = ", ".join(shortened(detail.names, LISTED))
            return plain(f"No Lifestyle yet, so nothing to charge: {names}. /buy takes one.")
        case _:
            return lines(*event_list(detail))


def _label(label: str | CommandLabel) -> str:
    match label:
        case str():
            return label
        case CommandLabel.ROLL_ATTACK_BY_HAND:
            return "✋ I will /roll the attack"
        case _:
            assert_never(label)


def answered_card(*, cancelled: bool, private: bool) -> Card:
    """Return the card that takes the place of a question that has been answered."""
    return Card([small("Cancelled. Nothing changed." if cancelled else "Done.")], private=private)


def recovered_card(scene: Scene, recovered: Recovered) -> Card:
    """Return the card for a treatment's healing."""
    card = wound_card(scene, recovered.wound, healing=True)
    price = recovered.condition and f"Now {recovered.condition}, from a second treatment in a day."
    card.blocks.append(small(f"It takes {counted(recovered.wound.applied, 'minute')}.", price))
    return card


def award_summary(scene: Scene, awarded: Awarded) -> str:
    """Return who gets what, for history and for the card's title."""
    award = awarded.award
    track = award.standing.label if award.standing else ""
    gifts = []
    if award.xp:
        gifts.append(f"{award.xp} XP")
    if award.treasure:
        gifts.append(f"Treasure of rank {award.treasure}")
    if award.ranks:
        gifts.append(f"{award.ranks:+} {track} {'rank' if abs(award.ranks) == 1 else 'ranks'}")
    if award.boxes:
        gifts.append(f"{award.boxes:+} {track} {'box' if abs(award.boxes) == 1 else 'boxes'}")
    names = [scene.character(character_id).mention for character_id in award.characters]
    verb = "gets" if len(names) == 1 else "each get"
    return f"{joined(names, _RECIPIENTS_NAMED)} {verb} {', '.join(gifts)}"


def awarded_card(scene: Scene, awarded: Awarded) -> Card:
    risen = (f"{bold(character.name)} reaches **Power {character.power}**" for character in awarded.risen)
    hints = small(
        "`/advance` spends XP and picks talents." if awarded.award.xp else None,
        "`/gear cash` turns Treasure into Resources, or `/buy` can spend it." if awarded.award.treasure else None,
    )
    title = f"### {plain(award_summary(scene, awarded))}"
    return Card(
        [
            lines(
                title,
                *shortened(risen, LISTED),
                *shortened(map(track_change_line, awarded.track_changes), LISTED),
                hints,
            )
        ],
        Colour.GOOD,
    )


def death_card(character: Character) -> Card:
    """Return the card for a GM's word on whether a character dies."""
    if character.dead:
        return Card([lines(f"### 💀 {plain(character.name)} is dead", small("The sheet is kept."))], Colour.BAD)
    return Card([f"{bold(character.name)} lives, and is down until healed."], Colour.GOOD)
