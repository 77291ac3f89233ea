import asyncio
import shutil
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.store import migrating
from bot.store.backups import Backups
from bot.store.database import database_url
from bot.store.errors import DamageError, DatabaseError
from bot.store.migrating import engine_for_task, open_database, upgrade
from bot.store.restoring import restore
from bot.store.schema import REVISION, metadata
from tests.support.stored import everything, sql

NEXT = f"""
from alembic import op
revision, down_revision = "next", "{REVISION}"
def upgrade():
    op.execute("UPDATE trackers SET caption = caption || '!'")
"""


async def start(database, backups=None):
    await (await open_database(database, backups)).dispose()


@pytest.fixture
def backups(database, tmp_path):
    return Backups(database_url(database), tmp_path / "backups")


@pytest.fixture
async def next_release(database, tmp_path, monkeypatch):
    """The database has a row, and the code has one more migration, whose file this returns."""
    await start(database)
    await sql(database, "INSERT INTO trackers VALUES ('s1', 1, 1, 'old')")
    shutil.copytree(files("migrations"), tmp_path / "scripts")
    (script := tmp_path / "scripts/versions/next.py").write_text(NEXT)
    monkeypatch.setattr(migrating, "SCRIPTS", str(tmp_path / "scripts"))
    monkeypatch.setattr(migrating, "REVISION", "next")
    return script


async def test_the_migrations_equal_the_models(database):
    def compare(connection):
        upgrade(connection)
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, metadata), context.get_current_revision()

    async with engine_for_task(database_url(database)) as engine, engine.begin() as connection:
        assert await connection.run_sync(compare) == ([], REVISION)


async def test_the_file_is_durable(tmp_path):
    url = f"sqlite+aiosqlite:///{tmp_path}/test.db"
    await start(url)
    assert [await sql(url, f"PRAGMA {name}") for name in ("journal_mode", "synchronous")] == [[("wal",)], [(2,)]]


async def test_a_read_only_database_is_refused_at_the_start(tmp_path):
    await start(f"sqlite:///{tmp_path}/test.db")
    with pytest.raises(DatabaseError, match="readonly"):
        await open_database(f"sqlite:///file:{tmp_path}/test.db?mode=ro&uri=true")


async def test_a_database_from_a_newer_release_is_refused_untouched(database, tmp_path):
    await start(database)
    await sql(database, "UPDATE alembic_version SET version_num = 'future'")
    if database.startswith("sqlite"):
        await sql(database, "PRAGMA journal_mode=DELETE")
    before = await everything(database), {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(DatabaseError, match="newer version"):
        await start(database)
    assert (await everything(database), {file: file.read_bytes() for file in tmp_path.iterdir()}) == before


@pytest.mark.usefixtures("next_release")
async def test_of_three_that_start_together_one_backs_up_and_migrates(database, backups, tmp_path):
    await asyncio.gather(*(start(database, backups) for _ in range(3)))
    assert await sql(database, "SELECT caption FROM trackers") == [("old!",)]
    [(_, file)] = backups.made("before-migration")
    assert await sql(f"sqlite:///{file}", "SELECT caption, version_num FROM trackers, alembic_version") == [
        ("old", REVISION)
    ]

    elsewhere = f"sqlite:///{tmp_path}/elsewhere.db"
    await restore(file, database_url(elsewhere), backups)
    assert await sql(elsewhere, "SELECT caption, version_num FROM trackers, alembic_version") == [("old!", "next")]


async def test_a_migration_that_fails_changes_nothing(database, backups, next_release):
    next_release.write_text(NEXT + '    op.drop_table("undo")\n    op.drop_table("no_such_table")\n')
    before = await everything(database)
    with pytest.raises(DatabaseError, match="no_such_table"):
        await start(database, backups)
    assert await everything(database) == before


@pytest.mark.usefixtures("next_release")
async def test_without_its_backup_nothing_is_migrated(database, backups):
    backups.folder.write_text("in the way")
    with pytest.raises(DatabaseError, match="backup cannot be written"):
        await start(database, backups)
    assert await sql(database, "SELECT caption FROM trackers") == [("old",)]


async def test_a_row_that_a_migration_cannot_read_is_reported_as_damage(database, backups, next_release):
    next_release.write_text(NEXT + '    __import__("json").loads("{ruin")\n')
    with pytest.raises(DamageError, match="too damaged to migrate"):
        await start(database, backups)
    assert await sql(database, "SELECT caption FROM trackers") == [("old",)]
