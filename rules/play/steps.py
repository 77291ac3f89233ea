"""Runs an action's steps until they are done or one needs a person."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rules.errors import NeedsGmError, RuleError
from rules.model.checks import Declaration
from rules.model.scene import Caller, Scene
from rules.model.steps import (
    CANCEL,
    Action,
    Amend,
    Award,
    Blow,
    Fate,
    Prompt,
    Reaction,
    Recovery,
    Step,
    Struggle,
    Swing,
)
from rules.play import attacking, awards, dying, reactions, recovery, testing
from rules.play.who import runs_fights


class Handler(NamedTuple):
    ask: Callable[[Scene, Any], Prompt | None]
    perform: Callable[[Scene, Any, str | None], list[Any]]
    """Returns what happened, mixed with any steps that come next."""


HANDLERS: dict[type, Handler] = {
    Declaration: Handler(testing.ask, testing.perform),
    Recovery: Handler(recovery.ask, recovery.perform),
    Award: Handler(awards.ask, awards.perform),
    Swing: Handler(attacking.never_asks, attacking.swing),
    Blow: Handler(attacking.never_asks, attacking.blow),
    Struggle: Handler(attacking.never_asks, attacking.struggle),
    Reaction: Handler(reactions.ask, reactions.perform),
    Amend: Handler(reactions.ask_to_amend, reactions.amend),
    Fate: Handler(dying.ask, dying.perform),
}


class Progress(NamedTuple):
    events: list[object]
    action: Action
    prompt: Prompt | None


def start(scene: Scene, steps: Sequence[Step]) -> Progress:
    return _run(scene, Action(id=scene.new_id(), steps=list(reversed(steps))), [])


def respond(scene: Scene, caller: Caller, action: Action | None, step_id: int, answer: str) -> Progress:
    """Answer the prompt that an action waits on. A GM can answer anyone's."""
    if action is None or action.step_id != step_id:
        raise RuleError("That question has been answered.")
    step = action.steps.pop()
    prompt = HANDLERS[type(step)].ask(scene, step)
    if prompt and not (runs_fights(scene, caller) if prompt.user is None else caller.is_gm or caller.id == prompt.user):
        raise NeedsGmError("That question is for someone else, or for a GM.")
    if answer == CANCEL:
        return _run(scene, action, [])
    if prompt and answer not in prompt.choices:
        # The sheet has changed since the question was put, so it is put again.
        action.steps.append(step)
        return _run(scene, action, [])
    return _run(scene, action, _perform(scene, action, step, answer if prompt else None))


def _run(scene: Scene, action: Action, events: list[object]) -> Progress:
    while action.steps:
        step = action.steps[-1]
        if prompt := HANDLERS[type(step)].ask(scene, step):
            action.step_id = scene.new_id()
            return Progress(events, scene[Action].add(action), prompt)
        events += _perform(scene, action, action.steps.pop(), None)
    scene[Action].remove(action.id)
    return Progress(events, action, None)


def _perform(scene: Scene, action: Action, step: Step, answer: str | None) -> list[object]:
    results = HANDLERS[type(step)].perform(scene, step, answer)
    action.steps += [result for result in reversed(results) if type(result) in HANDLERS]
    # A death can wait for days, so it goes last and holds nothing up.
    action.steps.sort(key=lambda each: not isinstance(each, Fate))
    return [result for result in results if type(result) not in HANDLERS]


def reopened(scene: Scene, action: Action) -> Progress | None:
    """The question of an action that undo has brought back, unless its asker can simply start again."""
    step = action.steps[-1]
    prompt = None if isinstance(step, Declaration | Award) else HANDLERS[type(step)].ask(scene, step)
    return prompt and Progress([], action, prompt)
