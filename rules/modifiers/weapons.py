"""Which weapon a test uses, its attribute and its damage."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.dice.pool import Pool
from rules.model.creatures import Character, Creature, Enemy
from rules.model.gear import Item
from rules.model.roll import modified
from rules.model.scene import Scene
from rules.model.traits import BATTLE, Attribute
from rules.modifiers.amounts import rank
from rules.modifiers.rolls import Influence, influence
from rules.modifiers.sources import Situation, sources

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


class Damage(NamedTuple):
    base: Pool
    basis: str
    influence: Influence

    @property
    def pool(self) -> Pool:
        return modified(self.base, self.influence.modifiers)


def damage_of(scene: Scene, creature: Creature, weapon: Item, facts: Sequence[str] = ()) -> Damage:
    trained = isinstance(creature, Character) and weapon.emphasis in creature.emphases
    bonuses = influence(scene, creature, Situation("damage", weapon.skill, weapon.emphasis, trained, facts=facts))
    if not isinstance(creature, Character):
        return Damage(*enemy_base(scene, creature, "damage", bonuses), bonuses)
    base, attribute = (
        scene.catalogue.weapons[weapon.weapon or "small"].damage,
        weapon_attribute(scene, creature, weapon),
    )
    ranks = rank(creature, attribute)
    return Damage(base.plus(Pool(ranks)), f"{weapon.weapon} {base}, {attribute.label} +{ranks}k0", bonuses)


def enemy_base(
    scene: Scene, enemy: Creature, which: Literal["tests", "damage"], bonuses: Influence
) -> tuple[Pool, str]:
    """An enemy's pool and where it comes from. One that the GM has set takes no more from the role."""
    given = getattr(enemy.nature, which) if isinstance(enemy, Enemy) else None
    if given is None:
        return getattr(scene.catalogue.enemies[enemy.power], which), f"Power {enemy.power}"
    built_in = {source.label for source in sources(scene, enemy) if source.hindrance == "nature"}
    bonuses.modifiers = [modifier for modifier in bonuses.modifiers if modifier.label not in built_in]
    return given, f"set to {given}"
