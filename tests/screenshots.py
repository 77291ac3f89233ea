"""Plays an evening and photographs its cards at phone width: `python -m tests.screenshots [folder]`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from tests.support.browser import open_page
from tests.support.table import Host, Server


async def rolls(table):
    ann, bob, dice = table.ann, table.bob, table.dice
    await ann.run("help")
    dice.will_show(10, 9, 8, 6, 3, 2, 1, 4)
    await ann.run("roll", what="7k3")
    await ann.run("roll", what="14k2+5 tn40 # kick the door")
    await ann.run("roll", what="5k3 tn20 x3")
    await ann.run("roll", what="2d6+1")
    await ann.run("roll", what="7k")
    await ann.run("roll", what="stelth")
    await ann.tap(await ann.run("roll", what="3k3 emphasis"), "Pick die")
    await ann.tap((await bob.run("roll", what="4k2", secret=True), table.public[-1])[1], "Look")
    await ann.run("help", topic="rolling")


async def sheets(table):
    ann = table.ann
    await ann.adventurer("Mara", Dexterity=3, Stealth=2, Battle=4)
    await ann.run("character add", thing="Sneaking")
    await ann.run("condition add", name="tired")
    await ann.run("roll", what="sneaking tn15")
    await ann.tap(await ann.run("roll", what="stealth", tn=20), "Invoke Chaos")
    await ann.run("roll", what="willpower order")
    await ann.run("roll", what="6k3")
    await ann.run("damage", amount="2d6+15")
    await ann.run("sheet")
    await ann.run("damage", amount="40")
    await ann.run("undo")
    await ann.run("heal", amount="4")
    await ann.run("character list")


async def fights(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await ann.run("battle", stance="aggressive")
    await bob.run("battle", stance="evasive", dice="5k2")
    await gm.run("fight add", name="Ogre", power=3, role="defender")
    await gm.run("fight add", name="Goblin", power=0, role="minion", count=8)
    await gm.run("damage", amount="30", who="Ogre")
    await gm.run("fight show")
    yield
    await gm.tap(table.tracker, "Begin")
    await gm.tap(table.tracker, "End turn")
    await gm.tap(table.tracker, "Enemies")
    yield
    for _ in range(4):
        await gm.run("fight next")
    await ann.tap(table.tracker, "Defensive")
    await gm.tap(table.tracker, "Roll for the rest")
    await gm.run("battle", stance="focused", who="Mara")
    yield


async def signs(table):
    gm = table.gm
    offer = await gm.run("sign")
    await gm.run("sign")
    await gm.fill(await gm.tap(offer, "Make one"), "The Ashen Court", "6")
    await gm.run("sign", sign="An ally falls")
    await gm.run("sign", sign="an ally falls")
    await gm.run("sign")
    await gm.run("sign")
    await gm.run("challenge end")
    await gm.run("undo")
    await gm.run("challenge new", name="The Tide Cult")
    await gm.run("sign")
    await gm.choose(await gm.run("undo", pick=True), "An ally falls")
    await gm.run("session start", days=7)


async def photograph(table, viewer, path):
    async with (
        table.env.preview(viewer.channel, viewers=[viewer.actor], layout="channel") as preview,
        open_page(preview.url, 400, 4400) as page,
    ):
        await page.locator("#channel-message-list").screenshot(path=path)


async def main(folder):
    with TemporaryDirectory() as scratch:
        host = Host(scratch)
        async with simcord.run(await host.start()) as env:
            table = Server(env, host)

            def next_channel(name):
                table.channel = table.guild.create_text_channel(name)
                for person in (table.gm, table.ann, table.bob):
                    person.channel = table.channel

            await table.gm.run("sign")
            await table.gm.tap(await table.gm.run("sign"), "I am the GM")
            await table.gm.run("help", topic="fights")
            await photograph(table, table.gm, folder / "seat.png")
            for play, viewer in ((rolls, table.ann), (sheets, table.ann), (signs, table.gm)):
                next_channel(play.__name__)
                await play(table)
                await photograph(table, viewer, folder / f"{play.__name__}.png")
            next_channel("fights")
            number = 0
            async for _ in fights(table):
                number += 1
                await photograph(table, table.gm, folder / f"fights-{number}.png")
        await host.stop()


if __name__ == "__main__":
    target = Path(sys.argv[1] if len(sys.argv) > 1 else "screenshots")
    target.mkdir(exist_ok=True)
    asyncio.run(main(target))
