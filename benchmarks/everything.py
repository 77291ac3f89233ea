"""Every command, autocomplete and terminal verb, and each button that they lead to."""

import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.crawler import Crawler, Discord
from benchmarks.script import FIRST, ROLL
from benchmarks.tables import UNLIMITED, database, lengthen, set_up
from tests.support.wire import free_port

CAMPAIGNS = {"New": (1, 2, 1, 0), "Large": (12, 28, 5, 100_000)}
RUNS = 3
SHOWN = 12
APART = (
    "/odds",
    "/stats",
    "/campaign export",
    "/campaign import",
    "tap campaign_delete",
    "/character portrait",
    "tap own_data",
    "tap erase",
)
"""Charts, pictures and whole campaigns."""
VERBS = (("roll", "7k3"), ("odds", "7k3", "--tn", "25"), ("health",), ("check",), ("backup", "copy.db"))


async def crawl(adventurers, enemies, power, entries):
    with TemporaryDirectory() as name:
        folder = Path(name)
        async with Discord() as discord:
            discord.settings = UNLIMITED | {"BATTLEAXE_HEALTH_PORT": free_port()}
            async with discord.running(folder):
                await set_up(discord, 1, adventurers, enemies, power)
                for step in (*FIRST, ROLL):
                    await discord.run(step)
            lengthen(folder, entries)
            async with discord.running(folder):
                # Undo reads the latest entries, so they should be real ones.
                for _ in range(500 if entries else 20):
                    await discord.run(ROLL)
                with database(folder) as db:
                    crawler = Crawler(discord, db, RUNS)
                    await crawler.run()
                    crawler.times["/roll 7k3"] = median(
                        [(await crawler.timed(discord.run(ROLL)))[0] for _ in range(51)]
                    )
                    await crawler.finish()
                    for words in VERBS:
                        crawler.times |= await _verb(discord, folder, *words)
            crawler.times |= await _verb(discord, folder, "restore", "copy.db")
        assert "Traceback" not in (log := (folder / "log").read_text()), log[-3000:]
        return crawler


async def _verb(discord, folder, *words):
    start = perf_counter()
    status, said = await discord.tool(folder, *words)
    assert status == 0, said
    return {f"`battleaxe {words[0]}`": (perf_counter() - start) * 1000}


def rows():
    new, large = (asyncio.run(crawl(*sizes)) for sizes in CAMPAIGNS.values())
    base, ranked = large.times["/roll 7k3"], sorted(large.times, key=large.times.get, reverse=True)
    yield ["What", "New campaign, ms", "Large, ms", "Times `/roll 7k3`"]
    usual = [name for name in ranked if name not in APART and not name.startswith("`")]
    for name in (*usual[:SHOWN], "/roll 7k3", *(name for name in ranked if name not in usual)):
        small = f"{new.times[name]:.1f}" if name in new.times else ""
        yield [
            name if name in usual else f"{name} (apart)",
            small,
            f"{large.times[name]:.1f}",
            f"{large.times[name] / base:.1f}",
        ]
    middle = median(large.times.values())
    yield [f"The median of {len(ranked)}", f"{median(new.times.values()):.1f}", f"{middle:.1f}", f"{middle / base:.1f}"]
    over = [name for name in usual if large.times[name] > 10 * base]
    commands, taps = large.missed()
    print(
        f"Over ten times: {len(over)}. Refused: {sorted(large.refused)}. Commands not reached: {', '.join(commands)}.",
        f"Taps not reached: {', '.join(taps)}.",
        file=sys.stderr,
    )
