"""Ranks, and the amounts that effects build from them."""

from collections.abc import Mapping

from rules.model.amounts import AMOUNT_LIMIT, Amount, PreparedAmount, RankAmount, RulingAmount
from rules.model.creatures import Character, Creature, Summon, Track
from rules.model.effects import AttributeEffect
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import Attribute, TrackName
from rules.modifiers.cache import kept, remembered_for
from rules.modifiers.held_entries import Source
from rules.modifiers.prepared import count_prepared, own_sources

_ATTRIBUTES = frozenset(Attribute)
_TRACKS = frozenset(TrackName)
Values = Mapping[str, int]
"""What only the occasion knows, such as a test's result."""


def track(character: Character, standing: TrackName) -> Track:
    found: Track = getattr(character, standing)
    return found


def natural_rank(creature: Creature, trait: str) -> int:
    """The rank in an attribute or a skill, as the sheet has it. An enemy uses its Power."""
    if not isinstance(creature, Character):
        return creature.ranks if isinstance(creature, Summon) else creature.power
    if trait in _ATTRIBUTES:
        return creature.attributes[Attribute(trait)]
    if trait in _TRACKS:
        return track(creature, TrackName(trait)).rank
    return creature.skills.get(trait, 0)


@remembered_for
def attribute_boosts(scene: Scene, creature: Creature, trait: str) -> dict[str, int]:
    """What raises or lowers an attribute, by name."""
    found: dict[str, int] = {}
    for source, effect in _attribute_effects(scene, creature):
        if trait in (source.chosen if effect.attribute == "chosen" else [effect.attribute]):
            found[source.label] = max(found.get(source.label, 0), amount_of(scene, source, effect.add), key=abs)
    return found


@kept
def _attribute_effects(scene: Scene, creature: Creature) -> list[tuple[Source, AttributeEffect]]:
    return [(each, e) for each in own_sources(scene, creature) for e in each.entry.effects if e.kind == "attribute"]


def ranks_are_fixed(scene: Scene, creature: Creature) -> bool:
    """Whether its attributes rest on the creature alone."""
    return all(isinstance(effect.add, int) for _, effect in _attribute_effects(scene, creature))


def rank(scene: Scene, creature: Creature, trait: str) -> int:
    boost = sum(attribute_boosts(scene, creature, trait).values()) if trait in _ATTRIBUTES else 0
    return max(0, _bounded(natural_rank(creature, trait) + boost))


def amount_of(scene: Scene, source: Source, amount: Amount, values: Values | None = None) -> int:
    """A timed effect uses the ranks of whoever put it on."""
    if isinstance(amount, int):
        return amount
    if isinstance(source.entry, TimedEffect):
        return evaluate(
            scene,
            scene.read_or_none(source.entry.source) or source.holder,
            amount,
            {**source.entry.values, **(values or {})},
        )
    return evaluate(
        scene, source.holder, amount, {"item-power": source.power, "challenge-power": source.power, **(values or {})}
    )


def evaluate(scene: Scene, creature: Creature, amount: Amount, values: Values | None = None) -> int:
    if isinstance(amount, int):
        return amount
    if isinstance(amount, list):
        return _bounded(sum(evaluate(scene, creature, term, values) for term in amount))
    if isinstance(amount, RankAmount):
        value = rank(scene, creature, amount.rank)
    elif isinstance(amount, RulingAmount):
        value = getattr(scene.rulings, amount.ruling)
    elif isinstance(amount, PreparedAmount):
        # A spell that counts its own tradition is one of them, even for a caster who prepares nothing.
        value = max(count_prepared(scene, creature, amount.prepared), amount.prepared != "any")
    else:
        value = (values or {}).get(amount.value) or _value(scene, creature, amount.value)
    scaled = ((value + amount.plus) * amount.times + (amount.over - 1) * amount.up) // amount.over
    return _bounded(scaled if amount.most is None else min(scaled, amount.most))


def _bounded(number: int) -> int:
    return max(-AMOUNT_LIMIT, min(number, AMOUNT_LIMIT))


def _value(scene: Scene, creature: Creature, name: str) -> int:
    match name:
        case "battle-result":
            return max(0, battle_result(scene, creature.id) or 0)
        case "spells-known":
            return len(getattr(creature, "spells", ()))
        case "morality":
            return max(natural_rank(creature, TrackName.ORDER), natural_rank(creature, TrackName.CHAOS))
    return {"damage-taken": creature.damage, "power": creature.power}.get(name, 0)


def battle_result(scene: Scene, key: int | None) -> int | None:
    combatant = scene[Combatant].read_or_none(key)
    return combatant.battle.total if combatant and combatant.battle else None


def is_house(*amounts: Amount) -> bool:
    return any(isinstance(amount, RulingAmount) for amount in amounts)
