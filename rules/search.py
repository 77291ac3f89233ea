"""Forgiving search by name."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from rapidfuzz import fuzz

from rules.names import TEXT_LIMIT, fold, tidy

_CLOSE = 72
_ASKING = {"how", "what", "when", "do", "does", "is", "are", "can", "i", "my", "a", "an", "the", "work", "works"}


class Searchable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def also(self) -> Sequence[str]: ...
    @property
    def text(self) -> str: ...


S = TypeVar("S", bound=Searchable)


def search(text: str, entries: Sequence[S]) -> list[S]:
    """Best first: by name, by another word for it, by a near miss, and last by what it says."""
    text = tidy(text[:TEXT_LIMIT]).casefold()
    if not text:
        return [*entries]
    key, words = fold(text), [word.strip("?.,!") for word in text.split()]
    if not any(fold(each.name) == key for each in entries):
        words = [word for word in words if word not in _ASKING] or words
        key = fold("".join(words))
    scored = ((_score(key, words, each), each) for each in entries)
    return [each for score, each in sorted(scored, key=lambda pair: -pair[0]) if score]


def _score(key: str, words: list[str], entry: Searchable) -> float:
    name = fold(entry.name)
    by_name = max(_likeness(key, name), max((_likeness(key, fold(each)) for each in entry.also), default=0) - 0.5)
    if by_name > 0:
        return by_name + 40 * (key in map(fold, entry.name.split()))
    if any(fold(word) == name for word in words):
        return 2
    text = f"{entry.name} {entry.text}".casefold()
    return all(word in text for word in words)


def _likeness(key: str, name: str) -> float:
    if key.removesuffix("s") == name.removesuffix("s"):
        return 260 + (key == name)
    if key in name:
        return 100 + 100 * len(key) / len(name) + 10 * name.startswith(key)
    return fuzz.ratio(key, name, score_cutoff=_CLOSE) or fuzz.ratio(key, name[: len(key)], score_cutoff=80) / 2
