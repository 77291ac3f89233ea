"""A campaign's own entries, and the catalogue that they make with the book's."""

from functools import lru_cache
from typing import Any

from rules.model.catalogue import Ability, Catalogue, Entries, Entry, Spell
from rules.model.gear import Item
from rules.model.record import Record


class BrewedItem(Ability):
    item: Item


class Homebrew(Record):
    """An entry under one of the book's keys replaces the book's."""

    kind = "homebrew"
    talents: dict[str, Entry] = {}
    spells: dict[str, Spell] = {}
    merits: dict[str, Entry] = {}
    flaws: dict[str, Entry] = {}
    monster_talents: dict[str, Entry] = {}
    items: dict[str, BrewedItem] = {}


def with_homebrew(book: Catalogue, stored: str | None) -> Catalogue:
    return _cached(book, stored) if stored else book


@lru_cache(maxsize=64)
def _cached(book: Catalogue, stored: str) -> Catalogue:
    return overlaid(book, Homebrew.model_validate_json(stored))


def overlaid(book: Catalogue, own: Homebrew) -> Catalogue:
    sections: dict[str, Any] = {name: getattr(book, name) for name in Catalogue.model_fields}
    for name in ("talents", "spells", "merits", "flaws", "monster_talents"):
        sections[name] = Entries(sections[name] | getattr(own, name))
    sections["abilities"] = Entries(book.abilities | own.items)
    sections["items"] = book.items | {key: each.item for key, each in own.items.items()}
    return Catalogue.model_construct(**sections)
