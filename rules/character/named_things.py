"""Adding named things, such as a talent or a Career, straight to a sheet, and taking them off."""

from collections import Counter
from typing import NamedTuple

from rules.character.gear import labelled_gear, remove_item
from rules.character.grants import editing_directly, owed_grants
from rules.character.questions import check_room
from rules.errors import RuleError
from rules.hints import Example, Hint
from rules.model.catalogue import BookEntry, Catalogue
from rules.model.creatures import Character
from rules.model.gear import Lifestyle
from rules.model.scene import Scene
from rules.modifiers.held_entries import chosen_for, held_entries
from rules.names import TEXT_LIMIT, clean, fold, pick

SINGLE_KINDS = ("career", "family", "history", "background", "lifestyle")
"""The kinds of thing that a sheet has at most one of. Each is also the name of its field."""
LIST_FIELDS = {
    "experience": "experiences",
    "emphasis": "emphases",
    "talent": "talents",
    "spell": "spells",
    "merit": "merits",
    "flaw": "flaws",
}
"""The sheet's field for each kind of thing that it holds a list of."""
HOMEBREW_KINDS = ("talent", "spell", "merit", "flaw")
"""The kinds of thing that can be homebrew."""
_EXAMPLE = Hint.ADD_EMPHASIS


class NamedThing(NamedTuple):
    """Something with a name that can be on a sheet, such as a talent, an emphasis, a Career or an item."""

    title: str
    kind: str
    """One of `SINGLE_KINDS` or `LIST_FIELDS`, or "item", or "choice" for the choices that an entry has recorded."""
    value: str
    """The key or name that the sheet stores."""

    @property
    def name(self) -> str:
        """The title with its kind, as in "Fireball (spell)", since things of two kinds can share a title."""
        return f"{self.title} ({self.kind})"


def all_things(catalogue: Catalogue) -> list[NamedThing]:
    """Return everything in the catalogue that can be added to a sheet by name."""
    entries = {
        "talent": catalogue.talents,
        "spell": catalogue.spells,
        "merit": catalogue.merits,
        "flaw": catalogue.flaws,
        "career": catalogue.careers,
        "family": catalogue.families,
        "history": catalogue.histories,
        "background": catalogue.backgrounds,
        "experience": catalogue.experiences,
    }
    return [
        *(NamedThing(name, "emphasis", name) for skill in catalogue.skills.values() for name in skill.emphases),
        *(NamedThing(entry.name, kind, key) for kind, section in entries.items() for key, entry in section.items()),  # type: ignore[attr-defined]
        *(NamedThing(each.label, "lifestyle", each) for each in Lifestyle),
        *(NamedThing(item.name, "item", item.name) for item in catalogue.items.values()),
    ]


def has_thing(character: Character, thing: NamedThing) -> bool:
    """Return whether the thing is on the sheet. For items and choices this is always False."""
    if thing.kind in SINGLE_KINDS:
        return bool(getattr(character, thing.kind) == thing.value)
    return thing.kind in LIST_FIELDS and thing.value in getattr(character, LIST_FIELDS[thing.kind])


def things_on_sheet(catalogue: Catalogue, character: Character) -> list[NamedThing]:
    """Return everything that can be taken off the sheet by name, including homebrew that the campaign now lacks."""
    choices = (
        NamedThing(entry.name, "choice", key)
        for key, entry in held_entries(catalogue, character)
        if chosen_for(character, key, entry)
    )
    items = (NamedThing(name, "item", name) for name, _ in labelled_gear(character))
    removed_homebrew = (
        NamedThing(entries[key].name, kind, key)
        for kind in HOMEBREW_KINDS
        for entries in [getattr(catalogue, LIST_FIELDS[kind])]
        for key in getattr(character, LIST_FIELDS[kind])
        if key not in entries
    )
    return [
        *(thing for thing in all_things(catalogue) if has_thing(character, thing)),
        *removed_homebrew,
        *items,
        *choices,
    ]


def _exact_match(text: str, things: list[NamedThing], command: Example) -> NamedThing | None:
    """Return the thing with exactly that name, or None. A name that fits things of several kinds is refused."""
    key = fold(clean(text, "A name", _EXAMPLE, TEXT_LIMIT))
    matches = [thing for thing in things if key in (fold(thing.name), fold(thing.title))]
    # A talent stands for its choice too.
    matches = [thing for thing in matches if thing.kind != "choice"] or matches
    if len(Counter(thing.kind for thing in matches)) > 1:
        raise RuleError(
            f"{matches[0].title} is more than one thing. Say which.",
            *(f"{command} thing:{each.name}" for each in matches),
        )
    return matches[0] if matches else None


def add_thing(scene: Scene, character: Character, thing: NamedThing) -> None:
    """Add a thing to the sheet as a direct edit, so that what it grants counts as taken already."""
    with editing_directly(scene, character):
        write_thing(character, thing)


def write_thing(character: Character, thing: NamedThing) -> None:
    """Put a thing on the sheet, and leave its grants for the caller to settle."""
    may_repeat = thing.kind == "experience" and len(character.experiences) < 10
    if has_thing(character, thing) and not may_repeat:
        raise RuleError(f"{character.name} has {thing.name} already.", Hint.SHOW_SHEET)
    if thing.kind in SINGLE_KINDS:
        setattr(character, thing.kind, thing.value)
    else:
        check_room(character, LIST_FIELDS[thing.kind], 1)
        getattr(character, LIST_FIELDS[thing.kind]).append(thing.value)


def remove_thing(scene: Scene, character: Character, text: str, count: int | None = None) -> NamedThing:
    """Take the named thing off the sheet, and return it. For an item, `count` is how many, by default all."""
    on_sheet = things_on_sheet(scene.catalogue, character)
    thing = _exact_match(text, on_sheet, Hint.REMOVE_FROM_SHEET) or pick(
        text, on_sheet, f"such thing on {character.name}'s sheet", Hint.SHOW_SHEET
    )
    with editing_directly(scene, character):
        if thing.kind == "item":
            remove_item(character, next(item for name, item in labelled_gear(character) if name == thing.value), count)
        elif thing.kind in SINGLE_KINDS:
            setattr(character, thing.kind, None)
        elif thing.kind in LIST_FIELDS:
            getattr(character, LIST_FIELDS[thing.kind]).remove(thing.value)
        else:
            for owed in owed_grants(scene, character):
                if owed.grant.is_choice and owed.key.startswith(f"{thing.value}."):
                    character.choices.pop(owed.key, None)
    return thing


def book_entry_of(catalogue: Catalogue, thing: NamedThing) -> BookEntry | None:
    """Return the catalogue's entry for a talent, spell, Merit or Flaw, or None for any other kind of thing."""
    if thing.kind not in HOMEBREW_KINDS:
        return None
    entry: BookEntry = getattr(catalogue, LIST_FIELDS[thing.kind])[thing.value]
    return entry
