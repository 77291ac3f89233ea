"""What is added to a roll."""

from rules.dice.pool import Pool
from rules.model.creatures import Creature
from rules.model.effects import RollEffect, RollKind
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import State
from rules.modifiers.amounts import evaluate, is_house
from rules.modifiers.sources import sources
from rules.modifiers.stats import state


def roll_modifiers(scene: Scene, creature: Creature, kind: RollKind, skill: str | None = None) -> list[Modifier]:
    entries = list(sources(scene, creature))
    if state(scene, creature) in (State.BLOODIED, State.DOWN):
        entries.append((scene.catalogue.bloodied.name, scene.catalogue.bloodied))
    # An attack is a test; damage is not.
    kinds = ("attack", "test") if kind == "attack" else (kind,)
    modifiers = []
    for label, entry in entries:
        for effect in entry.effects:
            if isinstance(effect, RollEffect) and effect.to in kinds and effect.when.skill in (None, skill):
                flat = Pool(flat=evaluate(scene, creature, effect.flat))
                pool = flat.plus(effect.add, evaluate(scene, creature, effect.per))
                if any(pool):
                    modifiers.append(Modifier(label, pool, is_house(effect.per, effect.flat)))
    return modifiers
