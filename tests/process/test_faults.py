"""Whatever Discord does, the game stays right and the result can be seen."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.wire import PATIENCE, TOKEN, TOO_MANY_EDITS, UNKNOWN_INTERACTION, channel, until

POST, EDIT = "POST /api/channels", "PATCH /api/channels"


@pytest.fixture
async def bot(discord, tmp_path):
    async with discord.running(tmp_path):
        await discord.slash("character new", name="Mara")
        yield discord
    assert not re.search(f"Traceback|{TOKEN}", (tmp_path / "log").read_text())


def showing(bot, text, *, private=False):
    return [each for each in bot.messages.values() if text in each.words and each.private == private]


async def in_a_fight(bot):
    await bot.slash("battle", stance="focused", dice="1k1+900")
    await bot.slash("battle", stance="focused", dice="3k2", user=12)
    return await bot.slash("fight begin")


@pytest.mark.parametrize("arrives", [False, True], ids=["lost", "arrived"])
@pytest.mark.parametrize("status", [429, 502, None], ids=["rate-limit", "server-error", "cut"])
async def test_a_reply_that_fails_once_is_shown_once(bot, status, arrives):
    bot.fail("callback", status, arrives=arrives)
    assert "35/40" in (await bot.slash("damage", amount="5")).words
    assert "34/40" in (await bot.slash("damage", amount="1")).words
    assert len(showing(bot, "35/40")) == 1


async def test_an_expired_interaction_is_answered_in_the_channel(bot):
    turn = await in_a_fight(bot)
    bot.fail("callback", 404, UNKNOWN_INTERACTION)
    await bot.tap(turn, "End turn")
    await until(lambda: not turn.buttons)
    [tracker] = [message for message in bot.messages.values() if "End turn" in message.buttons]
    assert "last turn of the round" in tracker.words


async def test_an_expired_token_loses_no_follow_up(bot):
    bot.fail("POST /api/webhooks", 401, 50027)
    await bot.slash("battle", stance="focused")
    await until(lambda: showing(bot, "choose a stance"))
    assert not bot.faults


async def test_a_lost_secret_stays_secret_and_reaches_its_roller(bot):
    bot.fail("callback", 404, UNKNOWN_INTERACTION)
    await bot.slash("roll", what="7k3 secret")
    await until(lambda: showing(bot, "in secret"))
    await bot.slash("sheet", user=12, who="Mara")
    await bot.slash("sheet")
    [late] = await until(lambda: showing(bot, "7k3 = ", private=True))
    total = re.search(r"7k3 = \d+", late.words)[0]
    assert total in (await bot.slash("history")).words
    assert total not in (await bot.slash("history", user=12)).words
    assert not showing(bot, "7k3 = ")


async def test_a_card_lost_with_the_process_comes_back_with_its_buttons(discord, tmp_path):
    async with discord.running(tmp_path) as process:
        await discord.slash("character new", name="Mara")
        discord.fail("callback", 404, UNKNOWN_INTERACTION)
        discord.fail(POST, 403, 50001)
        await discord.slash("roll", what="7k3 # climb")
        await until(lambda: not discord.faults)
        process.kill()
        await process.wait()
    async with discord.running(tmp_path):
        assert "nothing here" in (await discord.slash("history", again=True, user=12)).words
        card = await discord.slash("history", again=True)
        assert "climb" in card.words
        assert "Chaos, was" in (await discord.tap(card, "Invoke Chaos")).words


@pytest.mark.parametrize(
    "fault",
    [None, (400, 50083), (403, 50001), (429, TOO_MANY_EDITS)],
    ids=["deleted", "archived", "no-access", "too-old"],
)
async def test_a_tracker_that_cannot_be_edited_is_posted_anew(bot, fault):
    turn = await in_a_fight(bot)
    await bot.slash("sheet")
    if fault:
        bot.fail(f"{EDIT}.*/{turn.id}", *fault)
    else:
        del bot.messages[turn.id]
    await bot.slash("damage", amount="5")
    [tracker] = await until(lambda: [each for each in showing(bot, "35/40") if "End turn" in each.buttons])
    assert "last turn" in (await bot.tap(tracker, "End turn")).words


@pytest.mark.parametrize(
    ("fault", "advice"), [((403, 50013), "Send Messages"), ((400, 50083), "locked"), ((None,), "/history")]
)
async def test_a_post_that_is_refused_is_explained(bot, fault, advice):
    await bot.slash("challenge new", name="Court")
    bot.fail(POST, *fault)
    assert "Portents 1 of 9" in (await bot.slash("sign")).words
    [told] = await until(lambda: showing(bot, "was not told", private=True))
    assert advice in told.words


async def test_a_fight_in_a_deleted_channel_traps_nobody(bot):
    elsewhere = channel(77)
    await in_a_fight(bot)
    bot.fail("/channels/1000001/", 404, 10003, times=20)
    assert "35/40" in (await bot.slash("damage", amount="5", extra=elsewhere)).words
    assert "/fight end everywhere:True" in (await bot.slash("battle", stance="focused", extra=elsewhere)).words
    await bot.slash("fight end", everywhere=True, extra=elsewhere)
    assert "Mara · Battle" in (await bot.slash("battle", stance="focused", extra=elsewhere)).words


async def test_a_dropped_gateway_is_resumed(bot):
    roll = await bot.slash("roll", what="7k3")
    await bot.hang_up(4000)
    await asyncio.wait_for(bot.ready.wait(), PATIENCE)
    assert "Chaos, was" in (await bot.tap(roll, "Invoke Chaos")).words
    assert (bot.identified, bot.resumed) == ([0], 1)


async def test_a_revoked_token_stops_the_bot_with_a_sentence(discord, tmp_path):
    async with discord.running(tmp_path) as process:
        await discord.slash("roll", what="7k3")
        await discord.hang_up(4004)
        assert await asyncio.wait_for(process.wait(), PATIENCE) == 1
    assert "rejected the bot token" in (tmp_path / "log").read_text().splitlines()[-1]


async def test_a_flood_is_refused_for_that_user_alone(discord, tmp_path):
    async with discord.running(tmp_path, BATTLEAXE_COMMANDS_PER_SECOND="1"):
        cards = await asyncio.gather(*(discord.slash("roll", what="7k3") for _ in range(30)))
        assert 15 <= sum(card.private and "too fast" in card.words for card in cards) <= 20
        assert "7k3 = " in (await discord.slash("roll", what="7k3", user=12)).words


async def test_a_failed_deferral_lets_no_private_card_cover_a_public_one(bot, tmp_path):
    await bot.slash("campaign new", name="Winter")
    await bot.slash("character new", name="Mara", user=12)
    with closing(sqlite3.connect(tmp_path / "battleaxe.db")) as slow:
        slow.execute("BEGIN IMMEDIATE")
        bot.fail("callback", None)
        asked = asyncio.create_task(bot.slash("ask", test="stealth", tn=30))
        await until(lambda: not bot.faults)
    assert not (await asked).private
    await until(lambda: showing(bot, "odds", private=True))
    assert not bot.requests["PATCH"]


@pytest.mark.parametrize(("kind", "shown"), [(11, True), (12, False)], ids=["public", "private"])
async def test_history_knows_who_could_read_a_thread_that_is_not_cached(bot, kind, shown):
    about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2027-01-01T00:00:00+00:00"}
    thread = {"id": "70", "type": kind, "name": "t", "owner_id": "5", "message_count": 0, "member_count": 0}
    await bot.join(1)
    for parent in ("1000001", "2000001"):
        where = {"channel": thread | {"parent_id": parent, "thread_metadata": about}}
        await bot.slash("roll", what=f"{parent[0]}k1", user=12, extra=where)
    history = (await bot.slash("history", user=13)).words
    assert ("1k1 = " in history, "2k1 = " in history) == (shown, False)
