"""Which roles the person behind an interaction has."""

import discord


def has_role(interaction: discord.Interaction, role: int) -> bool:
    """Go by the role ids that came with the interaction, so that the server need not be cached."""
    # Everyone has the role whose id is the server's, though Discord does not list it.
    if role == interaction.guild_id:
        return True
    # discord.py's public ways to a member's roles all leave out those that are missing from its cache.
    return isinstance(interaction.user, discord.Member) and interaction.user._roles.has(role)
