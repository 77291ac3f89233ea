"""An action that waits for someone, stored as the steps that it has left."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.model.checks import Declaration
from rules.model.record import Record, Strict
from rules.model.traits import Standing


class Recovery(Strict):
    """Healing from a treatment."""

    kind: Literal["recovery"] = "recovery"
    patient: int
    amount: int
    costs_condition: bool


class Award(Strict):
    kind: Literal["award"] = "award"
    user: int
    characters: list[int]
    xp: int = 0
    treasure: int = 0
    standing: Standing | None = None
    boxes: int = 0
    ranks: int = 0


class OfAnAttack(Strict):
    attack: int
    strike: int = 0


class Reaction(OfAnAttack):
    """A chance to act out of turn. For a free attack, `attack` is 0 and `subject` is who provoked it."""

    kind: Literal["reaction"] = "reaction"
    how: Literal["shield", "parry", "free-attack"]
    reactor: int
    subject: int


class Swing(OfAnAttack):
    kind: Literal["swing"] = "swing"


class Blow(OfAnAttack):
    kind: Literal["blow"] = "blow"


class Amend(OfAnAttack):
    """A last chance for a test that the bot rolled for someone, and that is losing."""

    kind: Literal["amend"] = "amend"
    roll: int
    rival: int | None = None
    """The roll to beat, where it has no TN."""
    wins_ties: bool = False


class Struggle(OfAnAttack):
    """The tests that follow a hit: a maneuver's contest of Strength, or else resisting a disease."""

    kind: Literal["struggle"] = "struggle"
    subject: int
    maneuver: str | None
    rolls: list[int] = []


class Fate(Strict):
    """A death that waits for a GM's word."""

    kind: Literal["fate"] = "fate"
    character: int
    fall: int


Step = Annotated[
    Declaration | Recovery | Award | Reaction | Swing | Blow | Amend | Struggle | Fate, Field(discriminator="kind")
]


class Action(Record):
    kind = "action"
    archived = True

    steps: list[Step]
    """A stack: the last is next."""
    step_id: int = 0


CANCEL = "cancel"


class Prompt(NamedTuple):
    """A step's question, in plain text. It is made afresh from the step, so it is never out of date."""

    user: int | None
    """None is for a GM."""
    title: str
    details: list[str]
    choices: dict[str, str]
    """Each answer's label. The first is the default."""
    public: bool = False
    """Something waits on it that its user could not start again, so a GM must be able to reach it."""
