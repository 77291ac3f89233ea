"""Looking up the text of Morashtar's specs."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules.errors import RuleError
from rules.hints import Hint
from rules.names import TEXT_LIMIT, clean
from rules.search import search


class SpecText(NamedTuple):
    """The text of one spec."""

    name: str
    text: str
    also: list[str]
    """Other words that a search finds it by."""
    undefined: str | None = None
    """What the spec leaves undefined."""


@cache
def all_specs() -> list[SpecText]:
    tables = tomllib.loads((files(__package__) / "specs.toml").read_text(encoding="utf-8"))
    return [SpecText(**each) for each in tables["specs"].values()]


def find_specs(text: str) -> list[SpecText]:
    """Return the specs that match the text, best first, or refuse if there is none."""
    example = Hint.MORASHTAR_SPEC
    text = clean(text, "A spec's name", example, TEXT_LIMIT)
    if matches := search(text, all_specs()):
        return matches
    raise RuleError(f"I know no spec like “{text}”.", example)
