"""A channel's fight and the places in its order."""

from typing import NamedTuple

from rules.model.record import Record
from rules.model.traits import Stance


class Fight(Record):
    """Its id is its channel's. It is on for as long as it has combatants."""

    kind = "fight"

    round: int = 1
    acting: int | None = None
    """Nobody, while stances are chosen."""
    round_id: int = 0
    turn_id: int = 0
    """These two are never used twice, so a button that holds one knows when it is out of date."""

    def relies_on(self) -> set[str]:
        return {f"combatant/{self.acting}", f"combatant/{self.acting}/battle"} if self.acting else set()


class BattleResult(NamedTuple):
    total: int
    toss: int
    roll: int


class Combatant(Record):
    """Its id is its creature's, so nobody can be in two fights."""

    kind = "combatant"

    fight: int
    stance: Stance
    """The last one chosen. It holds only while there is a Battle result."""
    battle: BattleResult | None = None
    acted: bool = False
    slowed: list[str] = []
    """The afflictions that it had for this round's Battle test."""
    actions: int = 0
    extra_actions: int = 0
    extra_moves: int = 0
    earned: dict[str, int] = {}
    maneuvers: list[str] = []
    """These five count what has been done and earned this round."""
    standing: Stance | None = None
    """It rolls by itself in this stance each round."""
    away: bool = False
    group: int | None = None
    """Those of a group share a Battle test and a turn."""
    fixed: int | None = None
    """A Battle result that is never rolled."""

    def relies_on(self) -> set[str]:
        return {f"fight/{self.fight}/round_id", f"character/{self.id}", f"character/{self.id}/retired"}
