"""From typed text to the worded result, beside d20, the dice engine of Avrae."""

from random import SystemRandom
from timeit import repeat

import d20

from bot.ui.dice import in_brief
from rules.dice.notation import parse
from rules.dice.plain import throw_plain
from rules.dice.source import Dice
from rules.dice.throw import throw

CALLS = 2000


def exploding(rolled, kept, rest=""):
    """d20's `7d10e10kh3` counts an explosion as a die of its own, so each die is written out."""
    return f"({','.join(['1d10e10'] * rolled)},)kh{kept}{rest}"


CASES = {
    "2k1": exploding(2, 1),
    "7k3": exploding(7, 3),
    "7k3+5 tn20 # climb": exploding(7, 3, "+5"),
    "10k10": exploding(10, 10),
    "2d6+1": "2d6+1",
    "100d6": "100d6",
}


def ours(text, random=SystemRandom()):  # noqa: B008 - it has no state
    request, dice = parse(text), Dice(random)
    if request.handfuls:
        return in_brief(throw_plain(request.handfuls, request.pool.flat, dice))
    return in_brief(throw(request.pool, dice))


def microseconds(call):
    return min(repeat(call, number=CALLS, repeat=7)) / CALLS * 1e6


def rows():
    yield ["Roll", "battleaxe, µs", "d20, µs", "Times as fast"]
    for text, theirs in CASES.items():
        mine = microseconds(lambda text=text: ours(text))
        other = microseconds(lambda theirs=theirs: str(d20.roll(theirs)))
        yield [f"`{text}`", f"{mine:.1f}", f"{other:.1f}", f"{other / mine:.1f}"]
