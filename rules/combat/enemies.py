"""Enemies, allies and hazards: adding them to a fight, saving them in the bestiary, and testing their morale."""

from bisect import bisect_right
from typing import Any, Literal, NamedTuple

from rules.combat.battle import COMBATANT_LIMIT, join, roll_all
from rules.combat.creature_checks import pool_for, roll_check
from rules.combat.order import can_act
from rules.dice.notation import FLAT_LIMIT, parse_pool
from rules.dice.pool import Pool
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.checks import Check
from rules.model.creatures import BestiaryEntry, Character, Enemy, Monster, Nature
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import Role, Stance, State
from rules.modifiers.applicable import immunity
from rules.modifiers.health import full_health, state
from rules.modifiers.sources import is_foe
from rules.modifiers.weapons import MELEE, RANGED, damage_of
from rules.names import Keyed, clean, fold, pick, pick_several, unused_names

MINIONS_IN_A_GROUP = 4
GROUP_LIMIT = 10
TALENT_LIMIT = 15
BESTIARY_LIMIT = 200
CLAWS = Item(name="Melee", weapon="hand", skill=MELEE)
MISSILES = Item(name="Ranged", weapon="hand", skill=RANGED)
"""An enemy's two ways to attack."""

_LEAST_HIT_DICE = (1, 3, 5, 8, 11, 14)
_EXAMPLE = Hint.ADD_SEVERAL_ENEMIES


class EnemyGroup(NamedTuple):
    """Enemies of one kind, as the GM asks for them."""

    name: str
    power: int = 1
    nature: Nature = Nature()
    size: int | None = None
    """How many there are. By default one, or four minions."""
    stance: Stance = Stance.FOCUSED
    surprised: bool = False
    battle: Literal["group", "each", "fixed"] = "group"
    """Whether they share one Battle test, make one each, or take a fixed result from their Power."""
    ally: bool = False
    place: int | None = None
    """Makes it a hazard, which always acts at this Battle result."""


def power_of_hit_dice(hit_dice: float) -> int:
    """Return the Power of a monster from another game, given its Hit Dice."""
    if not 0 < hit_dice <= 1000:
        raise RuleError("Hit Dice must be above 0.", Hint.ADD_ENEMY_WITH_HIT_DICE)
    return bisect_right(_LEAST_HIT_DICE, hit_dice)


def resistance_tn(power: int) -> int:
    """Return the TN to resist a creature of that Power."""
    return 5 + 5 * power


def check_power(scene: Scene, power: int) -> int:
    """Return an enemy's Power unchanged, or refuse one that the book has no numbers for."""
    return within(power, 0, len(scene.catalogue.enemies) - 1, "An enemy's Power", _EXAMPLE)


def with_overrides(nature: Nature, **given: Any) -> Nature:
    """Return a copy of a nature with each given value that is not None in place of its own. Pools come as text."""
    changes = {name: value for name, value in given.items() if value is not None}
    for name, value in changes.items():
        if name in ("tests", "damage"):
            changes[name] = parse_pool(value, Hint.ADD_ENEMY_WITH_POOL.with_values(name))
        elif isinstance(value, int):
            least = 1 if name == "health" else 0
            within(value, least, FLAT_LIMIT, name.capitalize(), Hint.ADD_ENEMY_WITH_NUMBER.with_values(name))
    return nature.model_copy(update=changes)


def read_talents(scene: Scene, text: str) -> list[str]:
    """Return the keys of the monster talents in a typed list."""
    options = [Keyed(entry.name, key) for key, entry in scene.catalogue.monster_talents.items()]
    picked = pick_several(text, options, "monster talent", Hint.ADD_ENEMY_WITH_TALENTS)
    within(len(picked), 1, TALENT_LIMIT, "The number of talents", _EXAMPLE)
    return [talent.key for talent in picked]


def bestiary_entry_named(scene: Scene, name: str) -> BestiaryEntry | None:
    return next((entry for entry in scene[BestiaryEntry] if fold(entry.name) == fold(name)), None)


def save_to_bestiary(scene: Scene, group: EnemyGroup) -> None:
    """Save a kind of enemy in the bestiary, in place of any entry with the same name."""
    name = clean(group.name, "A name", _EXAMPLE)
    old = bestiary_entry_named(scene, name)
    if not old and len(list(scene[BestiaryEntry])) >= BESTIARY_LIMIT:
        raise RuleError(f"The bestiary holds {BESTIARY_LIMIT} entries.", Hint.REMOVE_FROM_BESTIARY)
    scene[BestiaryEntry].add(
        BestiaryEntry(id=old.id if old else scene.new_id(), name=name, power=group.power, nature=group.nature)
    )


def add_enemies(scene: Scene, fight: Fight, owner: int, group: EnemyGroup) -> tuple[list[Enemy], list[Roll]]:
    """Add a group of enemies to the fight, and return them with their Battle tests for this round."""
    name, power = clean(group.name, "A name", _EXAMPLE), check_power(scene, group.power)
    bodies = MINIONS_IN_A_GROUP if group.nature.role == Role.MINION else 1
    size = within(bodies if group.size is None else group.size, 1, COMBATANT_LIMIT, "The count", _EXAMPLE)
    counts = [min(bodies, size - start) for start in range(0, size, bodies)]
    names = unused_names(name, (creature.name for creature in scene.creatures()), len(counts))
    fixed = 10 + 5 * power if group.battle == "fixed" else None
    if group.place is not None:
        fixed = within(group.place, -100, FLAT_LIMIT, "A hazard's place", Hint.ADD_HAZARD)
    enemies, places = [], []
    for number, (free_name, count) in enumerate(zip(names, counts, strict=True)):
        enemy = Enemy(
            id=scene.new_id(),
            name=free_name,
            owner=owner,
            power=power,
            nature=group.nature,
            bodies=count,
            ally=group.ally,
        )
        enemy.hazard = group.place is not None
        if group.surprised:
            enemy.afflictions = ["surprised"]
        enemies.append(scene[Enemy].add(enemy))
        places.append(join(scene, fight, enemy, group.stance))
        places[-1].fixed = fixed
        places[-1].standing = group.stance if enemy.hazard else None
        if group.battle != "each" and len(counts) > 1:
            places[-1].group = enemies[number - number % GROUP_LIMIT].id
    return enemies, roll_all(scene, places)


def enemy_pool(scene: Scene, enemy: Monster, kind: Literal["test", "attack", "damage"]) -> Pool:
    """Return the pool that a monster rolls for tests, attacks or damage, with its modifiers."""
    if kind == "damage":
        return damage_of(scene, enemy, CLAWS).pool.as_rolled()
    return pool_for(scene, enemy, Check(attack=kind == "attack")).pool.as_rolled()


def check_morale(scene: Scene, fight: Fight, only: Enemy | None = None) -> list[Roll]:
    """Test the morale of one enemy, or of each enemy or group still standing, against the party's highest Power."""
    combatants = scene.combatants(fight)
    characters = filter(None, (scene[Character].read_or_none(combatant.id) for combatant in combatants))
    tn = resistance_tn(max((character.power for character in characters), default=1))
    testers = [only] if only else _one_foe_of_each_group(scene, combatants)
    if not testers:
        raise RuleError("No enemy is standing.", Hint.SHOW_FIGHT)
    return [roll_check(scene, enemy, Check(skill="etiquette", emphasis="Morale"), tn=tn) for enemy in testers]


def _one_foe_of_each_group(scene: Scene, combatants: list[Combatant]) -> list[Enemy]:
    """Return the first foe who can act from each group, in the order of the groups' last members."""
    firsts: dict[int, Enemy] = {}
    for combatant in combatants:
        if is_foe(scene, combatant.id) and can_act(scene, combatant):
            enemy, group = scene[Enemy].get_or_create(combatant.id), combatant.group or combatant.id
            if not enemy.hazard:
                firsts[group] = firsts.pop(group, enemy)
    return [*firsts.values()]


def edit_enemy(scene: Scene, enemy: Enemy, power: int | None, **numbers: int | str | None) -> None:
    """Change the Power and numbers that are given. A felled enemy rises if its Health is now above its damage."""
    if power is not None:
        enemy.power = check_power(scene, power)
    enemy.nature = with_overrides(enemy.nature, **numbers)
    if enemy.fallen < enemy.bodies and enemy.damage < full_health(scene, enemy):
        enemy.felled = False


def will_rise_again(scene: Scene, enemy: Enemy) -> bool:
    """Return whether an enemy is down but cannot be destroyed, and so heals in time."""
    return bool(immunity(scene, enemy, "destruction")) and state(scene, enemy) == State.DOWN


def remove_from_bestiary(scene: Scene, name: str) -> BestiaryEntry:
    """Delete the bestiary's entry of that name, and return it."""
    entry = pick(name, scene[BestiaryEntry], "bestiary entry", Hint.LIST_BESTIARY)
    scene[BestiaryEntry].remove(entry.id)
    return entry
