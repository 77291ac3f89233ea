"""Everyone who can roll: adventurers with a sheet, players without one, and enemies."""

from typing import NamedTuple, Self, TypeGuard

from rules.dice.pool import Pool
from rules.mentions import Mention
from rules.model.gear import Item, Lifestyle
from rules.model.personal import UserId
from rules.model.record import Record, StrictModel
from rules.model.timed_effects import Casting, TimedEffect
from rules.model.traits import Attribute, Origin, Role, TrackName
from rules.names import fold


class Track(NamedTuple):
    """A rank in Resources, Reputation, Order or Chaos, and the boxes marked toward the next."""

    rank: int = 0
    boxes: int = 0


class Malady(NamedTuple):
    """A disease or poison."""

    name: str
    holds: str
    """The condition that cannot be removed while it lasts."""


class Creature(Record):
    """Anyone who can roll, be hurt and carry timed effects."""

    name: str
    owner: UserId
    """The user who plays it."""
    power: int = 1
    damage: int = 0
    felled: bool = False
    """The creature is down until healed, whatever its Health does meanwhile."""
    conditions: list[str] = []
    afflictions: list[str] = []
    maladies: list[Malady] = []
    effects: list[TimedEffect] = []

    @property
    def mention(self) -> str:
        """The creature's name, for a sentence that will be stored. A player's or character's is marked as theirs."""
        return self.name

    def relies_on(self) -> set[str]:
        keys = {f"combatant/{self.id}"} if any(effect.last_round for effect in self.effects) else set()
        casters = {effect.bond.caster for effect in self.effects if effect.bond}
        return keys | {f"{kind}/{caster}" for caster in casters for kind in ("character", "enemy", "summon")}

    def claims(self) -> set[str]:
        return {f"creature named {fold(self.name)}"}


class Character(Creature):
    """An adventurer's sheet."""

    kind = "character"

    attributes: dict[Attribute, int]
    skills: dict[str, int] = {}
    emphases: list[str] = []
    resources: Track = Track()
    reputation: Track = Track()
    order: Track = Track()
    chaos: Track = Track()
    family: str | None = None
    history: str | None = None
    background: str | None = None
    experiences: list[str] = []
    career: str | None = None
    talents: list[str] = []
    spells: list[str] = []
    prepared: list[str] | None = None
    """The spells that the player has prepared. Until they choose, it is None and the first known are."""
    spellbook: list[str] = []
    """Spells that are transcribed but not known."""
    armor_first: bool = False
    """Worn armor counts, and not an armor spell."""
    merits: list[str] = []
    flaws: list[str] = []
    choices: dict[str, list[str]] = {}
    """What has been taken of each grant, by `kind.entry.index`. What is still owed follows from this."""
    earned: int = 0
    """All the XP that has been awarded."""
    unspent: int = 0
    gear: list[Item] = []
    treasure: list[int] = []
    """The rank of each Treasure held."""
    lifestyle: Lifestyle | None = None
    notes: str = ""
    idle: dict[TrackName, int] = {}
    """Game days since Order or Chaos was last Invoked or decayed."""
    rested_day: int = 0
    treated_day: int = 0
    half_rested: bool = False
    """The Broke need two nights to shake off their conditions, and this was the first."""
    saves: int = 0
    """Death saves since going down."""
    fall: int = 0
    """Changes when they are healed or spared, which withdraws any question about their death."""
    dead: bool = False
    retired: bool = False

    @property
    def mention(self) -> str:
        return str(Mention(self.name, self.owner, self.id))

    def gained_through(self, before: Self) -> set[str]:
        fields = {"power"} if len(self.talents) > len(before.talents) else set()
        for grant_key, values in self.choices.items():
            if values != before.choices.get(grant_key):
                fields |= _fields_behind(grant_key)
        return {f"{self.key}/{field}" for field in fields}


def _fields_behind(grant_key: str) -> set[str]:
    """Return the fields of a character that hold the entry whose grant this is, or that the grant draws on."""
    kind, name, _ = grant_key.split(".")
    match kind:
        case "mastery":
            return {f"skills/{name.rpartition('-')[0]}"}
        case "talent":
            return {"talents", "spells"}
        case "merit" | "flaw" | "experience":
            return {f"{kind}s"}
        case _:
            return {kind}


class Portrait(Record):
    """A character's picture. Its id is the character's."""

    kind = "portrait"
    archived = True

    image: str
    """WebP, in Base64."""

    def relies_on(self) -> set[str]:
        return {f"character/{self.id}"}


Answer = tuple[str, list[str]]
"""A question's key, and the values chosen."""


class Draft(Record):
    """The answers so far in a character's guided creation, a page at a time. Its id is the character's."""

    kind = "draft"
    undoable = False
    archived = True

    power: int = 1
    """The Power at which the character started."""
    pages: list[list[Answer]] = []
    remembered: dict[str, list[str]] = {}
    """The answers that were taken back or refused, by question. A question that is asked again starts from them."""
    step_id: int = 0


class Guest(Creature):
    """A player in a fight whose sheet is on paper. It lasts as long as the fight."""

    kind = "guest"

    pool: Pool

    @property
    def mention(self) -> str:
        return str(Mention(self.name, self.owner))


class Nature(StrictModel):
    """What an enemy is, besides its Power. A number given here replaces the book's, role and all."""

    role: Role | None = None
    origin: Origin | None = None
    talents: list[str] = []
    morale: int | None = None
    defense: int | None = None
    health: int | None = None
    reduction: int | None = None
    tests: Pool | None = None
    damage: Pool | None = None


class Monster(Creature):
    """Anyone with one pool for all tests."""

    nature: Nature
    bodies: int = 1
    """Minions act as one creature, but each body is wounded and falls by itself. `damage` is their total."""
    fallen: int = 0
    """How many of a group's bodies have fallen."""
    wounds: list[int] = []
    """The damage of each of a group's standing bodies, starting with the next to be hit. Any left out are unhurt."""
    bond: Casting | None = None
    """The casting that summoned the monster, if one did."""
    treated_day: int = 0
    shares_battle: bool = False
    """The monster takes its summoner's stance and Battle result."""


def is_group(creature: Creature | None) -> TypeGuard[Monster]:
    """Return whether the creature is a group of minions."""
    return isinstance(creature, Monster) and creature.bodies > 1


class Enemy(Monster):
    """Anyone whom the GM plays, on either side."""

    kind = "enemy"
    ally: bool = False
    hazard: bool = False
    """The enemy acts, but cannot be harmed."""


def is_hazard(creature: Creature) -> bool:
    return isinstance(creature, Enemy) and creature.hazard


class Summon(Monster):
    """A player's summoned creature. It outlasts fights."""

    kind = "summon"
    ranks: int
    """Its rank in every attribute and skill."""
    talents: list[str] = []
    spells: list[str] = []


class BestiaryEntry(Record):
    """An entry in the campaign's bestiary."""

    kind = "beast"

    name: str
    power: int
    nature: Nature

    def claims(self) -> set[str]:
        return {f"beast named {fold(self.name)}"}
