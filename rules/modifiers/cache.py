"""Working things out once. Scenes change freely, so answers are kept only while code that changes nothing runs."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import ref

from rules.model.catalogue import Catalogue
from rules.model.creatures import Creature
from rules.model.scene import Scene

P = ParamSpec("P")
T = TypeVar("T")


def read_only(function: Callable[Concatenate[Scene, P], T]) -> Callable[Concatenate[Scene, P], T]:
    """For a function that changes nothing in the scene."""

    @wraps(function)
    def reading(scene: Scene, /, *args: P.args, **options: P.kwargs) -> T:
        if scene.memory is not None:
            return function(scene, *args, **options)
        scene.memory = {}
        try:
            return function(scene, *args, **options)
        finally:
            scene.memory = None

    return reading


def remembered(function: Callable[[Scene, Creature], T]) -> Callable[[Scene, Creature], T]:
    """The same, for an answer about a creature that is often asked for again. Callers must not change it."""
    first = read_only(function)

    @wraps(function)
    def recall(scene: Scene, creature: Creature) -> T:
        memory, key = scene.memory, (function, id(creature))
        if memory is None:
            return first(scene, creature)
        if key not in memory:
            # The creature is kept too, so that its id is not given to another meanwhile.
            memory[key] = function(scene, creature), creature
        answer: T = memory[key][0]
        return answer

    return recall


def remembered_for(function: Callable[[Scene, Creature, str], T]) -> Callable[[Scene, Creature, str], T]:
    """Like `remembered`, for an answer about a creature and one name, such as an attribute's."""

    @wraps(function)
    @read_only
    def recall(scene: Scene, creature: Creature, name: str) -> T:
        answers = answers_about(scene, creature)
        if name not in answers:
            answers[name] = function(scene, creature, name)
        return answers[name]

    @remembered
    def answers_about(_scene: Scene, _creature: Creature) -> dict[str, T]:
        return {}

    return recall


def kept(function: Callable[[Scene, Creature], T]) -> Callable[[Scene, Creature], T]:
    """Like `remembered`, for an answer that rests on the creature alone. A frozen copy keeps it for later scenes."""
    work = remembered(function)

    @wraps(function)
    def recall(scene: Scene, creature: Creature) -> T:
        memory: dict[object, tuple[ref[Catalogue], T]] | None = (
            getattr(creature, "memory", None) if creature.shared else None
        )
        if memory is None:
            return work(scene, creature)
        if (known := memory.get(function)) and known[0]() is scene.catalogue:
            return known[1]
        answer = work(scene, creature)
        # Whether an aura counts depends on its caster.
        if not any(timed.bond and timed.bond.aura for timed in creature.effects):
            # The answer goes with its catalogue, or a small record would keep all of a campaign's homebrew in memory.
            memory[function] = ref(scene.catalogue, lambda _: memory.pop(function, None)), answer
        return answer

    return recall
