"""Putting a new adventurer's best gear to use, and finding them magic items that they can use."""

from rules.character.gear import HANDS, equip, equip_if_free
from rules.character.magic_items import random_item, receive_under_free_name
from rules.model.creatures import Character
from rules.model.gear import Item
from rules.model.scene import Scene
from rules.modifiers.amounts import rank
from rules.modifiers.load import load, protection, too_weak_for
from rules.modifiers.weapons import MELEE, weapon_attribute

_SLOTS = ("armor", "weapon", "shield")
_ROLLS_FOR_AN_ITEM = 50
"""How often a magic item is rolled before any will do. Clothing suits everyone, so a few rolls are enough."""


def works_for(scene: Scene, character: Character, item: Item) -> bool:
    """Return whether the character is strong enough for the item, and it switches off no talent of their Career."""
    catalogue = scene.catalogue
    talents = [*character.talents, *(catalogue.careers[character.career].talents if character.career else ())]
    for effect in (effect for key in talents for effect in catalogue.talents[key].effects):
        when = getattr(effect, "when", None)
        if when and "metal-gear" in when.unless and item.metal and (item.armor or item.weapon):
            return False
        if when and when.armor and item.armor and item.armor not in when.armor:
            return False
    return not too_weak_for(scene, character, item)


def _worth(scene: Scene, character: Character, item: Item) -> tuple[int, ...]:
    """Return a measure by which the character compares two weapons, two suits of armor or two shields."""
    if item.weapon:
        skill = character.skills.get(item.skill or MELEE, 0)
        attribute = rank(scene, character, weapon_attribute(scene, character, item))
        size = scene.catalogue.weapons[item.weapon].weight
        return skill > 0, attribute, skill, size, item.emphasis in character.emphases
    kind = protection(scene.catalogue, item)
    return (kind.strength if kind else 0,)


def _rivals(character: Character, item: Item) -> list[Item]:
    """Return what is equipped in the item's place: armor for armor, weapons for a weapon, a shield for a shield."""
    slots = [slot for slot in _SLOTS if getattr(item, slot)]
    return [each for each in character.gear if each.equipped and any(getattr(each, slot) for slot in slots)]


def _put_on(character: Character, item: Item) -> None:
    for rival in _rivals(character, item):
        rival.equipped = False
    if item.shield:
        equip_if_free(character, item)
    else:
        equip(character, item)


def equip_best_gear(scene: Scene, character: Character) -> None:
    """Equip the best armor, weapon and shield of those that work for the character."""
    usable = [
        item for item in character.gear if item.carried and not item.consumable and works_for(scene, character, item)
    ]
    for slot in _SLOTS:
        if options := [item for item in usable if getattr(item, slot)]:
            _put_on(character, max(options, key=lambda item: (bool(item.magic), _worth(scene, character, item))))


def _suits(scene: Scene, character: Character, item: Item) -> bool:
    """Return whether the character can carry and use a magic item, and gives up nothing better or magical for it."""
    burden = load(scene, character)
    if item.weight and burden.weight + item.weight > burden.capacity:
        return False
    if item.consumable:
        return True
    rivals, worth = _rivals(character, item), _worth(scene, character, item)
    hands_freed = sum(rival.hands for rival in rivals)
    hands_held = sum(each.hands for each in character.gear if each.equipped) - hands_freed
    return (
        works_for(scene, character, item)
        and item.hands <= min(HANDS - hands_held, max(hands_freed, 1))
        and not any(rival.magic or _worth(scene, character, rival) > worth for rival in rivals)
    )


def give_random_item(scene: Scene, character: Character, power: int) -> None:
    """Roll a magic item of that Power until one suits the character, and give it to them equipped."""
    for _ in range(_ROLLS_FOR_AN_ITEM):
        item = random_item(scene, power).item
        if suits := _suits(scene, character, item):
            break
    item = receive_under_free_name(character, item)
    if suits and not item.consumable:
        _put_on(character, item)
