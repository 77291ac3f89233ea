"""The one way in which the rules say no."""


class RuleError(Exception):
    """A refusal in plain text that a player can act on, with commands that would work."""

    def __init__(self, message: str, *examples: str) -> None:
        super().__init__(message)
        self.examples = examples


class NeedsGmError(RuleError):
    """The act is a GM's, and the caller is not one."""


def within(value: int, low: int, high: int, what: str, example: str) -> int:
    if not low <= value <= high:
        raise RuleError(f"{what} must be from {low:,} to {high:,}, not {value:,}.", example)
    return value
