"""The Discord client: what it asks for, and how interactions reach the gate."""

import logging
from random import Random, SystemRandom

import discord
from discord import app_commands

from bot.cards.notices import notice
from bot.commands import ANYWHERE, IN_SERVERS
from bot.commands.showing import show_aftermath
from bot.gate.entrances import GatedClient, Interaction, route_tap
from bot.gate.gate import Gate, report
from bot.gate.responder import Responder
from bot.store.campaigns import Store
from rules.content import load_catalogue

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree[GatedClient]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """What fails before it reaches the gate."""
        responder = Responder(interaction)
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await responder.send(notice("That command has changed. Restart Discord to get the new one."))
        else:
            await report(responder, saved=False, error=error)


class Battleaxe(GatedClient):
    def __init__(self, store: Store, random: Random | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.gate = Gate(self, store, load_catalogue(), random or SystemRandom(), show_aftermath)
        self.tree = Tree(self)
        for command in (*ANYWHERE, *IN_SERVERS):
            anywhere = command in ANYWHERE
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=anywhere, private_channel=anywhere
            )
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        commands = await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Registered %d commands. Invite the bot with %s", len(commands), invite)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _TAPS:
            await route_tap(interaction)
