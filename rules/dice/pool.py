"""A roll-and-keep pool and the ten-dice rule."""

from typing import NamedTuple

MOST_DICE = 10


class Pool(NamedTuple):
    """Dice rolled, dice kept and a flat bonus. A modifier is a pool too, and may be negative."""

    rolled: int = 0
    kept: int = 0
    flat: int = 0

    def plus(self, other: "Pool", times: int = 1) -> "Pool":
        return Pool(self.rolled + other.rolled * times, self.kept + other.kept * times, self.flat + other.flat * times)

    def as_rolled(self) -> "Pool":
        """Return the pool after the ten-dice rule: at most ten dice, at least 1k1, and no more kept than rolled."""
        rolled, kept, flat = self
        if 1 <= kept <= rolled <= MOST_DICE:
            return self
        if rolled >= MOST_DICE:
            kept += (rolled - MOST_DICE) // 2
            flat += 5 * max(0, kept - MOST_DICE)
        rolled = max(1, min(rolled, MOST_DICE))
        return Pool(rolled, max(1, min(kept, rolled)), flat)

    @property
    def worth(self) -> int:
        """A rough mean, by which to tell the better of two pools. A kept die is worth three dropped ones."""
        rolled, kept, flat = self.as_rolled()
        return 4 * kept + 2 * rolled + flat

    def __str__(self) -> str:
        return f"{self.rolled}k{self.kept}{self.flat:+}" if self.flat else f"{self.rolled}k{self.kept}"

    def signed(self) -> str:
        """Return the pool written as a modifier: +1k0, -1k1-5 or +5."""
        rolled, kept, flat = self
        if rolled * kept < 0:
            return Pool(rolled).signed() + Pool(0, kept, flat).signed()
        if not (rolled or kept):
            return f"{flat:+}"
        return f"{'-' if rolled + kept < 0 else '+'}{Pool(abs(rolled), abs(kept), flat)}"
