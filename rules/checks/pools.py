"""Builds a test's pool from a sheet."""

from typing import NamedTuple

from rules.dice.notation import RollRequest
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.catalogue import Catalogue
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Summon
from rules.model.effects import SwapEffect
from rules.model.roll import Modifier, modified
from rules.model.scene import Scene
from rules.model.traits import BATTLE, Attribute, Contest, Stance, Stat, TrackName
from rules.modifiers.amounts import rank
from rules.modifiers.applicable import applicable_effects
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import SourcedEffect
from rules.modifiers.rolls import FACT_LIMIT, RollModifiers, roll_modifiers
from rules.modifiers.stats import stat
from rules.modifiers.weapons import weapon_attribute, weapon_for

_TRAITS: dict[str, Attribute | TrackName] = {trait.label: trait for trait in (*Attribute, *TrackName)}
_NAMED_THRESHOLDS: dict[object, Stat] = {
    TrackName.RESOURCES: Stat.WEALTH,
    TrackName.REPUTATION: Stat.STATUS,
    TrackName.ORDER: Stat.GLORY,
    TrackName.CHAOS: Stat.GLORY,
}


class SheetPool(NamedTuple):
    title: str
    base: Pool
    basis: str
    influence: RollModifiers
    ranks: int = 0
    """Those that its Threshold comes from."""

    @property
    def pool(self) -> Pool:
        return modified(self.base, self.influence.modifiers)


def read_check(catalogue: Catalogue, request: RollRequest) -> Check:
    """Make one test of a skill, an emphasis and an attribute, named in any order."""
    names = request.names
    attributes = {_TRAITS[name] for name in names if name in _TRAITS}
    skills = {catalogue.skill_ids[name] for name in names if name not in _TRAITS}
    emphases = {name for name in names if name not in _TRAITS} - {catalogue.skills[key].name for key in skills}
    if max(len(attributes), len(skills), len(emphases)) > 1:
        raise RuleError(
            f"{' and '.join(names)} do not make one test. If some of that is a label, put # before it.",
            Hint.ROLL_NAMED_WITH_LABEL.with_values(names[0].lower(), " ".join(names[1:]).lower()),
        )
    skill, emphasis = next(iter(skills), None), next(iter(emphases), None)
    return Check(
        attribute=next(iter(attributes), None),
        skill=skill,
        emphasis=emphasis,
        claims_emphasis=request.emphasis,
        contest=Contest.RESISTANCE if request.resist else None,
        stance=Stance(emphasis.lower()) if emphasis and skill == BATTLE else None,
        bonus=request.pool,
    )


def check_title(catalogue: Catalogue, check: Check) -> str:
    attribute = check.attribute.label if check.attribute else ""
    if not check.skill:
        return attribute
    details = ", ".join(filter(None, (check.emphasis, attribute)))
    return catalogue.skills[check.skill].name + (f" ({details})" if details else "")


@read_only
def sheet_pool(scene: Scene, creature: Creature, check: Check) -> SheetPool:
    """For an adventurer or a summons. Where something else may be tested in its place, the best is taken."""
    skill = scene.catalogue.skills[check.skill] if check.skill else None
    own = isinstance(creature, Character) and creature
    weapon = check.weapon or (weapon_for(scene, own, check.skill, check.emphasis) if own else None)
    attribute = check.attribute or (
        weapon_attribute(scene, creature, weapon) if weapon else _best_attribute(scene, creature, check.skill)
    )
    emphasis = check.emphasis or (weapon.emphasis if weapon and check.skill != BATTLE else None)
    has_it = bool(own and emphasis in own.emphases)
    title = (skill.name if skill else attribute.label) + (f" ({emphasis})" if has_it else "")
    situation = situation_of(check, attribute, emphasis, trained=check.claims_emphasis or has_it)
    if weapon and check.skill != BATTLE:
        situation = situation._replace(weapon=weapon.label)

    def plan(way: _Approach) -> SheetPool:
        how = roll_modifiers(scene, creature, situation._replace(test=way.test), check.bonus)
        kept, ranks = rank(scene, creature, way.attribute), rank(scene, creature, way.ranks) if way.ranks else 0
        basis = f"{way.attribute.label} {kept}"
        basis += f" + {scene.catalogue.skills[way.ranks].name} {ranks}" if way.ranks else ""
        if isinstance(creature, Summon) and not way.ranks:
            ranks, basis = creature.ranks, f"{basis} + Spellcraft {creature.ranks}"
        how.modifiers += [Modifier(*check.boost)] if check.boost else []
        how.notes += [f"{way.by} changes what is tested"] if way.by else []
        how.facts = list(dict.fromkeys([*how.facts, *(fact for _, fact in possible)]))[:FACT_LIMIT]
        return SheetPool(title, Pool(kept + ranks, kept), basis, how, ranks if way.ranks else kept)

    swaps, possible = applicable_effects(scene, creature, situation, lambda effect: effect.kind == "swap")
    ways = _approaches(scene, creature, check, _Approach(check.skill or attribute, check.skill, attribute), swaps)
    return max(map(plan, ways), key=lambda each: each.pool.worth)


class _Approach(NamedTuple):
    test: str
    ranks: str | None
    attribute: Attribute | TrackName
    by: str | None = None


def _approaches(
    scene: Scene, creature: Creature, check: Check, usual: _Approach, swaps: list[SourcedEffect]
) -> list[_Approach]:
    ways, lowest = [usual], None
    for source, swap in swaps:
        if not isinstance(swap, SwapEffect):
            continue
        if swap.attribute == "lowest":
            lowest = source.label
        elif swap.test:
            way = _Approach(
                swap.test, swap.test, check.attribute or _best_attribute(scene, creature, swap.test), source.label
            )
            # What the player has asked for by a toggle is not second-guessed.
            ways = [way] if swap.when.fact else [*ways, way]
        else:
            attribute = check.attribute or swap.attribute or usual.attribute
            ways += [way._replace(ranks=swap.ranks or way.ranks, attribute=attribute, by=source.label) for way in ways]
    if lowest:
        worst = min(Attribute, key=lambda each: rank(scene, creature, each))
        return [way._replace(attribute=worst, by=lowest) for way in ways]
    return ways


def _best_attribute(scene: Scene, creature: Creature, skill: str | None) -> Attribute:
    options = scene.catalogue.skills[skill].attributes if skill else list(Attribute)
    return options[0] if len(options) == 1 else max(options, key=lambda each: rank(scene, creature, each))


def situation_of(
    check: Check, attribute: str | None, emphasis: str | None = None, *, trained: bool = False
) -> Situation:
    unknown = [*check.unknown]
    if check.tags is None:
        unknown += ["magic"] if check.contest or not check.skill else []
        unknown += [] if check.versus else ["target-bloodied"]
    return Situation(
        "attack" if check.attack else "test",
        *(check.skill or attribute, emphasis, trained, check.stance, check.contest, check.facts, check.versus),
        *(check.tags or (), unknown, check.opposing, check.without, check.background),
    )


def threshold(scene: Scene, character: Character, check: Check) -> tuple[str, int]:
    """The name and value of the Threshold for a test."""
    if not check.skill and (named := _NAMED_THRESHOLDS.get(check.attribute)):
        return named.label, stat(scene, character, named).value
    return "Threshold", 5 * sheet_pool(scene, character, check).ranks
