"""/sheet and its pages."""

from typing import Annotated

from discord import app_commands

from bot.features.characters.sheet_cards import PAGES, sheet_card
from bot.features.shared.options import Text
from bot.features.shared.suggestions import WHO, suggest_characters
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.access.actors import find_character
from rules.access.permissions import controls
from rules.character.creation import can_be_guided
from rules.model.creatures import Character, Draft, Portrait

Page = Annotated[str, PAGES]


@app_commands.command(description="Look at a character sheet")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggest_characters)
@reads
async def sheet(table: Table, who: Text | None = None) -> None:
    await show_page(table, find_character(table.scene, table.caller, who).id, "main", 0)


@on_tap(Tap.SHEET, writes=False)
async def show_page(table: Table, character_id: int, page: Page, number: int) -> None:
    await table.fetch(Portrait, character_id)
    character = table.scene[Character].read_or_none(character_id) or table.scene.character(character_id)
    if can_be_guided(character) and controls(table.scene, table.caller, character):
        await table.fetch(Draft, character_id)
    table.update(sheet_card(table.scene, character, page, number, private=True))


@on_tap(Tap.SHARE_SHEET, writes=False)
async def share(table: Table, character_id: int, page: Page) -> None:
    await show_sheet(table, table.scene.character(character_id), page)


async def show_sheet(table: Table, character: Character, page: str = "main") -> None:
    """Show a page of a sheet to the whole table."""
    await table.fetch(Portrait, character.id)
    table.reply(sheet_card(table.scene, character, page))
