import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from bot.store import campaigns
from bot.store.campaigns import ReplayError, StaleError, Store
from bot.store.database import DatabaseError, open_database
from bot.store.migrating import upgrade
from bot.store.schema import REVISION, metadata
from rules.model.journal import Change, Entry


@pytest.fixture
async def connect(tmp_path):
    stores = []

    async def connect():
        stores.append(Store(await open_database(f"sqlite:///{tmp_path}/test.db")))
        return stores[-1]

    yield connect
    for store in stores:
        await store.close()


async def write(store, key, body, interaction):
    stored = await store.load(key)
    changes = [Change("player", 2**62, None, body)]
    store.stage(stored, Entry(stored.seq + 1, 1, body, None, {}, False, 1, 1, [], changes), changes, interaction, 0)
    await store.confirm(stored, interaction)


async def body(store, key):
    return (await store.load(key)).records["player"].get(2**62)


def test_the_migrations_make_the_schema():
    with create_engine("sqlite://").begin() as connection:
        upgrade(connection)
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert (compare_metadata(context, metadata), context.get_current_revision()) == ([], REVISION)


async def test_the_file_is_durable(tmp_path):
    engine = await open_database(f"sqlite+aiosqlite:///{tmp_path}/test.db")
    async with engine.connect() as connection:
        settings = [
            (await connection.exec_driver_sql(f"PRAGMA {name}")).scalar() for name in ("journal_mode", "synchronous")
        ]
    await engine.dispose()
    assert settings == ["wal", 2]


async def test_a_database_from_a_newer_version_is_refused(connect, tmp_path):
    await connect()
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(DatabaseError, match="newer version"):
        await connect()


async def test_a_read_only_database_is_refused_at_the_start(connect, tmp_path):
    await connect()
    with pytest.raises(DatabaseError, match="readonly"):
        await open_database(f"sqlite:///file:{tmp_path}/test.db?mode=ro&uri=true")


async def test_a_second_process_is_refused_and_then_sees_the_truth(connect):
    first, second = await connect(), await connect()
    await second.load("s1")
    await write(first, "s1", "first", 1)
    with pytest.raises(StaleError):
        await write(second, "s1", "second", 2)
    assert await body(second, "s1") == "first"


async def test_a_failure_takes_with_it_what_built_on_it_and_nothing_else(connect):
    store = await connect()
    await write(store, "s1", "once", 1)
    await store.load("s2")
    outcomes = await asyncio.gather(
        write(store, "s1", "twice", 1),
        write(store, "s1", "built on it", 3),
        write(store, "s2", "other", 2),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [ReplayError, StaleError, type(None)]
    assert await body(store, "s1") == "once"
    fresh = await connect()
    assert [await body(fresh, "s1"), await body(fresh, "s2")] == ["once", "other"]


async def test_writes_to_one_row_in_one_transaction_keep_their_order(connect):
    store = await connect()
    await store.load("s1")
    await asyncio.gather(*(write(store, "s1", text, n) for n, text in enumerate(("a", None, "b"), 1)))
    assert await body(await connect(), "s1") == "b"


async def test_an_evicted_campaign_comes_back_whole(connect, monkeypatch):
    monkeypatch.setattr(campaigns, "CACHED_CAMPAIGNS", 1)
    store = await connect()
    for number in range(4):
        await write(store, f"s{number % 2}", str(number), number)
    assert [await body(store, "s0"), await body(store, "s1")] == ["2", "3"]


async def test_undo_data_is_bounded_and_history_is_not(connect, monkeypatch, tmp_path):
    monkeypatch.setattr(campaigns, "UNDO_DEPTH", 3)
    store = await connect()
    for number in range(7):
        await write(store, "s1", str(number), number)
    assert [entry.changes[0].after for entry in await store.recent(await store.load("s1"))] == ["4", "5", "6"]
    with closing(sqlite3.connect(tmp_path / "test.db")) as connection:
        assert connection.execute("SELECT (SELECT count(*) FROM undo), (SELECT count(*) FROM journal)").fetchone() == (
            3,
            7,
        )
