"""Enemies, allies and hazards: making them, keeping them, and their nerve."""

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
from rules.model.fight import Fight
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
    """By default one creature, which for minions is four."""
    stance: Stance = Stance.FOCUSED
    surprised: bool = False
    battle: Literal["group", "each", "fixed"] = "group"
    ally: bool = False
    place: int | None = None
    """Makes it a hazard, which always acts at this Battle result."""


def power_of_hit_dice(hit_dice: float) -> int:
    if not 0 < hit_dice <= 1000:
        raise RuleError("Hit Dice must be above 0.", Hint.ADD_ENEMY_WITH_HIT_DICE)
    return bisect_right(_LEAST_HIT_DICE, hit_dice)


def resistance_tn(power: int) -> int:
    return 5 + 5 * power


def check_power(scene: Scene, power: int) -> int:
    return within(power, 0, len(scene.catalogue.enemies) - 1, "An enemy's Power", _EXAMPLE)


def with_overrides(nature: Nature, **given: Any) -> Nature:
    """That nature, with whatever is given in place of its own. Pools come as text."""
    changes = {name: value for name, value in given.items() if value is not None}
    for name, value in changes.items():
        if name in ("tests", "damage"):
            changes[name] = parse_pool(value, Hint.ADD_ENEMY_WITH_POOL.with_values(name))
        elif isinstance(value, int):
            within(
                value,
                int(name == "health"),
                FLAT_LIMIT,
                name.capitalize(),
                Hint.ADD_ENEMY_WITH_NUMBER.with_values(name),
            )
    return nature.model_copy(update=changes)


def read_talents(scene: Scene, text: str) -> list[str]:
    options = [Keyed(entry.name, key) for key, entry in scene.catalogue.monster_talents.items()]
    found = pick_several(text, options, "monster talent", Hint.ADD_ENEMY_WITH_TALENTS)
    within(len(found), 1, TALENT_LIMIT, "The number of talents", _EXAMPLE)
    return [each.key for each in found]


def bestiary_entry_named(scene: Scene, name: str) -> BestiaryEntry | None:
    return next((beast for beast in scene[BestiaryEntry] if fold(beast.name) == fold(name)), None)


def save_to_bestiary(scene: Scene, band: EnemyGroup) -> None:
    name = clean(band.name, "A name", _EXAMPLE)
    old = bestiary_entry_named(scene, name)
    if not old and len(list(scene[BestiaryEntry])) >= BESTIARY_LIMIT:
        raise RuleError(f"The bestiary holds {BESTIARY_LIMIT} entries.", Hint.REMOVE_FROM_BESTIARY)
    scene[BestiaryEntry].add(
        BestiaryEntry(id=old.id if old else scene.new_id(), name=name, power=band.power, nature=band.nature)
    )


def add_enemies(scene: Scene, fight: Fight, owner: int, band: EnemyGroup) -> tuple[list[Enemy], list[Roll]]:
    """Put a band into the fight, with its Battle tests for this round."""
    name, power = clean(band.name, "A name", _EXAMPLE), check_power(scene, band.power)
    bodies = MINIONS_IN_A_GROUP if band.nature.role == Role.MINION else 1
    size = within(bodies if band.size is None else band.size, 1, COMBATANT_LIMIT, "The count", _EXAMPLE)
    counts = [min(bodies, size - start) for start in range(0, size, bodies)]
    names = unused_names(name, (creature.name for creature in scene.creatures()), len(counts))
    fixed = 10 + 5 * power if band.battle == "fixed" else None
    if band.place is not None:
        fixed = within(band.place, -100, FLAT_LIMIT, "A hazard's place", Hint.ADD_HAZARD)
    enemies, places = [], []
    for number, (free, count) in enumerate(zip(names, counts, strict=True)):
        enemy = Enemy(
            id=scene.new_id(), name=free, owner=owner, power=power, nature=band.nature, bodies=count, ally=band.ally
        )
        enemy.hazard, enemy.afflictions = band.place is not None, ["surprised"] * band.surprised
        enemies.append(scene[Enemy].add(enemy))
        places.append(join(scene, fight, enemy, band.stance))
        places[-1].fixed, places[-1].standing = fixed, band.stance if enemy.hazard else None
        if band.battle != "each" and len(counts) > 1:
            places[-1].group = enemies[number - number % GROUP_LIMIT].id
    return enemies, roll_all(scene, places)


def enemy_pool(scene: Scene, enemy: Monster, kind: Literal["test", "attack", "damage"]) -> Pool:
    if kind == "damage":
        return damage_of(scene, enemy, CLAWS).pool.as_rolled()
    return pool_for(scene, enemy, Check(attack=kind == "attack")).pool.as_rolled()


def check_morale(scene: Scene, fight: Fight, only: Enemy | None = None) -> list[Roll]:
    """One test for each enemy or group still standing, against the party's highest Power."""
    combatants = scene.combatants(fight)
    tn = resistance_tn(
        max((each.power for c in combatants if (each := scene[Character].read_or_none(c.id))), default=1)
    )
    able = [
        c
        for c in combatants
        if is_foe(scene, c.id) and can_act(scene, c) and not scene[Enemy].get_or_create(c.id).hazard
    ]
    testers = (
        [only]
        if only
        else [scene[Enemy].get_or_create(key) for key in {c.group or c.id: c.id for c in reversed(able)}.values()][::-1]
    )
    if not testers:
        raise RuleError("No enemy is standing.", Hint.SHOW_FIGHT)
    return [roll_check(scene, enemy, Check(skill="etiquette", emphasis="Morale"), tn=tn) for enemy in testers]


def edit_enemy(scene: Scene, enemy: Enemy, power: int | None, **numbers: int | str | None) -> None:
    """Change the Power and numbers that are given. A felled enemy rises if its Health is now above its damage."""
    if power is not None:
        enemy.power = check_power(scene, power)
    enemy.nature = with_overrides(enemy.nature, **numbers)
    if enemy.damage < full_health(scene, enemy):
        enemy.felled = False


def will_rise_again(scene: Scene, enemy: Enemy) -> bool:
    """Return whether an enemy is down but cannot be destroyed, and so heals in time."""
    return bool(immunity(scene, enemy, "destruction")) and state(scene, enemy) == State.DOWN


def remove_from_bestiary(scene: Scene, name: str) -> BestiaryEntry:
    """Delete the bestiary's entry of that name, and return it."""
    entry = pick(name, scene[BestiaryEntry], "bestiary entry", Hint.LIST_BESTIARY)
    scene[BestiaryEntry].remove(entry.id)
    return entry
