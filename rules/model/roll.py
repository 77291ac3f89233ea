"""A roll as it is stored, with all that its card explains."""

from typing import NamedTuple

from rules.dice.plain import PlainThrow
from rules.dice.pool import Pool
from rules.dice.throw import Throw
from rules.model.checks import Purpose
from rules.model.creatures import Track
from rules.model.journal import Audience
from rules.model.personal import Sentence, UserId, UsersLabel
from rules.model.record import Record
from rules.model.traits import Stance, TrackName


class Modifier(NamedTuple):
    """A bonus or penalty, with the name of what gives it."""

    label: str
    pool: Pool
    house: bool = False
    """The amount is our ruling and not the book's."""


def modified(pool: Pool, modifiers: list[Modifier]) -> Pool:
    """Return the pool with all of the modifiers added."""
    for modifier in modifiers:
        pool = pool.plus(modifier.pool)
    return pool


class TrackChange(NamedTuple):
    """Boxes marked on someone's track."""

    name: Sentence
    standing: TrackName
    before: Track
    after: Track


class BattleTest(NamedTuple):
    """Marks a roll as a Battle test: the stance chosen, and the turn in which it was made."""

    stance: Stance
    turn_id: int


class Roll(Record):
    """A test or a plain roll, with its dice and its working."""

    kind = "roll"
    archived = True

    user: UserId
    """The user who may amend the roll, besides a GM."""
    name: Sentence
    character: int | None = None
    roller: UserId | None = None
    """The id of whoever settles the roll by making their next test: its character, or else its user."""
    title: str = ""
    label: UsersLabel = ""
    base: Pool = Pool()
    basis: str = ""
    """Where the base comes from on the sheet. Empty for a typed pool."""
    modifiers: list[Modifier] = []
    unapplied: list[str] = []
    """Conditions and afflictions that a typed pool leaves out."""
    lacks: str = ""
    """An emphasis that was named but is not on the sheet."""
    tn: int | None = None
    secret: bool = False
    audience: Audience = Audience()
    enemy: bool = False
    """The roll is an enemy's, so its user may since have lost the right to see it."""
    battle: BattleTest | None = None
    throws: list[Throw] = []
    plain: list[PlainThrow] = []
    marks: list[TrackChange] = []
    notes: list[str] = []
    """Entries that bear on it without adding to its pool."""
    standing: TrackName | None = None
    """The track that is tested, on a test of Resources, Reputation, Order or Chaos."""
    threshold: tuple[str, int] | None = None
    """The name and value of the Threshold that made it succeed with no dice."""
    rerolls: int = 0
    retry: int | None = None
    """How much harder a second try would be, where one is allowed."""
    favors: int = 0
    """Reputation ranks spent after the dice."""
    ask: int | None = None
    """The id of the GM's call on whose card the roll stands, if any."""
    attack: int | None = None
    """The id of the attack on whose card the roll stands, if any."""
    purpose: Purpose | None = None
    outcome: str | None = None
    """What came of the roll's purpose. It is None until that has been claimed."""

    @property
    def succeeded(self) -> bool:
        return self.threshold is not None or self.tn is None or self.throws[0].total >= self.tn

    @property
    def pool(self) -> Pool:
        """The base with its modifiers, before the ten-dice rule."""
        return modified(self.base, self.modifiers)

    @property
    def repeats(self) -> list[Throw | PlainThrow]:
        """The dice of each repeat of the roll, whether it is a pool or plain dice."""
        return [*self.throws, *self.plain]

    def relies_on(self) -> set[str]:
        return {f"character/{self.character}"} if self.character else set()


class OpenRoll(Record):
    """The one roll that a character, or a user without one, can still amend. Its id is theirs."""

    kind = "open-roll"
    undoable = False

    roll: int | None = None
