"""Game days, which move only when a GM moves them, and the rest and decay that they bring."""

from typing import NamedTuple

from rules.character.rest import Rested, has_rested, rest
from rules.character.tracks import set_track
from rules.character.wounds import heal_damage
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.creatures import Character, Summon, Track
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.traits import Stat, TrackName
from rules.modifiers.amounts import track
from rules.modifiers.health import full_health
from rules.modifiers.stats import stat

DAYS_LIMIT = 3650
WEEK = 7
PERMANENT_RANK = 8
"""From this rank on, Order and Chaos no longer decay."""
_NIGHTS_TO_RECOVER = 4
"""After this many nights of rest, more would change nothing."""
MORAL_TRACKS = (TrackName.ORDER, TrackName.CHAOS)


class DowntimeChanges(NamedTuple):
    """What the passing of time did to one adventurer."""

    name: str
    healed: int
    cleared: list[str]
    decay: list[TrackChange]


def adventurers(scene: Scene) -> list[Character]:
    """Return all characters who are not retired, whether or not they are anyone's active character."""
    return [each for each in scene[Character] if not each.retired]


def days_in(scene: Scene, days: int, weeks: int, months: int) -> int:
    """Return the length of a span of time in days. A negative, empty or overlong span is refused."""
    example = Hint.PASS_WEEKS
    if min(days, weeks, months) < 0:
        raise RuleError("Time only moves forward. Days that have passed can be undone.", Hint.UNDO, example)
    return within(days + WEEK * weeks + scene.rulings.month * months, 1, DAYS_LIMIT, "The number of days", example)


def advance_days(scene: Scene, days: int) -> None:
    """Move the calendar on, count the days toward the decay of Order and Chaos, and heal summons.

    Characters do not rest, and no decay is applied yet.
    """
    scene.campaign.day += days
    for character in adventurers(scene):
        for track_name in MORAL_TRACKS:
            if track(character, track_name).rank:
                character.idle[track_name] = character.idle.get(track_name, 0) + days
    for summon in scene[Summon]:
        heal_damage(scene, summon, full_health(scene, summon) // 2 * days)


def rest_party(scene: Scene, *, rough: bool = False) -> list[Rested]:
    """Give a night's rest to each of the party who has not rested today, and move on to the next day."""
    nights = [rest(scene, each, rough=rough) for each in scene.party() if not has_rested(scene, each)]
    advance_days(scene, 1)
    return nights


def decay_period(scene: Scene, character: Character, rank: int) -> int:
    """Return how many days without Invoking erase a box of Order or Chaos at that rank."""
    if rank < 3:
        days = WEEK
    elif rank < 6:
        days = scene.rulings.month
    else:
        days = 12 * scene.rulings.month
    return 2 * days if stat(scene, character, Stat.SLOWER_DECAY).value else days


def apply_decay(scene: Scene, character: Character) -> list[TrackChange]:
    """Erase the boxes of Order and Chaos that are due to decay, and return the changes.

    A rank drops as its last box is erased.
    """
    marks = []
    for track_name in MORAL_TRACKS:
        (rank, boxes), idle = track(character, track_name), character.idle.pop(track_name, 0)
        while 0 < rank < PERMANENT_RANK and idle >= (days := decay_period(scene, character, rank)):
            idle -= days
            rank, boxes = (rank, boxes - 1) if boxes > 1 else (rank - 1, rank - 1)
        if idle and 0 < rank < PERMANENT_RANK:
            character.idle[track_name] = idle
        if (rank, boxes) != track(character, track_name):
            marks.append(set_track(character, track_name, Track(rank, boxes)))
    return marks


def pass_time(scene: Scene, days: int) -> list[DowntimeChanges]:
    """Let days go by, with a night's rest for each and then any decay. Return what changed for each adventurer."""
    everyone = adventurers(scene)
    before = {character.id: (character.damage, [*character.conditions]) for character in everyone}
    nights = min(days, _NIGHTS_TO_RECOVER)
    for _ in range(nights):
        for character in everyone:
            if not has_rested(scene, character):
                rest(scene, character)
        advance_days(scene, 1)
    advance_days(scene, days - nights)
    changes = []
    for character in everyone:
        damage_before, conditions_before = before[character.id]
        healed = damage_before - character.damage
        cleared = [name for name in conditions_before if name not in character.conditions]
        changes.append(DowntimeChanges(character.name, healed, cleared, apply_decay(scene, character)))
    return changes
