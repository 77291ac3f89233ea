"""What the journal keeps of each act."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import ConfigDict

from rules.model.personal import Sentence, UserId


class Change(NamedTuple):
    """A record's JSON before and after an act, or None where it did not exist."""

    kind: str
    id: int
    before: str | None
    after: str | None


class Audience(NamedTuple):
    """Who may learn of an act. It is decided once, as the act is made."""

    channel: int = 0
    """Where the act was made. With 0 it belongs to no channel, and everyone may know of it."""
    seen_from: int = 0
    """The channel whose readers can see it: its own, or its thread's. It is 0 for a private thread."""
    open_to_all: bool = False
    """Every member could read the channel at the time. This decides who may know once the channel is gone."""
    before_first_gm: bool = False
    """The campaign had never had a GM, so the act's secrets are kept from later GMs too."""


class RecapMoment(NamedTuple):
    """Something for a recap, which the whole table knows."""

    kind: Literal["fight", "rank", "event"]
    text: Sentence
    before: int = 0
    after: int = 0


@dataclass(slots=True)
class JournalEntry:
    """One act, as the campaign's history keeps it."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    seq: int
    """The entry's number, which counts up through the campaign."""
    user: UserId
    summary: Sentence | None
    """What the table was told, if anything."""
    secret: Sentence | None
    """What only the GM and the one who acted were told."""
    dice: dict[int, list[int]]
    """Every face that was drawn, by the sides of its die."""
    as_gm: bool
    """The act needed a GM."""
    day: int
    session: int
    reverses: list[int] = field(default_factory=list)
    """The entries that this one undoes."""
    changes: list[Change] = field(default_factory=list)
    """What it takes to reverse the act. It is empty where the act cannot be undone."""
    moments: list[RecapMoment] = field(default_factory=list)
    totals: dict[int, int] = field(default_factory=dict)
    """The total of each player's public test that the act made or amended, by the roll's id."""
    by_gm: bool = False
    """The user was a GM, whether or not the act needed one."""
    channel: int = 0
    seen_from: int = 0
    tags: list[str] = field(default_factory=list)
    """What the history can find it by."""
    open_to_all: bool = False
    before_first_gm: bool = False

    @property
    def audience(self) -> Audience:
        return Audience(self.channel, self.seen_from, self.open_to_all, self.before_first_gm)

    @property
    def notable(self) -> bool:
        """Whether the entry undoes others or matters to a recap. Such entries are few, and have an index."""
        return bool(self.moments or self.reverses)
