"""The book's entries, as the rules receive them."""

from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field

from rules.model.amounts import Amount, PoolText
from rules.model.challenge import Watch
from rules.model.deeds import Deed, Effect
from rules.model.effects import Grant
from rules.model.gear import ArmorClass, Item, ShieldSize, WeaponSize
from rules.model.record import StrictModel
from rules.model.tables import PercentileTable, Reactive, Retinue
from rules.model.timed_effects import SpellType
from rules.model.traits import Attribute, Role, Stance, TrackName
from rules.names import fold

_SHORT_NAMES = {"str": "Strength", "dex": "Dexterity", "int": "Intelligence", "will": "Willpower", "wil": "Willpower"}


class BookEntry(StrictModel):
    name: str
    summary: str
    gm: str | None = None
    """The clause that the bot leaves to the GM."""
    effects: list[Effect] = []
    """Those of a spell hold while it is prepared."""
    grants: list[Grant] = []
    target: Literal["self", "anyone", "other", "others", "several", "aura", "dead"] | None = None
    """Set on what is cast or used. `anyone` is oneself by default. An aura is on oneself and on those named."""
    choose: Literal["attribute", "skill", "emphases", "known-spell", "any-spell", "item"] | None = None
    test: Amount | None = None
    """Spellcraft is tested first, with this bonus, for a `result`."""
    gives: list[Effect] | None = None
    """What the target has while it is maintained."""
    do: list[Deed] = []
    """What is done for each target."""
    castings: Amount = 1
    free: bool = False
    """It takes no action."""

    @property
    def coverage(self) -> Literal["automated", "partly the GM's", "narrative"]:
        if not self.does_something():
            return "narrative"
        return "partly the GM's" if self.gm else "automated"

    def does_something(self) -> bool:
        return bool(any(each.kind != "remind" for each in self.effects) or self.grants or self.gives or self.do)


class Maneuver(BookEntry):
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
    helps: bool = False

    def does_something(self) -> bool:
        return self.tn is not None or super().does_something()

    @property
    def needs_target(self) -> bool:
        return any(deed.to == "target" for deed in self.do)


class Mastery(BookEntry):
    skill: str
    rank: int


class SpellAttack(StrictModel):
    """The spell is an attack against Defense. Its `do` follows a hit."""

    damage: PoolText | None = None
    pierces: bool = False
    sure: bool = False
    """It needs a test only with a maneuver."""


class Spell(BookEntry):
    tradition: str
    type: SpellType
    target: Literal["self", "anyone", "other", "others", "several", "aura", "dead"] | None = "self"
    range: Literal["Close", "Nearby", "Far"] | None = None
    attack: SpellAttack | None = None
    counts: Annotated[int, Field(ge=1, le=3)] = 1
    """As how many prepared spells."""
    bound: bool = False

    def does_something(self) -> bool:
        return bool(self.attack) or super().does_something()


class Ability(BookEntry):
    """What a magic item can do."""

    table: int | None = None
    types: list[SpellType] = []
    """Those of the spell that it holds."""


class Asset(BookEntry):
    """Its summary and effects are its passive talent's. They bear on every adventurer."""

    about: str
    reach: str
    signs: list[str]
    watches: dict[int, list[Watch]] = {}
    """By a Sign's place in the list."""
    retinue: Retinue | None = None
    special: Literal["pickpockets", "cut", "spies", "rivals"] | None = None
    reactive: Reactive

    def does_something(self) -> bool:
        return bool(self.retinue or self.special) or super().does_something()


class Career(BookEntry):
    talents: list[str]
    kit: list[str]


class Background(BookEntry):
    experience: str


class Protection(BookEntry):
    strength: int
    weight: int


class WeaponKind(StrictModel):
    damage: PoolText
    weight: int
    attributes: list[Attribute]


class Skill(StrictModel):
    name: str
    group: Literal["physical", "mental", "social"]
    attributes: list[Attribute]
    """It is tested with the best of these."""
    tested_with: str | None = None
    """What the book says of that. Without it, the attributes are inferred."""
    note: str | None = None
    emphases: list[str]
    resisted_by: str | None = None
    enemy_emphasis: str | None = None
    """That of an enemy's test to resist it."""


class EnemyBase(StrictModel):
    defense: int
    health: int
    tests: PoolText
    damage: PoolText


class CoreRule(StrictModel):
    name: str
    also: list[str]
    """Other words that people search for."""
    text: str
    ruling: str | None = None
    values: list[str] = []
    """The house values that bear on it."""
    command: str | None = None


E = TypeVar("E", bound=BookEntry)
HOMEBREW_PREFIX = "own-"
"""Starts the key of a campaign's own entry."""


class Entries(dict[str, E]):
    """A sheet may outlive the homebrew that it holds. What is gone keeps its name and does nothing."""

    def __missing__(self, key: str) -> Any:
        name = key.removeprefix(HOMEBREW_PREFIX).replace("-", " ").title()
        return _MissingHomebrew(
            name=name, summary="This campaign has no such homebrew.", tradition="Unknown", type="dweomer"
        )


class _MissingHomebrew(Spell, Ability):
    target: None = None


Section = Annotated[dict[str, E], AfterValidator(Entries)]


class Catalogue(StrictModel):
    skills: dict[str, Skill]
    masteries: dict[str, Mastery]
    talents: Section[BookEntry]
    spells: Section[Spell]
    abilities: Section[Ability]
    forms: dict[str, list[str]]
    """Each kind of magic item's twenty forms."""
    careers: dict[str, Career]
    families: dict[str, BookEntry]
    histories: dict[str, BookEntry]
    backgrounds: dict[str, Background]
    experiences: dict[str, BookEntry]
    merits: Section[BookEntry]
    flaws: Section[BookEntry]
    items: dict[str, Item]
    armors: dict[ArmorClass, Protection]
    shields: dict[ShieldSize, Protection]
    weapons: dict[WeaponSize, WeaponKind]
    exceptional: BookEntry
    stances: dict[Stance, BookEntry]
    burdens: list[BookEntry]
    """What one, two and three conditions do."""
    common_conditions: list[str]
    afflictions: dict[str, BookEntry]
    bloodied: BookEntry
    enemies: list[EnemyBase]
    """By Power, from 0."""
    roles: dict[Role, BookEntry]
    monster_talents: Section[BookEntry]
    role_talents: dict[Role, list[str]]
    maneuvers: dict[str, Maneuver]
    assets: dict[str, Asset]
    tables: dict[str, PercentileTable]
    core: dict[str, CoreRule]
    watched_signs: dict[Watch, str]

    def __hash__(self) -> int:
        return id(self)

    @cached_property
    def skill_ids(self) -> dict[str, str]:
        """The id of the skill that each skill's or emphasis's name belongs to."""
        return {name: key for key, skill in self.skills.items() for name in (skill.name, *skill.emphases)}

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        """Every name that can be rolled, by its folded form."""
        names = [*(trait.label for trait in (*Attribute, *TrackName)), *self.skill_ids]
        return {fold(name): name for name in names} | _SHORT_NAMES

    @cached_property
    def masteries_of(self) -> dict[str, list[tuple[str, Mastery]]]:
        return {key: [pair for pair in self.masteries.items() if pair[1].skill == key] for key in self.skills}

    @cached_property
    def traditions(self) -> list[str]:
        return sorted({spell.tradition for spell in self.spells.values()})

    @cached_property
    def item_named(self) -> dict[str, Item]:
        """By folded name."""
        return {fold(item.name): item for item in self.items.values()}
