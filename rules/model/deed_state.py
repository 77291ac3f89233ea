"""The state that deeds are done with, the trigger events that set them off, and a death save's result."""

from typing import NamedTuple

from rules.dice.pool import Pool
from rules.model.deeds import TriggerName, Who
from rules.model.record import StrictModel
from rules.model.roll import Modifier
from rules.model.timed_effects import Casting
from rules.model.when import Tag

EVERY_BODY = 4
"""As a number of bodies, the whole of a group of minions."""


class DeedState(StrictModel):
    """Who and what a list of deeds is about."""

    name: str
    """The name of the spell, talent, maneuver or effect that the deeds belong to."""
    actor: int
    source: int
    """Whose ranks and Power count."""
    target: int | None = None
    bond: Casting | None = None
    """The casting that the deeds are part of."""
    chosen: list[str] = []
    values: dict[str, int] = {}
    """The numbers that the deeds' amounts can name, such as the test's result."""
    timed: str | None = None
    """The name of the actor's timed effect that the deeds come from."""
    triggered: bool = False
    """A trigger set the deeds off, so they set off no further triggers."""
    order: bool = False
    """The actor Invokes Order on their own test."""
    boost: tuple[str, Pool] | None = None
    """A named bonus to the spell's test and its own dice of damage."""
    attack: int = 0
    strike: int = 0
    subject: int | None = None
    """The creature whose trigger event set the deeds off."""
    bodies: int = 1
    """How many bodies the deeds reach in a group of minions. It is 0 after a hit that felled the one that it struck."""

    @property
    def is_magic(self) -> bool:
        """Whether the deeds come from a spell."""
        return bool(self.bond and self.bond.type)

    def party(self, who: Who) -> int | None:
        """Return the id of the creature that a deed's `to` or `by` stands for."""
        return {"self": self.actor, "target": self.target, "source": self.source}[who]


class TriggerEvent(NamedTuple):
    """Something has happened that triggers may answer."""

    on: TriggerName
    holder: int
    """The creature whose triggers may answer."""
    other: int | None = None
    test: str | None = None
    tags: tuple[Tag, ...] = ()
    amount: int = 0
    bond: Casting | None = None
    bodies: int = 1
    """Where `other` is a group of minions, how many of the bodies that it befell still stand."""


class DeathSave(StrictModel):
    """The d10 that a character rolls to survive when their Health runs out. It is `deadly` if they failed."""

    face: int
    bonus: int
    deadly: bool
    modifiers: list[Modifier] = []
    """What its bonus is made of."""
