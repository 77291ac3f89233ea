"""Runs an action's steps until they are done or one needs a person."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeGuard

from rules.access.permissions import runs_fights
from rules.campaign.inbox import notice_consequences
from rules.engine import check_steps, reaction_steps, triggers
from rules.engine.expiry import expire
from rules.engine.results import (
    Announced,
    Awarded,
    DeathDecided,
    DeedsStopped,
    Recovered,
    Report,
    Result,
    Results,
    TimePassed,
)
from rules.engine.step_dispatch import perform_step, question_of
from rules.errors import NeedsGmError, RuleError
from rules.hints import Hint
from rules.model.attack import Attack
from rules.model.checks import Declaration
from rules.model.deed_state import TriggerEvent
from rules.model.events import BaseEvent, ChoiceLapsed, Event
from rules.model.roll import OpenRoll, Roll
from rules.model.scene import Caller, Scene
from rules.model.steps import (
    CANCEL,
    Action,
    AmendStep,
    AttackStep,
    AwardStep,
    CastStep,
    DeathStep,
    DeedStep,
    DowntimeStep,
    Prompt,
    SeparateAction,
    Step,
)

STEP_LIMIT = 3000
_GO_ON = "go-on"


class Waiting(NamedTuple):
    """An action that has stopped at a question."""

    action: Action
    prompt: Prompt


@dataclass
class Progress:
    """What came of running some steps."""

    reports: list[Report] = field(default_factory=list)
    """What happened that this channel may be told, in order."""
    elsewhere: list[Event] = field(default_factory=list)
    """The events that only another channel may be told."""
    waiting: list[Waiting] = field(default_factory=list)
    steps_run: int = 0


def start(scene: Scene, steps: Sequence[Result]) -> Progress:
    """Run the steps as a new action, after the triggers of whatever has been cued so far."""
    action, progress = Action(id=scene.new_id(), steps=[]), Progress()
    _take_in(scene, action, progress, None, steps)
    return _run(scene, action, progress)


def aftermath(scene: Scene) -> Progress:
    """Finish an act: answer what it has cued, and end what can no longer last."""
    progress = start(scene, []) if scene.cues else Progress()
    while (results := expire(scene)) or scene.cues:
        later = start(scene, results)
        progress.reports += later.reports
        progress.elsewhere += later.elsewhere
        progress.waiting += later.waiting
    notice_consequences(scene)
    return progress


def question_for(scene: Scene, caller: Caller, action: Action | None, step_id: int) -> tuple[Action, Prompt | None]:
    """Return a waiting action and its question as it stands now, which is None if nothing is left to ask.

    Refuse if the question has been answered, or is not the caller's. A GM can answer anyone's.
    """
    if action is None or action.step_id != step_id:
        raise RuleError("That question has been answered.")
    prompt = question_of(scene, action.steps[-1])
    asked = prompt.user if prompt else action.asked
    may_answer = runs_fights(scene, caller) if asked is None else (caller.is_gm or caller.id == asked)
    if not may_answer:
        raise NeedsGmError("That question is for someone else, or for a GM.")
    return action, prompt


def declines(answer: str) -> bool:
    """Return whether an answer turns its question down, and so agrees to nothing that the question showed."""
    return answer in (CANCEL, reaction_steps.PASS)


def respond(scene: Scene, caller: Caller, action: Action | None, step_id: int, answer: str) -> Progress:
    """Answer the prompt that an action waits on."""
    action, prompt = question_for(scene, caller, action, step_id)
    step, progress = action.steps[-1], Progress()
    if answer == CANCEL:
        if _is_charge(step):
            progress.reports.append(check_steps.waive(scene, caller, step))
        action.steps.pop()
    elif prompt is None or prompt.allows(answer):
        if prompt is None and isinstance(step, AmendStep | DeedStep) and answer not in (_GO_ON, reaction_steps.PASS):
            progress.reports.append(ChoiceLapsed())
        _perform(scene, action, progress, answer if prompt else None)
    # Otherwise the sheet has changed since the question was put, so it is put again.
    return _run(scene, action, progress)


def _is_charge(step: Step) -> TypeGuard[Declaration]:
    """Return whether the step is a Lifestyle's charge, which its player cannot cancel or start again."""
    return isinstance(step, Declaration) and step.charged


def _run(scene: Scene, action: Action, progress: Progress) -> Progress:
    """Perform the action's steps until none is left, or store the action when one asks a question."""
    while action.steps:
        step = action.steps[-1]
        if prompt := question_of(scene, step):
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
    _take_in(scene, action, progress, step, perform_step(scene, step, answer))


def _take_in(scene: Scene, action: Action, progress: Progress, step: Step | None, results: Sequence[Result]) -> None:
    """Report what a step has brought about, and stack what comes next: first the triggers that it has set off."""
    cued, scene.cues = scene.cues, []
    attack_id, strike = (step.attack, step.strike) if isinstance(step, AttackStep | DeedStep) else (0, 0)
    cues = [cue for cue in cued if isinstance(cue, TriggerEvent)]
    following: list[Step] = []
    if cues and not (isinstance(step, DeedStep) and step.work.triggered):
        following += triggers.triggered_steps(scene, cues, attack_id, strike)
    attack = scene[Attack].get(attack_id) if attack_id else None
    separate_actions = []
    everything: Results = [*results, *(cue for cue in cued if not isinstance(cue, TriggerEvent))]
    for result in everything:
        match result:
            case BaseEvent():
                _report_event(scene, progress, result, attack)
            case Attack() | Roll() | Announced() | Awarded() | DeathDecided() | Recovered() | TimePassed():
                progress.reports.append(result)
            case DeedsStopped():
                action.steps = [each for each in action.steps if not result.stops(each)]
            case SeparateAction():
                separate_actions.append(Action(id=scene.new_id(), steps=[*reversed(result.steps)]))
            case _:
                following.append(result)
    action.steps += reversed(following)
    # A death can wait for days, so it goes last and holds nothing up.
    action.steps.sort(key=lambda each: not isinstance(each, DeathStep))
    for separate in separate_actions:
        _run(scene, separate, progress)


def _report_event(scene: Scene, progress: Progress, event: Event, attack: Attack | None) -> None:
    """Report an event. One that follows from an attack that has been rolled is stored on that attack."""
    if not event.may_be_told_in(scene.audience.channel):
        progress.elsewhere.append(event)
    elif attack and attack.swung:
        attack.news.append(event)
        if event.roll_id:
            attack.rolls.append(event.roll_id)
        progress.reports.append(attack)
    else:
        progress.reports.append(event)


def reopen_question(scene: Scene, action: Action) -> Progress | None:
    """Return the question of an action that undo has brought back, or None if its user can simply start again."""
    step = action.steps[-1]
    if isinstance(step, Declaration | AwardStep | CastStep | DowntimeStep) and not _is_charge(step):
        return None
    if isinstance(step, AmendStep) and (roll := scene[Roll].get(step.roll)) and roll.roller:
        scene[OpenRoll].get_or_create(roll.roller).roll = roll.id
    prompt = question_of(scene, step)
    if prompt is None and isinstance(step, AmendStep | DeedStep):
        prompt = Prompt(action.asked, "The rest of that action is waiting", [], {_GO_ON: "Go on"}, public=True)
    return Progress(waiting=[Waiting(action, prompt)]) if prompt else None
