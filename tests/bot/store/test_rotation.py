from datetime import UTC, datetime, timedelta

from bot.store.backups import Backups
from bot.store.migrating import open_database

START = datetime(2027, 1, 1, 9, tzinfo=UTC)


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
