"""The chance of every total."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Masses = NDArray[np.float64]
NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class Distribution:
    low: int
    """The total whose chance comes first."""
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
        below, above = (float(each.sum()) for each in np.split(self.chances, [max(0, total - self.low)]))
        # The smaller side is the more exact.
        return above if above < below else 1 - below

    def quantile(self, share: float) -> int:
        """The lowest total that at least that share of rolls do not pass."""
        return self.low + min(int(np.searchsorted(self.chances.cumsum(), share)), len(self.chances) - 1)

    def standing_of(self, total: int) -> float:
        """The share of rolls that are worse, with half of those that are equal."""
        return 1 - (self.at_least(total) + self.at_least(total + 1)) / 2

    def beats(self, other: "Distribution", *, wins_ties: bool = False) -> float:
        below = np.concatenate(([0.0], other.chances.cumsum()))
        return float(self.chances @ below[np.clip(self.totals - other.low + wins_ties, 0, len(below) - 1)])

    def plus(self, flat: int) -> "Distribution":
        return Distribution(self.low + flat, self.chances)

    def with_another(self, other: "Distribution") -> "Distribution":
        return Distribution(self.low + other.low, np.convolve(self.chances, other.chances))

    def no_less_than(self, floor: int) -> "Distribution":
        if floor <= self.low:
            return self
        cut = floor - self.low + 1
        return Distribution(floor, np.concatenate(([self.chances[:cut].sum()], self.chances[cut:])))

    def halved(self) -> "Distribution":
        totals = self.totals // 2
        return Distribution(int(totals[0]), np.bincount(totals - totals[0], self.chances).astype(np.float64))


def percent(chance: float) -> str:
    """One decimal, and never a certainty that is not one."""
    if NEGLIGIBLE < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - NEGLIGIBLE else f"{max(0.0, chance):.1%}"
