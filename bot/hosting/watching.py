"""Watching a running bot's SQLite files, and saving what can be saved when they are lost."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from bot.hosting.storage import Storage
from bot.store.campaigns import Store
from bot.store.errors import DatabaseError, cause_of
from bot.store.file_guard import FileGuard, loss_note
from bot.store.migrating import open_database

log = logging.getLogger(__name__)

LOOK_INTERVAL = 1
RETRY_INTERVAL = 60


@asynccontextmanager
async def watched_store(storage: Storage) -> AsyncIterator[Store]:
    """Open the store, and close it afterwards. In between, nothing is written to files that have been lost."""
    store = Store(await open_database(storage.url, storage.backups))
    if storage.file is None:
        try:
            yield store
        finally:
            await store.close()
        return
    try:
        guard = FileGuard(storage.file, store.engine)
    except (sqlite3.Error, OSError) as error:
        raise DatabaseError(f"The database {storage.file} cannot be used: {cause_of(error)}.") from error
    with closing(guard):
        watch = _Watch(storage, storage.file, store, guard)
        watching = asyncio.create_task(watch.run())
        try:
            yield store
        finally:
            watch.stopping.set()
            await watching
            await store.close()
        if loss := guard.loss():
            raise DatabaseError(f"{loss}. {await storage.restore_advice()}")


class _Watch:
    def __init__(self, storage: Storage, file: Path, store: Store, guard: FileGuard) -> None:
        self._storage, self._file, self._store, self._guard = storage, file, store, guard
        self.stopping = asyncio.Event()

    async def run(self) -> None:
        """Return once a loss has been dealt with, or the bot stops. It takes a last look as the bot stops."""
        while not (loss := self._guard.loss()):
            if self.stopping.is_set():
                return
            await self._wait(LOOK_INTERVAL)
        log.critical("%s. Every action is refused from now on.", loss)
        # The folder may have gone too, and then a start fails without the note.
        with suppress(OSError):
            loss_note(self._file).write_text(f"{loss}.\n", encoding="utf-8")
        if not self._guard.can_rescue():
            log.critical("Nothing can be rescued from it. Stop the bot. %s", await self._storage.restore_advice())
            return
        while not await self._rescue() and not self.stopping.is_set():
            await self._wait(RETRY_INTERVAL)

    async def _rescue(self) -> bool:
        try:
            path = self._storage.backups.path_for("rescued")
            # A transaction that was already being committed belongs in the copy.
            async with self._store.writer.turn:
                await asyncio.to_thread(self._guard.rescue, path)
        except (sqlite3.Error, OSError) as error:
            log.critical(
                "The database cannot be rescued into %s: %s. This is tried each minute until the bot stops.",
                self._storage.backups.folder,
                cause_of(error),
            )
            return False
        log.critical("Everything was rescued. Stop the bot, and run `%s`.", self._storage.command("restore", path))
        return True

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.stopping.wait(), seconds)
