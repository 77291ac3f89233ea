"""What the journal keeps of each act."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import ConfigDict


class Change(NamedTuple):
    """A record's JSON before and after an act, or None where it did not exist."""

    kind: str
    id: int
    before: str | None
    after: str | None


class Moment(NamedTuple):
    """Something for a recap, which the whole table knows."""

    kind: Literal["fight", "rank", "event"]
    text: str
    before: int = 0
    after: int = 0


@dataclass(slots=True)
class Entry:
    __pydantic_config__ = ConfigDict(extra="forbid")

    seq: int
    user: int
    summary: str | None
    """What the table was told, if anything."""
    secret: str | None
    """What only the GM and the one who acted were told."""
    dice: dict[int, list[int]]
    """Every face that was drawn, by the sides of its die."""
    as_gm: bool
    day: int
    session: int
    reverses: list[int] = field(default_factory=list)
    """The entries that this one undoes."""
    changes: list[Change] = field(default_factory=list)
    """Enough to reverse it. Empty where it cannot be undone."""
    moments: list[Moment] = field(default_factory=list)
    totals: dict[int, int] = field(default_factory=dict)
    """Those of the players' open tests that it made or amended, by roll."""
    by_gm: bool = False
    """Its user was a GM, whether or not the act needed one."""
    channel: int = 0
    seen_from: int = 0
    """The channel whose readers can see it: its own, or its thread's. 0 for a private thread."""
    tags: list[str] = field(default_factory=list)
    """What the history can find it by."""

    @property
    def notable(self) -> bool:
        """These are few, and can be found without reading the rest."""
        return bool(self.moments or self.reverses)
