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
_COMMON = 20
_TABLES_BY_RARITY = {"Common": (1,), "Uncommon": (2,), "Rare": (3, 1), "Legendary": (4, 2)}
_CONSUMABLE = "consumable"
_BOOK_NAMES = {"Throwing Axe": "Throwing Axes", "Throwing Knife": "Throwing Knives"}


class RandomItem(NamedTuple):
    item: Item
    rarity: str


def roll_d100(scene: Scene) -> int:
    return scene.dice.roll(1, 100)[0]


def item_in_form(scene: Scene, form: str, kind: str) -> Item:
    item = make_item(scene.catalogue, _BOOK_NAMES.get(form, form))
    item.name, item.consumable = form, kind == _CONSUMABLE
    return item


def random_item(scene: Scene, power: int) -> RandomItem:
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
    """Fifteen rows of six. Above them it is two rolls, or three from 97, which ignore such results."""
    keys = [key for key, ability in scene.catalogue.abilities.items() if ability.table == table]
    first = roll_d100(scene)
    rolls = [first] if first <= _LAST_ABILITY_ROLL else []
    while len(rolls) < (1 if first <= _LAST_ABILITY_ROLL else 2 if first <= 96 else 3):
        rolls += [roll] if (roll := roll_d100(scene)) <= _LAST_ABILITY_ROLL else []
    return [keys[(roll - 1) // 6] for roll in rolls]


def ability_options(catalogue: Catalogue, ability: Ability) -> list[Keyed]:
    """What an ability can be about. Emphases are chosen by their skill."""
    if ability.types:
        return [Keyed(spell.name, key) for key, spell in catalogue.spells.items() if spell.type in ability.types]
    if ability.choose in ("skill", "emphases") and not ability.target:
        return [Keyed(skill.name, key) for key, skill in catalogue.skills.items()]
    return []


def _complete_choice(scene: Scene, key: str, option: str | None = None) -> list[str]:
    ability, random = scene.catalogue.abilities[key], scene.dice.random
    options = ability_options(scene.catalogue, ability)
    if not options:
        return []
    option = option or random.choice(options).key
    return random.sample(scene.catalogue.skills[option].emphases, 3) if ability.choose == "emphases" else [option]


def read_ability(scene: Scene, name: str, choice: str | None) -> HeldAbility:
    """What is not chosen is left to chance, as the book has it."""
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


def enchant(scene: Scene, owner: Character, pile: Item, boon: HeldAbility, power: int | None) -> Item:
    """Only one of a pile changes, unless it is magical already."""
    # A Tome is in two of the book's tables, and is taken for an implement.
    consumable = not pile.magic and fold(pile.name) in {*map(fold, scene.catalogue.forms[_CONSUMABLE])} - {"tome"}
    item = pile if pile.count == 1 or pile.magic else receive_under_free_name(owner, remove_item(owner, pile, 1))
    if consumable:
        item.consumable, item.equipped = True, False
    magic = item.magic or Magic(power=1, boons=[])
    if len(magic.boons) >= ABILITY_LIMIT:
        raise RuleError(f"An item holds {ABILITY_LIMIT} abilities.", Hint.DISENCHANT)
    magic.power = magic.power if power is None else within(power, 1, TOP_ITEM_POWER, "An item's Power", _EXAMPLE)
    magic.boons = [*(each for each in magic.boons if each != boon), boon]
    item.magic = magic
    return item


def ability_name(catalogue: Catalogue, boon: HeldAbility) -> str:
    ability = catalogue.abilities[boon.ability]
    return ability.name + (f" ({ability_choice(catalogue, boon)})" if boon.chosen else "")


def ability_choice(catalogue: Catalogue, boon: HeldAbility) -> str:
    is_gone = boon.ability not in catalogue.abilities
    names_spells = any(key in catalogue.spells or key.startswith(HOMEBREW_PREFIX) for key in boon.chosen)
    if catalogue.abilities[boon.ability].types or (is_gone and names_spells):
        return ", ".join(catalogue.spells[key].name for key in boon.chosen)
    return ", ".join(catalogue.skills[key].name if key in catalogue.skills else key for key in boon.chosen)


def receive_under_free_name(character: Character, item: Item) -> Item:
    """Two finds may share a name and differ, so the later one is numbered."""
    [item.name] = unused_names(item.name[: NAME_LIMIT - 3], (each.label for each in character.gear))
    return receive_item(character, item)
