"""Wounding and healing the bodies of a group of minions."""

from rules.model.creatures import Monster
from rules.model.events import MinionsFell
from rules.model.scene import Scene
from rules.modifiers.health import full_health, health, health_of_bodies


def wound_bodies(scene: Scene, group: Monster, amount: int, bodies: int) -> int:
    """Deal the amount to each of that many bodies, and return how many fell. None passes from one body to the next."""
    before = health_of_bodies(scene, group)
    after = [left - amount for left in before[:bodies] if left > amount] + before[bodies:]
    _store_bodies(scene, group, after)
    return len(before) - len(after)


def heal_bodies(scene: Scene, group: Monster, amount: int) -> int:
    """Heal the standing bodies and then the fallen, each in full before the next. Return how much was healed."""
    health_of_one, before = health(scene, group).value, health_of_bodies(scene, group)
    after = []
    for left in before + [0] * (group.bodies - len(before)):
        healed = min(amount, health_of_one - left)
        amount -= healed
        after.append(left + healed)
    _store_bodies(scene, group, sorted(filter(None, after)))
    return sum(after) - sum(before)


def recount_bodies(scene: Scene, group: Monster) -> int:
    """Bring a group up to date with a change in its Health, and return how many bodies that has felled."""
    standing, fallen_before = health_of_bodies(scene, group), group.fallen
    if (fallen_before, group.damage) == (group.bodies - len(standing), full_health(scene, group) - sum(standing)):
        return 0
    opened = scene.creature(group.id)
    if isinstance(opened, Monster):
        _store_bodies(scene, opened, standing)
    return group.bodies - len(standing) - fallen_before


def fall_report(group: Monster, fell: int) -> MinionsFell:
    """Return the event that says that so many of a group have just fallen."""
    return MinionsFell(who=group.mention, fell=fell, standing=group.bodies - group.fallen)


def _store_bodies(scene: Scene, group: Monster, standing: list[int]) -> None:
    """Record the Health that each standing body has left."""
    health_of_one = health(scene, group).value
    group.fallen, group.wounds = group.bodies - len(standing), [health_of_one - left for left in standing]
    group.damage = group.fallen * health_of_one + sum(group.wounds)
