"""What performing a step returns: reports of what happened, mixed with the steps that come next."""

from typing import NamedTuple

from rules.character.wounds import Wound
from rules.model.attack import Attack
from rules.model.catalogue import BookEntry
from rules.model.creatures import Character, Creature
from rules.model.events import DowntimeSpent, Event
from rules.model.fight import Fight
from rules.model.roll import Roll, TrackChange
from rules.model.steps import AwardStep, DeedStep, SeparateAction, Step


class Announced(NamedTuple):
    """Someone casts a spell, or uses a talent or an item."""

    actor: Creature
    entry: BookEntry
    targets: list[Creature]
    notes: list[str]
    """What a GM allowed that the book forbids."""
    moves_aura: bool = False
    """The entry is an aura that they already maintain, and `targets` are now the ones inside it."""


class Awarded(NamedTuple):
    """A GM's award was given."""

    award: AwardStep
    track_changes: list[TrackChange]
    risen: list[Character]
    """The characters whose Power rose."""


class DeathDecided(NamedTuple):
    """A GM said whether a character who failed a death save dies."""

    character: Character
    moved_on: Fight | None
    """The fight whose turn passed on, if they died on their own turn."""


class Recovered(NamedTuple):
    """A treatment healed its patient."""

    wound: Wound
    condition: str | None
    """The condition that a second treatment in a day cost them."""


class TimePassed(NamedTuple):
    """Downtime passed or, where `days` is 0, only Order and Chaos faded."""

    days: int
    changes: list[DowntimeSpent]


class DeedsStopped(NamedTuple):
    """The deeds that one creature has yet to do to another in this action are called off."""

    actor: int
    target: int

    def stops(self, step: Step) -> bool:
        if not isinstance(step, DeedStep) or step.work.triggered:
            return False
        return (step.work.actor, step.work.target) == (self.actor, self.target)


Report = Event | Roll | Attack | Announced | Awarded | DeathDecided | Recovered | TimePassed
"""Something to tell the table. An `Event` is a line on a card, and each of the others has a card of its own."""
Result = Report | Step | SeparateAction | DeedsStopped
Results = list[Result]
