"""Gaining and losing conditions, afflictions, diseases and poisons."""

from collections.abc import Iterable
from functools import partial

from rules.character.several import Outcomes, try_each_name
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.creatures import Creature, Malady
from rules.model.scene import Scene
from rules.modifiers.applicable import immunity
from rules.modifiers.load import conditions, held_conditions
from rules.names import clean, did_you_mean, fold, misspelt, split_names

CONDITION_NAME_LIMIT = 24
MALADY_LIMIT = 5


def ailment_names(scene: Scene, creature: Creature) -> list[str]:
    """Return the names of the creature's conditions, afflictions, diseases and poisons."""
    afflictions = (scene.catalogue.afflictions[key].name for key in creature.afflictions)
    return [*conditions(scene, creature), *afflictions, *(malady.name for malady in creature.maladies)]


def add_condition(scene: Scene, creature: Creature, text: str) -> str:
    """Give the creature the affliction of that name or, if there is none, a condition. Return the name.

    A condition can have any name.
    """
    name = _checked_new_name(scene, creature, text)
    present = conditions(scene, creature)
    if fold(name) in scene.catalogue.afflictions:
        creature.afflictions.append(fold(name))
    elif cause := immunity(scene, creature, "gaining-conditions"):
        raise RuleError(f"{creature.name} is {cause}, and gains no conditions.", Hint.ADD_DAZED)
    elif len(present) == len(scene.catalogue.burdens):
        raise RuleError(
            f"{creature.name} has three conditions, which is the most: {', '.join(present)}.",
            Hint.REMOVE_NAMED_CONDITION.with_values(present[0]),
        )
    else:
        creature.conditions.append(name)
    return name


def add_malady(scene: Scene, creature: Creature, text: str, holds: str) -> Malady:
    """Give the creature a disease or poison, with the condition named in `holds`, which stays until it is cured."""
    name, holds = _checked_new_name(scene, creature, text), _proper_name(scene, holds)
    if fold(holds) in scene.catalogue.afflictions or fold(name) in map(fold, [*standard_condition_names(scene), holds]):
        raise RuleError(
            "Name the disease or poison, and the condition that it holds on.",
            Hint.ADD_MALADY,
        )
    if len(creature.maladies) == MALADY_LIMIT:
        raise RuleError(
            f"A creature can have {MALADY_LIMIT} diseases and poisons.",
            Hint.REMOVE_NAMED_CONDITION.with_values(creature.maladies[0].name),
        )
    present = next((each for each in conditions(scene, creature) if fold(each) == fold(holds)), None)
    if present and present not in creature.conditions:
        creature.conditions.append(present)
    creature.maladies.append(Malady(name, present or add_condition(scene, creature, holds)))
    return creature.maladies[-1]


def remove_condition(scene: Scene, creature: Creature, text: str) -> str:
    """Remove the named condition, affliction, disease or poison, and return its name as the sheet spelled it."""
    text, names = _proper_name(scene, text), ailment_names(scene, creature)
    name = next((name for name in names if fold(name) == fold(text)), None)
    if name is None:
        example = Hint.REMOVE_NAMED_CONDITION.with_values(names[0]) if names else Hint.SHOW_SHEET
        raise RuleError(f"{creature.name} is not {text}.{did_you_mean(text, names)}", example)
    if cause := held_conditions(scene, creature).get(name):
        cure = Hint.REMOVE_NAMED_CONDITION.with_values(cause) if cause in names else Hint.DROP_ITEM
        raise RuleError(f"{creature.name} stays {name} because of {cause}.", cure)
    creature.conditions = [each for each in creature.conditions if each != name]
    creature.afflictions = [each for each in creature.afflictions if each != fold(name)]
    creature.maladies = [each for each in creature.maladies if each.name != name]
    return name


def read_ailment_names(scene: Scene, text: str) -> list[str]:
    """Return the names in a list of ailments with commas, refusing all of it if one looks like a misspelling."""
    return [read_ailment_name(scene, name) for name in split_names(text, standard_condition_names(scene))]


def add_conditions(scene: Scene, creatures: Iterable[Creature], text: str) -> Outcomes[str]:
    """Give each creature the conditions and afflictions in a list with commas, as far as it can gain them."""
    names = read_ailment_names(scene, text)
    return try_each_name(creatures, lambda _: names, partial(add_condition, scene), "is")


def add_maladies(scene: Scene, creatures: Iterable[Creature], text: str, holds: str) -> Outcomes[str]:
    """Give each creature the diseases and poisons in a list with commas, which all hold one condition on."""
    held, *others = split_names(holds, standard_condition_names(scene))
    if others:
        raise RuleError("A disease or poison holds one condition on.", Hint.ADD_MALADY)

    def infect(creature: Creature, name: str) -> str:
        malady = add_malady(scene, creature, name, held)
        return f"{malady.name}, and stays {malady.holds} until it is cured"

    names = read_ailment_names(scene, text)
    return try_each_name(creatures, lambda _: names, infect, "has")


def remove_conditions(scene: Scene, creatures: Iterable[Creature], text: str) -> Outcomes[str]:
    """Rid each creature of the ailments in a list with commas. Diseases go first, as they hold conditions on."""

    def names(creature: Creature) -> list[str]:
        maladies = {fold(malady.name) for malady in creature.maladies}
        listed = split_names(text, [*standard_condition_names(scene), *ailment_names(scene, creature)])
        return sorted(listed, key=lambda name: fold(name) not in maladies)

    return try_each_name(creatures, names, partial(remove_condition, scene), "is rid of")


def standard_condition_names(scene: Scene) -> list[str]:
    """Return the names of the common conditions and of all afflictions."""
    return [*scene.catalogue.common_conditions, *(entry.name for entry in scene.catalogue.afflictions.values())]


def _checked_new_name(scene: Scene, creature: Creature, text: str) -> str:
    """Return the name for a new ailment, refusing one that the creature has."""
    name = _proper_name(scene, text)
    if fold(name) in map(fold, ailment_names(scene, creature)):
        raise RuleError(f"{creature.name} is {name} already.", Hint.REMOVE_NAMED_CONDITION.with_values(name))
    return read_ailment_name(scene, name)


def read_ailment_name(scene: Scene, text: str) -> str:
    """Return the name for an ailment, refusing one that looks like a misspelling."""
    name = _proper_name(scene, text)
    # A misspelt affliction would otherwise become a lasting condition.
    others = [entry.name for entry in (*scene.catalogue.afflictions.values(), scene.catalogue.bloodied)]
    if name not in others and (guess := misspelt(name, others)):
        raise RuleError(f"“{name}” is not an affliction. Did you mean {guess}?", Hint.ADD_SURPRISED)
    return name


def _proper_name(scene: Scene, text: str) -> str:
    """Return a typed name as the book spells it, or else capitalized. Bloodied is refused, since it is automatic."""
    text = clean(text, "A condition's name", Hint.ADD_CONDITION, CONDITION_NAME_LIMIT)
    if fold(text) == fold(scene.catalogue.bloodied.name):
        raise RuleError("Bloodied comes and goes by itself, at half of Health.", Hint.DEAL_DAMAGE, Hint.HEAL)
    return next(
        (name for name in standard_condition_names(scene) if fold(name) == fold(text)), text[0].upper() + text[1:]
    )
