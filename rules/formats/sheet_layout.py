"""Undoing the layout of a sheet that someone has written by hand: its markup, tables, dots and headings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.character.name_reader import EMPHASIS, ITEM, NameReader
from rules.names import fold, tidy

NAME, NOTES, PREPARED, SPELLBOOK, TREASURE, DERIVED, RANKS = (
    "name",
    "notes",
    "prepared",
    "spellbook",
    "treasure",
    "derived",
    "ranks",
)
_HEADINGS = {
    NAME: "name, character, character name, adventurer",
    RANKS: "attributes, attribute, stats, abilities, skills, skill, tracks, traits, origins, skills and emphases",
    EMPHASIS: "emphases, emphasis, specialties, specializations",
    "talent": "talents, talent, feats, career talents",
    "spell": "spells, spell, known, known spells, spells known, magic",
    PREPARED: "prepared, prepared spells, spells prepared",
    SPELLBOOK: "spellbook",
    "merit": "merits, merit, merits and flaws, advantages",
    "flaw": "flaws, flaw, disadvantages",
    "career": "career, class, profession",
    "family": "family",
    "history": "history, family history",
    "background": "background",
    "experience": "experiences, experience",
    "lifestyle": "lifestyle",
    ITEM: "gear, equipment, inventory, inv, items, kit, possessions, belongings, stuff, weapons, weapon, "
    "armor, armour, shield, weapons and armor, pack, backpack, carrying, "
    "carries, magic items, item, other, misc, main hand, off hand, worn, equipped",
    TREASURE: "treasure, treasures",
    NOTES: "notes, note, backstory, story, description, appearance, bio, personality, goals",
    DERIVED: "health, hp, hit points, defense, defence, def, wealth, status, glory, load, reduction, damage reduction, "
    "masteries, player",
}
_SECTION_OF = {fold(word): section for section, words in _HEADINGS.items() for word in words.split(", ")}
_FOR_ONE_LINE = (NAME, "career", "family", "history", "background", "lifestyle", TREASURE, DERIVED)
_LONGEST_HEADING = 3
_MARKUP = re.compile(r"[*`#~]|_{2,}|\.{3,}|={2,}|-{3,}|<a?:\w+:\d+>|[─-╿\ufe0f\U0001f300-\U0001faff⚔⚡✨❤]")
_BULLET = re.compile(r"^(?:(?!\+\d)[-–—>+•◦▪·]+ ?|\d+[.)] |\[[ xX]?\] ?)+")
_BOXES = re.compile(r"(?<=\d) ?((?:[■☒☑□☐] ?|\[[ xX]?\] ?)+)")
_DOTS = re.compile(r"[●⬤○◯]+|•{2,}")
_DERIVED_NUMBER = re.compile(
    rf"\b(?<!bad )(?<!fortify )(?:{_HEADINGS[DERIVED].replace(', ', '|')}):? ?\d+(?: ?(?:/|of) ?\d+)?(?![^()]*\))", re.I
)
_NUMBER_AFTER_GEAR = re.compile(r" (?:(?:earned|unspent|total) )?(?:xp|resources|reputation|order|chaos):? ?\d", re.I)
_SOMEONE = r"\b(?:(?:s?he|they|I) )?"
_PLAIN_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (rf"{_SOMEONE}(?:carries|carry|wields?|wears?) ", ", Gear: "),
        (r"\b(?:(?:s?he|they|I) (?:has|have|knows?|is|am|are)|knows) ", ", Traits: "),
        (r"\bno (?:armou?r|shield|weapons?|spells|merits?|flaws?)\b\.?", ","),
        (r"\bS ?(\d+),? D ?(\d+),? I ?(\d+),? W ?(\d+)\b", r"Str \1, Dex \2, Int \3, Will \4"),
        (r"\b(\w+)/(\w+)/(\w+)/(\w+):? (\d+)/(\d+)/(\d+)/(\d+)\b", r"\1 \5, \2 \6, \3 \7, \4 \8"),
        (r"^(name|career|class)[ ,](?=\w)|^\[([a-z ]+)\] |\b(spells|talents|skills) are ", r"\1\2\3: "),
        (r"^.{0,30}\b(?:is (?:called|named)|name is) ", "Name: "),
        (r"\bhas (?=an? )", ", Gear: "),
        (r"^([a-z ]+),(\d+)(?=,|$)", r"\1 \2"),
        (r"(?<=[a-z]) (\([a-z ,&-]+\)):? (\d+)(?= ?[,;]|$)", r" \2 \1"),
        (
            r"(?<!cooking )(?<= )(?-i:(Skills|Talents|Spells|Merits|Flaws|Gear|Equipment)) "
            r"(?=[A-Z])(?!and|known|prep)",
            r"\1: ",
        ),
    )
]
"""Other ways of writing a heading or some numbers, each with the way that is read."""
_TWO_XP_FIGURES = re.compile(r"\bXP:? ?(\d{1,5}) ?/ ?(\d{1,5})", re.IGNORECASE)


class Passage(NamedTuple):
    """A line of a sheet, or the part of one that follows a heading."""

    section: str | None
    """What the heading above it announces: a kind of thing, or one of this module's constants."""
    text: str


def passages(reader: NameReader, text: str) -> Iterator[Passage]:
    """Yield the text of a sheet piece by piece. It may have lost its line breaks, as a command's option does."""
    section = None
    for line in _without_tables(reader, text.splitlines()):
        if not line and section == NOTES:
            section = None
        if section != NOTES:
            line = _in_plain_spelling(line)
            yield from (Passage(DERIVED, figure) for figure in _DERIVED_NUMBER.findall(line))
            line = _DERIVED_NUMBER.sub(",", line)
        for heading, part in _split_at_headings(reader, line, is_in_gear=section == ITEM):
            section = heading or section
            if part := part.strip(" ,;|:"):
                yield Passage(section, _NUMBER_AFTER_GEAR.sub(r",\g<0>", part) if section == ITEM else part)
                section = None if section in _FOR_ONE_LINE else section


def _in_plain_spelling(line: str) -> str:
    """Return a line with its headings and numbers written in the usual way. Notes at its end stay as they are."""
    line, *notes = re.split(r"(?i)(?=\b(?:notes?|backstory|description|bio):)", line, maxsplit=1)
    for pattern, plain in _PLAIN_SPELLINGS:
        line = pattern.sub(plain, line)
    return "".join([_TWO_XP_FIGURES.sub(_spell_out_xp, line), *notes])


def _spell_out_xp(figures: re.Match[str]) -> str:
    unspent, earned = sorted(map(int, figures.groups()))
    return f"Unspent XP {unspent}, Earned XP {earned}"


def _plain_line(line: str) -> str:
    """Return a line without its markup, and with dots and boxes as numbers."""
    line = _BULLET.sub("", tidy(_MARKUP.sub(" ", line))).replace(" :", ":").replace(" = ", ": ")
    line = _BOXES.sub(lambda boxes: f" {len(re.findall('[■☒☑xX]', boxes[1]))} boxes ", line)
    return tidy(_DOTS.sub(lambda dots: f" {len(dots[0].strip('○◯'))} ", line)).replace('"', "")


def _without_tables(reader: NameReader, raw_lines: list[str]) -> Iterator[str]:
    """Yield each line as plain text. A row of names above a row of numbers becomes one line of pairs."""
    lines = []
    for raw in raw_lines:
        cells = [cell for cell in map(_plain_line, re.split(r"[|\t│]", raw)) if re.search(r"\w", cell)]
        is_header = len(cells) > 1 and any(fold(cell) in ("rank", "value", "qty", "weight") for cell in cells)
        if is_header and fold(cells[0]) in _SECTION_OF:
            lines.append(f"{cells[0]}:")
        elif not is_header and (cells or not raw.strip()):
            lines.append(_joined(cells))
    while lines:
        line = lines.pop(0)
        names, numbers = re.findall(r"[^\s,]+", line), re.findall(r"[^\s,]+", lines[0]) if lines else []
        if (
            names
            and len(names) == len(numbers)
            and all(map(reader.number_named, names))
            and "".join(numbers).isdecimal()
        ):
            lines.pop(0)
            line = ", ".join(map(" ".join, zip(names, numbers, strict=True)))
        yield line


def _joined(cells: list[str]) -> str:
    """Return a table's row as a line: a heading goes with the cell after it, and a number with the one before."""
    line = ""
    for before, cell in zip(["", *cells], cells, strict=False):
        if not before or cell.isdecimal() or before.isdecimal() or before.endswith(":"):
            line += f" {cell}"
        else:
            line += f": {cell}" if fold(before) in _SECTION_OF else f", {cell}"
    return line.strip()


def _split_at_headings(reader: NameReader, line: str, *, is_in_gear: bool) -> list[tuple[str | None, str]]:
    """Return the parts of a line, each with the section that its heading opens, if it has one."""
    bare = re.sub(r" ?\(.*\):?$", "", line)
    if (section := _SECTION_OF.get(fold(bare))) and (
        line.endswith(":") or not _is_a_name(reader, bare, is_in_gear=is_in_gear)
    ):
        return [(section, "")]
    line = re.sub(r"^([\w &]+?) [-–—] ", lambda head: f"{head[1]}: " if fold(head[1]) in _SECTION_OF else head[0], line)
    parts: list[tuple[str | None, str]] = []
    section, start = None, 0
    for colon in re.finditer(r"(?: \([^()]*\))?:(?![^()]*\))", line):
        words = list(re.finditer(r"[^\s,;.]+", line[start : colon.start()]))[-_LONGEST_HEADING:]
        for word in words:
            if found := _SECTION_OF.get(fold(line[start + word.start() : colon.start()])):
                parts.append((section, line[start : start + word.start()]))
                section, start = found, colon.end()
                break
            if reader.things_named(line[start + word.start() : colon.start()]):
                break
    return [*parts, (section, line[start:])]


def _is_a_name(reader: NameReader, line: str, *, is_in_gear: bool) -> bool:
    """Return whether a line that could be a heading is rather an entry of a list, such as "Shield" or "History"."""
    is_item = is_in_gear and reader.items.called(line) and fold(line) not in ("armor", "armour", "weapon", "weapons")
    return bool(is_item or reader.things_named(line))
