"""Which weapon a test uses, its attribute and its damage."""

from typing import Literal, NamedTuple

from rules.dice.pool import Pool
from rules.model.catalogue import Spell
from rules.model.creatures import Character, Creature, Enemy
from rules.model.gear import Item
from rules.model.roll import modified
from rules.model.scene import Scene
from rules.model.traits import BATTLE, Attribute
from rules.modifiers.amounts import rank
from rules.modifiers.applicable import ANY_TIME
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.prepared import SPELLCRAFT, castable_spells
from rules.modifiers.rolls import RollModifiers, roll_modifiers
from rules.modifiers.sources import sources

MELEE, RANGED = "melee", "strike-at-range"


def weapon_attribute(scene: Scene, creature: Creature, weapon: Item) -> Attribute:
    """Return the creature's best attribute among those that the weapon can be used with."""
    if weapon.skill == SPELLCRAFT:
        return Attribute.INTELLIGENCE
    allowed = (
        scene.catalogue.weapons[weapon.weapon].attributes
        if weapon.weapon and weapon.skill != RANGED
        else [Attribute.DEXTERITY]
    )
    return max(allowed, key=lambda attribute: rank(scene, creature, attribute))


def spell_as_weapon(spell: Spell) -> Item:
    """Return an item that stands for an Attack spell wherever the rules expect a weapon."""
    return Item(name=spell.name, skill=SPELLCRAFT, emphasis=spell.tradition, metal=False)


def weapon_for(scene: Scene, character: Character, skill: str | None, emphasis: str | None) -> Item | None:
    """Return the best wielded weapon for a test of Battle, Melee or Strike at Range, or None for another skill.

    For Battle, an Attack spell counts as a weapon.
    """
    if skill not in (BATTLE, MELEE, RANGED):
        return None
    wielded = (item for item in character.gear if item.weapon and item.equipped)
    fitting = [
        item for item in wielded if skill == BATTLE or (item.skill == skill and emphasis in (None, item.emphasis))
    ]
    spells = (scene.catalogue.spells[key] for key in castable_spells(scene, character)) if skill == BATTLE else ()
    if attack := next((spell for spell in spells if spell.type == "attack"), None):
        if not fitting:
            fitting.append(Item(name="Unarmed", weapon="hand"))
        fitting.append(spell_as_weapon(attack))
    return max(fitting, key=lambda item: rank(scene, character, weapon_attribute(scene, character, item)), default=None)


class WeaponDamage(NamedTuple):
    """A damage pool with its working: the base, where that comes from, and what effects add."""

    base: Pool
    basis: str
    influence: RollModifiers

    @property
    def pool(self) -> Pool:
        return modified(self.base, self.influence.modifiers)


@read_only
def damage_of(
    scene: Scene, creature: Creature, weapon: Item, situation: Situation = ANY_TIME, dice: Pool | None = None
) -> WeaponDamage:
    """Return the damage that the creature does with the weapon.

    `dice` is a spell's own damage. If that is an empty pool, as a Fireball's is, only the bonuses count.
    """
    trained = isinstance(creature, Character) and weapon.emphasis in creature.emphases
    situation = situation._replace(kind="damage", test=weapon.skill, emphasis=weapon.emphasis, trained=trained)
    bonuses = roll_modifiers(scene, creature, situation)
    if dice is None and isinstance(creature, Enemy):
        return WeaponDamage(*enemy_base(scene, creature, "damage", bonuses), bonuses)
    if dice == Pool():
        return WeaponDamage(Pool(), "", bonuses)
    base = dice or scene.catalogue.weapons[weapon.weapon or "small"].damage
    attribute = weapon_attribute(scene, creature, weapon)
    ranks = rank(scene, creature, attribute)
    basis = f"{'spell' if dice else weapon.weapon} {base}, {attribute.label} +{ranks}k0"
    return WeaponDamage(base.plus(Pool(ranks)), basis, bonuses)


def enemy_base(
    scene: Scene, enemy: Creature, which: Literal["tests", "damage"], bonuses: RollModifiers
) -> tuple[Pool, str]:
    """Return an enemy's pool for tests or damage, and where it comes from.

    A pool that the GM has set includes the enemy's role and talents, so their modifiers are taken out of `bonuses`.
    """
    given = getattr(enemy.nature, which) if isinstance(enemy, Enemy) else None
    if given is None:
        return getattr(scene.catalogue.enemies[enemy.power], which), f"Power {enemy.power}"
    built_in = {source.label for source in sources(scene, enemy) if source.hindrance == "nature"}
    bonuses.modifiers = [modifier for modifier in bonuses.modifiers if modifier.label not in built_in]
    return given, f"set to {given}"
