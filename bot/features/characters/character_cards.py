"""Short cards about characters: lists, edits, conditions, rests."""

from collections.abc import Sequence

from bot.ui.confirmation import confirmation
from bot.ui.parts import Button, Card, Colour, Download, Form, Input, Tap, paged
from bot.ui.text import bold, clip, dotted, lines, plain, progress_bar, small
from rules.character.editing import NumberEdit
from rules.character.grants import grant_questions
from rules.character.rest import Rested
from rules.character.roster import NOTES_LIMIT
from rules.character.several import Outcomes
from rules.checks.people import NpcReaction
from rules.combat.view import visible_state
from rules.lists import joined
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.modifiers.load import conditions

_RESTS_SHOWN = 10

ACCEPT, DECLINE = "accept", "decline"


def news_card(name: str, news: str, *notes: str | None) -> Card:
    """Return a public line about someone. `news` and `notes` are Markdown."""
    return Card([lines(f"{bold(name)} {news}", small(*notes))])


def waiting_note(scene: Scene, character: Character) -> str | None:
    """Return a note of the first free choice that a character has yet to make, or None."""
    questions = grant_questions(scene, character)
    return f"`/advance` has a choice waiting: {questions[0].title}." if questions else None


def edit_notes(edit: NumberEdit) -> list[str]:
    """Return what else there is to know about a number that was set by hand."""
    notes = []
    if edit.in_step:
        name, before, after = edit.in_step
        notes.append(f"With it, {name} {before} → {after}.")
    if edit.cap:
        notes.append(f"That is above the book's cap of Power + 2, which is {edit.cap} here.")
    return notes


def edit_card(scene: Scene, character: Character, edit: NumberEdit) -> Card:
    """Return the public card of a number that was set by hand."""
    news = f"· {edit.name} {edit.before} → **{edit.after}**"
    return news_card(character.name, news, *edit_notes(edit), waiting_note(scene, character))


def out_of_play_label(character: Character) -> str | None:
    """Return "dead" or "retired" for a character who is, and otherwise None."""
    if character.dead:
        return "dead"
    return "retired" if character.retired else None


def roster_card(scene: Scene, user: int, page: int) -> Card:
    """Return a page of the campaign's characters, with the user's own first."""
    party = {character.id for character in scene.party()}
    characters = sorted(scene[Character], key=lambda each: (each.owner != user, each.retired, each.id not in party))
    rows = [
        dotted(
            bold(each.name),
            f"<@{each.owner}>",
            "active" if each.id in party else out_of_play_label(each),
        )
        for each in characters
    ]
    if not rows:
        return Card(["No characters here yet. Try `/character new name:Mara`"], private=True)
    return Card(["### Characters", *paged(rows, page, 20, Tap.CHARACTERS)], private=True)


def news_of_each_card(news: Outcomes[str], *notes: str) -> Card:
    """Return a public line about each of several creatures. The news is plain text, and `notes` are Markdown."""
    rows = (f"{bold(creature.name)} {plain(text)}." for creature, text in news.done)
    return Card([lines(*rows, small(*notes, *map(plain, news.passed_over)))])


def news_summary(news: Outcomes[str]) -> str:
    """Return the news of several creatures as plain sentences, for the journal."""
    return "; ".join(f"{creature.mention} {text}" for creature, text in news.done)


def condition_card(scene: Scene, news: Outcomes[str]) -> Card:
    """Return the public card of a change to creatures' conditions, with what they now suffer."""
    catalogue, notes = scene.catalogue, []
    for creature, _ in news.done:
        if names := conditions(scene, creature):
            notes.append(f"{plain(' + '.join(names))}: {catalogue.burdens[len(names) - 1].summary}")
        afflictions = (catalogue.afflictions[key] for key in creature.afflictions)
        notes += (f"{affliction.name}: {affliction.summary}" for affliction in afflictions)
    return news_of_each_card(news, *dict.fromkeys(notes))


def rest_card(scene: Scene, nights: list[Rested], *, new_day: bool, rested_before: Sequence[str] = ()) -> Card:
    """Return what a night did for each sleeper. `rested_before` names those who had that night's rest earlier."""
    rows = []
    for character, healed, cleared, kept in nights[:_RESTS_SHOWN]:
        health = visible_state(scene, character).health
        stays = ", ".join(f"{name} ({why})" for name, why in kept.items())
        details = dotted(
            f"Healed {healed}" if healed else None,
            plain(f"rid of {', '.join(cleared)}") if cleared else None,
            stays and plain(f"still {stays}"),
        )
        details = details[:1].upper() + details[1:]
        rows.append(lines(dotted(bold(character.name), health and progress_bar(*health)), small(details)))
    more = f"and {len(nights) - _RESTS_SHOWN} more" if len(nights) > _RESTS_SHOWN else None
    title = f"### Game day {scene.campaign.day} dawns" if new_day else "### A night's rest"
    skipped = f"{plain(joined(rested_before, _RESTS_SHOWN))} had this night's rest earlier, and got no second one."
    return Card([lines(title, *rows, small(more), skipped if rested_before else None)], Colour.GOOD)


def reaction_card(reaction: NpcReaction, name: str | None) -> Card:
    """Return the private card of a stranger's Reaction, to the adventurer of that name if there is one."""
    text = lines(f"### {reaction.attitude}", name and f"Their Reaction to {bold(name)}", small(reaction.working))
    return Card([text], Colour.SECRET, private=True)


def notes_form(character: Character) -> Form:
    box = Input(
        "Notes, which the whole table can read", "Looks, story, debts", NOTES_LIMIT, character.notes or None, long=True
    )
    return Form(clip(f"Notes: {character.name}", 45), Tap.NOTES, (character.id,), [box])


def export_card(name: str, filename: str, text: str) -> Card:
    about = lines(
        f"{bold(name)} as a file", small("Edit it in any text editor. `/character import` reads it, in any server.")
    )
    return Card([about, Download(filename)], private=True, files={filename: text.encode()})


def offer_card(character: Character, giver: int, recipient: int) -> Card:
    """Return the public card on which a character is offered to another player."""
    offer = (character.id, character.owner, recipient)
    text = lines(
        f"Will you play {bold(character.name)}?",
        f"<@{giver}> offers this adventurer to <@{recipient}>.",
        small("Nothing changes until they accept. A GM can answer for them."),
    )
    accept = Button("Accept", Tap.CHARACTER_OFFER, (*offer, ACCEPT), "success")
    return Card(
        [text, [accept, Button("Decline", Tap.CHARACTER_OFFER, (*offer, DECLINE))]], Colour.NOTICE, ping=recipient
    )


def delete_card(character: Character) -> Card:
    """Return the card that asks before a character is deleted."""
    text = lines(
        f"Delete {bold(character.name)}, Power {character.power}, played by <@{character.owner}>?",
        small("The sheet, gear and portrait go. `/undo` brings them back, and `/character retire` keeps the sheet."),
    )
    button = Button(f"Delete {character.name}", Tap.CHARACTER_DELETE, (character.id,), "danger")
    return confirmation(Card([text, [button]], Colour.BAD, private=True))
