from collections import Counter
from itertools import cycle, product
from random import Random
from statistics import fmean

import pytest

from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.dice.throw import throw
from tests.support.dice import faces


def test_an_explosion_belongs_to_its_die():
    assert throw(Pool(5, 3), faces(5, 10, 1, 10, 8, 4, 5)).total == 15 + 14 + 8


def test_a_die_explodes_for_as_long_as_it_shows_ten():
    assert throw(Pool(2, 1), faces(10, 9, 10, 10, 2)).total == 32


def test_nines_can_explode_too():
    assert throw(Pool(2, 2), faces(9, 8, 10, 3), explode=9).total == 22 + 8


def test_order_is_a_five_that_must_be_kept():
    assert throw(Pool(7, 3), faces(9, 8, 7, 7, 6, 6), order=True).total == 5 + 9 + 8
    assert throw(Pool(4, 1), faces(9, 9, 9), order=True).total == 5


def test_emphasis_goes_by_itself_to_the_lowest_dropped_die():
    thrown = throw(Pool(4, 2), faces(6, 1, 5, 3, 9), rerolls=1)
    assert [die.value for die in thrown.dice] == [9, 6, 5, 3]
    assert (thrown.total, thrown.rerolls_left) == (15, 0)


def test_emphasis_never_takes_a_kept_die_unasked_or_one_die_twice():
    thrown = throw(Pool(3, 2), faces(6, 5, 3, 1), rerolls=2)
    assert (thrown.total, thrown.rerolls_left, thrown.emphasis_die.value) == (11, 1, 5)


def test_chaos_stands_even_if_worse_than_a_dropped_die():
    thrown = throw(Pool(3, 2), faces(9, 7, 6))
    thrown.use_chaos(faces(1))
    assert (thrown.total, thrown.allows_chaos) == (9 + 1, False)


def test_chaos_can_explode_and_can_take_a_chosen_die():
    thrown = throw(Pool(3, 2), faces(9, 7, 6))
    thrown.use_chaos(faces(10, 3), 0)
    assert thrown.total == 13 + 7


@pytest.mark.parametrize("sides", [2, 6, 10, 100, 255])
def test_every_face_has_as_many_bytes_as_any_other(sides):
    class EveryByte(Random):
        cycle = cycle(range(256))

        def randbytes(self, n):
            return bytes(next(self.cycle) for _ in range(n))

    each = 2 * (256 // sides)
    assert Counter(Dice(EveryByte()).roll(each * sides, sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_a_large_die_shows_its_whole_range():
    assert set(Dice(Random(1)).roll(6000, 300)) == set(range(1, 301))


def test_the_mean_agrees_with_enumeration():
    die = {10 * tens + face: 0.1 ** (tens + 1) for tens in range(5) for face in range(1, 10)}
    exact = sum(die[a] * die[b] * die[c] * (a + b + c - min(a, b, c)) for a, b, c in product(die, repeat=3))
    dice = Dice(Random(7))
    assert fmean(throw(Pool(3, 2), dice).total for _ in range(20_000)) == pytest.approx(exact, abs=0.15)
