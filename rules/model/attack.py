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
    """The target is an enemy, whose numbers only the GMs may know."""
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
    bodies: int = 1
    """How many of the bodies that were struck still stand. Only a minion's fall makes it 0."""
    halved_by: str | None = None
    decoy: int | None = None
    """The casting whose double is attacked in their place."""


class Strike(StrictModel):
    """One attacker's part in an attack: one test and one damage roll, at one or two targets."""

    attacker: int
    name: Sentence
    hidden: bool
    """The attacker is an enemy, whose numbers only the GMs may know."""
    aims: list[Aim]
    roll: int = 0
    """The id of its test, or 0 for a spell that hits with none."""
    parries: list[int] = []
    parried_on_paper: bool = False
    dealt: bool = False
    damage: Throw | None = None
    pool: Pool = Pool()
    basis: str = ""
    modifiers: list[Modifier] = []

    @property
    def must_beat_tn(self) -> bool:
        """Whether meeting a TN is not enough, as for a Cleave at two targets."""
        return len(self.aims) > 1


class Attack(Record):
    """An attack and its outcome. A group attacks as one, with a strike for each member."""

    kind = "attack"
    archived = True

    user: UserId
    fight: int | None
    turn_id: int
    strikes: list[Strike]
    weapon: Item
    """The weapon or, for a spell, a stand-in with the spell's name, Spellcraft and the tradition."""
    spell: Spell | None = None
    bond: Casting | None = None
    boost: tuple[str, Pool] | None = None
    """A named bonus to the test and the damage."""
    facts: list[str] = []
    news: list[Event] = []
    """What followed from it, besides its rolls and its damage."""
    maneuvers: list[str] = []
    """The keys of its maneuvers. One that stacks is listed once for each time."""
    raises: list[Modifier] = []
    """What the maneuvers add to the TN, and what takes from that."""
    order: bool = False
    notes: list[str] = []
    rolls: list[int] = []
    """Every roll that it has caused."""
    free: bool = False
    """It is made out of turn, and takes no action."""
    swung: bool = False
    """Its tests have been rolled."""
    claimed: bool = False
    """Its damage has been asked for, so its tests can no longer be amended."""

    @property
    def raised_by(self) -> int:
        """What the maneuvers add to the TN, after whatever eases them."""
        return max(0, sum(modifier.pool.flat for modifier in self.raises))
