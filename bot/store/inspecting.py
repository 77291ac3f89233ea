"""Looking at a database without creating or migrating it."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.backups import SCRATCH_PREFIX, Backups, back_up
from bot.store.database import file_of, location
from bot.store.errors import DamagedRowError, DamageError, DatabaseError
from bot.store.migrating import engine_for_task, revision_of
from bot.store.recovery import is_blank
from bot.store.restoring import verified_copy
from bot.store.schema import REVISION, version
from bot.store.verifying import find_damage


async def examine(url: URL, backups: Backups) -> str:
    """Read the whole database, and return its state as the end of a sentence, such as "will be made"."""
    file = file_of(url)
    if file and not file.exists():
        if not os.access(file.parent, os.W_OK):
            raise DatabaseError(f"The database {file} cannot be made: its folder is missing or read-only.")
        return "will be made at the first start"
    # This transaction is rolled back.
    async with engine_for_task(url) as engine, engine.connect() as connection:
        found = await connection.run_sync(revision_of)
        if file and (await connection.exec_driver_sql("PRAGMA integrity_check")).scalar() != "ok":
            raise DamageError(f"The database {file} is damaged.")
        if found is None:
            if not file:
                await connection.run_sync(version.create, checkfirst=True)
            return "is empty, and will be set up at the first start"
        if found != REVISION:
            await _rehearse_migration(engine, backups)
        elif damaged := await connection.run_sync(find_damage):
            raise DamagedRowError(f"The database {location(url)} is damaged: {damaged} cannot be read.")
        await connection.execute(version.update().values(version_num=found))
    return "is sound and up to date" if found == REVISION else "will be backed up and migrated at the next start"


async def _rehearse_migration(engine: AsyncEngine, backups: Backups) -> None:
    """An older release's rows can be read only once they are migrated, so this migrates and reads a copy."""
    backups.folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=backups.folder) as scratch:
        copy = Path(scratch, "database.db")
        await back_up(engine, copy)
        async with verified_copy(copy, backups, f"The database {location(engine.url)}"):
            pass


async def back_up_as_it_is(url: URL, backups: Backups, path: Path | None) -> Path:
    if await is_blank(url):
        raise DatabaseError(f"There is nothing to back up in {location(url)}. Is this the bot's folder?")
    async with engine_for_task(url) as engine:
        if path is None:
            return await backups.make(engine, "manual")
        await back_up(engine, path)
    return path.absolute()
