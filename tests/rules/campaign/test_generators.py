"""The percentile tables, and what is made from them."""

import pytest

from rules.campaign import generators
from rules.campaign.random_challenge import random_challenge
from rules.content import load_catalogue
from rules.model.traits import Origin
from tests.support.game import Game

BOOK = load_catalogue()


@pytest.mark.parametrize("key", BOOK.tables)
def test_each_table_covers_1_to_100_exactly_once(key):
    assert [n for row in BOOK.tables[key].rows for n in range(row.low, row.high + 1)] == list(range(1, 101))


@pytest.mark.parametrize("keys", [list(BOOK.assets), *BOOK.role_talents.values()])
def test_the_assets_and_role_talents_share_the_hundred_equally(game, keys):
    game.dice.will_show(*range(1, 101))
    assert [generators.TableRoller(game.scene).evenly(keys) for _ in range(100)] == [
        key for key in keys for _ in range(100 // len(keys))
    ]


@pytest.mark.parametrize(
    ("key", "roll", "text"),
    [
        ("goal-person", 46, "Hermit"),
        ("goal-person", 47, "Hunter"),
        ("goal-place", 20, "Crypt"),
        ("goal-thing", 100, "Wreck"),
        ("family", 61, "Peasants"),
        ("tactics", 25, "Aggressive"),
        ("tactics", 26, "Defensive"),
        ("disposition", 61, "Focused"),
        ("power-offset", 96, "5"),
        ("emotion", 51, "Humiliation"),
        ("profession", 50, "Infantry"),
        ("sway", 15, "Glory helps"),
    ],
)
def test_rows_from_the_book(key, roll, text):
    assert BOOK.tables[key].at(roll) == text


@pytest.mark.parametrize(
    ("section", "faces", "name"),
    [
        ("merits", (81, 100, 17), "Silent"),
        ("flaws", (80,), "Zealot"),
        ("talents", (36,), "Fighting Challenge"),
        ("talents", (51,), "Armor of Faith"),
    ],
)
def test_tables_of_eighty_roll_again_above_it(game, section, faces, name):
    game.dice.will_show(*faces)
    assert generators.roll_entry(generators.TableRoller(game.scene), section).name == name


def test_the_books_example_of_an_agent(game):
    """A Power 3 Challenge: 13 is below, and 56 is by one."""
    game.dice.will_show(1, 1, 13, 56, 30, 1, 1, 100)
    agent = generators.roll_agent(generators.TableRoller(game.scene), 3)
    assert (agent.power, agent.nature.role, agent.nature.talents) == (2, "defender", ["challenge", "winnowing"])


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("power", range(1, 7))
def test_a_random_challenge_is_complete(seed, power):
    scene = Game(seed).scene
    made = random_challenge(scene, power)
    signs = {sign.text for sign in made.signs}
    assert all((made.location, made.goal, made.success, made.failure, made.agents, made.assets))
    assert len(set(made.obstacles)) == power
    assert 1 + power <= len(signs) <= 1 + 2 * power
    assert all(signs & {*BOOK.assets[key].signs} for key in made.assets)


@pytest.mark.parametrize("seed", range(10))
def test_an_undead_has_a_resurrection_besides_its_role_talents(seed):
    roller = generators.TableRoller(Game(seed).scene)
    undead = generators.roll_monster(roller, 5, Origin.UNDEAD)
    others = {*undead.nature.talents} - {generators.resurrection_of(undead.nature)}
    assert generators.resurrection_of(undead.nature) in ("disease-bearer", "dead-nerves", "immortal")
    assert len(others & {*BOOK.role_talents[undead.nature.role]}) == len(others) == undead.power
    assert "Undead Resurrection" in roller.house


def test_two_flaws_are_different_ones(game):
    game.dice.will_show(1, 1, 1, 61, 16, 16, 17)
    assert "Flaw: Slow. Flaw: Small." in generators.roll_person(generators.TableRoller(game.scene)).agent.about
