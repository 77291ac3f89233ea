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
    """Return the channel's fight, or refuse if nobody is in it."""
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
    """Return whether a combatant is present, standing and not helpless."""
    helpless = any(effect.helpless for effect in scene.read(combatant.id).effects)
    return not (combatant.away or helpless or is_down(scene, combatant))


def in_order(scene: Scene, fight: Fight) -> list[Combatant]:
    """Return the combatants who have tested Battle, highest result first.

    A tie goes to whoever always wins ties, whose toss is below 0, then to adventurers, and then to the lower toss.
    """
    keyed = []
    for combatant in scene.combatants(fight):
        if battle := combatant.battle:
            is_enemy = scene[Enemy].read_or_none(combatant.id) is not None
            keyed.append(((-battle.total, battle.toss >= 0, is_enemy, battle.toss, combatant.id), combatant))
    return [combatant for _, combatant in sorted(keyed)]


def yet_to_roll(scene: Scene, fight: Fight, *, adventurers: bool = True, enemies: bool = True) -> list[Combatant]:
    """Return the combatants who can act and have yet to test Battle this round."""
    unrolled = (
        combatant for combatant in scene.combatants(fight) if not combatant.battle and can_act(scene, combatant)
    )
    return [
        combatant for combatant in unrolled if (enemies if scene[Enemy].read_or_none(combatant.id) else adventurers)
    ]


def up_now(scene: Scene, fight: Fight) -> list[Combatant]:
    """Return the combatant whose turn it is, with any of their group who share the turn."""
    first = scene[Combatant].read_or_none(fight.acting)
    if first is None or first.group is None:
        return [first] if first else []
    return [
        combatant
        for combatant in scene.combatants(fight)
        if (combatant.group, combatant.battle) == (first.group, first.battle)
        and not (combatant.acted or combatant.away)
    ]


def up_next(scene: Scene, fight: Fight) -> Combatant | None:
    """Return the combatant whose turn comes next in this round, if anyone's does."""
    acting = {combatant.id for combatant in up_now(scene, fight)}
    return next(
        (
            other
            for other in in_order(scene, fight)
            if not other.acted and other.id not in acting and can_act(scene, other)
        ),
        None,
    )


def next_turn(scene: Scene, fight: Fight) -> None:
    """End the present turn and start the next. After the last one, a new round asks for stances."""
    ended = {combatant.id for combatant in up_now(scene, fight)}
    for creature_id in ended:
        scene[Combatant].get_or_create(creature_id).acted = True
        settle_open_roll(scene, creature_id)
    for combatant in scene.combatants(fight):
        end_effects(
            scene,
            combatant.id,
            lambda effect: effect.until == "next-turn" and effect.whose in ended and effect.during != fight.turn_id,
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
            lambda effect: (
                effect.until == "round"
                or bool((effect.until == "next-turn" or effect.rounds) and effect.last_round <= fight.round)
            ),
        )
    _open_round(scene, fight, fight.round + 1)


def take_out(scene: Scene, creature_id: int) -> None:
    """Take a combatant out of their fight. Their turn passes on, and the last one out ends the fight."""
    fight = scene[Fight].get_or_create(scene[Combatant].get_or_create(creature_id).fight)
    partners = [combatant.id for combatant in up_now(scene, fight) if combatant.id != creature_id]
    _dismiss(scene, creature_id)
    remaining = scene.combatants(fight)
    for combatant in remaining:
        end_effects(
            scene,
            combatant.id,
            lambda effect: (
                (effect.until == "next-turn" and effect.whose == creature_id)
                or (effect.source == creature_id and effect.until == "round")
            ),
        )
    if not remaining:
        _open_round(scene, fight, 1)
    elif fight.acting == creature_id and partners:
        fight.acting = partners[0]
    elif fight.acting == creature_id:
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
    """End a fight, and note it for the recap. Its enemies and guests leave the game."""
    foes = [scene.read(each.id).name for each in scene.combatants(fight) if is_foe(scene, each.id)]
    names = ", ".join(shortened(dict.fromkeys(name.rstrip("0123456789").strip() or name for name in foes), 5))
    # A recap would tell this channel's readers of a fight that they may not know of.
    if len(foes) < len(scene.combatants(fight)) and scene.audience.channel in (0, fight.id):
        scene.moments.append(RecapMoment("fight", names or "unnamed foes", after=fight.round))
    for combatant in scene.combatants(fight):
        _dismiss(scene, combatant.id)
    _open_round(scene, fight, 1)


def _dismiss(scene: Scene, creature_id: int) -> None:
    """Remove a combatant, and end their effects that are timed by the fight.

    Deeds that were waiting for a turn happen now, unless their source goes with the fight.
    """
    for timed in scene.read(creature_id).effects:
        if timed.last_round and isinstance(source := scene.read_or_none(timed.source), Character | Summon):
            deed_state = DeedState(
                name=timed.name, actor=creature_id, source=source.id, bond=timed.bond, values=timed.values
            )
            deed_state.triggered = True
            scene.cues += deed_steps(next_turn_deeds(timed), deed_state)
    end_effects(scene, creature_id, lambda effect: effect.last_round > 0)
    for model in (Combatant, Enemy, Guest):
        scene[model].remove(creature_id)


def _open_round(scene: Scene, fight: Fight, number: int) -> None:
    fight.round, fight.acting = number, None
    fight.round_id = fight.turn_id = scene.new_id()
