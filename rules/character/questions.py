"""The questions that a sheet asks its player, during creation or later, and their possible answers."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.errors import RuleError
from rules.hints import Hint
from rules.model.catalogue import BookEntry, Catalogue
from rules.model.creatures import Character

HELD_LIMIT = 500
"""The most entries of one kind on a sheet.

Entries stay on a sheet when their homebrew is removed, so the size of the catalogue is no bound.
"""


def check_room(character: Character, field: str, more: int) -> None:
    """Refuse if one of the sheet's lists, such as `spells`, has no room for that many more entries."""
    if len(getattr(character, field)) + more > HELD_LIMIT:
        what = "spells in its spellbook" if field == "spellbook" else field
        raise RuleError(f"A sheet holds {HELD_LIMIT} {what}.", Hint.REMOVE_FROM_SHEET)


class Pick(NamedTuple):
    """One possible answer to a question."""

    value: str
    label: str
    note: str = ""
    """What choosing this pick does, shown beside its label."""
    group: str = ""
    """The group that it is listed in. A long list is split between groups, and never within one."""


MOST_PICKS_AT_ONCE = 125
"""The most picks that one form can offer. A question with more is asked, and can be answered, in parts."""


class Question(NamedTuple):
    """A choice that a player makes for a sheet, of at least `least` and at most `most` of the picks."""

    key: str
    title: str
    picks: list[Pick]
    least: int
    most: int
    apply: Callable[[list[str]], None]
    """Writes the chosen values onto the character, or raises before it has changed anything."""

    def answer(self, values: list[str]) -> str:
        """Check an answer, apply it, and return the labels of what was chosen."""
        labels = {pick.value: pick.label for pick in self.picks}
        if not_offered := [value for value in values if value not in labels]:
            raise RuleError(f"{self.title}: {not_offered[0]} is no longer open to you. Choose again.")
        if not self.least <= len(set(values)) == len(values) <= self.most:
            wanted = self.most if self.least == self.most else f"up to {self.most}"
            raise RuleError(f"{self.title}: choose {wanted}, not {len(values)}.")
        self.apply(values)
        return ", ".join(labels[value] for value in values)


def entry_picks(entries: Iterable[tuple[str, BookEntry]]) -> list[Pick]:
    return [Pick(key, entry.name, entry.summary) for key, entry in entries]


def emphasis_picks(catalogue: Catalogue, character: Character, skills: Iterable[str]) -> list[Pick]:
    """Return a pick for each emphasis of these skills that the character lacks."""
    return [
        Pick(name, name, f"Reroll a die on {skill.name} tests where it applies", skill.name)
        for skill in map(catalogue.skills.__getitem__, skills)
        for name in skill.emphases
        if name not in character.emphases
    ]


def spell_picks(catalogue: Catalogue, character: Character, tradition: str | None = None) -> list[Pick]:
    """Return a pick for each spell that the character does not know, from one tradition if that is given."""
    known = set(character.spells)
    keys = (key for key, spell in catalogue.spells.items() if tradition in (None, spell.tradition))
    return picks_by_tradition(catalogue, (key for key in keys if key not in known))


def picks_by_tradition(catalogue: Catalogue, keys: Iterable[str]) -> list[Pick]:
    """Return a pick for each of these spells, grouped by tradition."""
    spells = sorted(((key, catalogue.spells[key]) for key in keys), key=lambda pair: (pair[1].tradition, pair[1].name))
    return [
        Pick(key, f"{spell.name} ({spell.tradition} {spell.type})", spell.summary, spell.tradition)
        for key, spell in spells
    ]
