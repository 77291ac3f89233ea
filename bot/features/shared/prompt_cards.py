"""Prompts, and what steps other than rolls bring about."""

from bot.features.characters.wound_cards import wound_card
from bot.ui.parts import Button, Card, Choice, Colour, Tap, menus
from bot.ui.text import bold, lines, plain, small, track_change_line
from rules.engine.award_steps import Awarded
from rules.engine.healing_steps import Recovered
from rules.lists import shortened
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.model.steps import Action, Prompt
from rules.plurals import counted

_LISTED = 20


def prompt_card(action: Action, prompt: Prompt, asker: int) -> Card:
    """It pings its user, unless they set it off themselves."""
    other = prompt.user != asker
    whose = f"<@{prompt.user}>, your choice; a GM can answer too." if prompt.user else "The GM decides."
    text = lines(bold(prompt.title), *map(plain, prompt.details), whose if other or prompt.public else None)
    buttons = [
        Button(
            label, Tap.PROMPT, (action.id, action.step_id, key), "secondary" if number or prompt.options else "success"
        )
        for number, (key, label) in enumerate(prompt.choices.items())
    ]
    choices = [Choice(label, key, note or None) for key, label, note in prompt.options]
    placeholder = "Choose" if prompt.most == 1 else "Choose one or more"
    return Card(
        [text, *menus(placeholder, Tap.PROMPT, (action.id, action.step_id), choices, 1, prompt.most), buttons],
        Colour.NOTICE,
        private=not (other or prompt.public),
        ping=prompt.user if other else None,
    )


def answered_card(*, cancelled: bool, private: bool) -> Card:
    return Card([small("Cancelled. Nothing changed." if cancelled else "Done.")], private=private)


def recovered_card(scene: Scene, recovered: Recovered) -> Card:
    card = wound_card(scene, recovered.wound, healing=True)
    price = recovered.condition and f"Now {recovered.condition}, from a second treatment in a day."
    card.blocks.append(small(f"It takes {counted(recovered.wound.applied, 'minute')}.", price))
    return card


def award_summary(scene: Scene, awarded: Awarded) -> str:
    award = awarded.award
    track = award.standing.label if award.standing else ""
    gifts = (
        award.xp and f"{award.xp} XP",
        award.treasure and f"Treasure of rank {award.treasure}",
        award.ranks and f"{award.ranks:+} {track} {'rank' if abs(award.ranks) == 1 else 'ranks'}",
        award.boxes and f"{award.boxes:+} {track} {'box' if abs(award.boxes) == 1 else 'boxes'}",
    )
    who = scene.character(award.characters[0]).mention if len(award.characters) == 1 else "Each adventurer"
    return f"{who} gets {', '.join(gift for gift in gifts if gift)}"


def awarded_card(scene: Scene, awarded: Awarded) -> Card:
    risen = (f"{bold(character.name)} reaches **Power {character.power}**" for character in awarded.risen)
    hints = small(
        "`/advance` spends XP and picks talents." if awarded.award.xp else None,
        "`/gear cash` turns Treasure into Resources, or `/buy` can spend it." if awarded.award.treasure else None,
    )
    title = f"### {plain(award_summary(scene, awarded))}"
    return Card(
        [lines(title, *shortened(risen, _LISTED), *shortened(map(track_change_line, awarded.marks), _LISTED), hints)],
        Colour.GOOD,
    )


def judged_card(character: Character) -> Card:
    if character.dead:
        return Card([lines(f"### 💀 {plain(character.name)} is dead", small("The sheet is kept."))], Colour.BAD)
    return Card([f"{bold(character.name)} lives, and is down until healed."], Colour.GOOD)
