"""/fight, and the tracker's controls."""

from discord import app_commands

from bot.cards.character import news_card
from bot.cards.fight import battle_results_card, enemies_added_card, enemies_card, fight_over_card
from bot.cards.parts import Tap
from bot.cards.tracker import tracker_card
from bot.gate.entrances import acts, on_tap, reads, suggests
from bot.gate.table import Table
from rules.combat import battle, order
from rules.combat.enemies import Band, add_enemies
from rules.combat.view import view
from rules.errors import RuleError
from rules.model.creatures import Enemy
from rules.model.fight import Combatant, Fight
from rules.model.traits import Role, Stance
from rules.names import pick
from rules.play.who import knows_numbers, nearby, runs_fights

fight = app_commands.Group(name="fight", description="Run the fight in this channel")


def round_of(table: Table, round_id: int) -> Fight:
    """This channel's fight, if it is still in the round that a button was made for."""
    found = table.scene[Fight].of(table.channel)
    if found.round_id != round_id:
        raise RuleError("That round is over.", "/fight show")
    return found


def _show_turn(table: Table, current: Fight) -> None:
    table.reply(tracker_card(view(table.scene, current)))


@fight.command(description="Bring enemies into the fight; the table does not see their numbers")
@app_commands.describe(
    name="What the table calls them",
    power="From 0 to 6; 1 if left out",
    role="How they fight",
    count="How many; minions act in fours",
    surprised="They are caught unaware, which slows this Battle test",
    stance="Their stance until you change it; focused if left out",
)
@acts
async def add(
    table: Table,
    name: str,
    power: int = 1,
    role: Role | None = None,
    count: int | None = None,
    stance: Stance = Stance.FOCUSED,
    surprised: bool = False,
) -> None:
    table.require_fight_runner()
    scene = table.scene
    added = add_enemies(
        scene, scene[Fight].of(table.channel), table.caller.id, Band(name, power, role, count, stance, surprised)
    )
    table.record(f"{', '.join(enemy.name for enemy, _ in added)} joined the fight")
    table.reply(enemies_added_card(scene, added))
    table.post(battle_results_card([roll for _, roll in added], "Enemies join the fight"))


@fight.command(description="Start this round's turns")
@acts
async def begin(table: Table) -> None:
    await tap_begin(table, table.scene[Fight].of(table.channel).round_id)


@on_tap(Tap.BEGIN)
async def tap_begin(table: Table, round_id: int) -> None:
    table.require_fight_runner()
    round_of(table, round_id)
    current = order.running(table.scene, table.channel)
    battle.begin(table.scene, current)
    table.record(f"Round {current.round} began")
    _show_turn(table, current)


@on_tap(Tap.ROLL_REST)
async def roll_for_the_rest(table: Table, round_id: int) -> None:
    table.require_fight_runner()
    rolls = battle.roll_the_rest(table.scene, round_of(table, round_id))
    table.record(f"Battle was tested for {', '.join(roll.name for roll in rolls)}")
    table.reply(battle_results_card(rolls))


@fight.command(name="next", description="End the present turn, whoever's it is")
@acts
async def next_turn(table: Table) -> None:
    current = order.running(table.scene, table.channel)
    if not current.acting and order.waiting(table.scene, current, enemies=False):
        raise RuleError(f"Round {current.round} is waiting for stances. To go on without them:", "/fight begin")
    await (end_turn(table, current.turn_id) if current.acting else tap_begin(table, current.round_id))


@on_tap(Tap.END_TURN)
async def end_turn(table: Table, turn_id: int) -> None:
    scene = table.scene
    current = scene[Fight].of(table.channel)
    if current.turn_id != turn_id or current.acting is None:
        raise RuleError("That turn has ended already.", "/fight show")
    acting = scene.creature(current.acting)
    if isinstance(acting, Enemy) or acting.owner != table.caller.id:
        table.require_fight_runner(f"It is {acting.name}'s turn. Only whoever plays them, or a GM, can end it.")
    order.next_turn(scene, current)
    table.record(f"{acting.name}'s turn ended")
    _show_turn(table, current)


@fight.command(description="Bring the fight's card down to here")
@reads
async def show(table: Table) -> None:
    card = tracker_card(view(table.scene, order.running(table.scene, table.channel)))
    card.ping = None
    table.reply(card)


@on_tap(Tap.ENEMIES, writes=False)
async def show_enemies(table: Table, page: int) -> None:
    scene = table.scene
    enemies = [scene[Enemy].get(combatant.id) for combatant in scene.combatants(order.running(scene, table.channel))]
    known = [enemy for enemy in enemies if enemy and knows_numbers(scene, table.caller, enemy)]
    if not known:
        raise RuleError("Enemies' numbers are for the GM." if any(enemies) else "There are no enemies in this fight.")
    table.update(enemies_card(scene, known, page))


def _removable(table: Table) -> list[str]:
    fighting = (creature for creature in nearby(table.scene, table.channel) if table.scene[Combatant].get(creature.id))
    return [creature.name for creature in fighting] if runs_fights(table.scene, table.caller) else []


@fight.command(description="Take someone out of the fight")
@app_commands.describe(who="Who leaves")
@app_commands.autocomplete(who=suggests(_removable))
@acts
async def remove(table: Table, who: str) -> None:
    table.require_fight_runner()
    scene = table.scene
    creature = pick(who, nearby(scene, table.channel), "combatant", "/fight show")
    combatant = scene[Combatant].get(creature.id)
    if combatant is None:
        raise RuleError(f"{creature.name} is not in a fight.", "/fight show")
    current = scene[Fight].of(combatant.fight)
    was_up = current.acting == creature.id
    order.leave(scene, combatant)
    table.record(f"{creature.name} left the fight")
    table.reply(news_card(creature.name, "leaves the fight."))
    if was_up and current.id == table.channel and scene.combatants(current):
        _show_turn(table, current)


@fight.command(description="End the fight")
@acts
async def end(table: Table) -> None:
    table.require_fight_runner()
    current = order.running(table.scene, table.channel)
    table.reply(fight_over_card(current.round))
    table.record("The fight ended")
    order.end(table.scene, current)
