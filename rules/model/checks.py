"""A test as it is declared, and what it is for."""

from typing import Annotated, Literal

from pydantic import Field

from rules.dice.pool import Pool
from rules.model.creatures import Track
from rules.model.gear import Item, Lifestyle
from rules.model.personal import UserId, UsersLabel
from rules.model.record import Record, StrictModel
from rules.model.traits import Attribute, Contest, Stance, TrackName
from rules.model.when import Tag


class Check(StrictModel):
    """What is tested, and in what circumstances."""

    attribute: Attribute | TrackName | None = None
    skill: str | None = None
    emphasis: str | None = None
    claims_emphasis: bool = False
    """The roller says that an emphasis applies, whatever the sheet has."""
    contest: Contest | None = None
    stance: Stance | None = None
    weapon: Item | None = None
    versus: int | None = None
    """The id of the creature on the other side."""
    background: str | None = None
    """The background of the people whom the test deals with, which decides an Asset's Reach."""
    opposing: str | None = None
    """What the other side tests."""
    attack: bool = False
    tags: list[Tag] | None = None
    """The tags that are known to hold. If this is None, the table is asked."""
    unknown: list[Tag] = []
    """The tags that the bot cannot tell, and asks the table about."""
    boost: tuple[str, Pool] | None = None
    """A bonus from the rules, with its name."""
    without: str | None = None
    """The name of an effect that does not count."""
    bonus: Pool = Pool()
    """The bonus or penalty that the roller typed."""
    facts: list[str] = []
    """What the table has confirmed."""


class Purchase(StrictModel):
    """The purpose of a Resources test that buys an item or a Lifestyle."""

    kind: Literal["purchase"] = "purchase"
    goods: Item | Lifestyle
    before: Track = Track()
    """Resources before the test."""
    fell_to: Lifestyle | None = None
    """The Lifestyle that the buyer has fallen to, for as long as their own is not paid for."""


class Search(StrictModel):
    """The purpose of a test to find someone."""

    kind: Literal["search"] = "search"
    background: str | None = None


class Treatment(StrictModel):
    """The purpose of a test that treats someone's wounds."""

    kind: Literal["treatment"] = "treatment"
    patient: int
    repeat: bool = False
    """The patient had been treated that day already."""


Purpose = Annotated[Purchase | Search | Treatment, Field(discriminator="kind")]


class Declaration(StrictModel):
    """Everything that is settled before the dice are thrown."""

    kind: Literal["declaration"] = "declaration"
    user: UserId
    character: int
    check: Check
    label: UsersLabel = ""
    tn: int | None = None
    order: bool = False
    secret: bool = False
    explode: int = 10
    times: int = 1
    fives: bool = False
    reputation: int = 0
    """The ranks of Reputation to spend."""
    treasure: list[int] = []
    """The rank of each Treasure to spend."""
    purpose: Purpose | None = None
    charged: bool = False
    """It pays for a Lifestyle that a GM has charged for, so only a GM can call it off."""


class Matchup(StrictModel):
    """What holds between one character and the side that resists an opposed test, which rolls once against all."""

    shifts: dict[str, int] = {}
    """What changes the resisting total against this character alone, by name."""
    decided_by: str | None = None
    """The name of what settles the outcome whatever the dice show."""
    wins: bool = False
    """Whether that outcome is the character's win."""


class FailureCost(StrictModel):
    """What befalls each character who fails a called test."""

    damage: str | None = None
    """A number or dice, as the GM typed it."""
    direct: bool = False
    """The damage ignores damage reduction."""
    condition: str | None = None
    """One name, or several with commas between."""
    paid_by: list[int] = []
    """The ids of the characters to whom it has been applied."""


class Ask(Record):
    """A test that a GM has called for."""

    kind = "ask"
    archived = True

    label: str = ""
    checks: dict[int, Check]
    """What each character tests."""
    tn: int | None = None
    extended: bool = False
    resister: int | None = None
    """In an opposed test, the character whom the others must beat."""
    opposition: tuple[str, int] | None = None
    """In an opposed test with no `resister`, the name and total of the GM's side."""
    rival: int | None = None
    """The id of the enemy on the GM's side, if it is one."""
    matchups: dict[int, Matchup] = {}
    """In an opposed test, by the character's id."""
    concluded: bool = False
    rolls: dict[int, int] = {}
    """The id of each character's roll, by the character's id."""
    interval: int = 1
    banked: int = 0
    """An extended test's total from earlier intervals."""
    cost: FailureCost | None = None

    def relies_on(self) -> set[str]:
        return {f"character/{key}" for key in self.checks}
