"""The real `battleaxe run` process, against the wire-level fake."""

import asyncio
import os
import re
import shlex
from contextlib import suppress

import pytest

from tests.support.wire import PATIENCE, RUN, TOKEN, FakeDiscord, user_id

# `.ci/run` sets this to try copies that it has installed elsewhere.
COMMAND = shlex.split(os.environ.get("TEST_BATTLEAXE_RUN", "")) or RUN


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


async def test_the_three_commands_and_a_clean_stop(discord, tmp_path):
    async with discord.running(tmp_path, COMMAND) as process:
        assert re.match(r"7k3 = \d+", (await discord.slash("roll", what="7k3")).words)
        await discord.slash("character new", name="Mara")
        assert "Mara · Battle · Aggressive" in (await discord.slash("battle", stance="aggressive")).words
        await discord.slash("challenge new", name="Court")
        sign = await discord.slash("sign")
        assert (sign.private, "Portents 1 of 9" in sign.words) == (True, True)
    public = "\n".join(message.words for message in discord.messages.values() if not message.private)
    assert "Round 1 · choose a stance" in public
    assert "Mara: Reputation 1 ■" in public
    log = (tmp_path / "log").read_text()
    assert process.returncode == 0, log
    assert {"roll", "battle", "sign"} <= {command["name"] for command in discord.commands}
    assert discord.intents == 1
    assert "oauth2/authorize?client_id=500" in log
    assert not re.search(f"{TOKEN}|WARNING|ERROR|Traceback", log), log
    assert (tmp_path / "battleaxe.db").stat().st_mode & 0o077 == 0


async def test_simultaneous_taps_act_once(discord, tmp_path):
    async with discord.running(tmp_path):
        await discord.slash("character new", name="Mara")
        await discord.slash("character set", trait="Chaos", value=5)
        roll = await discord.slash("roll", what="7k3")
        answers = await asyncio.gather(*(discord.tap(roll, "Invoke Chaos") for _ in range(5)))
        assert sorted(answer.private for answer in answers) == [False, True, True, True, True]
        assert "Chaos 5 ■□□□□" in (await discord.slash("sheet")).words

        await asyncio.gather(*(discord.slash("battle", stance="focused", dice="3k2", user=n) for n in range(20, 26)))
        turn = await discord.slash("fight begin")
        answers = await asyncio.gather(*(discord.tap(turn, "End turn") for _ in range(5)))
        assert sorted(answer.private for answer in answers) == [False, True, True, True, True]
    [tracker] = [message for message in discord.messages.values() if {"End turn", "Begin"} & set(message.buttons)]
    assert (tracker.words.count("✓"), tracker.words.count("· Focused")) == (1, 6)


async def test_what_was_answered_survives_a_kill_and_a_replay_counts_once(discord, tmp_path):
    async with discord.running(tmp_path) as process:
        await discord.slash("character new", name="Mara")
        await asyncio.gather(*(discord.slash("damage", amount="1", extra={"id": str(n)}) for n in range(1, 21)))
        process.kill()
        await process.wait()
    async with discord.running(tmp_path):
        with suppress(TimeoutError):
            await asyncio.wait_for(discord.slash("damage", amount="1", extra={"id": "7"}), 0.3)
        assert "19/40" in (await discord.slash("damage", amount="1")).words


async def test_a_user_app_keeps_to_its_users_own_campaign(discord, tmp_path):
    as_app = {"authorizing_integration_owners": {"1": str(user_id(11))}}
    async with discord.running(tmp_path):
        await discord.slash("character new", name="Mara")
        roll = await discord.slash("roll", what="7k3", extra=as_app)
        assert "Mara" not in roll.words
        await discord.slash("roll", what="7k3", user=12, extra=as_app)
        assert "someone else's game" in (await discord.tap(roll, "Invoke Chaos", user=12, extra=as_app)).words


async def test_a_turn_goes_on_even_if_discord_drops_the_tap(discord, tmp_path):
    async with discord.running(tmp_path):
        for user in (11, 12):
            await discord.slash("battle", stance="focused", dice="3k2", user=user)
        turn = await discord.slash("fight begin")
        discord.expire_next = True
        await discord.tap(turn, "End turn")
    [tracker] = [message for message in discord.messages.values() if "End turn" in message.buttons]
    assert "last turn of the round" in tracker.words


async def test_an_unreachable_gateway_is_one_sentence(discord, tmp_path):
    process = await discord.spawn(tmp_path, BATTLEAXE_DISCORD_GATEWAY_URL=f"ws://{discord.address}/wrong")
    assert await asyncio.wait_for(process.wait(), PATIENCE) == 1
    assert (tmp_path / "log").read_text().endswith("\nDiscord's gateway cannot be reached at 127.0.0.1.\n")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "no bot token"),
        ({"DISCORD_TOKEN": "a-wrong-token"}, "rejected the bot token"),
        ({"BATTLEAXE_DISCORD_GATEWAY_URL": "nowhere"}, "discord_gateway_url is wrong"),
        ({"BATTLEAXE_DATABASE_URL": "sqlite:///no/such/folder.db"}, "folder.db cannot be used"),
        ({"BATTLEAXE_DATABASE_URL": "mysql://me:a-wrong-token@db/x"}, "must name a SQLite file"),
    ],
)
async def test_a_bad_start_is_one_sentence_and_a_failing_exit(discord, tmp_path, settings, cause):
    process = await discord.spawn(tmp_path, **settings)
    assert await asyncio.wait_for(process.wait(), PATIENCE) == 1
    log = (tmp_path / "log").read_text()
    [sentence] = [line for line in log.splitlines() if " INFO " not in line]
    assert cause in sentence
    assert "a-wrong-token" not in log
    assert not discord.ready.is_set()
