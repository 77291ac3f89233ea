"""Checking that all the names in an entry exist."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.model.catalogue import Career, Catalogue
from rules.model.deeds import SummonDeed, parts_of
from rules.model.effects import Grant, SwapEffect
from rules.model.traits import Attribute, TrackName
from rules.model.when import When

_FIELDS = {
    "skill": ("skill", "skills", "resisted_by", "if_untrained", "adds_test", "ranks"),
    "trait": ("rank",),
    "emphasis": ("emphasis",),
    "tradition": ("tradition", "prepared"),
    "experience": ("experience",),
    "spell": ("spell",),
    "ability": ("ability",),
    "monster talent": ("one_of",),
}
"""For each kind of thing that an entry can name, the fields that name one."""
_KIND_OF = {field: kind for kind, fields in _FIELDS.items() for field in fields}
_BY_CLASS = {
    (When, "test"): "trait",
    (SwapEffect, "test"): "skill",
    (Career, "talents"): "talent",
    (SummonDeed, "talents"): "monster talent",
    (Grant, "options"): "item",
}
"""The kind of thing that a field names, where that depends on the class that has the field."""


def known_names(catalogue: Catalogue, traditions: list[str]) -> dict[str, set[str]]:
    """Return the names that an entry may use, by the kind of thing that they name."""
    return {
        "skill": {*catalogue.skills},
        "trait": {*catalogue.skills, *Attribute, *TrackName},
        "emphasis": {*catalogue.skill_ids},
        "tradition": {"any", *traditions},
        "experience": {*catalogue.experiences},
        "spell": {"chosen", *catalogue.spells},
        "ability": {*catalogue.abilities},
        "talent": {*catalogue.talents},
        "monster talent": {*catalogue.monster_talents},
        "item": {item.name for item in catalogue.items.values()},
    }


class UnknownName(NamedTuple):
    field: str
    kind: str
    """The kind of thing that the field names."""
    name: str


def unknown_names(known: dict[str, set[str]], entry: object) -> Iterator[UnknownName]:
    """Yield each name, however deep in the entry, that is not among the known ones of its kind."""
    for part in parts_of(entry):
        for field in part.model_fields_set:
            kind, value = _BY_CLASS.get((type(part), field)) or _KIND_OF.get(field), getattr(part, field)
            for name in value if isinstance(value, list) else [value]:
                if kind and isinstance(name, str) and name not in known[kind]:
                    yield UnknownName(field, kind, name)
