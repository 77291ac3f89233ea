"""The one step for acting out of turn, and the last chance to amend a test that the bot has rolled."""

from rules.character.tracks import invoking_cost_label
from rules.checks import amending
from rules.checks.rolling import settle_open_roll
from rules.combat import attacks
from rules.combat.actions import allowed_actions
from rules.combat.creature_checks import roll_check
from rules.combat.order import can_act
from rules.engine.attack_steps import attack_of, opening_steps
from rules.model.checks import Check
from rules.model.creatures import Character, Creature, Guest
from rules.model.deed_state import News
from rules.model.fight import Combatant
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import AmendStep, Prompt, ReactionStep
from rules.model.traits import Stance, TrackName
from rules.modifiers.applicable import immunity
from rules.modifiers.weapons import MELEE
from rules.odds.check_odds import chaos_odds_label

PASS, ACT, ORDER = "pass", "act", "order"


def provoke(scene: Scene, mover: Creature, close: list[Creature]) -> list[ReactionStep]:
    """The free attacks that leaving these enemies' reach allows."""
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
    place, subject = scene[Combatant].read_or_none(step.reactor), scene.find(step.subject)
    if not (place and subject and can_act(scene, place)):
        return None
    reactor = scene.creature(place.id)
    order = {}
    if isinstance(reactor, Character) and step.how != "shield":
        order[ORDER] = "With Order" + invoking_cost_label(reactor, TrackName.ORDER)
    if step.how == "free-attack":
        title, act = f"{subject.name} leaves the reach of {reactor.name}", "Make a free attack"
    else:
        attack = attack_of(scene, step)
        strike = attack.strikes[step.strike]
        aimed = [aim.target for aim in strike.aims]
        if step.how == "shield":
            if subject.id not in aimed or reactor.id in aimed:
                return None
            title, act = f"{strike.name} is about to attack {subject.name}", "Take the attack"
        elif strike.dealt or not attack.claimed or attacks.is_deflected(scene, strike):
            return None
        else:
            title, act = f"{strike.name} hits {subject.name} with {attacks.total_of(scene, strike.roll)}", "Parry"
    if isinstance(reactor, Guest) and step.how != "shield":
        act = "✋ I beat it with Melee" if step.how == "parry" else "✋ I will /roll the attack"
    return Prompt(
        reactor.owner, title, [f"{reactor.name} can react."], {ACT: act} | order | {PASS: "Let it go"}, public=True
    )


def perform(scene: Scene, step: ReactionStep, answer: str | None) -> list[object]:
    if answer in (None, PASS):
        return []
    reactor = scene.creature(step.reactor)
    if step.how == "free-attack" and isinstance(reactor, Guest):
        return []
    if step.how == "free-attack":
        weapon = attacks.melee_weapon(scene, reactor)
        plan = attacks.AttackPlan([reactor], [scene.creature(step.subject)], weapon, [], answer == ORDER, free=True)
        return [*opening_steps(scene, attacks.declare_attack(scene, reactor.owner, plan, by_gm=True))]
    attack = attack_of(scene, step)
    strike = attack.strikes[step.strike]
    if step.how == "shield":
        strike.aims = [attacks.aim_at(reactor) if aim.target == step.subject else aim for aim in strike.aims]
        attack.news.append(News(text=f"{reactor.mention} steps in front of {scene.creature(step.subject).mention}."))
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
    roll, rival = scene[Roll].get(step.roll), scene[Roll].get(step.rival)
    if not (roll and roll.character and amending.can_amend(scene, roll)):
        return None
    [thrown] = roll.throws
    needed = rival.throws[0].total + (not step.wins_ties) if rival else roll.tn if step.needs is None else step.needs
    if not step.always and (needed is None or thrown.total >= needed):
        return None
    price = invoking_cost_label(scene.character(roll.character), TrackName.CHAOS)
    choices = {PASS: "Let it stand"}
    choices |= {"emphasis": "Emphasis reroll"} if thrown.emphasis_die else {}
    choices |= (
        {"chaos": f"Invoke Chaos{chaos_odds_label(thrown, needed if rival else None)}{price}"}
        if thrown.allows_chaos
        else {}
    )
    kept = ", ".join(str(die.value) for die in thrown.dice if die.kept)
    # A TN here comes from an enemy's Power, so it is not shown.
    against = f"loses to {rival.throws[0].total}" if rival else f"is {thrown.total}" if step.always else "fails"
    return Prompt(
        roll.user,
        f"{roll.name}'s {roll.title} {against}",
        [f"{thrown.notation} = {thrown.total}, keeping {kept}."],
        choices,
        public=True,
    )


def amend(scene: Scene, step: AmendStep, answer: str | None) -> list[object]:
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
