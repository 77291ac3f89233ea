import pytest

from rules.combat.enemies import EnemyGroup, add_enemies, enemy_pool
from rules.dice.notation import parse_pool
from rules.model.creatures import Nature
from rules.model.traits import Role, Stat, State
from rules.modifiers.health import bodies_standing
from rules.modifiers.stats import stat
from tests.support.game import GM
from tests.support.wounds import take_typed_damage


def enemy(game, power, role=None):
    [made], _ = add_enemies(game.scene, game.fight, GM.id, EnemyGroup("Foe", power, Nature(role=role)))
    return made


def printed(text):
    return parse_pool(text, "").as_rolled()


def test_a_power_one_enemy_rolls_6k3(game):
    assert str(enemy_pool(game.scene, enemy(game, 1), "test")) == "6k3"


@pytest.mark.parametrize(
    ("power", "controller", "defense", "reduction", "leader", "striker"),
    [
        (1, "7k3", 25, 5, 40, "6k3"),
        (2, "9k4", 30, 10, 60, "8k3"),
        (3, "11k5", 35, 15, 80, "9k4"),
        (4, "11k7", 40, 20, 100, "11k4"),
        (5, "11k9", 45, 25, 120, "10k6"),
        (6, "11k10+5", 50, 30, 140, "10k7"),
    ],
)
def test_the_roles_give_the_books_printed_tables(game, power, controller, defense, reduction, leader, striker):
    scene, defender = game.scene, enemy(game, power, Role.DEFENDER)
    assert enemy_pool(scene, enemy(game, power, Role.CONTROLLER), "test") == printed(controller)
    assert (stat(scene, defender, Stat.DEFENSE).value, stat(scene, defender, Stat.REDUCTION).value) == (
        defense,
        reduction,
    )
    assert stat(scene, enemy(game, power, Role.LEADER), Stat.HEALTH).value == leader
    assert enemy_pool(scene, enemy(game, power, Role.STRIKER), "damage") == printed(striker)


def test_reduction_comes_off_each_hit_and_never_heals(game):
    defender = enemy(game, 2, Role.DEFENDER)
    assert [take_typed_damage(game.scene, defender, amount).applied for amount in ("25", "4")] == [15, 0]
    assert take_typed_damage(game.scene, defender, "4", reduce=False).applied == 4


def test_minions_act_in_fours_and_fall_one_at_a_time(game):
    added, _ = add_enemies(game.scene, game.fight, GM.id, EnemyGroup("Rat", 3, Nature(role=Role.MINION), 6))
    assert [(rat.name, rat.bodies) for rat in added] == [("Rat 1", 4), ("Rat 2", 2)]
    pair = added[1]
    take_typed_damage(game.scene, pair, "35")
    assert bodies_standing(game.scene, pair) == 1
    assert [take_typed_damage(game.scene, pair, amount).state for amount in ("9", "1")] == [State.BLOODIED, State.DOWN]
