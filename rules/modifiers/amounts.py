"""Ranks, and the amounts that effects build from them."""

from collections.abc import Mapping
from typing import assert_never

from rules.model.amounts import AMOUNT_LIMIT, Amount, PreparedAmount, RankAmount, RulingAmount, ValueAmount, ValueName
from rules.model.creatures import Character, Creature, Summon, Track
from rules.model.effects import AttributeEffect
from rules.model.fight import Combatant
from rules.model.frozen import FrozenDict
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import Attribute, TrackName
from rules.modifiers.cache import cached
from rules.modifiers.held_entries import Source
from rules.modifiers.prepared import count_prepared, own_sources

_ATTRIBUTES = frozenset(Attribute)
_TRACKS = frozenset(TrackName)
Values = Mapping[str, int]
"""The numbers that only the occasion knows, such as a test's result, by their `ValueName`."""


def track(character: Character, name: TrackName) -> Track:
    """Return the character's Resources, Reputation, Order or Chaos."""
    named: Track = getattr(character, name)
    return named


def natural_rank(creature: Creature, trait: str) -> int:
    """Return the rank in an attribute, track or skill as the sheet has it, before effects. An enemy uses its Power."""
    if not isinstance(creature, Character):
        return creature.ranks if isinstance(creature, Summon) else creature.power
    if trait in _ATTRIBUTES:
        return creature.attributes[Attribute(trait)]
    if trait in _TRACKS:
        return track(creature, TrackName(trait)).rank
    return creature.skills.get(trait, 0)


@cached
def attribute_boosts(scene: Scene, creature: Creature, attribute: str) -> Mapping[str, int]:
    """Return how much each source raises or lowers the attribute, by its name. Of one name, the largest counts."""
    boosts: dict[str, int] = {}
    for source, effect in _attribute_effects(scene, creature):
        if attribute in (source.chosen if effect.attribute == "chosen" else [effect.attribute]):
            boosts[source.label] = max(boosts.get(source.label, 0), amount_of(scene, source, effect.add), key=abs)
    return FrozenDict(boosts)


@cached
def _attribute_effects(scene: Scene, creature: Creature) -> tuple[tuple[Source, AttributeEffect], ...]:
    return tuple(
        (source, effect)
        for source in own_sources(scene, creature)
        for effect in source.entry.effects
        if effect.kind == "attribute"
    )


def rank(scene: Scene, creature: Creature, trait: str) -> int:
    """Return the rank in an attribute, track or skill, with the effects that raise or lower it."""
    boost = sum(attribute_boosts(scene, creature, trait).values()) if trait in _ATTRIBUTES else 0
    return max(0, _bounded(natural_rank(creature, trait) + boost))


def amount_of(scene: Scene, source: Source, amount: Amount, values: Values | None = None) -> int:
    """Return the number that an amount in one of the source's effects comes to.

    It uses the ranks of the source's holder or, for a timed effect, of whoever put that on.
    """
    if isinstance(amount, int):
        return amount
    if isinstance(source.entry, TimedEffect):
        creature, known = scene.read_or_none(source.entry.source) or source.holder, source.entry.values
    else:
        creature, known = source.holder, {"item-power": source.power, "challenge-power": source.power}
    return evaluate(scene, creature, amount, {**known, **(values or {})})


def evaluate(scene: Scene, creature: Creature, amount: Amount, values: Values | None = None) -> int:
    """Return the number that an amount comes to with this creature's ranks."""
    match amount:
        case int():
            return amount
        case list():
            return _bounded(sum(evaluate(scene, creature, term, values) for term in amount))
        case RankAmount():
            value = rank(scene, creature, amount.rank)
        case RulingAmount():
            value = getattr(scene.rulings, amount.ruling)
        case PreparedAmount():
            # A spell that counts its own tradition is one of them, even for a caster who prepares nothing.
            least = 0 if amount.prepared == "any" else 1
            value = max(count_prepared(scene, creature, amount.prepared), least)
        case ValueAmount():
            value = (values or {}).get(amount.value) or _named_value(scene, creature, amount.value)
        case _:
            assert_never(amount)
    product = (value + amount.plus) * amount.times
    scaled = -(-product // amount.over) if amount.up else product // amount.over
    return _bounded(scaled if amount.most is None else min(scaled, amount.most))


def _bounded(number: int) -> int:
    return max(-AMOUNT_LIMIT, min(number, AMOUNT_LIMIT))


def _named_value(scene: Scene, creature: Creature, name: ValueName) -> int:
    match name:
        case "power":
            return creature.power
        case "damage-taken":
            return creature.damage
        case "battle-result":
            return max(0, battle_result(scene, creature.id) or 0)
        case "spells-known":
            return len(creature.spells) if isinstance(creature, Character | Summon) else 0
        case "morality":
            return max(natural_rank(creature, TrackName.ORDER), natural_rank(creature, TrackName.CHAOS))
        case "health" | "battle-lead" | "result" | "damage-dealt" | "item-power" | "challenge-power":
            # Only an occasion supplies these, and this one has not.
            return 0
        case _:
            assert_never(name)


def battle_result(scene: Scene, creature_id: int | None) -> int | None:
    """Return the total of the creature's Battle test this round, or None if it has made none."""
    combatant = scene[Combatant].read_or_none(creature_id)
    return combatant.battle.total if combatant and combatant.battle else None


def is_house(*amounts: Amount) -> bool:
    """Return whether any of the amounts is a house value and not the book's."""
    return any(isinstance(amount, RulingAmount) for amount in amounts)
