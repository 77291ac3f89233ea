"""Builds a test's pool from a sheet."""

from typing import NamedTuple

from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.catalogue import Catalogue
from rules.model.creatures import Character
from rules.model.roll import Modifier, Roll, modified
from rules.model.scene import Scene
from rules.model.traits import Attribute, Standing
from rules.modifiers.amounts import rank
from rules.modifiers.rolls import roll_modifiers

_TRAITS: dict[str, Attribute | Standing] = {trait.label: trait for trait in (*Attribute, *Standing)}


class Check(NamedTuple):
    """What is tested."""

    attribute: Attribute | Standing | None = None
    skill: str | None = None
    emphasis: str | None = None


def read_check(catalogue: Catalogue, names: list[str]) -> Check:
    """Make one test of a skill, an emphasis and an attribute, named in any order."""
    attributes = {_TRAITS[name] for name in names if name in _TRAITS}
    skills = {catalogue.skill_ids[name] for name in names if name not in _TRAITS}
    emphases = {name for name in names if name not in _TRAITS} - {catalogue.skills[key].name for key in skills}
    if max(len(attributes), len(skills), len(emphases)) > 1:
        raise RuleError(
            f"{' and '.join(names)} do not make one test. If some of that is a label, put # before it.",
            f"/roll {names[0].lower()} # {' '.join(names[1:]).lower()}",
        )
    return Check(next(iter(attributes), None), next(iter(skills), None), next(iter(emphases), None))


class SheetPool(NamedTuple):
    title: str
    base: Pool
    basis: str
    modifiers: list[Modifier]
    rerolls: int

    @property
    def pool(self) -> Pool:
        return modified(self.base, self.modifiers)

    def write_to(self, roll: Roll) -> int:
        """Give a roll this pool and its working, and return its emphasis rerolls."""
        roll.title, roll.base, roll.basis, roll.modifiers, rerolls = self
        return rerolls


def sheet_pool(scene: Scene, character: Character, check: Check) -> SheetPool:
    skill = scene.catalogue.skills[check.skill] if check.skill else None
    attribute = check.attribute or max(skill.attributes if skill else (), key=lambda each: rank(character, each))
    kept = rolled = rank(character, attribute)
    title, basis = attribute.label, f"{attribute.label} {kept}"
    if check.skill and skill:
        ranks = rank(character, check.skill)
        rolled += ranks
        title, basis = skill.name, f"{basis} + {skill.name} {ranks}"
    emphasised = check.emphasis in character.emphases
    if emphasised:
        title += f" ({check.emphasis})"
    modifiers = roll_modifiers(scene, character, "test", check.skill)
    return SheetPool(title, Pool(rolled, kept), basis, modifiers, int(emphasised))
