"""Acting out of turn, and the last chance to amend a test that the bot has rolled, as steps."""

from typing import assert_never

from rules.character.tracks import invoking_cost_label
from rules.checks import amending
from rules.checks.rolling import settle_open_roll
from rules.combat import attacks
from rules.combat.actions import allowed_actions
from rules.combat.creature_checks import roll_check
from rules.combat.order import can_act
from rules.combat.weapon_choice import melee_weapon
from rules.engine.attack_steps import attack_of, opening_steps
from rules.engine.results import Results
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Guest
from rules.model.events import SteppedIn
from rules.model.fight import Combatant
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import AmendStep, CommandLabel, Prompt, ReactionStep
from rules.model.traits import Stance, TrackName
from rules.modifiers.applicable import immunity
from rules.modifiers.weapons import MELEE
from rules.odds.check_odds import chaos_odds_label

PASS, ACT, ORDER = "pass", "act", "order"


def provoke(scene: Scene, mover: Creature, close: list[Creature]) -> list[ReactionStep]:
    """Return the free attacks that the mover allows by leaving the reach of the `close` enemies."""
    if immunity(scene, mover, "free-attacks"):
        return []
    places = (scene[Combatant].get_or_create(each.id) for each in close if each.id != mover.id)
    ready = (
        place
        for place in places
        if place.stance in (Stance.AGGRESSIVE, Stance.FOCUSED) and allowed_actions(scene, place).attacks
    )
    return [ReactionStep(attack=0, how="free-attack", reactor=place.id, subject=mover.id) for place in ready]


def ask(scene: Scene, step: ReactionStep) -> Prompt | None:
    """Offer the reaction, if the reactor can still act and there is still something to react to."""
    place, subject = scene[Combatant].read_or_none(step.reactor), scene.find(step.subject)
    if not (place and subject and can_act(scene, place)):
        return None
    reactor = scene.creature(place.id)
    title = _occasion(scene, step, reactor, subject)
    if title is None:
        return None
    choices = {ACT: _label(step, reactor)}
    if isinstance(reactor, Character) and step.how != "shield":
        choices[ORDER] = "With Order" + invoking_cost_label(reactor, TrackName.ORDER)
    choices[PASS] = "Let it go"
    return Prompt(reactor.owner, title, [f"{reactor.name} can react."], choices, public=True)


def _occasion(scene: Scene, step: ReactionStep, reactor: Creature, subject: Creature) -> str | None:
    """Return what the reactor would react to, or None if the moment has passed."""
    if step.how == "free-attack":
        return f"{subject.name} leaves the reach of {reactor.name}"
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if step.how == "shield":
        aimed = [aim.target for aim in strike.aims]
        if subject.id not in aimed or reactor.id in aimed:
            return None
        return f"{strike.name} is about to attack {subject.name}"
    if strike.dealt or not attack.claimed or attacks.is_deflected(scene, strike):
        return None
    return f"{strike.name} hits {subject.name} with {attacks.total_of(scene, strike.roll)}"


def _label(step: ReactionStep, reactor: Creature) -> str | CommandLabel:
    on_paper = isinstance(reactor, Guest)
    match step.how:
        case "shield":
            return "Take the attack"
        case "parry":
            return "✋ I beat it with Melee" if on_paper else "Parry"
        case "free-attack":
            return CommandLabel.ROLL_ATTACK_BY_HAND if on_paper else "Make a free attack"
        case _:
            assert_never(step.how)


def perform(scene: Scene, step: ReactionStep, answer: str | None) -> Results:
    """Make the free attack, step in front of the target, or roll the parry."""
    if answer in (None, PASS):
        return []
    reactor = scene.creature(step.reactor)
    if step.how == "free-attack" and isinstance(reactor, Guest):
        return []
    if step.how == "free-attack":
        weapon = melee_weapon(scene, reactor)
        plan = attacks.AttackPlan([reactor], [scene.creature(step.subject)], weapon, [], answer == ORDER, free=True)
        return [*opening_steps(scene, attacks.declare_attack(scene, reactor.owner, plan, by_gm=True))]
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if step.how == "shield":
        strike.aims = [attacks.aim_at(reactor) if aim.target == step.subject else aim for aim in strike.aims]
        attack.news.append(SteppedIn(who=reactor.mention, target=scene.creature(step.subject).mention))
        return []
    if isinstance(reactor, Guest):
        strike.parried_on_paper = True
        return []
    parry = roll_check(
        scene, reactor, Check(skill=MELEE, versus=strike.attacker, tags=["parry"]), order=answer == ORDER
    )
    strike.parries.append(parry.id)
    attack.rolls.append(parry.id)
    return [AmendStep(attack=attack.id, roll=parry.id, rival=strike.roll)]


def ask_to_amend(scene: Scene, step: AmendStep) -> Prompt | None:
    """Offer an adventurer whose test is losing an Emphasis reroll or Chaos, before it is settled."""
    roll, rival = scene[Roll].get(step.roll), scene[Roll].get(step.rival)
    if not (roll and roll.character and amending.can_amend(scene, roll)):
        return None
    [thrown] = roll.throws
    needed = _total_needed(step, roll, rival)
    if not step.always and (needed is None or thrown.total >= needed):
        return None
    price = invoking_cost_label(scene.character(roll.character), TrackName.CHAOS)
    choices = {PASS: "Let it stand"}
    if thrown.emphasis_die:
        choices["emphasis"] = "Emphasis reroll"
    if thrown.allows_chaos:
        choices["chaos"] = f"Invoke Chaos{chaos_odds_label(thrown, needed if rival else None)}{price}"
    if rival:
        verdict = f"loses to {rival.throws[0].total}"
    elif step.always:
        verdict = f"is {thrown.total}"
    else:
        # A TN here comes from an enemy's Power, so it is not shown.
        verdict = "fails"
    kept = ", ".join(str(die.value) for die in thrown.dice if die.kept)
    details = [f"{thrown.notation} = {thrown.total}, keeping {kept}."]
    return Prompt(roll.user, f"{roll.name}'s {roll.title} {verdict}", details, choices, public=True)


def _total_needed(step: AmendStep, roll: Roll, rival: Roll | None) -> int | None:
    if rival:
        rivals_total = rival.throws[0].total
        return rivals_total if step.wins_ties else rivals_total + 1
    return roll.tn if step.needs is None else step.needs


def amend(scene: Scene, step: AmendStep, answer: str | None) -> Results:
    """Amend the roll as its player answered and ask again, or settle it if they let it stand."""
    roll = scene[Roll].get(step.roll)
    if roll is None or answer is None:
        return []
    if answer == PASS:
        settle_open_roll(scene, roll.roller, roll.id)
        return []
    if answer == "chaos":
        amending.invoke_chaos(scene, roll)
    else:
        amending.use_emphasis(scene, roll, 0, roll.throws[0].rerolls_left)
    return [step]
