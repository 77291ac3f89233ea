"""A server's data goes 30 days after the bot is removed, and for no other reason."""

import asyncio
from datetime import UTC, datetime, timedelta

from bot.store.database import database_url
from bot.store.migrating import engine_for_task
from bot.store.schema import journal, presence
from tests.support.stored import everything, sql
from tests.support.wire import PATIENCE, channel, until

REMOVED, OUTAGE, BACK, WHILE_DOWN, RECENT, PLAYS_ON, NEVER_IN = range(1, 8)


async def departures(url, expected):
    async with asyncio.timeout(PATIENCE):
        while {key for (key,) in await sql(url, "SELECT server FROM presence WHERE left_at IS NOT NULL")} != expected:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_only_a_month_after_a_removal(discord, tmp_path, database):
    discord.settings = {"BATTLEAXE_DATABASE_URL": database}
    async with discord.running(tmp_path):
        await until(lambda: "Backed up" in (tmp_path / "log").read_text())
        for guild in range(REMOVED, NEVER_IN + 1):
            if guild != NEVER_IN:
                await discord.join(guild)
            await discord.slash("battle", stance="focused", dice="3k2", guild=guild)
        await discord.slash("campaign new", name="Second", guild=REMOVED, extra=channel(7))
        await discord.slash("roll", what="3k2", guild=REMOVED, extra=channel(7))
        await discord.leave(OUTAGE, outage=True)
        for guild in (REMOVED, BACK, RECENT, PLAYS_ON):
            await discord.leave(guild)
        await departures(database, {REMOVED, BACK, RECENT, PLAYS_ON})

    del discord.servers[WHILE_DOWN]
    discord.servers[BACK], now = True, datetime.now(UTC)
    async with engine_for_task(database_url(database)) as engine, engine.begin() as connection:
        await connection.execute(
            journal.update().where(journal.c.campaign != f"s{PLAYS_ON}").values(at=now - timedelta(99))
        )
        await connection.execute(
            presence.update().where(presence.c.left_at.is_not(None)).values(left_at=now - timedelta(30))
        )
        await connection.execute(presence.update().filter_by(server=RECENT).values(left_at=now - timedelta(29.9)))
    async with discord.running(tmp_path):
        await departures(database, {WHILE_DOWN, RECENT, PLAYS_ON})
    left = await everything(database)
    for table in ("records", "journal", "undo", "trackers"):
        assert {row[0] for row in left[table]} == {f"s{guild}" for guild in range(OUTAGE, NEVER_IN + 1)}
    assert left["servers"] == []
