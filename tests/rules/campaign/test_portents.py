import pytest

from rules.campaign.challenges import create_challenge, end_challenge, set_power, set_signs
from rules.campaign.portents import choose_option, fulfil_sign, is_full
from rules.character import roster
from rules.errors import RuleError
from rules.model.challenge import Challenge, Option

OPTIONS = (Option.OBSTACLE, Option.OBSTACLE, Option.ASSET, Option.AGENT)


def fill(game, challenge):
    signs = 0
    while not is_full(game.scene, challenge):
        fulfil_sign(game.scene, challenge, None)
        signs += 1
    return signs


def spend(game, challenge, option, **how):
    fill(game, challenge)
    return choose_option(game.scene, challenge, option, challenge.fill_id, **how)


def test_a_sign_gives_a_box_to_each_players_active_character(game):
    benched, mara, retired = game.adventurer("Old"), game.adventurer("Mara"), game.adventurer("Gone", owner=2)
    roster.retire(game.scene, retired)
    fulfil_sign(game.scene, create_challenge(game.scene, "Court", 1), None)
    assert [c.reputation for c in (benched, mara, retired)] == [(1, 0), (1, 1), (1, 0)]


def test_the_last_option_raises_power_and_crosses_out_another_box(game):
    court = create_challenge(game.scene, "Court", 3)
    assert fill(game, court) == 7
    assert [spend(game, court, option).power_rose for option in OPTIONS] == [False, False, False, True]
    assert (court.power, len(court.obstacles), court.used) == (4, 3 - 2 + 1, [])
    assert fill(game, court) == 6


def test_power_stops_at_six(game):
    court = create_challenge(game.scene, "Court", 6)
    for option in OPTIONS:
        spend(game, court, option)
    assert (court.power, court.used) == (6, [])


def test_an_option_is_chosen_once(game):
    court = create_challenge(game.scene, "Court", 6)
    spend(game, court, Option.AGENT)
    with pytest.raises(RuleError):
        spend(game, court, Option.AGENT)


def test_the_goal_needs_every_obstacle_gone(game):
    court = create_challenge(game.scene, "Court", 1)
    with pytest.raises(RuleError, match="Goal"):
        spend(game, court, Option.OBSTACLE, which="goal")
    spend(game, court, Option.OBSTACLE)
    spend(game, court, Option.OBSTACLE, which="goal")
    assert court.accomplished


def test_defeat_pays_the_original_power(game):
    court = create_challenge(game.scene, "Court", 2)
    for option in OPTIONS:
        spend(game, court, option)
    mara = game.adventurer(Reputation=5)
    end_challenge(game.scene, court, defeated=True)
    assert mara.reputation == (5, 2)


def test_power_set_by_hand_has_an_obstacle_for_each_rank(game):
    court = create_challenge(game.scene, "Court", 2)
    court.obstacles = ["No money", "No friends"]
    set_power(court, 5)
    assert len(court.obstacles) == 5
    set_power(court, 1)
    assert court.obstacles == ["No money", "No friends"]


def test_a_sign_that_is_listed_twice_keeps_its_first_place_and_spelling():
    challenge = Challenge.model_construct(signs=[])
    set_signs(challenge, ["A bell tolls", "A ship burns", "a bell tolls"])
    assert [sign.text for sign in challenge.signs] == ["A bell tolls", "A ship burns"]
