"""/character and /sheet."""

from discord import app_commands

from bot.cards.parts import Tap
from bot.cards.sheet import edit_card, new_character_card, news_card, roster_card, sheet_card
from bot.cards.text import bold
from bot.commands.suggestions import WHO, own_characters
from bot.gate.entrances import acts, on_tap, reads, suggests
from bot.gate.table import Table
from rules.character import editing, roster
from rules.errors import RuleError
from rules.model.creatures import Character
from rules.play.who import any_character, own_character

character = app_commands.Group(name="character", description="Make and keep your adventurers")


def _announce(table: Table, name: str, news: str, note: str | None = None) -> None:
    table.record(f"{name} {news}")
    table.reply(news_card(name, f"{news}.", note))


@character.command(description="Make an adventurer who is ready to play")
@app_commands.describe(name="Their name")
@acts
async def new(table: Table, name: str) -> None:
    made = roster.create(table.scene, table.caller.id, name)
    table.record(f"{made.name} was made")
    table.reply(new_character_card(table.scene, made))


@character.command(name="set", description="Set an attribute, a skill, Power, a track or its boxes")
@app_commands.describe(trait="Strength, Stealth, Power, Chaos, Chaos boxes", value="The new number", who=WHO)
@app_commands.autocomplete(
    trait=suggests(lambda t: (f.name for f in editing.number_fields(t.scene.catalogue))), who=own_characters
)
@acts
async def set_trait(table: Table, trait: str, value: int, who: str | None = None) -> None:
    found = own_character(table.scene, table.caller, who)
    edit = editing.set_number(table.scene.catalogue, found, trait, value)
    table.record(f"{found.name}: {edit.name} {edit.before} → {edit.after}")
    table.reply(edit_card(found, edit))


@character.command(description="Add an emphasis to the sheet")
@app_commands.describe(thing="An emphasis, such as Sneaking", who=WHO)
@app_commands.autocomplete(
    thing=suggests(lambda t: (f.name for f in editing.emphasis_fields(t.scene.catalogue))), who=own_characters
)
@acts
async def add(table: Table, thing: str, who: str | None = None) -> None:
    found = own_character(table.scene, table.caller, who)
    _announce(table, found.name, f"gains the {editing.add_emphasis(table.scene.catalogue, found, thing)} emphasis")


@character.command(description="Take an emphasis off the sheet")
@app_commands.describe(thing="An emphasis", who=WHO)
@app_commands.autocomplete(
    thing=suggests(lambda t: own_character(t.scene, t.caller, t.interaction.namespace.who).emphases), who=own_characters
)
@acts
async def remove(table: Table, thing: str, who: str | None = None) -> None:
    found = own_character(table.scene, table.caller, who)
    _announce(table, found.name, f"loses the {editing.remove_emphasis(table.scene.catalogue, found, thing)} emphasis")


@character.command(description="Give an adventurer another name")
@app_commands.describe(name="The new name", who=WHO)
@app_commands.autocomplete(who=own_characters)
@acts
async def rename(table: Table, name: str, who: str | None = None) -> None:
    found = own_character(table.scene, table.caller, who)
    old = found.name
    roster.rename(table.scene, found, name)
    table.record(f"{old} was renamed {found.name}")
    table.reply(news_card(old, f"is now called {bold(found.name)}."))


@character.command(description="Play another of your adventurers, or bring one out of retirement")
@app_commands.describe(name="Which one")
@app_commands.autocomplete(name=suggests(lambda t: (c.name for c in t.scene[Character] if c.owner == t.caller.id)))
@acts
async def switch(table: Table, name: str) -> None:
    found = own_character(table.scene, table.caller, name)
    roster.switch(table.scene, found)
    _announce(table, found.name, "is now in play")


@character.command(description="Take an adventurer out of play; the sheet is kept")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=own_characters)
@acts
async def retire(table: Table, who: str | None = None) -> None:
    found = own_character(table.scene, table.caller, who)
    roster.retire(table.scene, found)
    _announce(table, found.name, "retires", "The sheet is kept. `/character switch` brings them back.")


@character.command(name="list", description="List the adventurers here")
@reads
async def list_characters(table: Table) -> None:
    await turn_page(table, 0)


@on_tap(Tap.CHARACTERS, writes=False)
async def turn_page(table: Table, page: int) -> None:
    table.update(roster_card(table.scene, table.caller.id, page))


@app_commands.command(description="Look at a character sheet")
@app_commands.describe(who=WHO)
@app_commands.autocomplete(who=suggests(lambda t: (c.name for c in t.scene[Character])))
@reads
async def sheet(table: Table, who: str | None = None) -> None:
    table.reply(sheet_card(table.scene, any_character(table.scene, table.caller, who), private=True))


@on_tap(Tap.SHARE_SHEET, writes=False)
async def share_sheet(table: Table, key: int) -> None:
    found = table.scene[Character].get(key)
    if found is None:
        raise RuleError("That character was undone.", "/character list")
    table.reply(sheet_card(table.scene, found))
