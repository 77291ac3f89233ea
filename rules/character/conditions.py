"""Gaining and losing conditions and afflictions."""

from rules.errors import RuleError
from rules.model.creatures import Creature
from rules.model.scene import Scene
from rules.names import clean, did_you_mean, fold

CONDITION_NAME_LIMIT = 24


def ailments(scene: Scene, creature: Creature) -> list[str]:
    """The names of its conditions, then of its afflictions."""
    return [*creature.conditions, *(scene.catalogue.afflictions[key].name for key in creature.afflictions)]


def add_condition(scene: Scene, creature: Creature, text: str) -> str:
    """Add the affliction of that name if there is one, else a condition of any name."""
    catalogue = scene.catalogue
    name = _proper_name(scene, clean(text, "A condition's name", "/condition add name:Tired", CONDITION_NAME_LIMIT))
    if fold(name) in map(fold, ailments(scene, creature)):
        raise RuleError(f"{creature.name} is {name} already.", f"/condition remove name:{name}")
    if fold(name) in catalogue.afflictions:
        creature.afflictions.append(fold(name))
    elif len(creature.conditions) == len(catalogue.burdens):
        raise RuleError(
            f"{creature.name} has three conditions, which is the most: {', '.join(creature.conditions)}.",
            f"/condition remove name:{creature.conditions[0]}",
        )
    else:
        creature.conditions.append(name)
    return name


def remove_condition(scene: Scene, creature: Creature, text: str) -> str:
    text = _proper_name(scene, clean(text, "A condition's name", "/condition remove name:Tired", CONDITION_NAME_LIMIT))
    names = ailments(scene, creature)
    name = next((name for name in names if fold(name) == fold(text)), None)
    if name is None:
        example = f"/condition remove name:{names[0]}" if names else "/sheet"
        raise RuleError(f"{creature.name} is not {text}.{did_you_mean(text, names)}", example)
    if name in creature.conditions:
        creature.conditions.remove(name)
    else:
        creature.afflictions.remove(fold(name))
    return name


def offered(scene: Scene) -> list[str]:
    return [*scene.catalogue.common_conditions, *(entry.name for entry in scene.catalogue.afflictions.values())]


def _proper_name(scene: Scene, text: str) -> str:
    if fold(text) == fold(scene.catalogue.bloodied.name):
        raise RuleError("Bloodied comes and goes by itself, at half of Health.", "/damage amount:20", "/heal amount:20")
    return next((name for name in offered(scene) if fold(name) == fold(text)), text[0].upper() + text[1:])
