"""Homebrew as a TOML file."""

from typing import Any

import tomli_w

from rules.campaign.homebrew import ENTRY_LIMIT, SECTIONS, HomebrewEntry, check_total, homebrew_entries
from rules.character.grants import GRANT_COUNT_LIMIT
from rules.character.magic_items import TOP_ITEM_POWER
from rules.errors import RuleError, within
from rules.formats.toml_files import read_toml, validated
from rules.formats.versions.chain import FORMAT_VERSION, upgraded_file
from rules.formats.versions.step import HOMEBREW_FILE
from rules.hints import Hint
from rules.model.amounts import ValueAmount
from rules.model.catalogue import HOMEBREW_PREFIX, BookEntry, Catalogue, Spell
from rules.model.deeds import AimedDeed, SummonDeed, Trigger, parts_of
from rules.model.effects import Conditional, Grant, Unconditional
from rules.model.gear import HeldAbility, Item, Magic
from rules.model.homebrew import HomebrewItem
from rules.model.scene import Scene
from rules.modifiers.weapons import MELEE
from rules.names import TEXT_LIMIT, clean, fold, slug, tidy

PART_LIMIT = 100
"""The most effects, deeds and grants in one entry."""
DEPTH_LIMIT = 16
SIZE_LIMIT = 10_000
"""The most characters that one entry can take as JSON."""
_ITEM_FIELDS = ("weight", "weapon", "armor", "shield", "skill", "emphasis", "metal", "consumable")
_VALUES_OF_AN_OCCASION = ("health", "result", "damage-dealt")
"""The values that exist only while something is being used or triggered, so that a passive effect has none."""
_EXAMPLE = Hint.EXPORT_HOMEBREW
_HEADER = "# A battleaxe campaign's homebrew. Edit it as you like, then import it.\n"


def read_homebrew(book: Catalogue, content: bytes) -> list[HomebrewEntry]:
    """Parse and check a homebrew file of any version of the format, and return its entries."""
    sections = {fold(name): name for name in SECTIONS}
    entries: dict[tuple[str, str], HomebrewEntry] = {}
    size = 0
    for heading, table in upgraded_file(HOMEBREW_FILE, read_toml(content, _EXAMPLE), _EXAMPLE).items():
        section = sections.get(fold(heading)) or sections.get(fold(heading) + "s")
        if section is None or not isinstance(table, dict) or not all(isinstance(each, dict) for each in table.values()):
            raise RuleError(
                f"The file is wrong at {heading[:40]}: each entry needs a heading such as [talents.my-talent], "
                f"under {', '.join(SECTIONS)}.",
                _EXAMPLE,
            )
        within(len(entries) + len(table), 0, ENTRY_LIMIT, "The number of entries", _EXAMPLE)
        for key, fields in table.items():
            title = key if key != key.lower() else key.replace("-", " ").replace("_", " ").title()
            entry = read_entry(book, section, title, fields)
            if entries.setdefault((section, entry.key), entry) is not entry:
                raise RuleError(f"{entry.name} is in the file twice.", _EXAMPLE)
            size += len(entry.entry.model_dump_json(exclude_defaults=True))
            check_total(len(entries), size)
    if not entries:
        raise RuleError("That file has no entries.", _EXAMPLE)
    return list(entries.values())


def read_entry(book: Catalogue, section: str, title: str, given: dict[str, Any]) -> HomebrewEntry:
    """Check the fields of one homebrew entry, and return it. `title` is its name if the fields give none.

    An entry with the name of one in the book gets that one's key, and so replaces it. Items may not do that.
    """
    where = f"{tidy(title)[:40]} ({SECTIONS[section]})"
    if _least_size(given) > SIZE_LIMIT:
        raise _too_large(where)
    fields = {key.strip().lower(): _tidied(value, where, key, 1) for key, value in given.items()}
    name = clean(str(fields.get("name", title)), f"The name of {where}", _EXAMPLE)
    if len(fields) < len(given):
        raise RuleError(f"{where} gives one field twice, in different spellings.", _EXAMPLE)
    where, fields["name"] = f"{name} ({SECTIONS[section]})", name
    fields.setdefault("summary", "")
    in_the_book = getattr(book, section)
    key = next(
        (key for key, entry in in_the_book.items() if fold(entry.name) == fold(name)), HOMEBREW_PREFIX + slug(name)
    )
    if section == "items":
        key = HOMEBREW_PREFIX + slug(name)
        if fold(name) in book.item_named:
            raise RuleError(f"{where} has the name of one of the book's items. Give it another.", _EXAMPLE)
        fields["item"] = _read_item(book, key, fields, where)
    if section == "spells" and isinstance(tradition := fields.get("tradition"), str):
        fields["tradition"] = next((each for each in book.traditions if fold(each) == fold(tradition)), tradition)
    models: dict[str, type[BookEntry]] = {"spells": Spell, "items": HomebrewItem}
    entry = validated(models.get(section, BookEntry), fields, where, _EXAMPLE, DEPTH_LIMIT)
    _check_entry(entry, where)
    return HomebrewEntry(section, key, entry)


def _too_large(where: str) -> RuleError:
    return RuleError(f"{where} can have {PART_LIMIT} effects and deeds, in {SIZE_LIMIT:,} characters.", _EXAMPLE)


def _least_size(value: Any) -> int:
    """Return a lower bound on the size of a value as JSON, so that a huge entry is refused before it is validated."""
    if isinstance(value, dict):
        return 2 + sum(map(_least_size, value.values()))
    if isinstance(value, list):
        return 2 + sum(map(_least_size, value))
    return 2 + len(value) if isinstance(value, str) else 2


def _tidied(value: Any, where: str, field: str, depth: int) -> Any:
    """Return a TOML value with all of its text and keys tidied, refusing one that is nested too deep."""
    if depth > DEPTH_LIMIT:
        raise RuleError(f"{where} is nested more than {DEPTH_LIMIT} deep.", _EXAMPLE)
    if isinstance(value, dict):
        tidied = {tidy(key): _tidied(each, where, key, depth + 1) for key, each in value.items()}
        if len(tidied) < len(value):
            raise RuleError(f"{where} is wrong at {field}: it gives one name twice, in different spellings.", _EXAMPLE)
        return tidied
    if isinstance(value, list):
        return [_tidied(each, where, field, depth + 1) for each in value]
    return tidy(value) if isinstance(value, str) else value


def _read_item(book: Catalogue, key: str, fields: dict[str, Any], where: str) -> Item:
    """Remove the fields that describe an item from `fields`, and return the item, whose one ability has that key."""
    given = {name: fields.pop(name) for name in _ITEM_FIELDS if name in fields}
    power = fields.pop("power", 1)
    if type(power) is not int or not 1 <= power <= TOP_ITEM_POWER:
        raise RuleError(f"{where} is wrong at power: it is a number from 1 to {TOP_ITEM_POWER}.", _EXAMPLE)
    item = validated(Item, {"name": fields["name"], **given}, where, _EXAMPLE)
    kinds = [getattr(book, f"{slot}s")[size] for slot in ("weapon", "armor", "shield") if (size := getattr(item, slot))]
    if len(kinds) > 1:
        raise RuleError(f"{where} can be only one of weapon, armor and shield.", _EXAMPLE)
    if kinds and item.weight is None:
        item.weight = kinds[0].weight
    item.skill = item.skill or (MELEE if item.weapon else None)
    item.magic = Magic(power=power, boons=[HeldAbility(ability=key)])
    return item


def _check_entry(entry: BookEntry, where: str) -> None:
    """Refuse a homebrew entry that fits its model but is too large, or could not work in play."""

    def refuse(field: str, cause: str) -> RuleError:
        return RuleError(f"{where} is wrong at {field}: {cause}.", _EXAMPLE)

    for field in ("summary", "gm"):
        if len(getattr(entry, field) or "") > TEXT_LIMIT:
            raise refuse(field, f"it can be at most {TEXT_LIMIT} characters long")
    parts = [part for part in parts_of(entry) if isinstance(part, Conditional | Unconditional | AimedDeed | Grant)]
    if len(parts) > PART_LIMIT or len(entry.model_dump_json(exclude_defaults=True)) > SIZE_LIMIT:
        raise _too_large(where)
    if any(_fixed_count(grant) > GRANT_COUNT_LIMIT for grant in entry.grants):
        raise refuse("grants", f"a count can be at most {GRANT_COUNT_LIMIT}")
    if entry.target is None and (entry.do or entry.gives is not None or entry.test is not None):
        raise refuse("target", "something that is used needs one, such as self or other")
    if isinstance(entry, Spell) and (fault := _spell_fault(entry)):
        raise refuse(*fault)
    if any(isinstance(deed, SummonDeed) for part in parts if isinstance(part, Trigger) for deed in parts_of(part)):
        raise refuse("do", "only what is cast or used can summon")
    passive = [effect for effect in entry.effects if not isinstance(effect, Trigger)]
    if any(isinstance(part, ValueAmount) and part.value in _VALUES_OF_AN_OCCASION for part in parts_of(passive)):
        raise refuse("effects", f"only what is used or triggered knows {', '.join(_VALUES_OF_AN_OCCASION)}")


def _fixed_count(grant: Grant) -> int:
    """Return the sum of the plain numbers in a grant's count.

    The rest depends on the sheet, and is capped when it is worked out.
    """
    terms = grant.count if isinstance(grant.count, list) else [grant.count]
    return sum(term for term in terms if isinstance(term, int))


def _spell_fault(spell: Spell) -> tuple[str, str] | None:
    """Return the field that is wrong in a homebrew spell and why, or None if the spell is sound."""
    if spell.attack and spell.target != "other":
        return "target", "an attack against Defense needs other"
    if spell.type == "attack" and spell.target == "self":
        return "target", "an Attack spell needs one, such as other or several"
    if spell.tradition == "any":
        return "tradition", "a spell belongs to one"
    return None


def write_homebrew(scene: Scene) -> str:
    """Return all of the campaign's homebrew as the text of a TOML file."""
    sections: dict[str, Any] = {}
    for section, key, entry in homebrew_entries(scene):
        fields = entry.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
        if item := fields.pop("item", None):
            fields |= {name: item[name] for name in _ITEM_FIELDS if name in item} | {"power": item["magic"]["power"]}
        sections.setdefault(section, {})[key.removeprefix(HOMEBREW_PREFIX)] = fields
    return _HEADER + tomli_w.dumps({"format": FORMAT_VERSION} | sections)
