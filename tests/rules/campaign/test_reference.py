"""What is the book's and what is ours, as /rules tells it."""

import pytest

from rules.campaign.reference import articles, look_up


def article(game, text):
    return look_up(text, articles(game.scene, for_gm=True))[0]


@pytest.mark.parametrize("name", ["Longsword", "Chain Mail", "Buckler", "Tent", "Stealth (skill)"])
def test_our_values_are_marked(game, name):
    assert article(game, name).ruling


@pytest.mark.parametrize(
    "name", ["Hand Weapon", "Tower Shield", "Melee (skill)", "Battle (skill)", "Spellcraft (skill)"]
)
def test_the_books_values_are_not(game, name):
    assert article(game, name).ruling is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [("repair", "price TN"), ("identify a spell", "maker's Resistance TN"), ("unseen attacker", "had not noticed")],
)
def test_small_rules_can_be_found(game, text, answer):
    assert answer in article(game, text).text
