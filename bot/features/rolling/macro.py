"""/macro."""

from discord import app_commands

from bot.features.shared.options import NewName, Text
from bot.gate.routing import acts, on_tap, reads, suggests
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Card, Tap, paged
from bot.ui.text import bold, code, lines, small
from rules.campaign.macros import delete_macro, macros_of, save_macro
from rules.mentions import Mention

macro = app_commands.Group(name="macro", description="Your saved rolls")


@macro.command(description="Save a roll under a name, for /roll and /odds")
@app_commands.describe(name="Such as Big hit", what="Anything that /roll takes")
@acts
async def save(table: Table, name: NewName, what: Text) -> None:
    name, text, old = save_macro(table.scene, table.caller.id, name, what)
    table.record(None, f"The macro {Mention(name, table.caller.id)} was saved")
    table.reply(
        notice(lines(f"{code(f'/roll {name}')} now rolls {code(text)}.", small(old and f"It was {code(old)}.")))
    )


@macro.command(name="list", description="Show your saved rolls")
@reads
async def list_macros(table: Table) -> None:
    await show_page(table, 0)


@on_tap(Tap.MACROS, writes=False)
async def show_page(table: Table, page: int) -> None:
    rows = [f"{bold(name)} {code(text)}" for name, text in macros_of(table.scene, table.caller.id).items()]
    none = small("None yet. Try `/macro save name:Big hit what:7k3+2`.")
    table.update(Card(["### Your macros", *paged(rows or [none], page, 25, Tap.MACROS)], private=True))


@macro.command(description="Forget a saved roll")
@app_commands.describe(name="Which one")
@app_commands.autocomplete(name=suggests(lambda table: macros_of(table.scene, table.caller.id)))
@acts
async def delete(table: Table, name: Text) -> None:
    name = delete_macro(table.scene, table.caller.id, name)
    table.record(None, f"The macro {Mention(name, table.caller.id)} was deleted")
    table.reply(notice(f"{bold(name)} is forgotten."))
