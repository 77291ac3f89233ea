"""How a character file names entries. Homebrew is marked, so that a campaign that lacks it can still keep it."""

import re
from collections.abc import Iterable

from rules.hints import Hint
from rules.model.catalogue import HOMEBREW_PREFIX
from rules.names import NAME_LIMIT, Named, clean, pick_key, slug

EXAMPLE = Hint.EXPORT_CHARACTER
HOMEBREW_MARK = " (homebrew)"
_HOMEBREW_KEY = re.compile(rf"{HOMEBREW_PREFIX}[\w-]{{1,{NAME_LIMIT}}}")


def write_name(name: str, key: str, mark: str = HOMEBREW_MARK) -> str:
    """Return an entry's name as a character file writes it, so that `read_name` finds the same key again."""
    if not key.startswith(HOMEBREW_PREFIX):
        return name
    # Homebrew that the campaign lacks gets its name from its key, and that name does not always lead back to the key.
    return (name if _homebrew_key(name) == key else key) + mark


def is_marked(text: str, mark: str = HOMEBREW_MARK) -> bool:
    """Return whether a name in a file ends with the mark of homebrew."""
    return text.strip().lower().endswith(mark)


def read_name(text: str, entries: Iterable[tuple[str, Named]], kind: str, mark: str = HOMEBREW_MARK) -> str:
    """Return the key for a name in a file: that of one of `entries` or, if the name is marked, of any homebrew."""
    if is_marked(text, mark):
        return _homebrew_key(text.strip()[: -len(mark)])
    return pick_key(text, entries, kind, EXAMPLE)


def _homebrew_key(name: str) -> str:
    """Return the key of the homebrew entry with that name. Text that is a homebrew key already is returned as it is."""
    return name if _HOMEBREW_KEY.fullmatch(name) else HOMEBREW_PREFIX + slug(clean(name, "A name", EXAMPLE))
