"""Opening a database and bringing its tables up to date."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, func, inspect, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.backups import Backups
from bot.store.database import connect, database_url, file_of, location
from bot.store.errors import OUTAGES, DamageError, DatabaseError, cause_of
from bot.store.schema import FORMAT_OF_REVISION, REVISION, metadata, version
from bot.store.upgrading import upgrade_documents
from bot.store.verifying import UNREADABLE

if TYPE_CHECKING:
    from alembic.config import Config

SCRIPTS = "migrations:"
_ADVISORY_LOCK = 0xBA771EA8E


async def open_database(address: str | URL, backups: Backups | None = None) -> AsyncEngine:
    url = database_url(address)
    async with engine_for_task(url) as engine:
        await migrate(engine, backups or Backups(url))
        if file_of(url):
            async with engine.connect() as connection:
                await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    return connect(url)


@asynccontextmanager
async def engine_for_task(url: URL, called: str = "") -> AsyncIterator[AsyncEngine]:
    """Give an engine for one of the operator's tasks. A database error in the block becomes one plain sentence."""
    engine = connect(url)
    try:
        yield engine
    except (*OUTAGES, _NewerError, _UnreadableRowError) as error:
        failure = DamageError if _shows_damage(error) else DatabaseError
        raise failure(f"{called or f'The database {location(url)}'} cannot be used: {cause_of(error)}.") from error
    finally:
        await engine.dispose()


class _NewerError(Exception):
    pass


class _UnreadableRowError(Exception):
    pass


def _shows_damage(error: Exception) -> bool:
    code = getattr(getattr(error, "orig", None), "sqlite_errorcode", None)
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or isinstance(error, _UnreadableRowError)


async def migrate(engine: AsyncEngine, backups: Backups | None) -> None:
    """Bring the database up to date, wholly or not at all.

    Of processes that start together, the first migrates and the others wait.
    """
    async with engine.begin() as connection:
        if file_of(engine.url):
            # The driver starts no transaction for DDL.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        found = await connection.run_sync(revision_of)
        if found is None:
            await connection.run_sync(metadata.create_all)
            await connection.execute(version.insert().values(version_num=REVISION))
        elif found != REVISION:
            if backups:
                await backups.make(engine, "before-migration")
            try:
                await connection.run_sync(upgrade)
            except UNREADABLE as error:
                raise _UnreadableRowError(f"a row is too damaged to migrate ({cause_of(error)})") from error
        # A write that changes nothing, so that a read-only database fails now and not at the first roll.
        await connection.execute(version.update().values(version_num=REVISION))


def revision_of(connection: Connection) -> str | None:
    """Return the database's revision, or None if it is empty. Refuse a database from a newer release."""
    found: str | None = connection.scalar(select(version)) if inspect(connection).has_table(version.name) else None
    if found not in (None, REVISION):
        from alembic.script import ScriptDirectory

        if all(script.revision != found for script in ScriptDirectory.from_config(_config()).walk_revisions()):
            raise _NewerError("it was written by a newer version of battleaxe, or by one before 1.0")
    return found


def upgrade(connection: Connection) -> None:
    """Migrate the tables with Alembic, and then the documents in them with the upgrade steps."""
    from alembic import command

    version_before = FORMAT_OF_REVISION[revision_of(connection) or REVISION]
    command.upgrade(_config(connection), "head")
    upgrade_documents(connection, version_before)


def _config(connection: Connection | None = None) -> "Config":
    # Alembic takes 12 MB, which only a start that migrates has to pay.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    return config
