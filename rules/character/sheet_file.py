"""A character as a TOML file that people can edit."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import tomli_w

from rules.character import editing, gear, roster, things
from rules.character.conditions import add_condition, add_malady
from rules.character.gear import make_item
from rules.character.learning import dues, owed, waive
from rules.character.magic_items import BOON_LIMIT, TOP_ITEM_POWER, boon_choice, read_boon
from rules.dice.notation import FLAT_LIMIT
from rules.errors import RuleError, within
from rules.files import read_toml, validated
from rules.model.catalogue import OWN
from rules.model.creatures import Character
from rules.model.gear import Boon, Item, Magic
from rules.model.record import Strict
from rules.model.scene import Caller, Scene
from rules.model.traits import Attribute, Standing, State
from rules.modifiers.amounts import track
from rules.modifiers.health import state
from rules.names import Keyed, Named, clean, fold, pick, pick_key, slug, tidy

_EXAMPLE = "/character export"
_HEADER = "# A battleaxe character. Edit it as you like, then use /character import.\n"
_NOT_IN_A_FILE = (
    *("retired", "dead", "saves", "fall", "former_names"),
    *("rested_day", "treated_day", "half_rested", "idle", "armor_first"),
)
"""These belong to a campaign's play, and outlast an import that replaces the sheet."""
_NONE = "none"
_HOMEBREW = " (homebrew)"


class SheetFile(Strict):
    format: Literal[1, "1"]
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
    experiences: list[str] = []
    emphases: list[str] = []
    talents: list[str] = []
    spells: list[str] = []
    prepared: list[str] | None = None
    spellbook: list[str] = []
    merits: list[str] = []
    flaws: list[str] = []
    conditions: list[str] = []
    treasure: list[int] = []
    notes: str = ""
    gear: list[dict[str, str | int | bool | list[str]] | str] = []
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    tracks: dict[str, int] = {}
    maladies: dict[str, str] = {}
    choices: dict[str, list[str]] = {}
    portrait: dict[Literal["webp"], str] = {}


def write_sheet(scene: Scene, character: Character, portrait: str | None) -> str:
    catalogue = scene.catalogue
    titles = {(thing.kind, thing.value): _title(thing) for thing in things.own_things(catalogue, character)}
    spells = {
        field: [_title(things.Thing(catalogue.spells[key].name, "spell", key)) for key in keys]
        for field in ("prepared", "spellbook")
        if (keys := getattr(character, field)) is not None
    }
    tracks = {}
    for standing in Standing:
        tracks[standing.label], tracks[f"{standing.label} boxes"] = track(character, standing)
    fields = {
        "format": 1,
        "name": character.name,
        "power": character.power,
        "earned_xp": character.earned,
        "unspent_xp": character.unspent,
        "damage": character.damage,
        **{kind: titles[kind, value] for kind in things.SINGLE if (value := getattr(character, kind))},
        **{field: [titles[kind, value] for value in getattr(character, field)] for kind, field in things.LISTS.items()},
        **spells,
        "conditions": character.conditions + [catalogue.afflictions[key].name for key in character.afflictions],
        "treasure": character.treasure,
        "notes": character.notes,
        "gear": [_item_fields(scene, item) for item in character.gear if not item.bond],
        "attributes": {attribute.label: character.attributes[attribute] for attribute in Attribute},
        "skills": {skill.name: character.skills.get(key, 0) for key, skill in catalogue.skills.items()},
        "tracks": tracks,
        "maladies": dict(character.maladies),
        "choices": {due.key: [] for due in dues(scene, character)} | character.choices,
    }
    return _HEADER + tomli_w.dumps(
        fields | ({"portrait": {"webp": portrait}} if portrait else {}), multiline_strings=True
    )


def _title(thing: things.Thing) -> str:
    """Homebrew is marked, so that it is kept in a campaign that lacks it."""
    return thing.title + _HOMEBREW * thing.value.startswith(OWN)


def _key(name: str, entries: Iterable[tuple[str, Named]], kind: str) -> str:
    if name.strip().lower().endswith(_HOMEBREW):
        return OWN + slug(clean(name.strip()[: -len(_HOMEBREW)], "A name", _EXAMPLE))
    return pick_key(name, entries, kind, _EXAMPLE)


def _item_fields(scene: Scene, item: Item) -> dict[str, Any]:
    """Only where it differs from the book's item of that name."""
    usual = gear.make_item(scene.book, item.name).model_dump(mode="json")
    if fold(item.name) not in scene.book.item_named and (item.hands or item.armor):
        usual |= {"weight": -1, "skill": -1}
    differing = {key: value for key, value in item.model_dump(mode="json").items() if value != usual[key]}
    if differing.pop("magic", None) and item.magic:
        abilities = [
            f"{_title(things.Thing(scene.catalogue.abilities[boon.ability].name, 'ability', boon.ability))}"
            + (f": {boon_choice(scene.catalogue, boon)}" if boon.chosen else "")
            for boon in item.magic.boons
        ]
        differing |= {"power": item.magic.power, "abilities": abilities} | (
            {"spoils": True} if item.magic.spoils else {}
        )
    elif make_item(scene.catalogue, item.name).magic:
        differing["abilities"] = []
    return {"name": item.name} | {key: _NONE if value is None else value for key, value in differing.items()}


def read_file(content: bytes) -> SheetFile:
    return validated(SheetFile, read_toml(content, _EXAMPLE), "The file", _EXAMPLE)


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RuleError(f"The file is wrong at {name}. {error}", _EXAMPLE) from None


def import_sheet(scene: Scene, caller: Caller, file: SheetFile, *, replace: bool) -> Character:
    old = next((each for each in scene[Character] if fold(each.name) == fold(tidy(file.name))), None)
    if old and not (replace and (caller.is_gm or old.owner == caller.id)):
        way = "Overwrite it with replace:True, or change" if old.owner == caller.id else "Change"
        raise RuleError(
            f"This campaign already has a {old.name}. {way} the name in the file.", "/character import replace:True"
        )
    with _field("name"):
        old = old or roster.create(scene, caller.id, file.name)
    character = roster.blank_sheet(scene, old.id, old.owner, old.name)
    for name in _NOT_IN_A_FILE:
        setattr(character, name, getattr(old, name))
    _fill_sheet(scene, scene[Character].add(character), file)
    character.effects, character.felled = old.effects, state(scene, character) == State.DOWN
    return character


def _fill_sheet(scene: Scene, character: Character, file: SheetFile) -> None:
    """Write a file onto a blank sheet, through the same checks as the commands."""
    _fill_numbers(scene, character, file)
    _fill_names(scene, character, file)
    with _field("conditions"):
        for name in file.conditions:
            add_condition(scene, character, name)
    with _field("maladies"):
        for name, holds in file.maladies.items():
            add_malady(scene, character, name, holds)
    with _field("treasure"):
        for rank in file.treasure:
            gear.gain_treasure(character, rank)
    with _field("notes"):
        roster.set_notes(character, file.notes)
    for number, fields in enumerate(file.gear, 1):
        with _field(f"gear.{number}"):
            _add_item(scene, character, {"name": fields} if isinstance(fields, str) else fields)
    with _field("choices"):
        _fill_choices(scene, character, file.choices)


def _fill_numbers(scene: Scene, character: Character, file: SheetFile) -> None:
    for section in ("attributes", "skills", "tracks"):
        numbers: dict[str, int] = getattr(file, section)
        with _field(section):
            seen = set()
            for trait in sorted(numbers, key=lambda trait: fold(trait).endswith("boxes")):
                name = editing.set_number(scene, character, trait, numbers[trait]).name
                if name in seen:
                    raise RuleError(f"{name} is there twice.")
                seen.add(name)
    for field, trait in (("power", "Power"), ("earned_xp", "Earned XP"), ("unspent_xp", "Unspent XP")):
        if (value := getattr(file, field)) is not None:
            with _field(field):
                editing.set_number(scene, character, trait, value)
    if file.power not in (None, character.power):
        raise RuleError(
            f"The file is wrong at power: {character.earned} earned XP make Power {character.power}. "
            "Change or delete one of the two.",
            _EXAMPLE,
        )
    with _field("damage"):
        character.damage = within(file.damage, 0, 1000, "It", _EXAMPLE)


def _fill_names(scene: Scene, character: Character, file: SheetFile) -> None:
    known = things.all_things(scene.catalogue)
    for kind, field in (*zip(things.SINGLE, things.SINGLE, strict=True), *things.LISTS.items()):
        given = getattr(file, field)
        options = [(thing.value, Keyed(thing.title, thing.value)) for thing in known if thing.kind == kind]
        with _field(field):
            for name in filter(None, given if isinstance(given, list) else [given]):
                key = _key(name, options, kind) if kind in things.BREWABLE else pick_key(name, options, kind, _EXAMPLE)
                things.add_thing(scene, character, things.Thing(name, kind, key))
    for field in ("spellbook", "prepared"):
        with _field(field):
            if (names := getattr(file, field)) is not None:
                keys = (_key(name, scene.catalogue.spells.items(), "spell") for name in names[:200])
                setattr(character, field, list(dict.fromkeys(keys)))


def _magic(scene: Scene, fields: dict[str, Any], usual: Magic | None) -> Magic | None:
    names, power = fields.pop("abilities", None), fields.pop("power", usual.power if usual else 1)
    spoils = scene.campaign.day if fields.pop("spoils", False) else 0
    if not (isinstance(power, int) and isinstance(names, list | None)):
        raise RuleError("An item's power is a number, and its abilities are a list of names.")
    boons = usual.boons if usual and names is None else []
    for text in (names or [])[:BOON_LIMIT]:
        own, mark, rest = text.rpartition(_HOMEBREW)
        name, _, choice = rest.partition(":")
        name, choice = own + mark + name, choice.strip()
        key = _key(name, scene.catalogue.abilities.items(), "ability")
        known = key in scene.catalogue.abilities
        boons.append(
            read_boon(scene, scene.catalogue.abilities[key].name, choice or None) if known else Boon(ability=key)
        )
    if boons:
        within(power, 0 if spoils else 1, FLAT_LIMIT if spoils else TOP_ITEM_POWER, "An item's Power", _EXAMPLE)
    return Magic(power=power, boons=boons, spoils=spoils) if boons else None


def _add_item(scene: Scene, character: Character, given: dict[str, Any]) -> None:
    catalogue = scene.catalogue
    fields = {fold(key): value for key, value in given.items()}
    usual = gear.make_item(catalogue, str(fields.pop("name", "")))
    kinds = [f"{fold(str(fields[slot]))} {slot}" for slot in ("weapon", "armor", "shield") if slot in fields]
    if fold(usual.name) not in catalogue.item_named and kinds and kinds[0] in gear.KINDS:
        usual = gear.make_item(catalogue, usual.name, usual.quality, kind=kinds[0])
    magic = _magic(scene, fields, usual.magic)
    for key, value in fields.items():
        if isinstance(value, str):
            name = catalogue.vocabulary.get(fold(value))
            if key in ("skill", "emphasis") and name not in catalogue.skill_ids and fold(value) != _NONE:
                raise RuleError(f"There is no {key} called “{value[:40]}”.")
            proper = {"skill": catalogue.skill_ids.get(name or ""), "emphasis": name}.get(key, fold(value))
            fields[key] = None if fold(value) == _NONE else proper
    item = validated(Item, usual.model_dump() | fields | {"magic": magic, "bond": None}, usual.name, _EXAMPLE)
    if sum(map(bool, (item.weapon, item.armor, item.shield))) > 1:
        raise RuleError(f"{item.name} can be only one of weapon, armor and shield.")
    wanted, item.equipped = item.equipped, False
    pile = gear.receive(character, item)
    if wanted and not pile.equipped and (stowed := gear.equip(character, pile)):
        raise RuleError(f"{pile.label} and {stowed[0].label} cannot both be equipped.")


def _fill_choices(scene: Scene, character: Character, given: dict[str, list[str]]) -> None:
    """A grant that the file leaves out counts as taken; one that it lists as empty is still owed."""
    character.choices = {}
    listed = {key.strip().lower(): values for key, values in given.items()}
    questions = {question.key: question for question in owed(scene, character)}
    for due in list(dues(scene, character)):
        values = listed.pop(due.key, None)
        if values is None and not due.grant.is_choice:
            waive(character, due, due.number)
        elif values and (due.grant.is_choice or due.grant.what == "rank") and values != ["-"]:
            options = (
                [editing.Field(each.label, each.value) for each in questions[due.key].picks]
                if due.key in questions
                else []
            )
            character.choices[due.key] = [
                pick(value, options, f"choice for {due.entry.name}", _EXAMPLE).key for value in values[:1]
            ]
        elif values:
            character.choices[due.key] = [value[:40] for value in values[:100]]
        elif due.grant.if_untrained:
            character.choices[due.key] = []
    if listed:
        raise RuleError(
            f"Nothing on the sheet has a choice called “{next(iter(listed))[:60]}”. Correct or delete that line."
        )
