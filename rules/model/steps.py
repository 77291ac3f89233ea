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


Step = Annotated[Declaration | Recovery | Award, Field(discriminator="kind")]


class Action(Record):
    kind = "action"
    undoable = False
    archived = True

    steps: list[Step]
    """A stack: the last is next."""
    step_id: int = 0


CANCEL = "cancel"


class Prompt(NamedTuple):
    """A step's question, in plain text. It is made afresh from the step, so it is never out of date."""

    user: int
    title: str
    details: list[str]
    choices: dict[str, str]
    """Each answer's label. The first is the default."""
