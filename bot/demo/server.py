"""Lays a table on a scratch database and serves it on loopback."""

from tempfile import TemporaryDirectory

import simcord

from bot.client import Battleaxe
from bot.config import ConfigError
from bot.demo.strictness import strict_simulator
from bot.demo.typist import Typist
from bot.hosting.serve import stop_signal
from bot.store.campaigns import Store
from bot.store.migrating import open_database

_CAREERS = {"Mara": "thief", "Bram": "soldier", "Ilse": "wizard", "Osric": "cleric"}

_UNPACED = 10**6
"""The simulator's clock stands still, so an allowance of commands a second would never refill."""

_WELCOME = """The demo is at {url}
It is a simulator on this machine, not Discord, and nothing is kept.
Try /roll 7k3, /battle aggressive and, viewing as the GM, /sign.
If Enter opens a list of options, send with the arrow. Ctrl+C stops the demo."""


async def serve_demo(port: int | None, *, empty: bool) -> None:
    stop = stop_signal()
    with TemporaryDirectory(prefix="battleaxe-demo-") as scratch, strict_simulator():
        store = Store(await open_database(f"sqlite:///{scratch}/demo.db"))
        try:
            async with simcord.run(Battleaxe(store, pace=_UNPACED)) as env:
                channel, viewers = await _lay_table(env, empty=empty)
                async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
                    print(_WELCOME.format(url=preview.url), flush=True)
                    await stop.wait()
        except simcord.SetupError as error:
            raise ConfigError(f"The demo cannot start: {error}.") from None
        finally:
            await store.close()


async def _lay_table(env: simcord.Env, *, empty: bool) -> tuple[simcord.ChannelHandle, list[Typist]]:
    env.backend.bot_user.name = "Battleaxe"
    guild = env.create_guild("Battleaxe demo")
    channel = guild.create_text_channel("table")
    gm, *players = (
        Typist(env, guild, guild.add_member(env.create_user(name)).user)
        for name in ("GM", *(f"Player {n}" for n in range(1, 5)))
    )
    if not empty:
        await _prepare(guild, gm, players)
    for viewer in (gm, *players):
        await viewer.slash(channel, "help")
    return channel, [*players, gm]


async def _prepare(guild: simcord.GuildHandle, gm: Typist, players: list[Typist]) -> None:
    setup = guild.create_text_channel("setup")
    await gm.slash(setup, "campaign gm", user=gm)
    await gm.slash(setup, "challenge new", name="The Ashen Court", power=2)
    for player, (name, career) in zip(players, _CAREERS.items(), strict=True):
        await player.slash(setup, "character quick", name=name, career=career)
