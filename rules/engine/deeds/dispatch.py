"""Hands each kind of deed to the functions that ask its question and do it."""

from collections.abc import Callable
from typing import assert_never

from rules.engine.deeds import choices, contests, outcomes, specials, summoning
from rules.engine.deeds.context import D, DeedContext
from rules.engine.results import Results
from rules.model.deeds import (
    AnotherDeed,
    ApplyDeed,
    AttackDeed,
    ChooseDeed,
    ContestDeed,
    CreateDeed,
    DamageDeed,
    Deed,
    Deeds,
    DispelDeed,
    EndDeed,
    HealDeed,
    PriceDeed,
    ResistDeed,
    SpecialDeed,
    SummonDeed,
)
from rules.model.events import DeedAbandoned
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import DeedStep, Prompt
from rules.model.timed_effects import TimedEffect
from rules.model.when import ALWAYS
from rules.modifiers.circumstances import Situation, judge_when
from rules.modifiers.held_entries import Source


def only_if(fact: str, deeds: Deeds) -> ChooseDeed:
    """Return a deed that asks the table whether a fact is true, and does the deeds if it is."""
    return ChooseDeed(kind="choose", to="self", question=fact[:60], options={"Yes": deeds, "No": []})


def ask_for_deed(scene: Scene, step: DeedStep) -> Prompt | None:  # noqa: C901
    """Return what someone must answer before the step's deed can be done, or None if it can be done now."""
    deed = step.deed
    match deed:
        case ApplyDeed() | DamageDeed() | HealDeed() | EndDeed() | CreateDeed():
            return None
        case ResistDeed():
            return _ask(contests.ask_to_resist, scene, step, deed)
        case ContestDeed():
            return _ask(contests.ask_to_contest, scene, step, deed)
        case DispelDeed():
            return _ask(contests.ask_to_dispel, scene, step, deed)
        case ChooseDeed():
            return _ask(choices.ask_to_choose, scene, step, deed)
        case PriceDeed():
            return _ask(choices.ask_price, scene, step, deed)
        case AnotherDeed():
            return _ask(choices.ask_for_another, scene, step, deed)
        case AttackDeed():
            return _ask(choices.ask_to_attack, scene, step, deed)
        case SummonDeed():
            return _ask(summoning.ask, scene, step, deed)
        case SpecialDeed():
            return _ask(specials.ask, scene, step, deed)
        case _:
            assert_never(deed)


def _ask(ask: Callable[[DeedContext[D]], Prompt | None], scene: Scene, step: DeedStep, deed: D) -> Prompt | None:
    context = _context(scene, step)
    return ask(context.narrowed(deed)) if context and _verdict(context) is True else None


def perform_deed(scene: Scene, step: DeedStep, answer: str | None) -> Results:
    """Do the step's deed, if everyone whom it needs is still there and its `when` holds."""
    context = _context(scene, step)
    if context is None:
        return [] if step.work.triggered else [DeedAbandoned(cause=step.work.name)]
    verdict = _verdict(context)
    if not verdict:
        return []
    if isinstance(verdict, str):
        return context.then([only_if(verdict, [step.deed.model_copy(update={"when": ALWAYS})])])
    return _perform(context, answer)


def _perform(context: DeedContext[Deed], answer: str | None) -> Results:  # noqa: C901
    deed = context.deed
    match deed:
        case ApplyDeed():
            return outcomes.apply(context.narrowed(deed))
        case DamageDeed():
            return outcomes.deal_damage(context.narrowed(deed))
        case HealDeed():
            return outcomes.heal(context.narrowed(deed))
        case EndDeed():
            return outcomes.end(context.narrowed(deed))
        case CreateDeed():
            return outcomes.create(context.narrowed(deed))
        case ResistDeed():
            return contests.resist(context.narrowed(deed), answer)
        case ContestDeed():
            return contests.run_contest(context.narrowed(deed), answer)
        case DispelDeed():
            return contests.dispel(context.narrowed(deed), answer)
        case ChooseDeed():
            return choices.choose(context.narrowed(deed), answer)
        case PriceDeed():
            return choices.pay_price(context.narrowed(deed), answer)
        case AnotherDeed():
            return choices.target_another(context.narrowed(deed), answer)
        case AttackDeed():
            return choices.attack(context.narrowed(deed), answer)
        case SummonDeed():
            return summoning.perform(context.narrowed(deed), answer)
        case SpecialDeed():
            return specials.perform(context.narrowed(deed), answer)
        case _:
            assert_never(deed)


def _context(scene: Scene, step: DeedStep) -> DeedContext[Deed] | None:
    """Return the context of the step's deed, or None if a creature or a roll that it needs has gone."""
    deed_state, subject_id = step.work, step.work.party(step.deed.to)
    # A trigger on something such as a Battle test has no other party, so its deeds are done to its holder.
    if subject_id is None and deed_state.triggered:
        subject_id = deed_state.actor
    actor, subject = scene.find(deed_state.actor), scene.find(subject_id)
    if actor is None or (subject_id is not None and subject is None) or not all(map(scene[Roll].get, step.rolls)):
        return None
    return DeedContext(scene, step, step.deed, actor, scene.find(deed_state.source) or actor, subject)


def _verdict(context: DeedContext[Deed]) -> bool | str:
    """Return whether the deed's `when` holds, or the fact that the table must confirm. A deed under way goes on.

    Nothing more befalls a minion who has fallen, and it does not pass to the rest of the group.
    """
    step, deed_state = context.step, context.state
    befalls_the_target = step.deed.to == "target" and isinstance(
        step.deed, ApplyDeed | DamageDeed | ResistDeed | ContestDeed
    )
    if befalls_the_target and not deed_state.bodies:
        return False
    if step.deed.when == ALWAYS or step.rolls or step.answers:
        return True
    source = Source(deed_state.name, TimedEffect(), context.actor, chosen=deed_state.chosen)
    return judge_when(context.scene, context.actor, source, step.deed.when, Situation(versus=deed_state.target))
