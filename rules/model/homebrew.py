"""A campaign's own entries, and the catalogue that they make with the book's."""

from typing import Any, NamedTuple

from rules.model.catalogue import Ability, BookEntry, Catalogue, Entries, Spell
from rules.model.frozen import freeze
from rules.model.gear import Item
from rules.model.parse_cache import ParsedCache
from rules.model.record import Record


class HomebrewItem(Ability):
    item: Item


class Homebrew(Record):
    """An entry under one of the book's keys replaces the book's."""

    kind = "homebrew"
    talents: dict[str, BookEntry] = {}
    spells: dict[str, Spell] = {}
    merits: dict[str, BookEntry] = {}
    flaws: dict[str, BookEntry] = {}
    monster_talents: dict[str, BookEntry] = {}
    items: dict[str, HomebrewItem] = {}


class Overlay(NamedTuple):
    """A campaign's stored homebrew and the catalogue that it makes. Scenes share both, and must not change them."""

    homebrew: Homebrew | None
    catalogue: Catalogue


def with_homebrew(book: Catalogue, stored: str | None) -> Overlay:
    return _OVERLAYS.get(book, stored) if stored else Overlay(None, book)


def _parse(book: Catalogue, stored: str) -> Overlay:
    own = freeze(Homebrew.model_validate_json(stored))
    return Overlay(own, overlay_catalogue(book, own))


_OVERLAYS = ParsedCache(_parse, budget=16_000_000, overhead=100_000)


def overlay_catalogue(book: Catalogue, own: Homebrew) -> Catalogue:
    sections: dict[str, Any] = {name: getattr(book, name) for name in Catalogue.model_fields}
    for name in ("talents", "spells", "merits", "flaws", "monster_talents"):
        sections[name] = Entries(sections[name] | getattr(own, name))
    sections["abilities"] = Entries(book.abilities | own.items)
    sections["items"] = book.items | {key: each.item for key, each in own.items.items()}
    return Catalogue.model_construct(**sections)
