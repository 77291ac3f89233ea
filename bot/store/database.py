"""Opening the database and bringing it up to date."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.migrating import NewerError, migrate

_CONNECTIONS = 4
"""Each has a thread and a page cache, and opening one for a moment costs more than waiting."""


class DatabaseError(Exception):
    """The database cannot be used. The text is one sentence for the operator."""


async def open_database(address: str) -> AsyncEngine:
    url = _sqlite_url(address)
    # With this isolation level the driver itself says BEGIN IMMEDIATE before a transaction's first write.
    engine = create_async_engine(
        url,
        hide_parameters=True,
        max_overflow=0,
        pool_size=_CONNECTIONS,
        pool_timeout=None,
        connect_args={"isolation_level": "IMMEDIATE"},
    )
    event.listen(engine.sync_engine, "connect", _make_durable)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(migrate)
    except (DBAPIError, NewerError) as error:
        await engine.dispose()
        cause = error.orig if isinstance(error, DBAPIError) else "it was written by a newer version of battleaxe"
        raise DatabaseError(f"The database {location(url)} cannot be used: {cause}.") from error
    return engine


def location(url: URL) -> Path:
    return Path(url.database or "").absolute()


def _sqlite_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseError("The setting database_url must name a SQLite file, such as sqlite:///battleaxe.db.")
    return url.set(drivername="sqlite+aiosqlite")


def _make_durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    # Campaigns are cached above this, and the file's pages below it.
    cursor.execute("PRAGMA cache_size=-500")
    cursor.close()
