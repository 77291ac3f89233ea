"""`battleaxe run`: connect, serve, and stop cleanly."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys

from discord.gateway import DiscordWebSocket

from bot.client import Battleaxe, ShardedBattleaxe
from bot.config import ConfigError, Settings
from bot.hosting.connection import explained, point_at, spare_the_token
from bot.hosting.health import reporting_health
from bot.hosting.storage import storage_of
from bot.hosting.upkeep import keep_up
from bot.hosting.watching import watched_store
from bot.store.backups import Backups
from bot.store.campaigns import Store
from bot.store.database import location
from bot.store.locking import keep_sole_use, sole_use
from bot.store.postgres_address import channel_binding_notice
from rules.model.scene import build_models

log = logging.getLogger(__name__)

_MOST_HEAPS_OPTION = -8
"""glibc's M_ARENA_MAX."""

SHUTDOWN_PATIENCE = 8.0
"""Seconds for actions under way to finish. Docker kills a container after ten."""


def stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(settings: Settings) -> None:
    stop, storage = stop_signal(), storage_of(settings)
    point_at(settings)
    if notice := channel_binding_notice(storage.url):
        log.info(notice)
    taken = (
        f"Another battleaxe process is using {location(storage.url)}. Stop it first: several processes need PostgreSQL."
    )
    await storage.refuse_if_lost()
    with sole_use(storage.url, taken):
        locking = asyncio.create_task(keep_sole_use(storage.url))
        async with storage.advising_on_damage(), watched_store(storage) as store:
            log.info("Using the database %s", location(storage.url))
            _tune_interpreter()
            await _serve_until(stop, store, storage.backups, settings)
        locking.cancel()
    log.info("Stopped.")


def _tune_interpreter() -> None:
    build_models()
    # Sweeping the libraries' many long-lived objects again and again costs a sixth of the throughput.
    gc.freeze()
    gc.set_threshold(20_000)
    # A command takes the interpreter back from a busy thread many times, and waits this long for each.
    sys.setswitchinterval(0.001)
    if platform.libc_ver()[0] == "glibc":
        # Each worker thread would keep a heap of its own, as large as the largest act that it has played.
        ctypes.CDLL(None).mallopt(_MOST_HEAPS_OPTION, 1)


async def _serve_until(stop: asyncio.Event, store: Store, backups: Backups, settings: Settings) -> None:
    async with _client(store, settings) as client, reporting_health(client, settings):
        running, stopping = asyncio.create_task(_connect(client, settings)), asyncio.create_task(stop.wait())
        upkeep = asyncio.create_task(keep_up(client, backups))
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        upkeep.cancel()
        await client.gate.close(SHUTDOWN_PATIENCE)
        await asyncio.wait([upkeep])
        if running.done():
            running.result()
        await client.close()
        running.cancel()


def _client(store: Store, settings: Settings) -> Battleaxe:
    pace, count = settings.commands_per_second, settings.shard_count
    if count == 1:
        return Battleaxe(store, pace=pace)
    return ShardedBattleaxe(store, pace=pace, shard_count=count, shard_ids=settings.shard_ids or [*range(count)])


async def _connect(client: Battleaxe, settings: Settings) -> None:
    try:
        with explained():
            await client.login(settings.discord_token.get_secret_value())
            await spare_the_token(client, len(client.own_shards))
            await client.connect()
    except AttributeError:
        # discord.py trips over its missing socket when the very first connection fails.
        if client.ws is not None:
            raise
        raise ConfigError(f"Discord's gateway cannot be reached at {DiscordWebSocket.DEFAULT_GATEWAY.host}.") from None
