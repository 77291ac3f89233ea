"""Writing and reading the items in a character file's `gear` list."""

from typing import Any

from rules.character import gear
from rules.character.magic_items import ABILITY_LIMIT, TOP_ITEM_POWER, ability_choice, read_ability
from rules.dice.notation import FLAT_LIMIT
from rules.errors import RuleError, within
from rules.formats.character_file_names import EXAMPLE, HOMEBREW_MARK, is_marked, read_name, write_name
from rules.formats.toml_files import validated
from rules.model.catalogue import HOMEBREW_PREFIX, Catalogue
from rules.model.creatures import Character
from rules.model.gear import HeldAbility, Item, Magic
from rules.model.scene import Scene
from rules.names import Keyed, fold, pick_several

_NONE = "none"
_SLOTS = ("weapon", "armor", "shield")
_SPELL_MARK = " (homebrew spell)"
"""Marks a homebrew spell after an ability's colon. The usual mark would make the whole text a homebrew item's name."""


def write_item(scene: Scene, item: Item) -> dict[str, Any]:
    """Return an item's fields for a character file. For one of the book's items, that is only what differs from it."""
    usual = gear.make_item(scene.book, item.name)
    stated = {name for name, value in item if value != getattr(usual, name)}
    if fold(item.name) not in scene.book.item_named:
        # Left out, these would be taken from any homebrew item of that name in the campaign that imports it.
        stated |= {*_SLOTS, "weight", "skill", "emphasis", "metal", "consumable", "magic"}
    fields = item.model_dump(mode="json", include={"name", *stated} - {"magic"})
    if item.magic:
        fields |= {"power": item.magic.power, "abilities": [_write_ability(scene, held) for held in item.magic.boons]}
        if item.magic.spoils:
            fields["spoils"] = True
    elif "magic" in stated:
        fields["abilities"] = []
    return {name: _NONE if value is None else value for name, value in fields.items()}


def _write_ability(scene: Scene, held: HeldAbility) -> str:
    """Return an item's ability as a file writes it, such as “Might” or “Skill: Stealth”."""
    catalogue = scene.catalogue
    name = write_name(catalogue.abilities[held.ability].name, held.ability)
    if not held.chosen:
        return name
    first = held.chosen[0]
    if first.startswith(HOMEBREW_PREFIX):
        return f"{name}: {write_name(catalogue.spells[first].name, first, _SPELL_MARK)}"
    return f"{name}: {ability_choice(catalogue, held)}"


def add_item(scene: Scene, character: Character, given: dict[str, Any]) -> None:
    """Add to a sheet the item that a file's fields describe. Fields that are left out take the catalogue's values."""
    catalogue = scene.catalogue
    fields = {fold(key): value for key, value in given.items()}
    if len(fields) < len(given):
        raise RuleError("It gives one field twice, in different spellings.")
    usual = gear.make_item(catalogue, str(fields.pop("name", "")))
    kinds = [f"{fold(str(fields[slot]))} {slot}" for slot in _SLOTS if slot in fields]
    kind = next((each for each in kinds if each in gear.KINDS), None)
    if kind and fold(usual.name) not in catalogue.item_named:
        usual = gear.make_item(catalogue, usual.name, usual.quality, kind=kind)
    magic = _read_magic(scene, fields, usual.magic)
    fields = {key: _read_word(catalogue, key, each) if isinstance(each, str) else each for key, each in fields.items()}
    item = validated(Item, usual.model_dump() | fields | {"magic": magic, "bond": None}, usual.name, EXAMPLE)
    if sum(bool(getattr(item, slot)) for slot in _SLOTS) > 1:
        raise RuleError(f"{item.name} can be only one of weapon, armor and shield.")
    should_equip, item.equipped = item.equipped, False
    pile = gear.receive_item(character, item)
    if should_equip and not pile.equipped and (stowed := gear.equip(character, pile)):
        raise RuleError(f"{pile.label} and {stowed[0].label} cannot both be equipped.")


def _read_word(catalogue: Catalogue, field: str, text: str) -> str | None:
    """Return the text of one of an item's fields in a file, converted to what the sheet stores."""
    if fold(text) == _NONE:
        return None
    if field not in ("skill", "emphasis"):
        return fold(text)
    name = catalogue.vocabulary.get(fold(text), "")
    if name not in catalogue.skill_ids:
        raise RuleError(f"There is no {field} called “{text[:40]}”.")
    return catalogue.skill_ids[name] if field == "skill" else name


def _read_magic(scene: Scene, fields: dict[str, Any], usual: Magic | None) -> Magic | None:
    """Remove the fields that describe an item's magic from `fields`, and return that magic, or None if it has none."""
    texts, power = fields.pop("abilities", None), fields.pop("power", usual.power if usual else 1)
    spoils = scene.campaign.day if fields.pop("spoils", False) else 0
    if not (isinstance(power, int) and isinstance(texts, list | None)):
        raise RuleError("An item's power is a number, and its abilities are a list of names.")
    if texts is None:
        abilities = usual.boons if usual else []
    elif len(texts) > ABILITY_LIMIT:
        raise RuleError(f"An item holds {ABILITY_LIMIT} abilities; that one has {len(texts):,}.")
    else:
        abilities = [_read_ability(scene, text) for text in texts]
    if not abilities:
        return None
    least, most = (0, FLAT_LIMIT) if spoils else (1, TOP_ITEM_POWER)
    return Magic(power=within(power, least, most, "An item's Power", EXAMPLE), boons=abilities, spoils=spoils)


def _read_ability(scene: Scene, text: str) -> HeldAbility:
    """Parse an item's ability, such as “Might” or “Skill: Stealth”. A homebrew item's name can have a colon too."""
    catalogue = scene.catalogue
    own_name, mark, rest = text.rpartition(HOMEBREW_MARK)
    book_name, _, choice = rest.partition(":")
    key, choice = read_name(own_name + mark + book_name, catalogue.abilities.items(), "ability"), choice.strip()
    is_homebrew = key.startswith(HOMEBREW_PREFIX)
    if is_marked(choice, _SPELL_MARK):
        if not (is_homebrew or catalogue.abilities[key].types):
            raise RuleError(f"{catalogue.abilities[key].name} takes no spell.")
        return HeldAbility(ability=key, chosen=[read_name(choice, (), "spell", _SPELL_MARK)])
    if not is_homebrew:
        return read_ability(scene, catalogue.abilities[key].name, choice or None)
    return HeldAbility(ability=key, chosen=_read_any_choice(catalogue, choice) if choice else [])


def _read_any_choice(catalogue: Catalogue, text: str) -> list[str]:
    """Return the keys of the skills, emphases or spells that a homebrew ability applies to.

    The ability itself is not consulted, since the campaign may lack it or have changed it.
    """
    options = [Keyed(skill.name, key) for key, skill in catalogue.skills.items()]
    options += (Keyed(name, name) for skill in catalogue.skills.values() for name in skill.emphases)
    options += (Keyed(spell.name, key) for key, spell in catalogue.spells.items())
    return [each.key for each in pick_several(text, options, "skill, emphasis or spell", EXAMPLE)]
