"""Building summoned creatures from their caster's Spellcraft."""

from typing import NamedTuple

from rules.combat.battle import COMBATANT_LIMIT, bring_summons
from rules.combat.creature_checks import pool_for
from rules.combat.enemies import MINIONS_IN_A_GROUP
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Check
from rules.model.creatures import Creature, Enemy, Monster, Nature, Summon
from rules.model.deeds import SummonDeed
from rules.model.events import SummonStats
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.model.timed_effects import Casting
from rules.model.traits import Role, Stat
from rules.modifiers.amounts import rank
from rules.modifiers.health import health
from rules.modifiers.held_entries import talents
from rules.modifiers.prepared import SPELLCRAFT, castable_spells
from rules.modifiers.stats import stat
from rules.modifiers.weapons import MELEE
from rules.names import unused_names

SUMMON_LIMIT = 200
"""The most summons in a campaign. Those of enemies are always in a fight, which has its own limit."""


class SummonChoices(NamedTuple):
    """The role and talents that a caster has chosen for their summons."""

    role: Role | None
    talents: list[str]
    career_talents: list[str]


def summon(scene: Scene, caster: Creature, deed: SummonDeed, casting: Casting, choices: SummonChoices) -> list[Monster]:
    """Make the creatures that a deed summons, bring them into the caster's fight, and return them."""
    groups = max(1, caster.power) if deed.minions else 1
    place = scene[Combatant].read_or_none(caster.id)
    if place and len(scene.combatants(scene[Fight].get_or_create(place.fight))) + groups > COMBATANT_LIMIT:
        raise RuleError(f"A fight holds at most {COMBATANT_LIMIT} combatants.", Hint.REMOVE_COMBATANT)
    if not isinstance(caster, Enemy) and len(scene[Summon].read_all()) + groups > SUMMON_LIMIT:
        raise RuleError(f"A campaign holds {SUMMON_LIMIT} summoned creatures. Stop maintaining some.", Hint.SHOW_SPELLS)
    ranks = max(1, rank(scene, caster, SPELLCRAFT))
    made: list[Monster] = []
    for name in unused_names(deed.name, (each.name for each in scene.everyone()), groups):
        nature = Nature(role=Role.MINION if deed.minions else choices.role, origin=deed.origin)
        nature.talents = list(dict.fromkeys([*deed.talents, *choices.talents]))
        creature: Monster
        if isinstance(caster, Enemy):
            creature = _add_as_enemy(scene, caster, name, nature, ranks)
        else:
            creature = Summon(id=scene.new_id(), name=name, owner=caster.owner, nature=nature, ranks=ranks)
            scene[Summon].add(creature)
        creature.power, creature.bond, creature.shares_battle = caster.power, casting, True
        creature.bodies = MINIONS_IN_A_GROUP if deed.minions else 1
        if isinstance(creature, Summon) and deed.career:
            creature.talents = choices.career_talents
            creature.spells = [
                key for key in castable_spells(scene, caster) if scene.catalogue.spells[key].type != "summons"
            ]
        made.append(creature)
    if place:
        bring_summons(scene, place)
    return made


def _add_as_enemy(scene: Scene, caster: Enemy, name: str, nature: Nature, ranks: int) -> Enemy:
    """Add an enemy's summons as an enemy that has a summons' numbers, so that only the GMs see them."""
    nature.defense = 5 * ranks
    nature.health = None if nature.role == Role.MINION else 20 * ranks
    nature.tests, nature.damage = Pool(2 * ranks, ranks), scene.catalogue.weapons["hand"].damage.plus(Pool(ranks))
    return scene[Enemy].add(Enemy(id=scene.new_id(), name=name, owner=caster.owner, nature=nature, ally=caster.ally))


def summons_of(scene: Scene, caster: int) -> list[Monster]:
    """Return the creatures that a caster has summoned, read-only."""
    return [each for each in scene.everyone() if isinstance(each, Monster) and each.bond and each.bond.caster == caster]


def summon_stats(scene: Scene, creature: Summon) -> SummonStats:
    return SummonStats(
        health=health(scene, creature).value,
        bodies=creature.bodies,
        defense=stat(scene, creature, Stat.DEFENSE).value,
        tests=pool_for(scene, creature, Check(skill=MELEE)).pool.as_rolled(),
        talents=[(entry.name, bool(entry.gm)) for _, entry in talents(scene.catalogue, creature)],
    )


def set_shares_battle(scene: Scene, caster_id: int, *, shares: bool) -> None:
    """Set whether a caster's summons act on the caster's Battle test, or make their own."""
    for creature in summons_of(scene, caster_id):
        editable = scene[Summon].get(creature.id) or scene[Enemy].get_or_create(creature.id)
        editable.shares_battle = shares
