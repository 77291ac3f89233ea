"""One deed as a step."""

from collections.abc import Callable
from typing import Any

from rules.model.deeds import (
    Another,
    Apply,
    Assault,
    Choose,
    Conjure,
    Create,
    Deeds,
    Dispel,
    End,
    Harm,
    Heal,
    Oppose,
    Price,
    Resist,
    Special,
)
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import Do, Prompt
from rules.model.timed import Timed
from rules.model.when import ALWAYS
from rules.model.work import News
from rules.modifiers.circumstances import Situation, judge
from rules.modifiers.holdings import Source
from rules.play.deeds import choices, contests, outcomes, specials, summoning
from rules.play.deeds.context import Doing, Results

_ASK: dict[type, Callable[[Doing[Any]], Prompt | None]] = {
    Resist: contests.ask_to_resist,
    Oppose: contests.ask_to_oppose,
    Dispel: contests.ask_to_dispel,
    Choose: choices.ask_to_choose,
    Price: choices.ask_price,
    Another: choices.ask_for_another,
    Assault: choices.ask_to_attack,
    Conjure: summoning.ask,
    Special: specials.ask,
}
_PERFORM: dict[type, Callable[[Doing[Any], str | None], Results]] = {
    Apply: outcomes.apply,
    Harm: outcomes.harm,
    Heal: outcomes.heal,
    End: outcomes.end,
    Create: outcomes.create,
    Resist: contests.resist,
    Oppose: contests.oppose,
    Dispel: contests.dispel,
    Choose: choices.choose,
    Price: choices.pay_price,
    Another: choices.another,
    Assault: choices.attack,
    Conjure: summoning.perform,
    Special: specials.perform,
}


def _context(scene: Scene, step: Do) -> tuple[Doing[Any] | None, bool | str]:
    """None where someone whom it needs has gone. With it, whether its `when` holds, or the fact to ask about."""
    work, key = step.work, step.work.party(step.deed.to)
    # An event such as a Battle test has no other party, so its deeds are the holder's.
    key = work.actor if key is None and work.triggered else key
    actor, subject = scene.find(work.actor), scene.find(key)
    if actor is None or (key is not None and subject is None) or not all(map(scene[Roll].get, step.rolls)):
        return None, False
    verdict: bool | str = True
    if step.deed.when != ALWAYS and not (step.rolls or step.answers):
        source = Source(work.name, Timed(), actor, chosen=work.chosen)
        verdict = judge(scene, actor, source, step.deed.when, Situation(versus=work.target))
    return Doing(scene, step, step.deed, actor, scene.find(work.source) or actor, subject), verdict


def only_if(fact: str, deeds: Deeds) -> Choose:
    return Choose(kind="choose", to="self", question=fact[:60], options={"Yes": deeds, "No": []})


def ask(scene: Scene, step: Do) -> Prompt | None:
    if type(step.deed) not in _ASK:
        return None
    context, verdict = _context(scene, step)
    return _ASK[type(step.deed)](context) if context and verdict is True else None


def perform(scene: Scene, step: Do, answer: str | None) -> Results:
    context, verdict = _context(scene, step)
    if context is None and not step.work.triggered:
        return [News(text=f"Someone has left, so {step.work.name} goes no further.")]
    if not (context and verdict):
        return []
    if isinstance(verdict, str):
        return context.then([only_if(verdict, [step.deed.model_copy(update={"when": ALWAYS})])])
    return _PERFORM[type(step.deed)](context, answer)
