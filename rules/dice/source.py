"""The source of every random face."""

from functools import cache
from random import Random


@cache
def _byte_table(sides: int) -> tuple[bytes, bytes]:
    """Return the face for each byte, and the top bytes to throw away so that every face has equally many."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


class Dice:
    """Draws from the generator that it is given, and keeps every face for the journal."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.drawn: dict[int, list[int]] = {}

    def roll(self, number: int, sides: int = 10) -> list[int]:
        faces: list[int] = []
        if sides > 255:
            faces += (self.random.randint(1, sides) for _ in range(number))
        # Each draw from the operating system is slow, so a whole handful is drawn at once.
        while len(faces) < number:
            faces += self.random.randbytes(number - len(faces)).translate(*_byte_table(sides))
        self.drawn.setdefault(sides, []).extend(faces)
        return faces

    def toss(self) -> int:
        """Return a random number that settles ties."""
        return self.random.getrandbits(30)
