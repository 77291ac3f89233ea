"""The cards for choosing what to undo, and for saying what was undone."""

from bot.ui.confirmation import confirmation
from bot.ui.parts import MENU_LIMIT, Button, Card, Choice, Colour, Menu, Tap
from bot.ui.text import clip, lines, plain, small
from rules.access.audience import Reader, summary_for
from rules.model.journal import JournalEntry
from rules.plurals import counted

_LISTED = 10


def summary_or_placeholder(reader: Reader, entry: JournalEntry) -> str:
    """Return an act's summary, or a stand-in if the reader may know nothing of it."""
    return summary_for(reader, entry) or "An act that is not yours to read"


def _bullet_list(summaries: list[str]) -> str:
    more = f"and {len(summaries) - _LISTED} more" if len(summaries) > _LISTED else None
    return lines(*(f"- {plain(clip(summary, 150))}" for summary in summaries[:_LISTED]), small(more))


def undone_card(user: int, summaries: list[str], *, private: bool) -> Card:
    """Return the card that says who undid which acts."""
    return Card([lines(f"↩️ <@{user}> undid:", _bullet_list(summaries))], Colour.NOTICE, private=private)


def undo_picker_card(lead: str, reader: Reader, entries: list[JournalEntry]) -> Card:
    choices = [Choice(summary_or_placeholder(reader, entry), entry.seq) for entry in reversed(entries[-MENU_LIMIT:])]
    return Card([lead, Menu("Choose what to undo, latest first", Tap.UNDO, (), choices)], Colour.NOTICE, private=True)


def rewind_card(reader: Reader, chain: list[JournalEntry]) -> Card:
    """Return the card that asks before an act is undone together with those that followed from it."""
    target, *later = chain
    text = lines(
        f"To undo **{plain(clip(summary_or_placeholder(reader, target), 150))}**, what followed from it must go too:",
        _bullet_list([summary_or_placeholder(reader, entry) for entry in later]),
    )
    button = Button(f"Rewind {counted(len(chain), 'act')}", Tap.REWIND, (target.seq,), "danger")
    return confirmation(Card([text, [button]], Colour.NOTICE, private=True), [entry.seq for entry in chain])
