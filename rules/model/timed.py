"""Effects that are put on a creature for a while."""

from typing import Literal

from rules.model.effects import Effect
from rules.model.record import Strict

Until = Literal["next-turn", "round", "next-battle", "used", "fight", "removed"]
"""`used` ends with the first roll that it changes. Those put on in a fight all end with it, except `removed`."""


class Lasting(Strict):
    name: str
    until: Until
    effects: list[Effect] = []
    reaction: Literal["parry", "shield"] | None = None
    """What its source may do when its holder is attacked."""


class Application(Lasting):
    """What an entry puts on someone."""

    to: Literal["self", "target"]
    drops_weapon: bool = False


class Timed(Lasting):
    """One that is on a creature. Its amounts were fixed when it was put on."""

    source: int | None = None
    whose: int | None = None
    """For `next-turn`: whose."""
    during: int = 0
    """The turn in which it was put on, which does not count as the next."""
    last_round: int = 0
    """It ends with this round even if that turn never comes."""
