"""What a deed's handler is given."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rules.engine.results import Results
from rules.model.amounts import Amount
from rules.model.creatures import Creature
from rules.model.deed_state import DeedState
from rules.model.deeds import Deed
from rules.model.scene import Scene
from rules.model.steps import DeedStep, MenuOption, Prompt, deed_steps
from rules.modifiers.amounts import evaluate

D_co = TypeVar("D_co", covariant=True)
D = TypeVar("D")


class DeedContext(NamedTuple, Generic[D_co]):
    """A deed, with its step and the creatures that it is about."""

    scene: Scene
    step: DeedStep
    deed: D_co
    actor: Creature
    source: Creature
    """Whose ranks and Power count."""
    subject: Creature | None
    """Whom the deed is done to. None is someone whom the bot does not track."""

    @property
    def state(self) -> DeedState:
        return self.step.work

    def narrowed(self, deed: D) -> "DeedContext[D]":
        """Return this context typed for one kind of deed, once a `match` has found which kind its deed is."""
        return DeedContext(self.scene, self.step, deed, self.actor, self.source, self.subject)

    def amount(self, amount: Amount) -> int:
        """Return the value of one of the deed's amounts."""
        return evaluate(self.scene, self.source, amount, self.state.values)

    def then(self, deeds: Sequence[Deed], **changes: object) -> Results:
        """Return the steps that do further deeds, with any `changes` made to a copy of this deed's state."""
        return [*deed_steps(deeds, self.state.model_copy(update=changes))]

    def again(self, *, rolls: Sequence[int] = (), answers: Sequence[str] = ()) -> DeedStep:
        """Return this deed's step with more rolls or answers, so that the deed is taken up again."""
        more = {"rolls": [*self.step.rolls, *rolls], "answers": [*self.step.answers, *answers]}
        return self.step.model_copy(update=more)

    def prompt(self, whom: Creature, title: str, choices: dict[str, str], *details: str) -> Prompt:
        """Return a public question with buttons, for whoever plays that creature."""
        return Prompt(whom.owner, title, [*details], choices, public=True)

    def menu(self, whom: Creature, title: str, options: Iterable[MenuOption], **buttons: str) -> Prompt:
        """Return a public question with a menu, for whoever plays that creature."""
        return Prompt(whom.owner, title, [], buttons, public=True, options=[*options])


def creature_options(creatures: Iterable[Creature]) -> list[MenuOption]:
    return [MenuOption(str(creature.id), creature.name) for creature in creatures]
