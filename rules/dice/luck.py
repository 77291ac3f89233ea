"""Whether some dice have fallen as fair ones would."""

from collections import Counter
from collections.abc import Sequence
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from rules.dice.odds import odds_of, terms_as_thrown
from rules.dice.throw import Throw

FEWEST_FACES = 50
FEWEST_TESTS = 10


class Luck(NamedTuple):
    """How some dice have fallen, and how often fair dice would fall so."""

    faces: list[int]
    """How often each of 1 to 10 came up."""
    uneven: float | None
    """How often fair dice are at least that uneven. None where there are too few to say."""
    percentiles: list[float]
    """For each test, the share of its pool's totals that it beat."""
    extreme: float | None
    """How often fair dice are at least that far from average, either way."""

    @property
    def mean_face(self) -> float:
        return sum(face * times for face, times in enumerate(self.faces, 1)) / sum(self.faces)

    @property
    def mean_standing(self) -> float:
        """The share of its pool's totals that a test beat on average, which for fair dice is a half."""
        return sum(self.percentiles) / len(self.percentiles) if self.percentiles else 0.5

    @property
    def fifths(self) -> list[float]:
        """The share of tests in each fifth of their pools' odds, from the worst to the best."""
        counts = Counter(min(4, int(standing * 5)) for standing in self.percentiles)
        return [counts[fifth] / max(1, len(self.percentiles)) for fifth in range(5)]


def luck_of(throws: Sequence[Throw]) -> Luck:
    """Compare the throws with fair dice. A total counts as it first fell, since only bad ones get rerolled."""
    counts = Counter(face for thrown in throws for die in thrown.dice for face in die.drawn)
    faces, expected = [counts[face] for face in range(1, 11)], counts.total() / 10
    enough = counts.total() >= FEWEST_FACES
    uneven = _chi_square_tail(sum((count - expected) ** 2 for count in faces) / expected) if enough else None
    percentiles, variance = [], 0.0
    for thrown in throws:
        if thrown.first is not None and thrown.pool.kept > thrown.has_order:
            odds = odds_of(terms_as_thrown(thrown))
            percentiles.append(odds.percentile_of(thrown.first))
            variance += (1 - float((odds.chances**3).sum())) / 12
    gap = abs(sum(percentiles) - len(percentiles) / 2)
    return Luck(
        faces, uneven, percentiles, erfc(gap / sqrt(2 * variance)) if len(percentiles) >= FEWEST_TESTS else None
    )


def _chi_square_tail(x: float) -> float:
    """Return the chance that a chi-square variable with nine degrees of freedom is at least `x`."""
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3 + x**2 / 15 + x**3 / 105)
