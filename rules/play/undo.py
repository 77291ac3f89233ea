"""Undo for every feature, from the journal's before-and-after copies of records."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from rules.errors import NeedsGmError, RuleError
from rules.model.challenge import Nudge
from rules.model.journal import Change, Entry
from rules.model.record import Record
from rules.model.scene import KINDS, Caller, Scene

UNDO_DEPTH = 500
"""How many of a campaign's latest journal entries can be undone."""


@dataclass
class Footprint:
    """The records, fields and names that acts changed, and those that they took for granted."""

    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)

    def add(self, changes: Iterable[Change]) -> "Footprint":
        for change in changes:
            before, after = _versions(change)
            key = f"{change.kind}/{change.id}"
            self.reads.add(key)
            self.writes |= (
                {"/".join(map(str, (key, *path))) for path in _changed(before, after)} if before and after else {key}
            )
            self.writes |= (before.claims() if before else set()) ^ (after.claims() if after else set())
            self.reads |= after.gained_through(before) if before and after else set()
            for version in filter(None, (before, after)):
                self.reads |= version.relies_on()
        return self

    def meets(self, other: "Footprint") -> bool:
        return bool(self.writes & (other.writes | other.reads) or self.reads & other.writes)


def reversible(changes: list[Change], *, as_gm: bool) -> list[Change]:
    """What the journal keeps of an act. An offer is secret, so it appears only in acts that no player can undo."""
    return [
        change
        for change in changes
        if KINDS[change.kind].undoable or (as_gm and change.kind == Nudge.kind and change.after is None)
    ]


def standing(entries: list[Entry]) -> list[Entry]:
    """Those of the journal's entries that could still be undone. One that only asked a question is no act."""
    undone = {seq for entry in entries for seq in entry.reverses}
    acts = (entry for entry in entries if entry.changes and (entry.summary or entry.secret) and entry.seq not in undone)
    return [
        replace(act, changes=[_less_causes(change, undone) for change in act.changes]) if act.as_gm else act
        for act in acts
    ]


def _less_causes(change: Change, undone: set[int]) -> Change:
    """An answered offer must not come back for an act that has been undone since."""
    if change.kind != Nudge.kind or change.before is None:
        return change
    offer = Nudge.model_validate_json(change.before)
    offer.forget(undone)
    return change._replace(before=offer.model_dump_json())


def may_undo(caller: Caller, entry: Entry) -> bool:
    return caller.is_gm or (entry.user == caller.id and not entry.dice and not entry.as_gm)


def plan(caller: Caller, entries: list[Entry], seq: int) -> list[Entry]:
    """The act, then each later one that must go with it. `entries` is the result of `standing`."""
    target = next((entry for entry in entries if entry.seq == seq), None)
    if target is None:
        raise RuleError("That has been undone already, or is too long ago.", "/undo")
    if not may_undo(caller, target):
        reason = "rolled dice" if target.dice else "was a GM's" if target.as_gm else "was someone else's"
        raise NeedsGmError(f"That act {reason}, so only a GM can undo it.")
    chain, footprint = [target], Footprint().add(target.changes)
    for later in entries:
        if later.seq > seq and footprint.meets(Footprint().add(later.changes)):
            chain.append(later)
            footprint.add(later.changes)
    if len(chain) > 1 and not caller.is_gm:
        raise NeedsGmError("A later act depends on that one, so only a GM can rewind it.")
    return chain


def reverse(scene: Scene, chain: list[Entry]) -> None:
    """Put back what a plan's acts changed, and nothing else."""
    for entry in reversed(chain):
        for change in entry.changes:
            shelf = scene[KINDS[change.kind]]
            before, after = _versions(change)
            if before is None:
                shelf.remove(change.id)
            elif after is None:
                shelf.add(before)
            elif record := shelf.get(change.id):
                for path in _changed(before, after):
                    _restore(record, before, *path)


def _versions(change: Change) -> tuple[Record | None, Record | None]:
    parse = KINDS[change.kind].model_validate_json
    return parse(change.before) if change.before else None, parse(change.after) if change.after else None


def _changed(before: Record, after: Record) -> Iterator[tuple[str] | tuple[str, object]]:
    """Each field that differs or, in a dict such as the skills, each key."""
    for name, old in before:
        new = getattr(after, name)
        if isinstance(old, dict):
            yield from ((name, key) for key in old.keys() | new.keys() if old.get(key) != new.get(key))
        elif old != new:
            yield (name,)


def _restore(record: Record, before: Record, name: str, key: object = None) -> None:
    old = getattr(before, name)
    if key is None:
        setattr(record, name, old)
    elif key in old:
        getattr(record, name)[key] = old[key]
    else:
        del getattr(record, name)[key]
