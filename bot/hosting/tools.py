"""`battleaxe check`, `backup` and `restore`. Each yields what to print."""

import os
from collections.abc import AsyncIterator
from pathlib import Path

import discord

from bot.config import ConfigError, Settings
from bot.hosting.reaching import explained, point_at
from bot.hosting.upkeep import backups_of
from bot.store import inspecting, restoring
from bot.store.database import database_url, location


async def check(settings: Settings) -> AsyncIterator[str]:
    """It changes nothing, and does not connect to the gateway."""
    yield "The settings are valid."
    url, backups = database_url(settings.database_url), backups_of(settings)
    yield f"The database {location(url)} {await inspecting.examine(url)}."
    if not os.access(next(each for each in (backups.folder, *backups.folder.parents) if each.exists()), os.W_OK):
        raise ConfigError(f"Backups cannot be written to {backups.folder}.")
    latest = [f", and the latest is from {at:%Y-%m-%d}" for at, _ in backups.made("daily")[-1:]]
    yield f"Backups go to {backups.folder}{''.join(latest)}."
    point_at(settings)
    with explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.discord_token.get_secret_value())
            yield f"Discord accepts the token, for {client.user}."
            shards, _, starts = await client.http.get_bot_gateway()
    yield f"It recommends a shard_count of {shards}, and allows {starts['remaining']} more connections today."


async def backup(settings: Settings, path: Path | None) -> AsyncIterator[str]:
    url, backups = database_url(settings.database_url), backups_of(settings)
    if path and path.is_dir():
        backups.folder, path = path.absolute(), None
    if path and path.exists():
        raise ConfigError(f"{path} exists already. Name another file.")
    yield f"Backed up to {await inspecting.back_up_as_it_is(url, backups, path)}."


async def restore(settings: Settings, path: Path) -> AsyncIterator[str]:
    url = database_url(settings.database_url)
    kept = await restoring.restore(path, url, backups_of(settings))
    yield f"Restored {path} into {location(url)}."
    if kept:
        yield f"What it held before is in {kept}."
