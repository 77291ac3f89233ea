"""/condition."""

from collections.abc import Callable

from discord import app_commands

from bot.features.characters.character_cards import condition_card, news_summary
from bot.features.shared.options import ConditionName, NameList, Text
from bot.features.shared.suggestions import WHO_ALL, suggest_several_own_creatures
from bot.gate.routing import acts, suggests
from bot.gate.table import Table
from rules.access.actors import find_controlled_creatures
from rules.character.conditions import (
    add_condition,
    add_malady,
    ailment_names,
    remove_condition,
    standard_condition_names,
)
from rules.character.several import for_each
from rules.model.creatures import Creature

condition = app_commands.Group(name="condition", description="Conditions and afflictions")


def _ailment_names(table: Table) -> list[str]:
    creatures = find_controlled_creatures(table.scene, table.caller, table.channel, table.interaction.namespace.who)
    return [name for creature in creatures for name in ailment_names(table.scene, creature)]


def _change_each(table: Table, who: str | None, change: Callable[[Creature], str]) -> None:
    """Change the conditions of each creature named, and tell the table. `change` returns the news of one."""
    news = for_each(find_controlled_creatures(table.scene, table.caller, table.channel, who), change)
    table.record(news_summary(news))
    table.reply(condition_card(table.scene, news))


@condition.command(description="Gain a condition, an affliction, a disease or a poison")
@app_commands.describe(
    name="Cold, Hungry, Tired, Surprised, Frightened, Dazed, or a name of your own",
    who=WHO_ALL,
    holds="For a disease or poison: the condition that it holds on",
)
@app_commands.autocomplete(
    name=suggests(lambda table: standard_condition_names(table.scene)),
    who=suggest_several_own_creatures,
    holds=suggests(lambda table: table.scene.catalogue.common_conditions),
)
@acts
async def add(table: Table, name: ConditionName, who: NameList | None = None, holds: Text | None = None) -> None:
    def afflict(creature: Creature) -> str:
        if holds is None:
            return f"is {add_condition(table.scene, creature, name)}"
        malady = add_malady(table.scene, creature, name, holds)
        return f"has {malady.name}, and stays {malady.holds} until it is cured"

    _change_each(table, who, afflict)


@condition.command(description="Be rid of a condition, an affliction, a disease or a poison")
@app_commands.describe(name="Which one", who=WHO_ALL)
@app_commands.autocomplete(name=suggests(_ailment_names), who=suggest_several_own_creatures)
@acts
async def remove(table: Table, name: Text, who: NameList | None = None) -> None:
    _change_each(table, who, lambda creature: f"is rid of {remove_condition(table.scene, creature, name)}")
