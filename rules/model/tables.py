"""The book's percentile tables, and the parts of its Assets."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator

from rules.model.deeds import Effect
from rules.model.record import StrictModel
from rules.model.traits import Origin, Role, TrackName


class Row(NamedTuple):
    low: int
    high: int
    text: str


def _read_rows(rows: Any) -> Any:
    """Read a table's rows from TOML: either a list of equally likely texts, or texts by their ranges."""
    if isinstance(rows, dict):
        return [(*map(int, key.split("-")), text) for key, text in rows.items()]
    width = 100 // len(rows)
    return [(number * width + 1, (number + 1) * width, text) for number, text in enumerate(rows)]


class PercentileTable(StrictModel):
    name: str
    house: bool = False
    rows: Annotated[list[Row], BeforeValidator(_read_rows)]

    def at(self, roll: int) -> str:
        """Return the text for a roll from 1 to 100."""
        return next(row.text for row in self.rows if row.low <= roll <= row.high)


class Reactive(StrictModel):
    """An Asset's reactive talent, which a full Portents tracker lets its Challenge use."""

    summary: str
    costs: TrackName | None = None
    """The track that the party loses ranks from, as many as the Challenge has Power."""
    each: bool = False
    """Every adventurer pays the whole cost. Otherwise they share it."""
    boxes: bool = False
    agent: Origin | Literal["any"] | None = None
    role: Role | None = None
    flaw: bool = False
    days: int = 0
    effects: list[Effect] = []
    """The effects that hold for `days` days."""


class Retinue(StrictModel):
    """What an Asset gives its Agents."""

    minions: Origin | None = None
    morale: bool = False
    talents: bool = False
