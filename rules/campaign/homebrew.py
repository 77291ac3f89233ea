"""Adding a campaign's own entries, and taking them away."""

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
GRANT_LIMIT = 400
"""In a campaign. Each is a question that a sheet can have open, and a line that it records."""
SECTIONS = {
    "talents": "talent",
    "spells": "spell",
    "merits": "Merit",
    "flaws": "Flaw",
    "monster_talents": "monster talent",
    "items": "item",
}
_EXAMPLE = Hint.EXPORT_HOMEBREW


class HomebrewEntry(NamedTuple):
    section: str
    key: str
    entry: BookEntry

    @property
    def name(self) -> str:
        return f"{self.entry.name} ({SECTIONS[self.section]})"


def homebrew_entries(scene: Scene) -> list[HomebrewEntry]:
    own = scene[Homebrew].read_or_none(0) if scene[Homebrew].has_opened(0) else scene.stored_homebrew
    return [
        HomebrewEntry(name, key, entry)
        for name in SECTIONS
        for key, entry in (getattr(own, name) if own else {}).items()
    ]


def check_total(entries: int, characters: int) -> None:
    if entries > ENTRY_LIMIT or characters > TOTAL_LIMIT:
        raise RuleError(
            f"A campaign holds {ENTRY_LIMIT} entries of its own, in {TOTAL_LIMIT:,} characters.", Hint.REMOVE_HOMEBREW
        )


def _count_grants(scene: Scene) -> int:
    return sum(len(each.entry.grants) for each in homebrew_entries(scene))


def names_replaced_by(scene: Scene, entries: list[HomebrewEntry]) -> list[str]:
    """Return the names of the campaign's own entries that adding these would change."""
    earlier = {(each.section, each.key): each.entry for each in homebrew_entries(scene)}
    return [old.name for section, key, entry in entries if (old := earlier.get((section, key))) and old != entry]


def add_homebrew(scene: Scene, entries: list[HomebrewEntry]) -> None:
    """One with the name of an earlier entry, or of one in the book, replaces it."""
    own = scene[Homebrew].get_or_create(0)
    grants_before = _count_grants(scene)
    for section, key, entry in entries:
        getattr(own, section)[key] = entry
    check_total(len(homebrew_entries(scene)), len(own.model_dump_json(exclude_defaults=True)))
    # A campaign that is past this limit already can still change its other entries.
    if _count_grants(scene) > max(GRANT_LIMIT, grants_before):
        raise RuleError(f"A campaign's own entries can have {GRANT_LIMIT} grants between them.", Hint.REMOVE_HOMEBREW)
    scene.catalogue = overlay_catalogue(scene.book, own)
    known = known_names(scene.catalogue, scene.book.traditions)
    for each in entries:
        _resolve_references(known, each.entry)
        for field, kind, name in unknown_names(known, each.entry):
            guess = did_you_mean(name, known[kind])
            raise RuleError(f"{each.name} is wrong at {field}: there is no {kind} “{name[:40]}”.{guess}", _EXAMPLE)


def _resolve_references(known: dict[str, set[str]], entry: BookEntry) -> None:
    """A campaign's own entries can be named without the start of their keys."""

    def key(name: str, kind: str) -> str:
        return next((each for each in (name, slug(name), HOMEBREW_PREFIX + slug(name)) if each in known[kind]), name)

    for part in parts_of(entry):
        if isinstance(part, SpellEffect):
            part.spell = key(part.spell, "spell")
        elif isinstance(part, CreateDeed):
            part.ability = key(part.ability, "ability")
        elif isinstance(part, SummonDeed):
            part.talents, part.one_of = ([key(n, "monster talent") for n in ns] for ns in (part.talents, part.one_of))


def remove_homebrew(scene: Scene, name: str) -> HomebrewEntry:
    found = homebrew_entries(scene)
    exact = [each for each in found if fold(each.entry.name) == fold(name)]
    gone = exact[0] if len(exact) == 1 else pick(name, found, "homebrew entry", Hint.LIST_HOMEBREW)
    own = scene[Homebrew].get_or_create(0)
    del getattr(own, gone.section)[gone.key]
    scene.catalogue = overlay_catalogue(scene.book, own)
    known = known_names(scene.catalogue, scene.book.traditions)
    if user := next((each for each in homebrew_entries(scene) if any(unknown_names(known, each.entry))), None):
        raise RuleError(
            f"{user.name} uses {gone.name}. Remove or change that first.",
            Hint.REMOVE_NAMED_HOMEBREW.with_values(user.name),
        )
    return gone


def visible_homebrew(scene: Scene, *, for_gm: bool) -> list[HomebrewEntry]:
    """Return the campaign's own entries that someone may read. Monster talents are for the GM alone."""
    return [entry for entry in homebrew_entries(scene) if for_gm or entry.section != "monster_talents"]
