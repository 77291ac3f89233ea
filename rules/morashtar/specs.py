"""The specs, to look up."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules.errors import RuleError
from rules.hints import Hint
from rules.names import TEXT_LIMIT, clean
from rules.search import search


class SpecText(NamedTuple):
    name: str
    text: str
    also: list[str]
    undefined: str | None = None


@cache
def all_specs() -> list[SpecText]:
    tables = tomllib.loads((files(__package__) / "specs.toml").read_text(encoding="utf-8"))
    return [SpecText(**each) for each in tables["specs"].values()]


def find_specs(text: str) -> list[SpecText]:
    """The best comes first."""
    example = Hint.MORASHTAR_SPEC
    text = clean(text, "A spec's name", example, TEXT_LIMIT)
    if found := search(text, all_specs()):
        return found
    raise RuleError(f"I know no spec like “{text}”.", example)
