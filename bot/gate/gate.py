"""Runs a handler: load, decide, commit, and only then reply."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

import discord

from bot.features.campaign.seat_cards import seat_offer_card, seated_card, seats_card
from bot.gate.campaign_ref import CampaignRef, campaign_of
from bot.gate.delivery import Delivery
from bot.gate.faults import FAULTS
from bot.gate.held_commands import offer_seat
from bot.gate.rate_limit import RateLimit
from bot.gate.refusals import refusal_for
from bot.gate.refused_forms import forget_form, keep_form
from bot.gate.responder import Responder
from bot.gate.table import Act, Table
from bot.gate.trackers import Trackers
from bot.gate.uploads import Uploads
from bot.gate.workers import READERS, WRITERS, read_campaign
from bot.store.campaigns import Store, StoredCampaign
from bot.store.errors import OUTAGES, ReplayError, StaleError, UnsureError, cause_of
from bot.store.sizes import check_sizes
from bot.ui.filled_forms import OpenedForms
from bot.ui.notices import error_card, notice, refusal_card
from rules.dice.source import Dice
from rules.engine.expiry import EXPIRY_KINDS
from rules.errors import NeedsGmError, RuleError
from rules.model.campaign import Seats
from rules.model.catalogue import Catalogue
from rules.model.journal import Change, JournalEntry
from rules.model.scene import Scene

log = logging.getLogger(__name__)

T = TypeVar("T")
Handler = Callable[[Table], Awaitable[None]]

_TRIES = 5
_TOO_FAST = "That is too fast, so nothing was done. I take {} commands a second from one person. Wait a moment."


class Committed(NamedTuple):
    """An act that is safely stored, and whose cards are still to be sent."""

    table: Table
    changes: list[Change]
    seq: int
    """The number of the campaign's last journal entry after this act."""

    @property
    def saved(self) -> bool:
        return bool(self.changes or self.table.replaced)


class Gate:
    """Runs every command and tap: it loads the campaign, calls the handler, stores the result and sends the cards."""

    def __init__(
        self,
        client: discord.Client,
        store: Store,
        catalogue: Catalogue,
        random: Random,
        aftermath: Callable[[Table], None],
        pace: RateLimit,
    ) -> None:
        self._aftermath, self._pace = aftermath, pace
        self._store, self._catalogue, self._random = store, catalogue, random
        self._delivery = Delivery(client, Trackers(client, store, self._scene_of))
        self._in_flight: set[asyncio.Task[object]] = set()
        self._uploads, self._forms = Uploads(), OpenedForms()
        self._closing = False

    async def close(self, patience: float) -> None:
        """Turn new work away and let what has begun finish."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=patience)

    async def read(self, interaction: discord.Interaction, read: Callable[[Table], T]) -> T:
        """Call a function with a table whose changes are thrown away."""
        campaign_ref = await campaign_of(interaction, self._store)
        stored = await self._store.load_to_read(campaign_ref.key)
        return await read_campaign(stored, lambda seen: read(self._table(interaction, campaign_ref, seen)))

    async def run(
        self,
        interaction: discord.Interaction,
        handler: Handler,
        *,
        writes: bool,
        attachments: Sequence[discord.Attachment] = (),
    ) -> None:
        """Answer an interaction with a handler. Every error ends in a card, so this never raises.

        If `writes` is set, the campaign is locked and the handler's changes are stored before any card is sent.
        """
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
                is_command = interaction.type is discord.InteractionType.application_command
                act = Act(handler, writes, dict(interaction.data or {}) if is_command else {}, attachments)
                done = [await self._commit(interaction, responder, act, interaction.id)]
                try:
                    if next_act := done[0].table.next_act:
                        # The journal takes each id once, which is what stops an interaction from being applied twice.
                        done.append(await self._commit(interaction, responder, next_act, -interaction.id))
                finally:
                    saved = any(each.saved for each in done)
                    await self._deliver(responder, done)
        except Exception as error:
            await report(responder, error, saved=saved)
        finally:
            with suppress(*FAULTS):
                await responder.is_answered()
            self._in_flight.discard(task)

    async def _deliver(self, responder: Responder, acts: list[Committed]) -> None:
        """Send the cards of one interaction's acts, in order unless the last one opens a form.

        A form must be an interaction's first answer, and no card can be edited through that interaction after it.
        """
        if len(acts) > 1 and acts[-1].table.form:
            acts[0].table.updated = None
            acts = acts[::-1]
        for table, changes, seq in acts:
            if table.form:
                self._forms.remember(table.caller.id, table.form)
            await self._delivery.deliver(table, responder, changes, seq)

    async def _commit(self, interaction: discord.Interaction, responder: Responder, act: Act, act_id: int) -> Committed:
        """Decide an act and store it. If the campaign proves outdated, decide it again: nobody has seen it yet."""
        async with self._uploads.fetched(interaction.guild_id or interaction.user.id, act.attachments) as uploads:
            for _ in range(_TRIES):
                with suppress(StaleError):
                    return await self._try(interaction, responder, act, act_id, uploads)
        raise StaleError

    async def _try(
        self, interaction: discord.Interaction, responder: Responder, act: Act, act_id: int, uploads: dict[int, bytes]
    ) -> Committed:
        """Decide an act once and store it. Raise StaleError if the campaign has changed meanwhile."""
        campaign_ref = await campaign_of(interaction, self._store)
        responder.campaign, lock = campaign_ref.key, self._store.lock(campaign_ref.key)
        must_wait = act.writes and lock.locked()
        async with lock if act.writes else nullcontext():
            # Whoever had the lock may have put another campaign in this channel.
            if must_wait and (await campaign_of(interaction, self._store)).key != campaign_ref.key:
                raise StaleError
            stored = await (self._store.load if act.writes else self._store.load_to_read)(campaign_ref.key)
            play = partial(self._play, interaction, campaign_ref, act, act_id, uploads)
            if stored.may_be_slow or uploads:
                pool, seen = (WRITERS, stored) if act.writes else (READERS, stored.snapshot())
                table, changes, entry = await pool.run(campaign_ref.key, partial(play, seen))
            else:
                table, changes, entry = await play(stored)
            if entry:
                self._store.stage(stored, entry, changes, act_id, table.scene.last_id)
        await self._store.confirm(stored, act_id if entry else None)
        return Committed(table, changes, table.seq if entry else table.seq - 1)

    async def _play(
        self,
        interaction: discord.Interaction,
        campaign_ref: CampaignRef,
        act: Act,
        act_id: int,
        uploads: dict[int, bytes],
        stored: StoredCampaign,
    ) -> tuple[Table, list[Change], JournalEntry | None]:
        """Run the handler, and return its table and what is to be stored. This may be in a worker thread."""
        table = self._table(interaction, campaign_ref, stored)
        table.uploads, table.command, table.meant, table.act_id = uploads, act.command, act.meant, act_id
        table.pool = WRITERS if act.writes else READERS
        changes, entry = await self._decide(table, stored, act.handler, writes=act.writes)
        if stored.may_be_slow:
            # Many answers can be waiting for Discord at once, and none of them needs the records that it parsed.
            played, table.scene = table.scene, self._scene_of(stored.snapshot(changes))
            table.scene.seq, table.scene.last_id = played.seq, played.last_id
        return table, changes, entry

    def _scene_of(self, stored: StoredCampaign) -> Scene:
        return Scene(stored.records, stored.last_id, self._catalogue, Dice(self._random))

    def _table(self, interaction: discord.Interaction, campaign_ref: CampaignRef, stored: StoredCampaign) -> Table:
        return Table(interaction, campaign_ref, self._store, stored, self._scene_of(stored))

    async def _decide(
        self, table: Table, stored: StoredCampaign, handler: Handler, *, writes: bool
    ) -> tuple[list[Change], JournalEntry | None]:
        """Run the handler and what it sets off. Return the changes and the entry to store, or none if it refuses."""
        seat_is_free = not table.scene[Seats].read_single().ever_filled
        try:
            await handler(table)
            if table.replaced:
                return [], None
            if writes and table.submission:
                await forget_form(table, table.submission)
            if writes and table.seated_as_manager:
                table.afterwords.append(seated_card())
                for channel in await table.where_others_play():
                    table.post_in(channel, seats_card(table.scene.seats, "The table has a GM"))
            changes = table.scene.changes() if writes else []
            if (
                not table.reverses
                and changes
                and (table.scene.cues or table.scene.sightings or any(c.kind in EXPIRY_KINDS for c in changes))
            ):
                self._aftermath(table)
                changes = table.scene.changes()
            check_sizes(changes, stored.size, stored.size_when_read, is_undo=bool(table.reverses))
        except RuleError as error:
            self._refuse(table, error, seat_is_free=seat_is_free)
            return [], None
        if writes and (changes or table.scene.dice.drawn or table.reverses):
            return changes, table.entry(changes)
        return changes, None

    def _refuse(self, table: Table, error: RuleError, *, seat_is_free: bool) -> None:
        """Answer with a refusal. Nothing of this act may be stored, so another one keeps its command or its form."""
        table.drop_answers()
        table.drop_changes()
        table.next_act = None
        offers_seat = isinstance(error, NeedsGmError) and seat_is_free
        if offers_seat and table.command:
            table.next_act = Act(partial(offer_seat, error), writes=True, command=table.command)
            return
        refusal = seat_offer_card(error) if offers_seat else refusal_for(table, error)
        if table.submission and table.submission.has_text:
            form = self._forms.filled(table.caller.id, table.submission)
            table.next_act = Act(partial(keep_form, form, refusal), writes=True, command={})
        else:
            table.reply(refusal)


async def report(responder: Responder, error: BaseException, *, saved: bool) -> None:
    """Tell the user that their command failed, and whether it was saved.

    An error that the operator should see is logged under an id, which the user is given.
    """
    if isinstance(error, RuleError):
        await responder.tell(refusal_card(str(error)))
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
