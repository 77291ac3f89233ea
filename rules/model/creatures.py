"""Everyone who can roll: adventurers with a sheet, players without one, and enemies."""

from typing import NamedTuple

from rules.dice.pool import Pool
from rules.model.record import Record
from rules.model.traits import Attribute, Role
from rules.names import fold


class Track(NamedTuple):
    rank: int = 0
    boxes: int = 0


class Creature(Record):
    name: str
    owner: int
    """The user who plays it."""
    power: int = 1
    damage: int = 0
    conditions: list[str] = []
    afflictions: list[str] = []

    def claims(self) -> set[str]:
        return {f"creature named {fold(self.name)}"}


class Character(Creature):
    kind = "character"

    attributes: dict[Attribute, int]
    skills: dict[str, int] = {}
    emphases: list[str] = []
    resources: Track = Track()
    reputation: Track = Track()
    order: Track = Track()
    chaos: Track = Track()
    retired: bool = False


class Guest(Creature):
    """A player in a fight whose sheet is on paper. It lasts as long as the fight."""

    kind = "guest"

    pool: Pool


class Enemy(Creature):
    kind = "enemy"

    role: Role | None = None
    bodies: int = 1
    """Minions act as one creature but fall one at a time."""
