"""/attack, the turn card's Attack button, and the buttons on an attack's card."""

from discord import app_commands

from bot.features.fights.attack_cards import attack_card, attack_summary
from bot.features.fights.attack_setup import AttackSetup, chosen_weapon, decode_maneuvers, encode_maneuvers
from bot.features.fights.turn_cards import attack_setup_card
from bot.features.shared.archived_records import fetch_attack
from bot.features.shared.options import NameList, Text
from bot.features.shared.prompt_cards import answered_card
from bot.features.shared.replies import show_progress
from bot.features.shared.suggestions import ACTOR, suggest_attack_maneuvers, suggest_combatants, suggest_own_creatures
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.access import permissions
from rules.access.actors import find_actors, find_combatants, turn_takers
from rules.combat import attacks
from rules.combat.hits import state_facts
from rules.combat.maneuvers import read_maneuvers
from rules.combat.weapon_choice import weapon_named, weapons_of
from rules.engine.attack_steps import claim_damage, opening_steps
from rules.engine.runner import start
from rules.errors import RuleError
from rules.model.creatures import Creature
from rules.model.fight import Combatant


def _weapon_names(table: Table) -> list[str]:
    [first, *_] = find_actors(table.scene, table.caller, table.channel, table.interaction.namespace.who)
    return [item.label for item in weapons_of(table.scene, first)]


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
    maneuvers = [] if maneuver is None else read_maneuvers(scene.catalogue, maneuver)
    wielded = weapon_named(scene, attackers[0], weapon)
    make_attack(
        table, attacks.AttackPlan(attackers, find_combatants(scene, table.channel, target), wielded, maneuvers, order)
    )


def make_attack(table: Table, plan: attacks.AttackPlan) -> None:
    """Declare an attack, roll it and show its card."""
    attack = attacks.declare_attack(table.scene, table.caller.id, plan, by_gm=table.caller.is_gm)
    table.record(attack_summary(table.scene, attack))
    show_progress(table, start(table.scene, opening_steps(table.scene, attack)))


def whoever_is_up(table: Table, turn_id: int, used: int | None = None) -> list[Creature]:
    """Return the creatures whom a turn's button is for, or refuse if it is out of date or is not the caller's."""
    return turn_takers(table.scene, table.caller, table.channel, turn_id, used)


def actions_used(table: Table, up: list[Creature]) -> int:
    """Return how many actions those who are up have taken this turn."""
    return table.scene[Combatant].get_or_create(up[0].id).actions


def show_setup(table: Table, setup: AttackSetup) -> None:
    """Show an attack's set-up card with those choices made."""
    table.update(attack_setup_card(table.scene, whoever_is_up(table, setup.turn_id, setup.actions_used), setup))


@on_tap(Tap.ATTACK, writes=False)
async def open_setup(table: Table, turn_id: int) -> None:
    show_setup(table, AttackSetup(turn_id, actions_used(table, whoever_is_up(table, turn_id))))


@on_tap(Tap.ATTACK_SETUP, writes=False)
async def set_order(table: Table, turn_id: int, used: int, maneuvers: str, weapon: int, order: int) -> None:
    show_setup(table, AttackSetup(turn_id, used, maneuvers, weapon, order))


@on_tap(Tap.ATTACK_MANEUVERS, writes=False)
async def set_maneuvers(table: Table, turn_id: int, used: int, _old: str, weapon: int, order: int, *codes: str) -> None:
    # A stack can come as several choices, which take less room once they are added up.
    maneuvers = encode_maneuvers(decode_maneuvers(table.scene.catalogue, "".join(codes)))
    show_setup(table, AttackSetup(turn_id, used, maneuvers, weapon, order))


@on_tap(Tap.ATTACK_WEAPON, writes=False)
async def set_weapon(table: Table, turn_id: int, used: int, maneuvers: str, _old: int, order: int, weapon: int) -> None:
    show_setup(table, AttackSetup(turn_id, used, maneuvers, weapon, order))


@on_tap(Tap.ATTACK_AT)
async def choose_targets(
    table: Table, turn_id: int, used: int, maneuvers: str, weapon: int, order: int, *targets: int
) -> None:
    scene, up = table.scene, whoever_is_up(table, turn_id, used)
    wielded = chosen_weapon(weapons_of(scene, up[0]), weapon)
    if wielded is None:
        raise RuleError("Your weapons have changed. Tap Attack again.")
    keys = decode_maneuvers(scene.catalogue, maneuvers)
    make_attack(table, attacks.AttackPlan(up, [*map(scene.creature, targets)], wielded, keys, bool(order)))
    table.update(answered_card(cancelled=False, private=True))


@on_tap(Tap.DAMAGE)
async def roll_damage(table: Table, attack_id: int) -> None:
    scene, attack = table.scene, await fetch_attack(table, attack_id)
    permissions.require_may_roll_damage(scene, table.caller, attack)
    progress = start(scene, claim_damage(scene, attack))
    table.record(attack_summary(table.scene, attack))
    show_progress(table, progress)
    table.update(attack_card(scene, attack))


@on_tap(Tap.ATTACK_FACTS)
async def set_facts(table: Table, attack_id: int, *facts: str) -> None:
    scene, attack = table.scene, await fetch_attack(table, attack_id)
    permissions.require_side_in_attack(scene, table.caller, attack)
    state_facts(scene, attack, facts)
    table.update(attack_card(scene, attack))


@on_tap(Tap.ATTACK_NUMBERS, writes=False)
async def show_numbers(table: Table, attack_id: int) -> None:
    scene, attack = table.scene, await fetch_attack(table, attack_id)
    permissions.require_knows_attack_numbers(scene, table.caller, attack)
    table.reply(attack_card(scene, attack, reveal=True))
