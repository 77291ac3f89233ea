"""The numbers that follow from any power's roll, whatever its effect: stamina, targets, range and duration."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from rules.errors import within
from rules.hints import Hint

EXAMPLE = Hint.MORASHTAR_POWER
TOP_LEVEL = 40
DICE_LIMIT = 1000
NUMBER_LIMIT = 10_000


class Outcome(StrEnum):
    SUCCESS = "success"
    CRIT = "crit"
    FAILURE = "failure"
    BOTCH = "botch"


def number_of(number: int, unit: str) -> str:
    """Return a number with its unit, and with commas in the thousands, such as "1,200 years"."""
    return f"{number:,} {unit}" if number == 1 else f"{number:,} {unit}s"


class Duration(NamedTuple):
    """How long a power can last, with the name of its tier."""

    tier: str
    longest: str
    """The longest that the power can last, such as "3 hours"."""
    working: str
    """Where that number comes from."""


@dataclass(frozen=True)
class Power:
    """One use of a power: its level, and how the player's roll for it came out."""

    level: int
    aces: int
    successes: int
    total: int
    outcome: Outcome = Outcome.SUCCESS

    def __post_init__(self) -> None:
        within(self.level, 1, TOP_LEVEL, "The level", EXAMPLE)
        within(self.aces, 0, DICE_LIMIT, "Aces", EXAMPLE)
        within(self.successes, 0, DICE_LIMIT, "Successes", EXAMPLE)
        within(self.total, 0, NUMBER_LIMIT, "The total", EXAMPLE)

    @property
    def crit(self) -> bool:
        return self.outcome == Outcome.CRIT

    @property
    def called(self) -> bool:
        """Whether the power's level is in the highest tier of duration, Called."""
        return self.duration.tier == "Called"

    @property
    def failed(self) -> bool:
        return self.outcome in (Outcome.FAILURE, Outcome.BOTCH)

    @property
    def misfires(self) -> bool:
        """Whether the roll failed or had no ace, so that a formulation fails and a Weaver power lashes back."""
        return self.failed or not self.aces

    @property
    def backlash(self) -> int:
        """How many times its own damage a Weaver power deals to its user: 2 on a botch, 1 on another misfire, or 0."""
        if self.outcome == Outcome.BOTCH:
            return 2
        return 1 if self.misfires else 0

    @property
    def levels_per_stamina(self) -> int:
        return 5 if self.level >= 31 else 3

    @property
    def stamina(self) -> int:
        """The stamina that the power costs. Rounding up is our ruling."""
        return ceil(self.level / self.levels_per_stamina)

    @property
    def targets(self) -> int:
        return 1 + self.aces

    @property
    def yards(self) -> int:
        """The power's range in yards."""
        return self.successes

    @property
    def long_range_feet(self) -> int:
        return 10 * self.successes

    @property
    def turns(self) -> str:
        """One turn plus one for each ace, as text such as "3 turns"."""
        return number_of(1 + self.aces, "turn")

    @property
    def duration(self) -> Duration:
        """How long the power can last, which goes up a tier with every eight levels."""
        tiers = (
            Duration("Brief", self.turns, "1 + aces"),
            Duration("Temporary", number_of(1 + self.aces, "hour"), "1 + aces"),
            Duration("Lasting", number_of(self.successes, "week" if self.crit else "day"), "1 a success"),
            Duration("Long Term", number_of(self.successes, "year" if self.crit else "month"), "1 a success"),
            Duration("Called", f"{number_of(self.total, 'year')}, or permanent", "the total"),
        )
        return tiers[(self.level - 1) // 8]
