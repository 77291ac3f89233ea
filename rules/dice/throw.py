"""Rolling a pool, and the rerolls that may follow."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from rules.dice.pool import Pool
from rules.dice.source import Dice

ORDER_FACE = 5

Cause = Literal["emphasis", "chaos"]


@dataclass(slots=True)
class Die:
    faces: list[int]
    """The faces that the die showed: more than one where it exploded."""
    value: int
    kept: bool = False
    ordered: bool = False
    """The die was set by Invoking Order."""
    rerolls: tuple[tuple[Cause, int], ...] = ()
    """Each time that it was rerolled: why, and the value that it had."""
    before: tuple[int, ...] = ()
    """The faces that those rerolls replaced."""
    preset: bool = False
    """Its first face was chosen, and not rolled."""

    @property
    def drawn(self) -> list[int]:
        """Every face that came up by chance, even those since rerolled."""
        faces = [*self.before, *self.faces]
        return faces[1:] if self.preset or self.ordered else faces


_value = attrgetter("value")


@dataclass(slots=True)
class Throw:
    """The dice of one pool as they lie on the table, highest first until Chaos changes one."""

    pool: Pool
    dice: list[Die]
    explode: int
    """The lowest face that explodes."""
    rerolls_left: int
    floor: int | None = None
    """The least that the total can be."""
    fixed: bool = False
    """Nothing was rolled."""
    keep_ones: bool = False
    first: int | None = None
    """The sum of its kept dice before any amendment."""
    free_rerolls: int = 0
    """How many emphasis rerolls went at once to dropped dice."""

    @property
    def exploded(self) -> int:
        """What its explosions added."""
        return sum(die.value - die.faces[0] for die in self.dice)

    @property
    def total(self) -> int:
        total = sum([die.value for die in self.dice if die.kept]) + self.pool.flat
        return total if self.floor is None else max(total, self.floor)

    @property
    def notation(self) -> str:
        return str(self.pool)

    @property
    def has_order(self) -> bool:
        return any(die.ordered for die in self.dice)

    @property
    def has_chaos(self) -> bool:
        return any(cause == "chaos" for die in self.dice for cause, _ in die.rerolls)

    @property
    def allows_chaos(self) -> bool:
        return not (self.fixed or self.has_order or self.has_chaos)

    @property
    def emphasis_die(self) -> Die | None:
        """The die that the next emphasis reroll takes: the lowest that has had none."""
        if not self.rerolls_left or self.has_chaos:
            return None
        return min((die for die in reversed(self.dice) if not (die.ordered or die.rerolls)), key=_value, default=None)

    def use_emphasis(self, die: Die, dice: Dice) -> None:
        """Spend an emphasis reroll on the die, and keep the highest dice afresh."""
        self._reroll(die, "emphasis", dice)
        self.rerolls_left -= 1
        self.keep_highest()

    def use_chaos(self, dice: Dice, index: int | None = None) -> None:
        """Reroll a kept die, by default the lowest. It stays kept, however it falls."""
        die = min((die for die in self.dice if die.kept), key=_value) if index is None else self.dice[index]
        self._reroll(die, "chaos", dice)

    def keep_highest(self) -> None:
        """Sort the dice, and mark which are kept. Order's die always is, and ones come first if they must be kept."""
        self.dice.sort(key=_value, reverse=True)
        if self.keep_ones:
            self.dice.sort(key=lambda die: die.value != 1)
        places = self.pool.kept - self.has_order
        for die in self.dice:
            if not die.ordered:
                die.kept = places > 0
                places -= 1

    def _reroll(self, die: Die, cause: Cause, dice: Dice) -> None:
        die.rerolls += ((cause, die.value),)
        die.before += tuple(die.faces)
        [fresh] = _roll(dice, 1, self.explode)
        die.faces, die.value = fresh.faces, fresh.value


def _roll(dice: Dice, number: int, explode: int) -> list[Die]:
    rolled = [Die([face], face) for face in dice.roll(number)]
    for die in rolled:
        while die.faces[-1] >= explode:
            die.faces += dice.roll(1)
            die.value += die.faces[-1]
    return rolled


def throw(
    pool: Pool,
    dice: Dice,
    *,
    order: bool = False,
    rerolls: int = 0,
    explode: int = 10,
    five: bool = False,
    keep_ones: bool = False,
) -> Throw:
    """Roll a pool. Emphasis rerolls go at once to the dice that it drops, where they cannot hurt."""
    pool = pool.as_rolled()
    five = five and pool.rolled > order
    result = Throw(pool, _roll(dice, pool.rolled - order - five, explode), explode, rerolls, keep_ones=keep_ones)
    if five:
        result.dice.append(Die([5], 5, preset=True))
    if order:
        result.dice.append(Die([ORDER_FACE], ORDER_FACE, kept=True, ordered=True))
    result.keep_highest()
    # With Order in the only kept place, a reroll could change nothing.
    if order and pool.kept == 1:
        result.rerolls_left = 0
    result.free_rerolls = 0 if keep_ones else min(result.rerolls_left, pool.rolled - pool.kept)
    for _ in range(result.free_rerolls):
        if die := result.emphasis_die:
            result.use_emphasis(die, dice)
    result.first = result.total - pool.flat
    return result


def all_fives(pool: Pool) -> Throw:
    """Return a throw in which nothing is rolled, and every die counts 5."""
    pool = pool.as_rolled()
    return Throw(pool, [Die([5], 5, kept=n < pool.kept, preset=True) for n in range(pool.rolled)], 10, 0, fixed=True)
