"""What gear weighs and asks of its bearer, and the conditions that are held on."""

from typing import NamedTuple

from rules.model.catalogue import Catalogue, Protection
from rules.model.creatures import Character, Creature
from rules.model.effects import Hindrance, IgnoreEffect
from rules.model.gear import Item
from rules.model.traits import Attribute
from rules.modifiers.holdings import talents

TIRED = "Tired"
BASE_CAPACITY = 5
SMALL_ITEMS_TO_A_WEIGHT = 10


class Load(NamedTuple):
    weight: int
    capacity: int
    most: int

    @property
    def encumbered(self) -> bool:
        return self.weight > self.capacity


def _ignores(catalogue: Catalogue, character: Character, hindrance: Hindrance) -> bool:
    effects = (effect for _, talent in talents(catalogue, character) for effect in talent.effects)
    return any(isinstance(effect, IgnoreEffect) and hindrance in effect.what for effect in effects)


def load(catalogue: Catalogue, character: Character) -> Load:
    arms_are_free = _ignores(catalogue, character, "held-weight")
    weight = small = 0
    for item in character.gear:
        if item.carried and item.weight is not None:
            count = item.count - bool(arms_are_free and item.equipped and (item.hands or item.armor))
            weight += item.weight * count
            small += count * (item.weight == 0)
    strength = character.attributes[Attribute.STRENGTH]
    return Load(weight + small // SMALL_ITEMS_TO_A_WEIGHT, BASE_CAPACITY + strength, BASE_CAPACITY + 2 * strength)


def protection(catalogue: Catalogue, item: Item) -> Protection | None:
    return catalogue.armors[item.armor] if item.armor else catalogue.shields[item.shield] if item.shield else None


def too_weak_for(catalogue: Catalogue, character: Character, kind: Protection) -> bool:
    return character.attributes[Attribute.STRENGTH] < kind.strength and not _ignores(catalogue, character, "strength")


def held_conditions(catalogue: Catalogue, creature: Creature) -> dict[str, str]:
    """Each condition that cannot be removed, with what holds it on."""
    held = {malady.holds: malady.name for malady in creature.maladies}
    if isinstance(creature, Character) and creature.gear and load(catalogue, creature).encumbered:
        held.setdefault(TIRED, "encumbrance")
    return held


def conditions(catalogue: Catalogue, creature: Creature) -> list[str]:
    every = dict.fromkeys([*creature.conditions, *held_conditions(catalogue, creature)])
    return list(every)[: len(catalogue.burdens)]
