"""Rolling for a plain chance, such as 1 in 6."""

from rules.dice.source import Dice
from rules.errors import within
from rules.hints import Hint


def roll_chance(dice: Dice, sides: int, chance: int) -> tuple[int, bool]:
    """Roll for a chance of `chance` in `sides`, and return the face and whether the thing happens.

    That the low faces make it happen is our ruling.
    """
    within(chance, 1, sides - 1, f"A chance on a d{sides}", Hint.MORASHTAR_CHANCE)
    [face] = dice.roll(1, sides)
    return face, face <= chance
