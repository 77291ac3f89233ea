"""Making magic items, by choice or by the book's tables."""

from typing import NamedTuple

from rules.character.gear import make_item, receive_item, remove_item
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.catalogue import HOMEBREW_PREFIX, Ability, Catalogue
from rules.model.creatures import Character
from rules.model.gear import HeldAbility, Item, Magic
from rules.model.scene import Scene
from rules.names import NAME_LIMIT, Keyed, fold, pick, pick_key, pick_several, unused_names

TOP_ITEM_POWER = 5
ABILITY_LIMIT = 9
_EXAMPLE = Hint.ENCHANT
_LAST_ABILITY_ROLL = 90
_RARITY_MODIFIERS = (-60, -40, -20, 20, 40)
"""What is added to the d100 for an item's rarity, by the item's Power."""
_TREASURE_MODIFIERS = (-20, -10, 0, 10, 20)
"""What is added to the d100 for whether treasure holds magic, by Power."""
NO_MAGIC_IN_TREASURE = 70
"""The highest total at which treasure holds no magic item."""
_COMMON = 20
"""The highest total that makes a Common item."""
_TABLES_BY_RARITY = {"Common": (1,), "Uncommon": (2,), "Rare": (3, 1), "Legendary": (4, 2)}
"""The numbers of the ability tables on which an item of each rarity rolls."""
_CONSUMABLE = "consumable"
_BOOK_NAMES = {"Throwing Axe": "Throwing Axes", "Throwing Knife": "Throwing Knives"}


class RandomItem(NamedTuple):
    """A magic item that was rolled on the book's tables, with its rarity."""

    item: Item
    rarity: str


def roll_d100(scene: Scene) -> int:
    return scene.dice.roll(1, 100)[0]


def roll_d100_up_to(scene: Scene, highest: int) -> int:
    """Roll a d100 until it shows no more than `highest`."""
    while (roll := roll_d100(scene)) > highest:
        continue
    return roll


def item_in_form(scene: Scene, form: str, kind: str) -> Item:
    """Return the item, not yet magical, for a form from the book's tables. `kind` names the form's table."""
    item = make_item(scene.catalogue, _BOOK_NAMES.get(form, form))
    item.name, item.consumable = form, kind == _CONSUMABLE
    return item


def roll_for_magic_in_treasure(scene: Scene, power: int) -> int:
    """Return the total of the roll for whether treasure of that Power holds a magic item."""
    within(power, 1, TOP_ITEM_POWER, "An item's Power", Hint.GENERATE_ITEM)
    return roll_d100(scene) + _TREASURE_MODIFIERS[power - 1]


def random_item(scene: Scene, power: int) -> RandomItem:
    """Roll a magic item of that Power on the book's tables: its form, its rarity and its abilities."""
    within(power, 1, TOP_ITEM_POWER, "An item's Power", Hint.GENERATE_ITEM)
    kinds = list(scene.catalogue.forms)
    kind = kinds[(roll_d100(scene) - 1) * len(kinds) // 100]
    item = item_in_form(scene, scene.catalogue.forms[kind][(roll_d100(scene) - 1) // 5], kind)
    total = roll_d100(scene) + _RARITY_MODIFIERS[power - 1]
    rarity = list(_TABLES_BY_RARITY)[sum(total > top for top in (_COMMON, scene.rulings.uncommon, scene.rulings.rare))]
    tables = _TABLES_BY_RARITY[rarity]
    keys = dict.fromkeys(key for table in tables for key in roll_abilities(scene, table))
    item.magic = Magic(
        power=power, boons=[HeldAbility(ability=key, chosen=_complete_choice(scene, key)) for key in keys]
    )
    item.name = f"{item.name} of {scene.catalogue.abilities[next(iter(keys))].name}"[:NAME_LIMIT]
    return RandomItem(item, rarity)


def roll_abilities(scene: Scene, table: int) -> list[str]:
    """Roll on the ability table with that number, and return the keys of the abilities.

    A table has fifteen rows of six results. A roll of 91 to 96 means two more rolls, and 97 or higher means three.
    Those rolls are made again if they are above 90.
    """
    keys = [key for key, ability in scene.catalogue.abilities.items() if ability.table == table]
    first = roll_d100(scene)
    rolls = [first]
    if first > _LAST_ABILITY_ROLL:
        rolls = [roll_d100_up_to(scene, _LAST_ABILITY_ROLL) for _ in range(2 if first <= 96 else 3)]
    return [keys[(roll - 1) // 6] for roll in rolls]


def ability_options(catalogue: Catalogue, ability: Ability) -> list[Keyed]:
    """Return the spells or skills that an item's ability can apply to, or nothing if it takes no choice.

    For an ability that applies to emphases, the options are their skills.
    """
    if ability.types:
        return [Keyed(spell.name, key) for key, spell in catalogue.spells.items() if spell.type in ability.types]
    if ability.choose in ("skill", "emphases") and not ability.target:
        return [Keyed(skill.name, key) for key, skill in catalogue.skills.items()]
    return []


def _complete_choice(scene: Scene, key: str, option: str | None = None) -> list[str]:
    """Return what the ability with that key applies to: `option`, or else a random one of its options.

    For an ability that applies to emphases, that is three random emphases of the skill.
    """
    ability, random = scene.catalogue.abilities[key], scene.dice.random
    options = ability_options(scene.catalogue, ability)
    if not options:
        return []
    option = option or random.choice(options).key
    return random.sample(scene.catalogue.skills[option].emphases, 3) if ability.choose == "emphases" else [option]


def read_ability(scene: Scene, name: str, choice: str | None) -> HeldAbility:
    """Return the item ability that was typed, with its choice of spell, skill or emphases.

    A choice that is left out is made at random, as the book has it.
    """
    catalogue = scene.catalogue
    key = pick_key(name, catalogue.abilities.items(), "ability", _EXAMPLE)
    ability = catalogue.abilities[key]
    options = ability_options(catalogue, ability)
    if choice is not None and not options:
        raise RuleError(f"{ability.name} takes no choice.", _EXAMPLE)
    if choice is not None and ability.choose == "emphases" and "," in choice:
        names = [Keyed(each, each) for skill in catalogue.skills.values() for each in skill.emphases]
        emphases = [each.key for each in pick_several(choice, names, "emphasis", _EXAMPLE)]
        if len(emphases) != 3 or len({catalogue.skill_ids[each] for each in emphases}) > 1:
            raise RuleError("Name a skill, or three emphases of one skill.", _EXAMPLE)
        return HeldAbility(ability=key, chosen=emphases)
    option = None if choice is None else pick(choice, options, f"choice for {ability.name}", _EXAMPLE).key
    return HeldAbility(ability=key, chosen=_complete_choice(scene, key, option))


def is_consumable_form(catalogue: Catalogue, name: str) -> bool:
    """Return whether a magic item of that form is used up. A Tome is in two tables, and is taken for an implement."""
    return fold(name) in {*map(fold, catalogue.forms[_CONSUMABLE])} - {"tome"}


def enchant(scene: Scene, owner: Character, pile: Item, ability: HeldAbility, power: int | None) -> Item:
    """Add an ability to an item, set its Power if one is given, and return the item.

    From a pile of mundane items, one is split off and enchanted. A magical pile changes as a whole.
    """
    consumable = not pile.magic and is_consumable_form(scene.catalogue, pile.name)
    item = pile if pile.count == 1 or pile.magic else receive_under_free_name(owner, remove_item(owner, pile, 1))
    if consumable:
        item.consumable, item.equipped = True, False
    magic = item.magic or Magic(power=1, boons=[])
    if len(magic.boons) >= ABILITY_LIMIT:
        raise RuleError(f"An item holds {ABILITY_LIMIT} abilities.", Hint.DISENCHANT)
    magic.power = magic.power if power is None else within(power, 1, TOP_ITEM_POWER, "An item's Power", _EXAMPLE)
    magic.boons = [*(each for each in magic.boons if each != ability), ability]
    item.magic = magic
    return item


def ability_name(catalogue: Catalogue, held: HeldAbility) -> str:
    """Return the name of an item's ability, with any choice in parentheses."""
    name = catalogue.abilities[held.ability].name
    return f"{name} ({ability_choice(catalogue, held)})" if held.chosen else name


def ability_choice(catalogue: Catalogue, held: HeldAbility) -> str:
    """Return the names of the spells, skills or emphases that were chosen for an item's ability."""
    is_removed_homebrew = held.ability not in catalogue.abilities
    names_spells = any(key in catalogue.spells or key.startswith(HOMEBREW_PREFIX) for key in held.chosen)
    if catalogue.abilities[held.ability].types or (is_removed_homebrew and names_spells):
        return ", ".join(catalogue.spells[key].name for key in held.chosen)
    return ", ".join(catalogue.skills[key].name if key in catalogue.skills else key for key in held.chosen)


def receive_under_free_name(character: Character, item: Item) -> Item:
    """Add an item to the sheet as a pile of its own, numbering its name if the sheet has that name already.

    Two magic items can share a name and yet differ.
    """
    [item.name] = unused_names(item.name[: NAME_LIMIT - 3], (each.label for each in character.gear))
    return receive_item(character, item)


def disenchant(item: Item) -> None:
    """Take all magic off an item. One that would have been used up becomes ordinary gear."""
    if item.magic is None:
        raise RuleError(f"The {item.label} is not magical.", Hint.SHOW_SHEET)
    item.magic, item.consumable = None, False
