"""Putting a backup in place of a database."""

import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.backups import SCRATCH_PREFIX, Backups, copy_rows, whole_or_absent
from bot.store.database import file_of, file_url, open_read_only
from bot.store.errors import DamagedRowError, DatabaseError, cause_of
from bot.store.file_guard import loss_note
from bot.store.locking import IN_USE, sole_use
from bot.store.migrating import engine_for_task, migrate, revision_of
from bot.store.postgres_address import APPLICATION
from bot.store.schema import metadata
from bot.store.verifying import find_damage

_LOGS = ("-wal", "-journal")
_OTHERS = text(
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()"
).bindparams(name=APPLICATION)


async def restore(backup: Path, url: URL, backups: Backups, *, accept_damage: bool = False) -> Path | None:
    """Put a copy of the backup in place of the database. Return where the old database is kept, if there was one."""
    async with verified_copy(backup, backups, accept_damage=accept_damage) as source:
        if file := file_of(url):
            file.parent.mkdir(parents=True, exist_ok=True)
            with sole_use(url):
                return await _into_file(source, file.resolve(), backups)
        return await _into_server(source, url, backups)


@asynccontextmanager
async def verified_copy(
    backup: Path, backups: Backups, called: str = "", *, accept_damage: bool = False
) -> AsyncIterator[AsyncConnection]:
    """Open a migrated copy of a backup, once every row of it has been read. `called` names it in a refusal."""
    called = called or f"The backup {backup}"
    try:
        backups.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=backups.folder) as scratch:
            copy = _checked_copy(backup, Path(scratch, "backup.db"))
            async with engine_for_task(file_url(copy), called) as engine:
                async with engine.connect() as source:
                    if await source.run_sync(revision_of) is None:
                        raise DatabaseError(f"{backup} is not a backup of battleaxe.")
                await migrate(engine, None)
                async with engine.connect() as source:
                    if not accept_damage and (damaged := await source.run_sync(find_damage)):
                        raise DamagedRowError(f"{called} is damaged: {damaged} cannot be read.")
                    yield source
    except OSError as error:
        raise DatabaseError(f"{error.filename or backup} cannot be used: {cause_of(error)}.") from error


def _checked_copy(backup: Path, copy: Path) -> Path:
    """Copy a backup and check the copy.

    SQLite does the copying, since a database that was in use has its latest acts in a second file.
    """
    backup.stat()
    try:
        with closing(open_read_only(backup)) as source:
            if source.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            source.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.Error as error:
        raise DatabaseError(f"The backup {backup} cannot be used: {error}.") from error
    return copy


async def _load(source: AsyncConnection, target: AsyncConnection) -> None:
    await target.run_sync(metadata.drop_all)
    await target.run_sync(metadata.create_all)
    await copy_rows(metadata.sorted_tables, source, target)


async def _into_server(source: AsyncConnection, url: URL, backups: Backups) -> Path | None:
    async with engine_for_task(url) as engine:
        async with engine.connect() as target:
            if await target.scalar(_OTHERS):
                raise DatabaseError(IN_USE)
            found = await target.run_sync(revision_of)
        kept = await backups.make(engine, "before-restore") if found else None
        async with engine.begin() as target:
            await _load(source, target)
    return kept


async def _into_file(source: AsyncConnection, file: Path, backups: Backups) -> Path | None:
    with whole_or_absent(file) as partial:
        async with engine_for_task(file_url(partial)) as engine, engine.begin() as target:
            await _load(source, target)
        kept = _set_aside(file, backups)
    loss_note(file).unlink(missing_ok=True)
    return kept


def _set_aside(file: Path, backups: Backups) -> Path | None:
    """Keep the database that is being replaced. It is moved unread, since it may be too damaged to read."""
    kept = backups.path_for("before-restore")
    has_content = file.exists() and file.stat().st_size > 0
    if has_content:
        try:
            # This folds the log into the file, and fails while anyone else has it open.
            with closing(sqlite3.connect(file, timeout=0)) as connection:
                connection.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DatabaseError(IN_USE) from error
        shutil.copyfile(file, kept)
    elif any(Path(f"{file}{suffix}").exists() for suffix in _LOGS):
        # Rotation finds a log that is set aside only through the file that it belongs to.
        kept.touch()
    for suffix in _LOGS:
        if (log := Path(f"{file}{suffix}")).exists():
            shutil.move(log, f"{kept}{suffix}")
    Path(f"{file}-shm").unlink(missing_ok=True)
    return kept if has_content else None
