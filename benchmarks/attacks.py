"""An attack through the real process, from the command to the redrawn tracker, in a small and a large fight."""

import asyncio
from statistics import median
from time import perf_counter

from benchmarks.tables import started

ATTACKS = 300


async def milliseconds(adventurers, enemies):
    async with started() as (discord, _):
        for user in range(adventurers):
            await discord.slash("character quick", name=f"Hero {user}", career="soldier", power=1, user=user)
            await discord.slash("battle", stance="focused", user=user, **({} if user else {"dice": "1k1+900"}))
        await discord.slash("fight add", name="Foe", count=enemies, battle="each", user=99)
        await discord.slash("fight begin", user=99)
        await asyncio.sleep(0.5)
        times = []
        for _ in range(ATTACKS):
            discord.edited.clear()
            start = perf_counter()
            card = await discord.slash("attack", target="Foe 1", user=0)
            await asyncio.wait_for(discord.edited.wait(), 10)
            times.append(perf_counter() - start)
            assert "→" in card.text, card.text
        return median(times) * 1000


def rows():
    yield ["Fight", "ms", "Times the small fight's"]
    fights = {"3 adventurers, 2 enemies": (3, 2), "6 adventurers, 34 enemies": (6, 34), "20 of each": (20, 20)}
    times = {name: asyncio.run(milliseconds(*sides)) for name, sides in fights.items()}
    for name, time in times.items():
        yield [name, f"{time:.1f}", f"{time / next(iter(times.values())):.1f}"]
