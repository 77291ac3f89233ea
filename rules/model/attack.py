"""An attack, from its declaration to all that came of it."""

from rules.dice.pool import Pool
from rules.dice.throw import Throw
from rules.model.catalogue import Spell
from rules.model.deed_state import DeathSave
from rules.model.events import Event
from rules.model.gear import Item
from rules.model.personal import Sentence, UserId
from rules.model.record import Record, StrictModel
from rules.model.roll import Modifier
from rules.model.timed_effects import Casting
from rules.model.traits import State


class Aim(StrictModel):
    """One target of a strike."""

    target: int
    name: Sentence
    hidden: bool
    """Its numbers are the GM's."""
    defense: int | None = None
    """None for a player whose sheet is on paper."""
    basis: str = ""
    modifiers: list[Modifier] = []
    amount: int | None = None
    """The damage before reduction, once dealt."""
    reduction: int = 0
    state: State | None = None
    health: tuple[int, int] | None = None
    save: DeathSave | None = None
    foiled: bool = False
    halved_by: str | None = None
    decoy: int | None = None
    """The casting whose double is attacked in their place."""


class Strike(StrictModel):
    """One attacker's part."""

    attacker: int
    name: Sentence
    hidden: bool
    aims: list[Aim]
    roll: int = 0
    """0 for a spell that hits with no test."""
    parries: list[int] = []
    parried_on_paper: bool = False
    dealt: bool = False
    damage: Throw | None = None
    pool: Pool = Pool()
    basis: str = ""
    modifiers: list[Modifier] = []


class Attack(Record):
    """A group attacks as one, with a strike for each member."""

    kind = "attack"
    archived = True

    user: UserId
    fight: int | None
    turn_id: int
    strikes: list[Strike]
    weapon: Item
    """For a spell it has the spell's name, Spellcraft and the tradition."""
    spell: Spell | None = None
    bond: Casting | None = None
    boost: tuple[str, Pool] | None = None
    """A named bonus to the test and the damage."""
    facts: list[str] = []
    news: list[Event] = []
    """What followed from it, besides its rolls and its damage."""
    maneuvers: list[str] = []
    """One that stacks is listed once for each time."""
    raises: list[Modifier] = []
    """What the maneuvers add to the TN, and what takes from that."""
    order: bool = False
    notes: list[str] = []
    rolls: list[int] = []
    """Every roll that it has caused."""
    free: bool = False
    swung: bool = False
    claimed: bool = False

    @property
    def raised_by(self) -> int:
        return max(0, sum(modifier.pool.flat for modifier in self.raises))
