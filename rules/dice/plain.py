"""Dice that are simply added up, such as d100 or 2d6+1."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.dice.source import Dice


class Handful(NamedTuple):
    """Dice of one size. A negative number of them is subtracted."""

    number: int
    sides: int


@dataclass(slots=True)
class PlainThrow:
    handfuls: list[Handful]
    flat: int
    faces: list[int]
    """Each die's face, which is negative where the die is subtracted."""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.flat

    @property
    def notation(self) -> str:
        dice = "".join(f"{number:+}d{sides}" for number, sides in self.handfuls).removeprefix("+")
        if not dice:
            return "fixed"
        return f"{dice}{self.flat:+}" if self.flat else dice


def throw_plain(handfuls: list[Handful], flat: int, dice: Dice) -> PlainThrow:
    faces = []
    for number, sides in handfuls:
        faces += dice.roll(number, sides) if number > 0 else [-face for face in dice.roll(-number, sides)]
    return PlainThrow(handfuls, flat, faces)
