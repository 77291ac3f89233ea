"""`battleaxe run`: connect, serve, and stop cleanly."""

import asyncio
import gc
import logging
import signal

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import Battleaxe
from bot.config import ConfigError, Settings
from bot.store.campaigns import Store
from bot.store.database import location, open_database
from rules.model.scene import build_models

log = logging.getLogger(__name__)

SHUTDOWN_PATIENCE = 8.0
"""Seconds for actions under way to finish. Docker kills a container after ten."""


def stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def point_at(settings: Settings) -> None:
    if settings.discord_api_url:
        Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))


async def serve(settings: Settings) -> None:
    stop = stop_signal()
    point_at(settings)
    engine = await open_database(settings.database_url)
    log.info("Using the database %s", location(engine.url))
    store = Store(engine)
    build_models()
    # Sweeping the libraries' many long-lived objects again and again costs a sixth of the throughput.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        async with Battleaxe(store) as client:
            running = asyncio.create_task(_connect(client, settings))
            stopping = asyncio.create_task(stop.wait())
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            await client.gate.close(SHUTDOWN_PATIENCE)
            if running.done():
                running.result()
            await client.close()
            running.cancel()
    finally:
        await store.close()
    log.info("Stopped.")


async def _connect(client: Battleaxe, settings: Settings) -> None:
    try:
        await client.start(settings.discord_token.get_secret_value())
    except discord.LoginFailure:
        raise ConfigError(
            "Discord rejected the bot token: reset it in the Developer Portal and set the new one."
        ) from None
    except discord.ConnectionClosed as error:
        raise ConfigError(f"Discord's gateway refused the connection, with code {error.code}.") from None
    except discord.HTTPException as error:
        raise ConfigError(f"Discord refused to start the bot, with HTTP status {error.status}.") from None
    except AttributeError:
        # discord.py trips over its missing socket when the very first connection fails.
        if client.ws is not None:
            raise
        raise ConfigError(f"Discord's gateway cannot be reached at {DiscordWebSocket.DEFAULT_GATEWAY.host}.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise ConfigError(
            f"Discord cannot be reached at {yarl.URL(Route.BASE).host}: {type(error).__name__}."
        ) from None
