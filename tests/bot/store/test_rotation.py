import json
import os
from datetime import UTC, datetime, timedelta

import pytest

from bot.store.backups import SCRATCH_PREFIX, Backups
from bot.store.entries import dump_entry
from bot.store.migrating import open_database
from bot.store.recovery import best_backup, is_lost
from bot.store.schema import journal, presence, put, records, servers
from rules.model.journal import JournalEntry

START = datetime(2027, 1, 1, 9, tzinfo=UTC)
ACT = JournalEntry(seq=1, user=1, summary=None, secret=None, dice={}, as_gm=False, day=0, session=0)


class Operator:
    """Runs a database from day to day, keeping three daily backups."""

    def __init__(self, engine, folder):
        self.engine, self.backups, self.now = engine, Backups(engine.url, folder, kept=3), START

    async def execute(self, statement, rows=None):
        async with self.engine.begin() as connection:
            await connection.execute(statement, rows)

    async def play(self, campaign, acts):
        row = {"campaign": campaign, "at": self.now, "last_id": 0, "entry": dump_entry(ACT), "notable": False}
        await self.execute(journal.insert(), [row | {"seq": seq} for seq in range(1, acts + 1)])

    async def pass_days(self, count):
        """Return the days of January from which daily backups are left."""
        for _ in range(count):
            await self.backups.rotate(self.engine, self.now)
            self.now += timedelta(days=1)
        return [at.day for at, _ in self.backups.made("daily")]

    def backup_of(self, day):
        return next(file for at, file in self.backups.made("daily") if at.day == day)


@pytest.fixture
async def operator(tmp_path):
    """One whose server 1 has played 20 acts, which the backups of 1 to 3 January hold."""
    operator = Operator(await open_database(f"sqlite:///{tmp_path}/battleaxe.db"), tmp_path / "backups")
    await operator.play("s1", 20)
    await operator.pass_days(3)
    yield operator
    await operator.engine.dispose()


async def test_one_backup_a_day_and_only_our_own_old_ones_go(database, tmp_path):
    engine = await open_database(database)
    backups = Backups(engine.url, tmp_path / "backups", kept=3)
    lasting = [await backups.make(engine, "manual", START), backups.folder / "other.daily.20200101T000000Z.db"]
    lasting[1].write_text("another bot's")
    early = await backups.make(engine, "before-migration", START)
    for hours in range(0, 24 * 5, 12):
        await backups.rotate(engine, START + timedelta(hours=hours))
    assert [at.day for at, _ in backups.made("daily")] == [3, 4, 5]
    assert early.exists()
    await backups.rotate(engine, START + timedelta(days=31))
    assert {*backups.folder.iterdir()} == {*lasting, *(file for _, file in backups.made("daily"))}
    await engine.dispose()


@pytest.mark.parametrize("acts_left", [0, 9])
async def test_good_backups_outlast_those_that_have_lost_most_of_the_play(operator, caplog, acts_left):
    await operator.execute(journal.delete().where(journal.c.seq > acts_left))
    await operator.play("s2", 50)
    assert await operator.pass_days(10) == [1, 2, 3, 11, 12, 13]
    assert "kept past their time" in caplog.text
    assert await best_backup(operator.backups) == operator.backup_of(3)


async def test_backups_without_most_users_own_campaigns_are_worse(operator):
    for user in range(10):
        await operator.play(f"u{user}", 1)
    await operator.pass_days(3)
    await operator.execute(journal.delete().where(journal.c.campaign.startswith("u")))
    assert await operator.pass_days(5) == [4, 5, 6, 9, 10, 11]


async def test_good_backups_outlast_those_with_a_damaged_record(operator):
    await operator.execute(records.insert().values(campaign="s1", kind="character", id=1, body="{"))
    assert await operator.pass_days(10) == [3, 11, 12, 13]
    assert await best_backup(operator.backups) == operator.backup_of(3)


async def test_a_backup_that_was_cut_short_does_not_count_as_one(operator):
    os.truncate(operator.backup_of(3), 5000)
    assert await best_backup(operator.backups) == operator.backup_of(2)
    assert await operator.pass_days(1) == [1, 2, 3, 4]
    assert await operator.pass_days(2) == [4, 5, 6]


async def test_a_backup_from_before_a_migration_outlasts_its_month_if_it_is_the_best(operator):
    early = await operator.backups.make(operator.engine, "before-migration", operator.now)
    await operator.execute(journal.delete())
    operator.now += timedelta(days=40)
    await operator.pass_days(1)
    assert early.exists()


async def test_the_data_of_a_server_that_removed_the_bot_leaves_the_backups(operator):
    await operator.execute(presence.insert().values(server=1, application=1, left_at=operator.now))
    await operator.pass_days(1)
    await operator.execute(journal.delete())
    assert not await is_lost(operator.engine.url, operator.backups)
    assert await operator.pass_days(3) == [5, 6, 7]


async def test_a_deleted_campaign_leaves_the_backups(operator):
    async def list_campaigns(*numbers):
        directory = {"server": 1, "last": 1, "campaigns": {number: {"name": f"No. {number}"} for number in numbers}}
        await operator.execute(put(servers), {"id": 1, "body": json.dumps(directory)})

    await list_campaigns(0, 1)
    await operator.play("s1-1", 100)
    await operator.pass_days(3)
    await list_campaigns(0)
    await operator.execute(journal.delete().filter_by(campaign="s1-1"))
    assert await operator.pass_days(3) == [7, 8, 9]


async def test_a_users_erased_campaign_leaves_the_backups(operator):
    await operator.play("u1", 100)
    await operator.pass_days(3)
    await operator.execute(journal.delete().filter_by(campaign="u1"))
    assert await operator.pass_days(3) == [7, 8, 9]


async def test_copies_that_a_crash_left_go_once_they_are_a_day_old(operator):
    scratch, partial = (
        operator.backups.folder / f"{SCRATCH_PREFIX}1",
        operator.backups.folder / "battleaxe.x.db.partial",
    )
    scratch.mkdir()
    partial.touch()
    for path in (scratch, partial):
        os.utime(path, (operator.now.timestamp(),) * 2)
    await operator.pass_days(1)
    assert (scratch.exists(), partial.exists()) == (True, True)
    await operator.pass_days(2)
    assert (scratch.exists(), partial.exists()) == (False, False)


async def test_a_log_without_its_file_is_a_lost_database_even_with_no_backup(operator, tmp_path):
    (tmp_path / "battleaxe.db").unlink()
    assert await is_lost(operator.engine.url, Backups(operator.engine.url, tmp_path / "none"))
