"""The matter at hand, and whether an effect's `when` is true of it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.model.creatures import Character, Creature, Monster
from rules.model.effects import RollKind
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import BATTLE, Contest, Origin, Stance
from rules.model.when import Tag, When
from rules.modifiers.amounts import battle_result
from rules.modifiers.assets import is_in_reach
from rules.modifiers.health import is_bloodied
from rules.modifiers.held_entries import Source, held_sources, what_ignores
from rules.modifiers.prepared import count_prepared
from rules.modifiers.sources import is_foe, stance_of

_QUESTIONS = {
    "magic": "It is against magic",
    "metal-weapon": "The weapon is metal",
    "target-bloodied": "The target is Bloodied",
}
"""What the table is asked where the bot cannot tell."""


class Situation(NamedTuple):
    kind: RollKind | None = None
    test: str | None = None
    emphasis: str | None = None
    trained: bool = False
    stance: Stance | None = None
    """By default, the one that the creature is in."""
    contest: Contest | None = None
    facts: Sequence[str] = ()
    versus: int | None = None
    """Who is on the other side."""
    tags: Sequence[Tag] = ()
    unknown: Sequence[Tag] = ()
    opposing: str | None = None
    without: str | None = None
    background: str | None = None
    weapon: str | None = None
    """The label of the one that is swung or shot."""


def judge_when(scene: Scene, creature: Creature, source: Source, when: When, situation: Situation) -> bool | str:
    """Whether it holds for that creature, or else the fact that would make it hold."""
    if when.test and situation.test not in when.test:
        return False
    stance = situation.stance or stance_of(scene, creature) if when.stance or when.chosen else None
    in_use = (situation.test, situation.emphasis, situation.weapon, stance)
    if (
        when.emphasis not in (None, situation.emphasis)
        or (when.trained and not situation.trained)
        or (when.stance and stance not in when.stance)
        or when.contest not in (None, situation.contest)
        or (when.armor and _armor(creature) not in when.armor)
        or (when.chosen and not any(each in source.chosen for each in in_use))
        or (when.prepared and not count_prepared(scene, creature, when.prepared))
        or any(_tag_holds(scene, creature, source, tag, situation) for tag in when.unless)
    ):
        return False
    verdict = _judge_versus(scene, source, when, situation) if when.versus else True
    if verdict is True and (when.given or when.marked or when.fact):
        return _judge_alternatives(scene, creature, source, when, situation)
    return verdict


def _judge_versus(scene: Scene, source: Source, when: When, situation: Situation) -> bool | str:
    about = scene.read_or_none(source.entry.about) if isinstance(source.entry, TimedEffect) else None
    if about and situation.versus is None and when.versus == "them" and "magic" not in situation.tags:
        fact = f"It is against {about.mention}"
        return situation.kind == "test" and situation.test != BATTLE and (fact in situation.facts or fact)
    return (when.versus == "them") == (about is not None and situation.versus == about.id)


def _judge_alternatives(
    scene: Scene, creature: Creature, source: Source, when: When, situation: Situation
) -> bool | str:
    if any(_tag_holds(scene, creature, source, tag, situation) for tag in when.given):
        return True
    other = scene.read_or_none(situation.versus) if when.marked else None
    if other and any((each.name, each.source) == (when.marked, source.holder.id) for each in other.effects):
        return True
    facts = [*(_QUESTIONS[tag] for tag in when.given if tag in situation.unknown), *filter(None, [when.fact])]
    return any(fact in situation.facts for fact in facts) or next(iter(facts), False)


def _tag_holds(scene: Scene, creature: Creature, source: Source, tag: Tag, situation: Situation) -> bool:
    match tag:
        case "attack" | "parry" | "touch" | "magic" | "metal-weapon" | "expelling":
            return tag in situation.tags
        case "reach" | "within" | "refused":
            return is_in_reach(source, tag, situation.background)
        case "skill":
            return situation.test in scene.catalogue.skills
        case "in-fight":
            return scene[Combatant].read_or_none(creature.id) is not None
        case "bloodied":
            return is_bloodied(scene, creature)
        case "metal-gear":
            gear = creature.gear if isinstance(creature, Character) else []
            return any(item.equipped and item.metal and (item.armor or item.weapon) for item in gear)
    other = scene.read_or_none(situation.versus)
    return other is not None and _is_of_the_target(scene, creature, other, tag)


def _is_of_the_target(scene: Scene, creature: Creature, other: Creature, tag: Tag) -> bool:
    match tag:
        case "same-stance":
            return stance_of(scene, creature) is not None and stance_of(scene, creature) == stance_of(scene, other)
        case "target-bloodied":
            return is_bloodied(scene, other)
        case "target-frightened" | "target-surprised":
            return _is_afflicted(scene, other, tag.removeprefix("target-"))
        case "target-slower":
            return battle_lead(scene, creature.id, other.id) > 0
        case "target-foe":
            return is_foe(scene, creature.id) != is_foe(scene, other.id) or not scene[Combatant].read_or_none(
                creature.id
            )
        case "target-summoned":
            return isinstance(other, Monster) and other.bond is not None
        case "target-lifeless":
            return isinstance(other, Monster) and other.nature.origin in (Origin.UNDEAD, Origin.CONSTRUCT)
    return isinstance(other, Monster) and other.nature.origin == tag.removeprefix("target-")


def _is_afflicted(scene: Scene, creature: Creature, affliction: str) -> bool:
    """An affliction counts for the whole round whose Battle test it slowed."""
    place = scene[Combatant].read_or_none(creature.id)
    present = [*creature.afflictions, *(each.affliction for each in creature.effects), *(place.slowed if place else ())]
    return affliction in present and not what_ignores(held_sources(scene, creature), affliction)


def battle_lead(scene: Scene, key: int, other: int | None) -> int:
    own, theirs = battle_result(scene, key), battle_result(scene, other)
    return 0 if own is None or theirs is None else max(0, own - theirs)


def _armor(creature: Creature) -> str:
    gear = creature.gear if isinstance(creature, Character) else []
    return next((item.armor for item in gear if item.armor and item.equipped), "none")
