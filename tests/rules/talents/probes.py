"""Ways to see what a talent or an item has changed."""

import ast
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rules.checks.pools import read_check
from rules.combat.actions import allowed_actions
from rules.combat.creature_checks import pool_for
from rules.combat.hits import facts_for_damage
from rules.dice.notation import parse
from rules.model.fight import Combatant
from rules.model.roll import Roll
from rules.model.traits import Stat
from rules.modifiers.stats import stat


class Blow(NamedTuple):
    test: str
    total: int
    defense: int
    damage: str | None
    dealt: int


def dummy(fight, name="Ogre", result=5, **nature):
    """Unless told otherwise: Defense 5, Health 100, tests 4k2 and damage 5k2."""
    return fight.foe(name, result, **{"defense": 5, "health": 100} | nature)


@contextmanager
def showing(fight, face, first=()):
    """Faces for one act, however many dice it rolls."""
    yield [*first, *[face] * 99]
    fight.dice.queued.clear()


def strike(fight, attacker, target, *, weapon=None, spell=None, facts=(), first=()):
    """An attack whose dice show `first` and then sevens, and whose damage dice show fives."""
    before = target.damage
    with showing(fight, 7, first) as faces:
        if spell:
            fight.cast(attacker, spell, target, faces=faces)
        else:
            fight.attack(attacker, target, "", *faces, weapon=weapon)
    return land(fight, fight.attacks[-1], facts)._replace(dealt=target.damage - before)


def land(fight, attack, facts=()):
    """Roll fives for the damage, if it has hit. The facts must be among those that the table is asked."""
    made = attack.strikes[0]
    if fight.hit(attack):
        assert {*facts} <= {*facts_for_damage(fight.scene, attack)}
        attack.facts += facts
        with showing(fight, 5) as faces:
            fight.damage(attack, *faces)
    roll, aim = fight.scene[Roll].get_or_create(made.roll), made.aims[0]
    damage = str(made.pool) if made.damage else None
    return Blow(str(roll.pool), roll.throws[0].total, aim.defense, damage, (aim.amount or 0) - aim.reduction)


def pool(game, creature, what, **circumstances):
    """Anyone's pool for a test, with no dice thrown."""
    check = read_check(game.scene.catalogue, parse(what, game.scene.catalogue.vocabulary))
    return str(pool_for(game.scene, creature, check.model_copy(update=circumstances)).pool)


def numbers(game, creature):
    """Defense and damage reduction."""
    return tuple(stat(game.scene, creature, which).value for which in (Stat.DEFENSE, Stat.REDUCTION))


def allowed(fight, creature):
    return allowed_actions(fight.scene, fight.scene[Combatant].get_or_create(creature.id))


def next_round(fight, *order):
    """Finish this round, and begin one in which they are Focused and act in that order."""
    while fight.fight.acting:
        fight.end_turns()
    for place, creature in enumerate(order):
        with showing(fight, 5) as faces:
            fight.dice.will_show(*faces)
            fight.test_battle(creature, "focused", 50 - place)
    fight.begin()


def offered(fight):
    """The labels in the waiting prompt's menu."""
    return [label for _, label, _ in fight.prompt.options]


def named_in_tests(*files: Path):
    """Every string in the tests of these files, and in their tables."""
    nodes = (node for file in files for node in ast.parse(file.read_text(encoding="utf-8")).body)
    tests = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"))
    return {node.value for test in tests for node in ast.walk(test) if isinstance(node, ast.Constant)}
