"""The situation of a roll, and whether an effect's `when` is true in it."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from rules.model.creatures import Character, Creature, Monster, is_group, is_hazard
from rules.model.effects import RollKind
from rules.model.fight import Combatant
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import BATTLE, Contest, Origin, Stance
from rules.model.when import Tag, TargetTag, When
from rules.modifiers.amounts import battle_result
from rules.modifiers.assets import is_in_reach
from rules.modifiers.health import bodies_standing, is_bloodied
from rules.modifiers.held_entries import Source, held_sources, what_ignores
from rules.modifiers.prepared import count_prepared
from rules.modifiers.sources import company, is_foe, stance_of

_QUESTIONS = {
    "magic": "It is against magic",
    "metal-weapon": "The weapon is metal",
    "target-bloodied": "The target is Bloodied",
}
"""The fact that the table is asked to confirm, for each tag that the bot cannot always tell."""


class Situation(NamedTuple):
    """What is known of the roll or the moment for which effects are judged."""

    kind: RollKind | None = None
    test: str | None = None
    """The skill, or the attribute of an attribute test."""
    emphasis: str | None = None
    trained: bool = False
    """The roller has the emphasis that applies."""
    stance: Stance | None = None
    """None stands for the stance that the creature is in."""
    contest: Contest | None = None
    facts: Sequence[str] = ()
    """What the table has confirmed."""
    versus: int | None = None
    """The id of the creature on the other side."""
    tags: Sequence[Tag] = ()
    unknown: Sequence[Tag] = ()
    """The tags that the bot cannot tell here, and so asks the table about."""
    opposing: str | None = None
    """What the other side tests."""
    without: str | None = None
    """The name of a source that does not count."""
    background: str | None = None
    """The Background, such as Tradesfolk, of the people whom a social check is aimed at."""
    weapon: str | None = None
    """The label of the weapon that is swung or shot."""


def judge_when(scene: Scene, creature: Creature, source: Source, when: When, situation: Situation) -> bool | str:
    """Return whether `when` holds for the creature or, if only the table can say, the fact that would make it hold."""
    if when.test and situation.test not in when.test:
        return False
    stance = situation.stance
    if stance is None and (when.stance or when.chosen):
        stance = stance_of(scene, creature)
    in_use = (situation.test, situation.emphasis, situation.weapon, stance)
    if (
        when.emphasis not in (None, situation.emphasis)
        or (when.trained and not situation.trained)
        or (when.stance and stance not in when.stance)
        or when.contest not in (None, situation.contest)
        or (when.armor and _armor_worn(creature) not in when.armor)
        or (when.chosen and not any(name in source.chosen for name in in_use))
        or (when.prepared and not count_prepared(scene, creature, when.prepared))
        or (when.unless and any(_tag_holds(scene, creature, source, tag, situation) for tag in when.unless))
    ):
        return False
    verdict = _judge_versus(scene, source, when, situation) if when.versus else True
    if verdict is True and (when.given or when.marked or when.fact):
        return _judge_alternatives(scene, creature, source, when, situation)
    return verdict


def _judge_versus(scene: Scene, source: Source, when: When, situation: Situation) -> bool | str:
    """Judge `when.versus`. On an ordinary test with no named opponent, the table is asked."""
    about = scene.read_or_none(source.entry.about) if isinstance(source.entry, TimedEffect) else None
    is_against_them = about is not None and situation.versus == about.id
    match when.versus:
        case None:
            return True
        case "others":
            return not is_against_them
        case "them":
            if about is None or situation.versus is not None or "magic" in situation.tags:
                return is_against_them
            if situation.kind != "test" or situation.test == BATTLE:
                return False
            return _confirmed_or_first([f"It is against {about.mention}"], situation)
        case _:
            assert_never(when.versus)


def _judge_alternatives(
    scene: Scene, creature: Creature, source: Source, when: When, situation: Situation
) -> bool | str:
    """Judge `when.given`, `when.marked` and `when.fact`, of which any one is enough."""
    if any(_tag_holds(scene, creature, source, tag, situation) for tag in when.given):
        return True
    target = scene.read_or_none(situation.versus) if when.marked else None
    if target and any((timed.name, timed.source) == (when.marked, source.holder.id) for timed in target.effects):
        return True
    facts = [_QUESTIONS[tag] for tag in when.given if tag in situation.unknown]
    if when.fact:
        facts.append(when.fact)
    return _confirmed_or_first(facts, situation)


def _confirmed_or_first(facts: list[str], situation: Situation) -> bool | str:
    """Return True if the table has confirmed one of the facts, else the first to ask about, or False with none."""
    if any(fact in situation.facts for fact in facts):
        return True
    return facts[0] if facts else False


def _tag_holds(scene: Scene, creature: Creature, source: Source, tag: Tag, situation: Situation) -> bool:
    match tag:
        case "attack" | "parry" | "touch" | "magic" | "metal-weapon" | "expelling":
            return tag in situation.tags
        case "reach" | "within" | "refused":
            return is_in_reach(source, tag, situation.background)
        case "skill":
            return situation.test in scene.catalogue.skills
        case "in-fight":
            return _is_in_a_fight(scene, creature)
        case "bloodied":
            return is_bloodied(scene, creature)
        case "outnumbered":
            allies, foes = company(scene, creature), company(scene, creature, allied=False)
            return _count_standing(scene, foes) > _count_standing(scene, [creature, *allies])
        case "same-armor":
            return _wears_chosen_armor(creature, source)
        case "metal-gear":
            gear = creature.gear if isinstance(creature, Character) else []
            return any(item.equipped and item.metal and (item.armor or item.weapon) for item in gear)
        case _:
            # mypy allows this call only while every tag that is not a `TargetTag` has a case above.
            target = scene.read_or_none(situation.versus)
            return target is not None and _target_tag_holds(scene, creature, target, tag)


def _target_tag_holds(scene: Scene, creature: Creature, target: Creature, tag: TargetTag) -> bool:
    match tag:
        case "same-stance":
            stance = stance_of(scene, creature)
            return stance is not None and stance == stance_of(scene, target)
        case "target-bloodied":
            return is_bloodied(scene, target)
        case "target-frightened" | "target-surprised":
            return _is_afflicted(scene, target, tag.removeprefix("target-"))
        case "target-slower":
            return battle_lead(scene, creature.id, target.id) > 0
        case "target-foe":
            return is_foe(scene, creature.id) != is_foe(scene, target.id) or not _is_in_a_fight(scene, creature)
        case "target-summoned":
            return isinstance(target, Monster) and target.bond is not None
        case "target-animal":
            return _has_origin(target, Origin.ANIMAL)
        case "target-demon":
            return _has_origin(target, Origin.DEMON)
        case "target-lifeless":
            return _has_origin(target, Origin.UNDEAD, Origin.CONSTRUCT)
        case _:
            assert_never(tag)


def _count_standing(scene: Scene, creatures: list[Creature]) -> int:
    standing = (each for each in creatures if not (each.felled or is_hazard(each)))
    return sum(bodies_standing(scene, each) if is_group(each) else 1 for each in standing)


def _wears_chosen_armor(creature: Creature, source: Source) -> bool:
    """Return whether the creature wears the suit that the source was put on. Only a sheet can say otherwise."""
    if not isinstance(creature, Character):
        return True
    return any(item.armor and item.equipped and item.name in source.chosen for item in creature.gear)


def _is_in_a_fight(scene: Scene, creature: Creature) -> bool:
    return scene[Combatant].read_or_none(creature.id) is not None


def _has_origin(creature: Creature, *origins: Origin) -> bool:
    return isinstance(creature, Monster) and creature.nature.origin in origins


def _is_afflicted(scene: Scene, creature: Creature, affliction: str) -> bool:
    """Return whether the creature suffers the affliction, which counts for all of a round whose Battle it slowed."""
    combatant = scene[Combatant].read_or_none(creature.id)
    slowed_by = combatant.slowed if combatant else ()
    present = [*creature.afflictions, *(timed.affliction for timed in creature.effects), *slowed_by]
    return affliction in present and not what_ignores(held_sources(scene, creature), affliction)


def battle_lead(scene: Scene, creature_id: int, other_id: int | None) -> int:
    """Return by how much the creature's Battle result beats the other's. It is 0 unless both have one."""
    result, other_result = battle_result(scene, creature_id), battle_result(scene, other_id)
    return 0 if result is None or other_result is None else max(0, result - other_result)


def _armor_worn(creature: Creature) -> str:
    gear = creature.gear if isinstance(creature, Character) else []
    return next((item.armor for item in gear if item.armor and item.equipped), "none")
