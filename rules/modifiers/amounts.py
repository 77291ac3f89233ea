"""Ranks, and the amounts that effects build from them."""

from rules.model.creatures import Character, Creature, Track
from rules.model.effects import Amount, RankAmount, RulingAmount
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.traits import Attribute, Standing

_ATTRIBUTES = frozenset(Attribute)
_STANDINGS = frozenset(Standing)


def track(character: Character, standing: Standing) -> Track:
    found: Track = getattr(character, standing)
    return found


def rank(creature: Creature, trait: str) -> int:
    """The rank in an attribute or a skill. Those without a sheet use their Power."""
    if not isinstance(creature, Character):
        return creature.power
    if trait in _ATTRIBUTES:
        return creature.attributes[Attribute(trait)]
    if trait in _STANDINGS:
        return track(creature, Standing(trait)).rank
    return creature.skills.get(trait, 0)


def evaluate(scene: Scene, creature: Creature, amount: Amount, dealt: int = 0) -> int:
    if isinstance(amount, int):
        return amount
    if isinstance(amount, RankAmount):
        value = rank(creature, amount.rank)
    elif isinstance(amount, RulingAmount):
        value = getattr(scene.rulings, amount.ruling)
    else:
        value = dealt if amount.value == "damage-dealt" else _value(scene, creature, amount.value)
    return (value * amount.times + (amount.over - 1) * amount.up) // amount.over


def _value(scene: Scene, creature: Creature, name: str) -> int:
    if name == "battle-result":
        combatant = scene[Combatant].glance(creature.id)
        return max(0, combatant.battle.total) if combatant and combatant.battle else 0
    if name == "spells-known":
        return len(creature.spells) if isinstance(creature, Character) else 0
    return creature.damage if name == "damage-taken" else creature.power


def is_house(*amounts: Amount) -> bool:
    return any(isinstance(amount, RulingAmount) for amount in amounts)
