"""Undo for every feature, from the journal's before-and-after copies of records."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from rules.errors import NeedsGmError, RuleError
from rules.hints import Hint
from rules.model.challenge import InboxOffer
from rules.model.journal import Change, JournalEntry
from rules.model.record import Record
from rules.model.scene import KINDS, Caller, Scene

UNDO_DEPTH = 500
"""How many of a campaign's latest journal entries can be undone."""


@dataclass
class Footprint:
    """What some acts changed (`writes`), and what they took for granted (`reads`): records, fields and names."""

    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)

    def add(self, changes: Iterable[Change]) -> "Footprint":
        """Include an act's changes in this footprint, and return the footprint."""
        for change in changes:
            before, after = _before_and_after(change)
            record_key = f"{change.kind}/{change.id}"
            self.reads.add(record_key)
            if before and after:
                self.writes |= {"/".join(map(str, (record_key, *path))) for path in _changed_paths(before, after)}
                self.reads |= after.gained_through(before)
            else:
                self.writes.add(record_key)
            self.writes |= (before.claims() if before else set()) ^ (after.claims() if after else set())
            for version in filter(None, (before, after)):
                self.reads |= version.relies_on()
        return self

    def meets(self, other: "Footprint") -> bool:
        """Return whether either footprint changes something that the other changes or takes for granted."""
        return bool(self.writes & (other.writes | other.reads) or self.reads & other.writes)


def reversible_changes(changes: list[Change], *, as_gm: bool) -> list[Change]:
    """Return the changes of an act that the journal keeps for undoing it.

    An offer in the GM's inbox is secret, so its removal is kept only for a GM's act, which no player can undo.
    """
    return [
        change
        for change in changes
        if KINDS[change.kind].undoable or (as_gm and change.kind == InboxOffer.kind and change.after is None)
    ]


def undoable_acts(entries: list[JournalEntry], with_data: Container[int]) -> list[JournalEntry]:
    """Return the entries that could still be undone, given which of them have undo data.

    An entry that only asked a question is no act.
    """
    undone = _undone_seqs(entries)
    return [
        entry
        for entry in entries
        if entry.seq in with_data and (entry.summary or entry.secret) and entry.seq not in undone
    ]


def _undone_seqs(entries: list[JournalEntry]) -> set[int]:
    return {seq for entry in entries for seq in entry.reverses}


def _without_undone_causes(change: Change, undone: set[int]) -> Change:
    """Return a change with undone acts taken out of the causes of the inbox offer that it would bring back.

    An answered offer must not come back for an act that has been undone since.
    """
    if change.kind != InboxOffer.kind or change.before is None:
        return change
    offer = InboxOffer.model_validate_json(change.before)
    offer.forget(undone)
    return change._replace(before=offer.model_dump_json())


def may_undo(caller: Caller, entry: JournalEntry) -> bool:
    """Return whether the caller may undo an act. A player may undo only their own, if it needed no dice and no GM."""
    return caller.is_gm or (entry.user == caller.id and not entry.dice and not entry.as_gm)


class Rewind:
    """Finds what must be undone along with an act, and undoes it.

    It is given the changes of one act at a time, since those of all of them may not fit in memory.
    """

    def __init__(self, caller: Caller, entries: list[JournalEntry], with_data: Container[int], seq: int) -> None:
        acts = [entry for entry in undoable_acts(entries, with_data) if entry.seq >= seq]
        if not acts or acts[0].seq != seq:
            raise RuleError("That has been undone already, or is too long ago.", Hint.UNDO)
        target = acts[0]
        if not may_undo(caller, target):
            raise NeedsGmError(f"That act {_why_gm_only(target)}, so only a GM can undo it.")
        self.chain = [target]
        """The act, then each later one that must go with it."""
        self.to_consider = acts if len(acts) > 1 else []
        """The chain is complete once each of these has been given to `consider`, in order."""
        self._caller, self._undone, self._footprint = caller, _undone_seqs(entries), Footprint()

    def consider(self, entry: JournalEntry, changes: list[Change]) -> None:
        """Add an act to the chain if it depends on one that is in it. A player is refused such a rewind."""
        footprint = Footprint().add(self._current(changes))
        if entry is not self.chain[0]:
            if not self._footprint.meets(footprint):
                return
            if not self._caller.is_gm:
                raise NeedsGmError("A later act depends on that one, so only a GM can rewind it.")
            self.chain.append(entry)
        self._footprint.writes |= footprint.writes
        self._footprint.reads |= footprint.reads

    def reverse(self, scene: Scene, changes: list[Change]) -> None:
        """Put back what one act of the chain changed, and nothing else. Reverse the acts from the latest back."""
        for change in self._current(changes):
            shelf = scene[KINDS[change.kind]]
            before, after = _before_and_after(change)
            if before is None:
                shelf.remove(change.id)
            elif after is None:
                shelf.add(before)
            elif record := shelf.get(change.id):
                for path in _changed_paths(before, after):
                    _restore(record, before, *path)

    def _current(self, changes: list[Change]) -> Iterator[Change]:
        """Return an act's changes as they must be reversed now, given what has been undone since."""
        return (_without_undone_causes(change, self._undone) for change in changes)


def _why_gm_only(entry: JournalEntry) -> str:
    """Return why a player cannot undo an act, in words that follow "That act"."""
    if entry.dice:
        return "rolled dice"
    if entry.as_gm:
        return "was a GM's"
    return "was someone else's"


def _before_and_after(change: Change) -> tuple[Record | None, Record | None]:
    """Return the record before and after a change, each None where the record did not exist."""
    parse = KINDS[change.kind].model_validate_json
    return parse(change.before) if change.before else None, parse(change.after) if change.after else None


def _changed_paths(before: Record, after: Record) -> Iterator[tuple[str] | tuple[str, object]]:
    """Yield the path of each difference between two versions of a record: a field, or a dict field and a key."""
    for name, old in before:
        new = getattr(after, name)
        if isinstance(old, dict):
            yield from ((name, key) for key in old.keys() | new.keys() if old.get(key) != new.get(key))
        elif old != new:
            yield (name,)


def _restore(record: Record, before: Record, name: str, key: object = None) -> None:
    """Set one field of a record, or one key of a dict field, back to what it was in `before`."""
    old = getattr(before, name)
    if key is None:
        setattr(record, name, old)
    elif key in old:
        getattr(record, name)[key] = old[key]
    else:
        del getattr(record, name)[key]
