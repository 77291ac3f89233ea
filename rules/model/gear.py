"""An item, in the catalogue or on a sheet."""

from typing import Annotated, Literal, assert_never

from pydantic import Field

from rules.model.record import StrictModel
from rules.model.traits import Word

WEIGHT_LIMIT = 20
COUNT_LIMIT = 9999

ArmorClass = Literal["light", "medium", "heavy"]
ShieldSize = Literal["small", "large", "tower"]
WeaponSize = Literal["small", "hand", "large"]


class Quality(Word):
    LOW = "low"
    MUNDANE = "mundane"
    EXCEPTIONAL = "exceptional"


class Lifestyle(Word):
    BROKE = "broke"
    POOR = "poor"
    COMFORTABLE = "comfortable"
    WEALTHY = "wealthy"


class HeldAbility(StrictModel):
    """One ability of a magic item."""

    ability: str
    chosen: list[str] = []


class Magic(StrictModel):
    """What makes an item magical."""

    power: int
    boons: list[HeldAbility]
    spoils: int = 0
    """The last game day on which the item works, or 0 if it never spoils."""


class Item(StrictModel):
    name: str
    count: Annotated[int, Field(ge=1, le=COUNT_LIMIT)] = 1
    quality: Quality = Quality.MUNDANE
    weight: Annotated[int, Field(ge=0, le=WEIGHT_LIMIT)] | None = None
    """The item's Weight, or None if it is unranked."""
    weapon: WeaponSize | None = None
    armor: ArmorClass | None = None
    shield: ShieldSize | None = None
    skill: str | None = None
    emphasis: str | None = None
    metal: bool = True
    """The item is made of metal, which matters only for weapons and armor."""
    crafted: bool = False
    """Its bearer made it."""
    consumable: bool = False
    magic: Magic | None = None
    bond: int | None = None
    """The id of the casting that made the item, which lasts only as long as that does."""
    carried: bool = True
    equipped: bool = False

    @property
    def label(self) -> str:
        """The item's name, after its quality unless that is mundane."""
        match self.quality:
            case Quality.MUNDANE:
                return self.name
            case Quality.LOW:
                return f"Low-quality {self.name}"
            case Quality.EXCEPTIONAL:
                return f"Exceptional {self.name}"
            case _:
                assert_never(self.quality)

    @property
    def hands(self) -> int:
        """How many hands it takes to wield."""
        if self.weapon == "large":
            return 2
        return 1 if self.weapon or self.shield else 0
