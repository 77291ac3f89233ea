"""Writing numbers straight onto a sheet."""

from typing import NamedTuple

from rules.character.advancement import XP_FOR_POWER, XP_LIMIT, power_at
from rules.character.grants import editing_directly, rank_cap
from rules.errors import within
from rules.hints import Example, Hint
from rules.model.catalogue import Catalogue
from rules.model.creatures import Character, Track
from rules.model.scene import Scene
from rules.model.traits import TOP_RANK, Attribute, TrackName
from rules.modifiers.amounts import natural_rank, track
from rules.names import pick


class SheetNumber(NamedTuple):
    """A number on a sheet that can be set by name, such as a skill's rank or earned XP."""

    name: str
    key: str
    boxes: bool = False
    """The number is the track's marked boxes, not its rank."""


class NumberEdit(NamedTuple):
    """A change that was made to one number on a sheet."""

    name: str
    before: int
    after: int
    cap: int | None = None
    """The book's cap on the rank, if the new rank is above it."""
    in_step: tuple[str, int, int] | None = None
    """Another number that changed with it: its name, and its value before and after."""


def sheet_numbers(catalogue: Catalogue) -> list[SheetNumber]:
    """Return every number on a sheet that can be set by name."""
    return [
        *(SheetNumber(attribute.label, attribute) for attribute in Attribute),
        SheetNumber("Power", "power"),
        *(SheetNumber(skill.name, key) for key, skill in catalogue.skills.items()),
        *(SheetNumber(track_name.label, track_name) for track_name in TrackName),
        *(SheetNumber(f"{track_name.label} boxes", track_name, boxes=True) for track_name in TrackName),
        SheetNumber("Earned XP", "earned"),
        SheetNumber("Unspent XP", "unspent"),
    ]


def number_on_sheet(catalogue: Catalogue, character: Character, name: str) -> int:
    """Return what is written for one of the `sheet_numbers`, before any effect changes it."""
    field = next(each for each in sheet_numbers(catalogue) if each.name == name)
    if isinstance(field.key, TrackName):
        marked = track(character, field.key)
        return marked.boxes if field.boxes else marked.rank
    if field.key in ("power", "earned", "unspent"):
        return int(getattr(character, field.key))
    return natural_rank(character, field.key)


def set_number(scene: Scene, character: Character, trait: str, value: int) -> NumberEdit:
    """Set the attribute, skill, track, Power or XP that has that name. A rank above the book's cap is allowed."""
    trait = scene.catalogue.rollable_name(trait) or trait
    field = pick(trait, sheet_numbers(scene.catalogue), "attribute, skill or track", Hint.SET_SKILL)
    example = Hint.SET_NAMED_TO_ONE.with_values(field.name)
    if isinstance(field.key, TrackName):
        return _set_track(character, field, field.key, value, example)
    if field.key in ("power", "earned", "unspent"):
        return _set_experience(character, field, value, example)
    cap = rank_cap(character)
    edit = NumberEdit(field.name, natural_rank(character, field.key), value, cap if value > cap else None)
    with editing_directly(scene, character):
        if isinstance(field.key, Attribute):
            character.attributes[field.key] = within(value, 1, TOP_RANK, field.name, example)
        elif within(value, 0, TOP_RANK, field.name, example) > 0:
            character.skills[field.key] = value
        else:
            character.skills.pop(field.key, None)
    return edit


def _set_track(
    character: Character, field: SheetNumber, track_name: TrackName, value: int, example: Example
) -> NumberEdit:
    """Set a track's rank, or its boxes if that is what `field` stands for."""
    before = track(character, track_name)
    if field.boxes:
        within(
            value,
            0,
            before.rank,
            f"At rank {before.rank}, {field.name}",
            Hint.SET_NAMED_TO_THREE.with_values(track_name.label),
        )
        setattr(character, track_name, Track(before.rank, value))
        return NumberEdit(field.name, before.boxes, value)
    setattr(character, track_name, Track(within(value, 0, TOP_RANK, field.name, example), min(before.boxes, value)))
    lost_boxes = (f"{field.name} boxes", before.boxes, value) if before.boxes > value else None
    return NumberEdit(field.name, before.rank, value, in_step=lost_boxes)


def _set_experience(character: Character, field: SheetNumber, value: int, example: Example) -> NumberEdit:
    """Set Power, earned XP or unspent XP.

    Power and earned XP are kept in step. Setting Power keeps the XP that has been earned toward the next.
    """
    edit = NumberEdit(field.name, getattr(character, field.key), value)
    power, earned = character.power, character.earned
    if field.key != "power":
        setattr(character, field.key, within(value, 0, XP_LIMIT, field.name, example))
    elif within(value, 1, TOP_RANK, field.name, example) != power:
        character.earned = (value - 1) * XP_FOR_POWER + earned % XP_FOR_POWER
    character.power = power_at(character.earned)
    if character.power == power:
        return edit
    if field.key == "power":
        return edit._replace(in_step=("Earned XP", earned, character.earned))
    return edit._replace(in_step=("Power", power, character.power))


def correct_number(scene: Scene, character: Character, trait: str, value: int) -> NumberEdit:
    """Set a number as a correction of the sheet, which does not count as something that happened in play."""
    scene.correcting = True
    return set_number(scene, character, trait, value)
