"""Health, and how wounded someone is. Other numbers may depend on these, and never the reverse."""

from collections.abc import Iterable
from itertools import chain, islice, repeat
from typing import NamedTuple

from rules.dice.pool import Pool
from rules.model.amounts import AMOUNT_LIMIT
from rules.model.creatures import Creature, Enemy, Guest, Monster, is_group, is_hazard
from rules.model.deeds import Effect
from rules.model.effects import RuleEffect, StatEffect
from rules.model.frozen import FrozenList
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import Attribute, Stat, State
from rules.modifiers.amounts import amount_of, is_house, rank
from rules.modifiers.assets import CIRCUMSTANCES
from rules.modifiers.cache import cached
from rules.modifiers.held_entries import Source, held_sources
from rules.modifiers.sources import effect_reaches, is_foe, sources

SourcedEffect = tuple[Source, Effect]


class DerivedNumber(NamedTuple):
    """A number such as Health or Defense, with its working."""

    base: int
    basis: str
    """Where the base comes from, in words."""
    modifiers: list[Modifier]

    @property
    def value(self) -> int:
        return max(0, min(self.base + sum(modifier.pool.flat for modifier in self.modifiers), AMOUNT_LIMIT))


def strongest_by_name(parts: Iterable[tuple[object, Modifier]]) -> list[Modifier]:
    """Return one modifier for each name, given each modifier with its origin.

    The parts that come from one origin add up. Of origins with one name, only the strongest counts.
    """
    totals: dict[tuple[int, str], Modifier] = {}
    for origin, part in parts:
        # Assets add up even under one name, since hidden ones all share theirs.
        always_adds = part.label == CIRCUMSTANCES or (isinstance(origin, Source) and origin.holding)
        key = id(None if always_adds else origin), part.label
        so_far = totals.get(key)
        totals[key] = part._replace(pool=part.pool.plus(so_far.pool)) if so_far else part
    best: dict[str, Modifier] = {}
    for total in totals.values():
        best[total.label] = max(best.get(total.label, total), total, key=lambda rival: [*map(abs, rival.pool)])
    return list(best.values())


def derive_stat(
    scene: Scene, creature: Creature, which: Stat, start: tuple[int, str], applying: list[SourcedEffect]
) -> DerivedNumber:
    """Return the stat that these effects make of `start`, which is its base and where that comes from.

    A number that the GM has set replaces what an enemy's role and talents would make it.
    """
    override = getattr(creature.nature, which, None) if isinstance(creature, Enemy) else None
    base, basis = start if override is None else (override, f"set to {override}")
    parts = []
    for source, effect in applying:
        if isinstance(effect, StatEffect) and (override is None or source.hindrance != "nature"):
            if effect.base is not None:
                base, basis = effect.base, source.label
            if amount := amount_of(scene, source, effect.add):
                parts.append((source, Modifier(source.label, Pool(flat=amount), is_house(effect.add))))
    return DerivedNumber(base, basis, strongest_by_name(parts))


@cached
def health(scene: Scene, creature: Creature) -> DerivedNumber:
    """Return the creature's Health. For a group of minions it is that of one body."""
    if isinstance(creature, Enemy):
        start = scene.catalogue.enemies[creature.power].health, f"Power {creature.power}"
    else:
        strength, willpower = rank(scene, creature, Attribute.STRENGTH), rank(scene, creature, Attribute.WILLPOWER)
        start = (strength + willpower) * 10, f"(Strength {strength} + Willpower {willpower}) × 10"
    applying: list[SourcedEffect] = [
        (source, effect)
        for source in sources(scene, creature)
        for effect in source.entry.effects
        if effect.kind == "stat" and effect.stat == Stat.HEALTH and effect_reaches(source, effect, creature)
    ]
    base, basis, modifiers = derive_stat(scene, creature, Stat.HEALTH, start, applying)
    return DerivedNumber(base, basis, FrozenList(modifiers))


def full_health(scene: Scene, creature: Creature) -> int:
    """Return the damage that puts the creature down, or all of a group of minions."""
    return health(scene, creature).value * (creature.bodies if isinstance(creature, Monster) else 1)


@cached
def state(scene: Scene, creature: Creature) -> State:
    """Return how wounded the creature is."""
    if creature.felled:
        return State.DOWN
    if not (creature.damage or creature.effects) or isinstance(creature, Guest) or is_hazard(creature):
        return State.UNHURT
    if is_group(creature):
        lost, whole = creature.bodies - bodies_standing(scene, creature), creature.bodies
    else:
        lost, whole = creature.damage, full_health(scene, creature)
    if lost >= whole:
        return State.DOWN
    if lost * 2 >= whole:
        return State.BLOODIED
    return State.HURT if creature.damage else State.UNHURT


def is_bloodied(scene: Scene, creature: Creature) -> bool:
    """Return whether the creature counts as Bloodied: by its wounds, or by a foe's spell that marks it so."""
    if state(scene, creature) in (State.BLOODIED, State.DOWN):
        return True
    for timed in creature.effects:
        caster = scene.read_or_none(timed.bond.caster) if timed.bond and timed.until == "maintained" else None
        if caster and is_foe(scene, caster.id) != is_foe(scene, creature.id):
            effects = (effect for source in held_sources(scene, caster) for effect in source.entry.effects)
            if any(isinstance(effect, RuleEffect) and effect.rule == "marks-bloodied" for effect in effects):
                return True
    return False


def bodies_standing(scene: Scene, monster: Monster) -> int:
    """Return how many of a group of minions have not fallen."""
    return len(health_of_bodies(scene, monster))


def health_of_bodies(scene: Scene, group: Monster) -> list[int]:
    """Return the Health that each standing body of a group has left, starting with the next to be hit."""
    health_of_one, standing = health(scene, group).value, group.bodies - group.fallen
    wounds = islice(chain(group.wounds, repeat(0)), max(0, standing))
    return [health_of_one - wound for wound in wounds if wound < health_of_one]
