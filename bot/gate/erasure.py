"""Erasing a user from every campaign. It goes a page at a time, and one that is cut short can be run again."""

from collections.abc import Callable

from bot.store import people
from bot.store.campaigns import Store, Stored
from bot.store.entries import ENTRY
from bot.store.errors import OUTAGES, StaleError
from rules.errors import RuleError
from rules.model.checks import Ask
from rules.model.creatures import Character, Draft, Portrait
from rules.model.journal import Entry
from rules.model.roll import Roll
from rules.model.scene import KINDS, Caller, Scene
from rules.model.steps import Action
from rules.play.erasing import NOBODY, Eraser, Names, remove_what_is_theirs

_STILL_IN_PLAY = [model.kind for model in (Ask, Action, Draft, Portrait)]
_NEWS = "A player's data was erased. Earlier acts can no longer be undone"
_TRIES = 20


class Erasure:
    def __init__(self, store: Store, scene_of: Callable[[Stored], Scene], caller: Caller) -> None:
        self._store, self._scene_of, self._caller = store, scene_of, caller
        self.trackers: set[tuple[str, int]] = set()
        """The campaign and channel of each that it may have outdated."""

    async def run(self) -> int:
        """Return the number of campaigns that it touched."""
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
            eraser = Eraser(await self._names(stored))
            # The records that tell their names go last.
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

    async def _names(self, stored: Stored) -> Names:
        past, names = await self._store.past(stored), Names(self._scene_of(stored), self._caller)
        async for rows in past.records():
            for kind, _, text in rows:
                if kind == Roll.kind or not KINDS[kind].archived:
                    names.note(KINDS[kind].model_validate_json(text))
        # Sheets, names and rolls that were undone are only here.
        for change in (change for entry in await past.recent() for change in entry.changes):
            if change.after and (change.before is None or change.kind == Character.kind):
                names.note(KINDS[change.kind].model_validate_json(change.after))
        return names

    async def _reword_entries(self, stored: Stored, eraser: Eraser, after: int) -> None:
        async for rows in (await self._store.past(stored)).entries(after):
            entries = (ENTRY.validate_json(text) for _, _, text in rows if eraser.traces.search(text))
            await people.reword(self._store, stored.key, entries=map(eraser.entry, entries))

    async def _reword_records(self, stored: Stored, eraser: Eraser) -> None:
        async for rows in (await self._store.past(stored)).records():
            settled = (row for row in rows if KINDS[row.kind].archived and row.kind not in _STILL_IN_PLAY)
            changed = (
                (kind, key, eraser.record(kind, text)) for kind, key, text in settled if eraser.traces.search(text)
            )
            await people.reword(self._store, stored.key, changed=changed)

    async def _conclude(self, stored: Stored, eraser: Eraser) -> None:
        scene, past = self._scene_of(stored), await self._store.past(stored)
        texts = {(kind, key): text for kind, each in stored.records.items() for key, text in each.items()}
        for kind in _STILL_IN_PLAY:
            async for rows in past.records(kind):
                for _, key, text in rows:
                    texts[kind, key] = text
                    scene[KINDS[kind]].admit(key, text)
        remove_what_is_theirs(scene, self._caller.id)
        traced = {place: text for place, text in texts.items() if eraser.traces.search(text)}
        left = traced | {(kind, key): after for kind, key, _, after in scene.changes()}
        changed = [(kind, key, text and eraser.record(kind, text)) for (kind, key), text in left.items()]
        day, session = scene.campaign.day, scene.campaign.session
        closing = Entry(stored.seq + 1, NOBODY, _NEWS, None, scene.dice.drawn, False, day, session)
        await people.conclude(self._store, stored.key, changed, closing, scene.last_id)
        self.trackers |= {(stored.key, channel) for channel in stored.trackers}
