"""The card for a page of the journal."""

from datetime import datetime
from typing import NamedTuple

from bot.ui.parts import Button, Card, Choice, Tap, menus
from bot.ui.text import clip, lines, plain, small


class HistoryRow(NamedTuple):
    """One act as a page of history shows it. `secret` says that its text is not what the table was told."""

    at: datetime
    text: str
    secret: bool
    undone: bool


def history_card(title: str, rows: list[HistoryRow], buttons: list[Button], fights: list[Choice]) -> Card:
    shown, day = [], None
    for at, text, secret, undone in rows:
        if at.date() != day:
            day = at.date()
            shown.append(small(f"<t:{at.timestamp():.0f}:D>"))
        words = plain(clip(text, 150))
        if undone:
            words = f"~~{words}~~ (undone)"
        lock = "🔒 " if secret else ""
        shown.append(f"<t:{at.timestamp():.0f}:t> {lock}{words}")
    text = lines(f"### {plain(title)}", *shown, small("Newest first." if rows else "Nothing on this page."))
    return Card([text, *menus("One fight…", Tap.HISTORY_FIGHT, (), fights), buttons], private=True)
