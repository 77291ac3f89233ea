"""Everything whose effects could bear on a creature."""

from collections.abc import Iterator

from rules.model.campaign import Player
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster, Summon
from rules.model.deeds import Effect
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item, Quality
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import Role, Stance
from rules.modifiers.amounts import ranks_are_fixed
from rules.modifiers.assets import asset_sources
from rules.modifiers.cache import kept, remembered
from rules.modifiers.held_entries import Source, choices_for, masteries
from rules.modifiers.load import conditions, protection, too_weak_for
from rules.modifiers.prepared import own_sources

_PLAYED: tuple[type[Creature], ...] = (Character, Guest, Summon)


def stance_of(scene: Scene, creature: Creature) -> Stance | None:
    combatant = scene[Combatant].read_or_none(creature.id)
    return combatant.stance if combatant and combatant.battle else None


def is_foe(scene: Scene, key: int) -> bool:
    """Whether they are against the party."""
    enemy = scene[Enemy].read_or_none(key)
    return enemy is not None and not enemy.ally


def company(scene: Scene, creature: Creature, *, allied: bool = True) -> list[Creature]:
    """The others on its side, or on the other. Outside a fight, that is the party with its summons. To read."""
    if own := scene[Combatant].read_or_none(creature.id):
        here = {place.id for place in scene[Combatant].read_all() if place.fight == own.fight} - {own.id}
        against_the_party = is_foe(scene, creature.id) == allied
        enemies: list[Creature] = [e for e in scene[Enemy].read_all() if e.id in here and e.ally != against_the_party]
        others = () if against_the_party else (each for model in _PLAYED for each in scene[model].read_all())
        return [*(each for each in others if each.id in here), *enemies]
    return [other for other in _party(scene) if other.id != creature.id] if allied else []


def _party(scene: Scene) -> list[Creature]:
    keys = [player.active for player in scene[Player].read_all()]
    keys += [each.id for each in scene[Summon].read_all() if each.bond and each.bond.caster in keys]
    return [*filter(None, map(scene.read_or_none, keys))]


@remembered
def sources(scene: Scene, creature: Creature) -> list[Source]:
    """All but those that follow from Health, since Health itself is derived from these."""
    stance = stance_of(scene, creature)
    own, burdens = (_kept_parts if ranks_are_fixed(scene, creature) else _parts)(scene, creature)
    return [
        *own,
        *_shared_by_allies(scene, creature),
        *(asset_sources(scene, creature) if isinstance(creature, Character) else ()),
        *burdens,
        *([Source(stance.label, scene.catalogue.stances[stance], creature, "stance")] if stance else ()),
    ]


def _parts(scene: Scene, creature: Creature) -> tuple[list[Source], list[Source]]:
    """These rest on the creature and its Strength."""
    return _its_own(scene, creature), [*_burdens(scene, creature)]


_kept_parts = kept(_parts)


def _its_own(scene: Scene, creature: Creature) -> list[Source]:
    catalogue, own = scene.catalogue, own_sources(scene, creature)
    if isinstance(creature, Character):
        learned = (
            Source(e.name, e, creature, None, choices_for(creature, key, e))
            for key, e in masteries(catalogue, creature)
        )
        return [*learned, *own, *_gear(scene, creature, _timed(own))]
    # A summons takes only talents from its role.
    if isinstance(creature, Monster) and (key := creature.nature.role) and (not creature.bond or key == Role.MINION):
        return [Source(catalogue.roles[key].name, catalogue.roles[key], creature, "nature"), *own]
    return own


def _burdens(scene: Scene, creature: Creature) -> Iterator[Source]:
    catalogue = scene.catalogue
    if names := conditions(scene, creature):
        yield Source(" + ".join(names), catalogue.burdens[len(names) - 1], creature, "conditions")
    brought_on = (each.affliction for each in _timed(own_sources(scene, creature)) if each.affliction)
    for key in dict.fromkeys([*creature.afflictions, *brought_on]):
        yield Source(catalogue.afflictions[key].name, catalogue.afflictions[key], creature, key)


def _timed(own: list[Source]) -> list[TimedEffect]:
    return [source.entry for source in own if isinstance(source.entry, TimedEffect)]


def displacing_spell(item: Item, timed: list[TimedEffect]) -> TimedEffect | None:
    """The spell that counts in place of this armor or shield."""
    for each in timed:
        if (item.shield and each.shield) or (item.armor and each.benefit and each.bond and each.bond.type == "armor"):
            return each
    return None


def _gear(scene: Scene, character: Character, timed: list[TimedEffect]) -> Iterator[Source]:
    served = set()
    for item in character.gear:
        if not item.equipped:
            continue
        kind = protection(scene.catalogue, item)
        if kind and not (too_weak_for(scene, character, item) or displacing_spell(item, timed)):
            yield Source(item.name, kind, character)
        served_by = item.label if item.weapon else item.emphasis or item.skill
        if item.quality == Quality.EXCEPTIONAL and served_by and served_by not in served:
            served.add(served_by)
            yield Source(item.label, scene.catalogue.exceptional, character, chosen=[served_by])


def _shared_by_allies(scene: Scene, creature: Creature) -> list[Source]:
    """Those on one side of a fight work it out once between them, and so do all who are in no fight."""
    place, memory = scene[Combatant].read_or_none(creature.id), scene.memory
    assert memory is not None
    side = (place.fight, is_foe(scene, creature.id)) if place else None
    if (company, side) not in memory:
        allies = [*company(scene, creature), creature] if place else _party(scene)
        able = (each for each in allies if not isinstance(each, Enemy) or each.effects or each.nature.talents)
        memory[company, side] = [source for ally in able for source in _shared_by(scene, ally)]
    shared = [source for source in memory[company, side] if source.holder.id != creature.id]
    if place and not place.battle:
        shared += (source for ally in _yet_to_join(scene, place) for source in _shared_by(scene, ally))
    return shared


def _yet_to_join(scene: Scene, place: Combatant) -> list[Creature]:
    """Adventurers enter a fight by testing Battle, so the first to test would otherwise have no allies."""
    fight = scene[Fight].read_or_none(place.fight)
    if is_foe(scene, place.id) or (fight and (fight.round > 1 or fight.acting)):
        return []
    return [each for each in _party(scene) if not scene[Combatant].read_or_none(each.id)]


@kept
def _shared_by(scene: Scene, ally: Creature) -> list[Source]:
    return [each for each in own_sources(scene, ally) if any(effect.shared for effect in each.entry.effects)]


def effect_reaches(source: Source, effect: Effect, creature: Creature) -> bool:
    return effect.shared != "only" if source.holder.id == creature.id else bool(effect.shared)
