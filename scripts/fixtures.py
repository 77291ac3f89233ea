"""Writes this release's fixtures: a filled database, its exports, and buttons that were still to be tapped."""

import asyncio
import json
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from PIL import Image

from tests.support.evening import Evening
from tests.support.table import Host, Server

FOLDER = Path(__file__).parents[1] / "tests" / "fixtures" / version("battleaxe")


async def _leave_things_open(evening):
    """So that there is a record of every kind. Return the cards that wait, by the label to tap."""
    gm, hrolf, ilse, mara = evening.gm, evening.hrolf, evening.ilse, evening.mara
    Image.radial_gradient("L").resize((16, 16)).save(picture := BytesIO(), "PNG")
    await gm.fill(await gm.run("homebrew add", kind="merit"), "Silent", "+1k0 on Stealth", "")
    await mara.run("character add", thing="Silent")
    await mara.run("character portrait", image=("face.png", picture.getvalue()))
    await mara.fill(await mara.run("character notes"), "Owes Ilse five crowns, and Þóra an apology.")
    await mara.run("macro save", name="Big hit", what="7k3+2")
    await gm.run("generate item", power=3, to="Mara")
    await gm.run("campaign rulings", name="Battle when Surprised", value="-7")
    await gm.run("generate person")
    await gm.run("challenge new", name="The Ashen Court", power=2)
    await gm.run("sign")
    await gm.run("session start")
    await gm.run("session start")
    await evening.server.in_private(hrolf).run("character quick", name="Solo")
    await evening.server.owner.run("character new", name="Wren")
    await evening.server.join("Guest").run("battle", stance="focused", dice="4k2")
    await gm.run("fight add", name="Troll", power=2, save=True, defense=1)
    await hrolf.run("battle", stance="aggressive", dice="1k1+90")
    await ilse.run("battle", stance="focused")
    await gm.run("effect add", name="Blessed", bonus="+1k0", who="Hrolf", until="end of fight")
    await gm.run("fight begin")
    attack = await hrolf.run("attack", target="Troll")
    offer = await mara.run("buy", item="Tent", tn=5)
    await gm.run("damage", amount="7", who="Osric")
    return {"Damage": attack, "Roll": offer, "End turn": evening.server.tracker}


async def main():
    FOLDER.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        host = Host(scratch)
        async with simcord.run(await host.start()) as env:
            server = Server(env, host)
            evening = Evening(server)
            async for _ in evening.scenes():
                pass
            waiting = await _leave_things_open(evening)
            table = {
                "server": server.guild.id,
                "channel": server.channel.id,
                "gm": server.gm.id,
            }
            files = {
                "table.json": json.dumps(
                    table | {"buttons": [c.button(label) for label, c in waiting.items()]}
                ).encode(),
                "character.toml": await (await evening.mara.run("character export")).file(),
                "campaign.jsonl.gz": await (await server.gm.run("campaign export")).file(),
                "homebrew.toml": await (await server.gm.run("homebrew export")).file(),
                "database.sql": "\n".join([*await host.rows(), ""]).encode(),
            }
        await host.stop()
    for name, content in files.items():
        (FOLDER / name).write_bytes(content)


if __name__ == "__main__":
    asyncio.run(main())
