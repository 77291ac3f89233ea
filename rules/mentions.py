"""Mentions: a player's or character's name inside a stored sentence, marked with whose name it is.

An erasure replaces the mentions of one person and leaves all other words alone. Cards show only the name.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

NO_CHARACTER = 0

# Users cannot type these two control characters into a name, since `rules.names.tidy` removes them.
_MENTION = re.compile("\x02([0-9]{1,19}) ([0-9]{1,19}) ([^\x02\x03]*)\x03")


class Mention(NamedTuple):
    """A name, and whose it is. Its `str` is the marked name, to put in a sentence."""

    name: str
    user: int
    """The player who goes by that name, or who played the character at the time."""
    character: int = NO_CHARACTER

    def __str__(self) -> str:
        return f"\x02{self.user} {self.character} {self.name}\x03"


def unmarked(text: str) -> str:
    """Return the sentence as people read it, with a bare name for each mention."""
    return _MENTION.sub(r"\3", text) if "\x02" in text else text


def replace_mentions(text: str, replace: Callable[[Mention], Mention | str]) -> str:
    """Return the sentence with each mention replaced by what `replace` returns for it."""
    return _MENTION.sub(lambda match: str(replace(Mention(match[3], int(match[1]), int(match[2])))), text)
