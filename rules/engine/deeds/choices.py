"""Deeds that ask someone to choose: an option, a condition to pay with, another target, or whom to attack."""

from rules.character.conditions import add_condition
from rules.character.tracks import invoking_cost_label
from rules.checks.treating import possible_conditions
from rules.combat.actions import Intent, objection
from rules.combat.attacks import AttackPlan, declare_attack
from rules.combat.granted_attacks import grant_attack
from rules.combat.order import can_act
from rules.combat.weapon_choice import melee_weapon, weapon_named
from rules.dice.pool import Pool
from rules.engine.attack_steps import opening_steps
from rules.engine.deeds.context import DeedContext, creature_options
from rules.engine.results import Results
from rules.model.creatures import Character, Creature, Enemy, Guest, is_hazard
from rules.model.deeds import AnotherDeed, AttackDeed, ChooseDeed, PriceDeed
from rules.model.events import (
    AttackGranted,
    AttackLeftToTable,
    ConditionsGained,
    OptionChosen,
    PriceLeftToTable,
    PriceUnpaid,
)
from rules.model.fight import Combatant
from rules.model.steps import HitStep, Prompt
from rules.model.traits import TrackName
from rules.modifiers.sources import company
from rules.names import list_checksum

NOBODY, THEY_PAY, THEIR_OWN_WAY = "nobody", "they", "own"


def _labels_by_key(deed: ChooseDeed) -> dict[str, str]:
    """Return the options' labels under keys for their buttons, which stay the same when the options are reordered."""
    return {str(list_checksum([label])): label for label in deed.options}


def ask_to_choose(context: DeedContext[ChooseDeed]) -> Prompt:
    chooser, rival = context.subject or context.actor, context.scene.read_or_none(context.state.target)
    other = context.actor if chooser is not context.actor else rival
    about = f"{chooser.name} and {other.name}." if other and other.id != chooser.id else f"For {chooser.name}."
    choices = _labels_by_key(context.deed)
    return context.prompt(chooser, f"{context.state.name}: {context.deed.question}", choices, about)


def choose(context: DeedContext[ChooseDeed], answer: str | None) -> Results:
    """Do the deeds of the option that was chosen."""
    label = _labels_by_key(context.deed)[answer] if answer else next(iter(context.deed.options))
    deeds = context.deed.options[label]
    return [OptionChosen(cause=context.state.name, option=label), *context.then(deeds)]


def _payer(context: DeedContext[PriceDeed]) -> Creature | None:
    """Return who is asked to gain the condition. Where either may pay, the actor is asked first."""
    offering = context.deed.or_self and not context.step.answers and possible_conditions(context.scene, context.actor)
    return context.actor if offering else context.subject


def ask_price(context: DeedContext[PriceDeed]) -> Prompt | None:
    """Ask the payer which condition they gain. An enemy is not asked, and takes the first that it can."""
    payer = _payer(context)
    names = possible_conditions(context.scene, payer) if payer else []
    if not (payer and names) or isinstance(payer, Enemy):
        return None
    choices = {name: f"Become {name}" for name in names}
    if payer is not context.subject:
        choices[THEY_PAY] = "Let them pay"
    title = f"{context.state.name} costs {payer.name} a new condition"
    return context.prompt(payer, title, choices | {NOBODY: "Go without"})


def pay_price(context: DeedContext[PriceDeed], answer: str | None) -> Results:
    """Give the payer their new condition, and then do what it pays for."""
    payer, deed_state = _payer(context), context.state
    if answer == THEY_PAY:
        return [context.again(answers=[answer])]
    if payer is None:
        return [PriceLeftToTable(), *context.then(context.deed.then)]
    name = answer or next(iter(possible_conditions(context.scene, payer)), None)
    if name is None or name == NOBODY:
        return [PriceUnpaid(who=payer.mention, cause=deed_state.name, declined=name == NOBODY)]
    add_condition(context.scene, payer, name)
    return [ConditionsGained(who=payer.mention, conditions=[name]), *context.then(context.deed.then)]


def _others(context: DeedContext[AnotherDeed]) -> list[Creature]:
    """Return the creatures that could be the deed's next target."""
    nearby = company(context.scene, context.actor, allied=context.deed.side == "ally")
    able = [each for each in nearby if each.id != context.state.target and not is_hazard(each)]
    # Such a deed helps an ally or harms a foe, so those whom it could not touch are left out.
    return [each for each in able if (each.damage if context.deed.side == "ally" else not each.felled)]


def ask_for_another(context: DeedContext[AnotherDeed]) -> Prompt | None:
    if not (others := _others(context)):
        return None
    title = f"{context.state.name}: {context.deed.question}"
    return context.menu(context.actor, title, creature_options(others), nobody="Nobody")


def target_another(context: DeedContext[AnotherDeed], answer: str | None) -> Results:
    """Do the deed's `then` to the creature that was chosen, if any was."""
    return [] if answer in (None, NOBODY) else context.then(context.deed.then, target=int(answer or 0), bodies=1)


def _victims(context: DeedContext[AttackDeed]) -> list[Creature]:
    """Return whom the deed's subject could attack now, with the felled last."""
    scene, attacker = context.scene, context.subject
    place = scene[Combatant].read_or_none(attacker.id) if attacker else None
    if not (attacker and place and can_act(scene, place)) or isinstance(attacker, Guest):
        return []
    foes = [each for each in company(scene, attacker, allied=False) if not is_hazard(each)]
    foes = [each for each in foes if context.deed.to != "self" or each.id == context.state.target]
    allowed = (each for each in foes if not objection(scene, attacker, Intent(weapon=True, attacked=[each.id])))
    return sorted(allowed, key=lambda each: each.felled)


def ask_to_attack(context: DeedContext[AttackDeed]) -> Prompt | None:
    """Offer the deed's subject the attack. An answer is the victim's id, followed by "+" to Invoke Order."""
    victims, attacker, deed_state = _victims(context), context.subject, context.state
    if not (victims and attacker):
        return None
    if context.deed.to != "self":
        return context.menu(
            attacker,
            f"{deed_state.name}: whom does {attacker.name} attack?",
            creature_options(victims),
            **{THEIR_OWN_WAY: "With a spell, maneuver or Order", NOBODY: "Nobody"},
        )
    choices = {str(victims[0].id): f"Attack {victims[0].name}"}
    if isinstance(attacker, Character):
        choices[f"{victims[0].id}+"] = "With Order" + invoking_cost_label(attacker, TrackName.ORDER)
    title = f"{deed_state.name}: {attacker.name} can strike first, if in reach"
    return context.prompt(attacker, title, choices | {NOBODY: "Let it go"})


def attack(context: DeedContext[AttackDeed], answer: str | None) -> Results:
    """Declare the free attack that was chosen. One that interrupts another attack goes straight on to its damage."""
    scene, attacker, deed_state = context.scene, context.subject, context.state
    if answer is None and not deed_state.triggered:
        return [AttackLeftToTable(objection=objection(scene, attacker, Intent(weapon=True)) if attacker else None)]
    if attacker is None or answer is None or answer == NOBODY:
        return []
    dice = context.amount(context.deed.dice)
    if answer == THEIR_OWN_WAY:
        grant_attack(scene, attacker, deed_state, dice)
        return [AttackGranted(who=attacker.mention, cause=deed_state.name)]
    weapon = melee_weapon(scene, attacker) if context.deed.melee else weapon_named(scene, attacker, None)
    victim, order = scene.creature(int(answer.removesuffix("+"))), answer.endswith("+")
    plan = AttackPlan(
        [attacker], [victim], weapon, [], order, free=True, boost=(deed_state.name, Pool(dice, dice)) if dice else None
    )
    declared = declare_attack(scene, attacker.owner, plan, by_gm=True)
    declared.notes = [deed_state.name]
    results: Results = [*opening_steps(scene, declared)]
    if deed_state.attack:
        results.append(HitStep(attack=declared.id))
    return results
