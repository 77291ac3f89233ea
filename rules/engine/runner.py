"""Runs an action's steps until they are done or one needs a person."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeGuard

from rules.access.permissions import runs_fights
from rules.campaign.inbox import notice_consequences
from rules.engine import (
    attack_steps,
    award_steps,
    cast_steps,
    check_steps,
    death_steps,
    downtime_steps,
    healing_steps,
    reaction_steps,
    triggers,
)
from rules.engine.deeds import dispatch
from rules.engine.expiry import expire
from rules.errors import NeedsGmError, RuleError
from rules.hints import Hint
from rules.model.attack import Attack
from rules.model.checks import Declaration
from rules.model.deed_state import News, TriggerEvent
from rules.model.roll import OpenRoll, Roll
from rules.model.scene import Caller, Scene
from rules.model.steps import (
    CANCEL,
    Action,
    AmendStep,
    AttackRollStep,
    AwardStep,
    CastStep,
    DamageStep,
    DeathStep,
    DeedStep,
    DowntimeStep,
    HealingStep,
    HitStep,
    Prompt,
    ReactionStep,
    SeparateAction,
    SpreadStep,
    Step,
    ThreatStep,
    TriggerStep,
)


class Handler(NamedTuple):
    ask: Callable[[Scene, Any], Prompt | None]
    perform: Callable[[Scene, Any, str | None], list[Any]]
    """Returns what happened, mixed with any steps that come next."""


def _never_asks(_scene: Scene, _step: Step) -> None:
    return None


def _signal(scene: Scene, step: TriggerStep, _answer: str | None) -> list[object]:
    scene.cues += step.cues
    return []


STEP_LIMIT = 3000
_GO_ON = "go-on"
HANDLERS: dict[type, Handler] = {
    Declaration: Handler(check_steps.ask, check_steps.perform),
    HealingStep: Handler(healing_steps.ask, healing_steps.perform),
    AwardStep: Handler(award_steps.ask, award_steps.perform),
    DowntimeStep: Handler(downtime_steps.ask, downtime_steps.perform),
    CastStep: Handler(cast_steps.ask, cast_steps.perform),
    SpreadStep: Handler(_never_asks, cast_steps.spread),
    DeedStep: Handler(dispatch.ask, dispatch.perform),
    TriggerStep: Handler(_never_asks, _signal),
    ThreatStep: Handler(_never_asks, attack_steps.cue_threat),
    AttackRollStep: Handler(attack_steps.ask_facts, attack_steps.roll_attack),
    HitStep: Handler(_never_asks, attack_steps.resolve_hit),
    DamageStep: Handler(_never_asks, attack_steps.land_strike),
    ReactionStep: Handler(reaction_steps.ask, reaction_steps.perform),
    AmendStep: Handler(reaction_steps.ask_to_amend, reaction_steps.amend),
    DeathStep: Handler(death_steps.ask, death_steps.perform),
}


class Waiting(NamedTuple):
    action: Action
    prompt: Prompt


@dataclass
class Progress:
    events: list[object] = field(default_factory=list)
    waiting: list[Waiting] = field(default_factory=list)
    steps_run: int = 0


def start(scene: Scene, steps: Sequence[object]) -> Progress:
    """Whatever has been cued so far is answered first."""
    action, progress = Action(id=scene.new_id(), steps=[]), Progress()
    _take_in(scene, action, progress, None, list(steps))
    return _run(scene, action, progress)


def aftermath(scene: Scene) -> Progress:
    """Finish an act: answer what it has cued, and end what can no longer last."""
    progress = start(scene, []) if scene.cues else Progress()
    while (results := expire(scene)) or scene.cues:
        later = start(scene, results)
        progress.events += later.events
        progress.waiting += later.waiting
    notice_consequences(scene)
    return progress


def respond(scene: Scene, caller: Caller, action: Action | None, step_id: int, answer: str) -> Progress:
    """Answer the prompt that an action waits on. A GM can answer anyone's."""
    if action is None or action.step_id != step_id:
        raise RuleError("That question has been answered.")
    step, progress = action.steps[-1], Progress()
    prompt = HANDLERS[type(step)].ask(scene, step)
    asked = prompt.user if prompt else action.asked
    if not (runs_fights(scene, caller) if asked is None else caller.is_gm or caller.id == asked):
        raise NeedsGmError("That question is for someone else, or for a GM.")
    if answer == CANCEL:
        if _is_charge(step):
            progress.events.append(check_steps.waive(scene, caller, step))
        action.steps.pop()
    elif prompt is None or prompt.allows(answer):
        if prompt is None and isinstance(step, AmendStep | DeedStep) and answer not in (_GO_ON, reaction_steps.PASS):
            progress.events.append(
                News(text="Things have moved on since that was asked, so the choice was no longer open.")
            )
        _perform(scene, action, progress, answer if prompt else None)
    # Otherwise the sheet has changed since the question was put, so it is put again.
    return _run(scene, action, progress)


def _is_charge(step: Step) -> TypeGuard[Declaration]:
    return isinstance(step, Declaration) and step.charged


def _run(scene: Scene, action: Action, progress: Progress) -> Progress:
    while action.steps:
        step = action.steps[-1]
        if prompt := HANDLERS[type(step)].ask(scene, step):
            action.step_id, action.asked = scene.new_id(), prompt.user
            progress.waiting.append(Waiting(scene[Action].add(action), prompt))
            return progress
        _perform(scene, action, progress, None)
    scene[Action].remove(action.id)
    return progress


def _perform(scene: Scene, action: Action, progress: Progress, answer: str | None) -> None:
    step = action.steps.pop()
    progress.steps_run += 1
    if progress.steps_run > STEP_LIMIT:
        raise RuleError(
            f"That sets off more than {STEP_LIMIT:,} effects at once, so nothing was done.", Hint.LIST_HOMEBREW
        )
    _take_in(scene, action, progress, step, HANDLERS[type(step)].perform(scene, step, answer))


def _take_in(scene: Scene, action: Action, progress: Progress, step: Step | None, results: list[Any]) -> None:
    """Report what a step has brought about, and stack what comes next: first the triggers that it has set off."""
    cued, scene.cues = scene.cues, []
    cues = (
        []
        if isinstance(step, DeedStep) and step.work.triggered
        else [each for each in cued if isinstance(each, TriggerEvent)]
    )
    key = getattr(step, "attack", 0)
    following: list[Any] = triggers.triggered_steps(scene, cues, key, getattr(step, "strike", 0)) if cues else []
    attack = scene[Attack].get(key) if key else None
    asides = []
    for result in (*results, *(each for each in cued if not isinstance(each, TriggerEvent))):
        if type(result) in HANDLERS:
            following.append(result)
        elif isinstance(result, SeparateAction):
            asides.append(Action(id=scene.new_id(), steps=[*reversed(result.steps)]))
        elif isinstance(result, News) and attack and attack.swung:
            attack.news.append(result)
            attack.rolls += [result.roll] if result.roll else []
            progress.events.append(attack)
        else:
            progress.events.append(result)
    action.steps += reversed(following)
    # A death can wait for days, so it goes last and holds nothing up.
    action.steps.sort(key=lambda each: not isinstance(each, DeathStep))
    for aside in asides:
        _run(scene, aside, progress)


def reopen_question(scene: Scene, action: Action) -> Progress | None:
    """The question of an action that undo has brought back, unless its asker can simply start again."""
    step = action.steps[-1]
    if isinstance(step, Declaration | AwardStep | CastStep | DowntimeStep) and not _is_charge(step):
        return None
    if isinstance(step, AmendStep) and (roll := scene[Roll].get(step.roll)) and roll.roller:
        scene[OpenRoll].get_or_create(roll.roller).roll = roll.id
    prompt = HANDLERS[type(step)].ask(scene, step)
    if prompt is None and isinstance(step, AmendStep | DeedStep):
        prompt = Prompt(action.asked, "The rest of that action is waiting", [], {_GO_ON: "Go on"}, public=True)
    return Progress(waiting=[Waiting(action, prompt)]) if prompt else None
