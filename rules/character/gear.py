"""Making, finding, carrying and equipping gear."""

import re
from typing import NamedTuple

from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.catalogue import Catalogue
from rules.model.creatures import Character, Creature
from rules.model.gear import COUNT_LIMIT, WEIGHT_LIMIT, Item, Quality
from rules.modifiers.sources import displacing_spell
from rules.modifiers.weapons import MELEE, RANGED
from rules.names import Keyed, clean, fold, pick

GEAR_LIMIT = 100
HANDS = 2
KINDS = (
    "small weapon",
    "hand weapon",
    "large weapon",
    "small ranged weapon",
    "hand ranged weapon",
    "large ranged weapon",
    "light armor",
    "medium armor",
    "heavy armor",
    "small shield",
    "large shield",
    "tower shield",
)
_QUALITY_FIRST = re.compile(r"(exceptional|mundane|low[ -]quality) (.+)", re.IGNORECASE)
_EXAMPLE = Hint.ADD_OWN_ITEM


class LabelledItem(NamedTuple):
    """An item with the label that it has on a sheet, so that it can be picked by name."""

    name: str
    item: Item


def make_item(
    catalogue: Catalogue,
    name: str,
    quality: Quality | None = None,
    count: int = 1,
    weight: int | None = None,
    kind: str | None = None,
) -> Item:
    """Return a copy of the catalogue's item of that name or, if there is none, a free-form item.

    The name may start with a quality. Each argument that is given replaces the item's own value. `kind` is one of
    `KINDS`.
    """
    name = clean(name, "An item's name", _EXAMPLE)
    if prefixed := _QUALITY_FIRST.fullmatch(name):
        name, quality = prefixed[2], quality or Quality(re.split("[ -]", prefixed[1].lower())[0])
    item = catalogue.item_named.get(fold(name), Item(name=name)).model_copy(deep=True)
    describe_item(catalogue, item, quality, count, weight, kind)
    return item


def describe_item(
    catalogue: Catalogue, item: Item, quality: Quality | None, count: int, weight: int | None, kind: str | None
) -> None:
    """Set an item's count, and each of its other values that is given."""
    item.count = within(count, 1, COUNT_LIMIT, "The count", _EXAMPLE)
    item.quality = quality or item.quality
    if kind:
        _set_kind(catalogue, item, kind)
    if weight is not None:
        item.weight = within(weight, 0, WEIGHT_LIMIT, "A weight", _EXAMPLE)


def _set_kind(catalogue: Catalogue, item: Item, kind: str) -> None:
    """Make the item a weapon, armor or shield of one of `KINDS`, with that kind's weight and skill."""
    size, *_, slot = kind.split()
    item.weapon = item.armor = item.shield = None
    setattr(item, slot, size)
    item.weight = getattr(catalogue, f"{slot}s")[size].weight
    skill = None
    if slot == "weapon":
        skill = RANGED if "ranged" in kind else MELEE
    if item.skill != skill:
        item.skill, item.emphasis = skill, None


def give_emphasis(catalogue: Catalogue, item: Item, name: str) -> None:
    """Set the emphasis that applies to attacks with a weapon."""
    example = Hint.ADD_OWN_WEAPON
    if not item.weapon:
        raise RuleError("Only a weapon takes an emphasis. Give its kind too.", example)
    skill = catalogue.skills[item.skill or MELEE]
    item.emphasis = pick(name, (Keyed(each, each) for each in skill.emphases), f"{skill.name} emphasis", example).key


def weapon_emphases(catalogue: Catalogue) -> list[str]:
    """Return the names of all emphases of the melee and ranged skills."""
    return [name for key in (MELEE, RANGED) for name in catalogue.skills[key].emphases]


def labelled_gear(character: Character) -> list[LabelledItem]:
    return [LabelledItem(item.label, item) for item in character.gear]


def find_item(character: Character, name: str) -> Item:
    """Return the item on the sheet that the name refers to, or refuse with the nearest names."""
    return pick(name, labelled_gear(character), f"item on {character.name}'s sheet", Hint.SHOW_SHEET).item


def find_weapon(creature: Creature | None, name: str) -> Item:
    """Return the weapon on a character's sheet that the name refers to. Any other item or creature is refused."""
    item = find_item(creature, name) if isinstance(creature, Character) else None
    if not (item and item.weapon):
        raise RuleError(f"{name[:40]} is not a weapon on the sheet.", Hint.ADD_WEAPON)
    return item


def receive_item(character: Character, item: Item) -> Item:
    """Add an item to the sheet, or to the pile with the same label, and return what the sheet now holds.

    An item that has a pile's label but differs from it is refused.
    """
    pile = next((each for each in character.gear if fold(each.label) == fold(item.label)), None)
    if pile is None:
        if len(character.gear) >= GEAR_LIMIT:
            raise RuleError(
                f"A sheet holds {GEAR_LIMIT} kinds of item.",
                Hint.REMOVE_NAMED_FROM_SHEET.with_values(character.gear[0].label),
            )
        character.gear.append(item)
        return item
    may_differ = {"name", "count", "carried", "equipped", "crafted"}
    if pile.model_dump(exclude=may_differ) != item.model_dump(exclude=may_differ):
        raise RuleError(
            f"{character.name} has a different {pile.label}. Give this one another name, or remove that one.",
            Hint.REMOVE_NAMED_FROM_SHEET.with_values(pile.label),
        )
    pile.count = within(pile.count + item.count, 1, COUNT_LIMIT, "The count", _EXAMPLE)
    pile.carried |= item.carried
    return pile


def remove_item(character: Character, item: Item, count: int | None = None) -> Item:
    """Take some of a pile off the sheet, by default all of it, and return what was taken."""
    count = item.count if count is None else within(count, 1, item.count, "The count", Hint.SHOW_SHEET)
    taken = item.model_copy(update={"count": count, "equipped": False, "crafted": False}, deep=True)
    if count == item.count:
        character.gear.remove(item)
    else:
        item.count -= count
    return taken


def equip(character: Character, item: Item) -> list[Item]:
    """Wear or wield an item, and return what was stowed to make room: armor, a shield, or what filled the hands."""
    if item.consumable:
        raise RuleError(f"The {item.label} is used up, not worn.", Hint.USE_NAMED.with_values(item.label))
    if item.equipped:
        raise RuleError(
            f"{character.name} has the {item.label} equipped already.", Hint.STOW_NAMED.with_values(item.label)
        )
    stowed, free_hands = [], HANDS - item.hands
    for other in reversed([each for each in character.gear if each.equipped]):
        if (other.armor and item.armor) or (other.shield and item.shield) or other.hands > free_hands:
            other.equipped = False
            stowed.append(other)
        else:
            free_hands -= other.hands
    item.equipped = item.carried = True
    character.armor_first |= bool(item.armor and displacing_spell(item, character.effects))
    return stowed


def equip_if_free(character: Character, item: Item) -> None:
    """Equip a weapon, armor or shield, unless one of its kind is equipped or too few hands are free."""
    worn = [each for each in character.gear if each.equipped]
    clash = any(
        (each.armor and item.armor) or (each.shield and item.shield) or (each.weapon and item.weapon) for each in worn
    )
    if (item.armor or item.hands) and not clash and sum(each.hands for each in worn) + item.hands <= HANDS:
        item.equipped = True


def stow(item: Item, *, carried: bool) -> None:
    """Stop wearing or wielding an item. It stays in the pack if `carried` is true, and is left behind otherwise."""
    if (item.equipped, item.carried) == (False, carried):
        raise RuleError(
            f"The {item.label} is {'stowed' if carried else 'left behind'} already.",
            Hint.EQUIP_NAMED.with_values(item.label),
        )
    item.equipped, item.carried = False, carried


def give_item(catalogue: Catalogue, owner: Character, receiver: Character, item: Item, count: int) -> Item:
    """Move some of a pile to another character, and return it as it is on their sheet.

    They carry it even if it had been dropped, unless it is something that nobody carries, such as a horse.
    """
    if receiver.id == owner.id:
        raise RuleError(f"{owner.name} has it already.", Hint.GIVE_NAMED.with_values(item.label))
    given = remove_item(owner, item, count)
    given.carried |= catalogue.item_named.get(fold(given.name), Item(name=given.name)).carried
    return receive_item(receiver, given)


def set_make(item: Item, *, metal: bool | None, crafted: bool) -> None:
    """Record whether an item's owner made it and, unless `metal` is None, whether it is metal."""
    item.crafted = crafted
    if metal is not None:
        item.metal = metal
