"""A channel's fight and the places in its order."""

from typing import NamedTuple

from rules.model.record import Record
from rules.model.traits import Stance


class Fight(Record):
    """A channel's fight, which is on for as long as it has combatants. Its id is the channel's."""

    kind = "fight"

    round: int = 1
    acting: int | None = None
    """The id of the combatant whose turn it is. It is None while stances are chosen."""
    round_id: int = 0
    turn_id: int = 0
    """Neither this nor `round_id` is ever used twice, so a button that holds one knows when it is out of date."""

    def relies_on(self) -> set[str]:
        return {f"combatant/{self.acting}", f"combatant/{self.acting}/battle"} if self.acting else set()


class BattleResult(NamedTuple):
    """A Battle test's total, the random number that settles ties, and the id of its roll."""

    total: int
    toss: int
    roll: int


class Combatant(Record):
    """A creature's place in a fight. Its id is the creature's, so nobody can be in two fights."""

    kind = "combatant"

    fight: int
    stance: Stance
    """The stance last chosen. It holds only while there is a Battle result."""
    battle: BattleResult | None = None
    acted: bool = False
    slowed: list[str] = []
    """The afflictions that it had for this round's Battle test."""
    actions: int = 0
    extra_actions: int = 0
    extra_moves: int = 0
    earned: dict[str, int] = {}
    maneuvers: list[str] = []
    """This and the four fields above count what has been done and earned this round."""
    standing: Stance | None = None
    """If set, the bot tests Battle for the combatant in this stance each round."""
    away: bool = False
    group: int | None = None
    """Combatants with the same group share a Battle test and a turn."""
    fixed: int | None = None
    """A Battle result that is never rolled."""

    def relies_on(self) -> set[str]:
        return {f"fight/{self.fight}/round_id", f"character/{self.id}", f"character/{self.id}/retired"}
