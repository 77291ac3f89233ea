"""The types of the fields that refer to a person. An erasure finds such fields by these types."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import BaseModel


class Personal(Enum):
    """How a field refers to a person."""

    TYPED_BY_USER = auto()
    USER_ID = auto()
    MENTIONS = auto()


NOBODY = 0
"""Stands for the id of a user who has been erased."""
UserId = Annotated[int, Personal.USER_ID]
"""A Discord user's id."""
Sentence = Annotated[str, Personal.MENTIONS]
"""Text in which players' and characters' names are marked, as `rules.mentions` describes."""
UsersLabel = Annotated[str, Personal.TYPED_BY_USER, Personal.MENTIONS]
"""A sentence that may have been typed by the `user` of the object that holds it."""

EVERY_ITEM = "*"
Path = tuple[str | int, ...]
"""The way into a JSON document: keys, positions in a tuple, and `EVERY_ITEM` for a whole list or dict."""


class PersonalField(NamedTuple):
    path: Path
    how: Personal


_FIELDS_BY_MODEL: dict[type, list[PersonalField]] = {}


def personal_fields(model: type) -> list[PersonalField]:
    """Return where a model's JSON refers to people, however deeply nested, in the order of `Personal`'s members."""
    if model not in _FIELDS_BY_MODEL:
        # Effects and deeds contain one another and refer to nobody, so a model that is met again adds nothing.
        _FIELDS_BY_MODEL[model] = []
        hints = get_type_hints(model, include_extras=True)
        keys: Path = tuple(range(len(hints))) if issubclass(model, tuple) else tuple(hints)
        fields = (
            field for key, hint in zip(keys, hints.values(), strict=True) for field in _fields_within(hint, (key,))
        )
        _FIELDS_BY_MODEL[model] = sorted(dict.fromkeys(fields), key=lambda field: field.how.value)
    return _FIELDS_BY_MODEL[model]


def _fields_within(hint: Any, path: Path) -> Iterator[PersonalField]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (list, dict):
        yield from _fields_within(arguments[-1], (*path, EVERY_ITEM))
    elif origin is tuple:
        for position, argument in enumerate(arguments):
            yield from _fields_within(argument, (*path, EVERY_ITEM if ... in arguments else position))
    elif origin and origin is not ClassVar:
        for argument in arguments:
            yield from _fields_within(argument, path)
    elif isinstance(hint, Personal):
        yield PersonalField(path, hint)
    elif isinstance(hint, type) and (issubclass(hint, BaseModel | tuple) or is_dataclass(hint)):
        yield from (PersonalField((*path, *field.path), field.how) for field in personal_fields(hint))
