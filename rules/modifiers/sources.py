"""The catalogue entries that bear on a creature."""

from collections.abc import Iterator

from rules.model.catalogue import Entry
from rules.model.creatures import Creature, Enemy
from rules.model.fight import Combatant
from rules.model.scene import Scene

Source = tuple[str, Entry]
"""An entry, with the label that the working shows for it."""


def sources(scene: Scene, creature: Creature) -> Iterator[Source]:
    """All but those that follow from Health, since Health itself is derived from these."""
    catalogue = scene.catalogue
    if isinstance(creature, Enemy) and creature.role:
        yield creature.role.label, catalogue.roles[creature.role]
    if creature.conditions:
        yield " + ".join(creature.conditions), catalogue.burdens[len(creature.conditions) - 1]
    for key in creature.afflictions:
        yield catalogue.afflictions[key].name, catalogue.afflictions[key]
    combatant = scene[Combatant].get(creature.id)
    if combatant and combatant.battle:
        yield combatant.stance.label, catalogue.stances[combatant.stance]
