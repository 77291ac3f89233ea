"""Showing and changing a campaign's house values."""

import re
from typing import NamedTuple

from rules.combat.actions import stances_of
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.rulings import NUMERIC_RULINGS, Rulings
from rules.model.scene import Scene
from rules.model.traits import Stance
from rules.names import Keyed, fold, pick, pick_several, tidy

_EXAMPLE = Hint.SET_HOUSE_NUMBER


class HouseValue(NamedTuple):
    name: str
    key: str
    value: str
    default: str


def _stance_labels(stances: list[Stance]) -> str:
    return ", ".join(stance.label for stance in stances)


def house_values(scene: Scene) -> list[HouseValue]:
    fields = Rulings.model_fields
    numbers = [
        HouseValue(fields[key].description or key, key, str(getattr(scene.rulings, key)), str(fields[key].default))
        for key in NUMERIC_RULINGS
    ]
    maneuvers = (
        HouseValue(
            f"Stances for {each.name}", key, _stance_labels(stances_of(scene, key)), _stance_labels(each.stances)
        )
        for key, each in scene.catalogue.maneuvers.items()
    )
    return [*numbers, *maneuvers]


def find_house_value(scene: Scene, name: str) -> HouseValue:
    values = house_values(scene)
    return next((each for each in values if fold(each.key) == fold(name)), None) or pick(
        name, values, "house value", _EXAMPLE
    )


def set_house_value(scene: Scene, name: str, text: str) -> HouseValue:
    """“default” puts ours back."""
    old, rulings = find_house_value(scene, name), scene.rulings
    text = old.default if fold(text) == "default" else tidy(text)
    if old.key in NUMERIC_RULINGS:
        number = re.fullmatch(r"[-+]?\d{1,6}", re.sub("[−–]", "-", text).replace(" ", ""))
        if number is None:
            raise RuleError(f"{old.name} is a whole number, or “default”.", _EXAMPLE)
        low, high = (
            getattr(each, "ge", None) or getattr(each, "le", 0) for each in Rulings.model_fields[old.key].metadata
        )
        setattr(rulings, old.key, within(int(number[0]), low, high, old.name, _EXAMPLE))
        for rising in (
            (rulings.hostile, rulings.disliked, rulings.neutral, rulings.friendly),
            (rulings.uncommon, rulings.rare),
        ):
            if list(rising) != sorted(rising):
                raise RuleError(
                    "That would put a table's rows out of order. Change its neighbor first.", Hint.LIST_HOUSE_VALUES
                )
    else:
        options = [Keyed(stance.label, stance) for stance in Stance]
        chosen = pick_several(re.sub(r"(?i) (and|or) ", ",", text), options, "stance", Hint.SET_HOUSE_STANCE)
        rulings.maneuvers = rulings.maneuvers | {old.key: [Stance(each.key) for each in chosen]}
    return find_house_value(scene, old.key)
