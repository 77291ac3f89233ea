"""Looking at a database without creating or migrating it."""

import os
from pathlib import Path

from sqlalchemy import URL, inspect

from bot.store.backups import Backups, back_up
from bot.store.database import file_of, location
from bot.store.errors import DatabaseError
from bot.store.migrating import revision_of, using
from bot.store.schema import REVISION, version


async def examine(url: URL) -> str:
    """The rest of a sentence about it."""
    file = file_of(url)
    if file and not file.exists():
        if not os.access(file.parent, os.W_OK):
            raise DatabaseError(f"The database {file} cannot be made: its folder is missing or read-only.")
        return "will be made at the first start"
    # This transaction is rolled back.
    async with using(url) as engine, engine.connect() as connection:
        found = await connection.run_sync(revision_of)
        if file and (await connection.exec_driver_sql("PRAGMA integrity_check")).scalar() != "ok":
            raise DatabaseError(f"The database {file} is damaged. Restore a backup with `battleaxe restore`.")
        if found is None:
            if not file:
                await connection.run_sync(version.create, checkfirst=True)
            return "is empty, and will be set up at the first start"
        await connection.execute(version.update().values(version_num=found))
    return "is sound and up to date" if found == REVISION else "will be backed up and migrated at the next start"


async def back_up_as_it_is(url: URL, backups: Backups, path: Path | None) -> Path:
    missing = DatabaseError(f"There is nothing to back up in {location(url)}. Is this the bot's folder?")
    if (file := file_of(url)) and not file.exists():
        raise missing
    async with using(url) as engine:
        async with engine.connect() as connection:
            if not await connection.run_sync(lambda opened: inspect(opened).has_table(version.name)):
                raise missing
        if path is None:
            return await backups.make(engine, "manual")
        await back_up(engine, path)
    return path.absolute()
