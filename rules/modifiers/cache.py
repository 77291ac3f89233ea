"""Working out an answer about a creature once.

The rule: **an answer is reused only while nothing that it was worked out from can have changed.**

- A frozen creature and a catalogue never change. An answer that came from those two alone lasts as long as they do,
  and later scenes share it.
- Any other answer rests on something that the rules may change. It lasts until the outermost `read_only` function
  returns.

No function has to say which sort it gives. The scene counts its lookups, and an answer that took one is of the second.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, TypeVarTuple

from rules.model.scene import Scene

P = ParamSpec("P")
Arguments = TypeVarTuple("Arguments")
S = TypeVar("S")
T = TypeVar("T")


def read_only(function: Callable[Concatenate[Scene, P], T]) -> Callable[Concatenate[Scene, P], T]:
    """Declare that a function changes no record, so that every `cached` answer holds for as long as it runs."""

    @wraps(function)
    def run(scene: Scene, /, *args: P.args, **options: P.kwargs) -> T:
        if scene.passing_answers is not None:
            return function(scene, *args, **options)
        scene.passing_answers = {}
        try:
            return function(scene, *args, **options)
        finally:
            scene.passing_answers = None

    return run


def cached(function: Callable[[Scene, S, *Arguments], T]) -> Callable[[Scene, S, *Arguments], T]:
    """Reuse the answers of `function(scene, subject, *arguments)`, by the rule at the top of this module.

    The function may use the scene's catalogue and records and nothing else of it. It must change nothing, and return
    something immutable. Subjects, which are usually creatures, are told apart by identity, and arguments by value.
    """

    @wraps(function)
    def recall(scene: Scene, subject: S, /, *arguments: *Arguments) -> T:
        answer: T
        question = (function, id(subject), arguments)
        shared = scene.shared_copies.get(id(subject))
        lasting = shared.answers_under(scene.catalogue) if shared else None
        if lasting is not None and question in lasting:
            answer = lasting[question]
            return answer

        passing = scene.passing_answers
        if passing is None:
            return recall_read_only(scene, subject, *arguments)
        if question in passing:
            # Whatever is being worked out from this answer rests on the scene, as the answer does.
            scene.lookups += 1
            answer, _ = passing[question]
            return answer

        lookups_before = scene.lookups
        answer = function(scene, subject, *arguments)
        if lasting is not None and scene.lookups == lookups_before:
            lasting[question] = answer
        else:
            # The subject is held too, so that Python cannot give its id to another meanwhile.
            passing[question] = answer, subject
        return answer

    recall_read_only: Callable[..., T] = read_only(recall)
    return recall
