"""What deeds are done with, what sets them off, and what they report."""

from typing import NamedTuple

from rules.model.deeds import TriggerName, Who
from rules.model.record import StrictModel
from rules.model.roll import Modifier
from rules.model.timed_effects import Casting
from rules.model.when import Tag


class DeedState(StrictModel):
    """Who and what a list of deeds is about."""

    name: str
    actor: int
    source: int
    """Whose ranks and Power count."""
    target: int | None = None
    bond: Casting | None = None
    chosen: list[str] = []
    values: dict[str, int] = {}
    timed: str | None = None
    """The name of the actor's timed effect that it comes from."""
    triggered: bool = False
    """It sets off nothing further."""
    order: bool = False
    attack: int = 0
    strike: int = 0
    subject: int | None = None
    """Whom the event that set it off befell."""

    @property
    def is_magic(self) -> bool:
        return bool(self.bond and self.bond.type)

    def party(self, who: Who) -> int | None:
        return {"self": self.actor, "target": self.target, "source": self.source}[who]


class TriggerEvent(NamedTuple):
    """Something has happened that triggers may answer."""

    on: TriggerName
    holder: int
    other: int | None = None
    test: str | None = None
    tags: tuple[Tag, ...] = ()
    amount: int = 0
    bond: Casting | None = None


class DeathSave(StrictModel):
    face: int
    bonus: int
    deadly: bool
    modifiers: list[Modifier] = []
    """What its bonus is made of."""
