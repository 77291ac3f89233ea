"""Keeping a second process off a SQLite database. Each caches campaigns, so two would serve stale sheets."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL

from bot.store.database import beside, file_of
from bot.store.errors import DatabaseError

IN_USE = "The database is in use. Stop the bot first."
_LOOK_INTERVAL = 1


@contextmanager
def sole_use(url: URL, refusal: str = IN_USE) -> Iterator[None]:
    """Hold the database's lock, or raise `refusal`. PostgreSQL can be shared, and has no such lock.

    The lock is a transaction on an empty SQLite file beside the database. That works on every system, ends with the
    process however it ends, and leaves the database itself open to `backup` and `check`.
    """
    with ExitStack() as stack:
        if file := file_of(url):
            try:
                lock = sqlite3.connect(lock_file(file), timeout=0, isolation_level=None)
                stack.enter_context(closing(lock))
                lock.execute("PRAGMA journal_mode=OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise DatabaseError(refusal) from error
                raise DatabaseError(
                    f"The database {file} cannot be used: its lock {lock_file(file)} cannot be opened."
                ) from error
        yield


def lock_file(file: Path) -> Path:
    return beside(file, ".lock")


async def keep_sole_use(url: URL) -> None:
    """Until cancelled, take the lock again whenever its file is deleted, which would let a second process in."""
    with ExitStack() as locks:
        while file := file_of(url):
            await asyncio.sleep(_LOOK_INTERVAL)
            with suppress(DatabaseError, OSError):
                if not lock_file(file).exists():
                    locks.enter_context(sole_use(url))
