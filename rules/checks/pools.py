"""Builds a test's pool from a sheet."""

from typing import NamedTuple

from rules.dice.notation import Request
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.catalogue import Catalogue
from rules.model.checks import Check
from rules.model.creatures import Character
from rules.model.effects import RollKind
from rules.model.roll import modified
from rules.model.scene import Scene
from rules.model.traits import BATTLE, Attribute, Contest, Stance, Standing, Stat
from rules.modifiers.amounts import rank
from rules.modifiers.rolls import Influence, influence
from rules.modifiers.sources import Situation
from rules.modifiers.stats import stat
from rules.modifiers.weapons import weapon_attribute, weapon_for

_TRAITS: dict[str, Attribute | Standing] = {trait.label: trait for trait in (*Attribute, *Standing)}
_NAMED_THRESHOLDS: dict[object, Stat] = {Standing.RESOURCES: Stat.WEALTH, Standing.REPUTATION: Stat.STATUS}


class SheetPool(NamedTuple):
    title: str
    base: Pool
    basis: str
    influence: Influence

    @property
    def pool(self) -> Pool:
        return modified(self.base, self.influence.modifiers)


def read_check(catalogue: Catalogue, request: Request) -> Check:
    """Make one test of a skill, an emphasis and an attribute, named in any order."""
    names = request.names
    attributes = {_TRAITS[name] for name in names if name in _TRAITS}
    skills = {catalogue.skill_ids[name] for name in names if name not in _TRAITS}
    emphases = {name for name in names if name not in _TRAITS} - {catalogue.skills[key].name for key in skills}
    if max(len(attributes), len(skills), len(emphases)) > 1:
        raise RuleError(
            f"{' and '.join(names)} do not make one test. If some of that is a label, put # before it.",
            f"/roll {names[0].lower()} # {' '.join(names[1:]).lower()}",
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


def sheet_pool(scene: Scene, character: Character, check: Check) -> SheetPool:
    skill = scene.catalogue.skills[check.skill] if check.skill else None
    weapon = check.weapon or weapon_for(scene, character, check.skill, check.emphasis)
    attribute = check.attribute or (
        weapon_attribute(scene, character, weapon)
        if weapon
        else max(skill.attributes if skill else (), key=lambda each: rank(character, each))
    )
    emphasis = check.emphasis or (weapon.emphasis if weapon and check.skill != BATTLE else None)
    kept = rolled = rank(character, attribute)
    title, basis = attribute.label, f"{attribute.label} {kept}"
    if check.skill and skill:
        ranks = rank(character, check.skill)
        rolled += ranks
        title, basis = skill.name, f"{basis} + {skill.name} {ranks}"
    if emphasis in character.emphases:
        title += f" ({emphasis})"
    trained = check.claims_emphasis or emphasis in character.emphases
    return SheetPool(
        title,
        Pool(rolled, kept),
        basis,
        influence(scene, character, situation_of(check, attribute, emphasis, trained=trained), check.bonus),
    )


def situation_of(
    check: Check, attribute: str | None, emphasis: str | None = None, *, trained: bool = False
) -> Situation:
    kind: RollKind = "attack" if check.versus else "test"
    return Situation(
        kind, check.skill or attribute, emphasis, trained, check.stance, check.contest, check.facts, check.versus
    )


def threshold(scene: Scene, character: Character, check: Check) -> tuple[str, int]:
    """The name and value of the Threshold for a test."""
    if not check.skill and (named := _NAMED_THRESHOLDS.get(check.attribute)):
        return named.label, stat(scene, character, named).value
    return "Threshold", 5 * rank(character, check.skill or check.attribute or "")
