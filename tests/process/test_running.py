"""The real `battleaxe run` process, against the wire-level fake."""

import asyncio
import os
import re
import shlex

import pytest

from tests.support.wire import PATIENCE, RUN, TOKEN, user_id

# `.ci/run` sets this to try copies that it has installed elsewhere.
COMMAND = shlex.split(os.environ.get("TEST_BATTLEAXE_RUN", "")) or RUN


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


async def test_a_user_app_keeps_to_its_users_own_campaign(discord, tmp_path):
    as_app = {"authorizing_integration_owners": {"1": str(user_id(11))}}
    async with discord.running(tmp_path):
        await discord.slash("character new", name="Mara")
        roll = await discord.slash("roll", what="7k3", extra=as_app)
        assert "Mara" not in roll.words
        await discord.slash("roll", what="7k3", user=12, extra=as_app)
        assert "someone else's game" in (await discord.tap(roll, "Invoke Chaos", user=12, extra=as_app)).words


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
        ({"BATTLEAXE_DATABASE_URL": "postgresql://me:a-wrong-token@/x?host=/no/such/folder"}, "cannot be used"),
        ({"BATTLEAXE_SHARD_COUNT": "2", "BATTLEAXE_SHARD_IDS": "2"}, "less than shard_count"),
        ({"BATTLEAXE_SHARD_COUNT": "2", "BATTLEAXE_SHARD_IDS": "[1]"}, "need PostgreSQL"),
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


async def test_a_bot_that_keeps_restarting_does_not_use_up_its_token(discord, tmp_path):
    discord.connections_left = 10
    status, said = await discord.tool(tmp_path, "run")
    assert (status, "nearly used up" in said, discord.identified) == (1, True, [])


async def test_an_application_without_user_install_still_gets_its_commands(discord, tmp_path):
    discord.fail("PUT", 400, 50035)
    async with discord.running(tmp_path):
        assert {tuple(command["integration_types"]) for command in discord.commands} == {(0,)}
    assert "enable User Install" in (tmp_path / "log").read_text()
