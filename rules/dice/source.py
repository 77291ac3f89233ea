"""Where faces come from."""

from random import Random

# Bytes from 250 up are thrown away, so that each face has exactly 25 of the rest.
_FACE_OF_BYTE = bytes(byte % 10 + 1 for byte in range(256))
_UNEVEN_BYTES = bytes(range(250, 256))


class Dice:
    """Draws from the generator that it is given, and keeps every face for the journal."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.drawn: list[tuple[int, int]] = []
        """Each die so far, as its sides and its face."""
        self._ready: list[int] = []

    def d10(self) -> int:
        while not self._ready:
            self._ready = list(self.random.randbytes(32).translate(_FACE_OF_BYTE, _UNEVEN_BYTES))
        face = self._ready.pop()
        self.drawn.append((10, face))
        return face

    def die(self, sides: int) -> int:
        if sides == 10:
            return self.d10()
        face = self.random.randint(1, sides)
        self.drawn.append((sides, face))
        return face

    def toss(self) -> int:
        """A number that settles ties."""
        return self.random.getrandbits(30)
