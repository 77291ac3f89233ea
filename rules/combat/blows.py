"""What a hit does."""

from rules.character.timed import use_up
from rules.character.wounds import wound
from rules.combat.actions import apply
from rules.dice.throw import throw
from rules.model.attack import Attack, Strike
from rules.model.creatures import Creature, Enemy, Guest
from rules.model.effects import RollEffect
from rules.model.fight import Combatant
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import Origin, State
from rules.modifiers.stats import full_health, state
from rules.modifiers.weapons import damage_of


def facts_about(scene: Scene, target: Creature) -> set[str]:
    """What the table would otherwise be asked, since a fight knows it."""
    place = scene[Combatant].glance(target.id)
    known = {
        "The target is Bloodied": state(scene, target) in (State.BLOODIED, State.DOWN),
        "The target is Surprised": "surprised" in target.afflictions or (place is not None and place.surprised),
        "The target is an animal": isinstance(target, Enemy) and target.nature.origin == Origin.ANIMAL,
    }
    return {fact for fact, true in known.items() if true}


def deal_damage(scene: Scene, attack: Attack, strike: Strike) -> None:
    """Roll, add bonuses, split, halve, and only then subtract reduction."""
    attacker = scene.creature(strike.attacker)
    maneuvers = {key: scene.catalogue.maneuvers[key] for key in attack.maneuvers}
    present = [(aim, target) for aim in strike.aims if (target := scene.find(aim.target))]
    if not present:
        strike.events.append("The target has left the fight.")
        return
    damage = damage_of(
        scene, attacker, attack.weapon, list(set.intersection(*(facts_about(scene, target) for _, target in present)))
    )
    for key, maneuver in maneuvers.items():
        bonuses = (effect.add for effect in maneuver.effects if isinstance(effect, RollEffect))
        damage.influence.modifiers += (
            Modifier(maneuver.name, add.plus(add, attack.maneuvers.count(key) - 1)) for add in bonuses
        )
    strike.pool, strike.basis, strike.modifiers = damage.pool, damage.basis, damage.influence.modifiers
    strike.damage = throw(damage.pool, scene.dice, explode=damage.influence.explode)
    use_up(attacker, strike.modifiers)
    kinds = {maneuver.damage for maneuver in maneuvers.values()}
    amount = max(0, strike.damage.total) // len(strike.aims) // (2 if "half" in kinds else 1)
    for aim, target in present:
        if "none" not in kinds:
            aim.amount = amount
        if "none" not in kinds and not isinstance(target, Guest):
            result = wound(scene, target, amount, reduce=not any(maneuver.pierces for maneuver in maneuvers.values()))
            whole = full_health(scene, target)
            aim.reduction, aim.state, aim.save, aim.health = (
                result.reduction,
                result.state,
                result.save,
                (max(0, whole - target.damage), whole),
            )
        for maneuver in maneuvers.values():
            for application in () if maneuver.contest else maneuver.applies:
                apply(scene, application, attacker, target, amount)
                strike.events.append(f"{target.name} is {application.name}.")
    extra = sum(maneuver.extra_attacks for maneuver in maneuvers.values())
    if extra and (place := scene[Combatant].get(attacker.id)):
        place.extra_actions += extra
        strike.events.append(f"{attacker.name} can attack again.")
