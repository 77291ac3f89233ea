"""A character as a TOML file that people can edit."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import tomli_w
from pydantic import Field

from rules.character import editing, named_things, roster
from rules.character.conditions import add_condition, add_malady
from rules.character.questions import HELD_LIMIT
from rules.character.treasure import gain_treasure
from rules.errors import RuleError, within
from rules.formats.character_file_choices import fill_choices, write_choices
from rules.formats.character_file_gear import add_item, write_item
from rules.formats.character_file_names import EXAMPLE, read_name, write_name
from rules.formats.toml_files import read_toml, validated
from rules.formats.versions.chain import FORMAT_VERSION, upgraded_file
from rules.formats.versions.step import CHARACTER_FILE
from rules.hints import Hint
from rules.model.amounts import AMOUNT_LIMIT
from rules.model.creatures import Character
from rules.model.record import StrictModel
from rules.model.scene import Caller, Scene
from rules.model.traits import Attribute, State, TrackName
from rules.modifiers.amounts import track
from rules.modifiers.health import state
from rules.names import Keyed, fold, pick_key, tidy

_HEADER = "# A battleaxe character. Edit it as you like, then import it.\n"
NOT_IN_A_FILE = (
    *("retired", "dead", "saves", "fall"),
    *("rested_day", "treated_day", "half_rested", "idle", "armor_first"),
)
"""The fields of a character that belong to a campaign's play. They outlast an import that replaces the sheet."""
_Names = Annotated[list[str], Field(fail_fast=True)]
"""A list of names whose validation stops at the first mistake, since describing thousands would take much memory."""


class CharacterFile(StrictModel):
    """The fields of a character file, checked for their types but not yet against the rules."""

    name: str
    power: int | None = None
    earned_xp: int | None = None
    unspent_xp: int = 0
    damage: int = 0
    career: str | None = None
    family: str | None = None
    history: str | None = None
    background: str | None = None
    lifestyle: str | None = None
    experiences: _Names = []
    emphases: _Names = []
    talents: _Names = []
    spells: _Names = []
    prepared: _Names | None = None
    spellbook: _Names = []
    merits: _Names = []
    flaws: _Names = []
    conditions: _Names = []
    treasure: list[int] = []
    notes: str = ""
    gear: Annotated[list[dict[str, str | int | bool | _Names] | str], Field(fail_fast=True)] = []
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    tracks: dict[str, int] = {}
    maladies: dict[str, str] = {}
    choices: dict[str, _Names] = {}
    portrait: dict[Literal["webp"], str] = {}


def write_sheet(scene: Scene, character: Character, portrait: str | None) -> str:
    """Return a character as the text of a TOML file. `portrait` is a WebP picture, encoded as text."""
    catalogue = scene.catalogue
    titles = {
        (thing.kind, thing.value): write_name(thing.title, thing.value)
        for thing in named_things.things_on_sheet(catalogue, character)
    }
    spells = {
        field: [write_name(catalogue.spells[key].name, key) for key in keys]
        for field in ("prepared", "spellbook")
        if (keys := getattr(character, field)) is not None
    }
    tracks = {}
    for track_name in TrackName:
        tracks[track_name.label], tracks[f"{track_name.label} boxes"] = track(character, track_name)
    fields = {
        "format": FORMAT_VERSION,
        "name": character.name,
        "power": character.power,
        "earned_xp": character.earned,
        "unspent_xp": character.unspent,
        "damage": character.damage,
        **{kind: titles[kind, value] for kind in named_things.SINGLE_KINDS if (value := getattr(character, kind))},
        **{
            field: [titles[kind, value] for value in getattr(character, field)]
            for kind, field in named_things.LIST_FIELDS.items()
        },
        **spells,
        "conditions": character.conditions + [catalogue.afflictions[key].name for key in character.afflictions],
        "treasure": character.treasure,
        "notes": character.notes,
        "gear": [write_item(scene, item) for item in character.gear if not item.bond],
        "attributes": {attribute.label: character.attributes[attribute] for attribute in Attribute},
        "skills": {skill.name: character.skills.get(key, 0) for key, skill in catalogue.skills.items()},
        "tracks": tracks,
        "maladies": dict(character.maladies),
        "choices": write_choices(scene, character),
    }
    return _HEADER + tomli_w.dumps(
        fields | ({"portrait": {"webp": portrait}} if portrait else {}), multiline_strings=True
    )


def read_character_file(content: bytes) -> CharacterFile:
    """Parse a character file of any version of the format, and check its fields' types."""
    return validated(
        CharacterFile, upgraded_file(CHARACTER_FILE, read_toml(content, EXAMPLE), EXAMPLE), "The file", EXAMPLE
    )


@contextmanager
def _errors_at(name: str) -> Iterator[None]:
    """Make any `RuleError` raised in the block say that the file is wrong at the named field."""
    try:
        yield
    except RuleError as error:
        raise RuleError(f"The file is wrong at {name}. {error}", EXAMPLE) from None


def import_sheet(scene: Scene, caller: Caller, file: CharacterFile, *, replace: bool) -> Character:
    """Create the caller's character from a file, and return them.

    If `replace` is true, the file overwrites a character of the same name, for their owner or a GM.
    """
    old = next((each for each in scene[Character] if fold(each.name) == fold(tidy(file.name))), None)
    if old and not (replace and (caller.is_gm or old.owner == caller.id)):
        way = "Overwrite it with replace:True, or change" if old.owner == caller.id else "Change"
        raise RuleError(
            f"This campaign already has a {old.name}. {way} the name in the file.", Hint.IMPORT_OVER_CHARACTER
        )
    with _errors_at("name"):
        old = old or roster.create(scene, caller.id, file.name)
    character = blank_in_place_of(scene, old)
    _fill_sheet(scene, character, file)
    character.effects, character.felled = old.effects, state(scene, character) == State.DOWN
    return character


def blank_in_place_of(scene: Scene, old: Character) -> Character:
    """Replace a sheet with a blank one that keeps its name, its player and `NOT_IN_A_FILE`, and return that."""
    character = roster.blank_sheet(scene, old.id, old.owner, old.name)
    for name in NOT_IN_A_FILE:
        setattr(character, name, getattr(old, name))
    return scene[Character].add(character)


def _fill_sheet(scene: Scene, character: Character, file: CharacterFile) -> None:
    """Write a file onto a blank sheet, through the same checks as the commands."""
    # Conditions come first, since a sheet can have gained an immunity to them after they were gained.
    with _errors_at("conditions"):
        for name in file.conditions:
            add_condition(scene, character, name)
    with _errors_at("maladies"):
        for name, holds in file.maladies.items():
            add_malady(scene, character, name, holds)
    _fill_numbers(scene, character, file)
    _fill_names(scene, character, file)
    with _errors_at("treasure"):
        for rank in file.treasure:
            gain_treasure(character, rank)
    with _errors_at("notes"):
        roster.set_notes(character, file.notes)
    for number, fields in enumerate(file.gear, 1):
        with _errors_at(f"gear.{number}"):
            add_item(scene, character, {"name": fields} if isinstance(fields, str) else fields)
    with _errors_at("choices"):
        fill_choices(scene, character, file.choices)


def _fill_numbers(scene: Scene, character: Character, file: CharacterFile) -> None:
    """Write the file's attributes, skills, tracks, Power, XP and damage onto a sheet."""
    for section in ("attributes", "skills", "tracks"):
        numbers: dict[str, int] = getattr(file, section)
        with _errors_at(section):
            seen = set()
            for trait in sorted(numbers, key=lambda trait: fold(trait).endswith("boxes")):
                name = editing.set_number(scene, character, trait, numbers[trait]).name
                if name in seen:
                    raise RuleError(f"{name} is there twice.")
                seen.add(name)
    for field, trait in (("power", "Power"), ("earned_xp", "Earned XP"), ("unspent_xp", "Unspent XP")):
        if (value := getattr(file, field)) is not None:
            with _errors_at(field):
                editing.set_number(scene, character, trait, value)
    if file.power not in (None, character.power):
        raise RuleError(
            f"The file is wrong at power: {character.earned} earned XP make Power {character.power}. "
            "Change or delete one of the two.",
            EXAMPLE,
        )
    with _errors_at("damage"):
        character.damage = within(file.damage, 0, AMOUNT_LIMIT, "It", EXAMPLE)


def _fill_names(scene: Scene, character: Character, file: CharacterFile) -> None:
    """Write the file's named things, such as its Career, talents and prepared spells, onto a sheet."""
    known = named_things.all_things(scene.catalogue)
    for kind, field in (
        *zip(named_things.SINGLE_KINDS, named_things.SINGLE_KINDS, strict=True),
        *named_things.LIST_FIELDS.items(),
    ):
        given = getattr(file, field)
        options = [(thing.value, Keyed(thing.title, thing.value)) for thing in known if thing.kind == kind]
        with _errors_at(field):
            for name in filter(None, given if isinstance(given, list) else [given]):
                if kind in named_things.HOMEBREW_KINDS:
                    key = read_name(name, options, kind)
                else:
                    key = pick_key(name, options, kind, EXAMPLE)
                named_things.write_thing(character, named_things.NamedThing(name, kind, key))
    for field in ("spellbook", "prepared"):
        with _errors_at(field):
            if (names := getattr(file, field)) is not None:
                within(len(names), 0, HELD_LIMIT, "The number of spells", EXAMPLE)
                keys = (read_name(name, scene.catalogue.spells.items(), "spell") for name in names)
                setattr(character, field, list(dict.fromkeys(keys)))
