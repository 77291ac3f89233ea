"""Answers one interaction, within Discord's three seconds."""

import asyncio

import discord

from bot.cards.notices import notice
from bot.cards.parts import Card, Form
from bot.cards.render import files, mentions, render, render_form

DEFER_AFTER = 2.0


class Responder:
    """A slow command is always deferred in private, since privacy is fixed then and the answer may be a refusal."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.campaign = ""
        """The one that its cards' buttons belong to."""
        self._deferral: asyncio.Task[object] | None = None
        self._thinking = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        self._thinking = self._interaction.message is None
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=self._thinking))

    async def is_answered(self) -> bool:
        """Whether the one first response is spent. Asking stops the timer."""
        self._timer.cancel()
        if self._deferral:
            deferral, self._deferral = self._deferral, None
            await deferral
        return self._interaction.response.is_done()

    async def send(self, card: Card) -> int:
        """Send a new message and return its id."""
        interaction, view = self._interaction, render(card, self.campaign)
        if not await self.is_answered():
            sent = await interaction.response.send_message(
                view=view, ephemeral=card.private, files=files(card), allowed_mentions=mentions(card)
            )
            return sent.message_id or 0
        placeholder, self._thinking = self._thinking, False
        if placeholder:
            # The next message would inherit the deferral's privacy, so something private must take its place.
            shown = view if card.private else render(notice("Done."), self.campaign)
            original = await interaction.edit_original_response(
                view=shown, attachments=files(card) if card.private else []
            )
            if card.private:
                return original.id
        message = await interaction.followup.send(
            view=view, ephemeral=card.private, files=files(card), allowed_mentions=mentions(card), wait=True
        )
        if placeholder:
            await interaction.delete_original_response()
        return message.id

    async def update(self, card: Card) -> None:
        view = render(card, self.campaign)
        if await self.is_answered():
            await self._interaction.edit_original_response(view=view, attachments=files(card))
        else:
            await self._interaction.response.edit_message(view=view, attachments=files(card))

    async def open(self, form: Form) -> None:
        if await self.is_answered():
            await self.send(notice("I was too slow to open the form. Please try again."))
        else:
            await self._interaction.response.send_modal(render_form(form, self.campaign))
