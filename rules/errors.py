"""The one way in which the rules say no."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from rules.hints import Example
from rules.mentions import unmarked

T = TypeVar("T")


class RuleError(Exception):
    """A refusal in plain text that a player can act on, with commands that would work."""

    def __init__(self, message: str, *examples: Example) -> None:
        super().__init__(unmarked(message))
        self.examples = examples


class NeedsGmError(RuleError):
    """The act is a GM's, and the caller is not one."""


class InFightError(RuleError):
    """Someone's being in a fight stands in the way. The examples are for that fight's channel."""

    def __init__(self, name: str, channel: int, consequence: str, *examples: Example) -> None:
        super().__init__(f"{name} is in a fight, and {consequence}", *examples)
        self.name, self.channel = name, channel


def within(value: int, low: int, high: int, what: str, example: Example) -> int:
    """Return the value, and refuse unless it is from `low` to `high`. `what` names it in the refusal."""
    if not low <= value <= high:
        raise RuleError(f"{what} must be from {low:,} to {high:,}, not {value:,}.", example)
    return value


def offered_choice(options: Sequence[T] | Mapping[Any, T], key: int | str) -> T:
    """Return the option that a button or menu chose by its place or key, and refuse if there is no such option."""
    keyed: Mapping[Any, T] = options if isinstance(options, Mapping) else dict(enumerate(options))
    if key not in keyed:
        raise RuleError("That choice is not on offer. Run the card's command again.")
    return keyed[key]
