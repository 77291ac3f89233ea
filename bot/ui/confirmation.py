"""Confirmations: cards and forms whose buttons agree to what they show, and to nothing else.

Each carries a stamp of what it shows, which comes back with a tap. The handler draws the card afresh, and goes on only
if `Table.confirms` finds that the stamps agree.
"""

from dataclasses import replace
from zlib import crc32

from bot.ui.parts import Card

_CHANGED = "⚠️ **Things have changed, so I did nothing yet.** This is how they stand now."


def stamp_of(*terms: object) -> str:
    """Return a short text that changes whenever the terms do."""
    return f"{crc32(repr(terms).encode(errors='replace')) % 16**6:x}"


def confirmation(card: Card, *terms: object) -> Card:
    """Return the card with a stamp of the terms that a tap agrees to. By default they are all that the card shows."""
    return replace(card, stamp=stamp_of(*terms or card.blocks))


def shown_again(card: Card) -> Card:
    """Return a confirmation under a line that says why it asks once more."""
    return replace(card, blocks=[_CHANGED, *card.blocks], ping=None)
