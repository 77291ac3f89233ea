"""The one reader of typed names: ranks, emphases, book entries and gear, alone or in a list.

It says what each part of a text can mean, and how sure that is. Its callers ask, refuse or show the guess.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.character.editing import sheet_numbers
from rules.character.item_names import ItemMeanings, ItemNames, is_arms, item_title, near_miss
from rules.character.named_things import HOMEBREW_KINDS, LIST_FIELDS, SINGLE_KINDS, NamedThing, all_things
from rules.model.catalogue import Catalogue
from rules.model.gear import Item
from rules.model.traits import TrackName
from rules.names import fold, tidy

ITEM, EMPHASIS, SKILL = "item", "emphasis", "skill"
XP = "XP"
"""The name of a number of XP that is not said to be earned or unspent."""
_OTHER_WORDS_FOR_NUMBERS = {
    "Power": ("level", "lvl", "pow", "power level"),
    "Willpower": ("wp",),
    "Resources": ("res",),
    "Reputation": ("rep",),
    "Earned XP": ("xp earned", "total xp", "xp total", "earned", "total"),
    "Unspent XP": ("xp unspent", "unspent", "xp to spend", "to spend", "xp left", "available xp", "current xp"),
    XP: ("xp", "exp", "experience points"),
}
_KINDS = (*SINGLE_KINDS, *LIST_FIELDS)
_FILLERS = {
    "a",
    "an",
    "and",
    "at",
    "from",
    "in",
    "is",
    "of",
    "the",
    "with",
    "has",
    "rank",
    "ranks",
    "emph",
    "emphases",
    *_KINDS,
}
_TOKEN = re.compile(r"\d+k\d+(?:[+-]\d+)?|\+\d+|(?<![^ (:])-\d+|\d+(?:\.\d+)?|[^\W\d_]+(?:['’][^\W\d_]+)*|&")
_NUMBER = re.compile(r"[+-]?\d{1,5}")
_LOOSE_SIGN = re.compile(r"\+ (?=\d+$)|^\+ (?=\d)")
_TO_AFTER_A_CHANGE = re.compile(r"([+-]\d+) (?:ranks? )?(?:to|in|on|of) ", re.IGNORECASE)
POOL = re.compile(r"\d+k\d+(?:[+-]\d+)?", re.IGNORECASE)
_NAME_AND_NUMBER = re.compile(rf"(\D+?)[ :]*\(?({_NUMBER.pattern})\)?")
_LABELS = {word: kind for kind in (*_KINDS, ITEM, SKILL) for word in (kind, f"{kind}s")}
_LABELS |= {"emphases": EMPHASIS, "feat": "talent", "class": "career", "gear": ITEM}
_LABEL, _UNMISTAKABLE_LABEL = "|".join(_LABELS), "talent|merit|flaw|emphasis|skill"
_LABELLED = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"(?P<label>{_LABEL})(?: ?[:=] ?| [-–—] )(?P<name>.+)",
        rf"(?P<name>.+?) ?[(\[](?P<label>{_LABEL})[)\]]",
        rf"(?P<label>{_UNMISTAKABLE_LABEL}) (?P<name>.+)",
        rf"(?P<name>.+) (?P<label>{_UNMISTAKABLE_LABEL})",
    )
]
"""The ways to say a name's kind. Some kinds need punctuation, since a "spell scroll" or a "family ring" is gear."""
_LIST_PART = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=\d{3})|[^,;|·•\n])+")
_REMARK = re.compile(r"(.+?)(?: ?[(\[:]| [-–—] ) ?(.+?)[)\]]?")
_MARKED_ITEM = " (item)"
_BETWEEN_ITEMS = re.compile(r"(?: (?:and|&|plus) | ?[+/] ?(?=[^\W\d]))(?![^()]*\))", re.IGNORECASE)
_NEAREST_SHOWN = 3
_LONGEST_NAME = 8
_SHORTEST_SLIP = 5


class Rank(NamedTuple):
    """A number for a sheet, under the name that sets it."""

    name: str
    value: int
    is_change: bool = False
    """The value was written with a sign, so it raises or lowers what the sheet has."""

    @classmethod
    def written(cls, name: str, number: str) -> "Rank":
        """Return the rank for a number as it was typed, such as "3" or "+1"."""
        return cls(name, int(number), is_change=number.startswith(("+", "-")))


Meaning = NamedThing | Rank | Item


class Reading(NamedTuple):
    """One part of a text, with what it can mean. It has no options if it could not be read."""

    text: str
    options: list[Meaning]
    """The likeliest comes first."""
    sure: bool = False
    remark: str = ""
    """What followed the name of a book entry, such as the choice that was made for it."""
    skill: str | None = None
    """The id of the skill that the text followed."""
    kind: str | None = None
    """What the text was said to be, as in "Talent: Backstab"."""


def meaning_title(catalogue: Catalogue, meaning: Meaning) -> str:
    """Return a meaning in words that tell it from the others of its name."""
    if isinstance(meaning, Item):
        return item_title(catalogue, meaning)
    if isinstance(meaning, Rank):
        return f"{meaning.name} {meaning.value:+}" if meaning.is_change else f"{meaning.name} {meaning.value}"
    return meaning.name


def _kind_of(meaning: Meaning) -> str:
    if isinstance(meaning, NamedThing):
        return meaning.kind
    return ITEM if isinstance(meaning, Item) else "rank"


def _is_sure(options: list[Meaning], text: str, items: ItemNames) -> bool:
    return len(options) == 1 and (not isinstance(options[0], Item) or items.named(text) is not None)


class NameReader:
    """Reads names against one catalogue."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.items = catalogue, ItemNames(catalogue)
        self._numbers = {fold(number.name): number.name for number in sheet_numbers(catalogue)}
        self._things: dict[str, list[NamedThing]] = defaultdict(list)
        for thing in all_things(catalogue):
            if thing.kind != ITEM:
                for name in (thing.title, thing.name, f"{thing.kind} {thing.title}"):
                    self._things[fold(name)].append(thing)
        for word, name in catalogue.vocabulary.items():
            if fold(name) in self._numbers:
                self._numbers.setdefault(word, name)
        self._numbers |= {fold(word): name for name, words in _OTHER_WORDS_FOR_NUMBERS.items() for word in words}
        self._in_kits = {fold(name) for career in catalogue.careers.values() for name in career.kit}
        rules = (*catalogue.maneuvers.values(), *catalogue.afflictions.values())
        self._other_rules = {fold(rule.name) for rule in rules}

    def number_named(self, text: str) -> str | None:
        """Return the name of the attribute, skill or other number that the text stands for, if there is one."""
        return self._numbers.get(fold(text))

    def things_named(self, text: str) -> list[NamedThing]:
        """Return the emphases and book entries with exactly that name."""
        return self._things.get(fold(text), [])

    def read(self, text: str, expected: str | None = None) -> list[Reading]:
        """Read a name or a list of names. Where one fits things of several kinds, it is of the `expected` kind."""
        if self.things_named(text) or self.items.named(text.lower().removesuffix(_MARKED_ITEM)):
            return self.read_one(text, expected)
        readings: list[Reading] = []
        skill = kind = None
        for part in (each for listed in _LIST_PART.findall(text) for each in self._split_at_and(tidy(listed))):
            read = [each._replace(kind=each.kind or kind) for each in self.read_one(part, kind or expected, skill)]
            readings += read
            if read and _LABELLED[0].fullmatch(part):
                kind = read[-1].kind
            # In "Melee: Sword, Axe" the skill goes on to the next part. A bracket closes its list.
            skill = read[-1].skill if read and not part.endswith(")") else None
        return readings

    def first_of_several_items(self, text: str) -> str | None:
        """Return the first name in a list of gear, or None for one item, such as a "Sword of Fire and Ice"."""
        if self.items.read(text).sure or self.items.called(text):
            return None
        parts = [tidy(part) for part in _LIST_PART.findall(text) if self.items.read(tidy(part)).as_typed]
        first, *others = _BETWEEN_ITEMS.split(parts[0] if parts else text)
        # "Ice" is nearly "Dice", so after an "of" only an exact name starts another item.
        known = [each for each in others if self.items.called(each) or self.items.read(each).sure]
        likely = [each for each in others if " of " not in first.lower() and self.items.read(each).options]
        if known or likely or (others and self.items.called(first)):
            return parts[0] if len(parts) > 1 and self.items.called(parts[0]) else first
        return parts[0] if len(parts) > 1 else None

    def nearest(self, text: str, kind: str) -> list[str]:
        """Return the few names of one kind that are most like the text."""
        names = {thing.title for things in self._things.values() for thing in things if thing.kind == kind}
        if kind == SKILL:
            names = {skill.name for skill in self.catalogue.skills.values()}
        closest = process.extract(text, sorted(names), scorer=fuzz.WRatio, processor=str.lower, limit=_NEAREST_SHOWN)
        return [name for name, _, _ in closest]

    def _split_at_and(self, text: str) -> list[str]:
        """Return the two sides of "bow and arrows", but the whole of a name such as "Needle & Thread"."""
        text = re.sub(r"(?i)^(?:and|also|plus|&) ", "", text)
        sides = re.split(r" (?:and|&) (?![^()]*\))", text)
        if len(sides) == 1 or self.things_named(text) or self.items.read(text).sure or self.items.called(text):
            return [text] if text else []
        are_known = (
            self.items.read(side).options or self.things_named(side) or side[-1] in "0123456789)" for side in sides
        )
        return sides if any(are_known) else [text]

    def read_one(self, text: str, expected: str | None = None, skill: str | None = None) -> list[Reading]:
        """Read a text that is not a list. It can still mean several things, as "Melee 2 (Sword)" does."""
        text = tidy(text)
        if text.lower().endswith(_MARKED_ITEM) and (item := self.items.named(text[: -len(_MARKED_ITEM)])):
            return [Reading(text, [item.model_copy(deep=True)], sure=True)]
        if expected == ITEM and fold(text) in self._in_kits and not self.items.named(text):
            return [Reading(text, [Item(name=text)], sure=True)]
        if self.things_named(text):
            named = self._meanings(text, expected, skill)
            return [Reading(text, named, _is_sure(named, text, self.items), skill=skill)]
        gear = self.items.read(text)
        if gear.sure:
            return [Reading(text, [*gear.options], sure=True)]
        if expected != ITEM and (labelled := self._labelled(text)):
            return labelled
        if expected != ITEM and not gear.options and (numbered := self._thing_with_number(text, expected, skill)):
            return [numbered]
        return self._read_loosely(text, gear, expected, skill)

    def _labelled(self, text: str) -> list[Reading]:
        """Read a name that comes with its kind, as in "Merit: Iron Will". It is gear only if it is said to be."""
        parts = next(filter(None, (pattern.fullmatch(text) for pattern in _LABELLED)), None)
        if parts is None:
            return []
        kind, readings = _LABELS[parts["label"].casefold()], []
        for reading in self.read_one(parts["name"], kind):
            options = [each for each in reading.options if isinstance(each, Item) == (kind == ITEM)]
            is_that_kind = kind == SKILL or all(_kind_of(each) in (kind, "rank") for each in options)
            sure = reading.sure and bool(options) and is_that_kind
            readings.append(reading._replace(options=options, sure=sure, kind=kind))
        return readings or [Reading(text, [])]

    def _thing_with_number(self, text: str, expected: str | None, skill: str | None) -> Reading | None:
        """Read a text such as "Medicine 2". An emphasis has no ranks, so the number may be meant for its skill."""
        parts = _NAME_AND_NUMBER.fullmatch(text)
        if parts is None or self.number_named(parts[1]) or not self.things_named(parts[1]):
            return None
        things = [each for each in self._meanings(parts[1], expected, skill) if isinstance(each, NamedThing)]
        skills = [self.catalogue.skill_ids[each.value] for each in things if each.kind == EMPHASIS]
        ranks = [Rank.written(self.catalogue.skills[key].name, parts[2]) for key in skills]
        return Reading(text, [*things, *ranks], skill=skill)

    def _read_loosely(self, text: str, gear: ItemMeanings, expected: str | None, skill: str | None) -> list[Reading]:
        """Read a text that is not exactly one name. `gear` is what it could mean as an item."""
        if gear.as_typed and any(item.magic for item in gear.options):
            return [Reading(text, [*gear.options, gear.as_typed])]
        if entry := self._entry_with_remark(text, expected):
            return [entry]
        scanned = self._scan(text, expected, skill)
        if self._is_run_of_names(text, scanned, expected, could_be_gear=bool(gear.options)):
            return scanned
        if not gear.options and self._looks_like_rank(text, expected):
            return [Reading(text, [])]
        if expected != ITEM and not gear.options and fold(text) in self._other_rules:
            return [Reading(text, [])]
        options: list[Meaning] = [*gear.options] if gear.options or expected == ITEM else self._slips(text, expected)
        if gear.as_typed and (expected in (None, ITEM)):
            return [Reading(text, [*options, gear.as_typed], sure=not options)]
        return [Reading(text, options)]

    def _looks_like_rank(self, text: str, expected: str | None) -> bool:
        return bool(
            self.number_named(self.catalogue.other_words.get(fold(text), text))
            or (expected != ITEM and (POOL.search(text) or re.fullmatch(r"\D+[ :][+-]?\d\d?|[\d\W]+", text)))
        )

    def _meanings(self, name: str, expected: str | None, skill: str | None) -> list[Meaning]:
        """Return all that has exactly that name or common word, narrowed to the skill's emphasis or the kind."""
        things = self.things_named(name)
        if own := [each for each in things if each.kind == EMPHASIS and self.catalogue.skill_ids[each.value] == skill]:
            return [*own]
        gear = self.items.called(name) or ([] if things or self.number_named(name) else self.items.ending_in(name))
        options: list[Meaning] = [*sorted(gear, key=lambda item: not is_arms(item)), *things]
        options = [each.model_copy(deep=True) if isinstance(each, Item) else each for each in options]
        return [each for each in options if _kind_of(each) == expected] or options

    def _entry_with_remark(self, text: str, expected: str | None) -> Reading | None:
        """Read a text such as "Weapon Specialization (Sword)" or "Backstab: more damage"."""
        parts = _REMARK.fullmatch(text)
        entries = [each for each in self.things_named(parts[1]) if each.kind in HOMEBREW_KINDS] if parts else []
        if not (parts and entries) or expected == ITEM:
            return None
        entries = [each for each in entries if each.kind == expected] or entries
        return Reading(text, [*entries], len(entries) == 1, remark=parts[2])

    def _slips(self, text: str, expected: str | None, skill: str | None = None) -> list[Meaning]:
        """Return the emphases or book entries that the text is nearly the name of, with or without its kind."""
        label, _, rest = text.partition(" ")
        if rest and (kind := _LABELS.get(label.casefold())):
            of_that_kind = [each for each in self._slips(rest, kind, skill) if _kind_of(each) == kind]
            if of_that_kind:
                return of_that_kind
        other = self.catalogue.other_words.get(fold(text), text)
        titles = [key for key, things in self._things.items() if key == fold(things[0].title)]
        close = near_miss(fold(other), titles)
        return [each for name in close for each in self._meanings(name, expected, skill)]

    def _is_run_of_names(self, text: str, scanned: list[Reading], expected: str | None, *, could_be_gear: bool) -> bool:
        """Return whether a text is several names in a row, and not one item such as a "Small Steel Mirror"."""
        kinds = [_kind_of(each.options[0]) if each.options else None for each in scanned]
        if any(each.sure and kind == "rank" for each, kind in zip(scanned, kinds, strict=True)):
            return True
        if any(each.skill for each in scanned) and (EMPHASIS in kinds or re.search(r"[(:]", text)):
            return True
        if kinds and set(kinds) == {ITEM}:
            return len(kinds) > 2 or (len(kinds) == 2 and all(each.sure for each in scanned))
        if expected == ITEM or could_be_gear:
            return kinds.count(ITEM) > 2
        return "rank" in kinds or (bool(kinds) and None not in kinds and (ITEM not in kinds or len(kinds) > 2))

    def _scan(self, text: str, expected: str | None, skill: str | None) -> list[Reading]:
        """Read a text word by word, taking the longest known name at each place."""
        text = _TO_AFTER_A_CHANGE.sub(r"\1 ", _LOOSE_SIGN.sub("+", text.replace("−", "-")))
        words = [word for word in _TOKEN.findall(text) if not POOL.fullmatch(word)]
        readings: list[Reading] = []
        numbers_lead = bool(words and _NUMBER.fullmatch(words[0]))
        while words:
            length, reading = self._next_rank(words, readings, numbers_lead=numbers_lead) or self._next_name(
                words, expected, skill
            )
            words = words[length:]
            if reading is None:
                continue
            skill = reading.skill
            if not reading.options and readings and not readings[-1].options and not self.number_named(reading.text):
                unread = readings.pop()
                reading = reading._replace(text=f"{unread.text} {reading.text}")
            elif reading.options and readings and self._only_introduces(readings[-1], reading):
                readings.pop()
            readings.append(reading)
        return readings

    def _only_introduces(self, before: Reading, reading: Reading) -> bool:
        """Return whether `before` is a skill without a rank, which only says whose emphasis follows."""
        is_bare_skill = not before.options and bool(before.skill and self.number_named(before.text))
        return is_bare_skill and before.skill == reading.skill and _kind_of(reading.options[0]) == EMPHASIS

    def _next_rank(self, words: list[str], before: list[Reading], *, numbers_lead: bool) -> tuple[int, Reading] | None:
        """Read the name and number that the words start with, in either order. Return how many words that took."""
        last = before[-1].options[0] if before and before[-1].options else None
        is_number = bool(_NUMBER.fullmatch(words[0]))
        if is_number and fold("".join(words[1:2])) in ("box", "boxes"):
            if isinstance(last, Rank) and last.name.lower() in tuple(TrackName):
                return 2, Reading(" ".join(words[:2]), [Rank.written(f"{last.name} boxes", words[0])], sure=True)
            return None
        for length in range(min(len(words) - 1, 4), 0, -1):
            taken = words[: length + 1]
            if is_number and not numbers_lead and _NUMBER.fullmatch("".join(words[length + 1 : length + 2])):
                continue
            *name, number = [*taken[1:], taken[0]] if is_number else taken
            if name[-1].lower() in ("rank", "at", "is", "of"):
                name.pop()
            if not (name and _NUMBER.fullmatch(number)) or any(map(_NUMBER.fullmatch, name)):
                continue
            exact = self.number_named(" ".join(name))
            if trait := exact or self._number_nearly_named(" ".join(name)):
                rank = Rank.written(trait, number)
                return len(taken), Reading(
                    " ".join(taken), [rank], bool(exact), skill=self.catalogue.skill_ids.get(trait)
                )
        return None

    def _number_nearly_named(self, text: str) -> str | None:
        """Return the number that the text is another game's word for, a slip for, or the start of."""
        key = fold(text)
        if other := self.number_named(self.catalogue.other_words.get(key, "")):
            return other
        if self.things_named(text) or any(self.number_named(word) for word in text.split()):
            return None
        started = {name for word, name in self._numbers.items() if word.startswith(key) and "boxes" not in word}
        if len(key) > 2 and len(started) == 1:
            return started.pop()
        if len(key) < _SHORTEST_SLIP or any(self.things_named(word) for word in text.split()):
            return None
        return next((self._numbers[word] for word in near_miss(key, self._numbers)), None)

    def _next_name(self, words: list[str], expected: str | None, skill: str | None) -> tuple[int, Reading | None]:
        """Read the name that the words start with. Return how many words that took, and None for a filler."""
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            name = " ".join(words[:length])
            if options := self._meanings(name, expected, skill):
                still = skill if _kind_of(options[0]) == EMPHASIS else None
                return length, Reading(name, options, _is_sure(options, name, self.items), skill=still)
            if trait := self.number_named(name):
                return length, Reading(name, [], skill=self.catalogue.skill_ids.get(trait))
        if fold(words[0]) in _FILLERS:
            return 1, None
        if skill:
            emphases = {fold(name): name for name in self.catalogue.skills[skill].emphases}
            emphases |= {word: name for word, name in self.catalogue.other_words.items() if fold(name) in emphases}
            for length in (2, 1):
                if close := near_miss(fold("".join(words[:length])), emphases):
                    name = " ".join(words[:length])
                    return length, Reading(name, self._meanings(emphases[close[0]], EMPHASIS, skill), skill=skill)
        return 1, Reading(words[0], [], skill=skill)
