import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from bot.features.characters import damage_and_heal
from bot.gate.workers import THREADS, WorkerPool, entered_on_main_loop, on_main_loop
from bot.store import campaigns


async def this_thread():
    return threading.current_thread()


async def test_work_runs_in_a_worker_and_reaches_back_to_the_main_loop():
    async def work():
        return await this_thread(), await on_main_loop(this_thread())

    worker, main = await WorkerPool("test").run("s1", work)
    assert worker is not main
    assert main is threading.main_thread()


async def test_a_context_is_left_on_the_main_loop_with_the_error_of_its_block():
    seen = []

    @asynccontextmanager
    async def context():
        try:
            yield
        except KeyError:
            seen.append(threading.current_thread())
            raise

    async def work():
        async with entered_on_main_loop(context()):
            raise KeyError

    with pytest.raises(KeyError):
        await WorkerPool("test").run("s1", work)
    assert seen == [threading.main_thread()]


async def test_a_server_with_many_campaigns_and_much_to_do_leaves_threads_for_others():
    pool, release = WorkerPool("test"), threading.Event()
    crowd = [asyncio.create_task(pool.compute(f"s1-{number}", release.wait)) for number in range(10 * THREADS)]
    try:
        await asyncio.sleep(0)
        assert await asyncio.wait_for(pool.compute("s2", lambda: "served"), 30) == "served"
    finally:
        release.set()
        await asyncio.gather(*crowd)


async def test_work_that_has_its_servers_turn_does_not_wait_for_it_again():
    pool = WorkerPool("test")

    async def work():
        return await pool.compute("s1", lambda: 1) + await on_main_loop(pool.compute("s1", lambda: 2))

    assert await asyncio.wait_for(pool.run("s1", work), 30) == 3


@pytest.mark.parametrize(("large_from", "on_the_loop"), [(campaigns.LARGE_CAMPAIGN, True), (0, False)])
async def test_only_a_large_campaign_is_played_off_the_loop(server, monkeypatch, large_from, on_the_loop):
    threads, draw = [], damage_and_heal.wounds_card

    def spy(*args, **options):
        threads.append(threading.current_thread())
        return draw(*args, **options)

    monkeypatch.setattr(damage_and_heal, "wounds_card", spy)
    monkeypatch.setattr(campaigns, "LARGE_CAMPAIGN", large_from)
    await server.ann.adventurer("Mara")
    await server.ann.run("damage", amount="5")
    assert [each is threading.main_thread() for each in threads] == [on_the_loop]
    assert "35/40" in await server.ann.sheet()
    await server.ann.run("undo")
    assert "40/40" in await server.ann.sheet()
