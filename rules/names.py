"""Tidying the names that people type, and finding what they mean by them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import count
from typing import NamedTuple, Protocol, TypeVar
from zlib import crc32

from rules.errors import RuleError
from rules.hints import Example
from rules.lists import shortened

NAME_LIMIT = 40
TEXT_LIMIT = 200
NAME_LIST_LIMIT = 50

# Joiners (U+200C, U+200D) stay: emoji and several scripts need them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_AND = re.compile(" (?:and|&) ", re.IGNORECASE)
_MISSPELLING_LIKENESS = 0.82
_PLURAL_ENDINGS = (("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"))


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def tidy(text: str) -> str:
    """Return the text on one line, without the invisible characters that pasting brings along."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def clean(text: str, what: str, example: Example, limit: int = NAME_LIMIT) -> str:
    """Return the text tidied, and refuse if it is then empty or too long. `what` names it in the refusal."""
    text = tidy(text)
    if not text:
        raise RuleError(f"{what} cannot be empty.", example)
    if len(text) > limit:
        raise RuleError(f"{what} can be at most {limit} characters long; that is {len(text):,}.", example)
    return text


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Return a key for the text that ignores letter case, accents, punctuation and spacing."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("&", "and").replace("ʼ", "")
    return "".join(c for c in letters if c.isalnum() or unicodedata.category(c) in ("So", "Mc")) or text.strip()


def slug(text: str) -> str:
    """Return a key for the text that is short enough for a button's id.

    Where its letters alone would be too long or ambiguous, it ends in a checksum.
    """
    words = [fold(word) for word in text.replace("-", " ").split()]
    key = "-".join(filter(str.isalnum, words))
    if 0 < len(key) <= NAME_LIMIT and fold(key) == fold(text):
        return key
    return f"{key[:30]}-{crc32(fold(text).encode()):x}"


def did_you_mean(text: str, names: Iterable[str], also: Mapping[str, str] | None = None) -> str:
    """Return a sentence that suggests a name, to append to a refusal. It is empty if none is close.

    The first name that starts with the text comes before one that is only spelled like it. `also` maps other folded
    words to the names that they stand for.
    """
    key, own = fold(text), {fold(name): name for name in names}
    by_key = {**(also or {}), **own}
    begun = [each for each in own if len(key) > 1 and each.startswith(key) and key not in by_key]
    close = begun or get_close_matches(key, by_key, n=1)
    return f" Did you mean {by_key[close[0]]}?" if close else ""


def misspelt(text: str, names: Iterable[str]) -> str | None:
    """Return the name of which the text looks like a misspelling, if there is one."""
    by_key = {fold(name): name for name in names}
    close = get_close_matches(fold(text), by_key, n=1, cutoff=_MISSPELLING_LIKENESS)
    return by_key[close[0]] if close else None


def split_names(text: str, known: Iterable[str]) -> list[str]:
    """Return the names in a list with commas that may have made-up ones, each once.

    “And” parts only names that are `known`, and a known name is taken whole.
    """
    keys = set(map(fold, known))
    if fold(text) in keys:
        return [text]
    names = []
    for part in re.split(r",[\s,]*(?:and )?", tidy(text).strip(" ,")):
        halves = _AND.split(part)
        names += halves if fold(part) not in keys and keys.issuperset(map(fold, halves)) else [part]
    return list({fold(name): name for name in names}.values())


def plurals_of(name: str) -> list[str]:
    """Return the ways in which people may write a name's plural, less its number: "Wolf 2" gives "Wolves" and more."""
    kind = re.sub(r" \d+$", "", name)
    irregular = (kind.removesuffix(one) + many for one, many in _PLURAL_ENDINGS if kind.endswith(one))
    return [f"{kind}s", f"{kind}es", *irregular]


def pick(text: str, options: Iterable[N], what: str, example: Example) -> N:
    """Return the option with that name, or the only one whose name has all of those words. Otherwise refuse."""
    text = clean(text, "A name", example, TEXT_LIMIT)
    options = list(options)
    key = fold(text)
    for option in options:
        if fold(option.name) == key:
            return option
    words = set(map(fold, text.split()))
    partial = [option for option in options if words <= set(map(fold, option.name.split()))]
    if len(partial) == 1:
        return partial[0]
    if partial:
        names = " or ".join(shortened((option.name for option in partial), 5)).replace(" or and ", " or ")
        raise RuleError(f"“{text}” could be {names}. Give the whole name.", example)
    raise RuleError(f"There is no {what} called “{text}”.{did_you_mean(text, (o.name for o in options))}", example)


class Keyed(NamedTuple):
    """A name that a user can pick, with the key that it stands for."""

    name: str
    key: str


def pick_key(text: str, entries: Iterable[tuple[str, Named]], what: str, example: Example) -> str:
    """Return the key of the entry that the text names, among pairs of key and entry. Otherwise refuse."""
    return pick(text, (Keyed(entry.name, key) for key, entry in entries), what, example).key


def pick_several(text: str, options: list[N], what: str, example: Example) -> list[N]:
    """Return the options named in a list with commas, each once.

    “And” parts names too. A name with a comma or an “and” of its own is taken whole.
    """
    whole = [option for option in options if fold(option.name) == fold(text)][:1]
    if whole:
        return whole
    known, names = {fold(option.name) for option in options}, []
    for part in re.split(r",[\s,]*", text.strip(" ,")):
        names += [part] if fold(part) in known else _AND.split(part.removeprefix("and "))
    if len(names) > NAME_LIST_LIMIT:
        raise RuleError(f"A list can have at most {NAME_LIST_LIMIT} names; that one has {len(names):,}.", example)
    named = [pick(name, options, what, example) for name in names]
    return list({id(option): option for option in named}.values())


def unused_names(name: str, taken: Iterable[str], how_many: int = 1) -> list[str]:
    """Return names that are not taken: the name itself if it is free and one is wanted, else numbered ones."""
    keys = set(map(fold, taken))
    if how_many == 1 and fold(name) not in keys:
        return [name]
    numbered = (f"{name[: NAME_LIMIT - len(str(n)) - 1]} {n}" for n in count(2 if fold(name) in keys else 1))
    free = (candidate for candidate in numbered if fold(candidate) not in keys)
    return [next(free) for _ in range(how_many)]


def list_checksum(texts: Iterable[str]) -> int:
    """Return a number that changes with the list, so that a menu of places in it knows when it is out of date."""
    return crc32("\n".join(texts).encode())
