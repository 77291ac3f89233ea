"""/maneuver, and the turn card's Maneuver button."""

from discord import app_commands

from bot.features.fights.attack import actions_used, make_attack, show_setup, whoever_is_up
from bot.features.fights.turn_cards import (
    MOVE_AWAY,
    action_card,
    choice_card,
    letter_of,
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
    name=suggests(lambda t: [*(each.name for each in t.scene.catalogue.maneuvers.values()), MOVE_AWAY]),
    target=suggest_combatants,
    who=suggest_own_creatures,
)
@acts
async def maneuver(
    table: Table, name: Text, target: NameList | None = None, order: bool = False, who: NameList | None = None
) -> None:
    scene = table.scene
    doers = find_actors(scene, table.caller, table.channel, who)
    targets = [] if target is None else find_combatants(scene, table.channel, target)
    keys = [MOVE_AWAY] if fold(name) == fold(MOVE_AWAY) else attacks.read_maneuvers(scene.catalogue, name)
    if keys[0] != MOVE_AWAY and (len(keys) > 1 or scene.catalogue.maneuvers[keys[0]].tn):
        make_attack(table, attacks.AttackPlan(doers, targets, attacks.weapon_named(scene, doers[0], None), keys, order))
    elif order:
        raise RuleError("That involves no test, so there is no Order to Invoke.", f"/maneuver name:{name[:40]}")
    else:
        _perform(table, doers, keys[0], targets)


def _perform(table: Table, doers: list[Creature], key: str, targets: list[Creature]) -> None:
    scene = table.scene
    if key == MOVE_AWAY:
        if not targets:
            raise RuleError("Name the enemies whose reach you leave.", f"/maneuver name:{MOVE_AWAY} target:Ogre")
        reactions = [reaction for doer in doers for reaction in provoke(scene, doer, targets)]
        news = f"moves away from {names_of(targets)}"
        table.reply(action_card(scene, doers, news, None, [] if reactions else ["No free attack is provoked."]))
        show_progress(table, start(scene, reactions))
        return
    if len(targets) > 1:
        raise RuleError("That maneuver takes one target.", "/maneuver name:Guard target:Bram")
    done, notes = actions.perform_maneuver(scene, key, doers, targets[0] if targets else None, by_gm=table.caller.is_gm)
    news = f"uses {done.name}" + (f" for {targets[0].mention}" if done.needs_target else "")
    table.record(f"{names_of(doers)} {news}")
    table.reply(action_card(scene, doers, news, done, notes))


@on_tap(Tap.MANEUVER, writes=False)
async def offer_maneuvers(table: Table, turn_id: int) -> None:
    up = whoever_is_up(table, turn_id)
    table.update(maneuvers_card(table.scene, up, (turn_id, actions_used(table, up))))


@on_tap(Tap.MANEUVER_PICK)
async def choose_maneuver(table: Table, turn_id: int, used: int, key: str) -> None:
    scene, up = table.scene, whoever_is_up(table, turn_id, used)
    chosen = None if key == MOVE_AWAY else offered_choice(scene.catalogue.maneuvers, key)
    if chosen and chosen.tn:
        await show_setup(table, turn_id, used, letter_of(scene.catalogue, key), 0, 0)
    elif chosen and not chosen.needs_target:
        await choose_target(table, turn_id, used, key)
    else:
        blocks = target_menus(
            scene, up, Tap.MANEUVER_AT, (turn_id, used, key), foes=not chosen, most=1 if chosen else 5
        )
        table.update(
            choice_card(
                chosen.name if chosen else key, blocks, chosen.summary if chosen else "Whose reach do you leave?"
            )
        )


@on_tap(Tap.MANEUVER_AT)
async def choose_target(table: Table, turn_id: int, used: int, key: str, *targets: int) -> None:
    _perform(table, whoever_is_up(table, turn_id, used), key, [*map(table.scene.creature, targets)])
    table.update(answered_card(cancelled=False, private=True))
