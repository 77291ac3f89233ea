"""The book's entries, as the rules receive them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, Self

from pydantic import model_validator

from rules.model.effects import Effect, Grant, PoolText, RankAmount
from rules.model.gear import ArmorClass, Item, ShieldSize, WeaponSize
from rules.model.record import Strict
from rules.model.timed import Application
from rules.model.traits import Attribute, Role, Stance, Standing
from rules.names import fold

_SHORT_NAMES = {"str": "Strength", "dex": "Dexterity", "int": "Intelligence", "will": "Willpower", "wil": "Willpower"}


class Entry(Strict):
    name: str
    summary: str
    effects: list[Effect] = []
    grants: list[Grant] = []
    by_hand: Literal["all", "part"] | None = None
    """How much of it the table must apply, since the bot does not."""
    handler: Literal["infect"] | None = None
    """Code for what the vocabulary cannot say."""


class Maneuver(Entry):
    stances: list[Stance]
    variant_of: str | None = None
    tn: int | None = None
    """What it adds to an attack's TN. Without one it is an action."""
    stacks: bool = False
    targets: int = 1
    damage: Literal["full", "half", "none"] = "full"
    pierces: bool = False
    extra_attacks: int = 0
    moves: int = 0
    contest: bool = False
    """What it applies depends on winning an opposed Strength test."""
    applies: list[Application] = []

    @property
    def needs_target(self) -> bool:
        return any(application.to == "target" for application in self.applies)


class Mastery(Entry):
    skill: str
    rank: int


class Spell(Entry):
    tradition: str
    type: Literal["attack", "warding", "dweomer", "armor", "augment", "summons"]


class Career(Entry):
    talents: list[str]
    kit: list[str]


class Background(Entry):
    experience: str


class Protection(Entry):
    strength: int
    weight: int


class WeaponKind(Strict):
    damage: PoolText
    weight: int
    attributes: list[Attribute]


class Skill(Strict):
    name: str
    group: Literal["physical", "mental", "social"]
    attributes: list[Attribute]
    """It is tested with the best of these."""
    emphases: list[str]
    resisted_by: str | None = None


class EnemyBase(Strict):
    defense: int
    health: int
    tests: PoolText
    damage: PoolText


class Catalogue(Strict):
    skills: dict[str, Skill]
    masteries: dict[str, Mastery]
    talents: dict[str, Entry]
    spells: dict[str, Spell]
    careers: dict[str, Career]
    families: dict[str, Entry]
    histories: dict[str, Entry]
    backgrounds: dict[str, Background]
    experiences: dict[str, Entry]
    merits: list[str]
    flaws: list[str]
    items: dict[str, Item]
    armors: dict[ArmorClass, Protection]
    shields: dict[ShieldSize, Protection]
    weapons: dict[WeaponSize, WeaponKind]
    exceptional: Entry
    stances: dict[Stance, Entry]
    burdens: list[Entry]
    """What one, two and three conditions do."""
    common_conditions: list[str]
    afflictions: dict[str, Entry]
    bloodied: Entry
    enemies: list[EnemyBase]
    """By Power, from 0."""
    roles: dict[Role, Entry]
    undead: dict[str, Entry]
    maneuvers: dict[str, Maneuver]

    @cached_property
    def skill_ids(self) -> dict[str, str]:
        """The id of the skill that each skill's or emphasis's name belongs to."""
        return {name: key for key, skill in self.skills.items() for name in (skill.name, *skill.emphases)}

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        """Every name that can be rolled, by its folded form."""
        names = [*(trait.label for trait in (*Attribute, *Standing)), *self.skill_ids]
        return {fold(name): name for name in names} | _SHORT_NAMES

    @cached_property
    def masteries_of(self) -> dict[str, list[tuple[str, Mastery]]]:
        return {key: [pair for pair in self.masteries.items() if pair[1].skill == key] for key in self.skills}

    @cached_property
    def item_named(self) -> dict[str, Item]:
        """By folded name."""
        return {fold(item.name): item for item in self.items.values()}

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        known = {
            "skill": self.skills,
            "trait": {*self.skills, *Attribute, *Standing},
            "emphasis": self.skill_ids,
            "talent": self.talents,
            "experience": self.experiences,
            "item": {item.name for item in self.items.values()},
        }
        for section, entries in self:
            for key, entry in entries.items() if isinstance(entries, dict) else ():
                for kind, name in _references(entry):
                    if name is not None and name not in known[kind]:
                        raise ValueError(f"{section}.{key} names the unknown {kind} {name}")
        return self


def _references(entry: object) -> Iterator[tuple[str, str | None]]:
    for kind, field in (
        ("skill", "skill"),
        ("skill", "resisted_by"),
        ("emphasis", "emphasis"),
        ("emphasis", "tradition"),
        ("experience", "experience"),
    ):
        yield kind, getattr(entry, field, None)
    yield from (("talent", talent) for talent in getattr(entry, "talents", ()))
    if not isinstance(entry, Entry):
        return
    applied = [effect for application in getattr(entry, "applies", ()) for effect in application.effects]
    for effect in (*entry.effects, *applied):
        yield "emphasis", effect.when.emphasis
        yield from (("trait", test) for test in effect.when.test)
        yield from (("trait", amount.rank) for _, amount in effect if isinstance(amount, RankAmount))
    for grant in entry.grants:
        yield "emphasis", grant.tradition
        yield from (("skill", skill) for skill in (*grant.skills, grant.if_untrained))
        yield from (("item", option) for option in grant.options)
