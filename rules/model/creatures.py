"""Everyone who can roll: adventurers with a sheet, players without one, and enemies."""

from typing import NamedTuple

from rules.dice.pool import Pool
from rules.model.gear import Item, Lifestyle
from rules.model.record import Record
from rules.model.traits import Attribute, Role
from rules.names import fold


class Track(NamedTuple):
    rank: int = 0
    boxes: int = 0


class Malady(NamedTuple):
    """A disease or poison."""

    name: str
    holds: str
    """The condition that cannot be removed while it lasts."""


class Creature(Record):
    name: str
    owner: int
    """The user who plays it."""
    power: int = 1
    damage: int = 0
    conditions: list[str] = []
    afflictions: list[str] = []
    maladies: list[Malady] = []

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
    family: str | None = None
    history: str | None = None
    background: str | None = None
    experiences: list[str] = []
    career: str | None = None
    talents: list[str] = []
    spells: list[str] = []
    merits: list[str] = []
    flaws: list[str] = []
    choices: dict[str, list[str]] = {}
    """What has been taken of each grant. What is still owed follows from this."""
    earned: int = 0
    unspent: int = 0
    gear: list[Item] = []
    treasure: list[int] = []
    lifestyle: Lifestyle | None = None
    notes: str = ""
    rested_day: int = 0
    treated_day: int = 0
    half_rested: bool = False
    """The Broke need two nights to shake off their conditions, and this was the first."""
    retired: bool = False


class Portrait(Record):
    """Its id is its character's."""

    kind = "portrait"
    archived = True

    image: str
    """WebP, in Base64."""

    def relies_on(self) -> set[str]:
        return {f"character/{self.id}"}


Answer = tuple[str, list[str]]
"""A question's key, and the values chosen."""


class Draft(Record):
    """The answers so far in a character's guided creation, a page at a time. Its id is the character's."""

    kind = "draft"
    undoable = False
    archived = True

    pages: list[list[Answer]] = []
    step_id: int = 0


class Guest(Creature):
    """A player in a fight whose sheet is on paper. It lasts as long as the fight."""

    kind = "guest"

    pool: Pool


class Enemy(Creature):
    kind = "enemy"

    role: Role | None = None
    bodies: int = 1
    """Minions act as one creature but fall one at a time."""
