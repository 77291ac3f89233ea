"""Turns a card's text into plain text, for a terminal or a file."""

import re

_MARKUP = re.compile(r"\\(?P<escaped>.)|<(?P<command>/[^:<>]+):\d+>|^(?:-#|#+) |```\n|\*\*|`|\u200b", re.MULTILINE)


def without_markdown(text: str) -> str:
    """Remove the formatting. What was struck through is put in brackets."""
    text = re.sub(r"~~(.+?)~~", r"(\1)", text)
    return _MARKUP.sub(lambda match: match["escaped"] or match["command"] or "", text)
