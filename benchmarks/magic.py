"""Loading the catalogue, and what spells cost in the rules, from stored JSON to the changes to store."""

import subprocess
import sys
from collections import defaultdict
from functools import partial
from statistics import median
from timeit import repeat

from benchmarks.sheets import scene_of
from rules.character import creation, roster
from rules.combat import battle
from rules.combat.enemies import EnemyGroup, add_enemies
from rules.engine import runner
from rules.model.creatures import Enemy
from rules.model.fight import Fight
from rules.model.scene import Caller
from rules.model.steps import CastStep
from rules.model.traits import Stance

_LOAD = "from rules.content import load_catalogue as l; import timeit; print(timeit.timeit(l, number=1) * 1000)"


def fight(enemies):
    scene, stored = scene_of({}), defaultdict(dict)
    place = scene[Fight].get_or_create(1)
    for user in range(6):
        hero = roster.create(scene, user, f"Hero {user}", 3)
        creation.make_at_random(scene, hero, None if user else "sorcerer")
        battle.roll_all(scene, [battle.join(scene, place, hero, Stance.FOCUSED)])
    add_enemies(scene, place, 99, EnemyGroup("Foe", 3, size=enemies, battle="each"))
    for change in scene.changes():
        stored[change.kind][change.id] = change.after
    return stored


def cast(stored, spell, most):
    scene = scene_of(stored)
    targets = [each.id for each in scene[Enemy].read_all()][:most]
    step = CastStep(user=0, actor=scene.active(0).id, key=f"spell.{spell}", targets=targets, by_gm=True)
    for action, prompt in runner.start(scene, [step]).waiting:
        runner.respond(scene, Caller(0, "", is_gm=True), action, action.step_id, next(iter(prompt.choices)))
    runner.aftermath(scene)
    return scene.changes()


def rows():
    yield ["Work", "6 against 2, ms", "6 against 34, ms"]
    fights = [fight(2), fight(34)]
    for name, spell, most in (
        ("Mage Armor", "mage-armor", 0),
        ("Magic Missile", "magic-missile", 1),
        ("Fireball, at up to 25", "fireball", 25),
    ):
        times = (min(repeat(partial(cast, each, spell, most), number=5, repeat=5)) / 5 * 1000 for each in fights)
        yield [name, *(f"{time:.1f}" for time in times)]
    loads = (float(subprocess.check_output([sys.executable, "-c", _LOAD])) for _ in range(7))
    yield ["Loading the catalogue, once a process", f"{median(loads):.0f}", ""]
