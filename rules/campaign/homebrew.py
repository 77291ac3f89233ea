"""Adding and removing homebrew: a campaign's own talents, spells, Merits, Flaws, monster talents and items."""

from typing import NamedTuple

from rules.errors import RuleError
from rules.hints import Hint
from rules.model.catalogue import HOMEBREW_PREFIX, BookEntry
from rules.model.deeds import CreateDeed, SummonDeed, parts_of
from rules.model.effects import SpellEffect
from rules.model.homebrew import Homebrew, overlay_catalogue
from rules.model.references import known_names, unknown_names
from rules.model.scene import Scene
from rules.names import did_you_mean, fold, pick, slug

ENTRY_LIMIT = 200
TOTAL_LIMIT = 200_000
"""The most characters that all of a campaign's homebrew can take as JSON."""
GRANT_LIMIT = 400
"""The most grants in a campaign's homebrew. Each is a question that a sheet can have open, and a line on it."""
SECTIONS = {
    "talents": "talent",
    "spells": "spell",
    "merits": "Merit",
    "flaws": "Flaw",
    "monster_talents": "monster talent",
    "items": "item",
}
"""The catalogue's sections that homebrew can add to, each with the word for one of its entries."""
_EXAMPLE = Hint.EXPORT_HOMEBREW


class HomebrewEntry(NamedTuple):
    """One entry of homebrew, with the section and key under which the catalogue holds it."""

    section: str
    key: str
    entry: BookEntry

    @property
    def name(self) -> str:
        return f"{self.entry.name} ({SECTIONS[self.section]})"


def homebrew_entries(scene: Scene) -> list[HomebrewEntry]:
    """Return all of the campaign's homebrew, including any changes made in this scene."""
    homebrew = scene[Homebrew].read_or_none(0) if scene[Homebrew].has_opened(0) else scene.stored_homebrew
    return [
        HomebrewEntry(section, key, entry)
        for section in SECTIONS
        for key, entry in (getattr(homebrew, section) if homebrew else {}).items()
    ]


def check_total(entries: int, characters: int) -> None:
    """Refuse homebrew of that many entries, and that many characters of JSON, if it is more than a campaign holds."""
    if entries > ENTRY_LIMIT or characters > TOTAL_LIMIT:
        raise RuleError(
            f"A campaign holds {ENTRY_LIMIT} entries of its own, in {TOTAL_LIMIT:,} characters.", Hint.REMOVE_HOMEBREW
        )


def _count_grants(scene: Scene) -> int:
    return sum(len(each.entry.grants) for each in homebrew_entries(scene))


def entries_replaced_by(scene: Scene, entries: list[HomebrewEntry]) -> list[HomebrewEntry]:
    """Return the entries in play, the campaign's own or the book's, that would be changed by adding these."""
    own = {(each.section, each.key): each.entry for each in homebrew_entries(scene)}
    return [
        HomebrewEntry(section, key, old)
        for section, key, entry in entries
        if (old := own.get((section, key)) or getattr(scene.book, section).get(key)) and old != entry
    ]


def add_homebrew(scene: Scene, entries: list[HomebrewEntry]) -> None:
    """Add entries to the campaign's homebrew, and refuse any that refers to something unknown.

    An entry replaces an earlier one of the same name, or one in the book.
    """
    homebrew = scene[Homebrew].get_or_create(0)
    grants_before = _count_grants(scene)
    for section, key, entry in entries:
        getattr(homebrew, section)[key] = entry
    check_total(len(homebrew_entries(scene)), len(homebrew.model_dump_json(exclude_defaults=True)))
    # A campaign that is past this limit already can still change its other entries.
    if _count_grants(scene) > max(GRANT_LIMIT, grants_before):
        raise RuleError(f"A campaign's own entries can have {GRANT_LIMIT} grants between them.", Hint.REMOVE_HOMEBREW)
    scene.catalogue = overlay_catalogue(scene.book, homebrew)
    known = known_names(scene.catalogue, scene.book.traditions)
    for each in entries:
        _resolve_references(known, each.entry)
        for field, kind, name in unknown_names(known, each.entry):
            guess = did_you_mean(name, known[kind])
            raise RuleError(f"{each.name} is wrong at {field}: there is no {kind} “{name[:40]}”.{guess}", _EXAMPLE)


def _resolve_references(known: dict[str, set[str]], entry: BookEntry) -> None:
    """Turn the names of spells, abilities and monster talents inside an entry into their keys, in place.

    This lets an author write a plain name, and leave off the prefix of a homebrew key.
    """

    def key_for(name: str, kind: str) -> str:
        return next((key for key in (name, slug(name), HOMEBREW_PREFIX + slug(name)) if key in known[kind]), name)

    for part in parts_of(entry):
        if isinstance(part, SpellEffect):
            part.spell = key_for(part.spell, "spell")
        elif isinstance(part, CreateDeed):
            part.ability = key_for(part.ability, "ability")
        elif isinstance(part, SummonDeed):
            part.talents = [key_for(name, "monster talent") for name in part.talents]
            part.one_of = [key_for(name, "monster talent") for name in part.one_of]


def remove_homebrew(scene: Scene, name: str) -> HomebrewEntry:
    """Remove the homebrew entry of that name, and return it. One that another entry refers to is refused."""
    entries = homebrew_entries(scene)
    exact = [each for each in entries if fold(each.entry.name) == fold(name)]
    removed = exact[0] if len(exact) == 1 else pick(name, entries, "homebrew entry", Hint.LIST_HOMEBREW)
    homebrew = scene[Homebrew].get_or_create(0)
    del getattr(homebrew, removed.section)[removed.key]
    scene.catalogue = overlay_catalogue(scene.book, homebrew)
    known = known_names(scene.catalogue, scene.book.traditions)
    if dependent := next((each for each in homebrew_entries(scene) if any(unknown_names(known, each.entry))), None):
        raise RuleError(
            f"{dependent.name} uses {removed.name}. Remove or change that first.",
            Hint.REMOVE_NAMED_HOMEBREW.with_values(dependent.name),
        )
    return removed


def visible_homebrew(scene: Scene, *, for_gm: bool) -> list[HomebrewEntry]:
    """Return the campaign's own entries that someone may read. Monster talents are for the GM alone."""
    return [entry for entry in homebrew_entries(scene) if for_gm or entry.section != "monster_talents"]
