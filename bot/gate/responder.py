"""Answers one interaction, within Discord's three seconds."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import discord

from bot.gate.faults import ALREADY_ANSWERED, FAULTS
from bot.gate.menus import picked_menu, remember_writer
from bot.ui.notices import notice
from bot.ui.parts import Card, Form, Menu
from bot.ui.render import edited_message, new_message, pages_of, render_form

DEFER_AFTER = 2.0
_QUICK_UPLOAD = 200_000
"""A card with more bytes of files than this is deferred, as it might not arrive within three seconds."""


class Responder:
    """Sends the answers to one interaction, and defers it if they are slow to come.

    It always defers in private, since Discord fixes privacy at that moment and the answer may be a refusal.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.campaign = ""
        """The key of the campaign that the buttons on its cards belong to."""
        self._deferral: asyncio.Task[object] | None = None
        self._thinking = self._spent = False
        self._menu = picked_menu(interaction)
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        self._thinking = self._interaction.message is None
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=self._thinking))

    async def is_answered(self) -> bool:
        """Return whether the interaction has had its first response. Calling this stops the timer that defers."""
        self._timer.cancel()
        if self._deferral:
            deferral, self._deferral = self._deferral, None
            thinking, self._thinking = self._thinking, False
            with self._first_response():
                await deferral
            # Only a placeholder that is known to be there may be edited. Any other original could be public.
            self._thinking = thinking
        return self._spent or self._interaction.response.is_done()

    @contextmanager
    def _first_response(self) -> Iterator[None]:
        """Wrap a first response, and treat Discord's "already answered" as success.

        An earlier try that seemed to fail may have arrived.
        """
        try:
            yield
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            self._spent = True

    async def tell(self, card: Card) -> None:
        """Send a notice, if Discord will take it."""
        if not self._interaction.client.is_closed():
            with suppress(*FAULTS):
                for page in pages_of(card):
                    await self.send(page)
            await self.clear_menu()

    async def clear_menu(self) -> None:
        """If the interaction is a pick from a menu, let the same option be picked again. Call it after answering."""
        menu, self._menu = self._menu, None
        if menu:
            await menu.clear()

    async def send(self, page: Card) -> int:
        """Send one of a card's pages as a new message. Return its id, or 0 where that is not known."""
        message = await self._create(page)
        if page.ping:
            edit = edited_message(page, self.campaign)
            try:
                if message:
                    await self._interaction.followup.edit_message(message, **edit)
                else:
                    message = (await self._interaction.edit_original_response(**edit)).id
            except FAULTS:
                return await self.send(replace(page, ping=None))
        if any(isinstance(block, Menu) for block in page.blocks):
            remember_writer(message, self._interaction)
        return message

    async def _create(self, page: Card) -> int:
        interaction = self._interaction
        if sum(map(len, page.files.values())) > _QUICK_UPLOAD and not await self.is_answered():
            self._defer()
        if not await self.is_answered():
            with self._first_response():
                sent = await interaction.response.send_message(
                    **new_message(page, self.campaign), ephemeral=page.private
                )
                return sent.message_id or 0
            return 0
        placeholder, self._thinking = self._thinking, False
        if placeholder:
            # The next message would inherit the deferral's privacy, so something private must take its place.
            shown = page if page.private else notice("Done.")
            original = await interaction.edit_original_response(**edited_message(shown, self.campaign))
            if page.private:
                return original.id
        message: discord.WebhookMessage = await interaction.followup.send(
            **new_message(page, self.campaign), ephemeral=page.private, wait=True
        )
        if placeholder:
            with suppress(*FAULTS):
                await interaction.delete_original_response()
        return message.id

    async def update(self, page: Card) -> int:
        """Put a page in place of the message that was tapped, and return that message's id."""
        tapped, edit = self._interaction.message, edited_message(page, self.campaign)
        assert tapped is not None
        remember_writer(tapped.id, self._interaction)
        if await self.is_answered():
            await self._interaction.edit_original_response(**edit)
        else:
            with self._first_response():
                await self._interaction.response.edit_message(**edit)
        return tapped.id

    async def open(self, form: Form) -> None:
        if await self.is_answered():
            await self.send(notice("I was too slow to open the form. Please try again."))
        else:
            with self._first_response():
                await self._interaction.response.send_modal(render_form(form, self.campaign))
