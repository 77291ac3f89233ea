"""The exact odds of a roll-and-keep pool.

Dice are split into high ones, above 5, and low ones. The low ones are few enough in kind to count outright. For the
high ones we fix the lowest kept value and how many dice lie above it. Sums of dice are products of their spectra. Each
piece stays apart by its lowest kept die, since that is the one that Chaos rerolls.

A reroll of a dropped die is the same as one more die in the pool. Any other emphasis reroll is taken on a die of 5 or
less, or, where ones must be kept, on a 1.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from math import comb, factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.dice.distribution import Distribution, Masses
from rules.dice.plain import Handful
from rules.dice.pool import MOST_DICE, Pool
from rules.dice.throw import ORDER_FACE, Throw

Spectra = NDArray[np.complex128]
LOW = 5
_LENGTHS = {11: 128, 10: 320, 9: 448, 8: 512, 7: 640}
"""For each lowest face that explodes, a total that any pool passes less than once in 10¹¹ rolls."""
_LEFT_OUT = 1e-11
"""The chance of lowest kept dice too high to count."""
_LONGEST = 1280
_SUMS = LOW * MOST_DICE + 1
_SLOT = 64
_FACTORIALS = np.array([float(factorial(n)) for n in range(2 * MOST_DICE + 1)])


class ThrowTerms(NamedTuple):
    """A pool, and all that changes how it is thrown."""

    pool: Pool
    explode: int = 10
    rerolls: int = 0
    order: bool = False
    five: bool = False
    """One die is set to 5 and not rolled."""
    keep_ones: bool = False
    floor: int | None = None
    fixed: bool = False
    """Every die counts 5."""


class _Joint(NamedTuple):
    """The kept dice of a pool, split by the value of the lowest."""

    lowest: NDArray[np.int64]
    others: Spectra
    """For each value of the lowest kept die, the sum of the other kept dice."""


class _Die(NamedTuple):
    """One exploding die, with the chance of each value."""

    chances: Masses
    low_faces: range
    table: list[Spectra]
    """Holds the largest table of shifts that has been needed."""

    def shifts(self, totals: NDArray[np.int64]) -> Spectra:
        """Return the spectrum of each of these totals, taken as certain."""
        length, rows = len(self.chances), int(totals.max(initial=0)) + 1
        if not self.table or len(self.table[0]) < rows:
            roots = np.exp(-2j * np.pi / length * np.arange(length))
            self.table[:] = [roots[np.outer(np.arange(rows), np.arange(length // 2 + 1)) % length]]
        return self.table[0][totals]


def _die(explode: int) -> _Die:
    length = _LENGTHS.get(explode, _LONGEST)
    chances = [0.0] + [0.1 if face < explode else 0.0 for face in range(1, 11)] + [0.0] * (length - 11)
    if explode <= 10:
        for value in range(explode + 1, length):
            chances[value] += 0.1 * sum(chances[max(0, value - 10) : value - explode + 1])
    return _Die(np.array(chances), range(1, min(LOW + 1, explode)), [])


def distribution(terms: ThrowTerms, chaos_below: int | None = None) -> Distribution:
    """Return the chance of each total of a pool.

    If `chaos_below` is given, Chaos is Invoked on the lowest kept die whenever the total is less than that.
    """
    pool = terms.pool.as_rolled()
    rolled, kept = pool.rolled - terms.order, pool.kept - terms.order
    flat = pool.flat + ORDER_FACE if terms.order else pool.flat
    floor = terms.floor
    if terms.fixed or not kept:
        result = Distribution.certain(ORDER_FACE * pool.kept + pool.flat)
        return result if floor is None else result.no_less_than(floor)
    die = _die(terms.explode)
    throw_pool = _keeping_ones if terms.keep_ones else _keeping_highest
    lowest, others = throw_pool(die, rolled - terms.five, terms.five, kept, min(terms.rerolls, rolled))
    length = len(die.chances)
    spectrum = (others * die.shifts(lowest)).sum(axis=0)
    chances = np.fft.irfft(spectrum, length)
    if chaos_below is not None and not terms.order and (floor is None or floor < chaos_below):
        needed = max(0, chaos_below - flat)
        low = lowest < needed
        missing = np.fft.irfft(others[low], length) * (lowest[low, None] + np.arange(length) < needed)
        chances[:needed] = 0
        chances += np.fft.irfft(np.fft.rfft(missing.sum(axis=0)) * np.fft.rfft(die.chances), length)
    result = Distribution(flat + kept, np.maximum(chances[kept:], 0))
    return result if floor is None else result.no_less_than(floor)


def _keeping_highest(die: _Die, rolled: int, five: bool, kept: int, rerolls: int, weight: float = 1) -> _Joint:
    """Return the kept dice of a pool that keeps its highest, with every chance multiplied by `weight`."""
    free = min(rerolls, rolled + five - kept)
    risky = rerolls - free
    if not risky:
        rolled, free = rolled + free, 0
    count_lows = _low_counter(die.low_faces, five)
    all_high: defaultdict[int, float] = defaultdict(float)
    lows = np.zeros((kept, LOW * _SUMS))
    for high in range(rolled + 1):
        short = max(0, kept - high)
        fresh, staying = free + min(risky, short), max(0, short - risky)
        for more in range(fresh + 1):
            first, second = rolled - high, fresh - more
            chance = weight * comb(rolled, high) * comb(fresh, more) * 0.1 ** (first + second)
            if high + more >= kept:
                all_high[high + more] += chance * len(die.low_faces) ** (first + second)
            else:
                counts = count_lows(LOW, first, staying, second, kept - high - more)
                lows[high + more] += chance * np.frombuffer(counts.to_bytes(LOW * _SUMS * _SLOT // 8, "little"), "<u8")
    highs = np.where(np.arange(len(die.chances)) > LOW, die.chances, 0)
    spectrum, low_spectra = np.fft.rfft(highs), np.fft.rfft(lows.reshape(kept, LOW, _SUMS), len(highs))
    others = low_spectra[-1]
    for fewer in low_spectra[-2::-1]:
        others = others * spectrum + fewer
    above = _all_high(die, highs, all_high, kept)
    return _Joint(np.concatenate((np.arange(1, LOW + 1), above.lowest)), np.concatenate((others, above.others)))


def _low_counter(faces: range, five: bool) -> Callable[[int, int, int, int, int], int]:
    """Return a function that counts the ways in which low dice fill the kept places that are left.

    The counts are packed into one integer, with a slot for each lowest die and sum of the others, so that shifting it
    adds to every sum at once.
    """

    @cache
    def splits(face: int, dice: int) -> list[tuple[int, int]]:
        """Return each number of the dice that can show that face, and in how many ways."""
        if face not in faces:
            return [(0, 1)]
        # The lowest face takes all the dice that are left.
        if face == faces[0]:
            return [(dice, 1)]
        return [(number, comb(dice, number)) for number in range(dice + 1)]

    @cache
    def count(face: int, first: int, staying: int, second: int, places: int) -> int:
        """Count the ways in which dice that show `face` or less fill that many places.

        Of the `first` dice only the best `staying` count. The `second` dice are rerolls.
        """
        below = sum(each < face for each in faces)
        if first and not staying:
            return (below + (face in faces)) ** first * count(face, 0, 0, second, places)  # type: ignore[no-any-return]
        filled, by_taken = 0, [0] * places
        for old, old_ways in splits(face, first):
            stay = min(staying, old + (five and face == LOW))
            for new, new_ways in splits(face, second):
                taken, choices = stay + new, old_ways * new_ways
                if taken >= places:
                    filled += choices * below ** (first - old + second - new)
                elif below:
                    by_taken[taken] += choices * count(
                        face - 1, first - old, staying - stay, second - new, places - taken
                    )
        ways = sum(each << _SLOT * taken * face for taken, each in enumerate(by_taken))
        return ways + (filled << _SLOT * ((face - 1) * _SUMS + (places - 1) * face))

    return count


def _all_high(die: _Die, highs: Masses, weights: Mapping[int, float], kept: int) -> _Joint:
    """Return the kept dice in the cases where all of them are high.

    `weights` has, for each number of high dice, the chance that the rest are low.
    """
    most, from_here = max(weights, default=kept), highs[::-1].cumsum()[::-1]
    reachable = sum(weight * comb(n, kept) * from_here[0] ** (n - kept) for n, weight in weights.items())
    values = np.flatnonzero((highs > 0) & (reachable * from_here**kept > _LEFT_OUT))
    # Of the dice, so many lie above the value, so many on it, and so many below.
    above, on, below = np.ogrid[:kept, : most + 1, : most + 1]
    by_number = np.zeros(3 * most + 1)
    for number, weight in weights.items():
        by_number[number] = weight * factorial(number)
    ways = (
        by_number[above + on + below]
        * (above + on >= kept)
        / (_FACTORIALS[above] * _FACTORIALS[on] * _FACTORIALS[below])
    )
    powers = np.arange(most + 1)
    chance_on, chance_below = highs[values, None] ** powers, (from_here[0] - from_here[values, None]) ** powers
    chances = np.einsum("avb,vb->av", chance_on @ ways, chance_below)[:, :, None]
    shifts = die.shifts(values)
    higher = np.fft.rfft(highs) - (highs[values, None] * shifts).cumsum(axis=0)
    others, ties = chances[-1] * np.ones_like(shifts), shifts
    for fewer_above in chances[-2::-1]:
        others *= higher
        others += fewer_above * ties
        ties = ties * shifts
    return _Joint(values, others)


def _keeping_ones(die: _Die, rolled: int, five: bool, kept: int, rerolls: int) -> _Joint:
    """Return the kept dice of a pool that must keep its ones before its highest."""
    by_ones: defaultdict[int, float] = defaultdict(float)
    for ones in range(rolled + 1):
        again = min(rerolls, ones)
        for still in range(again + 1):
            by_ones[ones - again + still] += _binomial(rolled, ones) * _binomial(again, still)
    no_one = die._replace(low_faces=die.low_faces[1:])
    clean = _keeping_highest(no_one, rolled, five, kept, 0, by_ones[0] / 0.9**rolled)
    for ones in range(1, rolled + 1):
        others = die.shifts(np.array([min(ones, kept) - 1]))[0]
        if ones < kept:
            rest = _keeping_highest(no_one, rolled - ones, five, kept - ones, 0, by_ones[ones] / 0.9 ** (rolled - ones))
            clean.others[0] += others * (rest.others * die.shifts(rest.lowest)).sum(axis=0)
        else:
            clean.others[0] += others * by_ones[ones]
    return clean


def _binomial(dice: int, ones: int) -> float:
    """Return the chance that exactly `ones` of the dice show a 1."""
    return comb(dice, ones) * 0.1**ones * 0.9 ** (dice - ones)


def plain_distribution(handfuls: Sequence[Handful], flat: int) -> Distribution:
    """Return the chance of each total of dice that are simply added up."""
    span = sum(abs(number) * (sides - 1) for number, sides in handfuls) + 1
    length = 1 << span.bit_length()
    spectrum = np.ones(length // 2 + 1, complex)
    for number, sides in handfuls:
        spectrum *= np.fft.rfft(np.full(sides, 1 / sides), length) ** abs(number)
    low = flat + sum(number if number > 0 else number * sides for number, sides in handfuls)
    return Distribution(low, np.maximum(np.fft.irfft(spectrum, length)[:span], 0))


@lru_cache(maxsize=1024)
def odds_of(terms: ThrowTerms, chaos_below: int | None = None) -> Distribution:
    """Return `distribution(terms, chaos_below)`, and keep the result for the next time."""
    return distribution(terms, chaos_below)


@cache
def _one_die(explode: int) -> Distribution:
    return Distribution(0, _die(explode).chances)


def chance_with_chaos(thrown: Throw, needed: int) -> float:
    """Return the chance that rerolling the throw's lowest kept die brings its total to `needed`."""
    kept = [die.value for die in thrown.dice if die.kept]
    return _one_die(thrown.explode).at_least(needed - thrown.pool.flat - sum(kept) + min(kept))


def terms_as_thrown(thrown: Throw) -> ThrowTerms:
    """Return the terms on which the throw's first result fell, without its flat bonus."""
    five = any(die.preset for die in thrown.dice)
    return ThrowTerms(
        thrown.pool._replace(flat=0), thrown.explode, thrown.free_rerolls, thrown.has_order, five, thrown.keep_ones
    )
