"""Erasing a user from every campaign. It goes a page at a time, and one that is cut short can be run again."""

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import Any

from bot.store import people
from bot.store.campaigns import Store, StoredCampaign
from bot.store.entries import ENTRY
from bot.store.errors import OUTAGES, StaleError
from rules.errors import RuleError
from rules.journal.erasure import STILL_IN_PLAY, Eraser, remove_user_records
from rules.model.creatures import Character, Portrait
from rules.model.journal import JournalEntry
from rules.model.personal import NOBODY
from rules.model.scene import KINDS, Caller, Scene

_NEWS = "A player's data was erased. Earlier acts can no longer be undone"
_TRIES = 20


class Erasure:
    """Erases one user from every campaign that mentions them."""

    def __init__(self, store: Store, scene_of: Callable[[StoredCampaign], Scene], caller: Caller) -> None:
        self._store, self._scene_of, self._caller = store, scene_of, caller
        self.trackers: set[tuple[str, int]] = set()
        """The fight trackers that may need redrawing afterwards, each as a campaign's key and a channel."""

    async def run(self) -> int:
        """Carry out the erasure, and return the number of campaigns that it touched."""
        store, user = self._store, self._caller.id
        async with store.lock(people.SEARCH):
            keys = await people.campaigns_of(store, user)
            try:
                await people.unseat_founder(store, user)
                for key in keys:
                    await (store.delete(key) if key == f"u{user}" else self._erase_from(key))
            except (StaleError, *OUTAGES) as error:
                raise RuleError(
                    "I could not finish, so some of your data may be left. Erase again.", "/privacy"
                ) from error
        return len(keys)

    async def _erase_from(self, key: str) -> None:
        async with self._store.lock(key):
            stored = await self._store.load(key)
            eraser = await asyncio.to_thread(Eraser, self._scene_of(stored), self._caller.id)
            # Their characters go last, since an erasure that is run again must still know which were theirs.
            await self._store.forget_undo_data(key)
            await self._reword_entries(stored, eraser, 0)
            await self._reword_records(stored, eraser)
            for _ in range(_TRIES):
                try:
                    return await self._conclude(stored, eraser)
                except StaleError:
                    # Another process plays this campaign, and has acted meanwhile.
                    seen, stored = stored.seq, await self._store.load(key)
                    await self._reword_entries(stored, eraser, seen)
        raise StaleError

    async def _reword_entries(self, stored: StoredCampaign, eraser: Eraser, after: int) -> None:
        async for rows in (await self._store.past(stored)).entries(after):
            await people.reword(self._store, stored.key, entries=await asyncio.to_thread(_erased_entries, eraser, rows))

    async def _reword_records(self, stored: StoredCampaign, eraser: Eraser) -> None:
        for kind, model in KINDS.items():
            if model.archived and model not in STILL_IN_PLAY:
                async for rows in (await self._store.past(stored)).records(kind):
                    changed = await asyncio.to_thread(_erased_records, eraser, rows)
                    await people.reword(self._store, stored.key, changed=changed)

    async def _conclude(self, stored: StoredCampaign, eraser: Eraser) -> None:
        """Remove the user's characters and take their name out of the records still in play, as one act."""
        scene, past = self._scene_of(stored), await self._store.past(stored)
        rows = [(kind, key, text) for kind, texts in stored.records.items() for key, text in texts.items()]
        for model in STILL_IN_PLAY:
            async for page in past.records(model.kind):
                rows += await asyncio.to_thread(_admit, scene, page, self._caller.id)
            scene[model].mark_complete()
        changed = await asyncio.to_thread(self._without_what_is_theirs, scene, eraser, rows)
        day, session = scene.campaign.day, scene.campaign.session
        closing = JournalEntry(stored.seq + 1, NOBODY, _NEWS, None, scene.dice.drawn, False, day, session)
        await people.conclude(self._store, stored.key, changed, closing, scene.last_id)
        self.trackers |= {(stored.key, channel) for channel in stored.trackers}

    def _without_what_is_theirs(self, scene: Scene, eraser: Eraser, rows: Sequence[Any]) -> people.Texts:
        remove_user_records(scene, self._caller.id)
        changes = {(kind, key): after for kind, key, _, after in scene.changes()}
        texts = {(kind, key): text for kind, key, text in rows} | changes
        remaining = [(kind, key, text) for (kind, key), text in texts.items() if text]
        changes |= {(kind, key): text for kind, key, text in _erased_records(eraser, remaining)}
        return [(kind, key, text) for (kind, key), text in changes.items()]


def _admit(scene: Scene, rows: Sequence[Any], user: int) -> list[Any]:
    """Bring archived records into the scene, and return them. Other players' portraits are large, and not needed."""
    needed = [row for row in rows if row.kind != Portrait.kind or _is_owner(scene, user, row.id)]
    for kind, key, text in needed:
        scene[KINDS[kind]].admit(key, text)
    return needed


def _is_owner(scene: Scene, user: int, key: int) -> bool:
    character = scene[Character].read_or_none(key)
    return character is not None and character.owner == user


def _erased_records(eraser: Eraser, rows: Sequence[Any]) -> people.Texts:
    erased = []
    for kind, key, text in rows:
        if eraser.may_concern(text):
            eraser.erase_from_record(KINDS[kind], document := json.loads(text))
            erased.append((kind, key, KINDS[kind].model_validate(document).model_dump_json()))
    return erased


def _erased_entries(eraser: Eraser, rows: Sequence[Any]) -> list[JournalEntry]:
    erased = []
    for _, _, text in rows:
        if eraser.may_concern(text):
            eraser.erase_from_entry(document := json.loads(text))
            erased.append(ENTRY.validate_python(document))
    return erased
