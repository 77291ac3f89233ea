"""Looking things up in what is not cached: the journal, and archived records."""

import asyncio
from datetime import datetime

from sqlalchemy import select, true
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.archive import ARCHIVE_LIMIT, Packer
from bot.store.entries import CHANGES, ENTRY
from bot.store.schema import journal, records, undo
from rules.model.journal import Entry
from rules.play.undo import UNDO_DEPTH


class Past:
    """Of one campaign, whose last act is `seq`."""

    def __init__(self, engine: AsyncEngine, key: str, seq: int) -> None:
        self._engine, self._key, self._seq = engine, key, seq

    async def recent(self, first: int = 0) -> list[Entry]:
        """The entries from that one on that are within reach of undo, oldest first, with their undo data."""
        same_act = (
            (undo.c.campaign == journal.c.campaign)
            & (undo.c.slot == journal.c.seq % UNDO_DEPTH)
            & (undo.c.seq == journal.c.seq)
        )
        query = (
            select(journal.c.entry, undo.c.changes)
            .outerjoin_from(journal, undo, same_act)
            .where(journal.c.campaign == self._key, journal.c.seq > max(first - 1, self._seq - UNDO_DEPTH))
            .order_by(journal.c.seq)
        )
        entries = []
        async with self._engine.connect() as connection:
            for row in await connection.execute(query):
                entries.append(ENTRY.validate_json(row.entry))
                entries[-1].changes = CHANGES.validate_json(row.changes or "[]")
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

    async def export(self, packer: Packer) -> bytes | None:
        """All of the campaign, unless that is past the limit."""
        stored = select(records.c.kind, records.c.body).order_by(records.c.kind, records.c.id)
        entries = select(journal.c.at, journal.c.entry).order_by(journal.c.seq)
        for query, add in ((stored, packer.add_records), (entries, packer.add_entries)):
            async with (
                self._engine.connect() as connection,
                connection.stream(query.filter_by(campaign=self._key)) as rows,
            ):
                async for batch in rows.partitions(1000):
                    await asyncio.to_thread(add, batch)
                    if packer.size > ARCHIVE_LIMIT:
                        return None
        return packer.finish()
