"""Answers one interaction, within Discord's three seconds."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.cards.notices import notice
from bot.cards.parts import Card, Form
from bot.cards.render import files, mentions, render, render_form
from bot.gate.faults import ALREADY_ANSWERED, FAULTS

DEFER_AFTER = 2.0
_QUICK_UPLOAD = 200_000
"""More bytes than this might not arrive within the three seconds."""


class Responder:
    """A slow command is always deferred in private, since privacy is fixed then and the answer may be a refusal."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.campaign = ""
        """The one that its cards' buttons belong to."""
        self._deferral: asyncio.Task[object] | None = None
        self._thinking = self._spent = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        self._thinking = self._interaction.message is None
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=self._thinking))

    async def is_answered(self) -> bool:
        """Whether the one first response is spent. Asking stops the timer."""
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
        """One that seemed to fail may have arrived, and Discord then refuses the second try."""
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
                await self.send(card)

    async def send(self, card: Card) -> int:
        """Send a new message and return its id, or 0 where that is not known."""
        interaction, view = self._interaction, render(card, self.campaign)
        if sum(map(len, card.files.values())) > _QUICK_UPLOAD and not await self.is_answered():
            self._defer()
        if not await self.is_answered():
            with self._first_response():
                sent = await interaction.response.send_message(
                    view=view, ephemeral=card.private, files=files(card), allowed_mentions=mentions(card)
                )
                return sent.message_id or 0
            return 0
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
            with suppress(*FAULTS):
                await interaction.delete_original_response()
        return message.id

    async def update(self, card: Card) -> None:
        view = render(card, self.campaign)
        if await self.is_answered():
            await self._interaction.edit_original_response(view=view, attachments=files(card))
        else:
            with self._first_response():
                await self._interaction.response.edit_message(view=view, attachments=files(card))

    async def open(self, form: Form) -> None:
        if await self.is_answered():
            await self.send(notice("I was too slow to open the form. Please try again."))
        else:
            with self._first_response():
                await self._interaction.response.send_modal(render_form(form, self.campaign))
