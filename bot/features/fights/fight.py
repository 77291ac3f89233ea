"""/fight, and the tracker's controls."""

from collections.abc import Callable

from discord import app_commands

from bot.features.characters.character_cards import news_card
from bot.features.fights.fight_cards import battle_results_card, fight_over_card
from bot.features.fights.tracker_cards import tracker_card
from bot.features.shared.options import Text
from bot.features.shared.replies import close_question
from bot.features.shared.suggestions import WHO_OR_ASK, suggest_own_creatures
from bot.gate.routing import acts, on_tap, reads, suggests
from bot.gate.table import Table
from bot.ui.parts import Choice, Tap
from bot.ui.pickers import which_card
from rules.access.actors import (
    controlled_adventurers,
    controlled_creature,
    creatures_here,
    default_creature,
    find_controlled_creature,
)
from rules.access.permissions import may_end_turn_as_player, runs_fights
from rules.combat import battle, order, turns
from rules.combat.view import view
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.creatures import Creature
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.names import pick

fight = app_commands.Group(name="fight", description="Run the fight in this channel")


def _show_turn(table: Table, current: Fight) -> None:
    table.reply(tracker_card(view(table.scene, current)))


@fight.command(description="Start this round's turns")
@acts
async def begin(table: Table) -> None:
    await tap_begin(table, table.scene[Fight].get_or_create(table.channel).round_id)


@on_tap(Tap.BEGIN)
async def tap_begin(table: Table, round_id: int) -> None:
    table.require_fight_runner()
    turns.fight_in_round(table.scene, table.channel, round_id)
    current = order.running_fight(table.scene, table.channel)
    turns.begin_round(table.scene, current)
    table.record(f"Round {current.round} began")
    _show_turn(table, current)


@on_tap(Tap.ROLL_REST)
async def roll_for_the_rest(table: Table, round_id: int) -> None:
    table.require_fight_runner()
    rolls = battle.roll_the_rest(table.scene, turns.fight_in_round(table.scene, table.channel, round_id))
    table.record(f"Battle was tested for {', '.join(roll.name for roll in rolls)}")
    table.reply(battle_results_card(rolls))


@fight.command(name="next", description="End the present turn, whoever's it is")
@acts
async def next_turn(table: Table) -> None:
    current = order.running_fight(table.scene, table.channel)
    if current.acting:
        await end_turn(table, current.turn_id)
    elif turns.is_ready_to_begin(table.scene, current):
        await tap_begin(table, current.round_id)
    else:
        raise RuleError(f"Round {current.round} is waiting for stances, but can begin without them.", Hint.BEGIN_ROUND)


@on_tap(Tap.END_TURN)
async def end_turn(table: Table, turn_id: int) -> None:
    scene = table.scene
    current = scene[Fight].get_or_create(table.channel)
    acting = turns.whose_turn(scene, current, turn_id)
    if not may_end_turn_as_player(table.caller, acting):
        table.require_fight_runner(f"It is {acting.name}'s turn. Only whoever plays them, or a GM, can end it.")
    turns.end_turn(scene, current)
    table.record(f"{acting.mention}'s turn ended")
    _show_turn(table, current)


@fight.command(description="Bring the fight's card down to here")
@reads
async def show(table: Table) -> None:
    card = tracker_card(view(table.scene, order.running_fight(table.scene, table.channel)))
    card.ping = None
    table.reply(card)


def _combatant_names(table: Table) -> list[str]:
    fighting = (
        creature for creature in creatures_here(table.scene, table.channel) if table.scene[Combatant].get(creature.id)
    )
    return [creature.name for creature in fighting] if runs_fights(table.scene, table.caller) else []


@fight.command(description="Take someone out of the fight")
@app_commands.describe(who="Who leaves")
@app_commands.autocomplete(who=suggests(_combatant_names))
@acts
async def remove(table: Table, who: Text) -> None:
    table.require_fight_runner()
    _change_combatant(
        table,
        pick(who, creatures_here(table.scene, table.channel), "combatant", "/fight show"),
        turns.leave,
        "leaves the fight",
    )


@fight.command(description="Pass over someone's turn this round")
@app_commands.describe(who="Whose")
@app_commands.autocomplete(who=suggests(_combatant_names))
@acts
async def skip(table: Table, who: Text) -> None:
    table.require_fight_runner()
    _change_combatant(
        table,
        pick(who, creatures_here(table.scene, table.channel), "combatant", "/fight show"),
        turns.skip,
        "is skipped this round",
    )


@app_commands.command(description="Step away from a fight, so that nobody waits for you; again to come back")
@app_commands.describe(who=WHO_OR_ASK)
@app_commands.autocomplete(who=suggest_own_creatures)
@acts
async def away(table: Table, who: Text | None = None) -> None:
    scene, caller = table.scene, table.caller
    combatants = controlled_adventurers(scene, caller, table.channel) if who is None else []
    default = default_creature(scene, caller, table.channel)
    if any(default is None or combatant.id != default.id for combatant in combatants):
        choices = [
            Choice(scene.read(combatant.id).name + (" is back" if combatant.away else ""), combatant.id)
            for combatant in combatants
        ]
        example = f"/away who:{scene.read(combatants[0].id).name}"
        table.reply(which_card("Who steps away, or is back?", Tap.AWAY, (), choices, example))
    else:
        _toggle_away(table, find_controlled_creature(scene, caller, table.channel, who))


@on_tap(Tap.AWAY)
async def choose_who_is_away(table: Table, creature_id: int) -> None:
    creature = controlled_creature(table.scene, table.caller, creature_id)
    close_question(table)
    _toggle_away(table, creature)


def _toggle_away(table: Table, creature: Creature) -> None:
    leaving = not turns.combatant_of(table.scene, creature).away
    news = "is away, and is passed over until back" if leaving else "is back"
    _change_combatant(table, creature, lambda scene, combatant: turns.set_away(scene, combatant, away=leaving), news)


def _change_combatant(table: Table, creature: Creature, change: Callable[[Scene, Combatant], None], news: str) -> None:
    """Apply a change to a creature's place in its fight, and tell the table.

    If that moves the turn on, whoever is up gets their ping.
    """
    scene = table.scene
    combatant = turns.combatant_of(scene, creature)
    current = scene[Fight].get_or_create(combatant.fight)
    turn_id = current.turn_id
    change(scene, combatant)
    table.record(f"{creature.mention} {news}")
    table.reply(news_card(creature.name, f"{news}."))
    if current.turn_id != turn_id and current.id == table.channel and scene.combatants(current):
        _show_turn(table, current)


@fight.command(description="End the fight")
@app_commands.describe(everywhere="End all of this campaign's fights, also in channels that are gone")
@acts
async def end(table: Table, everywhere: bool = False) -> None:
    table.require_fight_runner()
    scene = table.scene
    others = order.all_fights(scene) if everywhere else []
    if any(each.id != table.channel for each in others):
        table.require_gm()
    fights = others or [order.running_fight(scene, table.channel)]
    table.reply(fight_over_card(max(each.round for each in fights)))
    table.record("The fight ended" if len(fights) == 1 else "All fights ended")
    for each in fights:
        order.end(scene, each)
