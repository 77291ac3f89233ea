"""/damage and /heal."""

from discord import app_commands

from bot.features.characters.wound_cards import enemy_wound_card, wound_card
from bot.features.shared.options import Text
from bot.features.shared.replies import show_progress
from bot.features.shared.suggestions import WHO, suggest_own_creatures
from bot.gate.routing import acts
from bot.gate.table import Table
from rules.access.actors import find_controlled_creature
from rules.access.permissions import knows_numbers
from rules.character import wounds
from rules.engine.death_steps import death_step_for
from rules.engine.runner import start
from rules.model.creatures import Creature, Enemy
from rules.model.deed_state import DeathSave

_AMOUNT = "A number or dice: 12, 6k3, 2d6"


def _show_wound(table: Table, wound: wounds.Wound, *, healing: bool) -> None:
    creature = wound.creature
    table.record(f"{creature.mention} {'healed' if healing else 'took'} {wound.amount} damage")
    table.reply(wound_card(table.scene, wound, healing=healing))
    face_death(table, creature, wound.save)
    if isinstance(creature, Enemy) and knows_numbers(table.scene, table.caller, creature):
        table.afterwords.append(enemy_wound_card(table.scene, wound))


@app_commands.command(description="Take damage")
@app_commands.describe(amount=_AMOUNT, who=WHO, direct="Ignore damage reduction")
@app_commands.autocomplete(who=suggest_own_creatures)
@acts
async def damage(table: Table, amount: Text, who: Text | None = None, direct: bool = False) -> None:
    creature = find_controlled_creature(table.scene, table.caller, table.channel, who)
    _show_wound(table, wounds.take_typed_damage(table.scene, creature, amount, reduce=not direct), healing=False)


@app_commands.command(description="Heal damage")
@app_commands.describe(amount=_AMOUNT, who=WHO)
@app_commands.autocomplete(who=suggest_own_creatures)
@acts
async def heal(table: Table, amount: Text, who: Text | None = None) -> None:
    creature = find_controlled_creature(table.scene, table.caller, table.channel, who)
    _show_wound(table, wounds.heal_typed_amount(table.scene, creature, amount), healing=True)


def face_death(table: Table, creature: Creature, save: DeathSave | None) -> None:
    """Start the step in which a creature dies, if it has failed its death save."""
    if save and save.deadly:
        show_progress(table, start(table.scene, [death_step_for(table.scene, creature.id)]))
