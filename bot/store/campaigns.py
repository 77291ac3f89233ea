"""Reading and writing campaigns, through a bounded cache. A campaign whose write fails is dropped from it."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import String, Table, bindparam, cast, func, literal, select, tuple_, union_all
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.cache import SizedCache
from bot.store.database import file_of
from bot.store.directory import Directories
from bot.store.entries import dump_entry
from bot.store.errors import OUTAGES, ReplayError, StaleError, UnsureError
from bot.store.past import Past
from bot.store.schema import OF_A_CAMPAIGN, drop, heartbeat, journal, put, records, trackers, undo
from bot.store.undo_data import undo_writes
from bot.store.writer import Outcome, Writer, Writes
from rules.model.homebrew import Homebrew
from rules.model.journal import Change, JournalEntry
from rules.model.scene import KINDS

CACHED_CAMPAIGNS = 2000
CACHED_SIZE = 24_000_000
"""The most characters in the live records of all cached campaigns."""
LARGE_CAMPAIGN = 40_000
"""With more characters than this in its live records, a campaign's commands may take more than a few milliseconds."""

_LIVE_KINDS = [kind for kind, model in KINDS.items() if not model.archived]
_ROWS_AT_ONCE = 200
_ADD_ENTRY = journal.insert()
_KEY = bindparam("key", type_=String)
_LAST_SEQ = select(func.max(journal.c.seq)).where(journal.c.campaign == _KEY).correlate(None).scalar_subquery()
_ARCHIVED = select(records.c.id, records.c.body).where(
    records.c.campaign == _KEY, records.c.kind == bindparam("kind"), records.c.id.in_(bindparam("ids", expanding=True))
)
_LATEST = select(literal(journal.name), journal.c.seq, cast(journal.c.interaction, String), journal.c.last_id).where(
    journal.c.campaign == _KEY, journal.c.seq == _LAST_SEQ
)
_READ = union_all(
    select(records.c.kind, records.c.id, records.c.body, records.c.id).where(
        records.c.campaign == _KEY, records.c.kind.in_([*map(literal, _LIVE_KINDS)])
    ),
    _LATEST,
    select(literal(trackers.name), trackers.c.channel, trackers.c.caption, trackers.c.message).where(
        trackers.c.campaign == _KEY
    ),
)
"""Reads a whole campaign in one statement, and so as it is at one moment."""


class Tracker(NamedTuple):
    """The message that shows a channel's fight, and the line to leave behind when another replaces it."""

    message: int
    caption: str


@dataclass(slots=True)
class StoredCampaign:
    """A campaign as of its last act. Records are JSON text, which is far smaller than models."""

    key: str
    seq: int = 0
    interaction: int = 0
    last_id: int = 0
    records: defaultdict[str, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    trackers: dict[int, Tracker] = field(default_factory=dict)
    drawn: dict[int, object] = field(default_factory=dict)
    """For each channel, a fingerprint of what its fight tracker was last edited to show."""
    pending: Outcome | None = None
    """The write of the last act, which may still be on its way to the disk."""
    lacks: set[tuple[str, int]] = field(default_factory=set)
    """The archived records that were looked for and not found, such as most portraits."""
    size: int = 0
    """The number of characters in the JSON of the campaign's live records."""
    size_when_read: int = 0
    """The campaign's size when it was read from the database, which can be over the limit on growth."""

    @property
    def may_be_slow(self) -> bool:
        """Whether commands should run in a worker: the campaign is large, or has homebrew that could be costly."""
        return self.size > LARGE_CAMPAIGN or bool(self.records.get(Homebrew.kind))

    def snapshot(self, changes: Iterable[Change] = ()) -> "StoredCampaign":
        """Return a copy that later acts do not touch, with those changes made to it."""
        records = defaultdict(dict, {kind: texts.copy() for kind, texts in self.records.items()})
        copy = replace(self, records=records, lacks=set())
        copy.apply(changes)
        return copy

    def apply(self, changes: Iterable[Change]) -> None:
        for kind, key, _, after in changes:
            self.lacks.discard((kind, key))
            if not KINDS[kind].archived:
                self.set_record(kind, key, after)

    def set_record(self, kind: str, key: int, text: str | None) -> None:
        """Add or replace a live record, or with None remove it."""
        self.size += len(text or "") - len(self.records[kind].get(key, ""))
        if text is None:
            self.records[kind].pop(key, None)
        else:
            self.records[kind][key] = text


class Store:
    """Reads and writes campaigns, and keeps recently used ones in memory."""

    def __init__(self, engine: AsyncEngine) -> None:
        self.engine, self.writer = engine, Writer(engine)
        self._shared = file_of(engine.url) is None
        """Whether other processes may write too. A cached campaign is then checked before each use."""
        self.directories = Directories(engine, self.writer, 0 if self._shared else CACHED_CAMPAIGNS)
        self._cache = SizedCache(CACHED_CAMPAIGNS, CACHED_SIZE, self._is_in_use)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def close(self) -> None:
        await self.writer.finish()
        await self.engine.dispose()

    async def probe(self) -> None:
        """Write one row, and raise if the database does not take it."""
        await self.writer.store({heartbeat: (put(heartbeat), {"id": 0, "at": datetime.now(UTC)})})

    def lock(self, key: str) -> asyncio.Lock:
        """Return the lock with that name. Whoever changes a campaign holds the lock named by its key."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def load_to_read(self, key: str) -> StoredCampaign:
        """Return a campaign for a command that changes nothing. It waits for the lock only to fill the cache."""
        if not self._shared and (stored := self._cache.get(key)):
            return stored
        async with self.lock(key):
            return await self.load(key)

    async def load(self, key: str) -> StoredCampaign:
        """Return a campaign for a caller that holds its lock."""
        stored = self._cache.get(key)
        if stored is None or (self._shared and await self._is_behind(stored)):
            stored = await self._read(key)
        self._cache.keep(key, stored, stored.size)
        return stored

    def _is_in_use(self, stored: StoredCampaign) -> bool:
        """Whether an act is being decided or written, which reading the campaign afresh would miss."""
        lock = self._locks.get(stored.key)
        return bool((lock and lock.locked()) or (stored.pending and not stored.pending.done()))

    async def _is_behind(self, stored: StoredCampaign) -> bool:
        if stored.pending and not stored.pending.done():
            # That write will find out.
            return False
        async with self.engine.connect() as connection:
            _, seq, interaction, _ = (await connection.execute(_LATEST, {"key": stored.key})).first() or (0, 0, 0, 0)
        return (seq, int(interaction or 0)) != (stored.seq, stored.interaction)

    async def _read(self, key: str) -> StoredCampaign:
        stored = StoredCampaign(key)
        async with self.engine.connect() as connection:
            rows = await connection.execute(_READ, {"key": key})
        for kind, number, text, other in rows:
            if kind == journal.name:
                stored.seq, stored.interaction, stored.last_id = number, int(text or 0), other
            elif kind == trackers.name:
                stored.trackers[number] = Tracker(other, text)
            else:
                stored.set_record(kind, number, text)
        stored.size_when_read = stored.size
        return stored

    async def archived(self, stored: StoredCampaign, kind: str, ids: list[int]) -> dict[int, str]:
        """Return the JSON of those of a campaign's archived records that exist, by id."""
        if stored.lacks.issuperset((kind, key) for key in ids):
            return {}
        seq = stored.seq
        await self.confirm(stored)
        async with self.engine.connect() as connection:
            rows = await connection.execute(_ARCHIVED, {"key": stored.key, "kind": kind, "ids": ids})
        found = {row.id: row.body for row in rows}
        if stored.seq == seq:
            stored.lacks.update((kind, key) for key in ids if key not in found)
        return found

    async def past(self, stored: StoredCampaign) -> Past:
        """Return a reader of the campaign's journal and archived records, once its last act is on disk."""
        await self.confirm(stored)
        return Past(self.engine, stored.key, stored.seq)

    @asynccontextmanager
    async def rewriting(self, key: str) -> AsyncIterator[AsyncConnection]:
        """Open a transaction that bypasses the writer's queue, on a campaign whose lock is held.

        The campaign is dropped from the cache afterwards.
        """
        try:
            if stored := self._cache.get(key):
                await self.confirm(stored)
            async with self.writer.turn, self.engine.begin() as connection:
                yield connection
        except IntegrityError as error:
            raise StaleError from error
        finally:
            self._cache.discard(key)
        await self._clear_log()

    async def delete(self, key: str) -> None:
        """Delete a campaign for good. If this is cut short, calling it again deletes the rest."""
        async with self.lock(key):
            try:
                if stored := self._cache.get(key):
                    await self.confirm(stored)
                for table in OF_A_CAMPAIGN:
                    await self._delete_gradually(table, key)
            finally:
                self._cache.discard(key)
        await self._clear_log()

    async def forget_undo_data(self, key: str) -> None:
        """Delete all of a campaign's undo data. The campaign's lock must be held."""
        await self._delete_gradually(undo, key)

    async def _delete_gradually(self, table: Table, key: str) -> None:
        """Delete a campaign's rows in many short transactions, between which other servers can write."""
        some = select(*table.primary_key).filter_by(campaign=key).limit(_ROWS_AT_ONCE)
        statement = table.delete().where(tuple_(*table.primary_key).in_(some))
        while True:
            async with self.writer.turn, self.engine.begin() as connection:
                if (await connection.execute(statement)).rowcount < _ROWS_AT_ONCE:
                    return

    async def _clear_log(self) -> None:
        """Empty SQLite's write-ahead log, where deleted data would otherwise linger."""
        if not self._shared:
            with suppress(*OUTAGES):
                async with self.writer.turn, self.engine.connect() as connection:
                    await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def stage(
        self, stored: StoredCampaign, entry: JournalEntry, changes: list[Change], interaction: int, last_id: int
    ) -> None:
        """Queue an act's changes and journal entry as one transaction. The next act can build on them at once."""
        key = stored.key
        act = {"campaign": key, "seq": entry.seq}
        row = act | {
            "interaction": interaction,
            "at": datetime.now(UTC),
            "last_id": last_id,
            "entry": dump_entry(entry),
            "notable": entry.notable,
        }
        writes: Writes = {object(): (_ADD_ENTRY, row)}
        if entry.changes:
            writes |= undo_writes(key, entry)
        for kind, record, _, after in changes:
            row = {"campaign": key, "kind": kind, "id": record}
            writes[key, kind, record] = (put(records), row | {"body": after}) if after else (drop(records), row)
        stored.apply(changes)
        if self._cache.get(key) is stored:
            self._cache.keep(key, stored, stored.size)
        stored.seq, stored.interaction, stored.last_id = entry.seq, interaction, last_id
        stored.pending = self.writer.write(writes, after=stored.pending)

    async def confirm(self, stored: StoredCampaign, interaction: int | None = None) -> None:
        """Wait until all that has been staged is on disk. Nothing drawn from `stored` may be shown before then.

        `interaction` is given by whoever staged the last of it.
        """
        failure = await asyncio.shield(stored.pending) if stored.pending else None
        if failure is None:
            return
        if self._cache.get(stored.key) is stored:
            self._cache.discard(stored.key)
        conflict = isinstance(failure, IntegrityError)
        # A server may have committed before its connection broke.
        if interaction and (conflict or self._shared) and await self._has_applied(interaction):
            raise ReplayError from failure
        if conflict or not interaction:
            raise StaleError from failure
        raise failure

    async def _has_applied(self, interaction: int) -> bool:
        try:
            async with self.engine.connect() as connection:
                return await connection.scalar(select(journal.c.seq).filter_by(interaction=interaction)) is not None
        except OUTAGES as error:
            raise UnsureError from error

    async def set_tracker(self, key: str, channel: int, tracker: Tracker | None) -> None:
        """Store which message is a channel's fight tracker, or with None that it has none."""
        row = {"campaign": key, "channel": channel}
        write = (put(trackers), row | tracker._asdict()) if tracker else (drop(trackers), row)
        await self.writer.store({(key, "tracker", channel): write})
        known = (await self.load_to_read(key)).trackers
        if tracker:
            known[channel] = tracker
        else:
            known.pop(channel, None)
