"""Building a test's dice pool from a sheet."""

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
    """The dice pool for a test, as it was built from a creature's sheet."""

    title: str
    base: Pool
    """The pool before modifiers."""
    basis: str
    """Where the base comes from, as in "Dexterity 3 + Stealth 2"."""
    influence: RollModifiers
    """All that effects do to the roll: its modifiers, rerolls and other dice rules."""
    ranks: int = 0
    """The ranks that the test's Threshold comes from."""

    @property
    def pool(self) -> Pool:
        """The pool after modifiers."""
        return modified(self.base, self.influence.modifiers)


def read_check(catalogue: Catalogue, request: RollRequest) -> Check:
    """Return the check that a typed roll names, by a skill, an emphasis and an attribute in any order."""
    names = request.names
    attributes = {_TRAITS[name] for name in names if name in _TRAITS}
    skills = {catalogue.skill_ids[name] for name in names if name not in _TRAITS}
    emphases = {name for name in names if name not in _TRAITS} - {catalogue.skills[key].name for key in skills}
    has_track_and_skill = skills and any(isinstance(each, TrackName) for each in attributes)
    if has_track_and_skill or max(len(attributes), len(skills), len(emphases)) > 1:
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
    """Return a check's name, such as "Strength" or a skill with its emphasis and attribute in parentheses."""
    attribute = check.attribute.label if check.attribute else ""
    if not check.skill:
        return attribute
    details = ", ".join(filter(None, (check.emphasis, attribute)))
    return catalogue.skills[check.skill].name + (f" ({details})" if details else "")


@read_only
def sheet_pool(scene: Scene, creature: Creature, check: Check) -> SheetPool:
    """Return the pool that a character or a summons rolls for a check.

    Where an effect allows another skill or attribute to be tested in its place, the best pool is taken.
    """
    skill = scene.catalogue.skills[check.skill] if check.skill else None
    character = creature if isinstance(creature, Character) else None
    weapon = check.weapon or (weapon_for(scene, character, check.skill, check.emphasis) if character else None)
    attribute = check.attribute or (
        weapon_attribute(scene, creature, weapon) if weapon else _best_attribute(scene, creature, check.skill)
    )
    emphasis = check.emphasis or (weapon.emphasis if weapon and check.skill != BATTLE else None)
    has_emphasis = character is not None and emphasis in character.emphases
    title = skill.name if skill else attribute.label
    if has_emphasis:
        title += f" ({emphasis})"
    situation = situation_of(check, attribute, emphasis, trained=check.claims_emphasis or has_emphasis)
    if weapon and check.skill != BATTLE:
        situation = situation._replace(weapon=weapon.label)
    swaps, possible_swaps = applicable_effects(scene, creature, situation, lambda effect: effect.kind == "swap")

    def pool_of(approach: _Approach) -> SheetPool:
        influence = roll_modifiers(scene, creature, situation._replace(test=approach.test), check.bonus)
        kept, ranks = rank(scene, creature, approach.attribute), 0
        basis = f"{approach.attribute.label} {kept}"
        if approach.skill:
            ranks = rank(scene, creature, approach.skill)
            basis += f" + {scene.catalogue.skills[approach.skill].name} {ranks}"
        elif isinstance(creature, Summon):
            ranks = creature.ranks
            basis += f" + Spellcraft {ranks}"
        if check.boost:
            influence.modifiers.append(Modifier(*check.boost))
        if approach.allowed_by:
            influence.notes.append(f"{approach.allowed_by} changes what is tested")
        influence.facts = list(dict.fromkeys([*influence.facts, *(fact for _, fact in possible_swaps)]))[:FACT_LIMIT]
        return SheetPool(title, Pool(kept + ranks, kept), basis, influence, ranks if approach.skill else kept)

    usual = _Approach(check.skill or attribute, check.skill, attribute)
    return max(map(pool_of, _approaches(scene, creature, check, usual, swaps)), key=lambda each: each.pool.worth)


class _Approach(NamedTuple):
    """One way to make a test: the attribute and the skill whose ranks are rolled."""

    test: str
    """The skill or attribute that it counts as a test of, for modifiers."""
    skill: str | None
    attribute: Attribute | TrackName
    allowed_by: str | None = None
    """The label of the effect's source, if this is not the usual way."""


def _approaches(
    scene: Scene, creature: Creature, check: Check, usual: _Approach, swaps: list[SourcedEffect]
) -> list[_Approach]:
    """Return the ways in which a check can be made, given the usual one and the swap effects that apply."""
    approaches, lowest_forced_by = [usual], None
    for source, swap in swaps:
        if not isinstance(swap, SwapEffect):
            continue
        if swap.attribute == "lowest":
            lowest_forced_by = source.label
        elif swap.test:
            approach = _Approach(
                swap.test, swap.test, check.attribute or _best_attribute(scene, creature, swap.test), source.label
            )
            # What the player has asked for by a toggle is not second-guessed.
            approaches = [approach] if swap.when.fact else [*approaches, approach]
        else:
            attribute = check.attribute or swap.attribute or usual.attribute
            approaches += [
                approach._replace(skill=swap.ranks or approach.skill, attribute=attribute, allowed_by=source.label)
                for approach in approaches
            ]
    if lowest_forced_by:
        worst = min(Attribute, key=lambda each: rank(scene, creature, each))
        return [approach._replace(attribute=worst, allowed_by=lowest_forced_by) for approach in approaches]
    return approaches


def _best_attribute(scene: Scene, creature: Creature, skill: str | None) -> Attribute:
    """Return the creature's highest attribute among those that the skill can be tested with."""
    options = scene.catalogue.skills[skill].attributes if skill else list(Attribute)
    return options[0] if len(options) == 1 else max(options, key=lambda each: rank(scene, creature, each))


def situation_of(
    check: Check, attribute: str | None, emphasis: str | None = None, *, trained: bool = False
) -> Situation:
    """Return the situation against which effects' conditions are judged for a check.

    A check with no tags was typed by a player, so the bot cannot tell whether magic or a Bloodied target is involved.
    """
    unknown = [*check.unknown]
    if check.tags is None:
        if check.contest or not check.skill:
            unknown.append("magic")
        if not check.versus:
            unknown.append("target-bloodied")
    return Situation(
        kind="attack" if check.attack else "test",
        test=check.skill or attribute,
        emphasis=emphasis,
        trained=trained,
        stance=check.stance,
        contest=check.contest,
        facts=check.facts,
        versus=check.versus,
        tags=check.tags or (),
        unknown=unknown,
        opposing=check.opposing,
        without=check.without,
        background=check.background,
    )


def threshold(scene: Scene, character: Character, check: Check) -> tuple[str, int]:
    """Return the name and value of a character's Threshold for a check. A TN below it needs no roll."""
    if not check.skill and (named := _NAMED_THRESHOLDS.get(check.attribute)):
        return named.label, stat(scene, character, named).value
    return "Threshold", 5 * sheet_pool(scene, character, check).ranks
