"""What a campaign keeps about itself, its people and its Challenges."""

from enum import StrEnum

from pydantic import Field

from rules.model.record import Record
from rules.model.rulings import Rulings
from rules.names import fold


class Campaign(Record):
    kind = "campaign"

    day: int = 1
    session: int = 1
    rulings: Rulings = Field(default_factory=Rulings)


class Seats(Record):
    """Who the GMs are. Undo leaves this alone, or a former GM could take the seat back."""

    kind = "seats"
    undoable = False

    users: list[int] = []
    roles: list[int] = []
    ever_filled: bool = False


class Player(Record):
    """Its id is its user's."""

    kind = "player"

    active: int | None = None

    def relies_on(self) -> set[str]:
        return (
            {f"character/{self.active}", f"character/{self.active}/retired", f"character/{self.active}/owner"}
            if self.active
            else set()
        )


class Option(StrEnum):
    """What a full Portents tracker can bring."""

    OBSTACLE = "obstacle"
    ASSET = "asset"
    AGENT = "agent"


class Challenge(Record):
    kind = "challenge"

    name: str
    power: int
    original_power: int
    ticks: int = 0
    fill_id: int = 0
    """Changes with each option chosen, so that one full tracker buys one option."""
    used: list[Option] = []
    obstacles: int
    assets: int = 0
    agents: int = 0
    """Assets and Agents that its Portents have brought."""
    accomplished: bool = False
    signs: dict[str, int] = {}
    """Each named Sign, with the last game session in which it was fulfilled."""
    ended: bool = False

    def claims(self) -> set[str]:
        return set() if self.ended else {f"challenge named {fold(self.name)}"}


class PendingSign(Record):
    """A Sign that waits for the GM's answer to a question. Answering removes it, so it ticks once."""

    kind = "pending-sign"
    undoable = False
    archived = True

    sign: str | None
