"""/condition."""

from discord import app_commands

from bot.features.characters.character_cards import condition_card, news_summary
from bot.features.shared.options import NameList, Text
from bot.features.shared.suggestions import WHO_ALL, suggest_several_own_creatures
from bot.gate.routing import acts, suggests, suggests_several
from bot.gate.table import Table
from rules.access.actors import find_controlled_creatures
from rules.character.conditions import (
    add_conditions,
    add_maladies,
    ailment_names,
    remove_conditions,
    standard_condition_names,
)
from rules.character.several import Outcomes, require_some

condition = app_commands.Group(name="condition", description="Conditions and afflictions")


def _ailment_names(table: Table) -> list[str]:
    creatures = find_controlled_creatures(table.scene, table.caller, table.channel, table.interaction.namespace.who)
    return [name for creature in creatures for name in ailment_names(table.scene, creature)]


def _tell(table: Table, news: Outcomes[str]) -> None:
    """Tell the table of a change to conditions, or refuse if nothing changed."""
    table.record(news_summary(require_some(news)))
    table.reply(condition_card(table.scene, news))


@condition.command(description="Gain a condition, an affliction, a disease or a poison")
@app_commands.describe(
    name="Cold, Hungry, Tired, Surprised, Frightened, Dazed, or your own; several with commas between",
    who=WHO_ALL,
    holds="For a disease or poison: the condition that it holds on",
)
@app_commands.autocomplete(
    name=suggests_several(lambda table: standard_condition_names(table.scene)),
    who=suggest_several_own_creatures,
    holds=suggests(lambda table: table.scene.catalogue.common_conditions),
)
@acts
async def add(table: Table, name: Text, who: NameList | None = None, holds: Text | None = None) -> None:
    creatures = find_controlled_creatures(table.scene, table.caller, table.channel, who)
    if holds is None:
        _tell(table, add_conditions(table.scene, creatures, name))
    else:
        _tell(table, add_maladies(table.scene, creatures, name, holds))


@condition.command(description="Be rid of a condition, an affliction, a disease or a poison")
@app_commands.describe(name="Which one; several with commas between", who=WHO_ALL)
@app_commands.autocomplete(name=suggests_several(_ailment_names), who=suggest_several_own_creatures)
@acts
async def remove(table: Table, name: Text, who: NameList | None = None) -> None:
    creatures = find_controlled_creatures(table.scene, table.caller, table.channel, who)
    _tell(table, remove_conditions(table.scene, creatures, name))
