"""Health, and how wounded someone is. Other numbers may depend on these, and never the reverse."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.dice.pool import Pool
from rules.model.amounts import AMOUNT_LIMIT
from rules.model.creatures import Creature, Enemy, Guest, Monster, is_hazard
from rules.model.deeds import Effect
from rules.model.effects import RuleEffect, StatEffect
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import Attribute, Stat, State
from rules.modifiers.amounts import amount_of, is_house, rank
from rules.modifiers.assets import CIRCUMSTANCES
from rules.modifiers.cache import remembered
from rules.modifiers.held_entries import Source, held_sources
from rules.modifiers.sources import effect_reaches, is_foe, sources

SourcedEffect = tuple[Source, Effect]


class DerivedNumber(NamedTuple):
    base: int
    basis: str
    modifiers: list[Modifier]

    @property
    def value(self) -> int:
        return max(0, min(self.base + sum(modifier.pool.flat for modifier in self.modifiers), AMOUNT_LIMIT))


def strongest_by_name(parts: Iterable[tuple[object, Modifier]]) -> list[Modifier]:
    """The parts that come from one source add up. Of sources with one name, only the strongest counts."""
    totals: dict[tuple[int, str], Modifier] = {}
    for origin, part in parts:
        source = None if part.label == CIRCUMSTANCES or (isinstance(origin, Source) and origin.holding) else origin
        so_far = totals.get((id(source), part.label))
        totals[id(source), part.label] = part._replace(pool=part.pool.plus(so_far.pool)) if so_far else part
    best: dict[str, Modifier] = {}
    for total in totals.values():
        best[total.label] = max(best.get(total.label, total), total, key=lambda each: [*map(abs, each.pool)])
    return list(best.values())


def derive_stat(
    scene: Scene, creature: Creature, which: Stat, start: tuple[int, str], applying: list[SourcedEffect]
) -> DerivedNumber:
    """A number that the GM has set replaces what an enemy's role and talents would make it."""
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


@remembered
def health(scene: Scene, creature: Creature) -> DerivedNumber:
    """For minions, that of one."""
    if isinstance(creature, Enemy):
        start = scene.catalogue.enemies[creature.power].health, f"Power {creature.power}"
    else:
        strength, willpower = (rank(scene, creature, each) for each in (Attribute.STRENGTH, Attribute.WILLPOWER))
        start = (strength + willpower) * 10, f"(Strength {strength} + Willpower {willpower}) × 10"
    applying: list[SourcedEffect] = [
        (source, effect)
        for source in sources(scene, creature)
        for effect in source.entry.effects
        if effect.kind == "stat" and effect.stat == Stat.HEALTH and effect_reaches(source, effect, creature)
    ]
    return derive_stat(scene, creature, Stat.HEALTH, start, applying)


def full_health(scene: Scene, creature: Creature) -> int:
    """The damage that puts it down: for minions, all of them."""
    return health(scene, creature).value * (creature.bodies if isinstance(creature, Monster) else 1)


@remembered
def state(scene: Scene, creature: Creature) -> State:
    if creature.felled:
        return State.DOWN
    if not (creature.damage or creature.effects) or isinstance(creature, Guest) or is_hazard(creature):
        return State.UNHURT
    whole = full_health(scene, creature)
    if creature.damage >= whole:
        return State.DOWN
    return State.BLOODIED if creature.damage * 2 >= whole else State.HURT if creature.damage else State.UNHURT


def is_bloodied(scene: Scene, creature: Creature) -> bool:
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
    each = health(scene, monster).value
    return 0 if monster.felled or not each else max(0, monster.bodies - monster.damage // each)
