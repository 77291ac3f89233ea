"""Finding the items that typed text can mean, such as "2 daggers", "sword" or "Father's axe (worn)"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.character.gear import make_item
from rules.character.gear_words import BOOK_ITEMS_CALLED, BUNDLES, SPELLED_OUT, UNLISTED_WEAPONS, WOODEN_WEAPONS
from rules.character.magic_items import TOP_ITEM_POWER, ability_options, is_consumable_form
from rules.model.catalogue import Catalogue
from rules.model.gear import COUNT_LIMIT, HeldAbility, Item, Magic, Quality
from rules.names import NAME_LIMIT, fold, tidy

NEAR_MISS = 0.8
"""How alike two names must be for one to be taken as a slip for the other."""
_NEAR_MISS_OF_A_PHRASE = 0.85
_ARTICLE = re.compile(r"^(?:(?:an?|the|my|his|her|their|some) )?(?:(?:suit|pair|set|coil) of )?", re.IGNORECASE)
_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNTS = (
    re.compile(r"^([1-9]\d{0,3}) ?[x×]? (?!ft\b|feet|foot|days?\b)", re.IGNORECASE),
    re.compile(r"(?: \(?[x×] ?| \(|: )([1-9]\d{0,3})\)?(?= \(|$)", re.IGNORECASE),
    re.compile(rf"^({'|'.join(_NUMBER_WORDS)}) (?!hand)", re.IGNORECASE),
)
_IN_USE = re.compile(r"[(\[]?\b(?:equipped|worn|wielded|in hand)\b[)\]]?$|^(?:wears|wearing|wields|wielding)\b", re.I)
STOWED_MARK = re.compile(r"[(\[](?:stowed|packed|spare|unequipped|in (?:the )?(?:back)?pack)[)\]]", re.IGNORECASE)
_QUALITY = re.compile(r"\(?\b(exceptional|mundane|low(?=[ -]quality))(?:[ -]quality)?\b\)?", re.IGNORECASE)
_WEIGHT = re.compile(r"\b(?:weight|wt)[.:]? ?(1?\d)\b", re.IGNORECASE)
_FIGURES = re.compile(
    r"(?:\b(?:damage|dmg):? )?\b\d+k\d+\b(?: damage| dmg)?|\+\d+ def\w*|\bdef\w* \+\d+", re.IGNORECASE
)
_EMPTY_BRACKETS = re.compile(r"[(\[][ ,;]*[)\]]")
_AFTER_THE_NOUN = re.compile(r" (?:of|with|named|called|from|[-–—]) | ?[(\[+:\"“]")
_NAME_AND_COUNT = re.compile(r"(\D+) ([1-9]\d{0,3})")
_MAGIC_ITEM = re.compile(
    rf"(?P<name>(?P<form>.+?) of (?P<ability>[a-z ]+?))(?: \(?(?:Power |P)(?P<power>[1-{TOP_ITEM_POWER}])\)?)?", re.I
)
_LONGEST_NOUN = 3
_AMOUNT = re.compile(r"[1-9]\d{0,2},\d{3}|[1-9]\d{0,4}")
_HOLDER = re.compile(r"^(?:an? )?(?:quiver|bundle|bag|pouch|case)(?: of | with |:? \(?)(?=\d+ [a-z])", re.IGNORECASE)
_TIMES = re.compile(r"[x×] ?\d|\d ?[x×]", re.IGNORECASE)


class ItemMeanings(NamedTuple):
    """What the name of an item can stand for."""

    options: list[Item]
    """The items that have rules or a weight, the likeliest first."""
    sure: bool
    as_typed: Item | None
    """The item with that name and no rules, or None if the text cannot be a name."""


def near_miss(key: str, keys: Iterable[str], cutoff: float = NEAR_MISS) -> list[str]:
    """Return the one of the keys that is most like `key`, or nothing if none is close."""
    best = process.extractOne(key, list(keys), scorer=fuzz.ratio, score_cutoff=100 * cutoff)
    return [best[0]] if best else []


def is_arms(item: Item) -> bool:
    """Return whether an item is a weapon, armor or a shield."""
    return bool(item.weapon or item.armor or item.shield)


def is_plain(catalogue: Catalogue, item: Item) -> bool:
    """Return whether an item is someone's own invention, which no rule reads."""
    return not (is_arms(item) or item.magic or item.skill or fold(item.name) in catalogue.item_named)


def item_title(catalogue: Catalogue, item: Item) -> str:
    """Return an item's label, with what it counts as unless the catalogue has its name."""
    if fold(item.name) in catalogue.item_named:
        return item.label
    facts = [f"{size} {slot}" for slot in ("weapon", "armor", "shield") if (size := getattr(item, slot))]
    if item.weapon and item.emphasis:
        facts.append(item.emphasis)
    if item.magic:
        facts.append(f"magic, Power {item.magic.power}")
    return f"{item.label} ({', '.join(facts) or 'plain gear'})"


def _words(text: str) -> list[str]:
    """Return the words of a name, folded, in the singular and in the book's spelling."""
    words = map(fold, re.findall(r"\d+|[^\W\d_]+(?:['’]s)?", text.replace("&", " and ")))
    return [
        re.sub(r"(?<=ch)es$|(?<=..)s$", "", SPELLED_OUT.get(word, word)).replace("knive", "knife") for word in words
    ]


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    return "".join(_words(text))


def _piece_words(text: str) -> frozenset[str]:
    """Return the words that say what is counted, which are the same for "5 days of rations" and "rations x5"."""
    return frozenset(_words(_AMOUNT.sub(" ", text))) - {"of", "day", "worth", "x"}


_BUNDLES_OF = {_piece_words(pieces): sizes for pieces, sizes in BUNDLES.items()}


class ItemNames:
    """The items of a catalogue, by the names that people give them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._words_of = [(_words(item.name), item) for item in catalogue.items.values()]
        self._exact = {"".join(words): item for words, item in self._words_of}
        self._common: dict[str, list[Item]] = defaultdict(list)
        for word, (kind, emphasis) in UNLISTED_WEAPONS.items():
            weapon = make_item(catalogue, word.title(), kind=kind)
            weapon.emphasis, weapon.metal = emphasis, word not in WOODEN_WEAPONS
            self._common[_key(word)].append(weapon)
        for word, names in BOOK_ITEMS_CALLED.items():
            self._common[_key(word)] += (catalogue.item_named[fold(name)] for name in names)
        self._by_noun: dict[str, list[Item]] = defaultdict(list)
        for words, item in self._words_of:
            self._by_noun["".join(words[-1:])].append(item)

    def named(self, name: str) -> Item | None:
        """Return the catalogue's item of that name, whether it is written in the singular or the plural."""
        return self._catalogue.item_named.get(fold(name)) or self._exact.get(_key(name) or name)

    def called(self, name: str) -> list[Item]:
        """Return the item of that name, and those that it is a common word for."""
        return [*filter(None, [self.named(name)]), *self._common.get(_key(name), ())]

    def ending_in(self, noun: str) -> list[Item]:
        """Return the items whose names end in a word, such as the two lengths of rope."""
        return self._by_noun.get(_key(noun) or noun, [])

    def read(self, text: str, count: int = 1) -> ItemMeanings:
        """Return what the text can mean, with any count, quality, weight or mark of being worn that it gives.

        A `count` above 1 replaces the text's own.
        """
        name, stated = (text, {}) if self.named(text) else _without_particulars(text)
        bundles = self._bundles(name, stated.get("count"), count, is_multiplied=bool(_TIMES.search(text)))
        if bundles:
            return ItemMeanings(
                [bundles.model_copy(update=stated | {"count": bundles.count}, deep=True)], True, bundles
            )
        if (counted := _NAME_AND_COUNT.fullmatch(name)) and self.called(counted[1]):
            name, stated["count"] = counted[1], int(counted[2])
        if count > 1:
            stated["count"] = count
        found, sure = self._find(_ARTICLE.sub("", name))
        as_typed = Item(name=name).model_copy(update=stated) if 0 < len(name) <= NAME_LIMIT else None
        return ItemMeanings([item.model_copy(update=stated, deep=True) for item in found], sure, as_typed)

    def _bundles(self, name: str, stated: object, count: int, *, is_multiplied: bool) -> Item | None:
        """Return the bundles that hold an amount such as "20 arrows", with the least left over.

        The book's own name with a multiplier, as in "Torches x2", counts whole bundles instead.
        """
        name = _HOLDER.sub("", name)
        sizes = _BUNDLES_OF.get(_piece_words(name))
        amounts = [int(each.replace(",", "")) for each in _AMOUNT.findall(name)]
        times = stated if isinstance(stated, int) and count == 1 else count
        is_counted = bool(amounts or stated or count > 1)
        is_whole = self.named(name) and (is_multiplied or amounts or not stated)
        if not (sizes and is_counted) or is_whole or len(amounts) > 1:
            return None
        amount = times * (amounts[0] if amounts else 1)
        best = min(sizes, key=lambda each: (-amount % sizes[each], -sizes[each]))
        needed = ceil(amount / sizes[best])
        if needed > COUNT_LIMIT:
            return None
        return self._catalogue.item_named[fold(best)].model_copy(update={"count": needed})

    def _find(self, name: str) -> tuple[list[Item], bool]:
        """Return the items that a bare name can mean, and whether it is certainly the first."""
        if called := self.called(name):
            # The book's Hammer is a tool, which is seldom what an adventurer means.
            return sorted(called, key=lambda item: not is_arms(item)), len(called) == 1 and bool(self.named(name))
        if magical := self._magic_items(name):
            return magical, False
        if bracketed := re.fullmatch(r"(.+?) ?\((.+)\)", name):
            own, remark = bracketed.groups()
            item, kind = self.named(own), self.named(remark) or self.named(f"{remark} {own}")
            if item and is_arms(item) and (kind or _key(remark) in (item.weapon, item.armor, item.shield)):
                return [item], True
            if kind and is_arms(kind):
                return [self._counting_as(own, kind)], True
        return self._with_words(name) or self._near_misses(name) or self._by_its_noun(name), False

    def _magic_items(self, name: str) -> list[Item]:
        """Return what a name such as "Cloak of Defense (Power 2)" can mean, if its ability takes no choice."""
        parts, catalogue = _MAGIC_ITEM.fullmatch(name), self._catalogue
        if parts is None or len(parts["name"]) > NAME_LIMIT:
            return []
        keys = [key for key, each in catalogue.abilities.items() if fold(each.name) == fold(parts["ability"])]
        if not keys or ability_options(catalogue, catalogue.abilities[keys[0]]):
            return []
        magical = {
            "name": parts["name"],
            "magic": Magic(power=int(parts["power"] or 1), boons=[HeldAbility(ability=keys[0])]),
            "consumable": is_consumable_form(catalogue, parts["form"]),
        }
        forms = self._by_its_noun(parts["form"]) or [Item(name=parts["form"])]
        return [form.model_copy(update=magical) for form in forms]

    def _with_words(self, name: str) -> list[Item]:
        """Return the items whose names have all of these words, their noun among them."""
        typed = set(_words(name)) - {"of"}
        return [item for words, item in self._words_of if typed <= set(words) and typed & set(words[-1:])]

    def _near_misses(self, name: str) -> list[Item]:
        """Return the items that the name could be a slip for. One that has a noun of its own is no slip."""
        if self._by_its_noun(name) and not any(map(self.named, near_miss(_key(name), self._exact, 0.9))):
            return []
        cutoff = _NEAR_MISS_OF_A_PHRASE if " " in name else NEAR_MISS
        close = near_miss(_key(name), [*self._exact, *self._common], cutoff)
        return self.called(close[0]) if close else []

    def _by_its_noun(self, name: str) -> list[Item]:
        """Return what an item with a name of its own could count as, such as a Longsword for "Father's old sword"."""
        words = _words(_AFTER_THE_NOUN.split(name.lstrip('+"“'), maxsplit=1)[0])
        for length in range(_LONGEST_NOUN, 0, -1):
            if arms := [item for item in self.called(" ".join(words[-length:])) if is_arms(item)]:
                return [self._counting_as(name, item) for item in arms]
        return []

    def _counting_as(self, name: str, item: Item) -> Item:
        """Return the item under another name, unless that is too long."""
        return item.model_copy(update={"name": name}) if len(name) <= NAME_LIMIT else item


def _without_particulars(text: str) -> tuple[str, dict[str, object]]:
    """Return an item's bare name, and the fields that the rest of the text states."""
    stated: dict[str, object] = {}
    text = STOWED_MARK.sub("", _FIGURES.sub("", text))
    if weight := _WEIGHT.search(text):
        text, stated["weight"] = _WEIGHT.sub("", text), int(weight[1])
    if _IN_USE.search(text := tidy(text)):
        text, stated["equipped"] = _IN_USE.sub("", text), True
    if quality := _QUALITY.search(text):
        text, stated["quality"] = _QUALITY.sub("", text), Quality(quality[1].lower())
    text = tidy(_EMPTY_BRACKETS.sub("", text)).strip(" -–—:,")
    for pattern in _COUNTS:
        if count := pattern.search(text):
            stated["count"] = _NUMBER_WORDS.get(count[1].lower()) or int(count[1])
            return pattern.sub("", text), stated
    return text, stated
