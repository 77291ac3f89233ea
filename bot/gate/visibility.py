"""Who can read which channel, as far as the bot can tell without a list of members."""

from functools import cache, partial

import discord

from bot.gate.campaign_ref import known_guild
from rules.access.audience import Reader
from rules.model.journal import Audience
from rules.model.scene import Caller


def audience_of(interaction: discord.Interaction, *, before_first_gm: bool) -> Audience:
    seen_from = _channel_or_parent(interaction)
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private():
        seen_from = 0
    guild = known_guild(interaction)
    place = guild.get_channel(seen_from) if guild else None
    return Audience(interaction.channel_id or 0, seen_from, bool(place and _is_open_to_all(place)), before_first_gm)


def caller_as_reader(interaction: discord.Interaction, caller: Caller) -> Reader:
    return Reader(caller.id, caller.is_gm, interaction.channel_id or 0, cache(partial(_caller_can_see, interaction)))


def channel_as_reader(interaction: discord.Interaction) -> Reader:
    """Return the reader of a public card: everyone in the interaction's channel."""
    return Reader(None, False, interaction.channel_id or 0, cache(partial(_everyone_here_can_see, interaction)))


def caller_can_read(interaction: discord.Interaction, channel: int) -> bool:
    """Return whether the caller is known to be able to read another channel or thread. A private thread never is."""
    guild = known_guild(interaction)
    if guild and (thread := guild.get_thread(channel)):
        return not thread.is_private() and bool(_caller_can_see(interaction, thread.parent_id))
    return bool(_caller_can_see(interaction, channel))


def _channel_or_parent(interaction: discord.Interaction) -> int:
    if isinstance(interaction.channel, discord.Thread):
        return interaction.channel.parent_id
    return interaction.channel_id or 0


def _caller_can_see(interaction: discord.Interaction, channel: int) -> bool | None:
    guild, user = known_guild(interaction), interaction.user
    if guild is None or not isinstance(user, discord.Member):
        return channel == _channel_or_parent(interaction)
    place = guild.get_channel(channel)
    return place.permissions_for(user).view_channel if place else None


def _everyone_here_can_see(interaction: discord.Interaction, channel: int) -> bool | None:
    guild, here = known_guild(interaction), _channel_or_parent(interaction)
    if guild is None or channel == here:
        return channel == here
    there, own = guild.get_channel(channel), guild.get_channel(here)
    if there is None:
        return None
    return _is_open_to_all(there) or (own is not None and _admits_no_more(own, there))


def _is_open_to_all(channel: discord.abc.GuildChannel) -> bool:
    everyone = channel.guild.default_role
    return channel.permissions_for(everyone).view_channel and not _roles_and_members(channel, let_in=False)


def _admits_no_more(here: discord.abc.GuildChannel, there: discord.abc.GuildChannel) -> bool:
    """Return whether all who are let into one channel are let into the other, as in two channels of one party."""
    lets_in_no_more = _roles_and_members(here, let_in=True) <= _roles_and_members(there, let_in=True)
    return lets_in_no_more and _roles_and_members(there, let_in=False) <= _roles_and_members(here, let_in=False)


def _roles_and_members(channel: discord.abc.GuildChannel, *, let_in: bool) -> set[int]:
    """Return the ids of those whom the channel's own permissions let in, or keep out."""
    return {target.id for target, overwrite in channel.overwrites.items() if overwrite.view_channel is let_in}
