"""Makes the commands that cards mention clickable."""

import re
from collections.abc import Mapping

from bot.ui.text import plain

_IDS: dict[str, int] = {}
"""Discord's id for each registered command, by its full name, such as "fight add"."""

# Escapes and code blocks are matched so as to be passed over. Users' text has its backticks escaped.
_MARKUP = re.compile(r"\\.|```.*?```|`(?P<code>[^`]+)`", re.DOTALL)
_IN_A_SENTENCE = re.compile(r"(?<!\S)/[a-z]+(?: [a-z]+)?\b")


def set_command_ids(ids: Mapping[str, int]) -> None:
    """Replace the known ids. Until it is called, commands are shown as text."""
    _IDS.clear()
    _IDS.update(ids)


def link_commands(text: str) -> str:
    """Turn each command in backticks into a mention of it. A mention holds no options, so those follow it as code."""

    def link(match: re.Match[str]) -> str:
        mention, options = _mention(match["code"] or "")
        if not mention:
            return match[0]
        return f"{mention} `{options}`" if options else mention

    return _MARKUP.sub(link, text) if "`/" in text else text


def plain_with_commands(sentence: str) -> str:
    """Escape a sentence from the rules as `plain` does, and make the commands that it names clickable."""

    def link(match: re.Match[str]) -> str:
        mention, next_word = _mention(match[0])
        return f"{mention} {next_word}".strip()

    return _IN_A_SENTENCE.sub(link, plain(sentence))


def _mention(text: str) -> tuple[str, str]:
    """Return a mention of the command that the text starts with, or "" if there is none, and the rest of the text."""
    if text.startswith("/"):
        words = text.removeprefix("/").split(" ")
        for length in (1, 2):
            name = " ".join(words[:length])
            if name in _IDS:
                return f"</{name}:{_IDS[name]}>", " ".join(words[length:])
    return "", text
