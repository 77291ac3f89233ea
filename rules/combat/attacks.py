"""Declaring an attack and rolling it."""

from collections import Counter
from itertools import cycle
from typing import NamedTuple

from rules.character.gear import equip
from rules.character.timed_effects import break_effects
from rules.checks.called_tests import wins_opposed
from rules.combat.actions import Intent, permit, spend_action
from rules.combat.creature_checks import pool_for, roll_check
from rules.combat.granted_attacks import take_granted_attack
from rules.combat.maneuvers import STACK_LIMIT, targets_each, tn_raises
from rules.dice.notation import FLAT_LIMIT
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.attack import Aim, Attack, Strike
from rules.model.catalogue import Spell
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Enemy, Guest, is_group
from rules.model.deed_state import TriggerEvent
from rules.model.deeds import TriggerName
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.timed_effects import Casting
from rules.model.traits import Stat, State
from rules.model.when import Tag
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import bodies_standing, state
from rules.modifiers.held_entries import limit_bonus
from rules.modifiers.stats import facts_about, stat
from rules.modifiers.weapons import MELEE


class AttackPlan(NamedTuple):
    """Who means to attack whom, and how."""

    attackers: list[Creature]
    targets: list[Creature]
    """Shared out among a group's members in turn."""
    weapon: Item
    maneuvers: list[str]
    order: bool = False
    """The attacker Invokes Order."""
    free: bool = False
    """It is made out of turn, and takes no action."""
    spell: Spell | None = None
    bond: Casting | None = None
    boost: tuple[str, Pool] | None = None
    """A named bonus to the test and the damage."""


def declare_attack(scene: Scene, user: int, plan: AttackPlan, *, by_gm: bool) -> Attack:
    """Check a plan, spend the attackers' actions, and store the attack, which is not yet rolled."""
    _check_plan(scene, plan)
    first, aims_each = plan.attackers[0], targets_each(scene, plan.maneuvers)
    drawn = [] if plan.free else _draw_weapon(first, plan.weapon)
    if not plan.free and len(plan.attackers) == 1 and (granted := take_granted_attack(first)):
        plan = plan._replace(free=True, boost=granted)
    place = scene[Combatant].read_or_none(first.id)
    attack = Attack(
        id=scene.new_id(),
        user=user,
        fight=place.fight if place else None,
        turn_id=scene[Fight].get_or_create(place.fight).turn_id if place else 0,
        strikes=[],
        weapon=plan.weapon.model_copy(),
        raises=tn_raises(scene, first, plan.weapon, plan.maneuvers),
        free=plan.free,
        maneuvers=plan.maneuvers,
        order=plan.order,
        spell=plan.spell,
        bond=plan.bond,
        boost=plan.boost,
    )
    targets = cycle(plan.targets)
    for attacker in plan.attackers:
        for _ in range(len(plan.targets) // aims_each if plan.spell else 1):
            aims = [aim_at(next(targets)) for _ in range(aims_each)]
            attack.strikes.append(
                Strike(attacker=attacker.id, name=attacker.mention, hidden=isinstance(attacker, Enemy), aims=aims)
            )
        attacked = [aim.target for strike in attack.strikes if strike.attacker == attacker.id for aim in strike.aims]
        attack.notes = permit(
            scene, attacker, Intent(plan.maneuvers, not plan.spell, plan.spell, attacked), by_gm=by_gm
        )
        break_effects(scene, attacker, "attack")
        if not plan.free:
            spend_action(scene, attacker.id, plan.maneuvers)
    attack.notes += drawn
    if plan.free:
        attack.notes.append("A free attack")
    return scene[Attack].add(attack)


def _draw_weapon(attacker: Creature, weapon: Item) -> list[str]:
    """Take a stowed weapon in hand, which may mean stowing a shield. Return a note of that for the card."""
    if not isinstance(attacker, Character) or weapon.equipped or weapon.consumable or weapon not in attacker.gear:
        return []
    stowed = " and ".join(item.label for item in equip(attacker, attacker.gear[attacker.gear.index(weapon)]))
    return [f"Draws the {weapon.label}" + (f", and stows the {stowed}" if stowed else "")]


def _check_plan(scene: Scene, plan: AttackPlan) -> None:
    """Refuse a plan whose attacker, weapon, maneuvers or targets will not do."""
    first = plan.attackers[0]
    if isinstance(first, Guest):
        raise RuleError(
            f"{first.name} has no sheet. Roll the pool, and the GM deals the damage.",
            Hint.ROLL_POOL,
            Hint.NEW_CHARACTER,
        )
    if not plan.weapon.carried:
        raise RuleError(
            f"{first.name} is not carrying the {plan.weapon.label}.", Hint.EQUIP_NAMED.with_values(plan.weapon.label)
        )
    families = Counter(scene.catalogue.maneuvers[key].variant_of or key for key in plan.maneuvers)
    for key, times in families.items():
        maneuver = scene.catalogue.maneuvers[key]
        if maneuver.tn is None:
            raise RuleError(
                f"{maneuver.name} is an action of its own, not part of an attack.",
                Hint.NAMED_MANEUVER.with_values(maneuver.name),
            )
        if times > (STACK_LIMIT if maneuver.stacks else 1):
            raise RuleError(f"{maneuver.name} cannot be added that many times.", Hint.ATTACK_WITH_MANEUVERS)
    needed, distinct = targets_each(scene, plan.maneuvers), len({target.id for target in plan.targets})
    most = needed * (len(plan.attackers) + (limit_bonus(scene.catalogue, first, "targets") if plan.spell else 0))
    bodies = sum(max(1, bodies_standing(scene, each)) if is_group(each) else 1 for each in plan.targets)
    if needed > bodies or not distinct == len(plan.targets) <= most or (plan.spell and distinct % needed):
        raise RuleError(
            f"That attack needs {'one target' if needed == 1 else 'two targets'} for each attacker.",
            Hint.ATTACK_SEVERAL,
        )
    for target in plan.targets:
        if isinstance(target, Enemy) and target.hazard:
            raise RuleError(f"{target.name} is a hazard, and cannot be attacked.", Hint.SHOW_FIGHT)
        if any(target.id == attacker.id for attacker in plan.attackers):
            raise RuleError(f"{target.name} cannot attack themselves.", Hint.SHOW_FIGHT)


def aim_at(target: Creature) -> Aim:
    return Aim(target=target.id, name=target.mention, hidden=isinstance(target, Enemy))


def situation_in(scene: Scene, attack: Attack, strike: Strike, aim: Aim, *, defending: bool) -> Situation:
    """Return the circumstances of a strike for its attacker or, if `defending`, for the aim's target."""
    weapon, spell = attack.weapon, attack.spell
    tags: list[Tag] = ["attack"]
    if weapon.skill == MELEE or (spell and spell.is_touch_attack):
        tags.append("touch")
    if spell and defending:
        tags.append("magic")
    # Only a sheet says what a weapon is made of.
    known = bool(spell) or isinstance(scene.read_or_none(strike.attacker), Character)
    if known and weapon.metal:
        tags.append("metal-weapon")
    versus = strike.attacker if defending else aim.target
    return Situation(
        test=weapon.skill or MELEE,
        facts=attack.facts,
        versus=versus,
        tags=tags,
        unknown=() if known else ["metal-weapon"],
    )


def check_of(scene: Scene, attack: Attack, strike: Strike) -> Check:
    """Return the test that a strike's attacker makes."""
    situation = situation_in(scene, attack, strike, strike.aims[0], defending=False)
    return Check(
        skill=situation.test,
        weapon=attack.weapon,
        attack=True,
        boost=attack.boost,
        **{name: getattr(situation, name) for name in ("versus", "facts", "tags", "unknown")},
    )


def remaining_strikes(scene: Scene, attack: Attack) -> list[Strike]:
    """Return the strikes that can still be made. Someone may have left, fallen or been foiled since the declaration."""
    remaining = []
    for strike in attack.strikes:
        aims = [aim for aim in strike.aims if scene.read_or_none(aim.target) and not aim.foiled]
        if aims and (attacker := scene.read_or_none(strike.attacker)) and state(scene, attacker) != State.DOWN:
            remaining.append(strike.model_copy(update={"aims": aims}))
    return remaining


def needs_a_test(attack: Attack) -> bool:
    """Return whether the attack is rolled. A spell that is sure to hit is rolled only if it has maneuvers."""
    return bool(attack.maneuvers) or not (attack.spell and attack.spell.attack and attack.spell.attack.sure)


@read_only
def facts_for_test(scene: Scene, attack: Attack) -> list[str]:
    """Return the facts that the table could state that would change the attack's test or a Defense."""
    if not needs_a_test(attack):
        return []
    facts = []
    for strike in remaining_strikes(scene, attack):
        facts += pool_for(scene, scene.read(strike.attacker), check_of(scene, attack, strike)).influence.facts
        for aim in strike.aims:
            situation = situation_in(scene, attack, strike, aim, defending=True)
            facts += facts_about(scene, scene.read(aim.target), Stat.DEFENSE, situation)
    return list(dict.fromkeys(facts))


def roll_strikes(scene: Scene, attack: Attack) -> None:
    """Fix each target's Defense as it stands, and roll. One attacker's strikes share a test where they can."""
    attack.strikes, attack.swung = remaining_strikes(scene, attack), True
    shared_rolls: dict[object, int] = {}
    for strike in attack.strikes:
        attacker, check = scene.creature(strike.attacker), check_of(scene, attack, strike)
        for aim in strike.aims:
            if not isinstance(target := scene.read(aim.target), Guest):
                defense = stat(scene, target, Stat.DEFENSE, situation_in(scene, attack, strike, aim, defending=True))
                aim.defense, aim.basis, aim.modifiers = defense.value, defense.basis, defense.modifiers
        if needs_a_test(attack):
            sheet_pool = pool_for(scene, attacker, check) if attack.spell else None
            likeness = (attacker.id, sheet_pool.pool, sheet_pool.influence.explode) if sheet_pool else attacker.id
            if likeness not in shared_rolls:
                roll = roll_check(scene, attacker, check, order=attack.order)
                roll.attack, shared_rolls[likeness] = attack.id, roll.id
                attack.rolls.append(roll.id)
            strike.roll = shared_rolls[likeness]
        cue_strike(scene, attack, strike, "attack", "attacked")
        # Only an adventurer can still amend a miss.
        if not (isinstance(attacker, Character) or is_hit(scene, attack, strike)):
            cue_strike(scene, attack, strike, None, "enemy-failed")


def cue_strike(
    scene: Scene, attack: Attack, strike: Strike, on_attacker: TriggerName | None, on_targets: TriggerName | None
) -> None:
    """Cue one trigger for a strike's attacker and another for its targets, except at a double or where foiled."""
    for aim in strike.aims:
        for on, holder, defending in ((on_attacker, strike.attacker, False), (on_targets, aim.target, True)):
            situation = situation_in(scene, attack, strike, aim, defending=defending)
            if on and not (aim.foiled or aim.decoy):
                cue = TriggerEvent(on, holder, situation.versus, situation.test, tuple(situation.tags), aim.amount or 0)
                scene.cues.append(cue if defending else cue._replace(bodies=aim.bodies))


def total_of(scene: Scene, roll_id: int) -> int:
    return scene[Roll].get_or_create(roll_id).throws[0].total


def total_needed(attack: Attack, strike: Strike) -> int:
    """Return the total that a strike needs to hit all of its targets.

    Any total hits a sheet on paper, since the table judges that.
    """
    tns = (aim.defense + attack.raised_by for aim in strike.aims if aim.defense is not None)
    return max(tns, default=-FLAT_LIMIT) + (1 if strike.must_beat_tn else 0)


def is_hit(scene: Scene, attack: Attack, strike: Strike) -> bool:
    """Return whether a strike's test meets its targets' Defense, whatever a parry then does."""
    return not strike.roll or total_of(scene, strike.roll) >= total_needed(attack, strike)


def is_deflected(scene: Scene, strike: Strike) -> bool:
    """Return whether someone has parried the strike."""
    return strike.parried_on_paper or any(
        wins_opposed(
            scene,
            scene[Roll].get_or_create(parry).character or 0,
            total_of(scene, parry),
            strike.attacker,
            total_of(scene, strike.roll),
        )
        for parry in strike.parries
    )
