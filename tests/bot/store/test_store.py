import asyncio

import pytest

from bot.store import campaigns, past, undo_data
from bot.store.campaigns import Store
from bot.store.errors import ReplayError, StaleError
from bot.store.migrating import open_database
from rules.model.journal import Change, JournalEntry
from tests.support.stored import sql


@pytest.fixture
async def connect(database):
    stores = []

    async def connect():
        stores.append(Store(await open_database(database)))
        return stores[-1]

    yield connect
    for store in stores:
        await store.close()


async def write(store, key, body, interaction, stored=None):
    changes = [Change("player", 2**62, None, body)]
    async with store.lock(key):
        stored = stored or await store.load(key)
        store.stage(
            stored, JournalEntry(stored.seq + 1, 1, body, None, {}, False, 1, 1, [], changes), changes, interaction, 0
        )
    await store.confirm(stored, interaction)


async def body(store, key):
    return (await store.load(key)).records["player"].get(2**62)


async def undo_data_of(store, key):
    earlier = await store.past(await store.load(key))
    _, with_data = await earlier.within_reach()
    return [(await earlier.changes_of(seq))[0].after for seq in sorted(with_data)]


async def test_a_second_process_is_refused_and_then_sees_the_truth(connect):
    first, second = await connect(), await connect()
    outdated = await second.load("s1")
    await write(first, "s1", "first", 1)
    with pytest.raises(StaleError):
        await write(second, "s1", "second", 2, outdated)
    assert await body(second, "s1") == "first"


async def test_a_failure_takes_with_it_what_built_on_it_and_nothing_else(connect):
    store = await connect()
    await write(store, "s1", "once", 1)
    one, two = await store.load("s1"), await store.load("s2")
    outcomes = await asyncio.gather(
        write(store, "s1", "twice", 1, one),
        write(store, "s1", "built on it", 3, one),
        write(store, "s2", "other", 2, two),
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


async def test_undo_data_is_bounded_and_history_is_not(connect, monkeypatch, database):
    for module in (undo_data, past):
        monkeypatch.setattr(module, "UNDO_DEPTH", 3)
    store = await connect()
    for number in range(7):
        await write(store, "s1", str(number), number)
    assert await undo_data_of(store, "s1") == ["4", "5", "6"]
    assert await sql(database, "SELECT (SELECT count(*) FROM undo), (SELECT count(*) FROM journal)") == [(3, 7)]


async def test_the_oldest_undo_data_goes_when_a_campaign_has_too_much(connect, monkeypatch):
    monkeypatch.setattr(undo_data, "UNDO_SIZE", 3500)
    store = await connect()
    await write(store, "s2", "other", 100)
    for number, letter in enumerate("abcde"):
        await write(store, "s1", letter * 1000, number)
    assert await undo_data_of(store, "s1") == ["c" * 1000, "d" * 1000, "e" * 1000]
    await write(store, "s1", "f" * 5000, 5)
    assert await undo_data_of(store, "s1") == ["f" * 5000]
    assert await undo_data_of(store, "s2") == ["other"]


async def test_the_cache_drops_idle_campaigns_by_size_and_keeps_those_in_use(connect, monkeypatch):
    monkeypatch.setattr(campaigns, "CACHED_SIZE", 1500)
    store = await connect()
    await write(store, "idle", "i" * 1000, 1)
    idle = await store.load("idle")
    async with store.lock("deciding"), store.writer.turn:
        deciding, writing = await store.load("deciding"), await store.load("writing")
        changes = [Change("player", 1, None, "w" * 2000)]
        store.stage(writing, JournalEntry(1, 1, "An act", None, {}, False, 1, 1), changes, 2, 0)
        await store.load("another")
        assert await store.load("writing") is writing
        assert await store.load("deciding") is deciding
    assert await store.load("idle") is not idle
