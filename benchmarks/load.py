"""Throughput, scale, memory and a burst, through the real process."""

import asyncio
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.tables import GM, lengthen, scratch, set_up, started
from tests.support.postgres import SERVER, scratch_database
from tests.support.wire import RUN

CARD_BOT = (sys.executable, str(Path(__file__).with_name("card_bot.py")))
SLOW_DISK, ORM_BOT = ((sys.executable, str(Path(__file__).with_name("hosts.py")), each) for each in ("bot", "orm"))
IN_FLIGHT = 50
RUNS = 3
PARTY = 4


async def in_parallel(jobs, width=IN_FLIGHT):
    """Return the seconds that they took."""

    async def work():
        for job in jobs:
            await job

    start = perf_counter()
    await asyncio.gather(*(work() for _ in range(width)))
    return perf_counter() - start


def rolls(discord, servers, number):
    async def roll(guild):
        card = await discord.slash("roll", what="7k3", guild=guild)
        assert "7k3 = " in card.text, card.text

    return (roll(1 + each % servers) for each in range(number))


async def roll_rate(program, servers, width=IN_FLIGHT, number=4000):
    async with started(program) as (discord, _):
        await in_parallel(rolls(discord, servers, max(servers, 100)))
        return number / await in_parallel(rolls(discord, servers, number), width)


def _round():
    """One round for a party against two enemies."""
    yield 0, "cast", {"name": "Magic Missile", "target": "Foe A 1"}
    for user in range(PARTY):
        yield user, "sheet", {}
        yield user, "roll", {"what": "stealth"}
        yield (user, "attack", {"target": "Foe A 1"}) if user else (GM, "sign", {})
    for _ in range(PARTY + 1):
        yield GM, "fight next", {}
    for user in range(PARTY):
        yield user, "battle", {"stance": "aggressive"} if user else {"stance": "focused", "dice": "1k1+900"}
    yield GM, "fight begin", {}


async def mixed_rate(program, rounds=3):
    ours, refused = program in (RUN, SLOW_DISK), []

    async def prepare(guild):
        await set_up(discord, guild, PARTY, 2, 2)
        await discord.slash("character add", thing="Magic Missile", user=0, guild=guild)
        # Enough ranks to have every known spell prepared.
        await discord.slash("character set", trait="Spellcraft", value=8, user=0, guild=guild)

    async def play(guild):
        for _ in range(rounds):
            for user, command, options in _round():
                card = await discord.slash(command, user=user, guild=guild, **options)
                if "\nTry " in card.text:
                    refused.append(card.text)

    async with started(program) as (discord, _):
        guilds = range(1, IN_FLIGHT + 1)
        await in_parallel(map(prepare, guilds) if ours else rolls(discord, 1, 100))
        seconds, sent = await in_parallel(map(play, guilds)), rounds * len([*_round()]) * len(guilds)
    # The adventurers are random, and a talent now and then gets in the script's way.
    assert len(refused) < sent / 20, Counter(refused).most_common(5)
    return sent / seconds


async def postgres_rate():
    async with (
        scratch_database() as url,
        scratch() as (discord, folder),
        discord.running(folder, BATTLEAXE_DATABASE_URL=url),
    ):
        await in_parallel(rolls(discord, 1000, 1000))
        return 4000 / await in_parallel(rolls(discord, 1000, 4000))


async def history_rate(entries):
    async with scratch() as (discord, folder):
        async with discord.running(folder):
            await in_parallel(rolls(discord, 10, 10))
        lengthen(folder, entries)
        async with discord.running(folder):
            await in_parallel(rolls(discord, 10, 100))
            return 4000 / await in_parallel(rolls(discord, 10, 4000))


async def burst():
    """Each comes from a server that the bot has yet to read."""
    async with started() as (discord, _):
        await in_parallel(rolls(discord, 1, 10))
        return await in_parallel((discord.slash("roll", what="7k3", guild=each) for each in range(2, 1002)), 1000)


def _beside(first, second):
    """Medians of runs that take turns."""
    return [*map(median, zip(*([asyncio.run(each()) for each in (first, second)] for _ in range(RUNS)), strict=True))]


def rows():
    yield ["Load", "A second", "Beside", "A second", "Ratio", "Target"]
    cases = (
        (
            "`/roll 7k3`, 1,000 servers",
            lambda: roll_rate(RUN, 1000),
            "Card only",
            lambda: roll_rate(CARD_BOT, 1000),
            "0.5",
        ),
        (
            "The same, one at a time",
            lambda: roll_rate(RUN, 100, 1, 1000),
            "Card only",
            lambda: roll_rate(CARD_BOT, 100, 1, 1000),
            "",
        ),
        ("Mixed play", lambda: mixed_rate(RUN), "Card only", lambda: mixed_rate(CARD_BOT), "0.3"),
        ("Mixed play, 5 ms flush", lambda: mixed_rate(SLOW_DISK), "ORM", lambda: mixed_rate(ORM_BOT, 1), "5"),
        ("`/roll 7k3`, 2,000 servers", lambda: roll_rate(RUN, 2000), "200 servers", lambda: roll_rate(RUN, 200), "0.8"),
        (
            "`/roll 7k3`, 10 journals of 10,000",
            lambda: history_rate(10_000),
            "Of 1,000",
            lambda: history_rate(1000),
            "0.8",
        ),
    )
    on_postgres = ("`/roll 7k3` on PostgreSQL", postgres_rate, "SQLite", lambda: roll_rate(RUN, 1000), "")
    for name, first, other, second, target in (*cases, on_postgres) if SERVER else cases:
        ours, theirs = _beside(first, second)
        yield [name, f"{ours:,.0f}", other, f"{theirs:,.0f}", f"{ours / theirs:.2f}", target]
    yield [f"A burst of 1,000 is acknowledged in {asyncio.run(burst()):.2f} s", "", "", "", "", "3 s"]


async def _memory(servers, stages):
    async def roll_and_tap(number):
        who = {"user": number // servers % 2, "guild": 1 + number % servers}
        await discord.tap(await discord.slash("roll", what="stealth", **who), "Invoke Chaos", **who)

    async def prepare(guild):
        await discord.join(guild)
        for user in range(2):
            await discord.slash("character new", name=f"Hero {user}", user=user, guild=guild)
        await discord.slash("challenge random", user=GM, guild=guild)

    async with started() as (discord, process):
        status, found, done = Path(f"/proc/{process.pid}/status"), {}, 0
        await in_parallel(map(prepare, range(1, servers + 1)))
        for stage in stages:
            await in_parallel(map(roll_and_tap, range(done, stage)))
            discord.messages.clear()
            found[stage], done = int(re.search(r"VmRSS:\s+(\d+)", status.read_text())[1]) * 1024 / 10**6, stage  # noqa: ASYNC240
        return found


def memory_rows():
    yield ["Commands, each with a tap", "MB"]
    for commands, size in asyncio.run(_memory(2000, (0, 10_000, 50_000, 100_000))).items():
        yield [f"{commands:,}", f"{size:.0f}"]
