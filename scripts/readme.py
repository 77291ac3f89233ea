"""Makes the README's picture from the evening that the tests play."""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from PIL import Image

from tests.support.browser import open_page
from tests.support.evening import Evening
from tests.support.table import Host, Server

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "play.png"
_GAP = 12


async def _photograph(server, viewer, messages):
    """Those messages alone."""
    for other in {each.id for each in viewer.sees()} - {each.id for each in messages}:
        server.env.backend.delete_message(server.channel.id, other)
    async with (
        server.env.preview(server.channel, viewers=[viewer.actor], layout="channel") as preview,
        open_page(preview.url, 400, 1400) as page,
    ):
        return Image.open(BytesIO(await page.locator("#channel-message-list").screenshot())).convert("RGB")


async def _pictures(server):
    evening = Evening(server)
    await evening.session_zero()
    await server.seat_gm()
    hrolf, gm = evening.hrolf, server.gm
    server.dice.will_show(10, 9, 8, 6, 3, 2, 1, 4)
    cards = [await hrolf.run("roll", what="7k3"), await evening.mara.run("roll", what="sleight of hand", tn=20)]
    yield await _photograph(server, hrolf, cards)
    await gm.run("fight add", name="Ogre", power=1, battle="fixed", health=60)
    server.dice.will_show(10, 9, 4, 7)
    for player, stance in zip(evening.players, ("aggressive", "focused", "evasive", "defensive"), strict=True):
        await player.run("battle", stance=stance)
    await gm.run("fight begin")
    server.dice.will_show(10, 8, 5, 3, 6)
    attack = await hrolf.run("attack", target="Ogre")
    await hrolf.tap(attack, "Damage")
    yield await _photograph(server, hrolf, [attack])
    yield await _photograph(server, hrolf, [await hrolf.run("fight show")])


async def main():
    with TemporaryDirectory() as scratch:
        host = Host(scratch)
        async with simcord.run(await host.start()) as env:
            env.backend.bot_user.name = "Battleaxe"
            pictures = [each async for each in _pictures(Server(env, host))]
        await host.stop()
    width, height = pictures[0].width + _GAP, max(each.height for each in pictures)
    whole = Image.new("RGB", (width * len(pictures), height), pictures[0].getpixel((pictures[0].width - 1, 30)))
    for number, picture in enumerate(pictures):
        whole.paste(picture, (number * width, 0))
    PICTURE.parent.mkdir(exist_ok=True)
    whole.save(PICTURE, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
