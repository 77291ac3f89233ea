"""How long another server's rolls wait while charts are drawn and a campaign of 100,000 entries is moved."""

import asyncio
from statistics import median
from time import perf_counter

from benchmarks.crawler import Crawler, Discord
from benchmarks.script import ASIDE, EXPORTED, ROLL, do
from benchmarks.tables import database, lengthen, scratch, set_up
from bot.cards.parts import Tap

HEAVY = {
    "`/odds`": do("odds", what="10k5 emphasis", tn=40),
    "`/stats`": do("stats"),
    "`/campaign export`": do("campaign export"),
    None: do("campaign new", name="Second", at=ASIDE),
    "`/campaign import`": do("campaign import", file=EXPORTED, at=ASIDE),
    "Exporting a user's data": do("privacy", Tap.OWN_DATA, by=0),
    "Erasing it": do("privacy", Tap.ERASE_FORM, Tap.ERASE, by=0),
}


async def _waits(discord, task):
    waits = []
    while not task.done():
        start = perf_counter()
        await discord.slash("roll", what="7k3", guild=2)
        waits.append((perf_counter() - start) * 1000)
        await asyncio.sleep(0.04)
    assert not task.result().refusals, task.result().refusals
    return waits


async def _measure():
    async with scratch(Discord) as (discord, folder):
        async with discord.running(folder):
            await set_up(discord, 1, 4, 2, 1)
            await discord.run(ROLL)
        lengthen(folder, 100_000)
        async with discord.running(folder, BATTLEAXE_BACKUPS_KEPT="0"):
            with database(folder) as db:
                crawler = Crawler(discord, db, 1)
                await crawler.play(ROLL)
                return {
                    name: await _waits(discord, asyncio.create_task(crawler.play(step))) for name, step in HEAVY.items()
                }


def rows():
    yield ["Beside", "Median wait, ms", "Longest, ms"]
    for name, waits in asyncio.run(_measure()).items():
        if name:
            yield [name, f"{median(waits):.0f}", f"{max(waits):.0f}"]
