"""Adding a campaign's own entries, from a file or from a few plain lines, and taking them away."""

import re
from typing import Any, NamedTuple

import tomli_w

from rules.character.magic_items import TOP_ITEM_POWER
from rules.character.timed import SUBJECTS, bonus_effect
from rules.errors import RuleError, within
from rules.files import read_toml, validated
from rules.model.amounts import ValueAmount
from rules.model.catalogue import OWN, Catalogue, Entry, Spell
from rules.model.deeds import Aimed, Effect, Trigger, parts_of
from rules.model.effects import Conditional, Grant, RollEffect, Unconditional
from rules.model.gear import Boon, Item, Magic
from rules.model.homebrew import BrewedItem, Homebrew, overlaid
from rules.model.references import known_names, unknown_names
from rules.model.scene import Scene
from rules.model.traits import BATTLE
from rules.model.when import ALWAYS, When
from rules.modifiers.weapons import MELEE
from rules.names import TEXT_LIMIT, clean, did_you_mean, fold, pick, slug, tidy

ENTRY_LIMIT = 200
PART_LIMIT = 100
DEPTH_LIMIT = 16
SIZE_LIMIT = 10_000
TOTAL_LIMIT = 200_000
HOMEBREW_FILE_LIMIT = 1_000_000
SECTIONS = {
    "talents": "talent",
    "spells": "spell",
    "merits": "Merit",
    "flaws": "Flaw",
    "monster_talents": "monster talent",
    "items": "item",
}
_ITEM_FIELDS = ("weight", "weapon", "armor", "shield", "skill", "emphasis", "metal", "consumable")
_OF_AN_OCCASION = ("health", "result", "damage-dealt")
_EXAMPLE = "/homebrew export"
_LINE_EXAMPLE = "+1k0 on Stealth"
_HEADER = "# A battleaxe campaign's homebrew. Edit it as you like, then use /homebrew import.\n"


class Brewed(NamedTuple):
    section: str
    key: str
    entry: Entry

    @property
    def name(self) -> str:
        return f"{self.entry.name} ({SECTIONS[self.section]})"


def brewed(scene: Scene) -> list[Brewed]:
    own = scene[Homebrew].glance(0)
    return [Brewed(name, key, entry) for name in SECTIONS for key, entry in (getattr(own, name) if own else {}).items()]


def add(scene: Scene, entries: list[Brewed]) -> None:
    """One with the name of an earlier entry, or of one in the book, replaces it."""
    own = scene[Homebrew].of(0)
    for section, key, entry in entries:
        getattr(own, section)[key] = entry
    if len(brewed(scene)) > ENTRY_LIMIT or len(own.model_dump_json(exclude_defaults=True)) > TOTAL_LIMIT:
        raise RuleError(
            f"A campaign holds {ENTRY_LIMIT} entries of its own, in {TOTAL_LIMIT:,} characters.", "/homebrew remove"
        )
    scene.catalogue = overlaid(scene.book, own)
    known = known_names(scene.catalogue, scene.book.traditions)
    for each in entries:
        for field, kind, name in unknown_names(known, each.entry):
            guess = did_you_mean(name, known[kind])
            raise RuleError(f"{each.name} is wrong at {field}: there is no {kind} “{name[:40]}”.{guess}", _EXAMPLE)


def remove(scene: Scene, name: str) -> Brewed:
    found = brewed(scene)
    exact = [each for each in found if fold(each.entry.name) == fold(name)]
    gone = exact[0] if len(exact) == 1 else pick(name, found, "homebrew entry", "/homebrew list")
    own = scene[Homebrew].of(0)
    del getattr(own, gone.section)[gone.key]
    scene.catalogue = overlaid(scene.book, own)
    return gone


def read_homebrew(book: Catalogue, content: bytes) -> list[Brewed]:
    sections = {fold(name): name for name in SECTIONS}
    entries: dict[tuple[str, str], Brewed] = {}
    for heading, table in read_toml(content, _EXAMPLE).items():
        if fold(heading) == "format" and table in (1, "1"):
            continue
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
            entry = _read_entry(book, section, title, fields)
            if entries.setdefault((section, entry.key), entry) is not entry:
                raise RuleError(f"{entry.name} is in the file twice.", _EXAMPLE)
    if not entries:
        raise RuleError("That file has no entries.", _EXAMPLE)
    return list(entries.values())


def _read_entry(book: Catalogue, section: str, title: str, given: dict[str, Any]) -> Brewed:
    where = f"{tidy(title)[:40]} ({SECTIONS[section]})"
    fields = {key.strip().lower(): _tidied(value, where, 1) for key, value in given.items()}
    name = clean(str(fields.get("name", title)), f"The name of {where}", _EXAMPLE)
    where, fields["name"] = f"{name} ({SECTIONS[section]})", name
    fields.setdefault("summary", "")
    theirs = getattr(book, section)
    key = next((key for key, entry in theirs.items() if fold(entry.name) == fold(name)), OWN + slug(name))
    if section == "items":
        key = OWN + slug(name)
        if fold(name) in book.item_named:
            raise RuleError(f"{where} has the name of one of the book's items. Give it another.", _EXAMPLE)
        fields["item"] = _item(book, key, fields, where)
    models: dict[str, type[Entry]] = {"spells": Spell, "items": BrewedItem}
    entry = validated(models.get(section, Entry), fields, where, _EXAMPLE, DEPTH_LIMIT)
    _check(entry, where)
    return Brewed(section, key, entry)


def _tidied(value: Any, where: str, depth: int) -> Any:
    if depth > DEPTH_LIMIT:
        raise RuleError(f"{where} is nested more than {DEPTH_LIMIT} deep.", _EXAMPLE)
    if isinstance(value, dict):
        return {tidy(key): _tidied(each, where, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidied(each, where, depth + 1) for each in value]
    return tidy(value) if isinstance(value, str) else value


def _item(book: Catalogue, key: str, fields: dict[str, Any], where: str) -> Item:
    given = {name: fields.pop(name) for name in _ITEM_FIELDS if name in fields}
    power = fields.pop("power", 1)
    if type(power) is not int or not 1 <= power <= TOP_ITEM_POWER:
        raise RuleError(f"{where} is wrong at power: it is a number from 1 to {TOP_ITEM_POWER}.", _EXAMPLE)
    item = validated(Item, {"name": fields["name"], **given}, where, _EXAMPLE)
    kinds = [getattr(book, f"{slot}s")[size] for slot in ("weapon", "armor", "shield") if (size := getattr(item, slot))]
    if len(kinds) > 1:
        raise RuleError(f"{where} can be only one of weapon, armor and shield.", _EXAMPLE)
    item.weight = kinds[0].weight if kinds and item.weight is None else item.weight
    item.skill = item.skill or (MELEE if item.weapon else None)
    item.magic = Magic(power=power, boons=[Boon(ability=key)])
    return item


def _check(entry: Entry, where: str) -> None:
    def refuse(field: str, cause: str) -> RuleError:
        return RuleError(f"{where} is wrong at {field}: {cause}.", _EXAMPLE)

    for field in ("summary", "gm"):
        if len(getattr(entry, field) or "") > TEXT_LIMIT:
            raise refuse(field, f"it can be at most {TEXT_LIMIT} characters long")
    parts = [part for part in parts_of(entry) if isinstance(part, Conditional | Unconditional | Aimed | Grant)]
    if len(parts) > PART_LIMIT or len(entry.model_dump_json(exclude_defaults=True)) > SIZE_LIMIT:
        raise RuleError(f"{where} can have {PART_LIMIT} effects and deeds, in {SIZE_LIMIT:,} characters.", _EXAMPLE)
    if entry.target is None and (entry.do or entry.gives is not None or entry.test is not None):
        raise refuse("target", "something that is used needs one, such as self or other")
    if isinstance(entry, Spell) and entry.attack and entry.target != "other":
        raise refuse("target", "an attack against Defense needs other")
    passive = [effect for effect in entry.effects if not isinstance(effect, Trigger)]
    if any(isinstance(part, ValueAmount) and part.value in _OF_AN_OCCASION for part in parts_of(passive)):
        raise refuse("effects", f"only what is used or triggered knows {', '.join(_OF_AN_OCCASION)}")


def write_homebrew(scene: Scene) -> str:
    sections: dict[str, Any] = {}
    for section, key, entry in brewed(scene):
        fields = entry.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
        if item := fields.pop("item", None):
            fields |= {name: item[name] for name in _ITEM_FIELDS if name in item} | {"power": item["magic"]["power"]}
        sections.setdefault(section, {})[key.removeprefix(OWN)] = fields
    return _HEADER + tomli_w.dumps({"format": 1} | sections)


def from_lines(book: Catalogue, section: str, name: str, lines: str, summary: str, **more: str) -> Brewed:
    """The simple case: bonuses such as “+1k0 on Stealth”, one to a line. A spell gives them to its target."""
    written = [line for each in re.split(r"[\n;,]", lines) if (line := tidy(each).strip(" .•"))]
    effects = [_read_line(book, line).model_dump(mode="json", exclude_defaults=True) for line in written[:PART_LIMIT]]
    summary = tidy(summary) or f"{'; '.join(written)}."[:TEXT_LIMIT]
    if not written and summary == ".":
        raise RuleError("Say what it does, or write a summary.", _LINE_EXAMPLE)
    fields: dict[str, Any] = {"gives": effects, "target": "anyone"} if section == "spells" else {"effects": effects}
    return _read_entry(book, section, name, {"name": name, "summary": summary, **fields, **more})


def _read_line(book: Catalogue, line: str) -> Effect:
    found = re.fullmatch(
        r"(affinity|[-+−–]?\s*\d[\dk\s+−–-]*?)\s*(?:\b(?:on|to|for|with) )?(?:all )?([^\d\s+-]{2}.*?)\.?",
        line,
        re.IGNORECASE,
    )
    if found is None:
        raise RuleError(f"I cannot read “{line[:60]}”. Write a bonus, and then what it is on.", _LINE_EXAMPLE)
    bonus, subject = found.groups()
    plain = {fold(each): each for each in (*SUBJECTS, "health")} | {"damagereduction": "reduction", "attack": "attacks"}
    key = fold(re.sub(r"(?i) (tests?|rolls?)$", "", subject))
    when = ALWAYS
    if key not in plain:
        name = book.vocabulary.get(key)
        if name is None:
            guess = did_you_mean(subject, [*book.vocabulary.values(), *plain.values()])
            raise RuleError(
                f"“{subject[:40]}” is not a skill, an emphasis, an attribute or a number.{guess}", _LINE_EXAMPLE
            )
        skill = book.skill_ids.get(name)
        is_emphasis = skill and book.skills[skill].name != name
        when = When(emphasis=name) if is_emphasis else When(test=[skill or name.lower()])
    if bonus.lower() != "affinity":
        return bonus_effect(bonus, plain.get(key, "tests"), _LINE_EXAMPLE, when)
    if plain.get(key, "tests") not in ("tests", BATTLE):
        raise RuleError("Affinity is for tests.", "Affinity for Stealth")
    return RollEffect(kind="roll", affinity=True, when=When(test=[BATTLE]) if key == BATTLE else when)
