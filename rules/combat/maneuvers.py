"""The maneuvers that are added to an attack: reading a typed list, and what they do to its TN and targets."""

import re
from collections import Counter

from rules.dice.pool import Pool
from rules.errors import within
from rules.hints import Hint
from rules.model.catalogue import Catalogue, Maneuver
from rules.model.creatures import Creature
from rules.model.gear import Item
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.model.traits import Stat
from rules.modifiers.circumstances import Situation
from rules.modifiers.stats import stat
from rules.names import TEXT_LIMIT, clean, pick_key

STACK_LIMIT = 10


def find_maneuver(catalogue: Catalogue, text: str) -> str:
    """Return the key of the maneuver that the text names."""
    return pick_key(text, catalogue.maneuvers.items(), "maneuver", Hint.ATTACK_WITH_MANEUVERS)


def read_maneuvers(catalogue: Catalogue, text: str) -> list[str]:
    """Return the keys in a typed list such as “feint, increased damage x2”, once for each time."""
    keys = []
    for part in re.split(
        r"[;+&]|,(?! ?large)| and ",
        clean(text, "The maneuvers", Hint.ATTACK_WITH_MANEUVERS, TEXT_LIMIT).strip(" ,."),
        flags=re.IGNORECASE,
    ):
        name, times = re.fullmatch(r"(.*?)(?: ?[x×]? ?(\d+))?", part.strip(), re.IGNORECASE).groups()  # type: ignore[union-attr]
        key = find_maneuver(catalogue, name)
        keys += [key] * within(int(times or 1), 1, STACK_LIMIT, "A maneuver's count", Hint.ATTACK_WITH_MANEUVERS)
    return keys


def tn_raises(scene: Scene, attacker: Creature, weapon: Item, maneuvers: list[str]) -> list[Modifier]:
    """Return what each maneuver adds to an attack's TN, and then what the attacker's effects take from that."""
    raises = []
    for key, times in Counter(maneuvers).items():
        maneuver = scene.catalogue.maneuvers[key]
        label = f"{maneuver.name} ×{times}" if times > 1 else maneuver.name
        raises.append(Modifier(label, Pool(flat=stacked_tn(maneuver, times))))
    situation = Situation(test=weapon.skill, emphasis=weapon.emphasis)
    for which, times in ((Stat.MANEUVERS, min(1, len(raises))), (Stat.EACH_MANEUVER, len(raises))):
        eased = stat(scene, attacker, which, situation=situation).modifiers if times else []
        raises += (Modifier(modifier.label, Pool().plus(modifier.pool, -times)) for modifier in eased)
    return raises


def targets_each(scene: Scene, maneuvers: list[str]) -> int:
    """Return how many targets one strike has with these maneuvers."""
    return max((scene.catalogue.maneuvers[key].targets for key in maneuvers), default=1)


def make_an_attack(catalogue: Catalogue, maneuvers: list[str]) -> bool:
    """Return whether the maneuvers are added to an attack, rather than being one action of their own."""
    return len(maneuvers) > 1 or bool(catalogue.maneuvers[maneuvers[0]].tn)


def stacked_tn(maneuver: Maneuver, times: int) -> int:
    """Return what a maneuver adds to an attack's TN when it is taken that many times."""
    return (maneuver.tn or 0) * times


def raised_tn(scene: Scene, attacker: Creature, weapon: Item, maneuvers: list[str]) -> int:
    """Return what the maneuvers add to an attack's TN, less whatever eases them for this attacker."""
    return max(0, sum(modifier.pool.flat for modifier in tn_raises(scene, attacker, weapon, maneuvers)))
