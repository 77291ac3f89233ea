"""Gathering what is stored about one user: only what they were shown at the time."""

import json
from collections.abc import AsyncIterator, Callable
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bot.store import people
from bot.store.campaigns import Store, StoredCampaign
from bot.store.entries import ENTRY
from bot.store.past import Past
from rules.formats.character_file import write_sheet
from rules.mentions import unmarked
from rules.model.campaign import Player, RefusedForm
from rules.model.creatures import Character, Portrait
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.names import slug

_OF_A_ROLL = {"name", "title", "label", "secret", "throws", "plain"}
"""The fields of a roll that are exported. Its TN is left out, since that may be an enemy's secret."""


async def zip_of_user_data(store: Store, scene_of: Callable[[StoredCampaign], Scene], user: int) -> bytes | None:
    """Return a zip file of a user's data with a folder for each campaign, or None if nothing is stored."""
    async with store.lock(people.SEARCH):
        keys, content = await people.campaigns_of(store, user), BytesIO()
        with ZipFile(content, "w", ZIP_DEFLATED) as file:
            for key in keys:
                stored = await store.load_to_read(key)
                scene = scene_of(stored)
                about = {
                    "user": str(user),
                    "gm": user in scene.seats.users,
                    "macros": scene[Player].get_or_create(user).macros,
                }
                file.writestr(f"{key}/you.json", json.dumps(about, ensure_ascii=False))
                for text in (await store.archived(stored, RefusedForm.kind, [user])).values():
                    file.writestr(f"{key}/refused-form.json", text)
                for character in [each for each in scene[Character].read_all() if each.owner == user]:
                    portraits = await store.archived(stored, Portrait.kind, [character.id])
                    image = next((Portrait.model_validate_json(text).image for text in portraits.values()), None)
                    file.writestr(
                        f"{key}/{slug(character.name)}-{character.id}.toml", write_sheet(scene, character, image)
                    )
                past = await store.past(stored)
                for name, lines in (("acts", _acts(past, user)), ("rolls", _rolls(past, user))):
                    with file.open(f"{key}/{name}.jsonl", "w") as member:
                        async for line in lines:
                            member.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode())
    return content.getvalue() if keys else None


async def _acts(past: Past, user: int) -> AsyncIterator[dict[str, Any]]:
    async for rows in past.entries():
        for at, entry in ((at, ENTRY.validate_json(text)) for _, at, text in rows if str(user) in text):
            if entry.user == user:
                yield {"at": at.isoformat(timespec="seconds"), "act": unmarked(entry.secret or entry.summary or "")}


async def _rolls(past: Past, user: int) -> AsyncIterator[dict[str, Any]]:
    async for rows in past.records(Roll.kind):
        for roll in (Roll.model_validate_json(text) for _, _, text in rows if str(user) in text):
            if roll.user == user and not roll.enemy:
                roll.name, roll.label = unmarked(roll.name), unmarked(roll.label)
                yield roll.model_dump(mode="json", include=_OF_A_ROLL)
