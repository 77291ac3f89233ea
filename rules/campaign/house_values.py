"""Showing and changing house values: the numbers and stance lists that are ours, which a campaign can set."""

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
    """One house value, with its present setting and its default, both as text."""

    name: str
    key: str
    value: str
    default: str


def _stance_labels(stances: list[Stance]) -> str:
    return ", ".join(stance.label for stance in stances)


def house_values(scene: Scene) -> list[HouseValue]:
    """Return every house value: the numbers first, then the stances that allow each maneuver."""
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
    """Return the house value that has that key or name, or refuse with the nearest names."""
    values = house_values(scene)
    return next((each for each in values if fold(each.key) == fold(name)), None) or pick(
        name, values, "house value", _EXAMPLE
    )


def set_house_value(scene: Scene, name: str, text: str) -> HouseValue:
    """Set a house value from typed text, and return it as it now is. The text "default" restores its default."""
    old = find_house_value(scene, name)
    text = old.default if fold(text) == "default" else tidy(text)
    if old.key in NUMERIC_RULINGS:
        _set_number(scene.campaign.rulings, old, text)
    else:
        _set_stances(scene.campaign.rulings, old.key, text)
    return find_house_value(scene, old.key)


def _set_number(rulings: Rulings, house_value: HouseValue, text: str) -> None:
    number = re.fullmatch(r"[-+]?\d{1,6}", re.sub("[−–]", "-", text).replace(" ", ""))
    if number is None:
        raise RuleError(f"{house_value.name} is a whole number, or “default”.", _EXAMPLE)
    bounds = Rulings.model_fields[house_value.key].metadata
    low, high = (getattr(bound, "ge", None) or getattr(bound, "le", 0) for bound in bounds)
    setattr(rulings, house_value.key, within(int(number[0]), low, high, house_value.name, _EXAMPLE))
    reaction_rows = [rulings.hostile, rulings.disliked, rulings.neutral, rulings.friendly]
    rarity_rows = [rulings.uncommon, rulings.rare]
    if reaction_rows != sorted(reaction_rows) or rarity_rows != sorted(rarity_rows):
        raise RuleError(
            "That would put a table's rows out of order. Change its neighbor first.", Hint.LIST_HOUSE_VALUES
        )


def _set_stances(rulings: Rulings, maneuver: str, text: str) -> None:
    options = [Keyed(stance.label, stance) for stance in Stance]
    chosen = pick_several(re.sub(r"(?i) (and|or) ", ",", text), options, "stance", Hint.SET_HOUSE_STANCE)
    rulings.maneuvers = rulings.maneuvers | {maneuver: [Stance(option.key) for option in chosen]}
