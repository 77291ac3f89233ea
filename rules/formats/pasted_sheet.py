"""Making an adventurer from a sheet as people write one, such as "Str 3, Dex 2, Melee 2 (Sword), chain shirt"."""

import re
from dataclasses import dataclass, field

from rules.character import roster
from rules.character.adding import record_choice, set_rank, write_meaning
from rules.character.advancement import power_at
from rules.character.gear import equip, equip_if_free, receive_item
from rules.character.item_names import STOWED_MARK, is_plain
from rules.character.name_reader import ITEM, XP, NameReader, Rank, Reading, meaning_title
from rules.character.named_things import SINGLE_KINDS, NamedThing, has_thing
from rules.character.treasure import gain_treasure
from rules.errors import RuleError
from rules.formats.character_file import blank_in_place_of
from rules.formats.sheet_layout import DERIVED, NAME, NOTES, PREPARED, RANKS, SPELLBOOK, TREASURE, Passage, passages
from rules.hints import Hint
from rules.magic.preparing import transcribe
from rules.model.creatures import Character
from rules.model.gear import Item, Quality
from rules.model.scene import Caller, Scene
from rules.model.traits import Attribute
from rules.modifiers.load import too_weak_for
from rules.modifiers.prepared import prepared_spells
from rules.names import NAME_LIMIT, fold, unused_names

SHEET_LIMIT = 4000
"""The most characters in a pasted sheet, which is what a form can hold."""
_WORD_LIMIT = 1000
_EXPECTED_KINDS = {PREPARED: "spell", SPELLBOOK: "spell", RANKS: "emphasis"}
_PREPARED_MARK = re.compile(r" ?[(\[](?:prepared|prep|p)[)\]]", re.IGNORECASE)
_NOTHING = ("none", "na", "nothing", "noneyet", "charactersheet", "battleaxecharactersheet")
_END_OF_A_NAME = re.compile(r" ?[,;(\[:·•]| [-–—/] |(?<=\w{4})\. | is an? ")
_WORD_AND_NUMBER = re.compile(r"\b([A-Za-z]+) (\d\d?)(?= ?[,;)]|$)")
_SENTENCE_END = re.compile(r"(?:(?<=[\d)])|(?<=\w{4}))\.(?: |$)| / ")


@dataclass
class Pasted:
    """An adventurer that has been written from a pasted sheet, and how the text was understood."""

    character: Character
    replaced: Character | None = None
    """The sheet of that name as it was before."""
    has_name: bool = True
    guesses: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """What is not on the sheet, with the reason where there is one."""
    derived: list[str] = field(default_factory=list)
    """What was skipped because the bot works it out, such as Health."""
    unstated: list[str] = field(default_factory=list)
    """The attributes that the text does not give, which have their starting value."""


def paste_sheet(scene: Scene, caller: Caller, text: str) -> Pasted:
    """Write a pasted sheet as the caller's new adventurer, or over one of that name that they may change."""
    if len(text) > SHEET_LIMIT:
        raise RuleError(f"A pasted sheet can be at most {SHEET_LIMIT:,} characters long.", Hint.PASTE_SHEET)
    reader = NameReader(scene.catalogue)
    parts = list(passages(reader, text))
    if sum(len(re.findall(r"\d+|[^\W\d]+", part.text)) for part in parts) > _WORD_LIMIT:
        raise RuleError(f"A pasted sheet can have at most {_WORD_LIMIT:,} words and numbers.", Hint.PASTE_SHEET)
    name, parts = _take_name(reader, parts)
    if not name and (active := scene.active(caller.id)) and not (active.career or active.skills or active.gear):
        # A sheet without a name is for the adventurer who has just been made, and is still empty.
        name = active.name
    old = next((each for each in scene[Character] if name and fold(each.name) == fold(name)), None)
    if old and (caller.is_gm or old.owner == caller.id):
        pasted = Pasted(blank_in_place_of(scene, old), replaced=old)
        for kept in ("damage", "felled", "conditions", "afflictions", "maladies", "effects", "notes"):
            setattr(pasted.character, kept, getattr(old, kept))
    else:
        [free] = unused_names((name or caller.name)[:NAME_LIMIT], (each.name for each in scene.creatures()))
        pasted = Pasted(roster.create(scene, caller.id, free), has_name=bool(name))
        if name and free != name:
            pasted.guesses.append(f"{name} → {free}, as that name is taken or too long")
    scene.correcting = True
    _SheetWriter(scene, reader, pasted).write(parts)
    return pasted


def _take_name(reader: NameReader, parts: list[Passage]) -> tuple[str, list[Passage]]:
    """Return the adventurer's name, which has a heading or opens the sheet, and the passages without it."""
    parts = [part for part in parts if fold(part.text) not in _NOTHING]
    place = next((number for number, part in enumerate(parts) if part.section == NAME), 0)
    if not parts or parts[place].section not in (None, NAME):
        return "", parts
    section, text = parts[place]
    words = _END_OF_A_NAME.split(text, maxsplit=1)[0].split()
    for number, word in enumerate(words[:NAME_LIMIT]):
        is_career = section is None and any(thing.kind == "career" for thing in reader.things_named(word))
        first = reader.read_one(" ".join(text.split()[number : number + 4]))[:1]
        is_rank = any(
            each.sure and isinstance(each.options[0], Rank) and each.text.startswith(word[0]) for each in first
        )
        if is_career or is_rank:
            words = words[:number]
            break
    name, rest = " ".join(words), text[len(" ".join(words)) :]
    if section is None and (len(name) > NAME_LIMIT or reader.things_named(name) or reader.number_named(name)):
        return "", parts
    name = re.sub(r" (?:the|an?)$", "", name, flags=re.IGNORECASE)
    return name, [*parts[:place], Passage(None, re.sub(r"^(?:(?![+-]\d)[^\w(\[])+", "", rest)), *parts[place + 1 :]]


class _SheetWriter:
    """Writes the passages of one sheet onto a blank character, and notes what it guessed or left out."""

    def __init__(self, scene: Scene, reader: NameReader, pasted: Pasted) -> None:
        self.scene, self.reader, self.pasted, self.character = scene, reader, pasted, pasted.character
        self.ranks: dict[str, int] = {}
        self.changes: list[Rank] = []
        self.remarks: list[tuple[NamedThing, str]] = []
        self.hinted: list[tuple[str, NamedThing]] = []
        self.prepared: list[str] = []
        self.notes: list[str] = []
        self.in_use: list[Item] = []
        self.stowed: list[Item] = []

    def write(self, parts: list[Passage]) -> None:
        for part in parts:
            self._take_passage(part)
        self._take_hints()
        self._write_ranks()
        self._write_changes()
        for thing, remark in self.remarks:
            if not record_choice(self.scene, self.character, thing, remark):
                self.pasted.unread.append(f"{remark} (after {thing.title})")
        self._prepare_spells()
        self._equip()
        if notes := "\n".join(self.notes):
            roster.set_notes(self.character, notes[: roster.NOTES_LIMIT])
        if len(notes) > roster.NOTES_LIMIT:
            self.pasted.unread.append(f"The notes after their first {roster.NOTES_LIMIT:,} characters")

    def _take_passage(self, part: Passage) -> None:
        section, text = part
        if section == NOTES:
            self.notes.append(text)
        elif section == DERIVED:
            self.pasted.derived.append(text)
        elif section == TREASURE and re.fullmatch(
            r"(?:(?:ranks?|and|\b(?:10|[1-9])\b)[ ,.]*){1,30}", text, re.IGNORECASE
        ):
            for rank in re.findall(r"\d+", text):
                gain_treasure(self.character, int(rank))
        elif section == "experience" and text[0].isdecimal():
            self._take_passage(Passage(None, f"{XP} {text}"))
        else:
            self._take_names(section, text)

    def _take_names(self, section: str | None, text: str) -> None:
        marked = {fold(each) for each in re.findall(rf"([^,;]+?){_PREPARED_MARK.pattern}", text, re.IGNORECASE)}
        text = _SENTENCE_END.sub(", ", _PREPARED_MARK.sub("", text))
        expected = _EXPECTED_KINDS.get(section or "", section)
        text = _WORD_AND_NUMBER.sub(self._career_with_power, text)
        follows_gear = False
        for reading in self.reader.read(text, ITEM if section == TREASURE else expected):
            is_gear = any(isinstance(each, Item) for each in reading.options[:1])
            place = ITEM if is_gear and follows_gear else section
            follows_gear = is_gear and (follows_gear or len(reading.options) > 1)
            try:
                self._take(reading, PREPARED if fold(reading.text) in marked else place)
            except RuleError as error:
                self.pasted.unread.append(f"{reading.text} ({error})")

    def _career_with_power(self, words: re.Match[str]) -> str:
        """Spell out "Thief 2" as a Career and a Power, and leave any other word and number as they are."""
        is_career = any(thing.kind == "career" for thing in self.reader.things_named(words[1]))
        return f"{words[1]}, Power {words[2]}" if is_career else words[0]

    def _take(self, reading: Reading, section: str | None) -> None:
        """Write the likeliest meaning of a reading. An unknown name is an item only in a list of gear."""
        catalogue, meaning = self.scene.catalogue, next(iter(reading.options), None)
        if fold(reading.text) in _NOTHING:
            return
        is_unknown = isinstance(meaning, Item) and is_plain(catalogue, meaning) and section not in (ITEM, TREASURE)
        if meaning is None or is_unknown:
            self._take_unread(reading.text, section)
            return
        if isinstance(meaning, Rank) and meaning.is_change:
            self.changes.append(meaning)
        elif isinstance(meaning, Rank):
            if self.ranks.setdefault(meaning.name, meaning.value) != meaning.value:
                raise RuleError(f"{meaning.name} is {self.ranks[meaning.name]} further up.")
        elif isinstance(meaning, Item):
            pile = receive_item(self.character, meaning.model_copy(update={"equipped": False}, deep=True))
            if meaning.equipped:
                self.in_use.append(pile)
            elif STOWED_MARK.search(reading.text):
                self.stowed.append(pile)
        else:
            self._take_thing(meaning, reading.remark, section)
        if not reading.sure and fold(reading.text) != fold(title := meaning_title(catalogue, meaning)):
            self.pasted.guesses.append(f"{reading.text} → {title}")

    def _take_unread(self, text: str, section: str | None) -> None:
        """List a text as left out, unless it mentions a Career or an origin."""
        things = (thing for word in text.split() for thing in self.reader.things_named(word))
        origin = next((thing for thing in things if thing.kind in ("career", "family", "background")), None)
        if section is None and origin:
            self.hinted.append((text, origin))
        else:
            self.pasted.unread.append(text)

    def _take_hints(self) -> None:
        """Take each Career or origin that was only mentioned, as in "Knight of the Rose", unless one was given."""
        for text, thing in self.hinted:
            if getattr(self.character, thing.kind):
                self.pasted.unread.append(text)
            else:
                write_meaning(self.scene, self.character, thing)
                self.pasted.guesses.append(f"{text} → {thing.name}")

    def _take_thing(self, thing: NamedThing, remark: str, section: str | None) -> None:
        character = self.character
        if thing.kind == "spell" and section == SPELLBOOK:
            if thing.value not in character.spells:
                transcribe(character, thing.value)
            return
        if thing.kind == "spell" and section == PREPARED:
            self.prepared.append(thing.value)
        if has_thing(character, thing) and thing.kind != "experience":
            return
        if thing.kind in SINGLE_KINDS and getattr(character, thing.kind):
            raise RuleError(f"A sheet has one {thing.kind}.")
        if thing.value not in character.spellbook:
            write_meaning(self.scene, character, thing)
        if remark:
            self.remarks.append((thing, remark))

    def _write_ranks(self) -> None:
        """Write the numbers, each after those that it depends on."""
        ranks = self.ranks
        if (xp := ranks.pop(XP, None)) is not None:
            is_earned = "Earned XP" not in ranks and ranks.get("Power", power_at(xp)) == power_at(xp)
            name = "Earned XP" if is_earned else "Unspent XP"
            if ranks.setdefault(name, xp) == xp and xp:
                self.pasted.guesses.append(f"XP {xp} → {name} {xp}")
        for name in sorted(ranks, key=lambda name: name == "Power" or name.endswith("boxes")):
            try:
                edit = set_rank(self.scene, self.character, Rank(name, ranks[name]))
            except RuleError as error:
                self.pasted.unread.append(f"{name} {ranks[name]} ({error})")
                continue
            if name == "Power" and edit.in_step and "Earned XP" in ranks:
                self.pasted.guesses.append(
                    f"Earned XP {ranks['Earned XP']} → {self.character.earned}, to fit the Power"
                )
        self.pasted.unstated = [attribute.label for attribute in Attribute if attribute.label not in ranks]

    def _write_changes(self) -> None:
        """Apply each signed number to the rank that the sheet gives, or else to the starting one."""
        for change in self.changes:
            title = meaning_title(self.scene.catalogue, change)
            try:
                edit = set_rank(self.scene, self.character, change)
            except RuleError as error:
                self.pasted.unread.append(f"{title} ({error})")
                continue
            self.pasted.guesses.append(f"{title} → {edit.name} {edit.after}, from {edit.before}")
            self.pasted.unstated = [name for name in self.pasted.unstated if name != edit.name]

    def _prepare_spells(self) -> None:
        if not self.prepared:
            return
        self.character.prepared = list(dict.fromkeys(self.prepared))
        ready = self.character.prepared = prepared_spells(self.scene, self.character)
        self.pasted.unread += (
            f"Preparing {self.scene.catalogue.spells[key].name} (Spellcraft leaves no room for it.)"
            for key in dict.fromkeys(self.prepared)
            if key not in ready
        )

    def _equip(self) -> None:
        """Equip what is marked as in use, and then whatever else fits, a main weapon before a knife."""
        character = self.character
        for item in self.in_use:
            if not (item.equipped or item.consumable):
                equip(character, item)
        at_hand = [item for item in character.gear if item not in self.stowed]
        for item in sorted(at_hand, key=lambda item: item.weapon == "small"):
            if item.hands or item.armor:
                if not too_weak_for(self.scene, character, item):
                    equip_if_free(character, item)
            elif not item.consumable and (item.magic or item.quality == Quality.EXCEPTIONAL):
                item.equipped = True
