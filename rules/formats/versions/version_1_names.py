"""Works out whom the names in version 1's sentences refer to, since that version stored them as bare words.

A name is taken to be a character's only during the acts in which the character held it, and only where version 1's
sentences put a name. So an earlier enemy of the same name is left alone, and so is the word "damage" in "took 5 damage"
when a character is called that.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from rules.formats.versions.schema import Json
from rules.mentions import NO_CHARACTER, Mention

_VERBS = (
    "advanced|attacked|can|cannot|cashed|casts|catches|dealt|died|does|drops|equips|fails|finished|gained|gains|gets|"
    "gives|goes|has|healed|heals|holds|is|joined|joins|keeps|leaves|lives|loses|made|moves|must|needs|no longer|now|"
    "passed|passes|prepares|relies|rested|retires|rolled|rolls|sets|shares|steps|stops|stows|summons|takes|took|uses|"
    "was|works"
)
_BEFORE_A_SUBJECT = re.compile(r"(?:^|[:;] |✋ |A reaction as )$")
_AFTER_A_SUBJECT = re.compile(rf" (?:{_VERBS})\b|: |['’]s | and \d+ more")
_BEFORE_AN_OBJECT = re.compile(
    r"(?:attacked|damage to|was renamed|tested for|(?:casts|uses) .+ (?:on|for)|keeps .+ over|the end of|treating|"
    r"ends on|attack on|goes for|front of|double of|toward|through) (?:[^;:]+(?:,| and) )?$"
)
_AFTER_AN_OBJECT = re.compile(r"$|[;,.]|: | and |['’]s ")
_LONGEST_NAME = 40
_LOOK_BACK = 1100
"""Enough characters for a list of 25 names before the one that is being looked at."""

_MOST_REMEMBERED = 50_000
_MOST_HOLDERS = 200
"""How much is remembered in all, and how many holders of one name.

Both limits are far beyond real play, and bound the work that a made-up file can cause.
"""

_CREATION = re.compile(r"(.+) (?:joins the party|was made at random|was imported)")
_ROLL = re.compile(r"(.+?) rolled (Battle )?")
_MACRO = re.compile(r"(The macro )(.+)( was (?:saved|deleted))")


def mark_names(text: str, who_is: Callable[[str, str], Mention | None]) -> str:
    """Return a sentence of version 1 with its names turned into mentions.

    `who_is` is given a possible name and the words after it, and returns the mention or None.
    """
    pieces, done = [], 0
    for start in [0, *(space.end() for space in re.finditer(" ", text))]:
        before = text[max(0, start - _LOOK_BACK) : start]
        endings = [_AFTER_A_SUBJECT] if _BEFORE_A_SUBJECT.search(before[-20:]) else []
        if before.endswith(" gives "):
            endings.append(re.compile(" "))
        if start < done:
            continue
        for end in _word_ends(text, start):
            mention = who_is(text[start:end], text[end:])
            if mention and (
                any(ending.match(text, end) for ending in endings)
                or (_AFTER_AN_OBJECT.match(text, end) and _BEFORE_AN_OBJECT.search(before))
            ):
                pieces += [text[done:start], str(mention)]
                done = end
                break
    return "".join([*pieces, text[done:]])


def _word_ends(text: str, start: int) -> list[int]:
    """Return the places where a name that begins at `start` could end, the longest first."""
    stretch = text[start : start + _LONGEST_NAME + 1]
    return [start + gap.start() for gap in re.finditer(r"[ ,;:.'’]|$", stretch) if gap.start()][::-1]


@dataclass
class _Tenure:
    """The stretch of the journal during which someone held a name."""

    user: int
    character: int
    first: int
    last: float = inf
    in_rolls_only: bool = False
    """The name is a user's display name, which only their rolls show. Others can hold the same name meanwhile."""


class NameHistory:
    """Records who held which name when, in one campaign.

    It must be given the campaign's records first, and then its journal in order.
    """

    def __init__(self) -> None:
        self.owners: dict[int, int] = {}
        """The user of each character, also of those whose creation was undone."""
        self.names: dict[int, str] = {}
        """Each character's present name."""
        self.guests: dict[str, int] = {}
        """The user of each name under which someone fought without a sheet."""
        self._display_names: set[tuple[int, str]] = set()
        self._tenures: dict[str, list[_Tenure]] = defaultdict(list)
        self._tenure_count = 0
        self._held: dict[int, tuple[str, _Tenure]] = {}
        self._guests_in: dict[int, list[_Tenure]] = defaultdict(list)
        self._former: dict[int, tuple[int, str | None]] = {}
        """For each entry that named a character: the character, and the name that an undo would bring back."""

    def learn_from_character(self, character: Json) -> None:
        self.owners[character["id"]], self.names[character["id"]] = character["owner"], character["name"]

    def learn_from_roll(self, roll: Json) -> None:
        """Note the display name on a roll that a user made without a sheet."""
        if roll["character"] is None and roll["roller"] == roll["user"] and not roll["enemy"] and self._has_room():
            self._display_names.add((roll["user"], roll["name"]))
            if roll["battle"]:
                self.guests[roll["name"]] = roll["user"]

    def learn_from_entry(self, entry: Json) -> None:
        """Note the names that a journal entry gives, takes away or, by an undo, brings back."""
        seq, text = entry["seq"], entry["secret"] or entry["summary"] or ""
        tagged = [int(tag[2:]) for tag in entry["tags"] if tag.startswith("@c")]
        for undone in sorted(entry["reverses"], reverse=True):
            if undone in self._former:
                self._give_name(*self._former[undone], seq)
        if tagged and not entry["reverses"] and self._has_room():
            self._learn_naming(entry, text, tagged)
        if (roll := _ROLL.match(text)) and not tagged and self._has_room():
            self._learn_roller(entry, roll[1], in_battle=bool(roll[2]))
        for guest in self._guests_in.pop(entry["channel"], ()) if "@end" in entry["tags"] else ():
            guest.last = seq

    def _has_room(self) -> bool:
        return self._tenure_count + len(self.owners) + len(self._display_names) < _MOST_REMEMBERED

    def _add_tenure(self, name: str, tenure: _Tenure) -> None:
        self._tenure_count += 1
        self._tenures[name] = [*self._tenures[name][1 - _MOST_HOLDERS :], tenure]

    def _learn_naming(self, entry: Json, text: str, tagged: list[int]) -> None:
        """Note the name of each tagged character who is first seen, or is renamed, in this entry."""
        seq, creation = entry["seq"], _CREATION.fullmatch(text)
        for character in tagged:
            held = self._held[character][0] if character in self._held else None
            self.owners.setdefault(character, entry["user"])
            name = None
            if held is None:
                name = creation[1] if creation else self.names.get(character)
            elif text.startswith(renaming := f"{held} was renamed "):
                name = text.removeprefix(renaming)
            if name:
                self._former[seq] = character, held
                self._give_name(character, name, seq)

    def _give_name(self, character: int, name: str | None, seq: int) -> None:
        """End a character's hold on their name at entry `seq`, and start their hold on the new name if there is one."""
        if character in self._held:
            self._held.pop(character)[1].last = seq
        if name:
            self._held[character] = name, _Tenure(self.owners[character], character, seq)
            self._add_tenure(name, self._held[character][1])

    def _learn_roller(self, entry: Json, name: str, *, in_battle: bool) -> None:
        """Note that a name in an entry's roll is a guest's in a fight, or else the user's display name."""
        user, seq = entry["user"], entry["seq"]
        known = [each for each in self._tenures.get(name, ()) if each.user == user and each.last >= seq]
        if in_battle and name in self.guests and all(each.in_rolls_only for each in known):
            self._add_tenure(name, guest := _Tenure(self.guests[name], NO_CHARACTER, seq))
            self._guests_in[entry["channel"]].append(guest)
        elif (user, name) in self._display_names and not known:
            self._add_tenure(name, _Tenure(user, NO_CHARACTER, seq, in_rolls_only=True))

    def mark_in_entry(self, text: str, seq: int, author: int) -> str:
        """Return a sentence of the journal entry `seq` with its names turned into mentions."""
        if macro := _MACRO.fullmatch(text):
            return f"{macro[1]}{Mention(macro[2], author)}{macro[3]}"

        def who_is(name: str, rest: str) -> Mention | None:
            holders = [each for each in self._tenures.get(name, ()) if each.first <= seq <= each.last]
            if not rest.startswith(" rolled ") or (text.startswith(name) and all(h.user != author for h in holders)):
                holders = [each for each in holders if not each.in_rolls_only]
            holder = max(holders, key=lambda each: (each.user == author, not each.in_rolls_only), default=None)
            return Mention(name, holder.user, holder.character) if holder else None

        return mark_names(text, who_is)

    def mention(self, name: str, character: int | None) -> Mention | None:
        """Return a mention of a character under the given name, or None if the id is not a character's."""
        return Mention(name, self.owners[character], character) if character in self.owners else None

    def last_holder(self, name: str, before_id: int) -> Mention | None:
        """Return a mention of the newest character who ever held the name and is older than the record `before_id`."""
        holders = (each.character for each in self._tenures.get(name, ()) if 0 < each.character < before_id)
        return self.mention(name, max(holders, default=None))
