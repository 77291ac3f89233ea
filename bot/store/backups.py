"""Copies of the database, made while it is in use. Each is a SQLite file, whatever it was copied from."""

import asyncio
import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any

from sqlalchemy import URL, MetaData, Table, event, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.census import Comparison
from bot.store.database import connect, file_of, file_url
from bot.store.errors import OUTAGES, DatabaseError, cause_of

log = logging.getLogger(__name__)

OTHERS_LAST = timedelta(days=30)
"""How long a backup is kept if it was made before a migration or a restore, or by a rescue."""
SCRATCH_PREFIX = "battleaxe-scratch-"
"""The start of the name of a folder in which a backup is being tried out."""
_STAMP = "%Y%m%dT%H%M%SZ"
_SUFFIXES = ("-wal", "-shm", "-journal", "")
"""A database that a restore set aside may have its logs with it."""


class Backups:
    """The folder of a database's backups, which keeps a set number of daily ones."""

    def __init__(self, url: URL, folder: Path | None = None, kept: int = 0) -> None:
        file = file_of(url)
        self.folder = (folder or (file.parent if file else Path()) / "backups").absolute()
        self._name, self._kept = file.stem if file else "battleaxe", kept
        self._compared_on: date | None = None

    def path_for(self, reason: str, now: datetime | None = None) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        times = ((now or datetime.now(UTC)) + timedelta(seconds=later) for later in count())
        paths = (self.folder / f"{self._name}.{reason}.{at:{_STAMP}}.db" for at in times)
        return next(path for path in paths if not path.exists())

    def made(self, reason: str) -> list[tuple[datetime, Path]]:
        """Return the backups that are in the folder, oldest first."""
        files = self.folder.glob(f"*.{reason}.{'[0-9]' * 8}T{'[0-9]' * 6}Z.db")
        own = (file for file in files if file.name.rsplit(".", 3)[0] == self._name)
        return sorted((datetime.fromisoformat(file.name.split(".")[-2]), file) for file in own)

    async def make(self, engine: AsyncEngine, reason: str, now: datetime | None = None) -> Path:
        with _failing_as(self.folder):
            path = self.path_for(reason, now)
        await back_up(engine, path)
        return path

    async def rotate(self, engine: AsyncEngine, now: datetime) -> Path | None:
        """Make today's backup if it is due, and only then delete the old ones that newer ones have replaced."""
        due = self._kept and all(at.date() != now.date() for at, _ in self.made("daily"))
        self._clear_leftovers(now)
        path = await self.make(engine, "daily", now) if due else None
        # Comparing reads every backup, so it is done once a day.
        if path or self._compared_on != now.date():
            if held := await asyncio.to_thread(self._delete_replaced, now):
                log.error(
                    "These backups are kept past their time, because the newer ones are damaged or have lost most of "
                    "their play: %s. Stop the bot and restore the last of them, or delete them if the loss was meant.",
                    ", ".join(map(str, held)),
                )
            self._compared_on = now.date()
        return path

    def shelve(self) -> Path | None:
        """Move every backup into a new subfolder, out of rotation's reach. Return it, or None if there is no backup."""
        files = [file for _, file in self.made("*")]
        if not files:
            return None
        shelf = self.folder / f"{self._name}.earlier.{datetime.now(UTC):{_STAMP}}"
        with _failing_as(shelf):
            shelf.mkdir()
            for part in (Path(f"{file}{suffix}") for file in files for suffix in _SUFFIXES):
                if part.exists():
                    part.rename(shelf / part.name)
        return shelf

    def _clear_leftovers(self, now: datetime) -> None:
        """Delete the copies that a crash left half made, which would otherwise keep erased data for ever."""
        for partial in self.folder.glob(f"{self._name}.daily.*.partial*"):
            partial.unlink()
        # Another command may be at work on these.
        for partial in self.folder.glob(f"{self._name}.*.partial*"):
            if _is_abandoned(partial, now):
                partial.unlink()
        for scratch in self.folder.glob(f"{SCRATCH_PREFIX}*"):
            if _is_abandoned(scratch, now):
                shutil.rmtree(scratch)

    def _delete_replaced(self, now: datetime) -> list[Path]:
        """Return the backups that are old enough to go, but are better than the daily ones made since."""
        daily = self.made("daily")
        surplus = daily[: -self._kept] if self._kept else []
        expired = [(at, file) for at, file in self.made("before-*") + self.made("rescued") if now - at > OTHERS_LAST]
        if not surplus and not expired:
            return []
        comparison, held = Comparison([file for _, file in daily + expired]), []
        for made_at, file in sorted(surplus + expired):
            newer = [other for at, other in daily if at > made_at]
            needed = self._kept if (made_at, file) in surplus else 1
            if not newer or comparison.is_replaced(file, newer, needed):
                for suffix in _SUFFIXES:
                    Path(f"{file}{suffix}").unlink(missing_ok=True)
            else:
                held.append(file)
        return held


def _is_abandoned(path: Path, now: datetime) -> bool:
    return now - datetime.fromtimestamp(path.stat().st_mtime, UTC) > timedelta(days=1)


async def back_up(engine: AsyncEngine, path: Path) -> None:
    """Copy the database into a SQLite file as it is at one moment, while others go on writing."""
    with _failing_as(path), whole_or_absent(path) as partial:
        if source := file_of(engine.url):
            _check_room(source, path)
            async with engine.connect() as connection:
                await connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        else:
            await _copy_to_file(engine, partial)


def _check_room(source: Path, path: Path) -> None:
    """Refuse a backup that would fill the disk."""
    if shutil.disk_usage(path.parent).free < 1.5 * source.stat().st_size:
        raise OSError("there is too little room on its disk")


async def _copy_to_file(engine: AsyncEngine, path: Path) -> None:
    # The tables are read as they are, since they may be about to be migrated.
    found, file = MetaData(), connect(file_url(path))
    event.listen(found, "column_reflect", _generic)
    try:
        async with engine.connect() as source, file.begin() as target:
            await source.execution_options(isolation_level="REPEATABLE READ")
            await source.run_sync(found.reflect)
            await target.run_sync(found.create_all)
            await copy_rows(found.sorted_tables, source, target)
    finally:
        await file.dispose()


def _generic(_inspector: object, _table: object, column: dict[str, Any]) -> None:
    column["type"] = column["type"].as_generic()


async def copy_rows(tables: Iterable[Table], source: AsyncConnection, target: AsyncConnection) -> None:
    for table in tables:
        async with source.stream(select(table)) as rows:
            async for batch in rows.mappings().partitions(500):
                await target.execute(table.insert(), [*map(dict, batch)])


@contextmanager
def whole_or_absent(path: Path) -> Iterator[Path]:
    """Give a file to write, which is moved to the path only once it is complete and on disk."""
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _failing_as(path: Path) -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        raise DatabaseError(f"A backup cannot be written to {path}: {cause_of(error)}.") from error
