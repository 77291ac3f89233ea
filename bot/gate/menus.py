"""Clears the pick from a menu. Until its message is edited, Discord sends nothing when that option is picked again."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import discord
from discord import ui

from bot.gate.faults import EDIT_PATIENCE, FAULTS

_REMEMBERED = 5000

_writers: OrderedDict[int, discord.Webhook] = OrderedDict()
"""For recent messages, the webhook of the interaction that last wrote each. It can edit that one for 15 minutes."""


def remember_writer(message: int, interaction: discord.Interaction) -> None:
    """Note which interaction wrote a message. A private message cannot be edited through its channel."""
    _writers[message] = interaction.followup
    _writers.move_to_end(message)
    if len(_writers) > _REMEMBERED:
        _writers.popitem(last=False)


class PickedMenu:
    """The message with the menu that an interaction came from."""

    def __init__(self, interaction: discord.Interaction, message: discord.Message) -> None:
        self._interaction, self._message = interaction, message
        self._writer = _writers.get(message.id)

    async def clear(self) -> None:
        """Write the message again as it is, unless it has been rewritten since the pick."""
        message = self._message
        if self._writer and not self._is_rewritten():
            # The pick may have come from a screen that did not yet show the last edit.
            with suppress(*FAULTS):
                message = await self._writer.fetch_message(message.id)
        for edit in self._ways_to_edit():
            if self._is_rewritten():
                return
            with suppress(*FAULTS):
                await asyncio.wait_for(edit(view=_view_of(message)), EDIT_PATIENCE)
                return

    def _is_rewritten(self) -> bool:
        return _writers.get(self._message.id) is not self._writer

    def _ways_to_edit(self) -> Iterator[Callable[..., Awaitable[object]]]:
        if self._writer:
            yield partial(self._writer.edit_message, self._message.id)
        if not self._message.flags.ephemeral:
            yield self._message.edit
        yield partial(self._interaction.followup.edit_message, self._message.id)


def _view_of(message: discord.Message) -> ui.LayoutView:
    view = ui.LayoutView.from_message(message, timeout=None)
    for item in view.walk_children():
        if isinstance(item, ui.File):
            # Discord gives a file's web address, but takes only its name.
            item.media = f"attachment://{PurePosixPath(urlsplit(item.url).path).name}"
    view.stop()
    return view


def picked_menu(interaction: discord.Interaction) -> PickedMenu | None:
    """Return None unless the interaction is a pick from a menu."""
    data = dict(interaction.data or {})
    if interaction.message and data.get("component_type") == discord.ComponentType.select.value:
        return PickedMenu(interaction, interaction.message)
    return None
