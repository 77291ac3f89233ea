"""The sums behind /fight odds and /stats, against values worked out by hand or printed in tables."""

from random import Random

import numpy as np
import pytest

from rules.dice.distribution import Distribution
from rules.dice.luck import luck_of
from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.dice.throw import Die, Throw, throw
from rules.play.fight_odds import hits_to_fell


def test_hits_to_fell():
    assert hits_to_fell(Distribution.certain(3), 7) == [0, 1, 1, 1, 2, 2, 2, 3]
    assert hits_to_fell(Distribution(0, np.array([0.5, 0.5])), 3) == [0, 2, 4, 6]
    # A d6 needs (7/6)^(n-1) rolls to reach n, up to 6.
    assert hits_to_fell(Distribution(1, np.full(6, 1 / 6)), 6)[6] == pytest.approx((7 / 6) ** 5)
    assert hits_to_fell(Distribution.certain(0), 5) == []


def test_chi_square_matches_the_printed_table():
    # These counts give 18.0, and nine degrees of freedom then give 0.0352.
    counts = [19, 1, 13, 7, 10, 10, 10, 10, 10, 10]
    dice = [Die([face], face) for face, count in enumerate(counts, 1) for _ in range(count)]
    assert luck_of([Throw(Pool(1, 1), dice, 11, 0)]).uneven == pytest.approx(0.0352, abs=1e-4)


def test_fair_dice_are_seldom_called_unusual():
    dice = Dice(Random(7))
    lucks = [luck_of([throw(Pool(6, 3), dice, rerolls=n % 2, order=not n % 5) for n in range(30)]) for _ in range(300)]
    for chances in ([each.uneven for each in lucks], [each.extreme for each in lucks]):
        assert 5 <= sum(each < 0.05 for each in chances) <= 28
