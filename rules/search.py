"""Forgiving search by name."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from rapidfuzz import fuzz

from rules.names import TEXT_LIMIT, fold, tidy

_CLOSE = 72
_QUESTION_WORDS = {
    "how",
    "what",
    "when",
    "do",
    "does",
    "is",
    "are",
    "can",
    "i",
    "my",
    "a",
    "an",
    "the",
    "work",
    "works",
}


class Searchable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def also(self) -> Sequence[str]: ...
    @property
    def text(self) -> str: ...


S = TypeVar("S", bound=Searchable)


def search(text: str, entries: Sequence[S]) -> list[S]:
    """Return the entries that match the text, best first, or all of them if it is empty.

    A match by name is best, then one by another word for the entry, then a near miss, and last one in what it says.
    """
    text = tidy(text[:TEXT_LIMIT]).casefold()
    if not text:
        return [*entries]
    key, words = fold(text), [word.strip("?.,!") for word in text.split()]
    if not any(fold(entry.name) == key for entry in entries):
        words = [word for word in words if word not in _QUESTION_WORDS] or words
        key = fold("".join(words))
    scored = ((_score(key, words, entry), entry) for entry in entries)
    return [entry for score, entry in sorted(scored, key=lambda pair: -pair[0]) if score]


def _score(key: str, words: list[str], entry: Searchable) -> float:
    """Return how well the entry matches a search, given folded and as words. 0 is no match."""
    name = fold(entry.name)
    by_other_word = max((_likeness(key, fold(other)) for other in entry.also), default=0)
    by_name = max(_likeness(key, name), by_other_word - 0.5)
    if by_name > 0:
        is_whole_word = key in map(fold, entry.name.split())
        return by_name + 40 if is_whole_word else by_name
    if any(fold(word) == name for word in words):
        return 2
    text = f"{entry.name} {entry.text}".casefold()
    return 1 if all(word in text for word in words) else 0


def _likeness(key: str, name: str) -> float:
    """Score two folded names: about 260 if they are the same, 100 to 210 if `name` holds `key`, less if it is near."""
    if key.removesuffix("s") == name.removesuffix("s"):
        return 261 if key == name else 260
    if key in name:
        score = 100 + 100 * len(key) / len(name)
        return score + 10 if name.startswith(key) else score
    return fuzz.ratio(key, name, score_cutoff=_CLOSE) or fuzz.ratio(key, name[: len(key)], score_cutoff=80) / 2
