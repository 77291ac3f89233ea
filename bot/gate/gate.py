"""Runs a handler: load, decide, commit, and only then reply."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from random import Random
from typing import TypeVar

import discord

from bot.cards.notices import error_card, notice, refusal_card, seat_offer_card
from bot.cards.render import signature
from bot.gate.delivery import Courier
from bot.gate.faults import FAULTS
from bot.gate.pace import Pace
from bot.gate.responder import Responder
from bot.gate.table import Table
from bot.gate.trackers import Trackers
from bot.gate.uploads import Uploads
from bot.gate.venue import Venue, venue_of
from bot.gate.workers import READERS, WRITERS, read_campaign
from bot.store.campaigns import Store, Stored
from bot.store.errors import OUTAGES, ReplayError, StaleError, UnsureError, cause_of
from bot.store.sizes import check_sizes
from rules.dice.source import Dice
from rules.errors import NeedsGmError, RuleError
from rules.model.campaign import Seats
from rules.model.catalogue import Catalogue
from rules.model.journal import Change, Entry
from rules.model.scene import Scene
from rules.play.reckoning import RECKONED

log = logging.getLogger(__name__)

T = TypeVar("T")
Handler = Callable[[Table], Awaitable[None]]

_TRIES = 5
_TOO_FAST = "That is too fast, so nothing was done. I take {} commands a second from one person. Wait a moment."


class Gate:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        catalogue: Catalogue,
        random: Random,
        aftermath: Callable[[Table], None],
        pace: Pace,
    ) -> None:
        self._aftermath, self._pace = aftermath, pace
        self._store, self._catalogue, self._random = store, catalogue, random
        self._courier = Courier(client, Trackers(client, store, self._scene_of))
        self._in_flight: set[asyncio.Task[object]] = set()
        self._uploads = Uploads()
        self._closing = False

    async def close(self, patience: float) -> None:
        """Turn new work away and let what has begun finish."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=patience)

    async def read(self, interaction: discord.Interaction, read: Callable[[Table], T]) -> T:
        """Call a function with a table whose changes are thrown away."""
        venue = await venue_of(interaction, self._store)
        stored = await self._store.peek(venue.key)
        return await read_campaign(stored, lambda seen: read(self._table(interaction, venue, seen)))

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
        responder, saved = Responder(interaction), False
        try:
            if self._closing:
                await responder.tell(notice("I am restarting. Try again in a moment."))
            elif not self._pace.allows((interaction.user.id, interaction.guild_id), task.get_loop().time()):
                await responder.tell(notice(_TOO_FAST.format(self._pace.per_second)))
            else:
                async with self._uploads.fetched(interaction.guild_id or interaction.user.id, attachments) as uploads:
                    table, changes, seq = await self._commit(interaction, responder, handler, uploads, writes=writes)
                saved = bool(changes or table.replaced)
                await self._courier.deliver(table, responder, changes, seq)
        except Exception as error:
            await report(responder, error, saved=saved)
        finally:
            with suppress(*FAULTS):
                await responder.is_answered()
            self._in_flight.discard(task)

    async def _commit(
        self,
        interaction: discord.Interaction,
        responder: Responder,
        handler: Handler,
        uploads: dict[int, bytes],
        *,
        writes: bool,
    ) -> tuple[Table, list[Change], int]:
        """Nobody has seen what a try on an outdated campaign decided, so it is simply made again."""
        for _ in range(_TRIES):
            venue = await venue_of(interaction, self._store)
            with suppress(StaleError):
                async with self._store.lock(venue.key) if writes else nullcontext():
                    stored = await (self._store.load if writes else self._store.peek)(venue.key)
                    play = partial(self._play, interaction, venue, responder, handler, uploads, writes=writes)
                    if stored.may_be_slow or uploads:
                        pool, seen = (WRITERS, stored) if writes else (READERS, stored.snapshot())
                        table, changes, entry = await pool.run(venue.key, partial(play, seen))
                    else:
                        table, changes, entry = await play(stored)
                    if entry:
                        self._store.stage(stored, entry, changes, interaction.id, table.scene.last_id)
                await self._store.confirm(stored, interaction.id if entry else None)
                return table, changes, table.seq if entry else table.seq - 1
        raise StaleError

    async def _play(
        self,
        interaction: discord.Interaction,
        venue: Venue,
        responder: Responder,
        handler: Handler,
        uploads: dict[int, bytes],
        stored: Stored,
        *,
        writes: bool,
    ) -> tuple[Table, list[Change], Entry | None]:
        """Run the handler, and return its table and what is to be stored. This may be in a worker thread."""
        table = self._table(interaction, venue, stored)
        table.uploads, responder.campaign = uploads, signature(venue.key, table.scene[Seats].only().era)
        table.pool = WRITERS if writes else READERS
        changes, entry = await self._decide(table, stored, handler, writes=writes)
        if stored.may_be_slow:
            # Many answers can be waiting for Discord at once, and none of them needs the records that it parsed.
            played, table.scene = table.scene, self._scene_of(stored.snapshot(changes))
            table.scene.seq, table.scene.last_id = played.seq, played.last_id
        return table, changes, entry

    def _scene_of(self, stored: Stored) -> Scene:
        return Scene(stored.records, stored.last_id, self._catalogue, Dice(self._random))

    def _table(self, interaction: discord.Interaction, venue: Venue, stored: Stored) -> Table:
        return Table(interaction, venue, self._store, stored, self._scene_of(stored))

    async def _decide(
        self, table: Table, stored: Stored, handler: Handler, *, writes: bool
    ) -> tuple[list[Change], Entry | None]:
        seat_is_free = not table.scene[Seats].only().ever_filled
        try:
            await handler(table)
            if table.replaced:
                return [], None
            changes = table.scene.changes() if writes else []
            if (
                not table.reverses
                and changes
                and (table.scene.cues or table.scene.sightings or any(c.kind in RECKONED for c in changes))
            ):
                self._aftermath(table)
                changes = table.scene.changes()
            check_sizes(changes, stored.size, stored.size_when_read, is_undo=bool(table.reverses))
        except RuleError as error:
            table.refuse(
                seat_offer_card(error) if isinstance(error, NeedsGmError) and seat_is_free else refusal_card(error)
            )
            return [], None
        if writes and (changes or table.scene.dice.drawn or table.reverses):
            return changes, table.entry(changes)
        return changes, None


async def report(responder: Responder, error: BaseException, *, saved: bool) -> None:
    """Say what became of the command. What the operator should see is logged under an id, which the user is given."""
    if isinstance(error, RuleError):
        await responder.tell(refusal_card(error))
    elif isinstance(error, ReplayError):
        # Discord refuses this unless the first answer was lost.
        await responder.tell(notice("That has been done already. `/history again:True` shows it."))
    elif isinstance(error, StaleError):
        if not saved:
            await responder.tell(notice("The game changed as you did that, so nothing was done. Please try again."))
    else:
        reference, unsure = secrets.token_hex(4), isinstance(error, UnsureError)
        outage = unsure or isinstance(error, OUTAGES)
        if outage:
            log.error("Error %s: the database failed: %s", reference, cause_of(error.__cause__ or error))
        else:
            log.error("Error %s", reference, exc_info=error)
        await responder.tell(error_card(reference, saved=None if unsure else saved, outage=outage))
