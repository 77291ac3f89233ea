"""What gear weighs and asks of its bearer, and the conditions that are held on."""

from typing import NamedTuple

from rules.model.catalogue import Catalogue, Protection
from rules.model.creatures import Character, Creature
from rules.model.effects import Hindrance
from rules.model.gear import Item
from rules.model.scene import Scene
from rules.model.traits import Attribute
from rules.modifiers.amounts import rank
from rules.modifiers.held_entries import held_sources, what_ignores

TIRED = "Tired"
BASE_CAPACITY = 5
SMALL_ITEMS_TO_A_WEIGHT = 10


class Load(NamedTuple):
    """The weight that a character carries, and what they can bear."""

    weight: int
    capacity: int
    """Above this weight they are encumbered."""
    most: int
    """Above this weight they cannot move."""

    @property
    def encumbered(self) -> bool:
        return self.weight > self.capacity

    @property
    def burden(self) -> str | None:
        """What the weight does to them, in words, or None if it does nothing."""
        if self.weight > self.most:
            return f"more than the {self.most} that can be carried: Tired, and cannot move"
        return "encumbered: Tired, at half speed" if self.encumbered else None


def _ignores(scene: Scene, character: Character, hindrance: Hindrance) -> bool:
    return what_ignores(held_sources(scene, character), hindrance) is not None


def load(scene: Scene, character: Character) -> Load:
    arms_are_free = _ignores(scene, character, "held-weight")
    weight = small = 0
    for item in character.gear:
        if item.carried and item.weight is not None:
            count = item.count
            if arms_are_free and item.equipped and (item.hands or item.armor):
                count -= 1
            weight += item.weight * count
            if item.weight == 0:
                small += count
    strength = rank(scene, character, Attribute.STRENGTH)
    return Load(weight + small // SMALL_ITEMS_TO_A_WEIGHT, BASE_CAPACITY + strength, BASE_CAPACITY + 2 * strength)


def protection(catalogue: Catalogue, item: Item) -> Protection | None:
    """Return the book's entry for this kind of armor or shield, or None if the item is neither."""
    if item.armor:
        return catalogue.armors[item.armor]
    return catalogue.shields[item.shield] if item.shield else None


def too_weak_for(scene: Scene, character: Character, item: Item) -> bool:
    """Return whether the character lacks the Strength that this armor or shield requires of them."""
    kind = protection(scene.catalogue, item)
    if kind is None or rank(scene, character, Attribute.STRENGTH) >= kind.strength:
        return False
    return not (_ignores(scene, character, "strength") or (item.crafted and _ignores(scene, character, "own-craft")))


def held_conditions(scene: Scene, creature: Creature) -> dict[str, str]:
    """Return each condition that cannot be removed, with the name of what holds it on."""
    causes = {malady.holds: malady.name for malady in creature.maladies}
    if isinstance(creature, Character) and creature.gear and load(scene, creature).encumbered:
        causes.setdefault(TIRED, "encumbrance")
    return causes


def conditions(scene: Scene, creature: Creature) -> list[str]:
    """Return the conditions that count against the creature, whether gained or held on, up to the book's most."""
    every = dict.fromkeys([*creature.conditions, *held_conditions(scene, creature)])
    return list(every)[: len(scene.catalogue.burdens)]
