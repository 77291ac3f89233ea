"""Declaring an attack and rolling it."""

import re
from collections import Counter
from itertools import cycle
from typing import NamedTuple

from rules.character.gear import find_weapon
from rules.combat.actions import permit, spend_action
from rules.combat.enemies import CLAWS, MISSILES
from rules.combat.testing import roll_check
from rules.dice.pool import Pool
from rules.errors import RuleError, within
from rules.model.attack import Aim, Attack, Strike
from rules.model.catalogue import Catalogue
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Enemy, Guest
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item
from rules.model.roll import Modifier, Roll
from rules.model.scene import Scene
from rules.model.traits import Stat
from rules.modifiers.amounts import rank
from rules.modifiers.sources import Situation
from rules.modifiers.stats import stat
from rules.modifiers.weapons import MELEE, RANGED, weapon_attribute
from rules.names import TEXT_LIMIT, clean, pick

UNARMED = Item(name="Unarmed", weapon="small", skill=MELEE, emphasis="Brawling")
STACK_LIMIT = 10
_EXAMPLE = "/attack target:Ogre maneuver:Feint, Increased Damage x2"


class Plan(NamedTuple):
    attackers: list[Creature]
    targets: list[Creature]
    """Shared out among a group's members in turn."""
    weapon: Item
    maneuvers: list[str]
    order: bool = False
    free: bool = False


class _Keyed(NamedTuple):
    name: str
    key: str


def find_maneuver(catalogue: Catalogue, text: str) -> str:
    return pick(text, [_Keyed(each.name, key) for key, each in catalogue.maneuvers.items()], "maneuver", _EXAMPLE).key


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
        return [CLAWS, MISSILES]
    held = [item for item in creature.gear if item.weapon and item.carried]
    held.sort(
        key=lambda item: (
            not item.equipped,
            item.weapon == "small",
            -rank(creature, weapon_attribute(scene, creature, item)),
        )
    )
    # A stowed weapon is used only if it is named.
    return [*held, UNARMED] if held and held[0].equipped else [UNARMED, *held]


def weapon_named(scene: Scene, creature: Creature, name: str | None) -> Item:
    options = weapons_of(scene, creature)
    if name is None:
        return options[0]
    if isinstance(creature, Character) and name.strip().lower() != UNARMED.name.lower():
        return find_weapon(creature, name)
    return pick(name, options, "way to attack", "/attack target:Mara weapon:Ranged")


def raises(scene: Scene, attacker: Creature, weapon: Item, maneuvers: list[str]) -> list[Modifier]:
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


def declare_attack(scene: Scene, user: int, plan: Plan, *, by_gm: bool) -> Attack:
    _check(scene, plan)
    first = plan.attackers[0]
    fight = scene[Fight].of(scene[Combatant].of(first.id).fight)
    attack = Attack(
        id=scene.new_id(), user=user, fight=fight.id, turn_id=fight.turn_id, strikes=[], weapon=plan.weapon.model_copy()
    )
    attack.maneuvers, attack.order, attack.raises = (
        plan.maneuvers,
        plan.order,
        raises(scene, first, plan.weapon, plan.maneuvers),
    )
    targets = cycle(plan.targets)
    for attacker in plan.attackers:
        attack.notes = permit(scene, scene[Combatant].of(attacker.id), plan.maneuvers, attacking=True, by_gm=by_gm)
        if not plan.free:
            spend_action(scene, attacker.id, plan.maneuvers)
        aims = [aim_at(next(targets)) for _ in range(targets_each(scene, plan.maneuvers))]
        attack.strikes.append(
            Strike(attacker=attacker.id, name=attacker.name, hidden=isinstance(attacker, Enemy), aims=aims)
        )
    attack.notes += ["A free attack"] * plan.free
    talents = (scene.catalogue.talents[key] for key in getattr(first, "talents", ()))
    if by_hand := [talent.name for talent in talents if talent.by_hand]:
        attack.notes.append(f"✋ Not wholly applied: {', '.join(by_hand[:5])}")
    return scene[Attack].add(attack)


def _check(scene: Scene, plan: Plan) -> None:
    first = plan.attackers[0]
    if isinstance(first, Guest):
        raise RuleError(
            f"{first.name} has no sheet. Roll the pool, and the GM deals the damage.",
            "/roll 5k3",
            "/character new name:Mara",
        )
    if not plan.weapon.carried:
        raise RuleError(
            f"{first.name} is not carrying the {plan.weapon.label}.", f"/gear equip item:{plan.weapon.label}"
        )
    families = Counter(scene.catalogue.maneuvers[key].variant_of or key for key in plan.maneuvers)
    for key, times in families.items():
        maneuver = scene.catalogue.maneuvers[key]
        if maneuver.tn is None:
            raise RuleError(
                f"{maneuver.name} is an action of its own, not part of an attack.", f"/maneuver name:{maneuver.name}"
            )
        if times > (STACK_LIMIT if maneuver.stacks else 1):
            raise RuleError(f"{maneuver.name} cannot be added that many times.", _EXAMPLE)
    needed, distinct = targets_each(scene, plan.maneuvers), len({target.id for target in plan.targets})
    if not needed <= distinct == len(plan.targets) <= needed * len(plan.attackers):
        raise RuleError(
            f"That attack needs {'one target' if needed == 1 else 'two targets'} for each attacker.",
            "/attack target:Ogre, Wolf maneuver:Cleave",
        )
    for target in plan.targets:
        if isinstance(target, Enemy) and target.hazard:
            raise RuleError(f"{target.name} is a hazard, and cannot be attacked.", "/fight show")
        if any(target.id == attacker.id for attacker in plan.attackers):
            raise RuleError(f"{target.name} cannot attack themselves.", "/fight show")


def aim_at(target: Creature) -> Aim:
    return Aim(target=target.id, name=target.name, hidden=isinstance(target, Enemy))


def swing(scene: Scene, attack: Attack) -> None:
    """Fix each target's Defense as it stands, and roll."""
    weapon = attack.weapon
    # Someone may have left while a reaction was awaited.
    attack.strikes = [s for s in attack.strikes if all(map(scene.find, (s.attacker, *(aim.target for aim in s.aims))))]
    for strike in attack.strikes:
        situation = Situation(facts=["ranged"] * (weapon.skill == RANGED), versus=strike.attacker)
        for aim in strike.aims:
            if not isinstance(target := scene.creature(aim.target), Guest):
                defense = stat(scene, target, Stat.DEFENSE, situation=situation)
                aim.defense, aim.basis, aim.modifiers = defense.value, defense.basis, defense.modifiers
        check = Check(skill=weapon.skill or MELEE, weapon=weapon, versus=strike.aims[0].target)
        roll = roll_check(scene, scene.creature(strike.attacker), check, order=attack.order)
        roll.attack, strike.roll = attack.id, roll.id
        attack.rolls.append(roll.id)


def total_of(scene: Scene, roll: int) -> int:
    return scene[Roll].of(roll).throws[0].total


def hits(scene: Scene, attack: Attack, strike: Strike) -> bool:
    """A strike at two must hit both. One at a paper sheet counts, since the table judges it."""
    return all(
        aim.defense is None or total_of(scene, strike.roll) >= aim.defense + attack.raised_by for aim in strike.aims
    )


def is_deflected(scene: Scene, strike: Strike) -> bool:
    return strike.parried_on_paper or any(
        total_of(scene, parry) > total_of(scene, strike.roll) for parry in strike.parries
    )
