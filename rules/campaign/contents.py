"""Counting what a campaign holds, to be shown before it is deleted or replaced."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.campaign.homebrew import homebrew_entries
from rules.campaign.house_values import house_values
from rules.model.campaign import Campaign, HeldCommand, Player, RefusedForm, Seats
from rules.model.challenge import Challenge
from rules.model.creatures import BestiaryEntry, Character
from rules.model.fight import Combatant
from rules.model.homebrew import Homebrew
from rules.model.roll import Roll
from rules.model.scene import Scene

_NOTHING_TO_LOSE = {Seats.kind, HeldCommand.kind, RefusedForm.kind}
"""The kinds of record that are not counted. The GMs' seats, for one, stay through an import."""
_COUNTED_BY_CONTENTS = {Campaign.kind, Player.kind, Homebrew.kind}


class ContentCount(NamedTuple):
    """How many of one thing a campaign holds, with its name in the singular and the plural."""

    number: int
    one: str
    many: str


def count_contents(scene: Scene, stored: Mapping[str, int]) -> list[ContentCount]:
    """Return what would be lost with a campaign, given how many records of each kind it has stored."""
    campaign = scene[Campaign].read_single()
    named = [
        ContentCount(stored.get(Character.kind, 0), "character", "characters"),
        ContentCount(stored.get(Challenge.kind, 0), "Challenge", "Challenges"),
        ContentCount(stored.get(BestiaryEntry.kind, 0), "enemy in the bestiary", "enemies in the bestiary"),
        ContentCount(len({each.fight for each in scene[Combatant].read_all()}), "fight", "fights"),
        ContentCount(len(homebrew_entries(scene)), "homebrew entry", "homebrew entries"),
        ContentCount(sum(len(each.macros) for each in scene[Player].read_all()), "macro", "macros"),
        ContentCount(sum(each.value != each.default for each in house_values(scene)), "house value", "house values"),
        ContentCount(campaign.day - 1, "game day", "game days"),
        ContentCount(campaign.session - 1 + campaign.started, "game session", "game sessions"),
        ContentCount(stored.get(Roll.kind, 0), "roll", "rolls"),
    ]
    if present := [count for count in named if count.number]:
        return present
    others = sum(number for kind, number in stored.items() if kind not in _NOTHING_TO_LOSE | _COUNTED_BY_CONTENTS)
    return [ContentCount(others, "record", "records")] if others else []
