"""What every power's roll comes to."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil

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
    return f"{number:,} {unit}{'s' * (number != 1)}"


@dataclass(frozen=True)
class Power:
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
        return self.duration[0] == "Called"

    @property
    def failed(self) -> bool:
        return self.outcome in (Outcome.FAILURE, Outcome.BOTCH)

    @property
    def misfires(self) -> bool:
        """A formulation fails, and a Weaver power lashes back."""
        return self.failed or not self.aces

    @property
    def backlash(self) -> int:
        """As a multiple of a Weaver power's damage."""
        return 2 if self.outcome == Outcome.BOTCH else int(self.misfires)

    @property
    def levels_per_stamina(self) -> int:
        return 5 if self.level >= 31 else 3

    @property
    def stamina(self) -> int:
        """Rounding up is our ruling."""
        return ceil(self.level / self.levels_per_stamina)

    @property
    def targets(self) -> int:
        return 1 + self.aces

    @property
    def yards(self) -> int:
        return self.successes

    @property
    def long_range_feet(self) -> int:
        return 10 * self.successes

    @property
    def turns(self) -> str:
        return number_of(1 + self.aces, "turn")

    @property
    def duration(self) -> tuple[str, str, str]:
        """Its tier, the longest that it can last, and why."""
        tiers = (
            ("Brief", self.turns, "1 + aces"),
            ("Temporary", number_of(1 + self.aces, "hour"), "1 + aces"),
            ("Lasting", number_of(self.successes, "week" if self.crit else "day"), "1 a success"),
            ("Long Term", number_of(self.successes, "year" if self.crit else "month"), "1 a success"),
            ("Called", f"{number_of(self.total, 'year')}, or permanent", "the total"),
        )
        return tiers[(self.level - 1) // 8]
