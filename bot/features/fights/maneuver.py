"""/maneuver, and the turn card's Maneuver button."""

from discord import app_commands

from bot.features.fights.attack import actions_used, make_attack, show_setup, whoever_is_up
from bot.features.fights.attack_setup import AttackSetup, encode_maneuvers
from bot.features.fights.turn_cards import (
    MOVE_AWAY,
    action_card,
    choice_card,
    maneuvers_card,
    names_of,
    target_menus,
)
from bot.features.shared.options import NameList, Text
from bot.features.shared.prompt_cards import answered_card
from bot.features.shared.replies import show_progress
from bot.features.shared.suggestions import ACTOR, suggest_combatants, suggest_own_creatures
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.access.actors import find_actors, find_combatants
from rules.combat import actions, attacks
from rules.combat.maneuvers import make_an_attack, read_maneuvers
from rules.combat.weapon_choice import weapon_named
from rules.engine.reaction_steps import provoke
from rules.engine.runner import start
from rules.errors import RuleError, offered_choice
from rules.model.creatures import Creature
from rules.names import fold


@app_commands.command(description="Use a maneuver, or move away from enemies")
@app_commands.describe(
    name="Which one", target="Whom it is for or against", order="Invoke Order, if it is an attack", who=ACTOR
)
@app_commands.autocomplete(
    name=suggests(lambda table: [*(each.name for each in table.scene.catalogue.maneuvers.values()), MOVE_AWAY]),
    target=suggest_combatants,
    who=suggest_own_creatures,
)
@acts
async def maneuver(
    table: Table, name: Text, target: NameList | None = None, order: bool = False, who: NameList | None = None
) -> None:
    scene = table.scene
    actors = find_actors(scene, table.caller, table.channel, who)
    targets = [] if target is None else find_combatants(scene, table.channel, target)
    keys = [MOVE_AWAY] if fold(name) == fold(MOVE_AWAY) else read_maneuvers(scene.catalogue, name)
    if keys[0] != MOVE_AWAY and make_an_attack(scene.catalogue, keys):
        make_attack(table, attacks.AttackPlan(actors, targets, weapon_named(scene, actors[0], None), keys, order))
    elif order:
        raise RuleError("That involves no test, so there is no Order to Invoke.", f"/maneuver name:{name[:40]}")
    else:
        _perform(table, actors, keys[0], targets)


def _perform(table: Table, actors: list[Creature], key: str, targets: list[Creature]) -> None:
    """Carry out a choice from the Maneuver menu, which is a maneuver or "Move away", and announce it."""
    scene = table.scene
    if key == MOVE_AWAY:
        if not targets:
            raise RuleError("Name the enemies whose reach you leave.", f"/maneuver name:{MOVE_AWAY} target:Ogre")
        reactions = [reaction for actor in actors for reaction in provoke(scene, actor, targets)]
        news = f"moves away from {names_of(targets)}"
        table.reply(action_card(scene, actors, news, None, [] if reactions else ["No free attack is provoked."]))
        show_progress(table, start(scene, reactions))
        return
    if len(targets) > 1:
        raise RuleError("That maneuver takes one target.", "/maneuver name:Guard target:Bram")
    performed, notes = actions.perform_maneuver(
        scene, key, actors, targets[0] if targets else None, by_gm=table.caller.is_gm
    )
    news = f"uses {performed.name}" + (f" for {targets[0].mention}" if performed.needs_target else "")
    table.record(f"{names_of(actors)} {news}")
    table.reply(action_card(scene, actors, news, performed, notes))


@on_tap(Tap.MANEUVER, writes=False)
async def offer_maneuvers(table: Table, turn_id: int) -> None:
    up = whoever_is_up(table, turn_id)
    table.update(maneuvers_card(table.scene, up, (turn_id, actions_used(table, up))))


@on_tap(Tap.MANEUVER_PICK)
async def choose_maneuver(table: Table, turn_id: int, used: int, key: str) -> None:
    scene, up, args = table.scene, whoever_is_up(table, turn_id, used), (turn_id, used, key)
    if key == MOVE_AWAY:
        enemies = target_menus(scene, up, Tap.MANEUVER_AT, args, foes=True, most=5)
        table.update(choice_card(MOVE_AWAY, enemies, "Whose reach do you leave?"))
        return
    chosen = offered_choice(scene.catalogue.maneuvers, key)
    if make_an_attack(scene.catalogue, [key]):
        show_setup(table, AttackSetup(turn_id, used, encode_maneuvers([key])))
    elif chosen.needs_target:
        allies = target_menus(scene, up, Tap.MANEUVER_AT, args, foes=False)
        table.update(choice_card(chosen.name, allies, chosen.summary))
    else:
        await choose_target(table, turn_id, used, key)


@on_tap(Tap.MANEUVER_AT)
async def choose_target(table: Table, turn_id: int, used: int, key: str, *targets: int) -> None:
    _perform(table, whoever_is_up(table, turn_id, used), key, [*map(table.scene.creature, targets)])
    table.update(answered_card(cancelled=False, private=True))
