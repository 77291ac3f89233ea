"""Derived numbers, each with its working. None of them is stored."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.dice.pool import Pool
from rules.model.creatures import Character, Creature, Enemy
from rules.model.effects import StatEffect
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import Attribute, Standing, Stat, State, Word
from rules.modifiers.amounts import evaluate, is_house, rank
from rules.modifiers.sources import Situation, applying_to, ignored

_FIVE_TIMES_THE_BEST_OF: dict[Stat, tuple[Word, ...]] = {
    Stat.DEFENSE: (Attribute.DEXTERITY, Attribute.INTELLIGENCE),
    Stat.WEALTH: (Standing.RESOURCES,),
    Stat.STATUS: (Standing.REPUTATION,),
    Stat.GLORY: (Standing.ORDER, Standing.CHAOS),
}


class Derived(NamedTuple):
    base: int
    basis: str
    modifiers: list[Modifier]

    @property
    def value(self) -> int:
        return max(0, self.base + sum(modifier.pool.flat for modifier in self.modifiers))


def stat(scene: Scene, creature: Creature, which: Stat, *facts: str, situation: Situation | None = None) -> Derived:
    base, basis = _base(scene, creature, which)
    applying = applying_to(scene, creature, situation or Situation(facts=facts))
    override = getattr(creature.nature, which, None) if isinstance(creature, Enemy) else None
    if override is not None:
        base, basis = override, f"set to {override}"
    # Effects of the same name do not stack, but one entry's own effects do.
    totals: dict[tuple[str, int], Modifier] = {}
    for source, effect in applying:
        if (
            not isinstance(effect, StatEffect)
            or effect.stat != which
            or (override is not None and source.hindrance == "nature")
        ):
            continue
        if effect.base is not None:
            base, basis = effect.base, source.label
        amount, key = evaluate(scene, source.holder, effect.add), (source.label, id(source))
        if amount > 0 or (amount < 0 and source.hindrance not in ignored(applying)):
            amount += totals[key].pool.flat if key in totals else 0
            totals[key] = Modifier(source.label, Pool(flat=amount), is_house(effect.add))
    return Derived(base, basis, strongest(totals.values()))


def strongest(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """One modifier of each name."""
    best: dict[str, Modifier] = {}
    for modifier in modifiers:
        best[modifier.label] = max(
            best.get(modifier.label, modifier), modifier, key=lambda each: [*map(abs, each.pool)]
        )
    return list(best.values())


def _base(scene: Scene, creature: Creature, which: Stat) -> tuple[int, str]:
    if isinstance(creature, Enemy) and which in (Stat.HEALTH, Stat.DEFENSE):
        return getattr(scene.catalogue.enemies[creature.power], which), f"Power {creature.power}"
    if isinstance(creature, Character) and which == Stat.HEALTH:
        strength, willpower = rank(creature, Attribute.STRENGTH), rank(creature, Attribute.WILLPOWER)
        return (strength + willpower) * 10, f"(Strength {strength} + Willpower {willpower}) × 10"
    if isinstance(creature, Character) and which in _FIVE_TIMES_THE_BEST_OF:
        best = max(_FIVE_TIMES_THE_BEST_OF[which], key=lambda trait: rank(creature, trait))
        return rank(creature, best) * 5, f"{best.label} {rank(creature, best)} × 5"
    return 0, ""


def full_health(scene: Scene, creature: Creature) -> int:
    """The damage that puts it down: for minions, all of them."""
    return stat(scene, creature, Stat.HEALTH).value * (creature.bodies if isinstance(creature, Enemy) else 1)


def state(scene: Scene, creature: Creature) -> State:
    if not creature.damage:
        return State.UNHURT
    health = full_health(scene, creature)
    if creature.damage >= health:
        return State.DOWN
    return State.BLOODIED if creature.damage * 2 >= health else State.HURT


def bodies_standing(scene: Scene, enemy: Enemy) -> int:
    return enemy.bodies - enemy.damage // stat(scene, enemy, Stat.HEALTH).value
