"""Deeds that need someone's word."""

from rules.character.conditions import add_condition
from rules.character.tracks import invoking_cost_label
from rules.checks.treating import possible_conditions
from rules.combat.actions import Intent, objection
from rules.combat.attacks import AttackPlan, declare_attack, melee_weapon, weapon_named
from rules.combat.order import can_act
from rules.dice.pool import Pool
from rules.engine.attack_steps import opening_steps
from rules.engine.deeds.context import DeedContext, Results, creature_options
from rules.model.creatures import Character, Creature, Enemy, Guest, is_hazard
from rules.model.deed_state import News
from rules.model.deeds import AnotherDeed, AttackDeed, ChooseDeed, PriceDeed
from rules.model.fight import Combatant
from rules.model.steps import HitStep, Prompt
from rules.model.traits import TrackName
from rules.modifiers.sources import company

NOBODY, THEY_PAY = "nobody", "they"


def ask_to_choose(doing: DeedContext[ChooseDeed]) -> Prompt:
    chooser, rival = doing.subject or doing.actor, doing.scene.read_or_none(doing.work.target)
    other = doing.actor if chooser is not doing.actor else rival
    about = f"{chooser.name} and {other.name}." if other and other.id != chooser.id else f"For {chooser.name}."
    choices = {str(number): label for number, label in enumerate(doing.deed.options)}
    return doing.prompt(chooser, f"{doing.work.name}: {doing.deed.question}", choices, about)


def choose(doing: DeedContext[ChooseDeed], answer: str | None) -> Results:
    label, deeds = list(doing.deed.options.items())[int(answer or 0)]
    return [News(text=f"{doing.work.name}: {label}."), *doing.then(deeds)]


def _payer(doing: DeedContext[PriceDeed]) -> Creature | None:
    """Where either may pay, the healer is asked first."""
    offering = doing.deed.or_self and not doing.step.answers and possible_conditions(doing.scene, doing.actor)
    return doing.actor if offering else doing.subject


def ask_price(doing: DeedContext[PriceDeed]) -> Prompt | None:
    payer = _payer(doing)
    names = possible_conditions(doing.scene, payer) if payer else []
    if not (payer and names) or isinstance(payer, Enemy):
        return None
    choices = {name: f"Become {name}" for name in names}
    choices |= {THEY_PAY: "Let them pay"} if payer is not doing.subject else {}
    title = f"{doing.work.name} costs {payer.name} a new condition"
    return doing.prompt(payer, title, choices | {NOBODY: "Go without"})


def pay_price(doing: DeedContext[PriceDeed], answer: str | None) -> Results:
    payer, work = _payer(doing), doing.work
    if answer == THEY_PAY:
        return [doing.again(answers=[answer])]
    if payer is None:
        return [News(text="✋ The target must gain a new condition."), *doing.then(doing.deed.then)]
    name = answer or next(iter(possible_conditions(doing.scene, payer)), None)
    if name is None or name == NOBODY:
        why = "goes without" if name else "can gain no condition"
        return [News(text=f"{payer.mention} {why}, so {work.name} does nothing.")]
    add_condition(doing.scene, payer, name)
    return [News(text=f"{payer.mention} is {name}."), *doing.then(doing.deed.then)]


def _others(doing: DeedContext[AnotherDeed]) -> list[Creature]:
    found = company(doing.scene, doing.actor, allied=doing.deed.side == "ally")
    able = [each for each in found if each.id != doing.work.target and not is_hazard(each)]
    # Such a deed helps an ally or harms a foe, so those whom it could not touch are left out.
    return [each for each in able if (each.damage if doing.deed.side == "ally" else not each.felled)]


def ask_for_another(doing: DeedContext[AnotherDeed]) -> Prompt | None:
    if not (others := _others(doing)):
        return None
    title = f"{doing.work.name}: {doing.deed.question}"
    return doing.menu(doing.actor, title, creature_options(others), nobody="Nobody")


def another(doing: DeedContext[AnotherDeed], answer: str | None) -> Results:
    return [] if answer in (None, NOBODY) else doing.then(doing.deed.then, target=int(answer or 0))


def _victims(doing: DeedContext[AttackDeed]) -> list[Creature]:
    scene, attacker = doing.scene, doing.subject
    place = scene[Combatant].read_or_none(attacker.id) if attacker else None
    if not (attacker and place and can_act(scene, place)) or isinstance(attacker, Guest):
        return []
    foes = [each for each in company(scene, attacker, allied=False) if not is_hazard(each)]
    foes = [each for each in foes if doing.deed.to != "self" or each.id == doing.work.target]
    allowed = (each for each in foes if not objection(scene, attacker, Intent(weapon=True, attacked=[each.id])))
    return sorted(allowed, key=lambda each: each.felled)


def ask_to_attack(doing: DeedContext[AttackDeed]) -> Prompt | None:
    victims, attacker, work = _victims(doing), doing.subject, doing.work
    if not (victims and attacker):
        return None
    if doing.deed.to != "self":
        return doing.menu(
            attacker, f"{work.name}: whom does {attacker.name} attack?", creature_options(victims), nobody="Nobody"
        )
    choices = {str(victims[0].id): f"Attack {victims[0].name}"}
    if isinstance(attacker, Character):
        choices[f"{victims[0].id}+"] = "With Order" + invoking_cost_label(attacker, TrackName.ORDER)
    title = f"{work.name}: {attacker.name} can strike first, if in reach"
    return doing.prompt(attacker, title, choices | {NOBODY: "Let it go"})


def attack(doing: DeedContext[AttackDeed], answer: str | None) -> Results:
    scene, attacker, work = doing.scene, doing.subject, doing.work
    if answer is None and not work.triggered:
        if attacker and (reason := objection(scene, attacker, Intent(weapon=True))):
            return [News(text=f"{reason} ✋ If the GM allows it, the table rolls it.")]
        return [News(text="✋ The bot has no attack to make here, so the table rolls it.")]
    if attacker is None or answer is None or answer == NOBODY:
        return []
    weapon = melee_weapon(scene, attacker) if doing.deed.melee else weapon_named(scene, attacker, None)
    dice = doing.amount(doing.deed.dice)
    victim, order = scene.creature(int(answer.removesuffix("+"))), answer.endswith("+")
    plan = AttackPlan(
        [attacker], [victim], weapon, [], order, free=True, boost=(work.name, Pool(dice, dice)) if dice else None
    )
    made = declare_attack(scene, attacker.owner, plan, by_gm=True)
    made.notes = [work.name]
    return [*opening_steps(scene, made), *([HitStep(attack=made.id)] if work.attack else ())]
