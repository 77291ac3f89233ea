"""Which weapon a test uses, its attribute and its damage."""

from rules.dice.pool import Pool
from rules.model.creatures import Character
from rules.model.gear import Item
from rules.model.roll import modified
from rules.model.scene import Scene
from rules.model.traits import BATTLE, Attribute
from rules.modifiers.amounts import rank
from rules.modifiers.rolls import Influence, influence
from rules.modifiers.sources import Situation

MELEE, RANGED = "melee", "strike-at-range"


def weapon_attribute(scene: Scene, character: Character, weapon: Item) -> Attribute:
    allowed = (
        scene.catalogue.weapons[weapon.weapon].attributes
        if weapon.weapon and weapon.skill != RANGED
        else [Attribute.DEXTERITY]
    )
    return max(allowed, key=lambda attribute: rank(character, attribute))


def weapon_for(scene: Scene, character: Character, skill: str | None, emphasis: str | None) -> Item | None:
    """The best wielded weapon for a test of Battle, Melee or Strike at Range."""
    if skill not in (BATTLE, MELEE, RANGED):
        return None
    wielded = (item for item in character.gear if item.weapon and item.equipped)
    fitting = (
        item for item in wielded if skill == BATTLE or (item.skill == skill and emphasis in (None, item.emphasis))
    )
    return max(fitting, key=lambda item: rank(character, weapon_attribute(scene, character, item)), default=None)


def weapon_damage(scene: Scene, character: Character, weapon: Item) -> tuple[Pool, Influence]:
    trained = weapon.emphasis in character.emphases
    bonuses = influence(scene, character, Situation("damage", weapon.skill, weapon.emphasis, trained))
    base = scene.catalogue.weapons[weapon.weapon or "small"].damage
    strength = Pool(rank(character, weapon_attribute(scene, character, weapon)))
    return modified(base.plus(strength), bonuses.modifiers).as_rolled(), bonuses
