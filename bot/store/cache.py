"""The campaigns that are kept in memory, bounded by their number and by their size."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class SizedCache(Generic[T]):
    """A cache that drops what was stored longest ago, except what its `in_use` function says is still needed."""

    def __init__(self, most_items: int, most_size: int, in_use: Callable[[T], bool]) -> None:
        self._most_items, self._most_size, self._in_use = most_items, most_size, in_use
        self._items: OrderedDict[str, tuple[T, int]] = OrderedDict()
        self._size = 0

    def get(self, key: str) -> T | None:
        found = self._items.get(key)
        return found[0] if found else None

    def keep(self, key: str, item: T, size: int) -> None:
        self.discard(key)
        self._items[key] = item, size
        self._size += size
        while len(self._items) > self._most_items or self._size > self._most_size:
            idle = (other for other, (each, _) in self._items.items() if other != key and not self._in_use(each))
            oldest = next(idle, None)
            if oldest is None:
                return
            self.discard(oldest)

    def discard(self, key: str) -> None:
        if found := self._items.pop(key, None):
            self._size -= found[1]

    def clear(self) -> None:
        self._items.clear()
        self._size = 0
