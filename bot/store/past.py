"""Looking things up in what is not cached: the journal, and archived records."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Table, select, true, tuple_
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.archive import ARCHIVE_LIMIT, Packer
from bot.store.entries import CHANGES, ENTRY
from bot.store.schema import journal, records, undo
from rules.model.journal import Change, Entry
from rules.play.undo import UNDO_DEPTH

_PAGE = 250


class Past:
    """Of one campaign, whose last act is `seq`."""

    def __init__(self, engine: AsyncEngine, key: str, seq: int) -> None:
        self._engine, self._key, self._seq = engine, key, seq

    async def within_reach(self, first: int = 0) -> tuple[list[Entry], set[int]]:
        """Return the entries from that one on that undo can reach, oldest first, and which of them have undo data.

        That data can be large, so it is left for `changes_of` to read one act at a time.
        """
        first = max(first, self._seq - UNDO_DEPTH + 1)
        found = await self.search("", first, self._seq, UNDO_DEPTH)
        query = select(undo.c.seq).filter_by(campaign=self._key).where(undo.c.seq >= first)
        async with self._engine.connect() as connection:
            with_data = {*await connection.scalars(query)}
        return [entry for _, entry in reversed(found)], with_data

    async def changes_of(self, seq: int) -> list[Change]:
        """Return an act's undo data, which is empty if it had none or it is no longer kept."""
        query = select(undo.c.changes).filter_by(campaign=self._key, slot=seq % UNDO_DEPTH, seq=seq)
        async with self._engine.connect() as connection:
            return CHANGES.validate_json(await connection.scalar(query) or "[]")

    async def recent(self, first: int = 0) -> list[Entry]:
        """The entries from that one on that are within reach of undo, oldest first, with their undo data."""
        entries, with_data = await self.within_reach(first)
        for entry in entries:
            if entry.seq in with_data:
                entry.changes = await self.changes_of(entry.seq)
        return entries

    async def search(
        self, tag: str, first: int, last: int, most: int, *, notable: bool = False
    ) -> list[tuple[datetime, Entry]]:
        """The newest entries in a stretch of the journal that have the tag, if one is given."""
        query = select(journal.c.at, journal.c.entry).filter_by(campaign=self._key)
        query = query.where(journal.c.seq.between(first, last))
        query = query.where(journal.c.entry.contains(f'"{tag}"', autoescape=True)) if tag else query
        query = query.where(journal.c.notable == true()) if notable else query
        async with self._engine.connect() as connection:
            rows = await connection.execute(query.order_by(journal.c.seq.desc()).limit(most))
        return [(at, ENTRY.validate_json(text)) for at, text in rows]

    async def latest(self, kind: str, part: str = "", most: int | None = None) -> list[str]:
        """The newest records of a kind whose JSON has that part."""
        query = select(records.c.body).filter_by(campaign=self._key, kind=kind).where(records.c.body.contains(part))
        async with self._engine.connect() as connection:
            return [*await connection.scalars(query.order_by(records.c.id.desc()).limit(most))]

    async def _pages(
        self, table: Table, columns: tuple[str, ...], after: tuple[object, ...], **wanted: str
    ) -> AsyncIterator[Sequence[Any]]:
        """All of its rows in a table, in order. No connection is held between pages, which others may need."""
        order = [each for each in table.primary_key if each.name not in ("campaign", *wanted)]
        query = select(*table.c[columns]).filter_by(campaign=self._key, **wanted).order_by(*order).limit(_PAGE)
        while True:
            async with self._engine.connect() as connection:
                rows = (await connection.execute(query.where(tuple_(*order) > after))).all()
            yield rows
            if len(rows) < _PAGE:
                return
            after = tuple(getattr(rows[-1], each.name) for each in order)

    def records(self, kind: str | None = None) -> AsyncIterator[Sequence[Any]]:
        columns = "kind", "id", "body"
        return self._pages(records, columns, (-1,), kind=kind) if kind else self._pages(records, columns, ("", -1))

    def entries(self, after: int = 0) -> AsyncIterator[Sequence[Any]]:
        return self._pages(journal, ("seq", "at", "entry"), (after,))

    async def export(self, packer: Packer) -> bytes | None:
        """All of the campaign, unless that is past the limit. Its lock must be held."""
        for pages, add in ((self.records(), packer.add_records), (self.entries(), packer.add_entries)):
            async for rows in pages:
                await asyncio.to_thread(add, rows)
                if packer.size > ARCHIVE_LIMIT:
                    return None
        return packer.finish()
