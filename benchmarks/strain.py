"""Plays something costly on a real bot process, while timing another server's rolls and watching the memory."""

import asyncio
import re
import resource
from contextlib import asynccontextmanager, suppress
from itertools import takewhile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from benchmarks.crawler import Crawler
from benchmarks.tables import database

MEMORY_CAP = 1_500_000_000
"""The bytes that the bot's process may allocate, which include its threads' mostly unused stacks."""
TIME_CAP = 180
"""The seconds that one measurement may take."""
NEIGHBOUR = 900
_PAUSE = 0.02


class Strain(NamedTuple):
    seconds: float
    """Of the slowest command or tap."""
    longest_wait: float
    """Of the neighbour's `/roll`, in seconds."""
    peak_memory: int
    """In bytes, with the process's children."""
    answer: str
    """What the bot said last."""


class Player(Crawler):
    """Plays steps in one server, and sees only that server's messages."""

    def __init__(self, discord, db, server):
        super().__init__(discord, db, runs=1)
        self.server, self.slowest, self.answer = server, 0.0, ""

    def _where(self, step):
        return super()._where(step) | {"guild": self.server}

    async def timed(self, action):
        messages = self.discord.messages
        known, start = next(reversed(messages), 0), perf_counter()
        first = await action
        while self.discord.deferred:  # noqa: ASYNC110
            await asyncio.sleep(_PAUSE / 4)
        seconds = perf_counter() - start
        await asyncio.sleep(_PAUSE)
        since = takewhile(lambda each: each.id > known, reversed(messages.values()))
        shown = [first, *(each for each in since if each.channel == first.channel)]
        self.slowest = max(self.slowest, seconds)
        self.answer = next((each.text for each in shown if each.text), "")
        return seconds * 1000, shown


@asynccontextmanager
async def capped_bot(discord, folder):
    """Start the bot under the cap on memory. It is killed at the end, since it may be too busy to stop."""
    async with discord.running(folder, BATTLEAXE_BACKUPS_KEPT="0") as process:
        resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        try:
            await _roll_next_door(discord)
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def measure(discord, folder, process, steps, servers=1):
    """Play the steps in that many servers at once. Raise TimeoutError at the cap on time."""
    waits, sizes = [], []
    _forget_peak(process.pid)

    async def play(player):
        for step in steps:
            await player.play(step)

    async def watch_memory():
        while True:
            sizes.append(_memory_with_children(process.pid))
            await asyncio.sleep(_PAUSE / 2)

    with database(folder) as db:
        players = [Player(discord, db, server) for server in range(1, servers + 1)]
        playing, watching = asyncio.gather(*map(play, players)), asyncio.create_task(watch_memory())
        try:
            async with asyncio.timeout(TIME_CAP):
                while not playing.done():
                    waits.append(await _roll_next_door(discord))
                    await asyncio.sleep(_PAUSE)
                await playing
        finally:
            playing.cancel()
            watching.cancel()
    peak = max(_status(process.pid, "VmHWM"), *sizes)
    return Strain(max(each.slowest for each in players), max(waits), peak, players[0].answer)


async def _roll_next_door(discord):
    """Return the seconds until the roll is shown, which may be after a deferral."""
    start = perf_counter()
    card = await discord.slash("roll", what="7k3", guild=NEIGHBOUR)
    while "7k3" not in card.text:
        await asyncio.sleep(_PAUSE)
        card = next(each for each in reversed(discord.messages.values()) if each.channel == card.channel)
    return perf_counter() - start


def _forget_peak(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def _status(pid, field):
    """Return one of a process's sizes in bytes, which is 0 once it has ended."""
    with suppress(FileNotFoundError, ProcessLookupError):
        if found := re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024
    return 0


def _memory_with_children(pid):
    """A child adds only its own pages. Until it starts its program, it shares all of its parent's."""
    children = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(FileNotFoundError, ProcessLookupError):
            children += [child for child in listing.read_text().split() if _program(child) != _program(pid)]
    return _status(pid, "VmRSS") + sum(_status(child, "RssAnon") for child in children)


def _program(pid):
    return Path(f"/proc/{pid}/cmdline").read_bytes()
