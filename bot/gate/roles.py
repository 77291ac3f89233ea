"""Which roles the person behind an interaction has."""

import discord


def has_role(interaction: discord.Interaction, role: int) -> bool:
    """Return whether the interaction's user has a role. It needs no cache, as the ids come with the interaction."""
    # Everyone has the role whose id is the server's, though Discord does not list it.
    if role == interaction.guild_id:
        return True
    # discord.py's public ways to a member's roles all leave out those that are missing from its cache.
    return isinstance(interaction.user, discord.Member) and interaction.user._roles.has(role)
