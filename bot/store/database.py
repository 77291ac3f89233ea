"""Connecting to SQLite or PostgreSQL."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Dialect, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.errors import DatabaseError

APPLICATION = "battleaxe"
"""How our connections appear to PostgreSQL."""
_POOL: dict[str, Any] = {"hide_parameters": True, "pool_size": 4, "max_overflow": 0, "pool_timeout": None}
"""Opening one more for a moment costs more than waiting."""


def database_url(address: str) -> URL:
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
    """None for PostgreSQL."""
    return Path(url.database or "").absolute() if url.get_backend_name() == "sqlite" else None


def location(url: URL) -> str:
    """Without any password."""
    return str(file_of(url) or f"{url.database} on {url.host or 'this machine'}")


def connect(url: URL) -> AsyncEngine:
    if file_of(url):
        # With this isolation level the driver itself says BEGIN IMMEDIATE before a transaction's first write.
        engine = create_async_engine(url, connect_args={"isolation_level": "IMMEDIATE"}, **_POOL)
        event.listen(engine.sync_engine, "connect", _make_durable)
        return engine
    options: dict[str, Any] = {
        "timeout": 10,
        "command_timeout": 300,
        "server_settings": {"application_name": APPLICATION},
    }
    # asyncpg reads libpq's options, such as sslmode, only from an address.
    query = {"sslmode" if key == "ssl" else key: each for key, each in url.query.items() if key != "connect_timeout"}
    options["dsn"] = f"postgresql://?{urlencode(query, doseq=True)}"
    engine = create_async_engine(url.set(query={}), connect_args=options, pool_pre_ping=True, **_POOL)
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
    """asyncpg has many kinds of error for this, and SQLAlchemy passes them on unwrapped."""
    try:
        return dialect.connect(*arguments, **options)
    except Exception as error:
        raise ConnectionError(str(error)) from error
