"""`battleaxe check`, `backup`, `restore` and `start-afresh`. Each yields what to print."""

import os
from collections.abc import AsyncIterator
from pathlib import Path

import discord

from bot.config import ConfigError, Settings
from bot.hosting.connection import explained, point_at
from bot.hosting.storage import storage_of
from bot.store import inspecting, recovery, restoring
from bot.store.database import location
from bot.store.errors import DamagedRowError, DatabaseError
from bot.store.file_guard import loss_note
from bot.store.locking import sole_use
from bot.store.migrating import open_database
from bot.store.postgres_address import channel_binding_notice


async def check(settings: Settings) -> AsyncIterator[str]:
    """Check the settings, the database and the token, without changing anything or connecting to the gateway."""
    yield "The settings are valid."
    storage = storage_of(settings)
    url, backups = storage.url, storage.backups
    if notice := channel_binding_notice(url):
        yield notice
    await storage.refuse_if_lost()
    async with storage.advising_on_damage():
        verdict = await inspecting.examine(url, backups)
    yield f"The database {location(url)} {verdict}."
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
    storage = storage_of(settings)
    url, backups = storage.url, storage.backups
    if path and path.is_dir():
        backups.folder, path = path.absolute(), None
    if path and path.exists():
        raise ConfigError(f"{path} exists already. Name another file.")
    yield f"Backed up to {await inspecting.back_up_as_it_is(url, backups, path)}."


async def restore(settings: Settings, path: Path, *, accept_damage: bool) -> AsyncIterator[str]:
    storage = storage_of(settings)
    if notice := channel_binding_notice(storage.url):
        yield notice
    try:
        kept = await restoring.restore(path, storage.url, storage.backups, accept_damage=accept_damage)
    except DamagedRowError as error:
        raise DatabaseError(
            f"{error} Nothing was restored. {await storage.restore_advice()} "
            "To restore this one with its damage, add --accept-damage."
        ) from error
    yield f"Restored {path} into {location(storage.url)}."
    if kept:
        yield f"What it held before is in {kept}."
    elif storage.file:
        yield "There was no database there before. If the bot's is elsewhere, run this again with the bot's --config."


async def start_afresh(settings: Settings) -> AsyncIterator[str]:
    """Let the bot start with an empty database after a loss. Nothing is deleted.

    This is a verb and not an option of `run`, since an option left in a unit file would excuse the next loss too.
    """
    storage = storage_of(settings)
    with sole_use(storage.url):
        if not await recovery.is_blank(storage.url) and await recovery.holds_play(storage.url):
            raise ConfigError(f"The database {location(storage.url)} is not empty, so it has been left as it is.")
        await (await open_database(storage.url, storage.backups)).dispose()
        shelf = storage.backups.shelve()
        if storage.file:
            loss_note(storage.file).unlink(missing_ok=True)
    yield f"The database {location(storage.url)} is empty and ready."
    if shelf:
        yield f"The earlier backups are now in {shelf}, and stay there until you delete them."
