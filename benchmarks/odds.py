"""Exact odds with nothing cached, beside icepool in a fresh process."""

import subprocess
import sys
from functools import partial
from itertools import product
from statistics import median
from timeit import repeat

from rules.dice.odds import ThrowTerms, distribution
from rules.dice.pool import Pool

# Ten explosions deep is the least that keeps icepool within 1e-9.
_ICEPOOL = """
import icepool, time
start = time.perf_counter()
die = icepool.d10.explode([10], depth=10)
{}.probabilities()
print((time.perf_counter() - start) * 1000)
"""
CASES = {
    "7k3": (ThrowTerms(Pool(7, 3)), "die.highest(7, 3)"),
    "10k5": (ThrowTerms(Pool(10, 5)), "die.highest(10, 5)"),
    "10k5 with an emphasis, as one more die": (ThrowTerms(Pool(10, 5), rerolls=1), "die.highest(11, 5)"),
    "10k5 with an emphasis, as a reroll": (
        ThrowTerms(Pool(10, 5), rerolls=1),
        "(die.pool(10).highest(9) + die.pool(1)).highest(5).sum()",
    ),
}


def milliseconds(terms, tn=None, runs=7):
    return min(repeat(partial(distribution, terms, tn), number=1, repeat=runs)) * 1000


def rows():
    yield ["Pool", "battleaxe, ms", "icepool, ms", "Times as fast"]
    for name, (terms, expression) in CASES.items():
        theirs = median(
            float(subprocess.check_output([sys.executable, "-c", _ICEPOOL.format(expression)])) for _ in range(3)
        )
        ours = milliseconds(terms)
        yield [name, f"{ours:.2f}", f"{theirs:.0f}", f"{theirs / ours:.0f}"]
    every = product(range(1, 11), (7, 10), (0, 2, 5, 10), (False, True), (False, True))
    slowest = max(
        (milliseconds(terms := ThrowTerms(Pool(10, kept), explode, rerolls, False, five, ones), 1000, 2), terms)
        for kept, explode, rerolls, five, ones in every
    )
    yield [
        f"The slowest of 320 mixes, with Chaos: {slowest[1].pool}, {slowest[1].rerolls} rerolls",
        f"{slowest[0]:.2f}",
        "",
        "",
    ]
