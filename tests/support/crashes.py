"""Killing the bot under load, and checking what is left."""

import asyncio
import json
from collections import Counter
from itertools import count

from tests.support.stored import sql
from tests.support.wire import until

SERVERS = range(1, 6)
_IN_FLIGHT = 20
_ids = count(1)


async def prepare(discord):
    for guild in SERVERS:
        await discord.slash("character new", name="Mara", guild=guild)


async def keep_busy(discord, answered):
    """Each act changes a sheet and writes the journal and its undo data. It runs until it is cancelled."""

    async def play(guild):
        for _ in range(10_000):
            key = next(_ids)
            card = await discord.slash("award", xp=1, who="Mara", guild=guild, extra={"id": str(key)})
            if not card.private:
                answered.add(key)

    await asyncio.gather(*(play(SERVERS[n % len(SERVERS)]) for n in range(_IN_FLIGHT)), return_exceptions=True)


async def check_whole(url, answered):
    """Return the interactions that were stored."""
    if url.startswith("sqlite"):
        assert await sql(url, "PRAGMA integrity_check") == [("ok",)]
    rows = await sql(url, "SELECT campaign, seq, interaction FROM journal")
    stored, acts = {key for _, seq, key in rows if seq > 1}, Counter(campaign for campaign, _, _ in rows)
    assert answered <= stored
    for campaign, body in await sql(url, "SELECT campaign, body FROM records WHERE kind = 'character'"):
        [(last, undoable)] = await sql(
            url,
            "SELECT (SELECT max(seq) FROM journal WHERE campaign = :key), max(seq) FROM undo WHERE campaign = :key",
            key=campaign,
        )
        assert json.loads(body)["earned"] + 1 == acts[campaign] == last == undoable
    return stored


async def kill_under_load(discord, folder, url, times, random):
    """Return how many acts were answered, and how many were stored."""
    answered, settings = set(), {"BATTLEAXE_DATABASE_URL": url, "BATTLEAXE_COMMANDS_PER_SECOND": "100000"}
    for number in range(times):
        async with discord.running(folder, **settings) as process:
            if not number:
                await prepare(discord)
            goal, load = len(answered) + random.randint(20, 200), asyncio.create_task(keep_busy(discord, answered))
            await until(lambda goal=goal: len(answered) >= goal)
            await asyncio.sleep(random.random() / 50)
            process.kill()
            await process.wait()
            load.cancel()
        stored = await check_whole(url, answered)
    return len(answered), len(stored)
