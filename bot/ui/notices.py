"""Refusals, errors and other one-line cards."""

from bot.ui.command_links import plain_with_commands
from bot.ui.parts import Card, Colour
from bot.ui.text import lines


def notice(text: str) -> Card:
    """Return a private card of one Markdown text."""
    return Card([text], Colour.NOTICE, private=True)


def refusal_card(reason: str, *advice: str | None) -> Card:
    """Return the private card that says why the rules refused, in plain text, and what to try, in Markdown."""
    return notice(lines(plain_with_commands(reason), *advice))


_OUTCOMES = {
    True: "What you did was saved, but I could not show all of it. Try `/history again:True`.",
    False: "Nothing was changed.",
    None: "I cannot tell whether that was saved. Check `/history` before you do it again.",
}


def error_card(reference: str, *, saved: bool | None, outage: bool) -> Card:
    """Return the card for a fault, which says whether the act was saved. `saved` is None if that is unknown."""
    cause = "My disk may be full, or my database down." if outage else "Something went wrong."
    later = " I cannot save just now, so try again later." if outage and saved is False else ""
    text = f"{cause} {_OUTCOMES[saved]}{later}\n-# Whoever runs this bot can find error `{reference}` in its log."
    return Card([text], Colour.BAD, private=True)
