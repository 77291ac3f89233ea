"""Shortening a long list for a card, so that it says how much is left out."""

from collections.abc import Iterable


def shortened(items: Iterable[str], most: int) -> list[str]:
    """Return all of the items or, if there are more than `most`, the first ones and "and 3 more"."""
    every = list(items)
    return every if len(every) <= most else [*every[:most], f"and {len(every) - most} more"]


def joined(items: Iterable[str], most: int) -> str:
    """Return the items as in a sentence: "Mara, Bram and Wren", or with more than `most`, "Mara, Bram and 3 more"."""
    every = list(items)
    if len(every) > most:
        every[most:] = [f"{len(every) - most} more"]
    return " and ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))
