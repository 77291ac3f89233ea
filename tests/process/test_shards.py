"""Several shards in one process, and several processes on one PostgreSQL database."""

import asyncio
import re
from contextlib import asynccontextmanager

from sqlalchemy import make_url

from tests.support.postgres import execute
from tests.support.stored import everything
from tests.support.wire import PATIENCE, until, user_id

EVEN, ODD = 2 << 22, 3 << 22
"""A server of each shard."""
AS_APP = {"authorizing_integration_owners": {"1": str(user_id(11))}}


@asynccontextmanager
async def two_processes(discord, folder, url):
    discord.settings = {"BATTLEAXE_DATABASE_URL": url, "BATTLEAXE_SHARD_COUNT": "2"}
    processes = [await discord.spawn(folder, log=f"log{n}", BATTLEAXE_SHARD_IDS=str(n)) for n in range(2)]
    try:
        await until(lambda: {*discord.identified} == {0, 1})
        yield
    finally:
        for process in processes:
            process.terminate()
        assert [await asyncio.wait_for(process.wait(), PATIENCE) for process in processes] == [0, 0]
    assert "Traceback" not in "".join((folder / f"log{n}").read_text() for n in range(2))


async def test_one_process_can_hold_several_shards(discord, tmp_path):
    async with discord.running(tmp_path, BATTLEAXE_SHARD_COUNT="2") as process:
        await until(lambda: discord.identified == [0, 1])
        for guild in (EVEN, ODD):
            assert "7k3 = " in (await discord.slash("roll", what="7k3", guild=guild)).words
    assert process.returncode == 0


async def test_two_processes_play_on_one_database(discord, tmp_path, postgres):
    async def play(guild):
        async def run(command, user=12, **options):
            return await discord.slash(command, user=user, guild=guild, **options)

        await run("challenge new", name="Court")
        await run("character new", 11, name="Mara")
        await run("battle", 11, stance="aggressive", dice="1k1+900")
        await run("fight add", name="Ogre", defense=0, health=900)
        await run("fight begin")
        attack = await run("attack", 11, target="Ogre")
        await discord.tap(attack, "Damage", guild=guild)
        assert "Portents 1 of 9" in (await run("sign")).words
        assert "undid" in (await run("undo")).words
        assert "Ogre" in (await run("history", 11, fight=True)).words
        assert "session 1" in (await run("session recap")).words
        assert "file" in (await run("campaign export")).words

    async with two_processes(discord, tmp_path, postgres):
        await asyncio.gather(play(EVEN), play(ODD))
        assert discord.requests["PUT"] == 1, "commands are registered once"

        # A user app's campaign follows its user from shard to shard.
        await discord.slash("character new", name="Solo", guild=EVEN, extra=AS_APP)
        cards = await asyncio.gather(
            *(discord.slash("damage", amount="1", guild=g, extra=AS_APP) for g in (EVEN, ODD) * 15)
        )
        assert sorted(int(re.search(r"(\d+)/40", card.words)[1]) for card in cards) == [*range(10, 40)]
        for guild in (EVEN, ODD):
            assert "10/40" in (await discord.slash("sheet", guild=guild, extra=AS_APP)).words

        # What one process erases, the other neither shows nor writes back.
        form = await discord.tap(await discord.slash("privacy", guild=EVEN), "Erase my data", guild=EVEN)
        filled = [{"type": 18, "component": {"type": 4, "custom_id": "0", "value": "erase"}}]
        done = await discord.press(None, {"custom_id": form.body["custom_id"], "components": filled}, guild=EVEN)
        assert "3 campaigns" in done.words
        assert "no active character" in (await discord.slash("sheet", guild=ODD)).words
        await discord.slash("fight end", user=12, guild=ODD)
    assert not re.search(f"{user_id(11)}|Mara|Solo", str(await everything(postgres)))


async def test_a_sqlite_backup_moves_to_postgres_and_outlives_an_outage(discord, tmp_path, postgres):
    async with discord.running(tmp_path):
        await discord.slash("character new", name="Mara")
        roll = await discord.slash("roll", what="7k3")
    await discord.tool(tmp_path, "backup", "moving.db")
    discord.settings = {"BATTLEAXE_DATABASE_URL": postgres}
    assert (await discord.tool(tmp_path, "restore", "moving.db"))[0] == 0
    assert await everything(postgres) == await everything(f"sqlite:///{tmp_path}/battleaxe.db")

    name = make_url(postgres).database
    async with discord.running(tmp_path):
        assert "Chaos, was" in (await discord.tap(roll, "Invoke Chaos")).words
        await execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        assert "Nothing was changed" in (await discord.slash("damage", amount="5")).words
        await execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert "39/40" in (await discord.slash("damage", amount="1")).words
