"""Doing one thing to several creatures, where it may not work for all of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.errors import RuleError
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
    outcomes = try_for_each(creatures, act)
    if outcomes.refusals and not outcomes.done:
        raise outcomes.refusals[0]
    return outcomes
