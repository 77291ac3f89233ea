"""Derived numbers, each with its working. None of them is stored."""

from functools import partial

from rules.model.creatures import Character, Creature, Enemy, Summon
from rules.model.deeds import Effect
from rules.model.effects import StatEffect
from rules.model.scene import Scene
from rules.model.traits import Attribute, Stat, TrackName, Word
from rules.modifiers.amounts import amount_of, rank
from rules.modifiers.applicable import ANY_TIME, applicable_effects, ignored_hindrances
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import DerivedNumber, derive_stat, health

_FIVE_TIMES_THE_BEST_OF: dict[Stat, tuple[Word, ...]] = {
    Stat.DEFENSE: (Attribute.DEXTERITY, Attribute.INTELLIGENCE),
    Stat.WEALTH: (TrackName.RESOURCES,),
    Stat.STATUS: (TrackName.REPUTATION,),
    Stat.GLORY: (TrackName.ORDER, TrackName.CHAOS),
}


@read_only
def stat(scene: Scene, creature: Creature, which: Stat, situation: Situation = ANY_TIME) -> DerivedNumber:
    """Return one of the creature's derived numbers, such as Defense, as it is in that situation."""
    if which == Stat.HEALTH:
        return health(scene, creature)
    applying, _ = applicable_effects(scene, creature, situation, partial(_bears_on_stat, which))
    ignored_by = ignored_hindrances(applying)
    counted = [
        (source, effect)
        for source, effect in applying
        if isinstance(effect, StatEffect)
        and not (source.hindrance in ignored_by and amount_of(scene, source, effect.add) < 0)
    ]
    return derive_stat(scene, creature, which, _base(scene, creature, which), [*counted])


def _bears_on_stat(which: Stat, effect: Effect) -> bool:
    return effect.stat == which if effect.kind == "stat" else effect.kind == "ignore"


def _base(scene: Scene, creature: Creature, which: Stat) -> tuple[int, str]:
    """Return the stat before effects, and where that comes from. Most start from 0."""
    if isinstance(creature, Enemy) and which == Stat.DEFENSE:
        return scene.catalogue.enemies[creature.power].defense, f"Power {creature.power}"
    if isinstance(creature, Character | Summon) and which in _FIVE_TIMES_THE_BEST_OF:
        ranks = {trait: rank(scene, creature, trait) for trait in _FIVE_TIMES_THE_BEST_OF[which]}
        best = max(ranks, key=ranks.__getitem__)
        return ranks[best] * 5, f"{best.label} {ranks[best]} × 5"
    return 0, ""


def facts_about(scene: Scene, creature: Creature, which: Stat, situation: Situation) -> list[str]:
    """Return the facts that would change the stat if the table confirmed them."""
    _, possible = applicable_effects(scene, creature, situation, partial(_bears_on_stat, which))
    return [fact for effect, fact in possible if isinstance(effect, StatEffect)]
