"""/attack, the turn card's Attack button, and the buttons on an attack's card."""

from discord import app_commands

from bot.features.fights.attack_cards import attack_card, attack_summary
from bot.features.fights.turn_cards import Setup, attack_setup_card
from bot.features.shared.options import NameList, Text
from bot.features.shared.prompt_cards import answered_card
from bot.features.shared.replies import fetch_attack, show_progress
from bot.features.shared.suggestions import ACTOR, suggest_attack_maneuvers, suggest_combatants, suggest_own_creatures
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.access.actors import find_actors, find_combatants
from rules.access.permissions import controls, knows_numbers, runs_fights
from rules.combat import attacks
from rules.combat.hits import facts_for_damage
from rules.combat.order import is_down, up_now
from rules.engine.attack_steps import claim_damage, opening_steps
from rules.engine.runner import start
from rules.errors import RuleError
from rules.model.creatures import Creature, Enemy
from rules.model.fight import Combatant, Fight


def _weapon_names(table: Table) -> list[str]:
    [first, *_] = find_actors(table.scene, table.caller, table.channel, table.interaction.namespace.who)
    return [item.label for item in attacks.weapons_of(table.scene, first)]


@app_commands.command(description="Attack with a weapon")
@app_commands.describe(
    target="Whom; for Cleave or a group, several with commas between",
    weapon="If not what you have equipped",
    maneuver="Such as: feint, increased damage x2",
    order="Invoke Order: one kept die is a 5",
    who=ACTOR,
)
@app_commands.autocomplete(
    target=suggest_combatants,
    weapon=suggests(_weapon_names),
    maneuver=suggest_attack_maneuvers,
    who=suggest_own_creatures,
)
@acts
async def attack(
    table: Table,
    target: NameList,
    weapon: Text | None = None,
    maneuver: Text | None = None,
    order: bool = False,
    who: NameList | None = None,
) -> None:
    scene = table.scene
    attackers = find_actors(scene, table.caller, table.channel, who)
    maneuvers = [] if maneuver is None else attacks.read_maneuvers(scene.catalogue, maneuver)
    wielded = attacks.weapon_named(scene, attackers[0], weapon)
    make_attack(
        table, attacks.AttackPlan(attackers, find_combatants(scene, table.channel, target), wielded, maneuvers, order)
    )


def make_attack(table: Table, plan: attacks.AttackPlan) -> None:
    declared = attacks.declare_attack(table.scene, table.caller.id, plan, by_gm=table.caller.is_gm)
    table.record(attack_summary(table.scene, declared))
    show_progress(table, start(table.scene, opening_steps(table.scene, declared)))


def whoever_is_up(table: Table, turn_id: int, used: int | None = None) -> list[Creature]:
    """Those whose turn a button belongs to, if it still is theirs and the caller plays them."""
    scene = table.scene
    fight = scene[Fight].get_or_create(table.channel)
    up = [each for each in up_now(scene, fight) if not is_down(scene, each)]
    if fight.turn_id != turn_id or not up:
        raise RuleError("That turn has ended.", "/fight show")
    creatures = [scene.creature(each.id) for each in up]
    if not controls(scene, table.caller, creatures[0]):
        raise RuleError(f"It is {creatures[0].name}'s turn. Out of turn, use the command.", "/attack target:Ogre")
    if used not in (None, up[0].actions):
        raise RuleError("That action has been taken. For another, tap the turn's button again.")
    return creatures


def actions_used(table: Table, up: list[Creature]) -> int:
    return table.scene[Combatant].get_or_create(up[0].id).actions


@on_tap(Tap.ATTACK, writes=False)
async def open_setup(table: Table, turn_id: int) -> None:
    await show_setup(table, turn_id, actions_used(table, whoever_is_up(table, turn_id)), "", 0, 0)


@on_tap(Tap.ATTACK_SETUP, writes=False)
async def show_setup(table: Table, turn_id: int, used: int, letters: str, weapon: int, order: int) -> None:
    table.update(
        attack_setup_card(
            table.scene, whoever_is_up(table, turn_id, used), Setup(turn_id, used, letters, weapon, order)
        )
    )


@on_tap(Tap.ATTACK_MANEUVERS, writes=False)
async def set_maneuvers(
    table: Table, turn_id: int, used: int, _old: str, weapon: int, order: int, *letters: str
) -> None:
    await show_setup(table, turn_id, used, "".join(letters), weapon, order)


@on_tap(Tap.ATTACK_WEAPON, writes=False)
async def set_weapon(table: Table, turn_id: int, used: int, letters: str, _old: int, order: int, weapon: int) -> None:
    await show_setup(table, turn_id, used, letters, weapon, order)


@on_tap(Tap.ATTACK_AT)
async def choose_targets(
    table: Table, turn_id: int, used: int, letters: str, weapon: int, order: int, *targets: int
) -> None:
    scene, up = table.scene, whoever_is_up(table, turn_id, used)
    weapons = attacks.weapons_of(scene, up[0])
    if weapon >= len(weapons):
        raise RuleError("Your weapons have changed. Tap Attack again.")
    maneuvers = Setup(turn_id, used, letters).maneuvers(scene.catalogue)
    make_attack(table, attacks.AttackPlan(up, [*map(scene.creature, targets)], weapons[weapon], maneuvers, bool(order)))
    table.update(answered_card(cancelled=False, private=True))


@on_tap(Tap.DAMAGE)
async def roll_damage(table: Table, key: int) -> None:
    scene, made = table.scene, await fetch_attack(table, key)
    first = made.strikes[0]
    attacker = scene.find(first.attacker)
    if not (controls(scene, table.caller, attacker) if attacker else runs_fights(scene, table.caller)):
        raise RuleError(f"That attack is {first.name}'s. Only whoever plays them, or a GM, rolls its damage.")
    progress = start(scene, claim_damage(scene, made))
    table.record(attack_summary(table.scene, made))
    show_progress(table, progress)
    table.update(attack_card(scene, made))


@on_tap(Tap.ATTACK_FACTS)
async def set_facts(table: Table, key: int, *facts: str) -> None:
    scene, made = table.scene, await fetch_attack(table, key)
    involved = (each for strike in made.strikes for each in (strike.attacker, *(aim.target for aim in strike.aims)))
    if not any(controls(scene, table.caller, each) for each in map(scene.read_or_none, involved) if each):
        raise RuleError("Only the two sides of an attack, or a GM, can say that.")
    if made.claimed:
        raise RuleError("That damage has been rolled.")
    offered = facts_for_damage(scene, made)
    made.facts = [fact for fact in made.facts if fact not in offered] + [fact for fact in facts if fact in offered]
    table.update(attack_card(scene, made))


@on_tap(Tap.ATTACK_NUMBERS, writes=False)
async def show_numbers(table: Table, key: int) -> None:
    scene, made = table.scene, await fetch_attack(table, key)
    hidden = [each for strike in made.strikes for each in (strike.attacker, *(aim.target for aim in strike.aims))]
    enemies = [enemy for each in hidden if (enemy := scene[Enemy].read_or_none(each))]
    if not (table.caller.is_gm or (enemies and all(knows_numbers(scene, table.caller, enemy) for enemy in enemies))):
        raise RuleError("Enemies' numbers are for the GM.")
    table.reply(attack_card(scene, made, reveal=True))
