"""Doing one thing to several creatures, where it may not work for all of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.errors import RuleError
from rules.lists import joined
from rules.model.creatures import Creature

T = TypeVar("T")


@dataclass(frozen=True)
class Outcomes(Generic[T]):
    """What came of doing one thing to each of several creatures."""

    done: list[tuple[Creature, T]]
    refusals: list[RuleError]
    """Why each of the others was passed over."""

    @property
    def results(self) -> list[T]:
        return [result for _, result in self.done]

    @property
    def passed_over(self) -> list[str]:
        """The refusals as sentences, each once."""
        return list(dict.fromkeys(map(str, self.refusals)))


def try_for_each(creatures: Iterable[Creature], act: Callable[[Creature], T]) -> Outcomes[T]:
    """Do something to each creature, and pass over those for whom it is refused.

    `act` must refuse before it changes anything.
    """
    outcomes: Outcomes[T] = Outcomes([], [])
    for creature in creatures:
        try:
            outcomes.done.append((creature, act(creature)))
        except RuleError as refusal:
            outcomes.refusals.append(refusal)
    return outcomes


def for_each(creatures: Iterable[Creature], act: Callable[[Creature], T]) -> Outcomes[T]:
    """Do as `try_for_each` does, but refuse if it works for nobody."""
    return require_some(try_for_each(creatures, act))


def try_each_name(
    creatures: Iterable[Creature],
    names: Callable[[Creature], list[str]],
    act: Callable[[Creature, str], str],
    verb: str,
) -> Outcomes[str]:
    """Do something to each creature once for each of its `names`, and pass over what is refused.

    A creature's news is the verb and all that `act` returned, as in "is Cold and Hungry".
    """
    outcomes: Outcomes[str] = Outcomes([], [])
    for creature in creatures:
        results = []
        for name in names(creature):
            try:
                results.append(act(creature, name))
            except RuleError as refusal:
                outcomes.refusals.append(refusal)
        if results:
            outcomes.done.append((creature, f"{verb} {joined(results, len(results))}"))
    return outcomes


def require_some(outcomes: Outcomes[T]) -> Outcomes[T]:
    """Return the outcomes, or refuse if nothing worked for anybody."""
    if outcomes.refusals and not outcomes.done:
        raise outcomes.refusals[0]
    return outcomes
