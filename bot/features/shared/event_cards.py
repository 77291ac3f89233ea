"""Events as a full card, as one line, and for history. Their words come from `event_wording`."""

from collections.abc import Sequence

from bot.features.characters.wound_cards import save_line
from bot.features.rolling.roll_cards import small_print
from bot.features.shared.event_wording import wording
from bot.ui.command_links import plain_with_commands
from bot.ui.dice import in_brief
from bot.ui.parts import Button, Card, Colour
from bot.ui.text import bold, dotted, lines, plain, small, text_length
from rules.engine.results import Announced
from rules.lists import shortened
from rules.model.catalogue import BookEntry, Spell
from rules.model.creatures import Enemy
from rules.model.events import Event
from rules.model.roll import Roll
from rules.model.scene import Scene

_ROOM = 3200
LISTED = 20
"""How many names or events a list shows before it says how many more there are."""


def event_in_full(scene: Scene, event: Event, *, brief: bool = False, reveal: bool = False) -> str:
    """Return an event for a card: its line, its dice and modifiers in small print, and any death save.

    `brief` leaves out the small print, and `reveal` shows the dice of a secret roll.
    """
    words, roll = wording(event), scene[Roll].get(event.roll_id)
    # A note is either a sentence of ours, or a list of modifiers, which users may have named.
    note = plain_with_commands(words.note) if words.note.endswith(".") else plain(words.note)
    details: list[str | None] = [in_brief(words.dice) if words.dice else None, note]
    if roll and roll.throws and (reveal or not roll.secret):
        details = [in_brief(roll.throws[0]), *small_print(roll), *details]
    return lines(event_line(event), None if brief else small(*details), save_line(scene, words.save))


def event_line(event: Event) -> str:
    """Return an event as one line: its sentence, and how that leaves the creature's Health."""
    words = wording(event)
    state = f"**{words.state.label}**" if words.state else None
    health = f"{words.health[0]}/{words.health[1]}" if words.health else None
    return dotted(plain(words.sentence), state, health)


def event_summary(event: Event) -> str:
    """Return an event for history: unescaped, with no full stop, and with people's names marked as mentions."""
    return wording(event).sentence.removesuffix(".")


def events_in_full(scene: Scene, events: Sequence[Event], *, brief: bool = False, reveal: bool = False) -> str:
    return lines(*(event_in_full(scene, event, brief=brief, reveal=reveal) for event in events))


def event_list(events: Sequence[Event]) -> list[str]:
    """Return the bare sentences of the first events, and a count of any that are left out."""
    return shortened((plain(wording(event).sentence) for event in events), LISTED)


def announcement(announced: Announced) -> str:
    """Return what the actor does, such as "casts Fireball on Ogre", unescaped."""
    entry, names = announced.entry, ", ".join(target.mention for target in announced.targets)
    if announced.moves_aura:
        return f"keeps {entry.name} over {names or 'nobody else'}"
    verb = "casts" if isinstance(entry, Spell) else "uses"
    if [target.id for target in announced.targets] in ([], [announced.actor.id]):
        return f"{verb} {entry.name}"
    return f"{verb} {entry.name} on {names}"


def entry_notes(entry: BookEntry) -> list[str | None]:
    """Return an entry's summary and what it leaves to the GM, for small print."""
    return [plain(entry.summary), f"✋ For the GM: {plain(entry.gm)}" if entry.gm else None]


def progress_card(scene: Scene, announced: Announced | None, events: Sequence[Event], buttons: list[Button]) -> Card:
    """Return the card for a spell or talent that is used, the events that follow, or both."""
    heading = None
    if announced:
        is_enemys_talent = isinstance(announced.actor, Enemy) and not isinstance(announced.entry, Spell)
        notes = [] if is_enemys_talent else entry_notes(announced.entry)
        heading = lines(
            f"{bold(announced.actor.name)} {plain(announcement(announced))}.",
            small(*notes, *map(plain, announced.notes)),
        )
    text = events_in_full(scene, events)
    if text_length(text) >= _ROOM:
        text = events_in_full(scene, events, brief=True)
    return Card([heading, text, buttons], Colour.MAGIC)
