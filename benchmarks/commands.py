"""The three commands through the real process and a loopback fake, beside a bot that only sends the card."""

import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from tests.support.wire import RUN, FakeDiscord

CARD_BOT = (sys.executable, str(Path(__file__).with_name("card_bot.py")))
COMMANDS = 1800
RUNS = 3


class Load(NamedTuple):
    command: str
    options: dict
    expected: str
    in_flight: int
    per_server: int
    """Commands sent to each server. For /battle, each comes from another player."""
    party: int = 0


LOADS = {
    "`/roll 7k3`, 50 servers": Load("roll", {"what": "7k3"}, "7k3 = ", 50, 36),
    "`/roll stealth`, 50 servers, parties of 6": Load("roll", {"what": "stealth"}, "2k2 = ", 50, 36, 6),
    "`/roll 7k3`, all in one server": Load("roll", {"what": "7k3"}, "7k3 = ", 50, COMMANDS),
    "`/roll 7k3`, one at a time": Load("roll", {"what": "7k3"}, "7k3 = ", 1, COMMANDS),
    "`/battle`, fights that grow to 6": Load("battle", {"stance": "focused", "dice": "5k2"}, "5k2 = ", 50, 6),
    "`/battle`, fights that grow to 36": Load("battle", {"stance": "focused", "dice": "5k2"}, "5k2 = ", 50, 36),
    "`/sign`, parties of 6": Load("sign", {}, "Sign fulfilled", 50, 9, 6),
}


async def in_parallel(jobs, width):
    async def work():
        for job in jobs:
            await job

    await asyncio.gather(*(work() for _ in range(width)))


async def prepare(discord, load, guild):
    for user in range(load.party):
        await discord.slash("character new", name=f"Hero {user}", user=user, guild=guild)
    await discord.slash("challenge new", name="Court", user=0, guild=guild)


async def per_second(program, load):
    servers = COMMANDS // load.per_server
    async with FakeDiscord() as discord:

        async def send(number):
            user = number // servers if load.command == "battle" else 0
            answer = await discord.slash(load.command, user=user, guild=1 + number % servers, **load.options)
            assert program != RUN or load.expected in answer.text, answer.text

        with TemporaryDirectory() as folder:
            async with discord.running(Path(folder), program):
                if program == RUN:
                    await in_parallel((prepare(discord, load, 1 + guild) for guild in range(servers)), 50)
                await in_parallel((discord.slash("roll", what="7k3", user=99) for _ in range(100)), 50)
                start = perf_counter()
                await in_parallel(map(send, range(COMMANDS)), load.in_flight)
                return COMMANDS / (perf_counter() - start)


def rows():
    yield ["Load", "battleaxe, a second", "Card only, a second", "Share"]
    for name, load in LOADS.items():
        ours, bare = (
            median(asyncio.run(per_second(program, load)) for _ in range(RUNS)) for program in (RUN, CARD_BOT)
        )
        yield [name, f"{ours:,.0f}", f"{bare:,.0f}", f"{ours / bare:.0%}"]
