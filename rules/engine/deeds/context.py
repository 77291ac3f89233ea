"""What a deed's handler is given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.model.amounts import Amount
from rules.model.creatures import Creature
from rules.model.deed_state import DeedState
from rules.model.deeds import Deed
from rules.model.scene import Scene
from rules.model.steps import DeedStep, Prompt, deed_steps
from rules.modifiers.amounts import evaluate

D = TypeVar("D")
Results = list[object]
"""What happened, mixed with any steps that come next."""


@dataclass(slots=True)
class DeedContext(Generic[D]):
    scene: Scene
    step: DeedStep
    deed: D
    actor: Creature
    source: Creature
    subject: Creature | None
    """Whom the deed is done to. None is someone whom the bot does not track."""

    @property
    def work(self) -> DeedState:
        return self.step.work

    def amount(self, amount: Amount) -> int:
        return evaluate(self.scene, self.source, amount, self.work.values)

    def then(self, deeds: Sequence[Deed], **changes: object) -> Results:
        return [*deed_steps(deeds, self.work.model_copy(update=changes))]

    def again(self, *, rolls: Sequence[int] = (), answers: Sequence[str] = ()) -> DeedStep:
        """The same step, with more to go on."""
        more = {"rolls": [*self.step.rolls, *rolls], "answers": [*self.step.answers, *answers]}
        return self.step.model_copy(update=more)

    def prompt(self, whom: Creature, title: str, choices: dict[str, str], *details: str) -> Prompt:
        return Prompt(whom.owner, title, [*details], choices, public=True)

    def menu(self, whom: Creature, title: str, options: Iterable[tuple[str, str, str]], **buttons: str) -> Prompt:
        return Prompt(whom.owner, title, [], buttons, public=True, options=[*options])


def creature_options(creatures: Iterable[Creature]) -> list[tuple[str, str, str]]:
    return [(str(each.id), each.name, "") for each in creatures]
