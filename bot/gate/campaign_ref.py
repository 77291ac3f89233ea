"""Which campaign an interaction belongs to."""

from typing import Any, NamedTuple

import discord

from bot.store.campaigns import Store
from bot.store.directory import DEFAULT, Directory
from rules.errors import RuleError


class CampaignRef(NamedTuple):
    """Names the campaign that an interaction belongs to: its storage key, and its place in its server."""

    key: str
    directory: Directory | None = None
    """None for a user's own campaign, which is played in DMs and where only they installed the app."""
    number: int = 0


def places_of(channel: Any, guild: discord.Guild | None) -> tuple[int | None, int | None, int | None]:
    """Return the ids of a channel or thread, of a thread's channel, and of the category. Each can be None."""
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    within_it = guild.get_channel(parent) if parent and guild else channel
    return getattr(channel, "id", None), parent, getattr(within_it, "category_id", None)


def known_guild(interaction: discord.Interaction) -> discord.Guild | None:
    """Return the interaction's server, or None during an outage or if the bot's user is not in it."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    return None if guild is None or guild.unavailable else guild


async def campaign_of(interaction: discord.Interaction, store: Store) -> CampaignRef:
    """Return the campaign that the interaction's channel belongs to."""
    user_only = interaction.is_user_integration() and not interaction.is_guild_integration()
    if interaction.guild_id is None or user_only:
        return CampaignRef(f"u{interaction.user.id}")
    directory = await store.directories.of(interaction.guild_id)
    if not directory.links:
        return CampaignRef(directory.key(DEFAULT), directory)
    places = thread, parent, _ = places_of(interaction.channel, interaction.guild)
    if parent and not known_guild(interaction) and not directory.links.keys() & {thread, parent}:
        raise RuleError(
            "I cannot see this server's categories, so I cannot tell whose thread this is. "
            "Try again in a moment, or link the thread's channel to its campaign.",
            "/campaign link",
        )
    number = directory.number_for(places)
    return CampaignRef(directory.key(number), directory, number)
