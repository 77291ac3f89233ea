"""Rounds and turns. Who is next is worked out afresh each time, so joining and leaving cannot upset it."""

from rules.checks.rolling import settle
from rules.errors import RuleError
from rules.model.creatures import Enemy, Guest
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.traits import State
from rules.modifiers.stats import state


def running(scene: Scene, channel: int) -> Fight:
    fight = scene[Fight].of(channel)
    if not scene.combatants(fight):
        raise RuleError(
            "There is no fight in this channel. Either of these starts one:",
            "/battle aggressive",
            "/fight add name:Ogre power:2",
        )
    return fight


def is_down(scene: Scene, combatant: Combatant) -> bool:
    return state(scene, scene.creature(combatant.id)) == State.DOWN


def in_order(scene: Scene, fight: Fight) -> list[Combatant]:
    """Those who have tested Battle, highest first. Ties go to adventurers, then to the stored toss."""
    places = [
        ((-c.battle.total, scene[Enemy].get(c.id) is not None, c.battle.toss, c.id), c)
        for c in scene.combatants(fight)
        if c.battle
    ]
    return [combatant for _, combatant in sorted(places)]


def waiting(scene: Scene, fight: Fight, *, adventurers: bool = True, enemies: bool = True) -> list[Combatant]:
    """Those who have yet to choose a stance this round."""
    unrolled = (c for c in scene.combatants(fight) if not c.battle and not is_down(scene, c))
    return [c for c in unrolled if (enemies if scene[Enemy].get(c.id) else adventurers)]


def up_next(scene: Scene, fight: Fight) -> Combatant | None:
    ready = (c for c in in_order(scene, fight) if not c.acted and c.id != fight.acting and not is_down(scene, c))
    return next(ready, None)


def next_turn(scene: Scene, fight: Fight) -> None:
    """End the present turn and start the next. After the last one, a new round asks for stances."""
    if acting := scene[Combatant].get(fight.acting):
        acting.acted = True
        settle(scene, acting.id)
    following = up_next(scene, fight)
    if following:
        fight.acting, fight.turn_id = following.id, scene.new_id()
        return
    for combatant in scene.combatants(fight):
        combatant.battle, combatant.acted = None, False
    _open_round(scene, fight, fight.round + 1)


def leave(scene: Scene, combatant: Combatant) -> None:
    """Take someone out. Their turn passes on, and the last one out ends the fight."""
    fight = scene[Fight].of(combatant.fight)
    _dismiss(scene, combatant)
    if not scene.combatants(fight):
        _open_round(scene, fight, 1)
    elif fight.acting == combatant.id:
        next_turn(scene, fight)


def end(scene: Scene, fight: Fight) -> None:
    for combatant in scene.combatants(fight):
        _dismiss(scene, combatant)
    _open_round(scene, fight, 1)


def _dismiss(scene: Scene, combatant: Combatant) -> None:
    for model in (Combatant, Enemy, Guest):
        scene[model].remove(combatant.id)


def _open_round(scene: Scene, fight: Fight, number: int) -> None:
    fight.round, fight.acting = number, None
    fight.round_id = fight.turn_id = scene.new_id()
