"""Looking things up in what is not cached: the journal, and archived records."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Table, func, or_, select, true, tuple_
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.archive import ARCHIVE_LIMIT, LINE_LIMIT, Packer
from bot.store.entries import CHANGES, ENTRY
from bot.store.json_sql import list_holds, number_in, text_in
from bot.store.schema import journal, records, undo
from rules.journal.undo import UNDO_DEPTH
from rules.model.journal import Change, JournalEntry
from rules.model.personal import NOBODY

_PAGE = 250
_AUTHOR = number_in(journal.c.entry, "user")


class Past:
    """Queries on the journal and archived records of one campaign, whose last act has the number `seq`."""

    def __init__(self, engine: AsyncEngine, key: str, seq: int) -> None:
        self._engine, self._key, self._seq = engine, key, seq

    async def within_reach(self, first: int = 0) -> tuple[list[JournalEntry], set[int]]:
        """Return the entries from `first` on that undo can reach, and the numbers of those with undo data.

        The entries come oldest first. Their undo data can be large, so `changes_of` reads it one act at a time.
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

    async def search(
        self, tag: str, first: int, last: int, most: int, *, notable: bool = False
    ) -> list[tuple[datetime, JournalEntry]]:
        """Return the newest entries numbered from `first` to `last`, with their times. A tag narrows the search."""
        query = select(journal.c.at, journal.c.entry).filter_by(campaign=self._key)
        query = query.where(journal.c.seq.between(first, last))
        query = query.where(list_holds(journal.c.entry, "tags", tag)) if tag else query
        query = query.where(journal.c.notable == true()) if notable else query
        async with self._engine.connect() as connection:
            rows = await connection.execute(query.order_by(journal.c.seq.desc()).limit(most))
        return [(at, ENTRY.validate_json(text)) for at, text in rows]

    async def latest(self, kind: str, user: int | None = None, most: int | None = None) -> list[str]:
        """Return the JSON of the newest records of a kind, of one user or of all."""
        query = select(records.c.body).filter_by(campaign=self._key, kind=kind)
        query = query.where(number_in(records.c.body, "user") == user) if user else query
        async with self._engine.connect() as connection:
            return [*await connection.scalars(query.order_by(records.c.id.desc()).limit(most))]

    async def count_records(self) -> dict[str, int]:
        """Return how many records of each kind there are."""
        query = select(records.c.kind, func.count()).filter_by(campaign=self._key).group_by(records.c.kind)
        async with self._engine.connect() as connection:
            return dict((await connection.execute(query)).all())

    async def play_of_others(self, user: int) -> list[JournalEntry]:
        """Return the latest acts by anyone but that user."""
        return await self._acts(_AUTHOR.not_in([user, NOBODY]), most=_PAGE)

    async def has_played(self, user: int, last: int) -> bool:
        """Return whether the user made an act in the journal up to the entry numbered `last`."""
        return bool(await self._acts(_AUTHOR.in_([user]), journal.c.seq <= last, most=1))

    async def _acts(self, *conditions: ColumnElement[bool], most: int) -> list[JournalEntry]:
        """Return the newest entries that meet the conditions, without those that only asked or held something."""
        has_words = or_(*(text_in(journal.c.entry, field).is_not(None) for field in ("summary", "secret")))
        query = select(journal.c.entry).filter_by(campaign=self._key).where(has_words, *conditions)
        async with self._engine.connect() as connection:
            texts = await connection.scalars(query.order_by(journal.c.seq.desc()).limit(most))
        return [ENTRY.validate_json(text) for text in texts]

    async def _pages(
        self, table: Table, columns: tuple[str, ...], after: tuple[object, ...], **wanted: str
    ) -> AsyncIterator[Sequence[Any]]:
        """Yield the campaign's rows of a table in order, a page at a time, holding no connection between pages."""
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
        """Yield pages of the campaign's records, of one kind or of all."""
        columns = "kind", "id", "body"
        return self._pages(records, columns, (-1,), kind=kind) if kind else self._pages(records, columns, ("", -1))

    def entries(self, after: int = 0) -> AsyncIterator[Sequence[Any]]:
        """Yield pages of the journal's rows, oldest first, from after the entry numbered `after`."""
        return self._pages(journal, ("seq", "at", "entry"), (after,))

    async def export(self, packer: Packer, most_bytes: int) -> bytes | None:
        """Return the campaign as a file, unless that would be too large to send or import. Its lock must be held."""
        for pages, add in ((self.records(), packer.add_records), (self.entries(), packer.add_entries)):
            async for rows in pages:
                await asyncio.to_thread(add, rows)
                if packer.size > ARCHIVE_LIMIT or packer.lines > LINE_LIMIT or packer.packed_size > most_bytes:
                    return None
        content = packer.finish()
        return content if len(content) <= most_bytes else None
