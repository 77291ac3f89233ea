"""Declaring an attack and rolling it."""

import re
from collections import Counter
from itertools import cycle
from typing import NamedTuple

from rules.character.gear import equip, find_weapon
from rules.character.timed_effects import break_effects
from rules.checks.called_tests import wins_opposed
from rules.combat.actions import Intent, permit, spend_action
from rules.combat.creature_checks import pool_for, roll_check
from rules.combat.enemies import CLAWS, MISSILES
from rules.dice.notation import FLAT_LIMIT
from rules.dice.pool import Pool
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.attack import Aim, Attack, Strike
from rules.model.catalogue import Catalogue, Spell
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Enemy, Guest, Summon
from rules.model.deed_state import TriggerEvent
from rules.model.deeds import TriggerName
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item
from rules.model.roll import Modifier, Roll
from rules.model.scene import Scene
from rules.model.timed_effects import Casting
from rules.model.traits import Stat, State
from rules.model.when import Tag
from rules.modifiers.amounts import rank
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.health import state
from rules.modifiers.held_entries import limit_bonus
from rules.modifiers.stats import facts_about, stat
from rules.modifiers.weapons import MELEE, RANGED, weapon_attribute
from rules.names import TEXT_LIMIT, clean, pick, pick_key

UNARMED = Item(name="Unarmed", weapon="small", skill=MELEE, emphasis="Brawling", metal=False)
SUMMONED_ARMS = [
    *(Item(name=f"{size.capitalize()} weapon", weapon=size, skill=MELEE) for size in ("hand", "large", "small")),
    Item(name="Ranged weapon", weapon="hand", skill=RANGED),
]
STACK_LIMIT = 10
_EXAMPLE = Hint.ATTACK_WITH_MANEUVERS


class AttackPlan(NamedTuple):
    attackers: list[Creature]
    targets: list[Creature]
    """Shared out among a group's members in turn."""
    weapon: Item
    maneuvers: list[str]
    order: bool = False
    free: bool = False
    spell: Spell | None = None
    bond: Casting | None = None
    boost: tuple[str, Pool] | None = None


def find_maneuver(catalogue: Catalogue, text: str) -> str:
    return pick_key(text, catalogue.maneuvers.items(), "maneuver", _EXAMPLE)


def read_maneuvers(catalogue: Catalogue, text: str) -> list[str]:
    """A list such as “feint, increased damage x2”."""
    keys = []
    for part in re.split(
        r"[;+&]|,(?! ?large)| and ",
        clean(text, "The maneuvers", _EXAMPLE, TEXT_LIMIT).strip(" ,."),
        flags=re.IGNORECASE,
    ):
        name, times = re.fullmatch(r"(.*?)(?: ?[x×]? ?(\d+))?", part.strip(), re.IGNORECASE).groups()  # type: ignore[union-attr]
        keys += [find_maneuver(catalogue, name)] * within(
            int(times or 1), 1, STACK_LIMIT, "A maneuver's count", _EXAMPLE
        )
    return keys


def weapons_of(scene: Scene, creature: Creature) -> list[Item]:
    """What they could attack with, the usual one first."""
    if not isinstance(creature, Character):
        return SUMMONED_ARMS if isinstance(creature, Summon) else [CLAWS, MISSILES]
    borne = [item for item in creature.gear if item.weapon and item.carried]
    borne.sort(
        key=lambda item: (
            not item.equipped,
            item.weapon == "small",
            -rank(scene, creature, weapon_attribute(scene, creature, item)),
        )
    )
    # A stowed weapon is used only if it is named.
    return [*borne, UNARMED] if borne and borne[0].equipped else [UNARMED, *borne]


def melee_weapon(scene: Scene, creature: Creature) -> Item:
    """What is to hand for an attack out of turn."""
    at_hand = (each for each in weapons_of(scene, creature) if each.equipped or each.weight is None)
    return next(each for each in at_hand if each.skill == MELEE)


def weapon_named(scene: Scene, creature: Creature, name: str | None) -> Item:
    options = weapons_of(scene, creature)
    if name is None:
        return options[0]
    if isinstance(creature, Character) and name.strip().lower() != UNARMED.name.lower():
        return find_weapon(creature, name)
    return pick(name, options, "way to attack", Hint.ATTACK_AT_RANGE)


def tn_raises(scene: Scene, attacker: Creature, weapon: Item, maneuvers: list[str]) -> list[Modifier]:
    found = []
    for key, times in Counter(maneuvers).items():
        maneuver = scene.catalogue.maneuvers[key]
        found.append(
            Modifier(maneuver.name + (f" ×{times}" if times > 1 else ""), Pool(flat=(maneuver.tn or 0) * times))
        )
    situation = Situation(test=weapon.skill, emphasis=weapon.emphasis)
    for which, times in ((Stat.MANEUVERS, min(1, len(found))), (Stat.EACH_MANEUVER, len(found))):
        eased = stat(scene, attacker, which, situation=situation).modifiers if times else []
        found += (Modifier(modifier.label, Pool().plus(modifier.pool, -times)) for modifier in eased)
    return found


def targets_each(scene: Scene, maneuvers: list[str]) -> int:
    return max((scene.catalogue.maneuvers[key].targets for key in maneuvers), default=1)


def declare_attack(scene: Scene, user: int, plan: AttackPlan, *, by_gm: bool) -> Attack:
    _check(scene, plan)
    first, each = plan.attackers[0], targets_each(scene, plan.maneuvers)
    drawn = [] if plan.free else _draw(first, plan.weapon)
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
        **{name: getattr(plan, name) for name in ("maneuvers", "order", "spell", "bond", "boost")},
    )
    targets = cycle(plan.targets)
    for attacker in plan.attackers:
        for _ in range(len(plan.targets) // each if plan.spell else 1):
            aims = [aim_at(next(targets)) for _ in range(each)]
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
    attack.notes += drawn + ["A free attack"] * plan.free
    return scene[Attack].add(attack)


def _draw(attacker: Creature, weapon: Item) -> list[str]:
    """A stowed weapon is taken in hand, which may cost a shield. Return a note of that."""
    if not isinstance(attacker, Character) or weapon.equipped or weapon.consumable or weapon not in attacker.gear:
        return []
    stowed = " and ".join(each.label for each in equip(attacker, attacker.gear[attacker.gear.index(weapon)]))
    return [f"Draws the {weapon.label}" + (f", and stows the {stowed}" if stowed else "")]


def _check(scene: Scene, plan: AttackPlan) -> None:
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
            raise RuleError(f"{maneuver.name} cannot be added that many times.", _EXAMPLE)
    needed, distinct = targets_each(scene, plan.maneuvers), len({target.id for target in plan.targets})
    most = needed * (len(plan.attackers) + (limit_bonus(scene.catalogue, first, "targets") if plan.spell else 0))
    if not needed <= distinct == len(plan.targets) <= most or (plan.spell and distinct % needed):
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
    """As the attacker sees it, or the target."""
    weapon, spell = attack.weapon, attack.spell
    tags: list[Tag] = ["attack"]
    tags += ["touch"] if weapon.skill == MELEE or (spell and spell.range == "Close") else []
    tags += ["magic"] if spell and defending else []
    # Only a sheet says what a weapon is made of.
    known = bool(spell) or isinstance(scene.read_or_none(strike.attacker), Character)
    tags += ["metal-weapon"] if known and weapon.metal else []
    versus = strike.attacker if defending else aim.target
    return Situation(
        test=weapon.skill or MELEE,
        facts=attack.facts,
        versus=versus,
        tags=tags,
        unknown=() if known else ["metal-weapon"],
    )


def check_of(scene: Scene, attack: Attack, strike: Strike) -> Check:
    seen = situation_in(scene, attack, strike, strike.aims[0], defending=False)
    return Check(
        skill=seen.test,
        weapon=attack.weapon,
        attack=True,
        boost=attack.boost,
        **{name: getattr(seen, name) for name in ("versus", "facts", "tags", "unknown")},
    )


def remaining_strikes(scene: Scene, attack: Attack) -> list[Strike]:
    """Someone may have left, fallen or been foiled while a reaction was awaited."""
    found = []
    for strike in attack.strikes:
        aims = [aim for aim in strike.aims if scene.read_or_none(aim.target) and not aim.foiled]
        if aims and (attacker := scene.read_or_none(strike.attacker)) and state(scene, attacker) != State.DOWN:
            found.append(strike.model_copy(update={"aims": aims}))
    return found


def needs_a_test(attack: Attack) -> bool:
    return bool(attack.maneuvers) or not (attack.spell and attack.spell.attack and attack.spell.attack.sure)


@read_only
def facts_for_test(scene: Scene, attack: Attack) -> list[str]:
    """What the table could say that would change the test or a Defense."""
    facts = []
    for strike in remaining_strikes(scene, attack) if needs_a_test(attack) else ():
        facts += pool_for(scene, scene.read(strike.attacker), check_of(scene, attack, strike)).influence.facts
        for aim in strike.aims:
            situation = situation_in(scene, attack, strike, aim, defending=True)
            facts += facts_about(scene, scene.read(aim.target), Stat.DEFENSE, situation)
    return list(dict.fromkeys(facts))


def roll_strikes(scene: Scene, attack: Attack) -> None:
    """Fix each target's Defense as it stands, and roll. One attacker's strikes share a test where they can."""
    attack.strikes, attack.swung = remaining_strikes(scene, attack), True
    made: dict[object, int] = {}
    for strike in attack.strikes:
        attacker, check = scene.creature(strike.attacker), check_of(scene, attack, strike)
        for aim in strike.aims:
            if not isinstance(target := scene.read(aim.target), Guest):
                defense = stat(scene, target, Stat.DEFENSE, situation_in(scene, attack, strike, aim, defending=True))
                aim.defense, aim.basis, aim.modifiers = defense.value, defense.basis, defense.modifiers
        if needs_a_test(attack):
            plan = pool_for(scene, attacker, check) if attack.spell else None
            likeness = attacker.id, plan and (plan.pool, plan.influence.explode)
            if likeness not in made:
                roll = roll_check(scene, attacker, check, order=attack.order)
                roll.attack, made[likeness] = attack.id, roll.id
                attack.rolls.append(roll.id)
            strike.roll = made[likeness]
        cue_strike(scene, attack, strike, "attack", "attacked")
        # Only an adventurer can still amend a miss.
        if not (isinstance(attacker, Character) or is_hit(scene, attack, strike)):
            cue_strike(scene, attack, strike, None, "enemy-failed")


def cue_strike(
    scene: Scene, attack: Attack, strike: Strike, attackers: TriggerName | None, targets: TriggerName | None
) -> None:
    """Tell both sides' triggers. A double has none."""
    for aim in strike.aims:
        for on, holder, defending in ((attackers, strike.attacker, False), (targets, aim.target, True)):
            seen = situation_in(scene, attack, strike, aim, defending=defending)
            if on and not (aim.foiled or aim.decoy):
                scene.cues.append(TriggerEvent(on, holder, seen.versus, seen.test, tuple(seen.tags), aim.amount or 0))


def total_of(scene: Scene, roll: int) -> int:
    return scene[Roll].get_or_create(roll).throws[0].total


def total_needed(attack: Attack, strike: Strike) -> int:
    """A strike at two must hit both. One at a paper sheet counts, since the table judges it."""
    return max((aim.defense + attack.raised_by for aim in strike.aims if aim.defense is not None), default=-FLAT_LIMIT)


def is_hit(scene: Scene, attack: Attack, strike: Strike) -> bool:
    return not strike.roll or total_of(scene, strike.roll) >= total_needed(attack, strike)


def is_deflected(scene: Scene, strike: Strike) -> bool:
    return strike.parried_on_paper or any(
        wins_opposed(
            scene,
            scene[Roll].get_or_create(key).character or 0,
            total_of(scene, key),
            strike.attacker,
            total_of(scene, strike.roll),
        )
        for key in strike.parries
    )
