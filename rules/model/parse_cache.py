"""Keeping what has been parsed from stored JSON, within a budget of memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_BYTES_FOR_AN_OBJECT = 1100
_BYTES_FOR_A_CHARACTER = 4


def parsed_size(text: str) -> int:
    """Estimate the bytes that this JSON takes as pydantic models. The two rates were measured with tracemalloc."""
    return _BYTES_FOR_AN_OBJECT * text.count("{") + _BYTES_FOR_A_CHARACTER * len(text)


class ParsedCache(Generic[K, V]):
    """Keeps the results of parsing, and may be shared by threads.

    Past its budget it drops the oldest results, but never the newest.
    """

    def __init__(self, parse: Callable[[K, str], V], budget: int, overhead: int = 0) -> None:
        """Both `budget` and `overhead` are bytes. `overhead` is what each result takes besides its parsed text."""
        self._parse = parse
        self._budget = budget
        self._overhead = overhead
        self._results: OrderedDict[tuple[K, str], V] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def get(self, key: K, text: str) -> V:
        """Return `parse(key, text)`, which callers share and so must not change."""
        if (known := self._results.get((key, text))) is not None:
            return known
        result = self._parse(key, text)
        with self._lock:
            if (key, text) not in self._results:
                self._size += parsed_size(text) + self._overhead
            result = self._results.setdefault((key, text), result)
            while self._size > self._budget and len(self._results) > 1:
                (_, dropped), _ = self._results.popitem(last=False)
                self._size -= parsed_size(dropped) + self._overhead
        return result
