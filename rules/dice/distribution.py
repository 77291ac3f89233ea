"""The chance of every total."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Masses = NDArray[np.float64]
NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class Distribution:
    """The chance of each total that a roll can come to."""

    low: int
    """The lowest total, whose chance is the first in `chances`."""
    chances: Masses

    @classmethod
    def certain(cls, total: int) -> "Distribution":
        return cls(total, np.ones(1))

    @property
    def totals(self) -> NDArray[np.int64]:
        return np.arange(self.low, self.low + len(self.chances))

    @property
    def mean(self) -> float:
        return float(self.totals @ self.chances)

    def at_least(self, total: int) -> float:
        """Return the chance of that total or more."""
        below, above = (float(part.sum()) for part in np.split(self.chances, [max(0, total - self.low)]))
        # The smaller side is the more exact.
        return above if above < below else 1 - below

    def quantile(self, share: float) -> int:
        """Return the lowest total that at least that share of rolls do not pass."""
        return self.low + min(int(np.searchsorted(self.chances.cumsum(), share)), len(self.chances) - 1)

    def percentile_of(self, total: int) -> float:
        """Return the share of rolls that are worse than that total, counting half of those that equal it."""
        return 1 - (self.at_least(total) + self.at_least(total + 1)) / 2

    def beats(self, other: "Distribution", *, wins_ties: bool = False) -> float:
        """Return the chance that this roll comes to more than the other."""
        below = np.concatenate(([0.0], other.chances.cumsum()))
        return float(self.chances @ below[np.clip(self.totals - other.low + wins_ties, 0, len(below) - 1)])

    def plus(self, flat: int) -> "Distribution":
        return Distribution(self.low + flat, self.chances)

    def plus_roll(self, other: "Distribution") -> "Distribution":
        """Return the distribution of this roll and the other added together."""
        return Distribution(self.low + other.low, np.convolve(self.chances, other.chances))

    def no_less_than(self, floor: int) -> "Distribution":
        """Return the distribution in which each total below the floor counts as the floor."""
        if floor <= self.low:
            return self
        cut = floor - self.low + 1
        return Distribution(floor, np.concatenate(([self.chances[:cut].sum()], self.chances[cut:])))

    def halved(self) -> "Distribution":
        totals = self.totals // 2
        return Distribution(int(totals[0]), np.bincount(totals - totals[0], self.chances).astype(np.float64))


def percent(chance: float) -> str:
    """Return the chance as a percentage with one decimal, never rounded to a certainty that it is not."""
    if NEGLIGIBLE < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - NEGLIGIBLE else f"{max(0.0, chance):.1%}"
