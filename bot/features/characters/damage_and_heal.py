"""/damage and /heal."""

from discord import app_commands

from bot.features.characters.wound_cards import (
    enemy_wounds_card,
    wounds_card,
    wounds_summary,
)
from bot.features.shared.options import NameList, Text
from bot.features.shared.replies import show_progress
from bot.features.shared.suggestions import WHO_ALL, suggest_several_own_creatures
from bot.gate.routing import acts
from bot.gate.table import Table
from rules.access.actors import find_controlled_creatures
from rules.access.permissions import knows_numbers
from rules.character import wounds
from rules.character.several import Outcomes
from rules.engine.death_steps import death_step_for
from rules.engine.runner import start
from rules.model.creatures import Creature, Enemy
from rules.model.deed_state import DeathSave

_AMOUNT = "A number or dice: 12, 6k3, 2d6"


def _show_wounds(table: Table, outcomes: Outcomes[wounds.Wound], *, healing: bool) -> None:
    scene, results = table.scene, outcomes.results
    table.record(wounds_summary(table.scene, results, healing=healing))
    table.reply(wounds_card(scene, results, outcomes.passed_over, healing=healing))
    for wound in results:
        face_death(table, wound.creature, wound.save)
    known = [
        wound for each, wound in outcomes.done if isinstance(each, Enemy) and knows_numbers(scene, table.caller, each)
    ]
    if known:
        table.afterwords.append(enemy_wounds_card(scene, known))


@app_commands.command(description="Take damage")
@app_commands.describe(amount=_AMOUNT, who=WHO_ALL, direct="Ignore damage reduction")
@app_commands.autocomplete(who=suggest_several_own_creatures)
@acts
async def damage(table: Table, amount: Text, who: NameList | None = None, direct: bool = False) -> None:
    creatures = find_controlled_creatures(table.scene, table.caller, table.channel, who)
    _show_wounds(table, wounds.damage_each(table.scene, creatures, amount, reduce=not direct), healing=False)


@app_commands.command(description="Heal damage")
@app_commands.describe(amount=_AMOUNT, who=WHO_ALL)
@app_commands.autocomplete(who=suggest_several_own_creatures)
@acts
async def heal(table: Table, amount: Text, who: NameList | None = None) -> None:
    creatures = find_controlled_creatures(table.scene, table.caller, table.channel, who)
    _show_wounds(table, wounds.heal_each(table.scene, creatures, amount), healing=True)


def face_death(table: Table, creature: Creature, save: DeathSave | None) -> None:
    """Start the step in which a creature dies, if it has failed its death save."""
    if save and save.deadly:
        show_progress(table, start(table.scene, [death_step_for(table.scene, creature.id)]))
