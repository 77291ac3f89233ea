"""Campaigns to measure, made by playing through the real process."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.content import load_catalogue
from tests.support.wire import RUN, FakeDiscord, user_id

GM = 99
UNLIMITED = {"BATTLEAXE_COMMANDS_PER_SECOND": "100000"}
"""A few users play everyone's parts."""
CAREERS = sorted(load_catalogue().careers, reverse=True)


@asynccontextmanager
async def scratch(fake=FakeDiscord):
    async with fake() as discord:
        discord.settings = UNLIMITED
        with TemporaryDirectory() as folder:
            yield discord, Path(folder)


@asynccontextmanager
async def started(program=RUN):
    async with scratch() as (discord, folder), discord.running(folder, program) as process:
        discord.validates = False
        yield discord, process


async def set_up(discord, guild, adventurers, enemies, power):
    """A party in a fight, with a Challenge. Hero 0 is a Wizard, and is up."""

    async def run(command, user=GM, **options):
        return await discord.slash(command, user=user, guild=guild, **options)

    await run("challenge random", power=power)
    for user in range(adventurers):
        await run("character quick", user, name=f"Hero {user}", power=power, career=CAREERS[user])
        await run("battle", user, stance="aggressive" if user else "focused", **({} if user else {"dice": "1k1+900"}))
    for number in range(0, enemies, 4):
        await run(
            "fight add",
            name=f"Foe {chr(65 + number // 4)}",
            count=min(4, enemies - number),
            power=power,
            health=900,
            defense=5,
        )
    await run("fight begin")


def database(folder):
    return closing(sqlite3.connect(folder / "battleaxe.db", isolation_level=None))


def lengthen(folder, entries):
    """Repeat each stopped campaign's last roll until its journal is that long."""
    with database(folder) as db:
        db.execute("BEGIN")
        for (campaign,) in db.execute("SELECT DISTINCT campaign FROM journal").fetchall():
            query = "SELECT at, last_id, entry FROM journal WHERE campaign = ? ORDER BY seq DESC LIMIT 1"
            at, last_id, text = db.execute(query, [campaign]).fetchone()
            entry = json.loads(text)
            query = "SELECT body FROM records WHERE campaign = ? AND kind = 'roll' AND id = ?"
            roll = json.loads(db.execute(query, [campaign, int(*entry["totals"])]).fetchone()[0])
            for key, seq in enumerate(range(entry["seq"] + 1, entries + 1), last_id + 1):
                copies = [
                    json.dumps(each, separators=(",", ":"))
                    for each in (entry | {"seq": seq, "totals": {key: 20}}, roll | {"id": key})
                ]
                db.execute("INSERT INTO journal VALUES (?, ?, NULL, ?, ?, ?, 0)", [campaign, seq, at, key, copies[0]])
                db.execute("INSERT INTO records VALUES (?, 'roll', ?, ?)", [campaign, key, copies[1]])
        db.execute("COMMIT")


def add_players(folder, number):
    """Give the stopped bot's one campaign more players, each with a copy of one of its characters."""
    with database(folder) as db:
        campaign, seq, last_id = db.execute("SELECT campaign, max(seq), last_id FROM journal").fetchone()
        sheets = [json.loads(text) for (text,) in db.execute("SELECT body FROM records WHERE kind = 'character'")]
        db.execute("BEGIN")
        for key, sheet in enumerate(islice(cycle(sheets), number), last_id + 1):
            user = user_id(1000 + key)
            character = sheet | {"id": key, "owner": user, "name": f"Copy {key}"}
            for kind, record in (("character", character), ("player", {"id": user, "active": key})):
                row = [campaign, kind, record["id"], json.dumps(record, separators=(",", ":"))]
                db.execute("INSERT INTO records VALUES (?, ?, ?, ?)", row)
        db.execute("UPDATE journal SET last_id = ? WHERE seq = ?", [last_id + number, seq])
        db.execute("COMMIT")
