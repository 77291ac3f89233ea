"""/morashtar."""

from typing import Literal

from discord import app_commands

from bot.features.morashtar import morashtar_cards as cards
from bot.features.shared.options import Chance, MorashtarDice, MorashtarLevel, MorashtarNumber, Text
from bot.features.shared.suggestions import choices_of
from bot.gate.routing import acts, completes, reads
from bot.gate.table import Table
from bot.ui.hints import example_text
from rules.errors import RuleError
from rules.morashtar.chance import roll_chance
from rules.morashtar.effects import EFFECTS
from rules.morashtar.power import EXAMPLE, Outcome, Power
from rules.morashtar.resisting import RESISTANCES
from rules.morashtar.specs import all_specs, find_specs
from rules.search import search

morashtar = app_commands.Group(name="morashtar", description="Power specs for the game Morashtar")


@morashtar.command(description="Work out a power from your roll")
@app_commands.describe(
    level="The level rolled, from 1 to 40",
    aces="How many aces",
    successes="How many successes",
    total="The total roll",
    outcome="A crit, failure or botch; a success if left out",
    effect="What the power does",
    value="What the effect works on, such as the check, resistance or movement",
)
@app_commands.choices(effect=choices_of(EFFECTS), outcome=choices_of(Outcome))
@reads
async def power(
    table: Table,
    level: MorashtarLevel,
    aces: MorashtarDice,
    successes: MorashtarDice,
    total: MorashtarNumber,
    outcome: Outcome = Outcome.SUCCESS,
    effect: str | None = None,
    value: MorashtarNumber | None = None,
) -> None:
    if value is not None and effect is None:
        raise RuleError("Say which effect that value is for.", f"{example_text(EXAMPLE)} effect:Haste value:1")
    table.reply(cards.power_card(Power(level, aces, successes, total, outcome), effect, value))


@morashtar.command(description="See what protects against a kind of power, and which checks oppose it")
@app_commands.describe(kind="The kind of power")
@app_commands.choices(kind=choices_of(RESISTANCES))
@reads
async def resist(table: Table, kind: str) -> None:
    table.reply(cards.resistance_card(kind))


@morashtar.command(description="Make a chance roll")
@app_commands.describe(chance="1 to 99 on a d100, 1 to 19 on a d20, 1 to 5 on a d6", die="A d100 if left out")
@acts
async def chance(table: Table, chance: Chance, die: Literal["d6", "d20", "d100"] = "d100") -> None:
    sides, name = int(die[1:]), table.caller.name
    face, happens = roll_chance(table.scene.dice, sides, chance)
    table.record(f"A chance of {chance} in {sides} was rolled: {face}")
    table.reply(cards.chance_card(name, sides, chance, face, happens=happens))


@morashtar.command(description="Look up a spec")
@app_commands.describe(name="Its name, or a few words")
@app_commands.autocomplete(
    name=completes(lambda _, typed: ((each.name, each.name) for each in search(typed, all_specs())))
)
@reads
async def spec(table: Table, name: Text) -> None:
    best, *others = find_specs(name)
    table.reply(cards.spec_card(best, others))
