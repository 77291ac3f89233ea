"""/character: making adventurers, and who plays which."""

from typing import Annotated

import discord
from discord import app_commands

from bot.features.characters.character_cards import ACCEPT, DECLINE, delete_card, news_card, offer_card, roster_card
from bot.features.characters.guide_cards import guide_card
from bot.features.characters.sheet_cards import sheet_card
from bot.features.shared.options import NewName, StartingPower, Text
from bot.features.shared.replies import close_question
from bot.features.shared.suggestions import WHO, WHO_OR_ASK, choices_of, suggest_own_characters
from bot.gate.routing import acts, on_tap, reads, suggests
from bot.gate.table import Table
from bot.ui.parts import Choice, Tap
from bot.ui.pickers import which_card
from bot.ui.text import bold, plain
from rules.access.actors import controlled_character, controlled_characters, find_controlled_character
from rules.access.permissions import offered_character, require_control, require_may_answer_offer
from rules.character import creation, roster
from rules.content import load_catalogue
from rules.errors import RuleError
from rules.model.creatures import Character, Creature, Draft, Portrait
from rules.names import unused_names

character = app_commands.Group(name="character", description="Make and keep your adventurers")

_POWER = "A starting Power from 1 to 5, with its XP and ranks"


def announce(table: Table, creature: Creature, news: str, *notes: str | None) -> None:
    """Record what a creature did, and tell the table. `news` is plain text, and `notes` are Markdown."""
    table.record(f"{creature.mention} {news}")
    table.reply(news_card(creature.name, f"{plain(news)}.", *notes))


@character.command(description="Make an adventurer: playable at once, then guided step by step")
@app_commands.describe(name="Their name", power=_POWER)
@acts
async def new(table: Table, name: NewName, power: StartingPower = 1) -> None:
    scene = table.scene
    adventurer = roster.create(scene, table.caller.id, name, power)
    announce(
        table,
        adventurer,
        "joins the party",
        "Ready to play, on house starting values. Try `/roll stealth` or `/sheet`.",
    )
    draft = creation.start_draft(scene, adventurer, power)
    table.reply(guide_card(creation.preview_draft(scene, adventurer, draft), draft))


@character.command(description="Make a whole adventurer at random")
@app_commands.describe(name="Their name", career="Their Career; any if left out", power=_POWER)
@app_commands.choices(career=choices_of(load_catalogue().careers))
@acts
async def quick(table: Table, name: NewName | None = None, career: str | None = None, power: StartingPower = 1) -> None:
    scene = table.scene
    career = career or scene.dice.random.choice(list(scene.catalogue.careers))
    [stand_in] = unused_names(f"The {scene.catalogue.careers[career].name}", (each.name for each in scene.creatures()))
    adventurer = roster.create(scene, table.caller.id, stand_in if name is None else name, power)
    creation.make_at_random(scene, adventurer, career)
    table.record(f"{adventurer.mention} was made at random")
    table.reply(sheet_card(scene, adventurer))


@character.command(description="Give an adventurer another name")
@app_commands.describe(name="The new name", who=WHO)
@app_commands.autocomplete(who=suggest_own_characters)
@acts
async def rename(table: Table, name: NewName, who: Text | None = None) -> None:
    adventurer = find_controlled_character(table.scene, table.caller, who)
    old = adventurer.mention
    roster.rename(table.scene, adventurer, name)
    table.record(f"{old} was renamed {adventurer.mention}")
    table.reply(news_card(old, f"is now called {bold(adventurer.name)}."))


@character.command(description="Play another of your adventurers, or bring one out of retirement")
@app_commands.describe(name="Which one")
@app_commands.autocomplete(
    name=suggests(lambda table: (c.name for c in table.scene[Character] if c.owner == table.caller.id))
)
@acts
async def switch(table: Table, name: Text) -> None:
    adventurer = find_controlled_character(table.scene, table.caller, name)
    if adventurer.dead:
        table.require_fight_runner(f"{adventurer.name} is dead. Only a GM can bring them back.")
    roster.switch(table.scene, adventurer)
    announce(table, adventurer, "is now in play")


@character.command(description="Offer an adventurer to another player")
@app_commands.describe(user="Their new player", who=WHO)
@app_commands.autocomplete(who=suggest_own_characters)
@acts
async def give(table: Table, user: discord.User, who: Text | None = None) -> None:
    if table.personal or user.bot:
        raise RuleError(
            "A character can be given only to a person, in a server that has this bot.", "/character export"
        )
    adventurer = find_controlled_character(table.scene, table.caller, who)
    roster.check_can_give(table.scene, adventurer, user.id)
    if user.id == table.caller.id:
        await answer_offer(table, adventurer.id, adventurer.owner, user.id, ACCEPT)
    else:
        table.reply(offer_card(adventurer, table.caller.id, user.id))


@on_tap(Tap.CHARACTER_OFFER)
async def answer_offer(
    table: Table, character_id: int, owner: int, recipient: int, answer: Annotated[str, (ACCEPT, DECLINE)]
) -> None:
    adventurer = offered_character(table.scene, character_id, owner)
    require_may_answer_offer(table.caller, adventurer, recipient, accepts=answer == ACCEPT)
    if answer == DECLINE:
        table.update(news_card(adventurer.name, f"stays with <@{owner}>."))
        return
    roster.give(table.scene, adventurer, recipient)
    table.record(f"{adventurer.mention} was given to another player")
    table.update(news_card(adventurer.name, f"is now played by <@{recipient}>."))


@character.command(description="Take an adventurer out of play; the sheet is kept")
@app_commands.describe(who=WHO_OR_ASK)
@app_commands.autocomplete(who=suggest_own_characters)
@acts
async def retire(table: Table, who: Text | None = None) -> None:
    possible = controlled_characters(table.scene, table.caller) if who is None else []
    if len(possible) > 1:
        choices = [Choice(each.name, each.id) for each in possible]
        table.reply(which_card("Who retires?", Tap.RETIRE, (), choices, f"/character retire who:{possible[0].name}"))
    else:
        _retire(table, find_controlled_character(table.scene, table.caller, who))


@on_tap(Tap.RETIRE)
async def choose_who_retires(table: Table, character_id: int) -> None:
    close_question(table)
    _retire(table, controlled_character(table.scene, table.caller, character_id))


def _retire(table: Table, adventurer: Character) -> None:
    roster.retire(table.scene, adventurer)
    announce(table, adventurer, "retires", "The sheet is kept. `/character switch` brings them back.")


@character.command(description="Delete an adventurer's sheet; it asks first")
@app_commands.describe(who="Which one")
@app_commands.autocomplete(who=suggest_own_characters)
@reads
async def delete(table: Table, who: Text) -> None:
    adventurer = find_controlled_character(table.scene, table.caller, who)
    roster.check_not_fighting(table.scene, adventurer)
    table.reply(delete_card(adventurer))


@on_tap(Tap.CHARACTER_DELETE)
async def confirm_deletion(table: Table, character_id: int) -> None:
    adventurer = table.scene[Character].get(character_id)
    if adventurer is None:
        raise RuleError("That adventurer has been deleted already.", "/character list")
    require_control(table.scene, table.caller, adventurer)
    if not table.confirms(delete_card(adventurer)):
        return
    await table.fetch(Portrait, character_id)
    await table.fetch(Draft, character_id)
    roster.delete(table.scene, adventurer)
    close_question(table)
    announce(table, adventurer, "was deleted", "`/undo` brings them back.")


@character.command(name="list", description="List the adventurers here")
@reads
async def list_characters(table: Table) -> None:
    await show_roster_page(table, 0)


@on_tap(Tap.CHARACTERS, writes=False)
async def show_roster_page(table: Table, page: int) -> None:
    table.update(roster_card(table.scene, table.caller.id, page))
