"""Kills, stops and failing disks. benchmarks/crashes.py kills it 50 times."""

import asyncio
import resource
import sys
from random import Random

import pytest

from tests.support.crashes import check_whole, keep_busy, kill_under_load, prepare
from tests.support.wire import until


async def test_what_was_answered_survives_kills_and_nothing_is_half_applied(discord, tmp_path, database):
    answered, stored = await kill_under_load(discord, tmp_path, database, 3, Random(1))
    assert stored >= answered >= 60


async def test_a_stop_answers_all_that_it_stored(discord, tmp_path):
    answered = set()
    async with discord.running(tmp_path, BATTLEAXE_COMMANDS_PER_SECOND="100000") as process:
        await prepare(discord)
        load = asyncio.create_task(keep_busy(discord, answered))
        await until(lambda: len(answered) > 100)
    load.cancel()
    assert process.returncode == 0
    assert await check_whole(f"sqlite:///{tmp_path}/battleaxe.db", answered) == answered
    assert "Traceback" not in (tmp_path / "log").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
@pytest.mark.parametrize("room", [0, 30_000], ids=["read-only", "full"])
async def test_a_disk_that_fails_is_owned_up_to_and_then_recovers(discord, tmp_path, room):
    """The kernel refuses writes past a size, at once or in the middle of a transaction."""

    def allow(size):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async with discord.running(tmp_path) as process:
        await discord.slash("character new", name="Mara")
        allow(room and room + (tmp_path / "battleaxe.db-wal").stat().st_size)
        cards = [await discord.slash("damage", amount="1") for _ in range(5)]
        cards += await asyncio.gather(*(discord.slash("damage", amount="1") for _ in range(10)))
        refused = [card for card in cards if card.private]
        assert len(refused) >= 10
        assert all("cannot save" in card.words and "Nothing was changed" in card.words for card in refused)
        left = 40 - len(cards) + len(refused)
        assert f"{left}/40" in (await discord.slash("sheet")).words
        allow(resource.RLIM_INFINITY)
        assert f"{left - 1}/40" in (await discord.slash("damage", amount="1")).words
        process.kill()
        await process.wait()
    async with discord.running(tmp_path):
        assert f"{left - 1}/40" in (await discord.slash("sheet")).words
