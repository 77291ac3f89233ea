"""Writing ranks and emphases straight onto a sheet."""

from typing import NamedTuple

from rules.errors import RuleError, within
from rules.model.catalogue import Catalogue
from rules.model.creatures import Character, Track
from rules.model.traits import TOP_RANK, Attribute, Standing
from rules.modifiers.amounts import rank, track
from rules.names import fold, pick


class Field(NamedTuple):
    """Something on a sheet that can be set or added."""

    name: str
    key: str
    boxes: bool = False


class Edit(NamedTuple):
    name: str
    before: int
    after: int
    cap: int | None = None
    """The book's cap, where the new rank is above it."""


def number_fields(catalogue: Catalogue) -> list[Field]:
    return [
        *(Field(attribute.label, attribute) for attribute in Attribute),
        Field("Power", "power"),
        *(Field(skill.name, key) for key, skill in catalogue.skills.items()),
        *(Field(standing.label, standing) for standing in Standing),
        *(Field(f"{standing.label} boxes", standing, boxes=True) for standing in Standing),
    ]


def emphasis_fields(catalogue: Catalogue) -> list[Field]:
    return [Field(emphasis, key) for key, skill in catalogue.skills.items() for emphasis in skill.emphases]


def set_number(catalogue: Catalogue, character: Character, trait: str, value: int) -> Edit:
    trait = catalogue.vocabulary.get(fold(trait), trait)
    field = pick(trait, number_fields(catalogue), "attribute, skill or track", "/character set trait:Stealth value:2")
    example = f"/character set trait:{field.name} value:1"
    if isinstance(field.key, Standing):
        before = track(character, field.key)
        if field.boxes:
            within(
                value,
                0,
                before.rank,
                f"At rank {before.rank}, {field.name}",
                f"/character set trait:{field.key.label} value:3",
            )
            setattr(character, field.key, Track(before.rank, value))
            return Edit(field.name, before.boxes, value)
        setattr(character, field.key, Track(within(value, 0, TOP_RANK, field.name, example), min(before.boxes, value)))
        return Edit(field.name, before.rank, value)
    if field.key == "power":
        edit = Edit(field.name, character.power, within(value, 1, TOP_RANK, field.name, example))
        character.power = value
        return edit
    cap = character.power + 2
    edit = Edit(field.name, rank(character, field.key), value, cap if value > cap else None)
    if isinstance(field.key, Attribute):
        character.attributes[field.key] = within(value, 1, TOP_RANK, field.name, example)
    elif within(value, 0, TOP_RANK, field.name, example):
        character.skills[field.key] = value
    else:
        character.skills.pop(field.key, None)
    return edit


def add_emphasis(catalogue: Catalogue, character: Character, text: str) -> str:
    name = pick(text, emphasis_fields(catalogue), "emphasis", "/character add thing:Sneaking").name
    if name in character.emphases:
        raise RuleError(f"{character.name} has the {name} emphasis already.", f"/roll {name.lower()}")
    character.emphases.append(name)
    return name


def remove_emphasis(catalogue: Catalogue, character: Character, text: str) -> str:
    name = pick(text, emphasis_fields(catalogue), "emphasis", "/character remove thing:Sneaking").name
    if name not in character.emphases:
        raise RuleError(f"{character.name} has no {name} emphasis.", "/sheet")
    character.emphases.remove(name)
    return name
