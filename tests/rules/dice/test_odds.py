"""The odds engine against icepool, against every way the dice can fall, and against the real roller."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod, sqrt
from random import Random

import icepool
import pytest

from rules.dice.distribution import percent
from rules.dice.odds import ThrowTerms, distribution, plain_distribution
from rules.dice.plain import Handful
from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.dice.throw import throw

ERROR = 1e-9


def worst_error(ours, theirs):
    totals = {*map(int, ours.totals), *theirs}
    mine = dict(zip(map(int, ours.totals), ours.chances, strict=True))
    return max(abs(sum(mine.get(t, 0) - theirs.get(t, 0) for t in totals if t >= tn)) for tn in totals)


@pytest.mark.parametrize(
    ("rolled", "kept", "explode", "depth"),
    [
        (1, 1, 10, 11),
        (7, 3, 10, 11),
        (10, 1, 10, 11),
        (6, 6, 10, 11),
        (3, 2, 9, 15),
        (3, 2, 8, 20),
        (2, 2, 7, 26),
        (2, 1, 5, 46),
        (10, 5, 11, 0),
    ],
)
def test_against_icepool(rolled, kept, explode, depth):
    die = icepool.d10.explode(range(explode, 11), depth=depth)
    theirs = die.highest(rolled, kept)
    expected = {total: float(theirs.probability(total)) for total in theirs.outcomes()}
    assert worst_error(distribution(ThrowTerms(Pool(rolled, kept), explode)), expected) < ERROR


def one_die(explode):
    """The chance of each value, with what is too rare to matter left out."""
    values, going = Counter(), {0: 1.0}
    while sum(going.values()) > 1e-11:
        going, was = Counter(), going
        for (so_far, chance), face in product(was.items(), range(1, 11)):
            (going if face >= explode else values)[so_far + face] += chance / 10
    return values


def handfuls(die, number):
    for values in combinations_with_replacement(sorted(die), number):
        ways = factorial(number) // prod(map(factorial, Counter(values).values()))
        if (chance := ways * prod(die[value] for value in values)) > 1e-14:
            yield list(values), chance


def brute_force(terms, chaos_below=None):
    die, (rolled, kept, flat), totals = one_die(terms.explode), terms.pool, Counter()
    rolled, kept = rolled - terms.order, kept - terms.order
    endings = Counter()
    for first, chance in handfuls(die, rolled - terms.five):
        dice = sorted(first + [5] * terms.five)
        worthwhile = (v == 1 if terms.keep_ones else n < rolled - kept or v <= 5 for n, v in enumerate(dice))
        again = min(terms.rerolls, sum(worthwhile))
        for second, then in handfuls(die, again):
            final = sorted(dice[again:] + second, key=lambda value: (terms.keep_ones and value == 1, value))
            endings[sum(final[-kept:]) + 5 * terms.order + flat, min(final[-kept:])] += chance * then
    for (total, lowest), chance in endings.items():
        missed = chaos_below is not None and max(total, terms.floor or total) < chaos_below
        for value, then in die.items() if missed else [(lowest, 1)]:
            totals[max(total - lowest + value, terms.floor or -99)] += chance * then
    return totals


@pytest.mark.parametrize("seed", range(60))
def test_any_terms_against_brute_force(seed):
    random = Random(seed)
    rolled, order = random.randint(2, 5), random.random() < 0.25
    pool = Pool(rolled, random.randint(1 + order, rolled), random.randint(-5, 5))
    flags = (random.random() < 0.3 for _ in range(2))
    terms = ThrowTerms(
        pool, 11, random.randint(0, 3 if rolled < 5 else 2), order, *flags, random.choice([None, None, 12])
    )
    tn = None if order else random.choice([None, 7 * pool.kept])
    assert worst_error(distribution(terms, tn), brute_force(terms, tn)) < ERROR


@pytest.mark.parametrize(
    ("terms", "tn"),
    [
        (ThrowTerms(Pool(2, 1), 10, 1), 15),
        (ThrowTerms(Pool(2, 2), 10, 1), 20),
        (ThrowTerms(Pool(2, 2), 9, five=True, rerolls=1), 25),
        (ThrowTerms(Pool(3, 2), 10, keep_ones=True), 14),
        (ThrowTerms(Pool(3, 2), 8, order=True), None),
        (ThrowTerms(Pool(2, 2), 5, five=True), 12),
    ],
)
def test_exploding_dice_against_brute_force(terms, tn):
    assert worst_error(distribution(terms, tn), brute_force(terms, tn)) < ERROR


@pytest.mark.parametrize("explode", range(5, 12))
def test_the_largest_pools_lose_nothing_off_the_end(explode):
    """Ten dice that are all kept average ten times one die."""
    whole = distribution(ThrowTerms(Pool(10, 10), explode))
    assert whole.mean == pytest.approx(10 * 5.5 / (1 - (11 - explode) / 10), abs=1e-7)
    assert distribution(ThrowTerms(Pool(10, 5), explode, 10)).chances.sum() == pytest.approx(1, abs=ERROR)


@pytest.mark.parametrize(
    ("terms", "tn"),
    [
        (ThrowTerms(Pool(7, 3)), None),
        (ThrowTerms(Pool(13, 4, -2), 9, 2), 40),
        (ThrowTerms(Pool(5, 4), 8, 3, five=True), 30),
        (ThrowTerms(Pool(6, 3), 10, 1, order=True), None),
        (ThrowTerms(Pool(8, 3), 10, 2, keep_ones=True), 20),
    ],
)
def test_the_real_roller_follows_the_odds(terms, tn):
    dice, rolls, totals = Dice(Random(7)), 6000, Counter()
    for _ in range(rolls):
        options = {name: getattr(terms, name) for name in ("order", "rerolls", "explode", "five", "keep_ones")}
        thrown = throw(terms.pool, dice, **options)
        while (die := thrown.emphasis_die) and die.value <= (1 if terms.keep_ones else 5):
            thrown.use_emphasis(die, dice)
        if tn and thrown.total < tn:
            thrown.use_chaos(dice)
        totals[thrown.total] += 1 / rolls
    # The Kolmogorov-Smirnov bound that a true distribution passes 999 times in 1,000.
    assert worst_error(distribution(terms, tn), totals) < 1.95 / sqrt(rolls)


def test_the_books_fixed_cases():
    assert distribution(ThrowTerms(Pool(4, 1), order=True)).at_least(5) == 1
    assert distribution(ThrowTerms(Pool(4, 1), order=True)).at_least(6) == 0
    assert distribution(ThrowTerms(Pool(7, 3, 2), fixed=True)).mean == 17


def test_plain_dice_and_opposed_rolls():
    assert plain_distribution([Handful(2, 6)], 1).at_least(8) == pytest.approx(Fraction(21, 36))
    assert plain_distribution([Handful(1, 4), Handful(-1, 6)], 0).at_least(3) == pytest.approx(1 / 24)
    d10 = distribution(ThrowTerms(Pool(1, 1), 11))
    assert (d10.beats(d10), d10.beats(d10, wins_ties=True)) == pytest.approx((0.45, 0.55))


@pytest.mark.parametrize(
    ("chance", "text"), [(0.4567, "45.7%"), (1e-6, "<0.1%"), (0.99999, ">99.9%"), (1, "100.0%"), (0, "0.0%")]
)
def test_a_percentage_never_claims_a_false_certainty(chance, text):
    assert percent(chance) == text
