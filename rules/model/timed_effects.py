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
    """The spell's type, or None for a talent."""
    usual: int = 1
    """How many castings of this entry its caster can maintain at once without a Familiar."""
    most: int = 1
    """How many they could maintain at once as things stood when they cast it."""
    aura: bool = False
    bound: bool = False
    """The caster cannot simply stop maintaining it."""
    excused: bool = False
    """A GM allowed it, so it does not depend on being known and prepared."""

    @property
    def is_from_an_item(self) -> bool:
        return self.key.startswith("item.")


class TimedEffect(LastingEffect):
    """A lasting effect that is on a creature. Unless it is maintained, its amounts were fixed when it was put on."""

    source: int | None = None
    """The id of the creature that put it on."""
    by_gm: bool = False
    """A GM put it on by hand or through an Asset, so only a GM can take it off."""
    about: int | None = None
    """The id of the creature that `when.versus` refers to."""
    bond: Casting | None = None
    """The casting that it comes from."""
    values: dict[str, int] = {}
    whose: int | None = None
    """For an effect that lasts until a next turn, the id of the creature whose turn that is."""
    during: int = 0
    """The turn in which it was put on, which does not count as the next."""
    last_round: int = 0
    """The effect ends with this round, even if the turn that it waits for never comes."""
    last_day: int = 0
    tried_day: int = 0
    """The game day on which its daily offer was last taken."""
