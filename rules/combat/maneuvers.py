"""What the maneuvers that are chosen for an attack come to, before it is declared."""

from rules.combat.attacks import tn_raises
from rules.model.catalogue import Catalogue, Maneuver
from rules.model.creatures import Creature
from rules.model.gear import Item
from rules.model.scene import Scene


def make_an_attack(catalogue: Catalogue, maneuvers: list[str]) -> bool:
    """Return whether the maneuvers are added to an attack, rather than being one action of their own."""
    return len(maneuvers) > 1 or bool(catalogue.maneuvers[maneuvers[0]].tn)


def stacked_tn(maneuver: Maneuver, times: int) -> int:
    """Return what a maneuver adds to an attack's TN when it is taken that many times."""
    return (maneuver.tn or 0) * times


def raised_tn(scene: Scene, attacker: Creature, weapon: Item, maneuvers: list[str]) -> int:
    """Return what the maneuvers add to an attack's TN, less whatever eases them for this attacker."""
    return max(0, sum(modifier.pool.flat for modifier in tn_raises(scene, attacker, weapon, maneuvers)))
