"""Rounds and turns. Who is next is worked out afresh each time, so joining and leaving cannot upset it."""

from rules.character.timed_effects import end_effects, next_turn_deeds
from rules.checks.rolling import settle_open_roll
from rules.errors import RuleError
from rules.hints import Hint
from rules.lists import shortened
from rules.model.creatures import Character, Enemy, Guest, Summon
from rules.model.deed_state import DeedState, TriggerEvent
from rules.model.fight import Combatant, Fight
from rules.model.journal import RecapMoment
from rules.model.scene import Scene
from rules.model.steps import deed_steps
from rules.model.traits import State
from rules.modifiers.health import state
from rules.modifiers.sources import is_foe


def running_fight(scene: Scene, channel: int) -> Fight:
    fight = scene[Fight].get_or_create(channel)
    if not scene.combatants(fight):
        raise RuleError(
            "There is no fight in this channel. Either of these starts one:",
            Hint.JOIN_FIGHT,
            Hint.ADD_ENEMY,
        )
    return fight


def is_down(scene: Scene, combatant: Combatant) -> bool:
    return state(scene, scene.read(combatant.id)) == State.DOWN


def can_act(scene: Scene, combatant: Combatant) -> bool:
    helpless = any(effect.helpless for effect in scene.read(combatant.id).effects)
    return not (combatant.away or helpless or is_down(scene, combatant))


def in_order(scene: Scene, fight: Fight) -> list[Combatant]:
    """Those who have tested Battle, highest first. Ties go to adventurers, then to the stored toss.

    A toss below 0 is that of someone who always wins ties.
    """
    places = [
        ((-c.battle.total, c.battle.toss >= 0, scene[Enemy].read_or_none(c.id) is not None, c.battle.toss, c.id), c)
        for c in scene.combatants(fight)
        if c.battle
    ]
    return [combatant for _, combatant in sorted(places)]


def yet_to_roll(scene: Scene, fight: Fight, *, adventurers: bool = True, enemies: bool = True) -> list[Combatant]:
    """Those who have yet to choose a stance this round."""
    unrolled = (c for c in scene.combatants(fight) if not c.battle and can_act(scene, c))
    return [c for c in unrolled if (enemies if scene[Enemy].read_or_none(c.id) else adventurers)]


def up_now(scene: Scene, fight: Fight) -> list[Combatant]:
    """Whoever is acting, with those of their group who share the turn."""
    first = scene[Combatant].read_or_none(fight.acting)
    if first is None or first.group is None:
        return [first] if first else []
    return [
        c
        for c in scene.combatants(fight)
        if (c.group, c.battle) == (first.group, first.battle) and not (c.acted or c.away)
    ]


def up_next(scene: Scene, fight: Fight) -> Combatant | None:
    acting = {combatant.id for combatant in up_now(scene, fight)}
    return next((c for c in in_order(scene, fight) if not c.acted and c.id not in acting and can_act(scene, c)), None)


def next_turn(scene: Scene, fight: Fight) -> None:
    """End the present turn and start the next. After the last one, a new round asks for stances."""
    ended = {combatant.id for combatant in up_now(scene, fight)}
    for key in ended:
        scene[Combatant].get_or_create(key).acted = True
        settle_open_roll(scene, key)
    for combatant in scene.combatants(fight):
        end_effects(
            scene, combatant.id, lambda e: e.until == "next-turn" and e.whose in ended and e.during != fight.turn_id
        )
    fight.acting = None
    if following := up_next(scene, fight):
        fight.acting, fight.turn_id = following.id, scene.new_id()
        scene.cues += (TriggerEvent("turn", each.id) for each in up_now(scene, fight))
        return
    for old in scene.combatants(fight):
        kept = {name: getattr(old, name) for name in ("id", "fight", "stance", "standing", "away", "group", "fixed")}
        scene[Combatant].add(Combatant(**kept))
        end_effects(
            scene,
            old.id,
            lambda e: e.until == "round" or bool((e.until == "next-turn" or e.rounds) and e.last_round <= fight.round),
        )
    _open_round(scene, fight, fight.round + 1)


def take_out(scene: Scene, key: int) -> None:
    """Take someone out. Their turn passes on, and the last one out ends the fight."""
    fight = scene[Fight].get_or_create(scene[Combatant].get_or_create(key).fight)
    partners = [combatant.id for combatant in up_now(scene, fight) if combatant.id != key]
    _dismiss(scene, key)
    remaining = scene.combatants(fight)
    for combatant in remaining:
        end_effects(
            scene,
            combatant.id,
            lambda e: (e.until == "next-turn" and e.whose == key) or (e.source == key and e.until == "round"),
        )
    if not remaining:
        _open_round(scene, fight, 1)
    elif fight.acting == key and partners:
        fight.acting = partners[0]
    elif fight.acting == key:
        next_turn(scene, fight)


def all_fights(scene: Scene) -> list[Fight]:
    """Return every fight that has someone in it. One that has not begun may have no record yet."""
    return [
        scene[Fight].get_or_create(channel)
        for channel in dict.fromkeys(each.fight for each in scene[Combatant].read_all())
    ]


def enemy_channel(scene: Scene, creature_id: int) -> int | None:
    """Return the channel in which an enemy, or an enemy's summons, is fighting. For anyone else return None."""
    place, summons = scene[Combatant].read_or_none(creature_id), scene[Summon].read_or_none(creature_id)
    master = summons.bond.caster if summons and summons.bond else creature_id
    return place.fight if place and scene[Enemy].read_or_none(master) else None


def is_enemy_elsewhere(scene: Scene, creature_id: int, channel: int) -> bool:
    """Return whether this is an enemy, or its summons, in another channel's fight. Its name may be a secret here."""
    return channel != 0 and enemy_channel(scene, creature_id) not in (None, channel)


def end(scene: Scene, fight: Fight) -> None:
    foes = [scene.read(each.id).name for each in scene.combatants(fight) if is_foe(scene, each.id)]
    names = ", ".join(shortened(dict.fromkeys(name.rstrip("0123456789").strip() or name for name in foes), 5))
    # A recap would tell this channel's readers of a fight that they may not know of.
    if len(foes) < len(scene.combatants(fight)) and scene.audience.channel in (0, fight.id):
        scene.moments.append(RecapMoment("fight", names or "unnamed foes", after=fight.round))
    for combatant in scene.combatants(fight):
        _dismiss(scene, combatant.id)
    _open_round(scene, fight, 1)


def _dismiss(scene: Scene, key: int) -> None:
    """What was waiting for a turn happens now, unless its source goes with the fight."""
    for timed in scene.read(key).effects:
        if timed.last_round and isinstance(source := scene.read_or_none(timed.source), Character | Summon):
            work = DeedState(name=timed.name, actor=key, source=source.id, bond=timed.bond, values=timed.values)
            work.triggered = True
            scene.cues += deed_steps(next_turn_deeds(timed), work)
    end_effects(scene, key, lambda effect: effect.last_round > 0)
    for model in (Combatant, Enemy, Guest):
        scene[model].remove(key)


def _open_round(scene: Scene, fight: Fight, number: int) -> None:
    fight.round, fight.acting = number, None
    fight.round_id = fight.turn_id = scene.new_id()
