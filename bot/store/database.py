"""Connecting to SQLite or PostgreSQL."""

import sqlite3
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL as URL
from sqlalchemy import Dialect, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.errors import DatabaseError
from bot.store.postgres_address import FILE_PARAMETERS, SYSTEM_AUTHORITIES, asyncpg_options

_POOL: dict[str, Any] = {"hide_parameters": True, "pool_size": 4, "max_overflow": 0, "pool_timeout": None}
"""The connection pool's settings. It never overflows, since opening a connection costs more than waiting."""


def database_url(address: str | URL) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite+aiosqlite")
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        if find_spec("asyncpg") is None:
            raise DatabaseError("PostgreSQL needs its extra: run pip install '.[postgres]' in the project's folder.")
        return url.set(drivername="postgresql+asyncpg")
    raise DatabaseError(
        "The setting database_url must name a SQLite file or a PostgreSQL database, "
        "such as sqlite:///battleaxe.db or postgresql://user:password@host/battleaxe."
    )


def file_url(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path))


def file_of(url: URL) -> Path | None:
    """Return the SQLite file, or None for PostgreSQL."""
    return _path_in(url).absolute() if url.get_backend_name() == "sqlite" else None


def _path_in(url: URL) -> Path:
    return Path((url.database or "").removeprefix(_uri_prefix(url)))


def _uri_prefix(url: URL) -> str:
    return "file:" if "uri" in url.query else ""


def relative_to(folder: Path, url: URL) -> URL:
    """Make the relative paths in an address start at that folder."""
    if file_of(url):
        return url.set(database=f"{_uri_prefix(url)}{folder / _path_in(url)}")
    given = {name: values[-1] for name, values in url.normalized_query.items() if name in FILE_PARAMETERS}
    return url.update_query_dict(
        {name: str(folder / path) for name, path in given.items() if path != SYSTEM_AUTHORITIES}
    )


def beside(file: Path, suffix: str) -> Path:
    """Return a companion of a database file, such as its log. Like SQLite, this follows symbolic links."""
    return Path(f"{file.resolve()}{suffix}")


def open_read_only(file: Path) -> sqlite3.Connection:
    # A file with no log beside it can be read from a folder that cannot be written.
    mode = "mode=ro" if beside(file, "-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{file.absolute().as_uri()}?{mode}", uri=True)


def location(url: URL) -> str:
    """Return where the database is, for a message or the log, without any password."""
    return str(file_of(url) or f"{url.database} on {url.host or url.query.get('host') or 'this machine'}")


def connect(url: URL) -> AsyncEngine:
    if file_of(url):
        # With this isolation level the driver itself says BEGIN IMMEDIATE before a transaction's first write.
        engine = create_async_engine(url, connect_args={"isolation_level": "IMMEDIATE"}, **_POOL)
        event.listen(engine.sync_engine, "connect", _make_durable)
        return engine
    engine = create_async_engine(url.set(query={}), connect_args=asyncpg_options(url), pool_pre_ping=True, **_POOL)
    event.listen(engine.sync_engine, "do_connect", _reach)
    return engine


def _make_durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute("PRAGMA secure_delete=ON")
    # Campaigns are cached above this, and the file's pages below it.
    cursor.execute("PRAGMA cache_size=-500")
    cursor.close()


def _reach(dialect: Dialect, _record: object, arguments: Any, options: Any) -> Any:
    """Open a connection to PostgreSQL, and turn asyncpg's many kinds of failure into one error."""
    try:
        return dialect.connect(*arguments, **options)
    except Exception as error:
        raise ConnectionError(str(error)) from error
