import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store.campaigns import Store
from bot.store.errors import FileLostError
from bot.store.file_guard import FileGuard
from bot.store.migrating import open_database
from bot.store.schema import put, trackers
from tests.support.stored import sql


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data/games.db"


@pytest.fixture
async def guarded(file):
    """A guarded store with one row. `older.db` is a copy of its file from before that."""
    store = Store(await open_database(f"sqlite:///{file}"))
    shutil.copy(file, file.with_name("older.db"))
    with closing(FileGuard(file, store.engine)) as guard:
        await write(store, 1)
        yield store, guard
        await store.close()


async def write(store, number, caption="kept"):
    row = {"campaign": "s1", "channel": number, "message": 1, "caption": caption}
    await store.writer.store({number: (put(trackers), row)})


RESCUABLE = {
    "file deleted": lambda file: file.unlink(),
    "log deleted": lambda file: file.with_name("games.db-wal").unlink(),
    "index deleted": lambda file: file.with_name("games.db-shm").unlink(),
    "file moved": lambda file: file.rename(file.with_name("moved.db")),
    "file replaced": lambda file: file.with_name("older.db").replace(file),
    "folder deleted": lambda file: shutil.rmtree(file.parent),
}
RUINOUS = {
    "file emptied": lambda file: os.truncate(file, 0),
    "file cut short": lambda file: os.truncate(file, 8192),
    "log emptied": lambda file: os.truncate(f"{file}-wal", 0),
    "older copy written over it": lambda file: shutil.copyfile(file.with_name("older.db"), file),
}


@pytest.mark.parametrize("mishap", RESCUABLE)
async def test_files_that_are_still_open_are_rescued_without_the_refused_write(guarded, file, tmp_path, mishap):
    store, guard = guarded
    RESCUABLE[mishap](file)
    with pytest.raises(FileLostError):
        await write(store, 2)
    assert guard.can_rescue()
    guard.rescue(tmp_path / "rescued.db")
    assert await sql(f"sqlite:///{tmp_path}/rescued.db", "SELECT channel FROM trackers") == [(1,)]


@pytest.mark.parametrize("mishap", RUINOUS)
async def test_files_that_were_changed_in_place_refuse_writes_and_are_not_rescued(guarded, file, mishap):
    store, guard = guarded
    RUINOUS[mishap](file)
    with pytest.raises(FileLostError):
        await write(store, 2)
    assert not guard.can_rescue()


async def test_a_transaction_during_which_the_file_goes_is_rolled_back(guarded, file, tmp_path):
    async def delete_both():
        async with store.engine.begin() as connection:
            await connection.execute(trackers.delete())
            file.unlink()

    store, guard = guarded
    with pytest.raises(FileLostError):
        await delete_both()
    guard.rescue(tmp_path / "rescued.db")
    assert await sql(f"sqlite:///{tmp_path}/rescued.db", "SELECT channel FROM trackers") == [(1,)]


async def test_checkpoints_and_a_vacuum_by_another_program_are_no_loss(guarded, file):
    def maintain(*statements):
        with closing(sqlite3.connect(file, isolation_level=None)) as other:
            for statement in statements:
                other.execute(statement).fetchall()

    store, guard = guarded
    for number in range(2, 30):
        checkpoint = f"PRAGMA wal_checkpoint({('PASSIVE', 'RESTART', 'TRUNCATE')[number % 3]})"
        await asyncio.gather(write(store, number, "x" * 100_000), asyncio.to_thread(maintain, checkpoint))
    grown = file.stat().st_size
    maintain("DELETE FROM trackers", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)")
    await write(store, 1)
    assert (guard.loss(), file.stat().st_size < grown) == (None, True)
