"""The effects that bear on a creature, and whether each applies to the matter at hand."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rules.model.campaign import Player
from rules.model.catalogue import Entry
from rules.model.creatures import Character, Creature, Enemy
from rules.model.effects import Effect, IgnoreEffect, RollKind
from rules.model.fight import Combatant
from rules.model.gear import Quality
from rules.model.scene import Scene
from rules.model.timed import Timed
from rules.model.traits import Contest, Stance
from rules.modifiers.holdings import chosen, masteries, talents
from rules.modifiers.load import conditions, protection, too_weak_for


class Source(NamedTuple):
    label: str
    entry: Entry | Timed
    holder: Creature
    """Whose ranks its amounts use: an ally's, where it is shared."""
    hindrance: str | None = None
    """The word by which its penalty can be ignored."""
    chosen: Sequence[str] = ()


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
    """The other side of an attack."""


Bearing = tuple[Source, Effect]


def stance_of(scene: Scene, creature: Creature) -> Stance | None:
    combatant = scene[Combatant].glance(creature.id)
    return combatant.stance if combatant and combatant.battle else None


def sources(scene: Scene, creature: Creature) -> list[Source]:
    """All but those that follow from Health, since Health itself is derived from these."""
    catalogue, found = scene.catalogue, []
    if isinstance(creature, Character):
        for key, entry in chain(masteries(catalogue, creature), talents(catalogue, creature)):
            found.append(
                Source(entry.name, entry, creature, None, chosen(creature, key, entry) if entry.grants else ())
            )
        found += [*_gear(scene, creature), *_shared_by_allies(scene, creature)]
    elif isinstance(creature, Enemy):
        role, undead = creature.nature.role, creature.nature.undead
        entries = (role and catalogue.roles[role], undead and catalogue.undead[undead])
        found += (Source(entry.name, entry, creature, "nature") for entry in entries if entry)
        found += _shared_by_allies(scene, creature) if creature.ally else ()
    found += (Source(timed.name, timed, creature, "effects") for timed in creature.effects)
    if names := conditions(catalogue, creature):
        found.append(Source(" + ".join(names), catalogue.burdens[len(names) - 1], creature, "conditions"))
    found += (
        Source(catalogue.afflictions[key].name, catalogue.afflictions[key], creature, key)
        for key in creature.afflictions
    )
    if stance := stance_of(scene, creature):
        found.append(Source(stance.label, catalogue.stances[stance], creature, "stance"))
    return found


def _gear(scene: Scene, character: Character) -> Iterator[Source]:
    served = set()
    for item in character.gear:
        if not item.equipped:
            continue
        if (kind := protection(scene.catalogue, item)) and not too_weak_for(scene.catalogue, character, kind):
            yield Source(item.name, kind, character)
        served_by = item.emphasis or item.skill
        if item.quality == Quality.EXCEPTIONAL and served_by and served_by not in served:
            served.add(served_by)
            yield Source(item.label, scene.catalogue.exceptional, character, chosen=[served_by])


def _shared_by_allies(scene: Scene, character: Creature) -> Iterator[Source]:
    """Allies are the adventurers in the same fight or, outside one, the party."""
    if own := scene[Combatant].glance(character.id):
        keys: list[int | None] = [other.id for other in scene[Combatant].glance_all() if other.fight == own.fight]
    else:
        keys = [player.active for player in scene[Player].glance_all()]
    for ally in map(scene[Character].glance, keys):
        for key in ally.talents if ally and ally.id != character.id else ():
            talent = scene.catalogue.talents[key]
            if ally and any(effect.shared for effect in talent.effects):
                yield Source(talent.name, talent, ally)


def bearing(
    scene: Scene, creature: Creature, situation: Situation, found: list[Source]
) -> tuple[list[Bearing], list[Bearing]]:
    """The effects that apply, and those that would if the table supplied their fact."""
    stance = situation.stance or stance_of(scene, creature)
    applying: list[Bearing] = []
    possible: list[Bearing] = []
    for source in found:
        for effect in source.entry.effects:
            when = effect.when
            if (
                (when.test and situation.test not in when.test)
                or (source.holder is not creature and not effect.shared)
                or when.emphasis not in (None, situation.emphasis)
                or (when.trained and not situation.trained)
                or (when.stance and stance not in when.stance)
                or (
                    when.versus
                    and (when.versus == "source") != (situation.versus == getattr(source.entry, "source", 0))
                )
                or when.contest not in (None, situation.contest)
                or (when.armor and _armor(creature) not in when.armor)
                or (
                    when.chosen
                    and not any(each in source.chosen for each in (situation.test, situation.emphasis, stance))
                )
            ):
                continue
            (applying if when.fact is None or when.fact in situation.facts else possible).append((source, effect))
    return applying, possible


def ignored(applying: list[Bearing]) -> dict[str | None, str]:
    """Each hindrance that is ignored, with the name of what ignores it."""
    return {
        what: source.label for source, effect in applying if isinstance(effect, IgnoreEffect) for what in effect.what
    }


def _armor(creature: Creature) -> str:
    gear = creature.gear if isinstance(creature, Character) else []
    return next((item.armor for item in gear if item.armor and item.equipped), "none")


def applying_to(scene: Scene, creature: Creature, situation: Situation = Situation()) -> list[Bearing]:  # noqa: B008
    return bearing(scene, creature, situation, sources(scene, creature))[0]
