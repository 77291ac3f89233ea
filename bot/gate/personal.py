"""One user's data across every campaign: gathering it, and erasing it."""

import asyncio
import json
import re
from collections.abc import Iterable
from contextlib import AbstractAsyncContextManager
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bot.store import people
from bot.store.campaigns import Store, Stored
from bot.store.errors import OUTAGES
from rules.character.sheet_file import write_sheet
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.model.campaign import Player
from rules.model.checks import Ask
from rules.model.creatures import Character, Draft, Guest, Portrait
from rules.model.journal import Entry
from rules.model.record import Record
from rules.model.roll import Roll
from rules.model.scene import KINDS, Caller, Scene
from rules.model.steps import Action
from rules.names import slug
from rules.play.erasing import NOBODY, Eraser, names_in, remove_what_is_theirs

_ALSO_READ = [model.kind for model in (Ask, Action, Draft, Portrait)]


class Personal:
    def __init__(self, store: Store, scene: Scene, caller: Caller) -> None:
        self._store, self._book, self._random, self._caller = store, scene.book, scene.dice.random, caller
        self._user, self._id = caller.id, re.compile(str(caller.id))

    def _turn(self) -> AbstractAsyncContextManager[None]:
        """Each search reads the whole database, so they take turns."""
        return self._store.lock("personal data")

    def _scene(self, stored: Stored) -> Scene:
        return Scene(stored.records, stored.last_id, self._book, Dice(self._random))

    async def export(self) -> bytes | None:
        """A zip file with a folder for each campaign, unless there is nothing."""
        async with self._turn():
            keys, content = await people.campaigns_of(self._store, self._user), BytesIO()
            with ZipFile(content, "w", ZIP_DEFLATED) as file:
                for key in keys:
                    scene = self._scene(await self._store.peek(key))
                    found = await people.rows_of(self._store, key, self._id, [Portrait.kind])
                    for character in (each for each in scene[Character].glance_all() if each.owner == self._user):
                        portrait = found.records.get((Portrait.kind, character.id))
                        sheet = write_sheet(scene, character, portrait and Portrait.model_validate_json(portrait).image)
                        file.writestr(f"{key}/{slug(character.name)}-{character.id}.toml", sheet)
                    player, seated = scene[Player].of(self._user), self._user in scene.seats.users
                    about = {"user": str(self._user), "gm": seated, "macros": player.macros}
                    await asyncio.to_thread(self._write_doings, file, key, about, found)
        return content.getvalue() if keys else None

    def _write_doings(self, file: ZipFile, key: str, about: dict[str, Any], found: people.Found) -> None:
        """Only what they were shown at the time."""
        own = [(at, entry) for at, entry in found.entries if entry.user == self._user]
        acts = [{"at": f"{at:%Y-%m-%dT%H:%M:%SZ}", "act": told} for at, e in own if (told := e.secret or e.summary)]
        rolls = (Roll.model_validate_json(text) for (kind, _), text in found.records.items() if kind == Roll.kind)
        fields = {"name", "title", "label", "tn", "secret", "throws", "plain"}
        made = [
            roll.model_dump(mode="json", include=fields)
            for roll in rolls
            if roll.user == self._user and (roll.character or roll.roller == self._user)
        ]
        file.writestr(f"{key}/you.json", json.dumps(about | {"acts": acts, "rolls": made}, ensure_ascii=False))

    async def erase(self) -> int:
        """Return the number of campaigns that it touched."""
        async with self._turn():
            keys = await people.campaigns_of(self._store, self._user)
            try:
                await people.unseat_founder(self._store, self._user)
                for key in keys:
                    await (self._store.delete(key) if key == f"u{self._user}" else self._erase_from(key))
            except OUTAGES as error:
                raise RuleError("I could not finish, as my database failed. Erase again later.", "/privacy") from error
        return len(keys)

    async def _erase_from(self, key: str) -> None:
        async with self._store.lock(key):
            await self._rewrite(await self._store.load(key))

    async def _rewrite(self, stored: Stored) -> None:
        scene = self._scene(stored)
        eraser = Eraser(self._user, await self._names(stored, scene))
        found = await people.rows_of(self._store, stored.key, eraser.traces, _ALSO_READ)
        for (kind, key), text in found.records.items():
            if kind in _ALSO_READ:
                scene[KINDS[kind]].admit(key, text)
        remove_what_is_theirs(scene, self._user)
        changed = {(kind, key): after for kind, key, _, after in scene.changes()}

        def rewritten() -> tuple[dict[tuple[str, int], str | None], list[Entry]]:
            traced = {place: text for place, text in found.records.items() if eraser.traces.search(text)}
            texts = {place: text and eraser.record(place[0], text) for place, text in (traced | changed).items()}
            return texts, [eraser.entry(entry) for _, entry in found.entries]

        news, campaign = "A player's data was erased. Earlier acts can no longer be undone", scene.campaign
        closing = Entry(stored.seq + 1, NOBODY, news, None, scene.dice.drawn, False, campaign.day, campaign.session)
        await people.rewrite(self._store, stored, *await asyncio.to_thread(rewritten), closing, scene.last_id)

    async def _names(self, stored: Stored, scene: Scene) -> set[str]:
        """Those of sheets that were renamed or undone too, but none that someone else now has."""
        recent = await (await self._store.past(stored)).recent()
        copies = [(c.kind, text) for entry in recent for c in entry.changes for text in (c.before, c.after) if text]
        rows = (await people.rows_of(self._store, stored.key, self._id)).records
        texts = {*copies, *((kind, text) for (kind, _), text in rows.items())}
        found = await asyncio.to_thread(self._parsed, texts)
        others = [
            each for each in scene.everyone() if each.owner != self._user or not isinstance(each, Character | Guest)
        ]
        own = {each.id for each in found if isinstance(each, Character | Guest) and each.owner == self._user}
        names = names_in(found, self._user, own - {each.id for each in others}) | {self._caller.name}
        return names - {each.name for each in others}

    def _parsed(self, texts: Iterable[tuple[str, str]]) -> list[Record]:
        named = (Character.kind, Guest.kind, Roll.kind)
        return [
            KINDS[kind].model_validate_json(text) for kind, text in texts if kind in named and self._id.search(text)
        ]
