"""Reading the TOML files that people edit, with limits on their cost and errors that name the wrong field."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.errors import RuleError
from rules.hints import Example
from rules.names import TEXT_LIMIT, fold

FILE_LIMIT = 1_000_000
"""The most bytes in a file. The fullest sheet with a portrait fits, and so does the fullest homebrew."""
M = TypeVar("M", bound=BaseModel)

NESTING_LIMIT = 32
WORD_LIMIT = 200
TABLE_LIMIT = 20_000
TOKEN_LIMIT = 200_000
LONGEST_TEXT = 2000
LONGEST_LIST = 10_000

# Closing quotes are optional and no repetition gives anything back, so the scan is linear on broken files too.
_TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\n]*+ )
    | (?P<text>
        "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
      | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
      | " (?: [^"\\\n]++ | \\. )*+ "?
      | ' [^'\n]*+ '?
    )
    | (?P<word> [^\s.,=\[\]{}"'\#]++ )
    | (?P<line_end> \n\s*+ )
    | [.=\[\]{}]
    """,
    re.VERBOSE | re.DOTALL,
)


def read_toml(content: bytes, example: Example) -> dict[str, Any]:
    """Parse an uploaded TOML file, refusing one that is malformed or would be costly to read."""
    try:
        text = "\n".join(content.decode("utf-8-sig").replace("\xa0", " ").splitlines())
        _refuse_costly_toml(text, example)
        fields = tomllib.loads(text)
        _refuse_costly_values(fields, "", example)
    except UnicodeDecodeError:
        raise RuleError("That is not a text file saved as UTF-8.", example) from None
    except RecursionError:
        raise RuleError(f"That file is nested more than {NESTING_LIMIT} deep.", example) from None
    except (tomllib.TOMLDecodeError, ValueError) as error:
        hint = " Text needs straight quotes, not curly ones." if "“".encode() in content else ""
        raise RuleError(f"That file is not valid TOML: {str(error)[:200]}.{hint}", example) from None
    return fields


class _Tally:
    """A running count of what a TOML parser would build from the tokens that have been seen so far."""

    def __init__(self) -> None:
        self.tokens = 0
        self.tables = 0
        self.open_brackets = 0
        self.key: list[str] = []
        """The parts of the latest key."""
        self.last_heading: list[str] = []
        self.in_heading = False
        self.previous = "\n"

    def count(self, token: str, kind: str | None) -> None:
        """Add one token to the count. `kind` is the name of the group of `_TOKEN` that matched it."""
        self.tokens += 1
        if kind in ("text", "word"):
            self.key = [*self.key, token] if self.previous == "." else [token]
        elif token in ("[", "{"):
            self.in_heading |= token == "[" and self.previous == "\n" and not self.open_brackets
            self.open_brackets += 1
            if not self.in_heading:
                self.tables += 1
        elif token in ("]", "}"):
            self.open_brackets -= 1
            if self.in_heading:
                self._end_heading()
        elif token == "=":
            self.tables += max(0, len(self.key) - 1)
        self.previous = "\n" if kind == "line_end" else token

    def _end_heading(self) -> None:
        """Count the tables that a heading creates. Those that it shares with the heading before it exist already."""
        shared = 0
        for part, earlier in zip(self.key, self.last_heading, strict=False):
            if part != earlier:
                break
            shared += 1
        self.tables += max(1, len(self.key) - shared)
        self.last_heading, self.in_heading = self.key, False

    def excess(self) -> str | None:
        """Return which limit the file has passed so far, in words, or None if it has passed none."""
        if len(self.key) > NESTING_LIMIT or self.open_brackets > NESTING_LIMIT:
            return f"it is nested more than {NESTING_LIMIT} deep"
        if self.tables > TABLE_LIMIT:
            return f"a file can have at most {TABLE_LIMIT:,} tables and lists"
        if self.tokens > TOKEN_LIMIT:
            return f"a file can have at most {TOKEN_LIMIT:,} names, values and signs"
        return None


def _refuse_costly_toml(text: str, example: Example) -> None:
    """Scan TOML text before it is parsed, and refuse it if parsing would take too much memory.

    tomllib takes quadratic memory for a dotted key, a kilobyte for each table, and 100 bytes for each digit.
    """
    tally = _Tally()
    for token in _TOKEN.finditer(text):
        tally.count(token[0], token.lastgroup)
        cause = tally.excess()
        if token.lastgroup == "word" and len(token[0]) > WORD_LIMIT:
            cause = f"a number or a name without quotes can be at most {WORD_LIMIT} characters long"
        if cause:
            line = text.count("\n", 0, token.start()) + 1
            raise RuleError(f"The file is wrong at line {line:,}: {cause}.", example)


def _refuse_costly_values(value: Any, field: str, example: Example) -> None:
    """Refuse parsed TOML that has an overlong text, name, list or table anywhere in it.

    Tidying text can take quadratic time in its length, and validation describes every wrong value in a list.
    """

    def refuse(where: str, cause: str) -> RuleError:
        return RuleError(f"The file is wrong at {where[:40]}: {cause}.", example)

    if isinstance(value, str) and len(value) > LONGEST_TEXT and not _is_picture(field, value):
        raise refuse(field, f"at {len(value):,} characters, that text is too long")
    if isinstance(value, list | dict) and len(value) > LONGEST_LIST:
        raise refuse(field or "its top level", f"a list or table can have at most {LONGEST_LIST:,} entries")
    if isinstance(value, list):
        for each in value:
            _refuse_costly_values(each, field, example)
    elif isinstance(value, dict):
        for key, each in value.items():
            if len(key) > TEXT_LIMIT:
                raise refuse(key, f"a name can be at most {TEXT_LIMIT} characters long")
            _refuse_costly_values(each, f"{field}.{key}" if field else key, example)


def _is_picture(field: str, text: str) -> bool:
    return fold(field) == fold("portrait.webp") and text.isascii()


def validated(model: type[M], fields: dict[str, Any], where: str, example: Example, depth: int = 2) -> M:
    """Return `fields` as an instance of the model, or refuse with the name of one wrong field.

    Field names may be in any letter case. The error starts with `where`, and gives up to `depth` parts of the field's
    path.
    """
    known = {fold(name): name for name in model.model_fields}
    renamed = {known.get(fold(key), key): value for key, value in fields.items()}
    if len(renamed) < len(fields):
        raise RuleError(f"{where} gives one field twice, in different spellings.", example)
    # Only one mistake is reported, so there is no use in having pydantic describe every unknown field.
    unknown = [name for name in renamed if name not in model.model_fields]
    for name in unknown[1:]:
        del renamed[name]
    try:
        return model.model_validate(renamed)
    except ValidationError as error:
        problem = max(error.errors(), key=lambda each: len(_field_path(renamed, each["loc"])[:depth]))
        causes = {
            "extra_forbidden": "there is no such field",
            "missing": "it is missing",
            "union_tag_not_found": "it needs a kind",
        }
        cause = causes.get(problem["type"], problem["msg"].removeprefix("Value error, "))
        path = _field_path(renamed, problem["loc"])
        if problem["type"] == "missing":
            path += problem["loc"][-1:]
        field = ".".join(str(part + 1) if isinstance(part, int) else part for part in path[:depth])
        raise RuleError(f"{where} is wrong at {field[:120]}: {cause[:300]}.", example) from None


def _field_path(value: Any, location: Sequence[int | str]) -> list[int | str]:
    """Return the keys and indexes that lead to a pydantic error, without the names it gives to a union's members."""
    path = []
    tagged = None
    for part in location:
        if isinstance(value, dict) and value is not tagged and part == value.get("kind"):
            tagged = value
        elif (isinstance(value, dict) and part in value) or (isinstance(value, list) and part in range(len(value))):
            value = value[part]  # type: ignore[index]
            path.append(part)
    return path
