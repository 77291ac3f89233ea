"""What is added to a roll, and how its dice are thrown."""

from dataclasses import dataclass, field

from rules.dice.pool import Pool
from rules.model.catalogue import Entry
from rules.model.creatures import Creature
from rules.model.effects import DiceEffect, IgnoreEffect, RemindEffect, RollEffect
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import State
from rules.modifiers.amounts import evaluate, is_house
from rules.modifiers.sources import Bearing, Situation, Source, bearing, ignored, sources
from rules.modifiers.stats import state, strongest

AFFINITY = Pool(1, 0)


@dataclass(slots=True)
class Influence:
    modifiers: list[Modifier] = field(default_factory=list)
    rerolls: int = 0
    explode: int = 10
    floor: int | None = None
    fives: str | None = None
    """The name of what lets every die count 5."""
    retry: int | None = None
    notes: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    """What the table could say that would change the roll."""


def influence(scene: Scene, creature: Creature, situation: Situation, typed: Pool = Pool()) -> Influence:  # noqa: B008
    found = sources(scene, creature)
    if state(scene, creature) in (State.BLOODIED, State.DOWN):
        found.append(Source(scene.catalogue.bloodied.name, scene.catalogue.bloodied, creature, "bloodied"))
    if situation.kind != "damage" and situation.test in scene.catalogue.skills and not situation.trained:
        effects = (effect for source in found for effect in source.entry.effects)
        situation = situation._replace(trained=any(isinstance(e, DiceEffect) and e.emphasis for e in effects))
    # An attack is a test; damage is not.
    kinds = ("attack", "test") if situation.kind == "attack" else (situation.kind,)
    applying, possible = (
        [pair for pair in pairs if not isinstance(pair[1], RollEffect | DiceEffect) or pair[1].to in kinds]
        for pairs in bearing(scene, creature, situation, found)
    )
    result = Influence(rerolls=int(situation.trained and situation.kind != "damage"))
    _add_modifiers(scene, result, applying, typed)
    for source, effect in applying:
        if isinstance(effect, DiceEffect):
            _change_dice(scene, result, source, effect)
        elif isinstance(effect, RemindEffect) and isinstance(source.entry, Entry) and situation.kind != "damage":
            result.notes.append(f"{source.label}: {source.entry.summary}")
    matters = (RollEffect, IgnoreEffect) if min(typed) < 0 else RollEffect
    result.facts = list(dict.fromkeys(e.when.fact for _, e in possible if e.when.fact and isinstance(e, matters)))
    return result


def _add_modifiers(scene: Scene, result: Influence, applying: list[Bearing], typed: Pool) -> None:
    candidates: list[tuple[Modifier, str | None]] = []
    for source, effect in applying:
        if not isinstance(effect, RollEffect):
            continue
        if effect.affinity:
            candidates.append((Modifier("Affinity", AFFINITY), None))
        else:
            flat = Pool(flat=evaluate(scene, source.holder, effect.flat))
            pool = flat.plus(effect.add, evaluate(scene, source.holder, effect.per))
            candidates.append((Modifier(source.label, pool, is_house(effect.per, effect.flat)), source.hindrance))
    candidates.append((Modifier("typed bonus", Pool(*(max(0, part) for part in typed))), None))
    candidates.append((Modifier("typed penalty", Pool(*(min(0, part) for part in typed))), "circumstances"))
    shrugged, counted = ignored(applying), []
    for modifier, hindrance in candidates:
        if hindrance in shrugged and min(modifier.pool) < 0:
            result.notes.append(f"{shrugged[hindrance]} ignores {modifier.label} {modifier.pool.signed()}")
        elif any(modifier.pool):
            counted.append(modifier)
    result.modifiers = strongest(counted)


def _change_dice(scene: Scene, result: Influence, source: Source, effect: DiceEffect) -> None:
    result.explode = min(result.explode, effect.explode)
    result.rerolls = max(result.rerolls, evaluate(scene, source.holder, effect.rerolls))
    result.retry = effect.retry or result.retry
    if floor := evaluate(scene, source.holder, effect.floor):
        result.floor = floor
        result.notes.append(f"{source.label}: the result is at least {floor}")
    if effect.fives:
        result.fives = source.label
