"""/condition."""

from discord import app_commands

from bot.features.characters.character_cards import condition_card
from bot.features.shared.options import ConditionName, Text
from bot.features.shared.suggestions import WHO, suggest_own_creatures
from bot.gate.routing import acts, suggests
from bot.gate.table import Table
from rules.access.actors import find_controlled_creature
from rules.character.conditions import (
    add_condition,
    add_malady,
    ailment_names,
    remove_condition,
    standard_condition_names,
)

condition = app_commands.Group(name="condition", description="Conditions and afflictions")


def _ailment_names(table: Table) -> list[str]:
    return ailment_names(
        table.scene, find_controlled_creature(table.scene, table.caller, table.channel, table.interaction.namespace.who)
    )


@condition.command(description="Gain a condition, an affliction, a disease or a poison")
@app_commands.describe(
    name="Cold, Hungry, Tired, Surprised, Frightened, Dazed, or a name of your own",
    who=WHO,
    holds="For a disease or poison: the condition that it holds on",
)
@app_commands.autocomplete(
    name=suggests(lambda table: standard_condition_names(table.scene)),
    who=suggest_own_creatures,
    holds=suggests(lambda table: table.scene.catalogue.common_conditions),
)
@acts
async def add(table: Table, name: ConditionName, who: Text | None = None, holds: Text | None = None) -> None:
    creature = find_controlled_creature(table.scene, table.caller, table.channel, who)
    if holds is None:
        news = f"is {add_condition(table.scene, creature, name)}"
    else:
        malady = add_malady(table.scene, creature, name, holds)
        news = f"has {malady.name}, and stays {malady.holds} until it is cured"
    table.record(f"{creature.mention} {news}")
    table.reply(condition_card(table.scene, creature, news))


@condition.command(description="Be rid of a condition, an affliction, a disease or a poison")
@app_commands.describe(name="Which one", who=WHO)
@app_commands.autocomplete(name=suggests(_ailment_names), who=suggest_own_creatures)
@acts
async def remove(table: Table, name: Text, who: Text | None = None) -> None:
    creature = find_controlled_creature(table.scene, table.caller, table.channel, who)
    news = f"is rid of {remove_condition(table.scene, creature, name)}"
    table.record(f"{creature.mention} {news}")
    table.reply(condition_card(table.scene, creature, news))
