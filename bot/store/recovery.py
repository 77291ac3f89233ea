"""Telling a first start from a lost database, and choosing the backup to restore."""

import asyncio
from pathlib import Path

from sqlalchemy import URL, exists, or_, select

from bot.store.backups import Backups
from bot.store.census import Comparison
from bot.store.database import beside, file_of
from bot.store.errors import DatabaseError
from bot.store.migrating import engine_for_task, revision_of
from bot.store.restoring import verified_copy
from bot.store.schema import journal, records, servers


async def is_lost(url: URL, backups: Backups) -> bool:
    """Whether the database is missing or empty, although its backups or its log show that it was in use."""
    # Backups are listed first, because another shard's process may be setting up the database and backing it up.
    files = [file for _, file in backups.made("*")]
    if await is_blank(url):
        file = file_of(url)
        return bool(files) or (file is not None and not is_missing_or_empty(beside(file, "-wal")))
    if await holds_play(url):
        return False
    comparison = await asyncio.to_thread(Comparison, files)
    return any(map(comparison.is_better_than_nothing, files))


async def is_blank(url: URL) -> bool:
    """Whether the database is missing or has none of our tables. A missing file is not created."""
    if (file := file_of(url)) and is_missing_or_empty(file):
        return True
    async with engine_for_task(url) as engine, engine.connect() as connection:
        return await connection.run_sync(revision_of) is None


async def holds_play(url: URL) -> bool:
    """Whether any campaign has left a row in the database, which must have our tables."""
    any_row = or_(*(exists().select_from(table) for table in (journal, records, servers)))
    async with engine_for_task(url) as engine, engine.connect() as connection:
        return bool(await connection.scalar(select(any_row)))


def is_missing_or_empty(file: Path) -> bool:
    """Return whether a SQLite file is missing or has no bytes.

    The file is not opened, since SQLite would delete the log of an empty one.
    """
    return not file.is_file() or file.stat().st_size == 0


async def best_backup(backups: Backups) -> Path | None:
    """Return the newest backup that can be restored and has not lost most of what an older one holds.

    What a restore replaced comes last, since the operator has turned it down once already.
    """
    files = [file for _, file in backups.made("*")]
    comparison = await asyncio.to_thread(Comparison, files)
    turned_down = {file for _, file in backups.made("before-restore")}

    def rank(file: Path) -> tuple[bool, bool, int]:
        position = files.index(file)
        has_lost_play = any(comparison.is_worse(file, older) for older in files[:position])
        return file in turned_down, has_lost_play, -position

    for file in sorted((file for file, census in comparison.sound.items() if census.holds_play), key=rank):
        try:
            async with verified_copy(file, backups):
                return file
        except DatabaseError:
            continue
    return None
