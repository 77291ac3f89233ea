"""The Discord client: what it asks for, and how interactions reach the gate."""

import logging
from contextlib import suppress
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands

from bot.config import PER_SECOND
from bot.features.commands import ANYWHERE, IN_SERVERS
from bot.features.shared.replies import show_aftermath
from bot.gate.faults import FAULTS
from bot.gate.gate import Gate, report
from bot.gate.rate_limit import RateLimit
from bot.gate.responder import Responder
from bot.gate.routing import GatedClient, Interaction, route_tap
from bot.store.campaigns import Store
from bot.store.presence import Presence
from bot.ui.command_links import set_command_ids
from bot.ui.notices import notice
from rules.content import load_catalogue

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree[GatedClient]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Report an error that arose before a command reached the gate."""
        responder = Responder(interaction)
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await responder.tell(notice("That command has changed. Restart Discord to get the new one."))
        else:
            await report(responder, error, saved=False)


class Battleaxe(GatedClient):
    """The bot's Discord client, which registers the commands and hands every interaction to the gate."""

    def __init__(self, store: Store, random: Random | None = None, *, pace: int = PER_SECOND, **shards: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self.gate = Gate(self, store, load_catalogue(), random or SystemRandom(), show_aftermath, RateLimit(pace))
        self.store, self.own_shards = store, shards.get("shard_ids") or range(self.shard_count or 1)
        self._command_ids: dict[str, int] = {}
        self.tree = Tree(self)
        for command in (*ANYWHERE, *IN_SERVERS):
            anywhere = command in ANYWHERE
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=anywhere, private_channel=anywhere
            )
            self.tree.add_command(command)

    @property
    def leads(self) -> bool:
        """Whether this process does what only one may do, such as registering commands and making backups."""
        return 0 in self.own_shards

    @property
    def presence(self) -> Presence:
        return Presence(self.store, self.application_id or 0)

    def serves(self, server: int) -> bool:
        """Return whether a server is on one of this process's shards."""
        return (server >> 22) % (self.shard_count or 1) in self.own_shards

    def is_connected(self) -> bool:
        return self.is_ready() and self.ws is not None and self.ws.open

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.presence.mark([guild.id], None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Note that a server has removed the bot. Discord reports an outage by another event."""
        await self.presence.mark([guild.id], discord.utils.utcnow())

    async def setup_hook(self) -> None:
        if self.leads:
            await self._register_commands()
        else:
            await self._fetch_commands()

    async def _register_commands(self) -> None:
        try:
            commands = await self.tree.sync()
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            # Commands may offer only the installs that their application does.
            for command in ANYWHERE:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
                command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
            commands = await self.tree.sync()
            log.info("To offer the bot as a user app, enable User Install on its Installation page, and restart it.")
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Registered %d commands. Invite the bot with %s", len(commands), invite)
        self._note_ids(commands)

    async def _fetch_commands(self) -> None:
        # Without the ids, cards still name their commands, and the next command that is run tries again.
        with suppress(*FAULTS):
            self._note_ids(await self.tree.fetch_commands())

    def _note_ids(self, registered: list[app_commands.AppCommand]) -> None:
        """Keep the commands' ids, which make them clickable on cards. A subcommand has its group's id."""
        self._command_ids = {command.name: command.id for command in registered}
        ids: dict[str, int] = {}
        for command in registered:
            subcommands = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
            ids |= {each.qualified_name: command.id for each in subcommands} or {command.name: command.id}
        set_command_ids(ids)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _TAPS:
            await route_tap(interaction)
        elif not self.leads and dict(interaction.data or {})["name"] not in self._command_ids:
            # This process started before the leading one had registered that command.
            await self._fetch_commands()


class ShardedBattleaxe(Battleaxe, discord.AutoShardedClient):
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())
