"""Dice that fall as a test says."""

from random import Random

from rules.dice.source import Dice


class Loaded(Random):
    """Dice show the queued faces: a pool first, then its explosions. After those, a seeded generator takes over."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.queued = []

    def will_show(self, *faces):
        assert not self.queued, f"faces left unrolled: {self.queued}"
        self.queued = list(faces)
        return self

    def randbytes(self, n):
        return bytes([self.queued.pop(0) - 1]) if self.queued else super().randbytes(1)


def faces(*shown):
    return Dice(Loaded().will_show(*shown))
