"""/odds, /fight odds and /stats. Their sums and charts run beside the event loop."""

import discord
from discord import app_commands

from bot.features.fights.fight import fight
from bot.features.rolling.fight_odds_cards import fight_odds_card
from bot.features.rolling.luck_cards import luck_card
from bot.features.rolling.odds_cards import odds_card
from bot.features.shared.options import TargetNumber, Text
from bot.features.shared.suggestions import WHO, suggest_own_creatures, suggest_own_rolls
from bot.gate.routing import on_tap, reads
from bot.gate.table import Table
from bot.ui.parts import Card, Tap
from rules.access.audience import Reader, sees_channel_of
from rules.combat.order import running_fight
from rules.dice.luck import luck_of
from rules.errors import NeedsGmError, RuleError
from rules.model.roll import Roll
from rules.odds.fight_odds import fight_odds
from rules.odds.odds_questions import read_odds_question

ROLLS_COUNTED = 2000


@app_commands.command(description="The exact odds of a roll, with Order and with Chaos")
@app_commands.describe(what="7k3, stealth, 7k3 vs 6k3", tn="The Target Number to meet", who=WHO, share="Show the table")
@app_commands.autocomplete(what=suggest_own_rolls, who=suggest_own_creatures)
@reads
async def odds(
    table: Table, what: Text, tn: TargetNumber | None = None, who: Text | None = None, share: bool = False
) -> None:
    question = read_odds_question(table.scene, table.caller, table.channel, what, tn, who)
    table.reply(await table.compute(odds_card, question, private=not share))


@fight.command(name="odds", description="See how deadly this fight is (GM)")
@reads
async def weigh_fight(table: Table) -> None:
    await _show_fight_odds(table, None)


@on_tap(Tap.FIGHT_ODDS, writes=False)
async def show_fight_odds_page(table: Table, page: int) -> None:
    await _show_fight_odds(table, page)


async def _show_fight_odds(table: Table, page: int | None) -> None:
    if not table.caller.is_gm:
        raise NeedsGmError("Those odds show the enemies' numbers, so they are for a GM.")
    scene = table.scene.rehearsal()
    table.update(fight_odds_card(await table.compute(fight_odds, scene, running_fight(scene, table.channel)), page))


@app_commands.command(description="How the dice have fallen, and whether that is unusual")
@app_commands.describe(player="Whose; yours if left out", everyone="The whole table's", share="Show the table")
@reads
async def stats(table: Table, player: discord.User | None = None, everyone: bool = False, share: bool = False) -> None:
    if player and everyone:
        raise RuleError("Choose one player, or everyone.", "/stats everyone:True")
    whose = player or table.interaction.user
    texts = await table.latest(Roll, None if everyone else whose.id, ROLLS_COUNTED)
    reader = table.everyone_here if share else table.reader
    card = await table.compute(_luck_card_from, "The table" if everyone else whose.display_name, reader, texts)
    card.private = not share
    table.reply(card)


def _luck_card_from(name: str, reader: Reader, texts: list[str]) -> Card:
    """Return the luck card of the open rolls, among those stored texts, that the reader may know of."""
    rolls = (roll for roll in map(Roll.model_validate_json, texts) if sees_channel_of(reader, roll.audience))
    return luck_card(name, luck_of([thrown for roll in rolls if not roll.secret for thrown in roll.throws]))
