"""/generate."""

from discord import app_commands

from bot.cards.character import reaction_card
from bot.cards.gear import found_card
from bot.commands.suggestions import all_characters, choices_of
from bot.gate.entrances import acts
from bot.gate.table import Table
from rules.character.magic_items import hand_over, random_item
from rules.checks.people import react
from rules.errors import RuleError
from rules.model.traits import Stat
from rules.play.who import any_character

generate = app_commands.Group(name="generate", description="Roll on the book's tables")

_SWAYS = {
    f"{each} {way}": (each, sign)
    for each in (Stat.GLORY, Stat.STATUS, Stat.WEALTH)
    for way, sign in (("helps", 1), ("harms", -1))
}


@generate.command(description="Roll a stranger's or an animal's Reaction, in private")
@app_commands.describe(
    who="The adventurer whom they meet", animal="It is an animal", sway="Which Threshold counts, and which way"
)
@app_commands.choices(sway=choices_of(_SWAYS))
@app_commands.autocomplete(who=all_characters)
@acts
async def reaction(table: Table, who: str | None = None, animal: bool = False, sway: str | None = None) -> None:
    table.require_gm()
    if sway and who is None:
        raise RuleError("Say whose Threshold counts.", f"/generate reaction who:Mara sway:{sway}")
    met = None if who is None else any_character(table.scene, table.caller, who)
    result = react(table.scene, met, animal=animal, sway=_SWAYS.get(sway or ""))
    table.record(None, f"A Reaction was {result.attitude}")
    table.reply(reaction_card(result, met.name if met else None))


@generate.command(description="Roll a magic item")
@app_commands.describe(
    power="Its Power, from 1 to 5; higher ones are rarer", to="Who gets it; only you see it if left out"
)
@app_commands.autocomplete(to=all_characters)
@acts
async def item(table: Table, power: int = 1, to: str | None = None) -> None:
    table.require_gm()
    bearer = None if to is None else any_character(table.scene, table.caller, to)
    found = random_item(table.scene, power)
    if bearer:
        hand_over(bearer, found.item)
    table.record(
        f"{bearer.name} gained {found.item.label}" if bearer else None,
        None if bearer else f"{found.item.label} was rolled",
    )
    table.reply(found_card(table.scene, found, bearer))
