"""Getting a stored act's cards to the table, whatever Discord does meanwhile."""

import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord

from bot.gate.faults import BROKEN, FAULTS, described, is_our_fault
from bot.gate.responder import Responder
from bot.gate.table import Table
from bot.gate.trackers import SentTracker, Trackers, fights_touched
from bot.store.campaigns import Tracker
from bot.ui.notices import notice
from bot.ui.parts import Card
from bot.ui.render import edited_message, new_message, pages_of
from bot.ui.text import small
from rules.model.journal import Change

log = logging.getLogger(__name__)

_CANNOT_POST = (
    "I cannot post in <#{}>, so **the table was not told**. I need View Channel, Send Messages and Send Messages in "
    "Threads. A thread must not be locked, and in a private one you must mention me to add me."
)
_NOT_POSTED = "Discord did not take my message for <#{}>, so **the table was not told**."
_STANDS = " Any change that you made is saved, and `/history` shows it."
_LATE = small("Discord lost this answer to your earlier command, which did go through.")
_HELD_USERS = 200


class Delivery:
    """Sends an act's cards once it is stored, and falls back to the channel if the interaction has expired."""

    def __init__(self, client: discord.Client, trackers: Trackers) -> None:
        self._client, self._trackers = client, trackers
        self._held: OrderedDict[tuple[str, int], Card] = OrderedDict()
        """For each campaign and user, the last card that could not be delivered. It follows their next command."""

    async def deliver(self, table: Table, responder: Responder, changes: list[Change], seq: int) -> None:
        campaign, stale = table.campaign_ref.key, fights_touched(table.scene, changes)
        say = partial(self._say, table, responder, worth_holding=bool(changes))
        if table.form:
            await responder.open(table.form)
        elif held := self._held.pop((responder.campaign, table.caller.id), None):
            table.afterwords.append(replace(held, blocks=[_LATE, *held.blocks], private=True, ping=None, caption=None))
        if table.updated:
            await say(responder.update, table.updated)
        for card in (*table.replies, *table.afterwords):
            message = await say(responder.send, card)
            if card.caption and message:
                stale.discard(table.channel)
                if await self._trackers.adopt(
                    campaign, table.channel, SentTracker(Tracker(message, card.caption), seq)
                ):
                    stale.add(table.channel)
        await responder.clear_menu()
        for channel, card in [(table.channel, each) for each in table.posts] + table.posts_elsewhere:
            await self._post(responder, channel, card)
        for channel in stale:
            # A follow-up needs no permission, but it shows the command, so that must be public already.
            in_the_open = channel == table.channel and table.replies and not any(card.private for card in table.replies)
            post = partial(say, responder.send) if in_the_open else partial(self._post, responder, channel)
            await self._trackers.refresh(campaign, channel, post)
        for campaign, channel in table.redrawn:
            await self._trackers.refresh(campaign, channel, None)

    async def _say(
        self,
        table: Table,
        responder: Responder,
        way: Callable[[Card], Awaitable[int | None]],
        card: Card,
        *,
        worth_holding: bool,
    ) -> int | None:
        """Answer the interaction with a card, and return the id of its first message."""
        first, *rest = pages_of(card)
        messages = [await self._say_page(table, responder, way, first)]
        messages += [await self._say_page(table, responder, responder.send, page) for page in rest]
        if None in messages and worth_holding and not card.caption:
            self._held[responder.campaign, table.caller.id] = card
            if len(self._held) > _HELD_USERS:
                self._held.popitem(last=False)
        return messages[0]

    async def _say_page(
        self, table: Table, responder: Responder, way: Callable[[Card], Awaitable[int | None]], page: Card
    ) -> int | None:
        """Send one page in answer to the interaction. If that fails, post it in the channel unless it is private."""
        try:
            try:
                return await way(page)
            except BROKEN:
                # An idle connection may have been closed just as it was used.
                return await way(page)
        except FAULTS as error:
            if is_our_fault(error):
                raise
            log.warning("An interaction in channel %d could not be answered: %s", table.channel, described(error))
        return None if page.private or table.personal else await self._post_page(responder, table.channel, page)

    async def _post(self, responder: Responder, channel: int, card: Card) -> int | None:
        """Post a card in a channel. Return the id of its first message, or None if it could not be posted."""
        first, *rest = pages_of(card)
        message = await self._post_page(responder, channel, first)
        if message:
            for page in rest:
                await self._post_page(responder, channel, page)
        return message

    async def _post_page(self, responder: Responder, channel: int, page: Card) -> int | None:
        place = self._client.get_partial_messageable(channel)
        try:
            message = await place.send(**new_message(page, responder.campaign))
        except discord.NotFound:
            return None
        except FAULTS as error:
            if is_our_fault(error):
                raise
            barred = isinstance(error, discord.HTTPException) and error.status in (400, 403)
            await responder.tell(notice((_CANNOT_POST if barred else _NOT_POSTED).format(channel) + _STANDS))
            return None
        if page.ping:
            try:
                await message.edit(**edited_message(page, responder.campaign))
            except FAULTS:
                return await self._post_page(responder, channel, replace(page, ping=None))
        return message.id
