"""The ways in which an operator could lose the database, each through the real process."""

import asyncio
import re
import shlex
import shutil

import pytest

from bot.store.migrating import open_database
from tests.process.test_releases import FIXTURES
from tests.support.releases import stored_records
from tests.support.stored import everything, sql
from tests.support.wire import PATIENCE, RUN, free_port, until


def advised(said, verb):
    """Return the arguments of the last command with that verb which the bot told the operator to run."""
    return shlex.split(re.findall(f"`battleaxe ({verb}[^`]*)`", said)[-1])


async def play_and_back_up(discord, folder):
    """Leave a database with Mara in it, and return its backup."""
    async with discord.running(folder):
        await discord.slash("character new", name="Mara")
    assert (await discord.tool(folder, "backup"))[0] == 0
    [backup] = folder.glob("backups/*.manual.*")
    return backup


def delete_every_file(folder):
    for file in folder.glob("battleaxe.db*"):
        file.unlink()


def delete_the_log(folder):
    (folder / "battleaxe.db-wal").unlink()


def move_a_backup_into_place(folder):
    shutil.copy(next(folder.glob("backups/*.daily.*.db")), folder / "copy").replace(folder / "battleaxe.db")


@pytest.mark.parametrize("mishap", [delete_every_file, delete_the_log, move_a_backup_into_place])
async def test_files_lost_under_the_bot_are_owned_up_to_and_rescued(discord, tmp_path, mishap):
    log, discord.settings = tmp_path / "log", {"BATTLEAXE_HEALTH_PORT": free_port()}
    async with discord.running(tmp_path) as process:
        await until(lambda: "Backed up" in log.read_text())
        await discord.slash("character new", name="Mara")
        assert "35/40" in (await discord.slash("damage", amount="5")).words
        mishap(tmp_path)
        assert "Nothing was changed" in (await discord.slash("damage", amount="1")).words
        status, said = await discord.tool(tmp_path, "health")
        assert (status, "files were deleted or changed" in said) == (1, True), said
        await until(lambda: "Everything was rescued" in log.read_text())
        restore = advised(log.read_text(), "restore")
        assert await discord.tool(tmp_path, *restore) == (1, "The database is in use. Stop the bot first.\n")
    assert (process.returncode, "Traceback" in log.read_text()) == (1, False), log.read_text()

    status, said = await discord.tool(tmp_path, "run")
    assert (status, advised(said, "restore")) == (1, restore), said
    assert (await discord.tool(tmp_path, *restore))[0] == 0
    async with discord.running(tmp_path):
        assert "35/40" in (await discord.slash("sheet")).words


async def test_a_file_written_over_under_the_bot_leads_to_the_last_backup(discord, tmp_path):
    await play_and_back_up(discord, tmp_path)
    async with discord.running(tmp_path):
        (tmp_path / "battleaxe.db").write_bytes(b"")
        assert "Nothing was changed" in (await discord.slash("damage", amount="1")).words
    assert "Nothing can be rescued" in (tmp_path / "log").read_text()
    status, said = await discord.tool(tmp_path, "run")
    assert (status, (await discord.tool(tmp_path, *advised(said, "restore")))[0]) == (1, 0), said
    async with discord.running(tmp_path):
        assert "40/40" in (await discord.slash("sheet")).words


async def test_a_missing_or_empty_file_beside_backups_stops_the_start(discord, tmp_path):
    async def refusal(verb):
        status, said = await discord.tool(tmp_path, verb)
        assert (status, "is missing or empty" in said, advised(said, "restore")[1]) == (1, True, str(backup)), said
        return said

    file, backup = tmp_path / "battleaxe.db", await play_and_back_up(discord, tmp_path)
    backups = {*tmp_path.glob("backups/*")}
    file.unlink()
    await refusal("run")
    await refusal("check")
    assert not file.exists()
    file.touch()
    await refusal("run")
    await (await open_database(f"sqlite:///{file}")).dispose()
    said = await refusal("run")
    assert {*tmp_path.glob("backups/*")} == backups

    assert (await discord.tool(tmp_path, *advised(said, "restore")))[0] == 0
    async with discord.running(tmp_path):
        assert "Mara" in (await discord.slash("sheet")).words


async def test_starting_afresh_takes_a_command_which_deletes_nothing(discord, tmp_path, database):
    backup = await play_and_back_up(discord, tmp_path)
    status, said = await discord.tool(tmp_path, "start-afresh")
    assert (status, "is not empty" in said, backup.exists()) == (1, True, True), said

    (tmp_path / "battleaxe.db").unlink()
    discord.settings = {"BATTLEAXE_DATABASE_URL": database}
    status, said = await discord.tool(tmp_path, "run")
    assert (status, (await discord.tool(tmp_path, *advised(said, "start-afresh")))[0]) == (1, 0), said
    async with discord.running(tmp_path):
        assert "no active character" in (await discord.slash("sheet")).words
    [shelved] = tmp_path.glob(f"backups/*/{backup.name}")
    assert "Mara" in str(await everything(f"sqlite:///{shelved}"))


async def test_relative_paths_start_at_the_config_file(discord, tmp_path):
    home, elsewhere = tmp_path / "the bot", tmp_path / "elsewhere"
    home.mkdir()
    elsewhere.mkdir()
    (home / "config.toml").write_text('database_url = "sqlite:///games.db"\nbackup_folder = "copies"\n')
    config = ("--config", "../the bot/config.toml")
    async with discord.running(elsewhere, (*RUN, *config)):
        await discord.slash("character new", name="Mara")
    assert (await discord.tool(elsewhere, "backup", *config))[0] == 0
    assert len([*home.glob("copies/games.manual.*")]) == 1
    (home / "games.db").unlink()
    _, said = await discord.tool(elsewhere, "run", *config)
    assert (await discord.tool(elsewhere, *advised(said, "restore")))[0] == 0
    assert {file.name for file in elsewhere.iterdir()} == {"log", "tool"}
    async with discord.running(home):
        assert "Mara" in (await discord.slash("sheet")).words


async def test_data_in_the_working_folder_is_not_left_behind(discord, tmp_path):
    backup = await play_and_back_up(discord, tmp_path)
    (tmp_path / "etc").mkdir()
    (config := tmp_path / "etc/config.toml").write_text("")
    for words in (["run"], ["restore", backup], ["start-afresh"]):
        status, said = await discord.tool(tmp_path, *words, "--config", config)
        assert (status, f"has the database {tmp_path}/battleaxe.db" in said) == (1, True), said
    address = re.search("'(sqlite:.*)'", said)[1]

    (tmp_path / "battleaxe.db").rename(tmp_path / "away")
    status, said = await discord.tool(tmp_path, "run", "--config", config)
    assert (status, f"has backups in {tmp_path}/backups" in said) == (1, True), said
    assert [*config.parent.iterdir()] == [config]

    (tmp_path / "away").rename(tmp_path / "battleaxe.db")
    config.write_text(f'database_url = "{address}"')
    async with discord.running(tmp_path, (*RUN, "--config", str(config))):
        assert "Mara" in (await discord.slash("sheet")).words


async def test_a_second_process_on_one_file_is_refused_until_the_first_is_dead(discord, tmp_path):
    lock = tmp_path / "battleaxe.db.lock"
    async with discord.running(tmp_path) as first:
        await discord.slash("character new", name="Mara")
        (tmp_path / "link.db").symlink_to("battleaxe.db")
        lock.unlink()
        await until(lock.exists)
        for name in ("battleaxe.db", "link.db"):
            status, said = await discord.tool(tmp_path, "run", BATTLEAXE_DATABASE_URL=f"sqlite:///{name}")
            assert (status, "Another battleaxe process" in said) == (1, True), said
        assert "35/40" in (await discord.slash("damage", amount="5")).words
        assert discord.identified == [0]
        first.kill()
        await asyncio.wait_for(first.wait(), PATIENCE)
    async with discord.running(tmp_path):
        assert "35/40" in (await discord.slash("sheet")).words


async def test_a_backup_with_a_damaged_record_is_restored_only_on_demand(discord, tmp_path, database):
    discord.settings = {"BATTLEAXE_DATABASE_URL": database}
    good = await play_and_back_up(discord, tmp_path)
    bad, before = shutil.copy(good, tmp_path / "bad.db"), await everything(database)
    await sql(f"sqlite:///{bad}", "UPDATE records SET body = substr(body, 1, 20) WHERE kind = 'character'")
    status, said = await discord.tool(tmp_path, "restore", bad)
    assert (status, "the character record" in said, "--accept-damage" in said) == (1, True, True), said
    assert await everything(database) == before

    assert (await discord.tool(tmp_path, "restore", bad, "--accept-damage"))[0] == 0
    status, said = await discord.tool(tmp_path, "check")
    assert (status, "the character record" in said, advised(said, "restore")) == (1, True, ["restore", str(good)]), said


@pytest.mark.parametrize("kind", ["character", "seats"])
async def test_the_records_of_the_first_release_are_checked_too(discord, tmp_path, kind):
    stored_records(FIXTURES / "1.0.0", tmp_path / "old.db")
    old = {"BATTLEAXE_DATABASE_URL": f"sqlite:///{tmp_path}/old.db"}
    status, said = await discord.tool(tmp_path, "check", **old)
    assert status == 0, said
    await sql(*old.values(), "UPDATE records SET body = substr(body, 1, 20) WHERE kind = :kind", kind=kind)
    before = (tmp_path / "old.db").read_bytes()
    for status, said in (
        await discord.tool(tmp_path, "restore", "old.db"),
        await discord.tool(tmp_path, "check", **old),
    ):
        assert (status, "damaged" in said, "Traceback" in said) == (1, True, False), said
    assert ((tmp_path / "old.db").read_bytes(), (tmp_path / "battleaxe.db").exists()) == (before, False)
