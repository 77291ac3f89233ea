"""All that one action can see and change."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.dice.source import Dice
from rules.errors import RuleError
from rules.hints import Hint
from rules.mentions import Mention
from rules.model.attack import Attack
from rules.model.campaign import Campaign, HeldCommand, Player, Seats
from rules.model.catalogue import Catalogue
from rules.model.challenge import Challenge, Generated, InboxOffer, PendingSign, Watch
from rules.model.checks import Ask
from rules.model.creatures import BestiaryEntry, Character, Creature, Draft, Enemy, Guest, Portrait, Summon
from rules.model.deed_state import TriggerEvent
from rules.model.events import Event
from rules.model.fight import Combatant, Fight
from rules.model.homebrew import Homebrew, with_homebrew
from rules.model.journal import Audience, Change, RecapMoment
from rules.model.parse_cache import ParsedCache
from rules.model.record import Record
from rules.model.roll import OpenRoll, Roll
from rules.model.rulings import Rulings
from rules.model.steps import Action, DeedStep

R = TypeVar("R", bound=Record)

KINDS: dict[str, type[Record]] = {
    model.kind: model
    for model in (
        *(Campaign, Seats, HeldCommand, Player, Challenge, PendingSign, InboxOffer, Generated, Homebrew),
        *(Character, Portrait, Draft, Guest, Enemy, Summon, BestiaryEntry, Fight, Combatant),
        *(Roll, OpenRoll, Ask, Attack, Action),
    )
}


CREATURES: tuple[type[Creature], ...] = (Character, Guest, Enemy, Summon)


@cache
def _frozen(model: type[Record]) -> type[Record]:
    namespace = {
        "model_config": {"frozen": True},
        "__module__": model.__module__,
        "shared": True,
        "__annotations__": {"shared": ClassVar[bool]},
        "memory": cached_property(lambda _: {}),
    }
    return type(model.__name__, (model,), namespace)


def build_models() -> None:
    """pydantic builds a model when it is first used. This spares the first players the wait."""
    for model in KINDS.values():
        model.model_rebuild()


def _frozen_copy(model: type[Record], text: str) -> Any:
    # Parsing with the frozen class would build its validator too, at a megabyte for each kind of creature.
    copy = model.model_validate_json(text)
    object.__setattr__(copy, "__class__", _frozen(model))
    return copy


_shared_copy = ParsedCache(_frozen_copy, budget=12_000_000, overhead=2000).get


@cache
def _blank(model: type[Record]) -> Any:
    return _shared_copy(model, model(id=0).model_dump_json())


class Caller(NamedTuple):
    id: int
    name: str
    is_gm: bool

    @property
    def mention(self) -> str:
        """Their display name, for a sentence that will be stored."""
        return str(Mention(self.name, self.id))


class RecordSet(Generic[R]):
    """A working copy of the records of one kind. It parses only what is asked for, and never alters what is stored."""

    def __init__(self, model: type[R], stored: Mapping[int, str]) -> None:
        self.model = model
        self._stored = stored
        self._before: dict[int, str | None] = {}
        self._open: dict[int, R | None] = {}
        self._all: list[R] | None = None
        self._shared: dict[int, R] = {}
        """Held here too, so that one scene never parses a record twice however many the cache drops."""

    def get(self, key: int | None) -> R | None:
        if key is None:
            return None
        if key not in self._open and key in self._stored:
            self.admit(key, self._stored[key])
        return self._open.get(key)

    def read_or_none(self, key: int | None) -> R | None:
        """A record to read and never change. It may be shared between scenes, which saves parsing it."""
        if key is None or key in self._open or key not in self._stored:
            return self.get(key)
        if key not in self._shared:
            self._shared[key] = _shared_copy(self.model, self._stored[key])
        return self._shared[key]

    def read_all(self) -> list[R]:
        if self._all is None:
            keys = sorted(self._stored.keys() | self._open.keys())
            self._all = [record for key in keys if (record := self.read_or_none(key))]
        return self._all

    def get_or_create(self, key: int) -> R:
        """A record that always exists, with its defaults until something is stored."""
        record = self.get(key)
        if record is None:
            record = self._put(key, self.model(id=key))
            self._before[key] = record.model_dump_json()
        return record

    def read_single(self) -> R:
        """The record of a kind that has just one, to read and never change."""
        found: R = self.read_or_none(0) or _blank(self.model)
        return found

    def as_it_was(self) -> Iterator[tuple[R, R]]:
        """Each opened record that existed before this act, then and now."""
        for key, record in self._open.items():
            if record and (text := self._before[key]):
                yield _shared_copy(self.model, text), record

    def has_opened(self, key: int) -> bool:
        return key in self._open

    def admit(self, key: int, text: str) -> None:
        """Open a stored record."""
        self._before[key] = text
        self._put(key, self.model.model_validate_json(text))

    def add(self, record: R) -> R:
        self._before.setdefault(record.id, self._stored.get(record.id))
        return self._put(record.id, record)

    def remove(self, key: int) -> None:
        if self.get(key) is not None:
            self._open[key] = self._all = None

    def _put(self, key: int, record: R) -> R:
        self._open[key], self._all = record, None
        return record

    def __iter__(self) -> Iterator[R]:
        records = map(self.get, sorted(self._stored.keys() | self._open.keys()))
        return (record for record in records if record is not None)

    def changes(self) -> Iterator[Change]:
        for key, record in self._open.items():
            after = None if record is None else record.model_dump_json()
            if after != self._before[key]:
                yield Change(self.model.kind, key, self._before[key], after)


class Scene:
    """The rules change a scene freely. Nothing lasts unless its `changes` are then stored."""

    def __init__(self, stored: Mapping[str, Mapping[int, str]], last_id: int, catalogue: Catalogue, dice: Dice) -> None:
        self.book = catalogue
        self.stored_homebrew, self.catalogue = with_homebrew(catalogue, stored.get(Homebrew.kind, {}).get(0))
        self.cues: list[TriggerEvent | Event | DeedStep] = []
        """What `play` has yet to answer, report or do."""
        self.sightings: set[Watch] = set()
        """What has happened that could be a Sign."""
        self.moments: list[RecapMoment] = []
        self.seq = 0
        """That of this act's journal entry."""
        self.audience = Audience()
        self.correcting = False
        """A sheet is being put right by hand, which is no event in the game."""
        self.memory: dict[object, Any] | None = None
        self.dice = dice
        self.last_id = last_id
        self._stored = stored
        self._shelves: dict[type[Record], RecordSet[Any]] = {}

    def __getitem__(self, model: type[R]) -> RecordSet[R]:
        return self._shelves.get(model) or self._put_up(model)

    def _put_up(self, model: type[R]) -> RecordSet[R]:
        """A frozen copy's type shares the shelf of its model."""
        own = KINDS[model.kind]
        shelf = self._shelves.get(own) or RecordSet(own, self._stored.get(own.kind, {}))
        self._shelves[model] = self._shelves[own] = shelf
        return shelf

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def changes(self) -> list[Change]:
        return [change for model, shelf in self._shelves.items() if model is shelf.model for change in shelf.changes()]

    def rehearsal(self) -> "Scene":
        """A copy to try something on, with dice of its own."""
        return Scene(self.as_stored(), self.last_id, self.book, Dice(Random(0)))

    def as_stored(self) -> dict[str, dict[int, str]]:
        stored = {kind: dict(records) for kind, records in self._stored.items()}
        for kind, key, _, after in self.changes():
            stored.setdefault(kind, {}).pop(key, None)
            stored[kind] |= {key: after} if after else {}
        return stored

    @cached_property
    def campaign(self) -> Campaign:
        return self[Campaign].get_or_create(0)

    @cached_property
    def seats(self) -> Seats:
        return self[Seats].get_or_create(0)

    @property
    def rulings(self) -> Rulings:
        return self.campaign.rulings

    def find(self, key: int | None) -> Creature | None:
        return self[Character].get(key) or self[Enemy].get(key) or self[Guest].get(key) or self[Summon].get(key)

    def creature(self, key: int) -> Creature:
        creature = self.find(key)
        if creature is None:
            raise RuleError("They are no longer in the fight.", Hint.SHOW_FIGHT)
        return creature

    def read(self, key: int) -> Creature:
        """A creature to read and never change."""
        return self.read_or_none(key) or self.creature(key)

    def read_or_none(self, key: int | None) -> Creature | None:
        """The same, if it still exists."""
        return (
            self[Enemy].read_or_none(key)
            or self[Character].read_or_none(key)
            or self[Summon].read_or_none(key)
            or self.find(key)
        )

    def everyone(self) -> list[Creature]:
        """To read and never change."""
        return [each for model in CREATURES for each in self[model].read_all()]

    def character(self, key: int | None) -> Character:
        """The character that a card or a stored step refers to."""
        character = self[Character].get(key)
        if character is None:
            raise RuleError("That character was undone.", Hint.LIST_CHARACTERS)
        return character

    def creatures(self) -> list[Creature]:
        return [each for model in CREATURES for each in self[model]]

    def active(self, user: int) -> Character | None:
        player = self[Player].get(user)
        return self[Character].get(player.active) if player else None

    def party(self) -> list[Character]:
        return [character for player in self[Player] if (character := self[Character].get(player.active))]

    def combatants(self, fight: Fight) -> list[Combatant]:
        """To read. To change one, get it from its shelf."""
        return [combatant for combatant in self[Combatant].read_all() if combatant.fight == fight.id]
