"""The book's entries, as the rules receive them."""

from functools import cached_property
from typing import Literal

from rules.model.effects import Effect, PoolText
from rules.model.record import Strict
from rules.model.traits import Attribute, Role, Stance, Standing
from rules.names import fold

_SHORT_NAMES = {"str": "Strength", "dex": "Dexterity", "int": "Intelligence", "will": "Willpower", "wil": "Willpower"}


class Entry(Strict):
    name: str
    summary: str
    effects: list[Effect] = []


class Skill(Strict):
    name: str
    group: Literal["physical", "mental", "social"]
    attributes: list[Attribute]
    """It is tested with the best of these."""
    emphases: list[str]


class EnemyBase(Strict):
    defense: int
    health: int
    tests: PoolText
    damage: PoolText


class Catalogue(Strict):
    skills: dict[str, Skill]
    stances: dict[Stance, Entry]
    burdens: list[Entry]
    """What one, two and three conditions do."""
    common_conditions: list[str]
    afflictions: dict[str, Entry]
    bloodied: Entry
    enemies: list[EnemyBase]
    """By Power, from 0."""
    roles: dict[Role, Entry]

    @cached_property
    def skill_ids(self) -> dict[str, str]:
        """The id of the skill that each skill's or emphasis's name belongs to."""
        return {name: key for key, skill in self.skills.items() for name in (skill.name, *skill.emphases)}

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        """Every name that can be rolled, by its folded form."""
        names = [*(trait.label for trait in (*Attribute, *Standing)), *self.skill_ids]
        return {fold(name): name for name in names} | _SHORT_NAMES
