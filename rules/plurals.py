"""Putting a number in front of a noun."""


def counted(number: int, one: str, many: str | None = None) -> str:
    """Return text such as "1 box" or "2 boxes". The plural is `many`, or by default `one` with an "s"."""
    noun = one if number == 1 else many or f"{one}s"
    return f"{number} {noun}"
