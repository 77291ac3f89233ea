"""A campaign's own entries, and the catalogue that they make with the book's."""

from typing import Any, NamedTuple

from rules.model.catalogue import Ability, BookEntry, Catalogue, Entries, Spell
from rules.model.frozen import freeze
from rules.model.gear import Item
from rules.model.parse_cache import ParsedCache
from rules.model.record import Record


class HomebrewItem(Ability):
    """A campaign's own item, with the ability that it has if it is magical."""

    item: Item


class Homebrew(Record):
    """A campaign's own entries. One that has the key of an entry in the book replaces that entry."""

    kind = "homebrew"
    talents: dict[str, BookEntry] = {}
    spells: dict[str, Spell] = {}
    merits: dict[str, BookEntry] = {}
    flaws: dict[str, BookEntry] = {}
    monster_talents: dict[str, BookEntry] = {}
    items: dict[str, HomebrewItem] = {}


class Overlay(NamedTuple):
    """A campaign's stored homebrew, frozen, and the catalogue that it makes. Scenes share both."""

    homebrew: Homebrew | None
    catalogue: Catalogue


def with_homebrew(book: Catalogue, stored: str | None) -> Overlay:
    """Return the overlay for a campaign whose `Homebrew` record has this JSON, or that has none."""
    return _OVERLAYS.get(book, stored) if stored else Overlay(None, book)


def _parse(book: Catalogue, stored: str) -> Overlay:
    homebrew = freeze(Homebrew.model_validate_json(stored))
    return Overlay(homebrew, overlay_catalogue(book, homebrew))


_OVERLAYS = ParsedCache(_parse, budget=16_000_000, overhead=100_000)


def overlay_catalogue(book: Catalogue, homebrew: Homebrew) -> Catalogue:
    """Return a new catalogue that has the book's entries with the homebrew laid over them."""
    sections: dict[str, Any] = {name: getattr(book, name) for name in Catalogue.model_fields}
    for name in ("talents", "spells", "merits", "flaws", "monster_talents"):
        sections[name] = Entries(sections[name] | getattr(homebrew, name))
    sections["abilities"] = Entries(book.abilities | homebrew.items)
    sections["items"] = book.items | {key: entry.item for key, entry in homebrew.items.items()}
    return Catalogue.model_construct(**sections)
