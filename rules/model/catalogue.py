"""The catalogue: the book's entries, as the rules receive them."""

from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field

from rules.dice.notation import RollRequest, parse
from rules.model.amounts import Amount, PoolText
from rules.model.builds import Build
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
    """A talent, Merit, spell or any other named thing that has effects or can be used."""

    name: str
    summary: str
    gm: str | None = None
    """The clause that the bot leaves to the GM."""
    effects: list[Effect] = []
    """What holds for as long as the entry is held or, for a spell, prepared."""
    grants: list[Grant] = []
    target: Literal["self", "anyone", "other", "others", "several", "aura", "dead"] | None = None
    """Whom it is cast or used on.

    `anyone` is oneself by default. An aura is on oneself and on those named.
    """
    choose: Literal["attribute", "skill", "emphases", "known-spell", "any-spell", "item"] | None = None
    """What its user picks when casting or using it."""
    test: Amount | None = None
    """If set, Spellcraft is tested first with this bonus, and amounts can use the `result`."""
    gives: list[Effect] | None = None
    """The effects that the target has while the casting is maintained."""
    do: list[Deed] = []
    """The deeds that are done for each target."""
    castings: Amount = 1
    """How many castings of it one caster can maintain at once."""
    free: bool = False
    """Using it takes no action."""

    @property
    def coverage(self) -> Literal["automated", "partly the GM's", "narrative"]:
        """How much of the entry the bot carries out."""
        if not self.does_something():
            return "narrative"
        return "partly the GM's" if self.gm else "automated"

    @property
    def fills_an_area(self) -> bool:
        """Whether the entry reaches everyone in some place, and not creatures that are picked out."""
        return self.target in ("others", "several", "aura")

    def does_something(self) -> bool:
        """Return whether the bot does anything for the entry besides showing its text."""
        return bool(any(effect.kind != "remind" for effect in self.effects) or self.grants or self.gives or self.do)


class Maneuver(BookEntry):
    stances: list[Stance]
    variant_of: str | None = None
    tn: int | None = None
    """What the maneuver adds to an attack's TN. One that has no TN is an action of its own."""
    stacks: bool = False
    targets: int = 1
    damage: Literal["full", "half", "none"] = "full"
    pierces: bool = False
    needs_weapon: bool = False
    extra_attacks: int = 0
    moves: int = 0
    helps: bool = False

    def does_something(self) -> bool:
        return self.tn is not None or super().does_something()

    @property
    def needs_target(self) -> bool:
        return any(deed.to == "target" for deed in self.do)


class Mastery(BookEntry):
    """What a skill gives on reaching a rank."""

    skill: str
    rank: int


class SpellAttack(StrictModel):
    """Makes a spell an attack against Defense. The spell's `do` follows a hit."""

    damage: PoolText | None = None
    pierces: bool = False
    sure: bool = False
    """The spell hits without a test, unless a maneuver is used."""


class Spell(BookEntry):
    tradition: str
    type: SpellType
    target: Literal["self", "anyone", "other", "others", "several", "aura", "dead"] | None = "self"
    range: Literal["Close", "Nearby", "Far"] | None = None
    area: Literal["Close", "Nearby", "Far"] | None = None
    """How far it spreads from a spot within its range."""
    attack: SpellAttack | None = None
    overcomes: bool = False
    """Its `test` must meet each target's Resistance TN."""
    counts: Annotated[int, Field(ge=1, le=3)] = 1
    """How many prepared spells it counts as."""
    bound: bool = False
    """Its caster cannot simply stop maintaining it."""

    @property
    def is_touch_attack(self) -> bool:
        """Whether its caster must touch the target, which some wards prevent."""
        return self.type == "attack" and self.range == "Close" and not self.fills_an_area

    def does_something(self) -> bool:
        return bool(self.attack) or super().does_something()


class Ability(BookEntry):
    """What a magic item can do."""

    table: int | None = None
    types: list[SpellType] = []
    """The types of spell that the ability can hold."""


class Asset(BookEntry):
    """Something that serves a Challenge.

    Its summary and effects are those of its passive talent, and bear on every adventurer.
    """

    about: str
    reach: str
    signs: list[str]
    watches: dict[int, list[Watch]] = {}
    """What the bot can see happen that may fulfil each Sign, by the Sign's place in `signs`."""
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
    """A class of armor or a size of shield, with the Strength that it requires."""

    strength: int
    weight: int


class WeaponKind(StrictModel):
    """A size of weapon, with the attributes that it can be used with."""

    damage: PoolText
    weight: int
    attributes: list[Attribute]


class Skill(StrictModel):
    name: str
    group: Literal["physical", "mental", "social"]
    attributes: list[Attribute]
    """The skill is tested with the best of these."""
    tested_with: str | None = None
    """What the book says the skill is tested with. Where it says nothing, `attributes` is inferred."""
    note: str | None = None
    emphases: list[str]
    resisted_by: str | None = None
    enemy_emphasis: str | None = None
    """The emphasis of an enemy's test to resist this skill."""


class EnemyBase(StrictModel):
    """The numbers of an enemy of one Power, before its role and talents."""

    defense: int
    health: int
    tests: PoolText
    damage: PoolText


class CoreRule(StrictModel):
    """A rule of the game, as an article that can be looked up."""

    name: str
    also: list[str]
    """Other words that people search for."""
    text: str
    ruling: str | None = None
    values: list[str] = []
    """The house values that bear on the rule."""
    command: str | None = None


E = TypeVar("E", bound=BookEntry)
HOMEBREW_PREFIX = "own-"
"""The start of the key of each entry that a campaign has added."""


class Entries(dict[str, E]):
    """A section of the catalogue that homebrew can add to.

    A sheet may outlive the homebrew that it holds, so a missing key gives an entry that has a name and does nothing.
    """

    def __missing__(self, key: str) -> Any:
        name = key.removeprefix(HOMEBREW_PREFIX).replace("-", " ").title()
        return _MissingHomebrew(
            name=name, summary="This campaign has no such homebrew.", tradition="Unknown", type="dweomer"
        )


class _MissingHomebrew(Spell, Ability):
    target: None = None


Section = Annotated[dict[str, E], AfterValidator(Entries)]


class Catalogue(StrictModel):
    """Every entry of the book, by section and key. A campaign's catalogue has its homebrew too."""

    skills: dict[str, Skill]
    also_called: dict[str, list[str]]
    """What other games and everyday speech call a skill, an emphasis or an attribute, by its name."""
    masteries: dict[str, Mastery]
    talents: Section[BookEntry]
    spells: Section[Spell]
    abilities: Section[Ability]
    forms: dict[str, list[str]]
    """Each kind of magic item's twenty forms."""
    careers: dict[str, Career]
    builds: dict[str, dict[str, Build]]
    """Our builds for each Career, by the Career's key and then their own."""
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
    """The base numbers for each Power, from 0."""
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
    def other_words(self) -> dict[str, str]:
        """The name that each word of `also_called` stands for, by the word's folded form."""
        return {fold(word): name for name, words in self.also_called.items() for word in words}

    def rollable_name(self, text: str) -> str | None:
        """Return the book's name for the skill, emphasis, attribute or track that the text means, if any."""
        return self.vocabulary.get(fold(text)) or self.other_words.get(fold(text))

    def parse_roll(self, text: str) -> RollRequest:
        """Read a typed roll, which may name anything that can be rolled."""
        return parse(text, self.vocabulary, self.other_words)

    @cached_property
    def masteries_of(self) -> dict[str, list[tuple[str, Mastery]]]:
        """The key and entry of each skill's masteries, by the skill's id."""
        return {key: [pair for pair in self.masteries.items() if pair[1].skill == key] for key in self.skills}

    @cached_property
    def traditions(self) -> list[str]:
        return sorted({spell.tradition for spell in self.spells.values()})

    @cached_property
    def item_named(self) -> dict[str, Item]:
        """Every item, by its folded name."""
        return {fold(item.name): item for item in self.items.values()}
