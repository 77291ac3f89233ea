"""kill -9 under load, 50 times. It fails if an answered act is missing, or any is half applied."""

import asyncio
from random import Random

from benchmarks.tables import scratch
from tests.support.crashes import kill_under_load
from tests.support.postgres import SERVER, scratch_database

KILLS = 50


async def _kill(url=None):
    async with scratch() as (discord, folder):
        return await kill_under_load(discord, folder, url or f"sqlite:///{folder}/battleaxe.db", KILLS, Random(0))


async def _kill_on_postgres():
    async with scratch_database() as url:
        return await _kill(url)


def rows():
    yield ["Database", "Kills", "Acts answered, all stored", "Stored whole but not answered"]
    runs = {"SQLite": _kill, "PostgreSQL": _kill_on_postgres} if SERVER else {"SQLite": _kill}
    for name, run in runs.items():
        answered, stored = asyncio.run(run())
        yield [name, str(KILLS), f"{answered:,}", f"{stored - answered:,}"]
