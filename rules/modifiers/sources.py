"""Everything whose effects could bear on a creature."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from rules.model.campaign import Player
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster, Summon
from rules.model.deeds import Effect
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item, Quality
from rules.model.scene import Scene
from rules.model.timed_effects import TimedEffect
from rules.model.traits import Role, Stance
from rules.modifiers.assets import asset_sources
from rules.modifiers.cache import cached
from rules.modifiers.held_entries import Source, chosen_for, masteries
from rules.modifiers.load import conditions, protection, too_weak_for
from rules.modifiers.prepared import own_sources

_PLAYED: tuple[type[Creature], ...] = (Character, Guest, Summon)


class _Side(Enum):
    PARTY = auto()
    FOES = auto()


def stance_of(scene: Scene, creature: Creature) -> Stance | None:
    """Return the creature's stance, or None if it has no Battle result this round."""
    combatant = scene[Combatant].read_or_none(creature.id)
    return combatant.stance if combatant and combatant.battle else None


def is_foe(scene: Scene, creature_id: int) -> bool:
    """Return whether the creature is against the party."""
    enemy = scene[Enemy].read_or_none(creature_id)
    return enemy is not None and not enemy.ally


def company(scene: Scene, creature: Creature, *, allied: bool = True) -> list[Creature]:
    """Return, read-only, the creature's allies or, if not `allied`, its opponents.

    Outside a fight its allies are the party with its summons, and it has no opponents.
    """
    combatant = scene[Combatant].read_or_none(creature.id)
    if not (combatant or allied):
        return []
    side = _Side.FOES if is_foe(scene, creature.id) == allied else _Side.PARTY
    members = _members(scene, side, combatant.fight) if combatant else _party(scene)
    return [other for other in members if other.id != creature.id]


def _members(scene: Scene, side: _Side, fight_id: int) -> list[Creature]:
    present = {combatant.id for combatant in scene[Combatant].read_all() if combatant.fight == fight_id}
    is_party = side is _Side.PARTY
    members = [creature for model in _PLAYED for creature in scene[model].read_all()] if is_party else []
    members += [enemy for enemy in scene[Enemy].read_all() if enemy.ally == is_party]
    return [creature for creature in members if creature.id in present]


def _party(scene: Scene) -> list[Creature]:
    ids = [player.active for player in scene[Player].read_all()]
    ids += [summons.id for summons in scene[Summon].read_all() if summons.bond and summons.bond.caster in ids]
    return [*filter(None, map(scene.read_or_none, ids))]


@cached
def sources(scene: Scene, creature: Creature) -> tuple[Source, ...]:
    """Return everything whose effects could bear on the creature.

    Being Bloodied is left out, since that follows from Health, and Health is derived from these.
    """
    stance = stance_of(scene, creature)
    return (
        *_sheet_sources(scene, creature),
        *_shared_by_allies(scene, creature),
        *(asset_sources(scene, creature) if isinstance(creature, Character) else ()),
        *_burdens(scene, creature),
        *([Source(stance.label, scene.catalogue.stances[stance], creature, "stance")] if stance else ()),
    )


@cached
def _sheet_sources(scene: Scene, creature: Creature) -> tuple[Source, ...]:
    """Return the creature's own sources, with a character's masteries and gear, or a monster's role."""
    catalogue, own = scene.catalogue, own_sources(scene, creature)
    if isinstance(creature, Character):
        learned = (
            Source(mastery.name, mastery, creature, None, chosen_for(creature, key, mastery))
            for key, mastery in masteries(catalogue, creature)
        )
        return (*learned, *own, *_gear_sources(scene, creature, _timed_effects(own)))
    # A summons takes only talents from its role.
    if isinstance(creature, Monster) and (role := creature.nature.role) and (not creature.bond or role == Role.MINION):
        return (Source(catalogue.roles[role].name, catalogue.roles[role], creature, "nature"), *own)
    return own


@cached
def _burdens(scene: Scene, creature: Creature) -> tuple[Source, ...]:
    """Return one source for all of the creature's conditions, and one for each affliction."""
    catalogue, burdens = scene.catalogue, []
    if names := conditions(scene, creature):
        burdens.append(Source(" + ".join(names), catalogue.burdens[len(names) - 1], creature, "conditions"))
    brought_on = (timed.affliction for timed in _timed_effects(own_sources(scene, creature)) if timed.affliction)
    afflictions = {key: catalogue.afflictions[key] for key in (*creature.afflictions, *brought_on)}
    burdens += (Source(entry.name, entry, creature, key) for key, entry in afflictions.items())
    return tuple(burdens)


def _timed_effects(among: Iterable[Source]) -> list[TimedEffect]:
    return [source.entry for source in among if isinstance(source.entry, TimedEffect)]


def displacing_spell(item: Item, in_force: list[TimedEffect]) -> TimedEffect | None:
    """Return the timed effect that counts in place of this armor or shield, if there is one."""
    for timed in in_force:
        is_armor_spell = timed.benefit and timed.bond and timed.bond.type == "armor"
        if (item.shield and timed.shield) or (item.armor and is_armor_spell):
            return timed
    return None


def _gear_sources(scene: Scene, character: Character, in_force: list[TimedEffect]) -> Iterator[Source]:
    """Yield the armor and shields that count, and one exceptional item for each weapon, emphasis or skill."""
    uses = set()
    for item in character.gear:
        if not item.equipped:
            continue
        kind = protection(scene.catalogue, item)
        if kind and not (too_weak_for(scene, character, item) or displacing_spell(item, in_force)):
            yield Source(item.name, kind, character)
        if item.quality != Quality.EXCEPTIONAL:
            continue
        use = item.label if item.weapon else item.emphasis or item.skill
        if use and use not in uses:
            uses.add(use)
            yield Source(item.label, scene.catalogue.exceptional, character, chosen=(use,))


def _shared_by_allies(scene: Scene, creature: Creature) -> list[Source]:
    combatant = scene[Combatant].read_or_none(creature.id)
    side = _Side.FOES if combatant and is_foe(scene, creature.id) else _Side.PARTY
    on_its_side = _shared_within(scene, side, combatant.fight if combatant else None)
    shared = [source for source in on_its_side if source.holder.id != creature.id]
    if combatant and not combatant.battle:
        shared += (source for ally in _yet_to_join(scene, combatant) for source in _shared_by(scene, ally))
    return shared


@cached
def _shared_within(scene: Scene, side: _Side, fight_id: int | None) -> tuple[Source, ...]:
    """Return what the members of one side of a fight share or, with no fight, what the party does."""
    members = _party(scene) if fight_id is None else _members(scene, side, fight_id)
    # Most enemies have nothing that could be shared, and a fight can hold dozens.
    able = (ally for ally in members if not isinstance(ally, Enemy) or ally.effects or ally.nature.talents)
    return tuple(source for ally in able for source in _shared_by(scene, ally))


def _yet_to_join(scene: Scene, combatant: Combatant) -> list[Creature]:
    """Return the party's members who count as the combatant's allies though they are not yet in its new fight.

    Adventurers enter a fight by testing Battle, so the first to test would otherwise have no allies.
    """
    fight = scene[Fight].read_or_none(combatant.fight)
    if is_foe(scene, combatant.id) or (fight and (fight.round > 1 or fight.acting)):
        return []
    return [member for member in _party(scene) if not scene[Combatant].read_or_none(member.id)]


@cached
def _shared_by(scene: Scene, ally: Creature) -> tuple[Source, ...]:
    return tuple(source for source in own_sources(scene, ally) if any(effect.shared for effect in source.entry.effects))


def effect_reaches(source: Source, effect: Effect, creature: Creature) -> bool:
    """Return whether the effect is for this creature, which is either the source's holder or an ally of theirs."""
    if source.holder.id == creature.id:
        return effect.shared != "only"
    return bool(effect.shared)
