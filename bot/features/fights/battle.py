"""/battle, and the stance buttons."""

from discord import app_commands

from bot.features.fights.fight_cards import battle_results_card, pool_form
from bot.features.rolling.roll_cards import roll_card, roll_summary
from bot.features.shared.options import Text
from bot.features.shared.suggestions import WHO, choices_of, suggest_own_creatures, typed_character
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.notices import notice
from bot.ui.parts import Tap
from bot.ui.text import bold
from rules.access.actors import (
    default_creature,
    find_controlled_creature,
    own_combatants,
    stance_is_for_enemies,
    stance_taker,
)
from rules.access.audience import sees_roll
from rules.character.gear import find_weapon
from rules.combat.battle import join, new_guest, roll_all, roll_battle
from rules.combat.order import yet_to_roll
from rules.combat.turns import fight_in_round, set_standing_stance
from rules.dice.notation import parse_pool
from rules.errors import RuleError
from rules.model.creatures import Creature
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item
from rules.model.roll import Roll
from rules.model.traits import Stance


@app_commands.command(description="Choose a stance, test Battle and take your place in the order")
@app_commands.describe(
    stance="Your stance for this round",
    dice="Your Battle pool, such as 5k2, if you have no sheet",
    weapon="The weapon whose attribute you test, if not what you have equipped",
    standing="Roll this stance by itself in every later round; False stops that",
    order="Invoke Order: one kept die is a 5",
    five="Set one die to 5, with Skill Mastery and your stance's emphasis",
    who=WHO,
)
@app_commands.choices(stance=choices_of(Stance))
@app_commands.autocomplete(
    who=suggest_own_creatures,
    weapon=suggests(lambda table: (each.label for each in typed_character(table).gear if each.weapon)),
)
@acts
async def battle(
    table: Table,
    stance: str,
    dice: Text | None = None,
    weapon: Text | None = None,
    standing: bool | None = None,
    order: bool = False,
    five: bool = False,
    who: Text | None = None,
) -> None:
    scene, caller, channel = table.scene, table.caller, table.channel
    creature = (
        default_creature(scene, caller, channel)
        if who is None
        else find_controlled_creature(scene, caller, channel, who)
    )
    wielded = None if weapon is None else find_weapon(creature, weapon)
    await _join_and_roll(table, creature, Stance(stance), dice, order=order, weapon=wielded, five=five)
    fighter = creature or default_creature(scene, caller, channel)
    if standing is not None and fighter:
        set_standing_stance(scene, fighter, Stance(stance) if standing else None)
        news = f"rolls {Stance(stance).label} in every later round" if standing else "chooses a stance each round"
        table.afterwords.append(notice(f"{bold(fighter.name)} now {news}."))


@on_tap(Tap.STANCE)
async def tap_stance(table: Table, round_id: int, stance: Stance) -> None:
    scene, caller = table.scene, table.caller
    fight = fight_in_round(scene, table.channel, round_id)
    if not stance_is_for_enemies(scene, caller, fight):
        adventurer = stance_taker(scene, caller, own_combatants(scene, caller, fight))
        await _join_and_roll(table, adventurer, stance, None, order=False)
    elif enemies := yet_to_roll(scene, fight, adventurers=False):
        _show_enemy_rolls(table, roll_all(scene, enemies, stance))
    else:
        raise RuleError("No enemy is waiting for a stance. To fight as an adventurer yourself:", f"/battle {stance}")


@on_tap(Tap.POOL)
async def give_pool(table: Table, round_id: int, stance: Stance, order: int, dice: str) -> None:
    fight_in_round(table.scene, table.channel, round_id)
    await _join_and_roll(
        table, default_creature(table.scene, table.caller, table.channel), stance, dice, order=bool(order)
    )


async def _join_and_roll(
    table: Table,
    creature: Creature | None,
    stance: Stance,
    dice: str | None,
    *,
    order: bool,
    weapon: Item | None = None,
    five: bool = False,
) -> None:
    """Put a creature in this channel's fight and test its Battle.

    A caller with no creature joins as a guest, and is asked for a pool if none was typed.
    """
    scene = table.scene
    fight = scene[Fight].get_or_create(table.channel)
    typed = None if dice is None else parse_pool(dice, f"/battle {stance} dice:5k2")
    if creature is None:
        if typed is None:
            table.form = pool_form(fight.round_id, stance, order=order)
            return
        creature = new_guest(scene, table.caller, typed)
    table.record(f"{creature.mention} took their place in the fight")
    combatant = join(scene, fight, creature, stance)
    if combatant.battle:
        await _show_earlier_roll(table, creature, combatant, combatant.battle.roll)
        return
    roll = roll_battle(scene, combatant, stance, typed=typed, weapon=weapon, order=order, five=five)
    if roll.secret:
        _show_enemy_rolls(table, [roll], typed=typed is not None)
    else:
        table.record(roll_summary(roll))
        table.reply(roll_card(scene, roll))


async def _show_earlier_roll(table: Table, creature: Creature, combatant: Combatant, roll_id: int) -> None:
    """Show in private the Battle test that a combatant has already made this round."""
    roll = await table.fetch(Roll, roll_id)
    if roll is None or not sees_roll(table.scene, table.caller, roll):
        raise RuleError(f"{creature.name} has already tested Battle this round.", "/fight show")
    card = roll_card(table.scene, roll)
    card.private = True
    card.blocks.insert(
        0, f"{bold(creature.name)} has already tested Battle this round, and stays {combatant.stance.label}."
    )
    table.reply(card)


def _show_enemy_rolls(table: Table, rolls: list[Roll], *, typed: bool = False) -> None:
    """Show enemies' Battle tests, of which the table sees only the totals."""
    table.record(f"Battle was tested for {', '.join(roll.name for roll in rolls)}")
    if typed:
        # A public reply would show the pool that was typed.
        table.reply(roll_card(table.scene, rolls[0]))
        table.post(battle_results_card(rolls))
    else:
        table.reply(battle_results_card(rolls))
