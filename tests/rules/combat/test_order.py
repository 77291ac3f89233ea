import pytest

from rules.character.conditions import add_condition
from rules.checks.amending import invoke_chaos
from rules.combat import order
from rules.combat.battle import join, roll_battle
from rules.combat.enemies import EnemyGroup, add_enemies, enemy_pool
from rules.combat.turns import begin_round
from rules.errors import RuleError
from rules.model.traits import Stance, Stat
from rules.modifiers.stats import stat
from tests.support.game import GM, Game


def enter(game, character, *faces, stance=Stance.FOCUSED):
    game.dice.will_show(*faces)
    return roll_battle(game.scene, join(game.scene, game.fight, character, stance), stance)


def lineup(game, **results):
    """Adventurers whose 2k2 comes to the given results."""
    characters = {name: game.adventurer(name) for name in results}
    for name, total in results.items():
        enter(game, characters[name], total // 2, total - total // 2)
    return characters


def rest_of_round(game):
    names = []
    while game.fight.acting:
        names.append(game.scene.creature(game.fight.acting).name)
        order.next_turn(game.scene, game.fight)
    return "".join(names)


def test_turns_run_from_the_highest_result_and_then_a_new_round_asks_everyone(game):
    lineup(game, A=6, B=14, C=9)
    begin_round(game.scene, game.fight)
    assert rest_of_round(game) == "BCA"
    assert (game.fight.round, len(order.yet_to_roll(game.scene, game.fight))) == (2, 3)


@pytest.mark.parametrize("seed", range(8))
def test_an_adventurer_wins_a_tie_with_an_enemy(seed):
    game = Game(seed)
    game.dice.will_show(5, 5, 1, 1)
    add_enemies(game.scene, game.fight, GM.id, EnemyGroup("E", 0))
    lineup(game, A=10)
    begin_round(game.scene, game.fight)
    assert rest_of_round(game) == "AE"


def test_a_tie_between_adventurers_can_go_either_way():
    orders = set()
    for game in map(Game, range(12)):
        lineup(game, A=10, B=10)
        begin_round(game.scene, game.fight)
        orders.add(rest_of_round(game))
    assert orders == {"AB", "BA"}


def test_a_late_joiner_never_interrupts_and_is_never_skipped(game):
    lineup(game, A=14, B=10, C=6)
    begin_round(game.scene, game.fight)
    order.next_turn(game.scene, game.fight)
    lineup(game, H=18, L=8)
    assert rest_of_round(game) == "BHLC"


@pytest.mark.parametrize(("leaver", "rest"), [("A", "BC"), ("B", "C"), ("C", "B")])
def test_removing_anyone_keeps_the_order(game, leaver, rest):
    characters = lineup(game, A=14, B=10, C=6)
    begin_round(game.scene, game.fight)
    order.next_turn(game.scene, game.fight)
    order.take_out(game.scene, characters[leaver].id)
    assert rest_of_round(game) == rest


def test_those_who_are_down_are_passed_over_and_not_asked(game):
    characters = lineup(game, A=14, B=10, C=6)
    characters["B"].damage = 40
    begin_round(game.scene, game.fight)
    assert rest_of_round(game) == "AC"
    assert len(order.yet_to_roll(game.scene, game.fight)) == 2


def test_chaos_moves_a_place_until_the_first_turn_begins(game):
    lineup(game, A=10)
    mine, late = enter(game, game.adventurer("B"), 5, 1), enter(game, game.adventurer("C"), 1, 1)
    game.dice.will_show(9)
    invoke_chaos(game.scene, mine)
    begin_round(game.scene, game.fight)
    with pytest.raises(RuleError, match="settled"):
        invoke_chaos(game.scene, late)
    assert rest_of_round(game) == "BAC"


def test_an_affliction_lasts_for_one_battle_test(game):
    mara = game.adventurer()
    add_condition(game.scene, mara, "Surprised")
    assert enter(game, mara, 8, 7).throws[0].total == 5
    assert mara.afflictions == []


def test_a_stance_is_an_emphasis_of_battle(game):
    mara = game.adventurer(Battle=1)
    game.add(mara, "Evasive")
    assert enter(game, mara, 5, 4, 1, 9, stance=Stance.EVASIVE).throws[0].total == 14


@pytest.mark.parametrize(
    ("stance", "defense"), [("aggressive", 5), ("defensive", 12), ("evasive", 17), ("focused", 10)]
)
def test_a_stance_changes_defense_for_its_round(game, stance, defense):
    mara = game.adventurer(Battle=2)
    enter(game, mara, 8, 7, 1, 1, stance=Stance(stance))
    assert stat(game.scene, mara, Stat.DEFENSE).value == defense
    begin_round(game.scene, game.fight)
    rest_of_round(game)
    assert stat(game.scene, mara, Stat.DEFENSE).value == 10


def test_the_aggressive_stance_adds_a_die_to_attacks_alone(game):
    [ogre], _ = add_enemies(game.scene, game.fight, GM.id, EnemyGroup("Ogre", 1, stance=Stance.AGGRESSIVE))
    assert [str(enemy_pool(game.scene, ogre, kind)) for kind in ("attack", "test", "damage")] == ["7k3", "6k3", "5k3"]
