"""An attack as steps: the reactions before it, its roll, its damage, and the deeds that follow a hit."""

from typing import Literal

from rules.checks.rolling import settle_open_roll
from rules.combat import attacks, hits
from rules.combat.order import can_act
from rules.engine.death_steps import death_step_for
from rules.engine.results import Results
from rules.errors import RuleError
from rules.model.attack import Attack
from rules.model.deed_state import DeedState
from rules.model.events import AttackCalledOff, ExtraAttackEarned, LeftBeforeDamage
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
    """Return the attack that a step belongs to, and refuse if it has been undone."""
    attack = scene[Attack].get(step.attack)
    if attack is None:
        raise RuleError("That attack was undone.")
    return attack


def opening_steps(scene: Scene, attack: Attack) -> list[Step]:
    """Return the steps that take a declared attack up to its roll. Anyone who shields a target is asked first."""
    shields = [each for index in range(len(attack.strikes)) for each in _protectors(scene, attack, index, "shield")]
    threats = (ThreatStep(attack=attack.id, strike=index, on="targeted") for index in range(len(attack.strikes)))
    return [*shields, *threats, AttackRollStep(attack=attack.id)]


def claim_damage(scene: Scene, attack: Attack) -> list[Step]:
    """Close the attack's amendments, and return the steps that offer each parry and land each hit."""
    hitting = [index for index, strike in enumerate(attack.strikes) if attacks.is_hit(scene, attack, strike)]
    if attack.claimed or not hitting:
        raise RuleError("That damage has been rolled." if attack.claimed else "That attack has not hit.")
    attack.claimed = True
    for strike in attack.strikes:
        settle_open_roll(scene, strike.attacker, strike.roll)
    steps: list[Step] = []
    for index in hitting:
        if attack.strikes[index].roll:
            steps += _protectors(scene, attack, index, "parry")
        steps += [ThreatStep(attack=attack.id, strike=index, on="incoming"), DamageStep(attack=attack.id, strike=index)]
    return steps


def _protectors(scene: Scene, attack: Attack, index: int, how: Literal["shield", "parry"]) -> list[ReactionStep]:
    """Return a reaction for each combatant who could protect a target of one strike in that way."""
    strike, reactions = attack.strikes[index], []
    for target in filter(None, (scene.read_or_none(aim.target) for aim in strike.aims if not aim.decoy)):
        for effect in target.effects:
            place = scene[Combatant].read_or_none(effect.source) if effect.reaction == how else None
            if place and can_act(scene, place) and place.id != strike.attacker:
                reactions.append(
                    ReactionStep(attack=attack.id, strike=index, how=how, reactor=place.id, subject=target.id)
                )
    return reactions


def cue_threat(scene: Scene, step: ThreatStep) -> Results:
    """Let the triggers of a strike's targets answer it, before its roll or before its damage."""
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if step.on == "targeted" or (attack.claimed and not (strike.dealt or attacks.is_deflected(scene, strike))):
        attacks.cue_strike(scene, attack, strike, None, step.on)
    return []


def ask_facts(scene: Scene, step: AttackRollStep) -> Prompt | None:
    """Ask which facts are true, if the table could say something that would change the test or a Defense."""
    attack = attack_of(scene, step)
    facts = attacks.facts_for_test(scene, attack)
    if not facts:
        return None
    first = attack.strikes[0]
    choices = {ROLL: "Roll"} | {slug(fact): fact for fact in facts[:20]}
    title = f"{first.name} attacks {first.aims[0].name}"
    return Prompt(attack.user, title, ["Tap what is true, then roll.", *attack.facts], choices, public=True)


def roll_attack(scene: Scene, step: AttackRollStep, answer: str | None) -> Results:
    """Roll the attack or, where the answer names a fact, note that fact and ask again."""
    attack = attack_of(scene, step)
    if answer not in (None, ROLL):
        attack.facts += (fact for fact in attacks.facts_for_test(scene, attack) if slug(fact) == answer)
        return [step]
    foiled = any(aim.foiled for strike in attack.strikes for aim in strike.aims)
    attacks.roll_strikes(scene, attack)
    if not attack.strikes:
        scene[Attack].remove(attack.id)
        return [] if foiled else [AttackCalledOff()]
    if attacks.needs_a_test(attack) or hits.facts_for_damage(scene, attack):
        return [attack]
    # With no test there is nothing to amend, so the damage need not wait for a tap.
    return [attack, *claim_damage(scene, attack)]


def resolve_hit(scene: Scene, step: HitStep) -> Results:
    """Go on to the damage of an attack that interrupts another. A miss first gets one chance to be amended."""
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


def land_strike(scene: Scene, step: DamageStep) -> Results:
    """Deal one strike's damage, and return what follows from its spell, its maneuvers and any death save."""
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if strike.dealt or not attack.claimed:
        return []
    strike.dealt = True
    aims = [aim for aim in strike.aims if scene.read_or_none(aim.target)]
    if not (aims and scene.read_or_none(strike.attacker)):
        return [attack, LeftBeforeDamage(attacker=strike.name if aims else None)]
    if attacks.is_deflected(scene, strike):
        return [attack]
    results: Results = [attack]
    amount = hits.deal_damage(scene, attack, strike)
    attacks.cue_strike(scene, attack, strike, "hit", "struck")
    maneuvers = [scene.catalogue.maneuvers[key] for key in dict.fromkeys(attack.maneuvers)]
    values = {"damage-dealt": amount, "result": max(0, attacks.total_of(scene, strike.roll)) if strike.roll else 0}
    for aim in (aim for aim in aims if not (aim.foiled or aim.decoy)):
        for entry in filter(None, (attack.spell, *maneuvers)):
            deed_state = DeedState(
                name=entry.name, actor=strike.attacker, source=strike.attacker, target=aim.target, values=values
            )
            deed_state.attack, deed_state.strike, deed_state.bodies = attack.id, step.strike, aim.bodies
            deed_state.bond = attack.bond if entry is attack.spell else None
            results += deed_steps(entry.do, deed_state)
    if (more := sum(each.extra_attacks for each in maneuvers)) and (place := scene[Combatant].get(strike.attacker)):
        place.extra_actions += more
        results.append(ExtraAttackEarned(who=strike.name))
    return [*results, *(death_step_for(scene, aim.target) for aim in aims if aim.save and aim.save.deadly)]
