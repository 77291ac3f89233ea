"""One deed as a step."""

from collections.abc import Callable
from typing import Any

from rules.engine.deeds import choices, contests, outcomes, specials, summoning
from rules.engine.deeds.context import DeedContext, Results
from rules.model.deed_state import News
from rules.model.deeds import (
    AnotherDeed,
    ApplyDeed,
    AttackDeed,
    ChooseDeed,
    ContestDeed,
    CreateDeed,
    DamageDeed,
    Deeds,
    DispelDeed,
    EndDeed,
    HealDeed,
    PriceDeed,
    ResistDeed,
    SpecialDeed,
    SummonDeed,
)
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import DeedStep, Prompt
from rules.model.timed_effects import TimedEffect
from rules.model.when import ALWAYS
from rules.modifiers.circumstances import Situation, judge_when
from rules.modifiers.held_entries import Source

_ASK: dict[type, Callable[[DeedContext[Any]], Prompt | None]] = {
    ResistDeed: contests.ask_to_resist,
    ContestDeed: contests.ask_to_oppose,
    DispelDeed: contests.ask_to_dispel,
    ChooseDeed: choices.ask_to_choose,
    PriceDeed: choices.ask_price,
    AnotherDeed: choices.ask_for_another,
    AttackDeed: choices.ask_to_attack,
    SummonDeed: summoning.ask,
    SpecialDeed: specials.ask,
}
_PERFORM: dict[type, Callable[[DeedContext[Any], str | None], Results]] = {
    ApplyDeed: outcomes.apply,
    DamageDeed: outcomes.harm,
    HealDeed: outcomes.heal,
    EndDeed: outcomes.end,
    CreateDeed: outcomes.create,
    ResistDeed: contests.resist,
    ContestDeed: contests.oppose,
    DispelDeed: contests.dispel,
    ChooseDeed: choices.choose,
    PriceDeed: choices.pay_price,
    AnotherDeed: choices.another,
    AttackDeed: choices.attack,
    SummonDeed: summoning.perform,
    SpecialDeed: specials.perform,
}


def _context(scene: Scene, step: DeedStep) -> tuple[DeedContext[Any] | None, bool | str]:
    """None where someone whom it needs has gone. With it, whether its `when` holds, or the fact to ask about."""
    work, key = step.work, step.work.party(step.deed.to)
    # An event such as a Battle test has no other party, so its deeds are the holder's.
    key = work.actor if key is None and work.triggered else key
    actor, subject = scene.find(work.actor), scene.find(key)
    if actor is None or (key is not None and subject is None) or not all(map(scene[Roll].get, step.rolls)):
        return None, False
    verdict: bool | str = True
    if step.deed.when != ALWAYS and not (step.rolls or step.answers):
        source = Source(work.name, TimedEffect(), actor, chosen=work.chosen)
        verdict = judge_when(scene, actor, source, step.deed.when, Situation(versus=work.target))
    return DeedContext(scene, step, step.deed, actor, scene.find(work.source) or actor, subject), verdict


def only_if(fact: str, deeds: Deeds) -> ChooseDeed:
    return ChooseDeed(kind="choose", to="self", question=fact[:60], options={"Yes": deeds, "No": []})


def ask(scene: Scene, step: DeedStep) -> Prompt | None:
    if type(step.deed) not in _ASK:
        return None
    context, verdict = _context(scene, step)
    return _ASK[type(step.deed)](context) if context and verdict is True else None


def perform(scene: Scene, step: DeedStep, answer: str | None) -> Results:
    context, verdict = _context(scene, step)
    if context is None and not step.work.triggered:
        return [News(text=f"Someone has left, so {step.work.name} goes no further.")]
    if not (context and verdict):
        return []
    if isinstance(verdict, str):
        return context.then([only_if(verdict, [step.deed.model_copy(update={"when": ALWAYS})])])
    return _PERFORM[type(step.deed)](context, answer)
