"""Freezing a record all the way down, so that scenes and threads can share it."""

from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel

K = TypeVar("K")
T = TypeVar("T")

_SCALARS = frozenset({str, int, bool, float, type(None)})


class FrozenError(TypeError):
    """Code tried to change something that scenes share. This is a bug, and never a user's mistake."""


def _refuse(*_: object, **__: object) -> NoReturn:
    raise FrozenError("This is shared between scenes. To change a record, `get` it from the scene; do not `read` it.")


class FrozenList(list[T]):
    """A list that refuses every change. A copy of it is an ordinary list."""

    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = remove = pop = clear = sort = reverse = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class FrozenDict(dict[K, T]):
    """A dict that refuses every change. A copy of it is an ordinary dict."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = _refuse
    pop = popitem = clear = update = setdefault = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


_EMPTY_LIST: FrozenList[Any] = FrozenList()


def freeze(value: T) -> T:
    """Return the value with every list, dict and model in it frozen.

    Models are frozen in place and keep their class. `model_copy(deep=True)` gives one that can be changed again.
    """
    frozen: T = _freeze(value)
    return frozen


def _freeze(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return FrozenList(map(_freeze, value)) if value else _EMPTY_LIST
    if kind is dict:
        return FrozenDict({key: item if type(item) in _SCALARS else _freeze(item) for key, item in value.items()})
    if value is None or isinstance(value, (str, int, float, FrozenList, FrozenDict)):
        return value
    if isinstance(value, tuple):
        return tuple.__new__(kind, map(_freeze, value))
    if isinstance(value, BaseModel):
        # pydantic assigns to a field by writing to the model's `__dict__`, so freezing that freezes the fields.
        object.__setattr__(value, "__dict__", _freeze(value.__dict__))
        return value
    raise TypeError(f"A {kind.__name__} cannot be frozen, so a shared record cannot hold one.")
