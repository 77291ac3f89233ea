"""Keeps one current fight tracker in each channel."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.features.fights.tracker_cards import caption_card, tracker_card
from bot.gate.faults import EDIT_PATIENCE, FAULTS
from bot.gate.workers import read_campaign
from bot.store.campaigns import Store, StoredCampaign, Tracker
from bot.ui.parts import Card
from bot.ui.render import edited_message, pages_of
from rules.combat.view import view
from rules.model.fight import Combatant, Fight
from rules.model.journal import Change
from rules.model.scene import CREATURES, Scene

_IN_A_FIGHT = {model.kind for model in CREATURES}


class SentTracker(NamedTuple):
    """A tracker that has just been sent as a reply, and the point in the journal that it shows."""

    tracker: Tracker
    seq: int


def fights_touched(scene: Scene, changes: list[Change]) -> set[int]:
    channels = set()
    for change in changes:
        if change.kind == Fight.kind:
            channels.add(change.id)
        elif change.kind == Combatant.kind:
            channels |= {Combatant.model_validate_json(text).fight for text in (change.before, change.after) if text}
        elif change.kind in _IN_A_FIGHT and (combatant := scene[Combatant].get(change.id)):
            channels.add(combatant.fight)
    return channels


class Trackers:
    """Edits or reposts the message that shows each channel's fight.

    A channel's updates take turns, and each draws the latest state, so an old state never covers a newer one.
    """

    def __init__(self, client: discord.Client, store: Store, scene_of: Callable[[StoredCampaign], Scene]) -> None:
        self._client, self._store, self._scene_of = client, store, scene_of
        self._queued: set[int] = set()

    def _turn(self, channel: int) -> asyncio.Lock:
        return self._store.lock(f"tracker {channel}")

    async def adopt(self, campaign: str, channel: int, shown: SentTracker) -> bool:
        """Make a new message the tracker. Return whether the fight may have changed since it was drawn."""
        async with self._turn(channel):
            stored = await self._store.load_to_read(campaign)
            known = stored.trackers.get(channel)
            *older, newest = sorted(filter(None, (known, shown.tracker)))
            await self._store.set_tracker(campaign, channel, newest)
            for tracker in older:
                await self._edit(campaign, channel, tracker, caption_card(tracker.caption))
            return stored.seq != shown.seq

    async def refresh(self, campaign: str, channel: int, post: Callable[[Card], Awaitable[int | None]] | None) -> None:
        """Redraw the tracker where it is, or post it anew if it is gone."""
        if channel in self._queued:
            return
        self._queued.add(channel)
        async with self._turn(channel):
            self._queued.discard(channel)
            stored = await self._store.load_to_read(campaign)
            card = await read_campaign(stored, lambda seen: self._draw(seen, channel))
            await self._store.confirm(stored)
            known, tracker = stored.trackers.get(channel), None
            if card:
                drawn = known and (known.message, hash(repr(card)))
                edited = known and (
                    stored.drawn.get(channel) == drawn or await self._edit(campaign, channel, known, card)
                )
                stored.drawn[channel] = drawn if edited else None
                message = known.message if known and edited else None
                if message is None and post:
                    message = await post(card)
                tracker = Tracker(message, card.caption or "") if message else known
            elif known:
                await self._edit(campaign, channel, known, caption_card(known.caption))
            if tracker != known:
                await self._store.set_tracker(campaign, channel, tracker)

    def _draw(self, stored: StoredCampaign, channel: int) -> Card | None:
        """Return the channel's tracker, without a ping, or None if nobody is fighting there."""
        scene = self._scene_of(stored)
        fight = view(scene, scene[Fight].get_or_create(channel))
        return replace(tracker_card(fight), ping=None) if fight.places else None

    async def _edit(self, campaign: str, channel: int, tracker: Tracker, card: Card) -> bool:
        """Return whether the tracker's message now shows the whole card."""
        page, *rest = pages_of(card)
        if rest:
            # Only one message is kept track of, so a longer tracker makes way for one that is posted anew.
            page = caption_card(card.caption or tracker.caption)
        # Messages get deleted, threads get archived, and Discord caps edits to old messages.
        with suppress(*FAULTS):
            message = self._client.get_partial_messageable(channel).get_partial_message(tracker.message)
            async with asyncio.timeout(EDIT_PATIENCE):
                await message.edit(**edited_message(page, campaign))
            return not rest
        return False
