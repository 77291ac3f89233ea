"""What is added to a roll, and how its dice are thrown."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, assert_never

from rules.dice.pool import MOST_DICE, Pool
from rules.model.catalogue import BookEntry
from rules.model.creatures import Creature
from rules.model.deeds import Effect
from rules.model.effects import NO_EXPLOSIONS, DiceEffect, IgnoreEffect, RollEffect, RollKind
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import BATTLE
from rules.modifiers.amounts import Values, amount_of, is_house
from rules.modifiers.applicable import applicable_effects, effects_against, ignored_hindrances
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation, battle_lead
from rules.modifiers.health import SourcedEffect, is_bloodied, strongest_by_name
from rules.modifiers.held_entries import Source
from rules.modifiers.sources import sources

FACT_LIMIT = 12
"""The most facts to ask about, which is as many toggles as fit on a card."""
NOTHING, AFFINITY = Pool(), Pool(1, 0)


@dataclass(slots=True)
class RollModifiers:
    """All that a creature's effects do to one roll."""

    modifiers: list[Modifier] = field(default_factory=list)
    rerolls: int = 0
    explode: int = 10
    floor: int | None = None
    fives: str | None = None
    """The name of what lets every die count 5."""
    one_five: bool = False
    keep_ones: bool = False
    retry: int | None = None
    added_tests: dict[str, str] = field(default_factory=dict)
    """Skills whose results are added, by the name of what adds each."""
    notes: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    """The facts that would change the roll if the table confirmed them."""


class _Candidate(NamedTuple):
    """A modifier that counts unless it is a penalty that the roller ignores."""

    origin: object
    modifier: Modifier
    hindrance: str | None = None


@read_only
def roll_modifiers(scene: Scene, creature: Creature, situation: Situation, typed: Pool = NOTHING) -> RollModifiers:
    """Return what is added to the creature's roll, and how its dice are thrown. `typed` is the roller's own bonus."""
    its_sources = [*sources(scene, creature)]
    if situation.test == BATTLE and is_bloodied(scene, creature):
        its_sources.append(Source(scene.catalogue.bloodied.name, scene.catalogue.bloodied, creature, "bloodied"))
    if situation.test in scene.catalogue.skills:
        deciding, _ = applicable_effects(scene, creature, situation, _decides_emphasis, its_sources)
        if verdicts := [effect.emphasis for _, effect in deciding if isinstance(effect, DiceEffect)]:
            situation = situation._replace(trained=all(verdicts))

    wanted = partial(_bears_on_roll, situation.kind)
    applying, possible = applicable_effects(scene, creature, situation, wanted, its_sources)
    result = RollModifiers(rerolls=int(situation.trained and situation.kind != "damage"))
    _add_modifiers(scene, result, applying, typed, {"battle-lead": battle_lead(scene, creature.id, situation.versus)})
    for source, effect in applying:
        if effect.kind == "dice":
            _change_dice(scene, result, source, effect)
        elif effect.kind == "remind" and isinstance(source.entry, BookEntry) and situation.kind != "damage":
            result.notes.append(f"{source.label}: {source.entry.summary}")
    matters = (RollEffect, DiceEffect, IgnoreEffect) if min(typed) < 0 else (RollEffect, DiceEffect)
    result.facts = list(dict.fromkeys(fact for effect, fact in possible if isinstance(effect, matters)))[:FACT_LIMIT]
    return result


@read_only
def modifiers_against(scene: Scene, creature: Creature, situation: Situation) -> list[Modifier]:
    """Return what the creature's effects add to the roll of an opponent whom the bot does not track."""
    applying, _ = effects_against(scene, creature, situation, partial(_bears_on_roll, situation.kind))
    result = RollModifiers()
    _add_modifiers(scene, result, applying, NOTHING, {})
    return result.modifiers


def _decides_emphasis(effect: Effect) -> bool:
    return effect.kind == "dice" and effect.emphasis is not None


def _bears_on_roll(kind: RollKind | None, effect: Effect) -> bool:
    match effect.kind:
        case "roll" | "dice":
            # An attack is a test; damage is not.
            return effect.to == kind or (effect.to == "test" and kind == "attack")
        case "ignore" | "remind":
            return True
        case "stat" | "trigger" | "swap" | "rule" | "action" | "attribute" | "limit" | "spell":
            return False
        case _:
            assert_never(effect)


def _add_modifiers(
    scene: Scene, result: RollModifiers, applying: list[SourcedEffect], typed: Pool, values: Values
) -> None:
    candidates = []
    for source, effect in applying:
        if effect.kind != "roll":
            continue
        if effect.affinity:
            # Each has an origin of its own, so that Affinities never add up.
            candidates.append(_Candidate(object(), Modifier("Affinity", AFFINITY)))
        else:
            flat = Pool(flat=amount_of(scene, source, effect.flat, values))
            pool = flat.plus(effect.add, amount_of(scene, source, effect.per, values))
            modifier = Modifier(source.label, pool, is_house(effect.per, effect.flat))
            candidates.append(_Candidate(source, modifier, source.hindrance))
    if any(typed):
        bonus, penalty = Pool(*(max(0, part) for part in typed)), Pool(*(min(0, part) for part in typed))
        candidates.append(_Candidate(None, Modifier("typed bonus", bonus)))
        candidates.append(_Candidate(None, Modifier("typed penalty", penalty), "circumstances"))
    ignored_by, counted = ignored_hindrances(applying), []
    for origin, modifier, hindrance in candidates:
        if hindrance in ignored_by and min(modifier.pool) < 0:
            result.notes.append(f"{ignored_by[hindrance]} ignores {modifier.label} {modifier.pool.signed()}")
        elif any(modifier.pool):
            counted.append((origin, modifier))
    result.modifiers = strongest_by_name(counted)


def _change_dice(scene: Scene, result: RollModifiers, source: Source, effect: DiceEffect) -> None:
    explosions = (result.explode, effect.explode)
    result.explode = NO_EXPLOSIONS if NO_EXPLOSIONS in explosions else min(explosions)
    result.rerolls = min(max(result.rerolls, amount_of(scene, source, effect.rerolls)), MOST_DICE)
    result.retry = effect.retry or result.retry
    result.one_five |= effect.one_five
    result.keep_ones |= effect.keep_ones
    floor = amount_of(scene, source, effect.floor)
    result.floor = floor or result.floor
    result.fives = source.label if effect.fives else result.fives
    if effect.adds_test:
        result.added_tests[source.label] = effect.adds_test
    notes = {
        f"the result is at least {floor}": floor,
        "one die is a 5": effect.one_five,
        "ones must be kept": effect.keep_ones,
        "no die explodes": effect.explode == NO_EXPLOSIONS,
        "emphases do not count": effect.emphasis is False,
    }
    result.notes += (f"{source.label}: {note}" for note, applies in notes.items() if applies)
