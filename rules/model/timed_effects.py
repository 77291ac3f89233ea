"""Effects that are on a creature for a while, and the castings that they come from."""

from typing import Literal

from rules.model.deeds import LastingEffect
from rules.model.record import StrictModel

SpellType = Literal["attack", "warding", "dweomer", "armor", "augment", "summons"]


class Casting(StrictModel):
    """One casting of a spell, or one use of a talent. It is maintained for as long as anything carries it."""

    id: int
    caster: int
    key: str
    name: str
    type: SpellType | None = None
    """None for a talent."""
    usual: int = 1
    most: int = 1
    """How many of these its caster can maintain at once: without a Familiar, and as things stood."""
    aura: bool = False
    bound: bool = False
    """Its caster cannot simply stop."""
    excused: bool = False
    """A GM allowed it, so it does not depend on being known and prepared."""


class TimedEffect(LastingEffect):
    """One that is on a creature. Unless it is maintained, its amounts were fixed when it was put on."""

    source: int | None = None
    by_gm: bool = False
    """A GM put it on by hand or through an Asset, so only a GM can take it off."""
    about: int | None = None
    bond: Casting | None = None
    values: dict[str, int] = {}
    whose: int | None = None
    """For `next-turn`: whose."""
    during: int = 0
    """The turn in which it was put on, which does not count as the next."""
    last_round: int = 0
    """It ends with this round even if that turn never comes."""
    last_day: int = 0
    tried_day: int = 0
    """When its daily offer was last taken."""
