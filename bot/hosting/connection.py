"""Reaching Discord, and saying in a sentence why that failed."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.config import ConfigError, Settings
from bot.gate.faults import described

_SPARE_CONNECTIONS = 20
_REJECTED = "Discord rejected the bot token: reset it in the Developer Portal and set the new one."
_CLOSED = {
    4004: _REJECTED,
    4010: "Discord refused a shard: check shard_count and shard_ids.",
    4011: "The bot is in too many servers for its shards: raise shard_count. `battleaxe check` says to what.",
}


def point_at(settings: Settings) -> None:
    if settings.discord_api_url:
        Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise ConfigError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        refusal = f"Discord's gateway refused the connection, with code {error.code}."
        raise ConfigError(_CLOSED.get(error.code, refusal)) from None
    except discord.HTTPException as error:
        raise ConfigError(f"Discord refused to start the bot, with {described(error)}.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise ConfigError(
            f"Discord cannot be reached at {yarl.URL(Route.BASE).host}: {type(error).__name__}."
        ) from None


async def spare_the_token(client: discord.Client, shards: int) -> None:
    """Keep from connecting when the day's allowance of connections is nearly used up.

    Discord resets a token that connects too often in a day, as a bot that keeps restarting would.
    """
    try:
        _, _, starts = await client.http.get_bot_gateway()
    except (discord.GatewayNotFound, discord.NotFound, KeyError):
        # A proxy need not answer this.
        return
    if starts["remaining"] < shards + _SPARE_CONNECTIONS:
        hours = starts["reset_after"] / 3_600_000
        raise ConfigError(f"The bot has nearly used up today's connections to Discord. More come in {hours:.1f} hours.")
