"""Reading the TOML files that people edit."""

import tomllib
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.errors import RuleError
from rules.names import fold

FILE_LIMIT = 200_000
TOO_NEW = "That file is from a newer version of the bot. Whoever runs this one can upgrade it."
M = TypeVar("M", bound=BaseModel)


def read_toml(content: bytes, example: str) -> dict[str, Any]:
    try:
        fields = tomllib.loads("\n".join(content.decode("utf-8-sig").replace("\xa0", " ").splitlines()))
    except UnicodeDecodeError:
        raise RuleError("That is not a text file saved as UTF-8.", example) from None
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        hint = " Text needs straight quotes, not curly ones." if "“".encode() in content else ""
        raise RuleError(f"That file is not valid TOML: {str(error)[:200]}.{hint}", example) from None
    if any(fold(key) == "format" and type(value) is int and value > 1 for key, value in fields.items()):
        raise RuleError(TOO_NEW)
    return fields


def validated(model: type[M], fields: dict[str, Any], where: str, example: str, depth: int = 2) -> M:
    """Its fields' names may be in any letter case. A refusal names the field, down to that depth."""
    known = {fold(name): name for name in model.model_fields}
    renamed = {known.get(fold(key), key): value for key, value in fields.items()}
    if len(renamed) < len(fields):
        raise RuleError(f"{where} gives one field twice, in different spellings.", example)
    try:
        return model.model_validate(renamed)
    except ValidationError as error:
        problem = max(error.errors(), key=lambda each: len(_path(renamed, each["loc"])[:depth]))
        causes = {
            "extra_forbidden": "there is no such field",
            "missing": "it is missing",
            "union_tag_not_found": "it needs a kind",
        }
        cause = causes.get(problem["type"], problem["msg"].removeprefix("Value error, "))
        path = [*_path(renamed, problem["loc"]), *problem["loc"][-1:] * (problem["type"] == "missing")]
        field = ".".join(str(part + 1) if isinstance(part, int) else part for part in path[:depth])
        raise RuleError(f"{where} is wrong at {field[:120]}: {cause[:300]}.", example) from None


def _path(value: Any, location: Sequence[int | str]) -> list[int | str]:
    """Without the names that pydantic gives to a union's members."""
    path = []
    tagged = None
    for part in location:
        if isinstance(value, dict) and value is not tagged and part == value.get("kind"):
            tagged = value
        elif (isinstance(value, dict) and part in value) or (isinstance(value, list) and part in range(len(value))):
            value = value[part]  # type: ignore[index]
            path.append(part)
    return path
