"""Which weapon a creature attacks with."""

from rules.character.gear import find_weapon
from rules.combat.enemies import CLAWS, MISSILES
from rules.hints import Hint
from rules.model.creatures import Character, Creature, Summon
from rules.model.gear import Item
from rules.model.scene import Scene
from rules.modifiers.amounts import rank
from rules.modifiers.weapons import MELEE, RANGED, weapon_attribute
from rules.names import pick

UNARMED = Item(name="Unarmed", weapon="small", skill=MELEE, emphasis="Brawling", metal=False)
SUMMONED_ARMS = [
    *(Item(name=f"{size.capitalize()} weapon", weapon=size, skill=MELEE) for size in ("hand", "large", "small")),
    Item(name="Ranged weapon", weapon="hand", skill=RANGED),
]


def weapons_of(scene: Scene, creature: Creature) -> list[Item]:
    """Return what a creature could attack with, the usual weapon first."""
    if not isinstance(creature, Character):
        return SUMMONED_ARMS if isinstance(creature, Summon) else [CLAWS, MISSILES]
    borne = [item for item in creature.gear if item.weapon and item.carried]
    borne.sort(
        key=lambda item: (
            not item.equipped,
            item.weapon == "small",
            -rank(scene, creature, weapon_attribute(scene, creature, item)),
        )
    )
    # A stowed weapon is used only if it is named.
    return [*borne, UNARMED] if borne and borne[0].equipped else [UNARMED, *borne]


def melee_weapon(scene: Scene, creature: Creature) -> Item:
    """Return the melee weapon that a creature has to hand for an attack out of turn."""
    at_hand = (weapon for weapon in weapons_of(scene, creature) if weapon.equipped or weapon.weight is None)
    return next(weapon for weapon in at_hand if weapon.skill == MELEE)


def weapon_named(scene: Scene, creature: Creature, name: str | None) -> Item:
    """Return the creature's weapon of that name or, with no name, its usual one."""
    options = weapons_of(scene, creature)
    if name is None:
        return options[0]
    if isinstance(creature, Character) and name.strip().lower() != UNARMED.name.lower():
        return find_weapon(creature, name)
    return pick(name, options, "way to attack", Hint.ATTACK_AT_RANGE)
