"""A declared test as a step, and the consequence that a settled one brings."""

from rules.character.tracks import invoking_cost_label, with_ranks
from rules.checks import buying, treating
from rules.checks.declaring import FIVES, declaration_options, with_option
from rules.checks.people import roll_npc_reaction
from rules.checks.rolling import automatic_success, declared_pool, final_tn, roll_declared, settle_open_roll, tn_working
from rules.dice.distribution import percent
from rules.engine.results import Results
from rules.errors import NeedsGmError, RuleError
from rules.model.checks import Declaration, Purchase, Search, Treatment
from rules.model.events import ChargeWaived, WentBroke
from rules.model.gear import Lifestyle
from rules.model.roll import Roll
from rules.model.scene import Caller, Scene
from rules.model.steps import CANCEL, HealingStep, Prompt
from rules.model.traits import TrackName
from rules.odds.check_odds import forecast_declared

ROLL, ORDER, LIVE_BROKE = "roll", "order", "live-broke"


def ask(scene: Scene, declaration: Declaration) -> Prompt | None:
    """Ask how to roll the test, but only where there is a cost to show or a choice that would matter."""
    purpose = declaration.purpose
    choices = declaration_options(scene, declaration, spending=purpose is not None)
    warnings = _costs(scene, declaration)
    if not (
        choices
        or warnings
        or isinstance(purpose, Purchase)
        or declaration.check.facts
        or (declaration.reputation and purpose)
    ):
        return None
    character, sheet_pool = scene.character(declaration.character), declared_pool(scene, declaration)
    title = " · ".join(filter(None, (character.name, sheet_pool.title, declaration.label)))
    if buying.has_nothing_to_pay(character, declaration):
        reason = "At Resources 0 there is no box to pay with. It takes Treasure, a rank of Reputation, or a TN of 0."
        return Prompt(declaration.user, title, [reason], choices | _ways_out(declaration))
    if threshold := automatic_success(scene, declaration):
        details = [
            f"{threshold[0]} {threshold[1]} is above TN {final_tn(scene, declaration)}, so no roll is needed.",
            *warnings,
        ]
        return Prompt(declaration.user, title, details, {ROLL: "Go ahead"} | _ways_out(declaration))
    working = ", ".join(
        [
            sheet_pool.basis,
            *(f"{modifier.label} {modifier.pool.signed()}" for modifier in sheet_pool.influence.modifiers),
        ]
    )
    tn = final_tn(scene, declaration)
    against = "" if declaration.tn is None else f" against TN {tn}"
    plainly = with_order = with_chaos = ""
    if tn is not None:
        chances = forecast_declared(scene, declaration).against_tn(tn)
        plainly, with_order, with_chaos = ("" if chance is None else f" · {percent(chance)}" for chance in chances)
    rolls = {ROLL: f"Roll {sheet_pool.pool.as_rolled()}{with_order if declaration.order else plainly}"}
    if not declaration.order:
        rolls[ORDER] = "With Order" + with_order + invoking_cost_label(character, TrackName.ORDER, declaration.times)
    details = [f"{sheet_pool.pool} = {working}{against}.", *tn_working(scene, declaration)]
    if with_chaos and not declaration.order:
        details.append(f"With Chaos on a miss{with_chaos}")
    details += [*declaration.check.facts, *warnings]
    return Prompt(declaration.user, title, details, rolls | choices | _ways_out(declaration))


def _ways_out(declaration: Declaration) -> dict[str, str]:
    """Return the answers that do not roll the test."""
    return {LIVE_BROKE: "Live Broke instead", CANCEL: "Waive it (GM)"} if declaration.charged else {CANCEL: "Cancel"}


def waive(scene: Scene, caller: Caller, declaration: Declaration) -> ChargeWaived:
    """Call off a Lifestyle's charge."""
    if not caller.is_gm:
        raise NeedsGmError("Only a GM can waive that charge. You can roll to pay it, or live Broke instead.")
    return ChargeWaived(who=scene.character(declaration.character).mention)


def _costs(scene: Scene, declaration: Declaration) -> list[str]:
    """Return a warning of each thing that the test would cost."""
    character, purpose, costs = scene.character(declaration.character), declaration.purpose, []
    if isinstance(purpose, Purchase):
        costs += buying.cost_in_words(scene, character, purpose)
    if isinstance(purpose, Treatment) and treating.was_treated_today(
        scene, patient := treating.as_patient(scene.creature(purpose.patient))
    ):
        costs.append(f"{patient.name} has been treated today, so this healing costs them a new condition.")
    if declaration.reputation and purpose:
        costs.append(
            f"Reputation falls to {with_ranks(character.reputation, -declaration.reputation).rank}, succeed or fail."
        )
    return costs


def perform(scene: Scene, declaration: Declaration, answer: str | None) -> Results:
    """Roll the test or, where the answer changes the declaration, return that to be asked about again."""
    if answer == LIVE_BROKE:
        character = scene.character(declaration.character)
        character.lifestyle = Lifestyle.BROKE
        return [WentBroke(who=character.mention)]
    if answer not in (None, ROLL, ORDER):
        declaration = with_option(scene, declaration, answer or "")
        if answer != FIVES:
            return [declaration]
    declaration.order |= answer == ORDER
    roll = roll_declared(scene, declaration)
    if isinstance(roll.purpose, Purchase):
        buying.pay_for_attempt(scene, roll, roll.purpose)
    elif isinstance(roll.purpose, Treatment):
        patient = treating.as_patient(scene.creature(roll.purpose.patient))
        treating.check_treatable(scene, patient)
        roll.purpose.repeat, patient.treated_day = treating.was_treated_today(scene, patient), scene.campaign.day
    if roll.threshold and roll.purpose:
        return [roll, *claim(scene, roll)]
    return [roll]


def claim(scene: Scene, roll: Roll) -> list[HealingStep]:
    """Take a test's consequence, which closes its amendments. Return any step that is left."""
    if roll.outcome is not None:
        raise RuleError("That has been done already.")
    if not roll.succeeded:
        raise RuleError("That test has not succeeded.")
    settle_open_roll(scene, roll.roller, roll.id)
    character = scene.character(roll.character)
    match roll.purpose:
        case Purchase():
            roll.outcome = buying.complete_purchase(scene, character, roll, roll.purpose)
        case Search():
            reaction = roll_npc_reaction(scene, character, background=roll.purpose.background)
            roll.outcome = f"Found. Their Reaction is {reaction.attitude}."
            roll.notes.append(f"Reaction: {reaction.working}")
        case Treatment(patient=patient, repeat=repeat):
            roll.outcome = "Treated"
            return [HealingStep(patient=patient, amount=max(0, roll.throws[0].total), costs_condition=repeat)]
    return []
