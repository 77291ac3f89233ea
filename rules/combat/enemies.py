"""Enemies, made from Power and role."""

from typing import NamedTuple

from rules.checks.pools import check_title, read_check
from rules.checks.rolling import cast, new_roll, roll_typed
from rules.combat.battle import COMBATANT_LIMIT, join, roll_battle
from rules.dice.notation import Request
from rules.dice.pool import Pool
from rules.errors import RuleError, within
from rules.model.creatures import Enemy
from rules.model.effects import RollKind
from rules.model.fight import Fight
from rules.model.roll import Roll, modified
from rules.model.scene import Caller, Scene
from rules.model.traits import Role, Stance
from rules.modifiers.rolls import influence
from rules.modifiers.sources import Situation
from rules.names import clean, unused

MINIONS_IN_A_GROUP = 4
_EXAMPLE = "/fight add name:Bandit power:1 count:3"


class Band(NamedTuple):
    """Enemies of one kind, as the GM asks for them."""

    name: str
    power: int = 1
    role: Role | None = None
    size: int | None = None
    """By default one creature, which for minions is four."""
    stance: Stance = Stance.FOCUSED
    surprised: bool = False


def add_enemies(scene: Scene, fight: Fight, owner: int, band: Band) -> list[tuple[Enemy, Roll]]:
    """Put a band into the fight, each with its Battle test for this round."""
    name = clean(band.name, "A name", _EXAMPLE)
    within(band.power, 0, len(scene.catalogue.enemies) - 1, "An enemy's Power", _EXAMPLE)
    group = MINIONS_IN_A_GROUP if band.role == Role.MINION else 1
    size = within(group if band.size is None else band.size, 1, COMBATANT_LIMIT, "The count", _EXAMPLE)
    groups = [min(group, size - start) for start in range(0, size, group)]
    names = unused(name, (creature.name for creature in scene.creatures()), len(groups))
    added = []
    for free, bodies in zip(names, groups, strict=True):
        enemy = Enemy(id=scene.new_id(), name=free, owner=owner, power=band.power, role=band.role, bodies=bodies)
        enemy.afflictions = ["surprised"] * band.surprised
        combatant = join(scene, fight, scene[Enemy].add(enemy), band.stance)
        added.append((enemy, roll_battle(scene, combatant, band.stance)))
    return added


def enemy_pool(scene: Scene, enemy: Enemy, kind: RollKind) -> Pool:
    base = scene.catalogue.enemies[enemy.power]
    pool = base.damage if kind == "damage" else base.tests
    return modified(pool, influence(scene, enemy, Situation(kind)).modifiers).as_rolled()


def roll_for_enemy(scene: Scene, enemy: Enemy, request: Request) -> Roll:
    """Any named test uses the enemy's one pool, which is secret. A typed pool is as open as its roller makes it."""
    if request.order:
        raise RuleError("Only adventurers Invoke Order.", f"/roll stealth who:{enemy.name}")
    if not request.names:
        return roll_typed(scene, Caller(enemy.owner, enemy.name, is_gm=True), enemy, request)
    check, roll = read_check(scene.catalogue, request), new_roll(scene, enemy, enemy.owner)
    roll.title, roll.label, roll.tn = check_title(scene.catalogue, check), request.label, request.tn
    roll.base, roll.basis = scene.catalogue.enemies[enemy.power].tests, f"Power {enemy.power}"
    cast(scene, roll, influence(scene, enemy, Situation("test", check.skill), check.bonus), times=request.times)
    return roll
