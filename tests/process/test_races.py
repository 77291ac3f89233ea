"""Fifty at once give what one after another would."""

import asyncio
import re

import pytest

from tests.support.stored import sql
from tests.support.wire import until

CROWD = 50


@pytest.fixture
async def bot(discord, tmp_path, database):
    async with discord.running(tmp_path, BATTLEAXE_DATABASE_URL=database, BATTLEAXE_COMMANDS_PER_SECOND="100"):
        await discord.slash("character new", name="Mara")
        await discord.slash("character set", trait="Strength", value=8)
        yield discord
    assert "ERROR" not in (tmp_path / "log").read_text()


async def test_on_one_roll(bot):
    await bot.slash("character set", trait="Chaos", value=5)
    roll = await bot.slash("roll", what="7k3")
    answers = await asyncio.gather(*(bot.tap(roll, "Invoke Chaos") for _ in range(CROWD)))
    assert sum(not answer.private for answer in answers) == 1
    assert "Chaos 5 ■□□□□" in (await bot.slash("sheet")).words


async def test_on_one_character(bot):
    cards = await asyncio.gather(*(bot.slash("damage", amount="1") for _ in range(CROWD)))
    assert sorted(int(re.search(r"(\d+)/100", card.words)[1]) for card in cards) == [*range(50, 100)]
    await asyncio.gather(*(bot.slash("undo") for _ in range(CROWD)))
    assert "100/100" in (await bot.slash("sheet")).words


async def test_on_one_tracker_and_one_turn(bot):
    """A fight holds 40."""
    users = range(100, 100 + CROWD)
    cards = await asyncio.gather(*(bot.slash("battle", stance="focused", dice="3k2", user=n) for n in users))
    assert sum("at most 40" in card.words for card in cards) == 10
    turn = await bot.slash("fight begin")
    answers = await asyncio.gather(*(bot.tap(turn, "End turn") for _ in range(CROWD)))
    assert sum(not answer.private for answer in answers) == 1
    await asyncio.gather(*(bot.slash("fight next") for _ in range(30)))

    def trackers():
        return [each.words for each in bot.messages.values() if {"End turn", "Begin"} & set(each.buttons)]

    await until(lambda: [(each.count("✓"), each.count("· Focused")) for each in trackers()] == [(31, 40)], 10)


async def test_replays_apply_once_and_cost_others_nothing(bot, database):
    """Each of ten comes five times, while its first coming is still under way."""
    await asyncio.gather(*(bot.slash("damage", amount="1", extra={"id": str(1 + n % 10)}) for n in range(CROWD)))
    await bot.slash("damage", amount="1", extra={"id": "7"})
    assert "89/100" in (await bot.slash("damage", amount="1")).words
    assert await sql(database, "SELECT count(*) FROM journal") == [(13,)]
