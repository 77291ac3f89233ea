"""Gaining, spending and cashing in Treasure."""

from rules.character.tracks import mark_track
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.creatures import Character
from rules.model.roll import TrackChange
from rules.model.traits import TrackName

TREASURE_LIMIT = 30


def gain_treasure(character: Character, rank: int) -> None:
    """Give a character one Treasure of that rank."""
    if len(character.treasure) >= TREASURE_LIMIT:
        raise RuleError(f"{character.name} holds {TREASURE_LIMIT} Treasures, which is the most.", Hint.CASH_TREASURE)
    character.treasure.append(within(rank, 1, 10, "A Treasure's rank", Hint.AWARD_TREASURE))


def spend_treasure(character: Character, rank: int) -> None:
    """Take one Treasure of that rank off a character's sheet, or refuse if they have none."""
    if rank not in character.treasure:
        raise RuleError(f"{character.name} has no Treasure of rank {rank}.", Hint.SHOW_SHEET)
    character.treasure.remove(rank)


def cash_treasure(character: Character, rank: int | None) -> TrackChange:
    """Turn one Treasure of that rank, or all Treasure if `rank` is None, into a box of Resources for each rank."""
    ranks = list(character.treasure) if rank is None else [rank]
    if not ranks:
        raise RuleError(f"{character.name} has no Treasure.", Hint.SHOW_SHEET)
    for each in ranks:
        spend_treasure(character, each)
    return mark_track(character, TrackName.RESOURCES, sum(ranks))
