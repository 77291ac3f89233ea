"""Plays an evening and photographs its cards at phone width: `python -m scripts.screenshots [folder]`."""

import asyncio
import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from PIL import Image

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
    await gm.run("session start")


async def creation(table):
    ann = table.ann
    for steps in range(3):
        [guide] = (await ann.run("character new", name=("Wren", "Isolde", "Tamsin")[steps])).after
        if steps:
            await ann.pick(await ann.tap(guide, "Choose"), "Wizard")
        while steps == 2 and "Choose…" in guide.buttons:
            await ann.tap(guide, "Random")
    await ann.tap(guide, "Finish")
    await table.gm.run("award", xp=30, treasure=2)
    await ann.run("advance")
    await ann.run("character export")


async def pages(table):
    ann = table.ann
    await ann.run("character quick", name="Brandt", career="soldier", power=3)
    Image.radial_gradient("L").save(picture := BytesIO(), "PNG")
    await ann.fill(await ann.run("character notes"), "Owes Wren five crowns.")
    await ann.run("character portrait", image=("face.png", picture.getvalue()))
    await ann.run("character add", thing="Fireball")
    for page in ("Skills", "Talents", "Spells", "Gear"):
        await ann.sheet(page)


async def town(table):
    gm, ann = table.gm, table.ann
    await gm.run("award", treasure=2, who="Brandt")
    await ann.run("buy", item="Rapier", quality="exceptional")
    await ann.run("buy", item="Tent", tn=1)
    await ann.tap(await ann.run("buy", item="Tent", tn=90), "Roll")
    await ann.tap(await ann.run("find", person="a fence", family="clergy"), "Roll")
    await ann.run("character add", thing="Tower Shield", count=3)
    await ann.run("gear drop", item="Tower Shield")
    await ann.run("damage", amount="25", direct=True)
    await ann.tap(await ann.run("treat", who="Mara"), "Heal")
    await ann.tap((await ann.tap(await ann.run("treat", who="Mara"), "Roll")).after[0], "Heal")
    await gm.run("rest")
    await gm.run("rest", party=True)


async def calls(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await bob.run("character quick", name="Osric", career="thief")
    await ann.tap(await gm.run("ask", test="stealth # past the gate", tn=20), "Roll")
    await gm.tap(await gm.run("ask", test="crafting", tn=100, extended=True), "Roll for the rest")
    await gm.tap(await gm.run("ask", test="command", who="Brandt", against="Osric"), "Roll for the rest")
    await gm.run("award", track="reputation", ranks=-1)
    await gm.run("generate reaction", who="Osric", sway="status helps")
    await gm.run("roll", what="willpower tn5", who="Osric")


async def attacks(table):
    gm, ann, bob, dice = table.gm, table.ann, table.bob, table.dice
    await ann.run("battle", stance="focused", dice="3k2+60")
    await bob.run("battle", stance="defensive")
    await gm.run(
        "fight add",
        name="Ghoul",
        power=0,
        count=2,
        talents="dead-nerves",
        origin="undead",
        battle="fixed",
        health=99,
        save=True,
    )
    await gm.run("fight begin")
    await ann.choose(await ann.tap(table.tracker, "Attack"), "Taunt")
    await ann.tap(table.tracker, "Maneuver")
    dice.will_show(9, 9, 9, 9)
    await ann.tap(await ann.run("attack", target="Ghoul 1", maneuver="taunt"), "Damage")
    await ann.run("attack", target="Ghoul 2", maneuver="stun")
    await bob.run("maneuver", name="Parry", target="Brandt")
    await gm.run("effect add", name="Blinded", bonus="-1k1", to="attacks", who="Osric")
    await gm.run("fight show")
    yield ann
    while "Ghoul 1 and" not in table.tracker.words:
        await gm.run("fight next")
    dice.will_show(10, 9, 1, 1, 1, 1, 9, 10, 9, 1, 1, 9)
    card = await gm.run("attack", target="Brandt, Osric")
    [question] = (await gm.tap(card, "Damage")).after
    await gm.tap(card, "Numbers")
    await gm.tap((await gm.tap(question, "Parry")).after[0], "Let it stand")
    for name in ("Cold", "Hungry", "Tired"):
        await gm.run("condition add", name=name, who="Osric")
    dice.will_show(9)
    await gm.run("damage", amount="99", who="Osric")
    await gm.run("fight morale")
    await gm.run("fight bestiary")
    yield gm


async def the_rest(table):
    """Cards that the other plays pass through or never reach."""
    gm, ann, bob = table.gm, table.ann, table.bob
    await gm.run("campaign gm")
    await gm.run("undo", pick=True)
    await gm.tap(await gm.run("sign", challenge="Ashen Court"), "Add an Agent")
    await gm.tap(await gm.run("challenge end", name="Tide Cult"), "Defeated")
    [guide] = (await bob.run("character new", name="Edda")).after
    while "Choose…" in guide.buttons:
        await bob.tap(guide, "Random")
    await bob.run("character set", trait="Unspent XP", value=4)
    await bob.pick(await bob.tap(await bob.run("advance"), "Ranks"), "Lore 1")
    await gm.run("ask", test="resources", tn=30)
    await gm.run("roll", what="stealth", who="Ghoul 1")
    await ann.tap(await ann.run("sheet"), "Show the table")


async def reactions(table):
    gm, ann, bob, dice = table.gm, table.ann, table.bob, table.dice
    await bob.run("battle", stance="defensive")
    await ann.run("battle", stance="focused")
    await gm.run("fight add", name="Ogre", tests="1k1+40", damage="1k1")
    await bob.run("maneuver", name="Parry", target="Brandt")
    await gm.tap(await gm.run("attack", target="Brandt", who="Ogre"), "Damage")
    await gm.tap((await gm.tap(await gm.run("attack", target="Brandt", who="Ogre"), "Damage")).after[0], "Parry")
    await ann.run("maneuver", name="Move away", target="Ogre")
    await ann.run("cast", name="Fireball", target="Ogre")
    await bob.run("away")
    await bob.run("condition add", name="Cold")
    dice.will_show(9)
    await gm.tap((await bob.run("damage", amount="200")).after[0], "They die")
    await gm.run("fight end")


async def photograph_forms(table, folder):
    """Forms belong to a page, so they are opened in the browser."""
    await table.ann.run("character new", name="Ysolde")
    async with (
        table.env.preview(table.channel, viewers=[table.ann.actor], layout="channel") as preview,
        open_page(preview.url, 400, 1100) as page,
    ):
        await page.get_by_role("button", name="Choose…").click()
        await page.locator("#modal-root").get_by_role("combobox").last.click()
        await page.screenshot(path=folder / "form.png")


async def photograph(table, viewer, path):
    async with (
        table.env.preview(viewer.channel, viewers=[viewer.actor], layout="channel") as preview,
        open_page(preview.url, 400, 9000) as page,
    ):
        await page.locator("#channel-message-list").screenshot(path=path)


async def photograph_after(table, play, folder):
    """The new messages alone, as each of two people sees them."""
    for message in table.gm.sees() + table.bob.sees():
        with suppress(simcord.BackendError):
            table.env.backend.delete_message(table.channel.id, message.id)
    await play(table)
    for viewer in (table.gm, table.bob):
        await photograph(table, viewer, folder / f"{play.__name__}-{viewer.actor.name}.png")


async def magic(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    spells = ("Fireball", "Mage Armor", "Magic Missile", "Doom", "Summon Dire Beast", "Cure Wounds", "Blink")
    await ann.adventurer("Ilse", *spells, "Twin Spell", Spellcraft=6, Intelligence=3)
    await bob.adventurer("Tor", "Backstab", "Longsword", "Undying Fortitude")
    await gm.run("generate item", power=5, to="Tor")
    for name in ("Mage Armor", "Doom"):
        await ann.run("cast", name=name)
    await ann.run("spells")
    await ann.run("battle", stance="focused", dice="1k1+60")
    await bob.run("battle", stance="focused")
    await gm.run("fight add", name="Troll", power=1, count=2, health=150)
    await gm.run("fight begin")
    await ann.tap(table.tracker, "Cast")
    await ann.run("cast", name="Fireball")
    [amend] = (await ann.run("cast", name="Fireball", target="Troll 1, Troll 2, Tor")).after
    await ann.tap(amend, "Let it stand")
    for _ in range(2):
        await ann.run("cast", name="Magic Missile", target="Troll 1, Troll 2")
    [question] = (await ann.run("cast", name="Summon Dire Beast")).after
    await ann.tap(question, "Leave it to chance")
    table.dice.will_show(10, 9, 9)
    await bob.run("attack", target="Troll 1", weapon="Longsword")
    await ann.run("cast", name="Cure Wounds", target="Tor")
    await ann.run("spells")
    await gm.fill(await gm.run("homebrew add", kind="merit"), "Silent", "+1k0 on Stealth", "")
    await ann.run("homebrew list")
    await ann.tap(await ann.run("sheet", who="Tor"), "Gear")
    await ann.run("fight show")


async def campaign(table):
    gm, ann = table.gm, table.ann
    await gm.run("challenge random", power=3)
    name = (await gm.suggestions("sign", "challenge"))[-1]
    for page in ("Signs", "Obstacles", "Assets", "Agents"):
        await gm.tap(await gm.run("challenge show", name=name), page)
    for last in ("Back", "React"):
        card = await gm.run("challenge show", name=name)
        await gm.tap(card, "Assets")
        await gm.choose(card, card.options[0])
        if last == "React":
            await gm.tap(card, last)
    await gm.run("session start")
    for kind in ("person", "aberrant", "aspect", "item"):
        await gm.run(f"generate {kind}")
    await gm.run("downtime", weeks=2)
    await ann.run("pause")
    await ann.run("roll", what="7k3")
    await gm.run("session end")
    await gm.tap(await gm.run("session end"), "Pay")
    for command in ("party", "rulings", "list"):
        await gm.run(f"campaign {command}")


async def odds(table):
    gm, ann = table.gm, table.ann
    await gm.run("odds", what="7k3", tn=25)
    await gm.run("odds", what="stealth", who="Tor")
    await gm.run("odds", what="7k3 vs 6k3")
    await ann.run("roll", what="5k2 x5 tn22")
    await ann.run("battle", stance="aggressive")
    await gm.run("fight add", name="Ogre", power=2)
    await gm.run("fight odds")
    await gm.run("ask", test="stealth", tn=15)
    await gm.run("stats", everyone=True)
    for about in ("order", "fireball", "stealth", "longsword", "feint"):
        await gm.run("rules", about=about)
    await gm.run("history")
    await gm.run("morashtar power", level=20, aces=2, successes=5, total=37, effect="Ice")
    await gm.run("morashtar resist", kind="Presence")
    await gm.run("morashtar chance", chance=35)
    await gm.run("morashtar spec", name="haste")
    await gm.run("help", topic="new-gm")


async def safeguards(table):
    """In a server with no GM yet."""
    gm, ann = table.gm, table.ann
    await ann.adventurer("Mara")
    await gm.tap(await gm.run("challenge new", name="The Ashen Court"), "I am the GM")
    request = table.public[-1]
    await table.bob.run("campaign gm", user=table.bob.actor)
    await ann.tap(request, "Make them our GM")
    await ann.run("character give", user=table.bob.actor)
    file = await (await gm.run("campaign export")).file()
    await gm.run("campaign import", file=("campaign.jsonl.gz", file))
    await gm.run("character delete", who="Mara")
    await gm.run("rest")
    await gm.fill(await gm.run("campaign delete"), "Main")
    await gm.run("campaign list")


async def main(folder):
    with TemporaryDirectory() as scratch:
        host = Host(scratch)
        async with simcord.run(await host.start()) as env:
            table = Server(env, host)

            def next_channel(name):
                table.dice.seed(name)
                table.dice.queued = []
                table.channel = table.guild.create_text_channel(name)
                for person in (table.gm, table.ann, table.bob):
                    person.channel = table.channel

            await photograph_after(Server(env, host, "Other"), safeguards, folder)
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
            await table.gm.run("fight end")
            for play, viewer in ((creation, table.ann), (pages, table.ann), (town, table.ann), (calls, table.gm)):
                next_channel(play.__name__)
                await play(table)
                await photograph(table, viewer, folder / f"{play.__name__}.png")
            next_channel("attacks")
            async for viewer in attacks(table):
                await photograph(table, viewer, folder / f"attacks-{viewer.actor.name}.png")
            await photograph_after(table, the_rest, folder)
            await table.gm.run("fight end")
            next_channel("reactions")
            await photograph_after(table, reactions, folder)
            await table.gm.run("fight end")
            next_channel("magic")
            await magic(table)
            await photograph(table, table.ann, folder / "magic.png")
            await table.gm.run("fight end")
            next_channel("campaign")
            await campaign(table)
            await photograph(table, table.gm, folder / "campaign.png")
            next_channel("odds")
            await odds(table)
            await photograph(table, table.gm, folder / "odds.png")
            next_channel("forms")
            await photograph_forms(table, folder)
        await host.stop()


if __name__ == "__main__":
    target = Path(sys.argv[1] if len(sys.argv) > 1 else "screenshots")
    target.mkdir(exist_ok=True)
    asyncio.run(main(target))
