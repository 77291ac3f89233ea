"""The scene: all that one act can see and change."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple, TypeVar

from rules.dice.source import Dice
from rules.errors import RuleError
from rules.hints import Hint
from rules.mentions import Mention
from rules.model.attack import Attack
from rules.model.campaign import Campaign, HeldCommand, Player, RefusedForm, Seats
from rules.model.catalogue import Catalogue
from rules.model.challenge import Challenge, Generated, InboxOffer, PendingSign, Watch
from rules.model.checks import Ask
from rules.model.creatures import BestiaryEntry, Character, Creature, Draft, Enemy, Guest, Portrait, Summon
from rules.model.deed_state import TriggerEvent
from rules.model.events import Event
from rules.model.fight import Combatant, Fight
from rules.model.homebrew import Homebrew, with_homebrew
from rules.model.journal import Audience, Change, RecapMoment
from rules.model.record import Record
from rules.model.record_set import RecordSet
from rules.model.roll import OpenRoll, Roll
from rules.model.rulings import Rulings
from rules.model.shared_copies import Answers, SharedCopy
from rules.model.steps import Action, DeedStep

R = TypeVar("R", bound=Record)

KINDS: dict[str, type[Record]] = {
    model.kind: model
    for model in (
        *(Campaign, Seats, HeldCommand, Player, Challenge, PendingSign, InboxOffer, Generated, Homebrew),
        *(Character, Portrait, Draft, Guest, Enemy, Summon, BestiaryEntry, Fight, Combatant),
        *(Roll, OpenRoll, Ask, Attack, Action, RefusedForm),
    )
}


CREATURES: tuple[type[Creature], ...] = (Character, Guest, Enemy, Summon)


def build_models() -> None:
    """Build every record's validator now. pydantic would wait for its first use, and so hold up the first players."""
    for model in KINDS.values():
        model.model_rebuild()


class Caller(NamedTuple):
    """The Discord user who gave the command or tapped the button."""

    id: int
    name: str
    is_gm: bool

    @property
    def mention(self) -> str:
        """The caller's display name, marked as theirs, for a sentence that will be stored."""
        return str(Mention(self.name, self.id))


class Scene:
    """A throwaway copy of a campaign's records. The rules change it freely, and only its `changes` are ever stored.

    `scene[Model]` is the `RecordSet` of that kind. `stored` holds each record's JSON, by kind and id. It lacks the
    archived kinds, whose records must be fetched one by one, unless `has_archive` says that they are there too.
    """

    def __init__(
        self,
        stored: Mapping[str, Mapping[int, str]],
        last_id: int,
        catalogue: Catalogue,
        dice: Dice,
        *,
        has_archive: bool = False,
    ) -> None:
        self.book = catalogue
        """The book alone. `catalogue` has the campaign's homebrew too."""
        self.stored_homebrew, self.catalogue = with_homebrew(catalogue, stored.get(Homebrew.kind, {}).get(0))
        self.cues: list[TriggerEvent | Event | DeedStep] = []
        """What the engine has yet to answer, report or do."""
        self.sightings: set[Watch] = set()
        """What has happened that could be a Sign."""
        self.moments: list[RecapMoment] = []
        self.seq = 0
        """The number of this act's journal entry."""
        self.audience = Audience()
        self.correcting = False
        """A sheet is being put right by hand, which is no event in the game."""
        self.dice = dice
        self.last_id = last_id
        self._stored = stored
        self._has_archive = has_archive
        self._new_ids: set[int] = set()
        self._record_sets: dict[type[Record], RecordSet[Any]] = {}

        # These three are for `rules.modifiers.cache`.
        self.shared_copies: dict[int, SharedCopy] = {}
        """The frozen records that this scene has handed out, by Python's `id` of each."""
        self.passing_answers: Answers | None = None
        """The answers that hold until the outermost `read_only` function returns. It is None outside one."""
        self.lookups = 0
        """Goes up whenever code asks the scene for records."""

    def __getitem__(self, model: type[R]) -> RecordSet[R]:
        self.lookups += 1
        return self._record_sets.get(model) or self._add_record_set(model)

    def _add_record_set(self, model: type[R]) -> RecordSet[R]:
        stored, is_complete = self._stored.get(model.kind, {}), self._has_archive or not model.archived
        self._record_sets[model] = RecordSet(model, stored, self.shared_copies, self._new_ids, is_complete=is_complete)
        return self._record_sets[model]

    def new_id(self) -> int:
        """Return an id that the campaign has never used, for a record or for anything that a button refers to."""
        self.last_id += 1
        self._new_ids.add(self.last_id)
        return self.last_id

    def changes(self) -> list[Change]:
        return [change for records in self._record_sets.values() for change in records.changes()]

    def rehearsal(self) -> "Scene":
        """Return a copy of the scene to try something on, with dice of its own."""
        return Scene(self.as_stored(), self.last_id, self.book, Dice(Random(0)), has_archive=self._has_archive)

    def as_stored(self) -> dict[str, dict[int, str]]:
        """Return each record's JSON, by kind and id, as it would be once the scene's changes were stored."""
        stored = {kind: dict(records) for kind, records in self._stored.items()}
        for kind, record_id, _, after in self.changes():
            stored.setdefault(kind, {}).pop(record_id, None)
            if after:
                stored[kind][record_id] = after
        return stored

    @property
    def campaign(self) -> Campaign:
        return self[Campaign].get_or_create(0)

    @property
    def seats(self) -> Seats:
        return self[Seats].get_or_create(0)

    @property
    def rulings(self) -> Rulings:
        """The campaign's house values, read-only."""
        return self[Campaign].read_single().rulings

    def find(self, creature_id: int | None) -> Creature | None:
        """Return the creature to change, or None if it has left the game."""
        return (
            self[Character].get(creature_id)
            or self[Enemy].get(creature_id)
            or self[Guest].get(creature_id)
            or self[Summon].get(creature_id)
        )

    def creature(self, creature_id: int) -> Creature:
        """Return the creature to change, and refuse if it has left the game."""
        creature = self.find(creature_id)
        if creature is None:
            raise RuleError("They are no longer in the fight.", Hint.SHOW_FIGHT)
        return creature

    def read(self, creature_id: int) -> Creature:
        """Return the creature read-only, and refuse if it has left the game."""
        return self.read_or_none(creature_id) or self.creature(creature_id)

    def read_or_none(self, creature_id: int | None) -> Creature | None:
        """Return the creature read-only, or None if it has left the game."""
        if creature_id is None:
            return None
        return (
            self[Enemy].read_or_none(creature_id)
            or self[Character].read_or_none(creature_id)
            or self[Summon].read_or_none(creature_id)
            or self[Guest].get(creature_id)
        )

    def everyone(self) -> list[Creature]:
        """Return every creature in the campaign, read-only."""
        return [creature for model in CREATURES for creature in self[model].read_all()]

    def creatures(self) -> list[Creature]:
        """Return every creature in the campaign, to change."""
        return [creature for model in CREATURES for creature in self[model]]

    def character(self, character_id: int | None) -> Character:
        """Return, to change, the character that a card or a stored step refers to. Refuse if it is gone."""
        character = self[Character].get(character_id)
        if character is None:
            raise RuleError("That character was undone.", Hint.LIST_CHARACTERS)
        return character

    def active(self, user: int) -> Character | None:
        """Return, to change, the character that the user is playing, if any."""
        player = self[Player].get(user)
        return self[Character].get(player.active) if player else None

    def party(self) -> list[Character]:
        """Return, to change, each player's active character."""
        return [character for player in self[Player] if (character := self[Character].get(player.active))]

    def combatants(self, fight: Fight) -> list[Combatant]:
        """Return the fight's combatants, read-only. To change one, get it from `scene[Combatant]`."""
        return [combatant for combatant in self[Combatant].read_all() if combatant.fight == fight.id]
