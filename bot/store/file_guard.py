"""Noticing that the files of an open SQLite database have been deleted, replaced or cut short.

SQLite does not notice. It goes on writing to the files that it has open, which vanish when the process ends.
The offsets here are those of https://sqlite.org/fileformat2.html and https://sqlite.org/walformat.html.
"""

import os
import secrets
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import event
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.backups import whole_or_absent
from bot.store.database import beside
from bot.store.errors import FileLostError

_HEADER_SIZE = 100
_JOURNAL_MODE, _SCHEMA_COOKIE, _USER_VERSION = slice(18, 20), slice(40, 44), slice(60, 64)
_WAL_MODE = b"\x02\x02"
_INDEX_HEADER_SIZE = 48
_FRAME_COUNT = slice(16, 20)
_FRAME_HEADER_SIZE = 24


class FileGuard:
    """Once the files are lost, the engine refuses every transaction for as long as the process lives.

    Close it only after the engine: on POSIX, closing any handle of a file drops all of the process's locks on it.
    """

    def __init__(self, file: Path, engine: AsyncEngine) -> None:
        self._file = file.resolve()
        self._log, self._index = beside(file, "-wal"), beside(file, "-shm")
        self._loss: str | None = None
        self._handles = ExitStack()
        # This connection keeps the files alive after they are deleted, which is what makes a rescue possible.
        self._connection = self._handles.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        mark = self._mark_as_ours()
        self._page_size: int = self._connection.execute("PRAGMA page_size").fetchone()[0]
        self._open: dict[Path, BinaryIO] = {
            path: self._handles.enter_context(path.open("rb", buffering=0))
            for path in (self._file, self._log, self._index)
        }
        header = self._read(self._file, _HEADER_SIZE)
        # Another program that is reading can delay the moment at which the mark reaches the main file.
        self._marks = (mark, header[_USER_VERSION])
        self._size, self._cookie = self._size_of(self._file), header[_SCHEMA_COOKIE]
        for moment in ("do_connect", "begin", "commit"):
            event.listen(engine.sync_engine, moment, self._refuse_if_lost)

    def close(self) -> None:
        self._handles.close()

    def loss(self) -> str | None:
        """Say what has happened to the files, or return None while they are as SQLite left them."""
        self._loss = self._loss or self._missing_file() or self._changed_content()
        return self._loss

    def can_rescue(self) -> bool:
        """Whether the open files still hold the database. They do not if they were written over or cut short."""
        return self._changed_content() is None

    def rescue(self, path: Path) -> None:
        """Copy the database out of the open files. This blocks, so use a thread."""
        with whole_or_absent(path) as partial:
            self._connection.execute("VACUUM INTO ?", [str(partial)])
        if not self._is_in_place(self._file):
            # SQLite would apply our log to whatever file has taken the database's place, and so ruin it.
            for stale in filter(self._is_in_place, (self._log, self._index)):
                stale.unlink()

    def _mark_as_ours(self) -> bytes:
        """Put a random number in the file's header, which tells it from any older copy that is written over it."""
        mark = secrets.randbits(31)
        self._connection.execute(f"PRAGMA user_version={mark}")
        self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        return mark.to_bytes(4, "big")

    def _refuse_if_lost(self, *_: object) -> None:
        if loss := self.loss():
            raise FileLostError(loss)

    def _missing_file(self) -> str | None:
        for path in self._open:
            if not self._is_in_place(path):
                return f"{path} was deleted, moved or replaced while the bot ran"
        return None

    def _changed_content(self) -> str | None:
        size, header = self._size_of(self._file), self._read(self._file, _HEADER_SIZE)
        # Only VACUUM makes the file smaller, and it changes the schema cookie.
        shrunk = size < self._size and header[_SCHEMA_COOKIE] == self._cookie
        if shrunk or header[_JOURNAL_MODE] != _WAL_MODE or header[_USER_VERSION] not in self._marks:
            return f"{self._file} was written over or cut short while the bot ran"
        if size != self._size:
            self._size, self._cookie = size, header[_SCHEMA_COOKIE]
        if self._log_is_short():
            return f"{self._log} was cut short while the bot ran"
        return None

    def _log_is_short(self) -> bool:
        index = self._read(self._index, _INDEX_HEADER_SIZE)
        frames = int.from_bytes(index[_FRAME_COUNT], sys.byteorder)
        short = self._size_of(self._log) < frames * (self._page_size + _FRAME_HEADER_SIZE)
        # A checkpoint on another thread may have emptied the log since the index was read.
        return short and index == self._read(self._index, _INDEX_HEADER_SIZE)

    def _is_in_place(self, path: Path) -> bool:
        try:
            return os.path.samestat(path.stat(), os.fstat(self._open[path].fileno()))
        except (FileNotFoundError, NotADirectoryError):
            return False

    def _size_of(self, path: Path) -> int:
        return os.fstat(self._open[path].fileno()).st_size

    def _read(self, path: Path, size: int) -> bytes:
        handle = self._open[path]
        handle.seek(0)
        return handle.read(size)


def loss_note(file: Path) -> Path:
    """Return the file in which a bot that lost its database says so. While it exists, the bot does not start."""
    return beside(file, ".lost")
