"""Game days. They move only when a GM moves them."""

from typing import NamedTuple

from rules.character.rest import Rested, rest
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
_NIGHTS_TO_RECOVER = 4
MORAL_TRACKS = (TrackName.ORDER, TrackName.CHAOS)


class DowntimeChanges(NamedTuple):
    """What time has done for one adventurer."""

    name: str
    healed: int
    cleared: list[str]
    decay: list[TrackChange]


def adventurers(scene: Scene) -> list[Character]:
    return [each for each in scene[Character] if not each.retired]


def days_in(scene: Scene, days: int, weeks: int, months: int) -> int:
    example = Hint.PASS_WEEKS
    if min(days, weeks, months) < 0:
        raise RuleError("Time only moves forward. Days that have passed can be undone.", Hint.UNDO, example)
    return within(days + WEEK * weeks + scene.rulings.month * months, 1, DAYS_LIMIT, "The number of days", example)


def advance_days(scene: Scene, days: int) -> None:
    scene.campaign.day += days
    for character in adventurers(scene):
        for standing in MORAL_TRACKS:
            if track(character, standing).rank:
                character.idle[standing] = character.idle.get(standing, 0) + days
    for summon in scene[Summon]:
        heal_damage(scene, summon, full_health(scene, summon) // 2 * days)


def rest_party(scene: Scene, *, rough: bool = False) -> list[Rested]:
    """Rest those who have not yet done so today, and move the day on."""
    nights = [rest(scene, each, rough=rough) for each in scene.party() if each.rested_day != scene.campaign.day]
    advance_days(scene, 1)
    return nights


def decay_period(scene: Scene, character: Character, rank: int) -> int:
    """The days without Invoking that erase a box."""
    month = scene.rulings.month
    return (WEEK if rank < 3 else month if rank < 6 else 12 * month) * (
        2 if stat(scene, character, Stat.SLOWER_DECAY).value else 1
    )


def apply_decay(scene: Scene, character: Character) -> list[TrackChange]:
    """Apply all that is due. The rank drops as its last box is erased."""
    marks = []
    for standing in MORAL_TRACKS:
        (rank, boxes), idle = track(character, standing), character.idle.pop(standing, 0)
        while 0 < rank < PERMANENT_RANK and idle >= (days := decay_period(scene, character, rank)):
            idle -= days
            rank, boxes = (rank, boxes - 1) if boxes > 1 else (rank - 1, rank - 1)
        if idle and 0 < rank < PERMANENT_RANK:
            character.idle[standing] = idle
        if (rank, boxes) != track(character, standing):
            marks.append(set_track(character, standing, Track(rank, boxes)))
    return marks


def pass_time(scene: Scene, days: int) -> list[DowntimeChanges]:
    """With a night's rest for each day. After a few, more would change nothing."""
    everyone = adventurers(scene)
    before = {each.id: (each.damage, [*each.conditions]) for each in everyone}
    nights = min(days, _NIGHTS_TO_RECOVER)
    for _ in range(nights):
        for character in everyone:
            if character.rested_day != scene.campaign.day:
                rest(scene, character)
        advance_days(scene, 1)
    advance_days(scene, days - nights)
    return [
        DowntimeChanges(
            each.name,
            damage - each.damage,
            [name for name in had if name not in each.conditions],
            apply_decay(scene, each),
        )
        for each in everyone
        for damage, had in [before[each.id]]
    ]
