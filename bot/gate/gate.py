"""Runs a handler: load, decide, commit, and only then reply."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from random import Random

import discord

from bot.cards.notices import error_card, notice, refusal_card, seat_offer_card
from bot.cards.parts import Card
from bot.cards.render import files, mentions, render, signature
from bot.gate.responder import Responder
from bot.gate.table import UPLOAD_LIMIT, Table, Venue, venue_of
from bot.gate.trackers import Shown, Trackers, fights_touched
from bot.store.campaigns import ReplayError, StaleError, Store, Stored, Tracker
from rules.dice.source import Dice
from rules.errors import NeedsGmError, RuleError
from rules.model.catalogue import Catalogue
from rules.model.journal import Change
from rules.model.scene import Scene
from rules.play.reckoning import RECKONED

log = logging.getLogger(__name__)

Handler = Callable[[Table], Awaitable[None]]

_CANNOT_POST = "That is saved, but I cannot post in <#{}>. I need View Channel and Send Messages there."


class Gate:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        catalogue: Catalogue,
        random: Random,
        aftermath: Callable[[Table], None],
    ) -> None:
        self._aftermath = aftermath
        self._client, self._store, self._catalogue, self._random = client, store, catalogue, random
        self._trackers = Trackers(client, store, self._scene_of)
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False

    async def close(self, patience: float) -> None:
        """Turn new work away and let what has begun finish."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=patience)

    async def look(self, interaction: discord.Interaction) -> Table:
        """A table whose changes are thrown away."""
        venue = await venue_of(interaction, self._store)
        return self._table(interaction, venue, await self._store.peek(venue.key))

    async def run(
        self,
        interaction: discord.Interaction,
        handler: Handler,
        *,
        writes: bool,
        attachments: Sequence[discord.Attachment] = (),
    ) -> None:
        task = asyncio.current_task()
        assert task is not None
        self._in_flight.add(task)
        responder = Responder(interaction)
        saved = False
        try:
            if self._closing:
                await responder.send(notice("I am restarting. Try again in a moment."))
                return
            venue = await venue_of(interaction, self._store)
            campaign = venue.key
            uploads = await _download(attachments) if attachments else {}
            async with self._store.lock(campaign) if writes else nullcontext():
                stored = await (self._store.load if writes else self._store.peek)(campaign)
                table = self._table(interaction, venue, stored)
                table.uploads, responder.campaign = uploads, signature(campaign, table.scene.seats.era)
                changes = await self._decide(table, stored, handler, writes=writes)
            seq = stored.seq
            await self._store.confirm(stored, interaction.id)
            saved = bool(changes)
            await self._deliver(table, responder, campaign, changes, seq)
        except ReplayError:
            log.info("Interaction %d came a second time and was ignored.", interaction.id)
        except StaleError:
            if not saved:
                await responder.send(notice("The game changed as you did that, so nothing was done. Please try again."))
        except Exception:
            await report(responder, saved=saved)
        finally:
            with suppress(discord.HTTPException):
                await responder.is_answered()
            self._in_flight.discard(task)

    def _scene_of(self, stored: Stored) -> Scene:
        return Scene(stored.records, stored.last_id, self._catalogue, Dice(self._random))

    def _table(self, interaction: discord.Interaction, venue: Venue, stored: Stored) -> Table:
        return Table(interaction, venue, self._store, stored, self._scene_of(stored))

    async def _decide(self, table: Table, stored: Stored, handler: Handler, *, writes: bool) -> list[Change]:
        seat_is_free = not table.scene.seats.ever_filled
        try:
            await handler(table)
            if table.replaced:
                return []
            changes = table.scene.changes() if writes else []
            if (
                not table.reverses
                and changes
                and (table.scene.cues or table.scene.sightings or any(c.kind in RECKONED for c in changes))
            ):
                self._aftermath(table)
                changes = table.scene.changes()
        except RuleError as error:
            table.refuse(
                seat_offer_card(error) if isinstance(error, NeedsGmError) and seat_is_free else refusal_card(error)
            )
            return []
        if writes and (changes or table.scene.dice.drawn or table.reverses):
            self._store.stage(stored, table.entry(changes), changes, table.interaction.id, table.scene.last_id)
        return changes

    async def _deliver(
        self, table: Table, responder: Responder, campaign: str, changes: list[Change], seq: int
    ) -> None:
        stale = fights_touched(table.scene, changes)
        if table.form:
            await responder.open(table.form)
        if table.updated:
            await self._say(responder.update, responder, table.channel, table.updated)
        for card in (*table.replies, *table.afterwords):
            message = await self._say(responder.send, responder, table.channel, card)
            if card.caption and message:
                stale.discard(table.channel)
                if await self._trackers.adopt(campaign, table.channel, Shown(Tracker(message, card.caption), seq)):
                    stale.add(table.channel)
        for card in table.posts:
            await self._post(responder, table.channel, card)
        for channel in stale:
            # A follow-up needs no permission, but it shows the command, so that must be public already.
            in_the_open = channel == table.channel and table.replies and not any(card.private for card in table.replies)
            way = partial(self._say, responder.send) if in_the_open else self._post
            post = partial(way, responder, channel)
            await self._trackers.refresh(campaign, channel, post)

    async def _say(
        self,
        way: Callable[[Card], Awaitable[int | None]],
        responder: Responder,
        channel: int,
        card: Card,
    ) -> int | None:
        """The act is saved, so if Discord has dropped the interaction, the table still gets what is public."""
        try:
            return await way(card)
        except discord.NotFound:
            log.warning("An interaction in channel %d expired before it was answered.", channel)
            return None if card.private else await self._post(responder, channel, card)

    async def _post(self, responder: Responder, channel: int, card: Card) -> int | None:
        try:
            place = self._client.get_partial_messageable(channel)
            return (
                await place.send(
                    view=render(card, responder.campaign), files=files(card), allowed_mentions=mentions(card)
                )
            ).id
        except discord.NotFound:
            return None
        except discord.Forbidden:
            await responder.send(notice(_CANNOT_POST.format(channel)))
            return None


async def _download(attachments: Sequence[discord.Attachment]) -> dict[int, bytes]:
    """Done before the campaign is locked, since it can be slow. The handler refuses a file that is missing."""
    uploads = {}
    for attachment in attachments:
        if attachment.size <= UPLOAD_LIMIT:
            with suppress(discord.HTTPException):
                uploads[attachment.id] = await attachment.read()
    return uploads


async def report(responder: Responder, *, saved: bool, error: BaseException | None = None) -> None:
    """Log the error being handled under an id, and give the user that id."""
    reference = secrets.token_hex(4)
    log.error("Error %s", reference, exc_info=error or True)
    with suppress(discord.HTTPException):
        await responder.send(error_card(reference, saved=saved))
