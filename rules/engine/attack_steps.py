"""An attack as steps: the swing, the blow, and the tests that follow a hit."""

from rules.checks.rolling import settle_open_roll
from rules.combat import attacks, hits
from rules.combat.order import can_act
from rules.engine.death_steps import death_step_for
from rules.errors import RuleError
from rules.model.attack import Attack
from rules.model.deed_state import DeedState, News
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.steps import (
    AmendStep,
    AttackRollStep,
    AttackStep,
    DamageStep,
    HitStep,
    Prompt,
    ReactionStep,
    Step,
    ThreatStep,
    deed_steps,
)
from rules.names import slug

ROLL = "roll"


def attack_of(scene: Scene, step: AttackStep) -> Attack:
    attack = scene[Attack].get(step.attack)
    if attack is None:
        raise RuleError("That attack was undone.")
    return attack


def opening_steps(scene: Scene, attack: Attack) -> list[Step]:
    """Anyone who shields a target is asked before the dice."""
    shields = [each for index in range(len(attack.strikes)) for each in _protectors(scene, attack, index, "shield")]
    threats = (ThreatStep(attack=attack.id, strike=index, on="targeted") for index in range(len(attack.strikes)))
    return [*shields, *threats, AttackRollStep(attack=attack.id)]


def claim_damage(scene: Scene, attack: Attack) -> list[Step]:
    """Close the attack's amendments. Anyone who parries is asked, and then each hit lands."""
    hitting = [index for index, strike in enumerate(attack.strikes) if attacks.is_hit(scene, attack, strike)]
    if attack.claimed or not hitting:
        raise RuleError("That damage has been rolled." if attack.claimed else "That attack has not hit.")
    attack.claimed = True
    for strike in attack.strikes:
        settle_open_roll(scene, strike.attacker, strike.roll)
    steps: list[Step] = []
    for index in hitting:
        steps += _protectors(scene, attack, index, "parry") if attack.strikes[index].roll else ()
        steps += [ThreatStep(attack=attack.id, strike=index, on="incoming"), DamageStep(attack=attack.id, strike=index)]
    return steps


def _protectors(scene: Scene, attack: Attack, index: int, how: str) -> list[ReactionStep]:
    strike, found = attack.strikes[index], []
    for target in filter(None, (scene.read_or_none(aim.target) for aim in strike.aims if not aim.decoy)):
        for effect in target.effects:
            place = scene[Combatant].read_or_none(effect.source)
            if (
                effect.reaction
                and effect.reaction == how
                and place
                and can_act(scene, place)
                and place.id != strike.attacker
            ):
                found.append(
                    ReactionStep(
                        attack=attack.id, strike=index, how=effect.reaction, reactor=place.id, subject=target.id
                    )
                )
    return found


def cue_threat(scene: Scene, step: ThreatStep, _answer: str | None) -> list[object]:
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if step.on == "targeted" or (attack.claimed and not (strike.dealt or attacks.is_deflected(scene, strike))):
        attacks.cue_strike(scene, attack, strike, None, step.on)
    return []


def ask_facts(scene: Scene, step: AttackRollStep) -> Prompt | None:
    """Only where the table could say something that would change the test."""
    attack = attack_of(scene, step)
    facts = attacks.facts_for_test(scene, attack)
    if not facts:
        return None
    first = attack.strikes[0]
    choices = {ROLL: "Roll"} | {slug(fact): fact for fact in facts[:20]}
    title = f"{first.name} attacks {first.aims[0].name}"
    return Prompt(attack.user, title, ["Tap what is true, then roll.", *attack.facts], choices, public=True)


def roll_attack(scene: Scene, step: AttackRollStep, answer: str | None) -> list[object]:
    attack = attack_of(scene, step)
    if answer not in (None, ROLL):
        attack.facts += (fact for fact in attacks.facts_for_test(scene, attack) if slug(fact) == answer)
        return [step]
    foiled = any(aim.foiled for strike in attack.strikes for aim in strike.aims)
    attacks.roll_strikes(scene, attack)
    if not attack.strikes:
        scene[Attack].remove(attack.id)
        return [] if foiled else [News(text="Someone has fallen or left, so the attack is not made.")]
    # With no test there is nothing to amend, so the damage need not wait for a tap.
    return [
        attack,
        *(() if attacks.needs_a_test(attack) or hits.facts_for_damage(scene, attack) else claim_damage(scene, attack)),
    ]


def resolve_hit(scene: Scene, step: HitStep, _answer: str | None) -> list[object]:
    attack = scene[Attack].get(step.attack)
    if attack is None or attack.claimed:
        return []
    [strike] = attack.strikes
    if attacks.is_hit(scene, attack, strike):
        return [*claim_damage(scene, attack)]
    if step.last:
        return [attack]
    amend = AmendStep(attack=attack.id, roll=strike.roll, needs=attacks.total_needed(attack, strike))
    return [amend, HitStep(attack=attack.id, last=True)]


def land_strike(scene: Scene, step: DamageStep, _answer: str | None) -> list[object]:
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if strike.dealt or not attack.claimed:
        return []
    strike.dealt = True
    aims = [aim for aim in strike.aims if scene.read_or_none(aim.target)]
    if not (aims and scene.read_or_none(strike.attacker)):
        return [attack, News(text=f"{strike.name if aims else 'The target'} has left the fight.")]
    if attacks.is_deflected(scene, strike):
        return [attack]
    results: list[object] = [attack]
    amount = hits.deal_damage(scene, attack, strike)
    attacks.cue_strike(scene, attack, strike, "hit", "struck")
    maneuvers = [scene.catalogue.maneuvers[key] for key in dict.fromkeys(attack.maneuvers)]
    values = {"damage-dealt": amount, "result": max(0, attacks.total_of(scene, strike.roll)) if strike.roll else 0}
    for aim in (aim for aim in aims if not (aim.foiled or aim.decoy)):
        for entry in filter(None, (attack.spell, *maneuvers)):
            work = DeedState(
                name=entry.name, actor=strike.attacker, source=strike.attacker, target=aim.target, values=values
            )
            work.attack, work.strike, work.bond = attack.id, step.strike, attack.bond if entry is attack.spell else None
            results += deed_steps(entry.do, work)
    if (more := sum(each.extra_attacks for each in maneuvers)) and (place := scene[Combatant].get(strike.attacker)):
        place.extra_actions += more
        results.append(News(text=f"{strike.name} can attack again."))
    return [*results, *(death_step_for(scene, aim.target) for aim in aims if aim.save and aim.save.deadly)]
