"""/privacy."""

from discord import app_commands

from bot.features.campaign import privacy_cards as cards
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.gate.uploads import UPLOAD_LIMIT
from bot.ui.parts import Tap
from rules.errors import RuleError
from rules.names import fold


@app_commands.command(description="See what is stored about you, export it or erase it")
@reads
async def privacy(table: Table) -> None:
    table.reply(cards.privacy_card())


@on_tap(Tap.OWN_DATA, writes=False)
async def export(table: Table) -> None:
    content = await table.callers_data()
    if content and len(content) > UPLOAD_LIMIT:
        raise RuleError("Your data is too large for one Discord file. Ask whoever runs this bot.", "/character export")
    table.reply(cards.own_data_card(content) if content else cards.erased_card(0))


@on_tap(Tap.ERASE_FORM, writes=False)
async def ask_to_erase(table: Table) -> None:
    table.form = cards.erase_form()


@on_tap(Tap.ERASE, writes=False)
async def erase(table: Table, typed: str) -> None:
    # Someone who is asking to be erased should not have a mistyped word stored under their id.
    table.submission = None
    if fold(typed) != cards.CONFIRMATION:
        raise RuleError(f"Nothing was erased. To confirm, type {cards.CONFIRMATION}.", "/privacy")
    table.reply(cards.erased_card(await table.erase_caller()))
