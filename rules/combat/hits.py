"""The damage that a hit deals."""

from collections import Counter

from rules.character.minions import fall_report
from rules.character.timed_effects import end_effects, use_up_effects
from rules.character.wounds import reduction_of, take_damage
from rules.checks.rolling import throw_pool
from rules.combat.attacks import is_hit, situation_in
from rules.dice.pool import Pool
from rules.dice.throw import Throw
from rules.errors import RuleError
from rules.model.attack import Aim, Attack, Strike
from rules.model.creatures import Creature, Guest, is_group
from rules.model.deed_state import TriggerEvent
from rules.model.effects import RollEffect
from rules.model.events import DoubleDestroyed
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import Stat
from rules.modifiers.applicable import special_rule
from rules.modifiers.cache import read_only
from rules.modifiers.health import full_health
from rules.modifiers.stats import facts_about
from rules.modifiers.weapons import WeaponDamage, damage_of


def damage_in(scene: Scene, attack: Attack, strike: Strike, aim: Aim) -> WeaponDamage | None:
    """Return a strike's damage pool against one target, or None for a spell that deals no damage."""
    dice = attack.spell.attack.damage if attack.spell and attack.spell.attack else None
    if attack.spell and dice is None:
        return None
    situation = situation_in(scene, attack, strike, aim, defending=False)
    damage = damage_of(scene, scene.read(strike.attacker), attack.weapon, situation, dice)
    for key, times in Counter(attack.maneuvers).items():
        maneuver = scene.catalogue.maneuvers[key]
        bonuses = (effect.add for effect in maneuver.effects if isinstance(effect, RollEffect))
        damage.influence.modifiers += (Modifier(maneuver.name, Pool().plus(add, times)) for add in bonuses)
    if attack.boost:
        damage.influence.modifiers.append(Modifier(*attack.boost))
    return damage


@read_only
def facts_for_damage(scene: Scene, attack: Attack) -> list[str]:
    """Return the facts that would change the attack's damage, whether or not the table has stated them."""
    unsaid, facts = attack.model_copy(update={"facts": []}), []
    for strike in attack.strikes:
        if not (scene.read_or_none(strike.attacker) and is_hit(scene, attack, strike)):
            continue
        for aim in strike.aims:
            if (target := scene.read_or_none(aim.target)) and (damage := damage_in(scene, unsaid, strike, aim)):
                situation = situation_in(scene, unsaid, strike, aim, defending=True)
                facts += damage.influence.facts + facts_about(scene, target, Stat.REDUCTION, situation)
    return list(dict.fromkeys(facts))


def deal_damage(scene: Scene, attack: Attack, strike: Strike) -> int:
    """Roll and deal a strike's damage, and return each target's share before reduction.

    The order is to roll, add bonuses, split, halve, and only then subtract reduction.
    """
    attacker = scene.creature(strike.attacker)
    aims = [aim for aim in strike.aims if scene.read_or_none(aim.target) and not aim.foiled]
    # One roll serves two targets, so a bonus counts only if it holds against both.
    damages = [damage for aim in aims if (damage := damage_in(scene, attack, strike, aim))]
    if not damages:
        return 0
    damage = min(damages, key=lambda each: each.pool.worth)
    strike.pool, strike.basis, strike.modifiers = damage.pool, damage.basis, damage.influence.modifiers
    strike.damage = roll_damage(scene, attacker, damage)
    kinds = {scene.catalogue.maneuvers[key].damage for key in attack.maneuvers}
    amount = max(0, strike.damage.total) // len(strike.aims)
    if "half" in kinds:
        amount //= 2
    if "none" in kinds:
        return amount
    for aim in aims:
        aim.amount = amount
        if not isinstance(target := scene.creature(aim.target), Guest):
            _wound_target(scene, attack, strike, aim, target, amount)
    return amount


def roll_damage(scene: Scene, dealer: Creature, damage: WeaponDamage) -> Throw:
    """Roll a damage pool, and use up the effects that last for one roll."""
    thrown = throw_pool(scene, damage.pool, damage.influence)
    use_up_effects(dealer, damage.influence.modifiers)
    if thrown.exploded:
        scene.cues.append(TriggerEvent("exploded", dealer.id, amount=thrown.exploded))
    return thrown


def is_piercing(scene: Scene, attack: Attack, strike: Strike, aim: Aim) -> bool:
    """Return whether a strike ignores its target's damage reduction."""
    situation = situation_in(scene, attack, strike, aim, defending=False)
    return bool(
        any(scene.catalogue.maneuvers[key].pierces for key in attack.maneuvers)
        or (attack.spell and attack.spell.attack and attack.spell.attack.pierces)
        or special_rule(scene, scene.read(strike.attacker), "pierces", situation)
    )


def _wound_target(scene: Scene, attack: Attack, strike: Strike, aim: Aim, target: Creature, amount: int) -> None:
    """Deal damage to an aim's target or their double, and note the outcome on the aim."""
    situation = situation_in(scene, attack, strike, aim, defending=True)
    pierces = is_piercing(scene, attack, strike, aim)
    if aim.decoy:
        aim.reduction = 0 if pierces else reduction_of(scene, target, situation)
        if amount > aim.reduction:
            end_effects(scene, target.id, lambda effect: bool(effect.bond and effect.bond.id == aim.decoy))
            attack.news.append(DoubleDestroyed(who=target.mention))
        return
    result = take_damage(scene, target, amount, reduce=not pierces, situation=situation)
    whole = full_health(scene, target)
    aim.reduction, aim.state, aim.save, aim.halved_by = result.reduction, result.state, result.save, result.halved_by
    aim.health = max(0, whole - target.damage), whole
    if is_group(target) and result.fell:
        aim.bodies = 0
        attack.news.append(fall_report(target, result.fell))


def state_facts(scene: Scene, attack: Attack, facts: tuple[str, ...]) -> None:
    """Record which of the facts that would change an attack's damage are true, until that damage is rolled."""
    if attack.claimed:
        raise RuleError("That damage has been rolled.")
    offered = facts_for_damage(scene, attack)
    settled = [fact for fact in attack.facts if fact not in offered]
    attack.facts = settled + [fact for fact in facts if fact in offered]
