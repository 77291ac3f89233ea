"""The operator's verbs, beside a running bot."""

import asyncio

from tests.support.crashes import check_whole, keep_busy, prepare
from tests.support.stored import everything, sql
from tests.support.wire import PATIENCE, TOKEN, free_port, until


async def test_a_backup_made_under_load_is_whole_and_restores(discord, tmp_path, database):
    discord.settings = {"BATTLEAXE_DATABASE_URL": database, "BATTLEAXE_COMMANDS_PER_SECOND": "100000"}
    answered, copy = set(), f"sqlite:///{tmp_path}/copy.db"
    async with discord.running(tmp_path):
        await prepare(discord)
        load = asyncio.create_task(keep_busy(discord, answered))
        before = {*await until(lambda: answered)}
        assert (await discord.tool(tmp_path, "backup", "copy.db", DISCORD_TOKEN=""))[0] == 0
        load.cancel()
        await check_whole(copy, before)
        assert await discord.tool(tmp_path, "restore", "copy.db") == (
            1,
            "The database is in use. Stop the bot first.\n",
        )
        [daily] = await until(lambda: [*tmp_path.glob("backups/*.daily.*.db")])
    await check_whole(f"sqlite:///{daily}", set())
    assert [file.stat().st_mode & 0o077 for file in (daily, tmp_path / "copy.db")] == [0, 0]

    replaced = await everything(database)
    assert (await discord.tool(tmp_path, "restore", "copy.db"))[0] == 0
    assert await everything(database) == await everything(copy)
    [kept] = tmp_path.glob("backups/*.before-restore.*")
    assert await everything(f"sqlite:///{kept}") == replaced
    async with discord.running(tmp_path):
        assert "Mara" in (await discord.slash("undo")).words


async def test_restore_takes_only_a_backup_and_replaces_even_a_ruin(discord, tmp_path):
    file = tmp_path / "battleaxe.db"
    assert "nothing to back up" in (await discord.tool(tmp_path, "backup"))[1]
    async with discord.running(tmp_path):
        await discord.slash("character new", name="Mara")
    await discord.tool(tmp_path, "backup")
    [good], sound = tmp_path.glob("backups/*.manual.*"), file.read_bytes()
    (tmp_path / "cut.db").write_bytes(good.read_bytes()[:-5000])
    await sql(f"sqlite:///{tmp_path}/other.db", "CREATE TABLE other (x)")
    for name, cause in (("cut.db", "cannot be used"), ("other.db", "not a backup"), ("none.db", "No such file")):
        status, said = await discord.tool(tmp_path, "restore", name)
        assert (status, cause in said, said.count("\n"), file.read_bytes()) == (1, True, 1, sound), said
    file.write_bytes(b"ruin" * 2000)
    assert (await discord.tool(tmp_path, "check"))[0] == 1
    assert (await discord.tool(tmp_path, "restore", good))[0] == 0
    async with discord.running(tmp_path):
        assert "Mara" in (await discord.slash("sheet")).words


async def test_check_tries_everything_and_changes_nothing(discord, tmp_path, database):
    discord.settings = {"BATTLEAXE_DATABASE_URL": database}
    for _ in range(2):
        status, said = await discord.tool(tmp_path, "check")
        assert (status, "at the first start" in said, "accepts the token" in said) == (0, True, True), said
    assert (TOKEN in said, discord.identified, discord.commands) == (False, [], [])
    async with discord.running(tmp_path):
        status, said = await discord.tool(tmp_path, "check", DISCORD_TOKEN="wrong")
    assert (status, "sound and up to date" in said, "rejected the bot token" in said) == (1, True, True), said


async def test_health_follows_the_gateway_and_the_database(discord, tmp_path):
    async def becomes(expected):
        async with asyncio.timeout(PATIENCE):
            while (found := await discord.tool(tmp_path, "health")) != (expected != "Healthy.", f"{expected}\n"):
                assert "Traceback" not in found[1]

    url, discord.settings = f"sqlite:///{tmp_path}/battleaxe.db", {"BATTLEAXE_HEALTH_PORT": free_port()}
    async with discord.running(tmp_path):
        await becomes("Healthy.")
        await sql(url, "CREATE TRIGGER jam BEFORE UPDATE ON heartbeat BEGIN SELECT RAISE(ABORT, 'jammed'); END")
        await becomes("Unhealthy: the database cannot be written.")
        await sql(url, "DROP TRIGGER jam")
        discord.refuses_gateway = True
        await discord.hang_up(4000)
        await becomes("Unhealthy: Discord's gateway is not connected.")
        discord.refuses_gateway = False
        await becomes("Healthy.")
