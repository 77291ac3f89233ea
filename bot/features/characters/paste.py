"""/character paste."""

from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.features.characters.character import character
from bot.features.characters.paste_cards import paste_form, preview_card
from bot.features.characters.sheet import show_sheet
from bot.features.shared.replies import close_question
from bot.gate.held_commands import held_command, hold, is_held
from bot.gate.routing import acts, on_tap
from bot.gate.table import Table
from bot.ui.parts import Card, Tap
from rules.errors import RuleError
from rules.formats.pasted_sheet import SHEET_LIMIT, paste_sheet
from rules.hints import Hint
from rules.model.campaign import HeldCommand
from rules.names import tidy


@character.command(description="Make an adventurer from a sheet in your own words; it shows a preview first")
@app_commands.describe(text="Such as: Mara, Thief, Dex 3, Stealth 2 (Ambush), dagger. Leave it out for a form")
@acts
async def paste(table: Table, text: app_commands.Range[str, None, SHEET_LIMIT] | None = None) -> None:
    if text is None:
        table.form = paste_form()
    else:
        await read_sheet(table, text)


@on_tap(Tap.PASTE)
async def read_sheet(table: Table, text: str) -> None:
    if not tidy(text):
        raise RuleError("There is nothing to read in that.", Hint.PASTE_SHEET)
    table.update(await _preview(table, text, await hold(table, _as_command(text))))


async def _preview(table: Table, text: str, ticket: int) -> Card:
    trial = table.scene.rehearsal()
    return preview_card(trial, await table.compute(paste_sheet, trial, table.caller, text), ticket)


def _as_command(text: str) -> dict[str, Any]:
    """Return the command that pastes this text as Discord would send it, so that a form's text can be held too."""
    option = {"name": "text", "type": AppCommandOptionType.string.value, "value": text}
    subcommand = {"name": paste.name, "type": AppCommandOptionType.subcommand.value, "options": [option]}
    return {"name": character.name, "options": [subcommand]}


async def _held_text(table: Table, ticket: int) -> str:
    command: dict[str, Any] = (await held_command(table)).command if await is_held(table, ticket) else {}
    match command:
        case {"options": [{"name": paste.name, "options": [{"value": str(text)}]}]}:
            return text
        case _:
            raise RuleError("That sheet has been written, or you have given another command since.", Hint.PASTE_SHEET)


@on_tap(Tap.PASTE_EDIT, writes=False)
async def edit_text(table: Table, ticket: int) -> None:
    table.form = paste_form(await _held_text(table, ticket))


@on_tap(Tap.PASTE_WRITE)
async def write_sheet(table: Table, ticket: int) -> None:
    text = await _held_text(table, ticket)
    if not table.confirms(await _preview(table, text, ticket)):
        return
    table.scene[HeldCommand].remove(table.caller.id)
    pasted = await table.compute(paste_sheet, table.scene, table.caller, text)
    table.record(f"{pasted.character.mention} was {'rewritten' if pasted.replaced else 'made'} from a pasted sheet")
    close_question(table)
    await show_sheet(table, pasted.character)
