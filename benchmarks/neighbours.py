"""How long another server's `/roll` waits, and how much memory the bot takes, beside the costliest inputs.

`python -m benchmarks.neighbours party files --times 1` runs only those groups, and only at the usual size.
"""

import asyncio
import gzip
from argparse import ArgumentParser

from benchmarks import heavy_files
from benchmarks.crawler import Discord
from benchmarks.script import ASIDE, EXPORTED, ROLL, do
from benchmarks.strain import TIME_CAP, capped_bot, measure
from benchmarks.tables import GM, add_players, lengthen, scratch, set_up
from bot.ui.parts import Tap
from rules.character.roster import ROSTER_LIMIT

SIZES = (1, 10)
LONGEST_WAIT_MS = 100
MOST_MEMORY_MB = 200
HEADING = ["Input", "Size", "Slowest answer, s", "Longest wait, ms", "Peak, MB", "Within both", "Last answer"]


async def _rows(discord, folder, size, cases, servers=1):
    """Measure each case in turn on one process. A case is a list of steps."""
    async with capped_bot(discord, folder) as process:
        for name, steps in cases.items():
            try:
                strain = await measure(discord, folder, process, steps, servers)
            except TimeoutError:
                yield [name, size, "", "", "", "**no**", f"None within the cap of {TIME_CAP} s"]
                return
            wait, peak = strain.longest_wait * 1000, strain.peak_memory / 10**6
            within = "yes" if wait <= LONGEST_WAIT_MS and peak <= MOST_MEMORY_MB else "**no**"
            answer = " ".join(strain.answer.replace("|", "").replace("#", "").split())[:50]
            yield [name, size, f"{strain.seconds:.2f}", f"{wait:.0f}", f"{peak:.0f}", within, answer]


def _title(build):
    return build.__name__.replace("_", " ").capitalize()


async def _uploads(times, cases):
    """Each of that many servers has one character, and they all send each file at once."""
    async with scratch(Discord) as (discord, folder):
        async with discord.running(folder):
            for server in range(1, times + 1):
                await discord.slash("challenge random", user=GM, guild=server)
                await discord.slash("character quick", user=0, guild=server, name="Hero 0")
        async for row in _rows(discord, folder, f"{times} at once", cases, servers=times):
            yield row


def files(times):
    def imported(build):
        return [do("character import", file=build(), replace=True), do("sheet"), do("roll", what="stealth")]

    cases = {_title(build): imported(build) for build in heavy_files.PERMITTED_SHEETS}
    for build in heavy_files.REFUSED_SHEETS:
        cases[_title(build)] = [do("character import", file=build())]
    return _uploads(times, cases)


def portraits(times):
    builds = (*heavy_files.PERMITTED_PORTRAITS, *heavy_files.REFUSED_PORTRAITS)
    cases = {_title(build): [do("character portrait", image=build())] for build in builds}
    return _uploads(times, cases)


async def homebrew(times):
    refused = {_title(build): [do("homebrew import", file=build())] for build in heavy_files.REFUSED_HOMEBREW}
    async for row in _uploads(times, refused):
        yield row
    wounds = 15 * times
    for build in (heavy_files.homebrew_with_huge_grants, *heavy_files.PERMITTED_HOMEBREW):
        steps = [
            do("homebrew import", file=build()),
            do("character import", file=heavy_files.sheet_with_every_heavy_talent()),
            *[do("damage", amount="1", who="Heavy", direct=True)] * wounds,
            do("sheet"),
            do("undo"),
        ]
        async for row in _uploads(1, {f"{_title(build)}, then {wounds} `/damage` and `/undo`": steps}):
            yield row


async def party(times):
    """At ten times the size it has as many characters as a campaign can hold."""
    players = min(300 * times, ROSTER_LIMIT)
    award = do("award", xp=1)
    cases = {
        "`/campaign party`": [do("campaign party", Tap.PARTY)],
        "A player's `/roll`, `/sheet` and `/damage`": [
            do("roll", what="stealth"),
            do("sheet"),
            do("damage", amount="1", who="Hero 0"),
        ],
        "45 party-wide `/award`": [do("character set", trait="XP", value=5), *[award] * 45],
        "A player's refused `/undo` after them": [do("undo", by=0)],
        "The GM's `/undo`": [do("undo")],
        "`/character list`": [do("character list")],
        "`/character quick`": [do("character quick", by=50, name="Newcomer")],
        "`/session start` and `/session end`": [do("session start"), do("session end")],
        "`/ask`": [do("ask", test="stealth", tn=20)],
        "`/rest` for the party": [do("rest", by=GM, party=True)],
        "`/downtime`": [do("downtime", Tap.PROMPT, weeks=1)],
        "`/challenge end`": [do("challenge end", Tap.CHALLENGE_END)],
        "A fight": [
            do("fight add", name="Foe", count=4),
            do("battle", stance="aggressive"),
            do("fight begin"),
            do("attack", target="Hero 0", who="Foe 1"),
            do("fight next"),
        ],
        "`/fight odds`": [do("fight odds")],
        "`/history` and `/session recap`": [do("history"), do("session recap", so_far=True)],
        "`/campaign export`": [do("campaign export")],
    }
    async with scratch(Discord) as (discord, folder):
        async with discord.running(folder):
            await set_up(discord, 1, 10, 0, 1)
            await discord.run(do("fight end"))
        add_players(folder, players - 10)
        async for row in _rows(discord, folder, f"{players:,} players", cases):
            yield row


def _with_one_long_line(export, length):
    heading, _, _ = gzip.decompress(export).partition(b"\n")
    return gzip.compress(heading + b'\n["campaign",{"id":0,"long":[' + b"[]," * (length // 3) + b"[]]}]\n")


async def history(times):
    entries = 100_000 * times
    async with scratch(Discord) as (discord, folder):
        async with discord.running(folder):
            await set_up(discord, 1, 4, 2, 1)
            await discord.run(do("campaign export"))
            await discord.run(ROLL)
        long_line = _with_one_long_line(discord.last_file, 9_000_000 * times)
        lengthen(folder, entries)
        cases = {
            "`/odds`": [do("odds", what="10k5 emphasis", tn=40)],
            "`/stats`": [do("stats")],
            "`/history` of someone absent from it": [do("history", who="Hero 3")],
            f"A campaign file with one {9 * times} MB line": [
                do("campaign new", name="Second", at=ASIDE),
                do("campaign import", file=long_line, at=ASIDE),
            ],
            "`/campaign export`": [do("campaign export")],
            "`/campaign import`": [do("campaign import", file=EXPORTED, at=ASIDE)],
            "Exporting their author's data": [do("privacy", Tap.OWN_DATA, by=0)],
            "Erasing their author": [do("privacy", Tap.ERASE_FORM, Tap.ERASE, by=0)],
        }
        async for row in _rows(discord, folder, f"{entries:,} entries", cases):
            yield row


GROUPS = {group.__name__: group for group in (files, portraits, homebrew, party, history)}


async def _measured(groups, sizes):
    for name in groups:
        for times in sizes:
            async for row in GROUPS[name](times):
                yield row


def rows():
    async def collect():
        return [row async for row in _measured(GROUPS, SIZES)]

    return [HEADING, *asyncio.run(collect())]


async def _print_as_measured(groups, sizes):
    print(*HEADING, sep=" | ")
    async for row in _measured(groups, sizes):
        print(*row, sep=" | ", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("groups", nargs="*", default=GROUPS, help=", ".join(GROUPS))
    parser.add_argument("--times", nargs="+", type=int, default=SIZES, help="multiples of the usual size")
    arguments = parser.parse_args()
    asyncio.run(_print_as_measured(arguments.groups, arguments.times))
