"""An attack as steps: the swing, the blow, and the tests that follow a hit."""

from contextlib import suppress

from rules.character.conditions import add_malady
from rules.checks.rolling import settle
from rules.checks.treating import possible_conditions
from rules.combat import attacks, blows
from rules.combat.actions import apply
from rules.combat.enemies import resistance_tn
from rules.combat.order import can_act
from rules.combat.testing import roll_check
from rules.errors import RuleError
from rules.model.attack import Attack
from rules.model.checks import Check
from rules.model.creatures import Creature, Enemy, Guest
from rules.model.fight import Combatant
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import Amend, Blow, OfAnAttack, Reaction, Step, Struggle, Swing
from rules.model.traits import Attribute, Contest
from rules.modifiers.weapons import MELEE
from rules.play.dying import fate_of

DISEASE = "Grave rot"


def attack_of(scene: Scene, step: OfAnAttack) -> Attack:
    attack = scene[Attack].get(step.attack)
    if attack is None:
        raise RuleError("That attack was undone.")
    return attack


def opening(scene: Scene, attack: Attack) -> list[Step]:
    """Anyone who shields a target is asked before the dice."""
    shields = [each for index in range(len(attack.strikes)) for each in _protectors(scene, attack, index, "shield")]
    return [*shields, Swing(attack=attack.id)]


def claim_damage(scene: Scene, attack: Attack) -> list[Step]:
    """Close the attack's amendments. Anyone who parries is asked, and then each hit lands."""
    hitting = [index for index, strike in enumerate(attack.strikes) if attacks.hits(scene, attack, strike)]
    if attack.claimed or not hitting:
        raise RuleError("That damage has been rolled." if attack.claimed else "That attack has not hit.")
    attack.claimed = True
    for strike in attack.strikes:
        settle(scene, strike.attacker, strike.roll)
    steps: list[Step] = []
    for index in hitting:
        steps += [*_protectors(scene, attack, index, "parry"), Blow(attack=attack.id, strike=index)]
    return steps


def _protectors(scene: Scene, attack: Attack, index: int, how: str) -> list[Reaction]:
    strike, found = attack.strikes[index], []
    for target in filter(None, (scene.find(aim.target) for aim in strike.aims)):
        for effect in target.effects:
            place = scene[Combatant].glance(effect.source)
            if (
                effect.reaction
                and effect.reaction == how
                and place
                and can_act(scene, place)
                and place.id != strike.attacker
            ):
                found.append(
                    Reaction(attack=attack.id, strike=index, how=effect.reaction, reactor=place.id, subject=target.id)
                )
    return found


def never_asks(_scene: Scene, _step: Step) -> None:
    return None


def swing(scene: Scene, step: Swing, _answer: str | None) -> list[object]:
    attack = attack_of(scene, step)
    attacks.swing(scene, attack)
    if attack.strikes:
        return [attack]
    scene[Attack].remove(attack.id)
    return []


def blow(scene: Scene, step: Blow, _answer: str | None) -> list[object]:
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if strike.dealt or not attack.claimed:
        return []
    strike.dealt = True
    if scene.find(strike.attacker) is None:
        strike.events.append(f"{strike.name} has left the fight.")
        return [attack]
    if attacks.is_deflected(scene, strike):
        return [attack]
    blows.deal_damage(scene, attack, strike)
    attacker, following = scene.creature(strike.attacker), []
    contests: list[str | None] = [key for key in attack.maneuvers if scene.catalogue.maneuvers[key].contest]
    for aim in strike.aims:
        wounded = aim.amount is not None and aim.amount > aim.reduction
        infects = wounded and attack.weapon.skill == MELEE and _handler(scene, attacker) == "infect"
        if scene.find(aim.target):
            following += [
                Struggle(attack=attack.id, strike=step.strike, subject=aim.target, maneuver=key)
                for key in contests + [None] * infects
            ]
    return [attack, *following, *(fate_of(scene, aim.target) for aim in strike.aims if aim.save and aim.save.deadly)]


def _handler(scene: Scene, creature: Creature) -> str | None:
    talent = creature.nature.undead if isinstance(creature, Enemy) else None
    return scene.catalogue.undead[talent].handler if talent else None


def struggle(scene: Scene, step: Struggle, _answer: str | None) -> list[object]:
    """The first time it rolls, and comes back after any amendments. The second time it applies the outcome."""
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    attacker, target = scene.find(strike.attacker), scene.find(step.subject)
    if attacker is None or target is None or not strike.dealt:
        return []
    if isinstance(target, Guest):
        strike.events.append(f"✋ {target.name} tests Strength on paper.")
        return [attack]
    if not step.rolls:
        return [attack, *_roll_struggle(scene, attack, step, attacker, target)]
    rolls = [scene[Roll].of(key) for key in step.rolls]
    if step.maneuver is None:
        strike.events.append(_infect(scene, target, rolls[0]))
        return [attack]
    maneuver, (mine, theirs) = scene.catalogue.maneuvers[step.maneuver], (roll.throws[0].total for roll in rolls)
    for application in maneuver.applies if mine > theirs else ():
        apply(scene, application, attacker, target)
    outcome = f"is {maneuver.applies[0].name}" if mine > theirs else "holds"
    strike.events.append(f"Strength {mine} against {theirs}: {target.name} {outcome}.")
    if mine > theirs and isinstance(target, Enemy) and maneuver.applies[0].drops_weapon:
        strike.events.append("✋ What that does to its attacks is the GM's to say.")
    return [attack]


def _roll_struggle(scene: Scene, attack: Attack, step: Struggle, attacker: Creature, target: Creature) -> list[Step]:
    if step.maneuver is None:
        check = Check(attribute=Attribute.STRENGTH, contest=Contest.RESISTANCE)
        rolls = [roll_check(scene, target, check, tn=resistance_tn(attacker.power)).id]
        amends = [Amend(attack=attack.id, roll=rolls[0])]
    else:
        check = Check(attribute=Attribute.STRENGTH, contest=Contest.OPPOSED)
        rolls = [roll_check(scene, each, check).id for each in (attacker, target)]
        amends = [Amend(attack=attack.id, roll=rolls[n], rival=rolls[1 - n], wins_ties=bool(n)) for n in (0, 1, 0)]
    attack.rolls += rolls
    return [*amends, step.model_copy(update={"rolls": rolls})]


def _infect(scene: Scene, target: Creature, roll: Roll) -> str:
    result = f"Threshold {roll.threshold[1]}" if roll.threshold else f"Strength {roll.throws[0].total}"
    if roll.succeeded:
        return f"{target.name} resists a disease, with {result}."
    holds = next(iter(possible_conditions(scene, target) + target.conditions), "")
    name = next(
        name
        for n in range(1, 99)
        if (name := DISEASE + f" {n}" * (n > 1)) not in (each.name for each in target.maladies)
    )
    with suppress(RuleError):
        add_malady(scene, target, name, holds)
        return f"{target.name} catches {name} with {result}, and is {holds} until cured."
    return f"{target.name} can catch no more disease."
