"""An item, in the catalogue or on a sheet."""

from typing import Annotated, Literal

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
    power: int
    boons: list[HeldAbility]
    spoils: int = 0
    """The last game day on which it works, if it has one."""


class Item(StrictModel):
    name: str
    count: Annotated[int, Field(ge=1, le=COUNT_LIMIT)] = 1
    quality: Quality = Quality.MUNDANE
    weight: Annotated[int, Field(ge=0, le=WEIGHT_LIMIT)] | None = None
    """None is unranked."""
    weapon: WeaponSize | None = None
    armor: ArmorClass | None = None
    shield: ShieldSize | None = None
    skill: str | None = None
    emphasis: str | None = None
    metal: bool = True
    """It matters only for weapons and armor."""
    crafted: bool = False
    """Its bearer made it."""
    consumable: bool = False
    magic: Magic | None = None
    bond: int | None = None
    """The casting that it lasts as long as."""
    carried: bool = True
    equipped: bool = False

    @property
    def label(self) -> str:
        prefix = {Quality.LOW: "Low-quality ", Quality.MUNDANE: "", Quality.EXCEPTIONAL: "Exceptional "}
        return prefix[self.quality] + self.name

    @property
    def hands(self) -> int:
        return 2 if self.weapon == "large" else int(bool(self.weapon or self.shield))
