"""Reading and writing campaigns, through a bounded cache. A campaign whose write fails is dropped from it."""

import asyncio
from collections import OrderedDict, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from pydantic import TypeAdapter
from sqlalchemy import Executable, String, Table, bindparam, func, literal, select, true, union_all
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.archive import Archive, Contents
from bot.store.directory import Directories
from bot.store.schema import journal, put, records, trackers, undo
from bot.store.writer import Outcome, Writer, Writes
from rules.model.journal import Change, Entry
from rules.model.scene import KINDS
from rules.play.undo import UNDO_DEPTH

CACHED_CAMPAIGNS = 2000

_ENTRY = TypeAdapter(Entry)
_CHANGES = TypeAdapter(list[Change])
_LIVE_KINDS = [kind for kind, model in KINDS.items() if not model.archived]


def _drop(table: Table) -> Executable:
    return table.delete().where(*(column == bindparam(column.name) for column in table.primary_key))


_ADD_ENTRY, _PUT_UNDO = journal.insert(), put(undo)
_PUT_RECORD, _DROP_RECORD = put(records), _drop(records)
_PUT_TRACKER, _DROP_TRACKER = put(trackers), _drop(trackers)


_KEY = bindparam("key", type_=String)
_LAST_SEQ = select(func.max(journal.c.seq)).where(journal.c.campaign == _KEY).correlate(None).scalar_subquery()
_ARCHIVED = select(records.c.id, records.c.body).where(
    records.c.campaign == _KEY, records.c.kind == bindparam("kind"), records.c.id.in_(bindparam("ids", expanding=True))
)
_READ = union_all(
    select(records.c.kind, records.c.id, records.c.body, records.c.id).where(
        records.c.campaign == _KEY, records.c.kind.in_([*map(literal, _LIVE_KINDS)])
    ),
    select(literal(journal.name), journal.c.seq, literal(""), journal.c.last_id).where(
        journal.c.campaign == _KEY, journal.c.seq == _LAST_SEQ
    ),
    select(literal(trackers.name), trackers.c.channel, trackers.c.caption, trackers.c.message).where(
        trackers.c.campaign == _KEY
    ),
)
"""A campaign in one statement, and so as of one moment."""


class ReplayError(Exception):
    """That interaction has been applied already."""


class StaleError(Exception):
    """What an act built on was not stored, or another process wrote first. The campaign will be read afresh."""


class Tracker(NamedTuple):
    """The message that shows a channel's fight, and the line to leave behind when another replaces it."""

    message: int
    caption: str


@dataclass(slots=True)
class Stored:
    """A campaign as of its last act. Records are JSON text, which is far smaller than models."""

    key: str
    seq: int = 0
    last_id: int = 0
    records: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    trackers: dict[int, Tracker] = field(default_factory=dict)
    drawn: dict[int, object] = field(default_factory=dict)
    """A fingerprint of what each tracker was last edited to show."""
    pending: Outcome | None = None
    """The write of that act."""
    lacks: set[tuple[str, int]] = field(default_factory=set)
    """Archived records that were looked for and not found, such as most portraits."""


class Store:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._writer = Writer(engine)
        self.directories = Directories(engine, self._writer, CACHED_CAMPAIGNS)
        self._cache: OrderedDict[str, Stored] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def close(self) -> None:
        await self._writer.finish()
        await self._engine.dispose()

    def lock(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def peek(self, key: str) -> Stored:
        """The campaign, for a reader. It waits only to fill the cache, which must not race with an act."""
        if stored := self._cache.get(key):
            return stored
        async with self.lock(key):
            return await self.load(key)

    async def load(self, key: str) -> Stored:
        """The campaign, for whoever holds its lock."""
        if key not in self._cache:
            self._cache[key] = await self._read(key)
            if len(self._cache) > CACHED_CAMPAIGNS:
                self._cache.popitem(last=False)
        self._cache.move_to_end(key)
        return self._cache[key]

    async def _read(self, key: str) -> Stored:
        stored = Stored(key)
        async with self._engine.connect() as connection:
            rows = await connection.execute(_READ, {"key": key})
        for kind, number, text, other in rows:
            if kind == journal.name:
                stored.seq, stored.last_id = number, other
            elif kind == trackers.name:
                stored.trackers[number] = Tracker(other, text)
            else:
                stored.records[kind][number] = text
        return stored

    async def archived(self, stored: Stored, kind: str, ids: list[int]) -> dict[int, str]:
        if stored.lacks.issuperset((kind, key) for key in ids):
            return {}
        seq = stored.seq
        await self.confirm(stored)
        async with self._engine.connect() as connection:
            rows = await connection.execute(_ARCHIVED, {"key": stored.key, "kind": kind, "ids": ids})
        found = {row.id: row.body for row in rows}
        if stored.seq == seq:
            stored.lacks.update((kind, key) for key in ids if key not in found)
        return found

    async def look_in(self, key: str, kind: str) -> list[str]:
        """Records of another campaign, without waiting for its lock."""
        async with self._engine.connect() as connection:
            return [*await connection.scalars(select(records.c.body).filter_by(campaign=key, kind=kind))]

    async def recent(self, stored: Stored, first: int = 0) -> list[Entry]:
        """The entries from that one on that are within reach of undo, oldest first, with their undo data."""
        await self.confirm(stored)
        same_act = (
            (undo.c.campaign == journal.c.campaign)
            & (undo.c.slot == journal.c.seq % UNDO_DEPTH)
            & (undo.c.seq == journal.c.seq)
        )
        query = (
            select(journal.c.entry, undo.c.changes)
            .outerjoin_from(journal, undo, same_act)
            .where(journal.c.campaign == stored.key, journal.c.seq > max(first - 1, stored.seq - UNDO_DEPTH))
            .order_by(journal.c.seq)
        )
        entries = []
        async with self._engine.connect() as connection:
            for row in await connection.execute(query):
                entries.append(_ENTRY.validate_json(row.entry))
                entries[-1].changes = _CHANGES.validate_json(row.changes or "[]")
        return entries

    async def search(
        self, stored: Stored, tag: str, first: int, last: int, most: int, *, notable: bool = False
    ) -> list[tuple[datetime, Entry]]:
        """The newest entries in a stretch of the journal that have the tag, if one is given."""
        await self.confirm(stored)
        query = (
            select(journal.c.at, journal.c.entry)
            .filter_by(campaign=stored.key)
            .where(journal.c.seq.between(first, last))
        )
        query = query.where(journal.c.entry.contains(f'"{tag}"')) if tag else query
        query = query.where(journal.c.notable == true()) if notable else query
        async with self._engine.connect() as connection:
            rows = await connection.execute(query.order_by(journal.c.seq.desc()).limit(most))
        return [(at.replace(tzinfo=UTC), _ENTRY.validate_json(text)) for at, text in rows]

    async def latest(self, stored: Stored, kind: str, part: str, most: int) -> list[str]:
        """The newest records of a kind whose JSON has that part."""
        await self.confirm(stored)
        query = select(records.c.body).filter_by(campaign=stored.key, kind=kind).where(records.c.body.contains(part))
        async with self._engine.connect() as connection:
            return [*await connection.scalars(query.order_by(records.c.id.desc()).limit(most))]

    async def archive(self, stored: Stored, most: int) -> Archive | None:
        """All of a campaign, unless it comes to more than that many characters."""
        await self.confirm(stored)
        queries = (
            select(records.c.kind, records.c.body)
            .filter_by(campaign=stored.key)
            .order_by(records.c.kind, records.c.id),
            select(journal.c.at, journal.c.entry).filter_by(campaign=stored.key).order_by(journal.c.seq),
        )
        found: tuple[list[Any], list[Any]] = [], []
        async with self._engine.connect() as connection:
            for query, rows in zip(queries, found, strict=True):
                async for batch in (await connection.stream(query)).partitions(1000):
                    rows += map(tuple, batch)
                    if (most := most - sum(len(row[1]) for row in batch)) < 0:
                        return None
        return Archive(stored.last_id, *found)

    async def replace(self, stored: Stored, contents: Contents, closing: Entry, interaction: int) -> None:
        """Put these in place of all that a campaign has, in one transaction. Its lock must be held."""
        await self.confirm(stored)
        key, last_id = stored.key, max(stored.last_id, contents.last_id)
        closing.seq = max([stored.seq, *(seq for seq, *_ in contents.journal[-1:])]) + 1
        ending = (closing.seq, datetime.now(UTC), _ENTRY.dump_json(closing, exclude={"changes"}).decode(), False)
        rows = [
            {
                "campaign": key,
                "seq": seq,
                "at": at,
                "last_id": last_id,
                "entry": text,
                "interaction": None,
                "notable": notable,
            }
            for seq, at, text, notable in (*contents.journal, ending)
        ]
        rows[-1]["interaction"] = interaction
        kept = [{"campaign": key, "kind": kind, "id": number, "body": text} for kind, number, text in contents.records]
        try:
            async with self._writer.turn, self._engine.begin() as connection:
                for table in (records, journal, undo, trackers):
                    await connection.execute(table.delete().filter_by(campaign=key))
                await connection.execute(journal.insert(), rows)
                if kept:
                    await connection.execute(records.insert(), kept)
        finally:
            self._cache.pop(key, None)

    def stage(self, stored: Stored, entry: Entry, changes: list[Change], interaction: int, last_id: int) -> None:
        """Queue an act's changes and journal entry as one transaction. The next act can build on them at once."""
        key = stored.key
        act = {"campaign": key, "seq": entry.seq}
        text = _ENTRY.dump_json(entry, exclude={"changes"}).decode()
        row = act | {
            "interaction": interaction,
            "at": datetime.now(UTC),
            "last_id": last_id,
            "entry": text,
            "notable": entry.notable,
        }
        writes: Writes = {object(): (_ADD_ENTRY, row)}
        if entry.changes:
            slot = entry.seq % UNDO_DEPTH
            writes[key, "undo", slot] = (
                _PUT_UNDO,
                act | {"slot": slot, "changes": _CHANGES.dump_json(entry.changes).decode()},
            )
        for kind, record, _, after in changes:
            row = {"campaign": key, "kind": kind, "id": record}
            writes[key, kind, record] = (_PUT_RECORD, row | {"body": after}) if after else (_DROP_RECORD, row)
            stored.lacks.discard((kind, record))
            if after is None:
                stored.records[kind].pop(record, None)
            elif not KINDS[kind].archived:
                stored.records[kind][record] = after
        stored.seq, stored.last_id = entry.seq, last_id
        stored.pending = self._writer.write(writes, after=stored.pending)

    async def confirm(self, stored: Stored, interaction: int | None = None) -> None:
        """Wait until all that has been staged is on disk. Nothing drawn from `stored` may be shown before then."""
        failure = await asyncio.shield(stored.pending) if stored.pending else None
        if failure is None:
            return
        if self._cache.get(stored.key) is stored:
            del self._cache[stored.key]
        if isinstance(failure, IntegrityError):
            raise (ReplayError if interaction and await self._has_applied(interaction) else StaleError) from failure
        raise failure

    async def _has_applied(self, interaction: int) -> bool:
        async with self._engine.connect() as connection:
            return await connection.scalar(select(journal.c.seq).filter_by(interaction=interaction)) is not None

    async def set_tracker(self, key: str, channel: int, tracker: Tracker | None) -> None:
        row = {"campaign": key, "channel": channel}
        write = (_PUT_TRACKER, row | tracker._asdict()) if tracker else (_DROP_TRACKER, row)
        if failure := await asyncio.shield(self._writer.write({(key, "tracker", channel): write})):
            raise failure
        known = (await self.peek(key)).trackers
        if tracker:
            known[channel] = tracker
        else:
            known.pop(channel, None)
