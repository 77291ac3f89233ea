"""/character: portraits, export and import."""

import re

import discord
from discord import app_commands

from bot import portraits
from bot.features.characters.character import announce, character
from bot.features.characters.character_cards import export_card
from bot.features.characters.sheet import show_sheet
from bot.features.shared.options import Text
from bot.features.shared.replies import close_question
from bot.features.shared.suggestions import WHO, suggest_characters, suggest_own_characters
from bot.gate.routing import acts, on_tap, reads
from bot.gate.table import Table
from bot.ui.confirmation import confirmation
from bot.ui.parts import Card, Choice, Tap
from bot.ui.pickers import which_card
from rules.access.actors import controlled_character, find_character, find_controlled_character
from rules.character.roster import set_portrait
from rules.errors import RuleError
from rules.formats.character_file import import_sheet, read_character_file, write_sheet
from rules.formats.toml_files import FILE_LIMIT
from rules.model.creatures import Character, Portrait


async def _set_portrait(table: Table, character_id: int, image: str | None) -> None:
    await table.fetch(Portrait, character_id)
    set_portrait(table.scene, character_id, image)


@character.command(description="Put a picture on the sheet, or take it off")
@app_commands.describe(image="A PNG, JPEG, WebP or GIF; leave it out to remove the portrait", who=WHO)
@app_commands.autocomplete(who=suggest_own_characters)
@acts
async def portrait(table: Table, image: discord.Attachment | None = None, who: Text | None = None) -> None:
    adventurer = find_controlled_character(table.scene, table.caller, who)
    if image:
        await _set_portrait(table, adventurer.id, await portraits.read_upload(table.upload(image)))
        table.record(f"{adventurer.mention} has a new portrait")
        await show_sheet(table, adventurer, "story")
    elif not await table.fetch(Portrait, adventurer.id):
        raise RuleError(
            f"{adventurer.name} has no portrait. Attach a picture as the image option.", "/character portrait"
        )
    elif who is None:
        table.reply(await _removal_card(table, adventurer))
    else:
        await _remove_portrait(table, adventurer)


async def _removal_card(table: Table, adventurer: Character) -> Card:
    """Return the card that asks before the adventurer's present portrait is removed."""
    question = f"No image was attached. Remove the portrait of {adventurer.name}?"
    choices, command = [Choice("Remove it", adventurer.id)], f"/character portrait who:{adventurer.name}"
    picture = await table.fetch(Portrait, adventurer.id)
    return confirmation(which_card(question, Tap.PORTRAIT_REMOVE, (), choices, command), picture and picture.image)


@on_tap(Tap.PORTRAIT_REMOVE)
async def confirm_removal(table: Table, character_id: int) -> None:
    adventurer = controlled_character(table.scene, table.caller, character_id)
    if table.confirms(await _removal_card(table, adventurer)):
        close_question(table)
        await _remove_portrait(table, adventurer)


async def _remove_portrait(table: Table, adventurer: Character) -> None:
    await _set_portrait(table, adventurer.id, None)
    announce(table, adventurer, "has no portrait now")


@character.command(description="Get a character as a file that you can keep or edit")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggest_characters)
@reads
async def export(table: Table, who: Text | None = None) -> None:
    adventurer = find_character(table.scene, table.caller, who)
    picture = await table.fetch(Portrait, adventurer.id)
    stem = re.sub(r"[^a-z0-9]+", "-", adventurer.name.lower()).strip("-") or "character"
    table.reply(
        export_card(
            adventurer.name, f"{stem}.toml", write_sheet(table.scene, adventurer, picture.image if picture else None)
        )
    )


@character.command(name="import", description="Make a character from an exported file")
@app_commands.describe(file="A file from /character export", replace="Overwrite your character of that name")
@acts
async def import_file(table: Table, file: discord.Attachment, replace: bool = False) -> None:
    sheet = read_character_file(table.upload(file, FILE_LIMIT))
    image = await portraits.read_exported(sheet.portrait["webp"]) if sheet.portrait else None
    existing = {each.id: each for each in table.scene[Character].read_all()}
    adventurer = import_sheet(table.scene, table.caller, sheet, replace=replace)
    await _set_portrait(table, adventurer.id, image)
    await show_sheet(table, adventurer)
    if old := existing.get(adventurer.id):
        was = f"It had Power {old.power} and {old.unspent} XP to spend. `/undo` brings it back."
        announce(table, adventurer, "was imported over the sheet of that name", was)
    else:
        table.record(f"{adventurer.mention} was imported")
