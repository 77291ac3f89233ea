"""A Challenge's record sheet, and what waits in the GM's inbox."""

from enum import StrEnum
from typing import Literal

from rules.model.creatures import Nature
from rules.model.gear import Item
from rules.model.personal import Sentence
from rules.model.record import Record, StrictModel
from rules.model.traits import Role, Stance
from rules.names import fold

Watch = Literal["session", "order", "chaos", "order-rises", "chaos-rises", "rank", "death", "opposed-one"]
"""Something that the bot can see happen, and that may fulfil a Sign."""
Visibility = Literal["hidden", "name-only", "public"]


class Option(StrEnum):
    """What a full Portents tracker can bring."""

    OBSTACLE = "obstacle"
    ASSET = "asset"
    AGENT = "agent"


class Sign(StrictModel):
    """An event that ticks a Challenge's Portents when it is fulfilled."""

    text: str
    session: int = 0
    """The last game session in which it was fulfilled."""
    seq: int = 0
    """The journal entry in which it was last fulfilled."""


class HeldAsset(StrictModel):
    """One of a Challenge's Assets."""

    neutralized: bool = False
    near: bool = False
    """The party is within the Asset, or dealing with its people, just now."""
    refused: bool = False
    """The party has refused the Asset its cut."""
    until: int = 0
    """The last game day of its reactive talent."""


class Agent(StrictModel):
    """An enemy who serves a Challenge."""

    name: str
    power: int
    nature: Nature = Nature()
    stance: Stance = Stance.FOCUSED
    asset: str | None = None
    about: str = ""
    extra_role: Role | None = None
    """An Aberrant has as many talents again, from this role."""
    granted: list[str] = []
    """The talents rolled for it on an Asset's account. They count only while the Asset gives them."""


class Challenge(Record):
    """A Challenge's record sheet."""

    kind = "challenge"
    name: str
    power: int
    original_power: int
    visibility: Visibility = "hidden"
    location: str = ""
    goal: str = ""
    success: str = ""
    failure: str = ""
    obstacles: list[str]
    overcome: list[str] = []
    agents: dict[int, Agent] = {}
    assets: dict[str, HeldAsset] = {}
    signs: list[Sign] = []
    ticks: int = 0
    """The boxes that are marked on its Portents tracker."""
    fill_id: int = 0
    """Changes with each option chosen, so that one full tracker buys one option."""
    used: list[Option] = []
    reacts: bool = False
    """The last full tracker's reactive talent is still to be used or skipped."""
    react_id: int = 0
    """Changes with each reactive talent used, so that one preview applies once."""
    accomplished: bool = False
    ended: bool = False

    def claims(self) -> set[str]:
        return set() if self.ended else {f"challenge named {fold(self.name)}"}

    @property
    def influence(self) -> int:
        return 5 * self.power

    @property
    def active_assets(self) -> dict[str, HeldAsset]:
        return {key: holding for key, holding in self.assets.items() if not (holding.neutralized or self.ended)}


class PendingSign(Record):
    """A Sign that waits for the GM's answer to a question. Answering removes it, so it ticks once."""

    kind = "pending-sign"
    undoable = False
    archived = True
    sign: str | None


class InboxOffer(Record):
    """An offer in the GM's inbox. Only a GM's answer to it is journalled, or a player's undo could tell of it."""

    kind = "nudge"
    undoable = False
    challenge: int
    what: Literal["sign", "obstacle", "cut"]
    text: Sentence
    """The Sign, or what has happened."""
    causes: list[tuple[int, int, int]] = []
    """What brought the offer: each is a journal entry's number and, for a cut, a Treasure's holder and rank."""

    def forget(self, undone: set[int]) -> None:
        """Drop the causes whose journal entries have been undone."""
        self.causes = [cause for cause in self.causes if cause[0] not in undone]


class Generated(Record):
    """A generator's result, until it is kept."""

    kind = "generated"
    archived = True
    title: str
    lines: list[str] = []
    house: list[str] = []
    """The names of the house tables that it used."""
    agent: Agent | None = None
    item: Item | None = None
    asset: str | None = None
    goal: str | None = None
