"""A GM's edits to a Challenge, and the tests that its Assets call for."""

import pytest

from rules.campaign import assets, record_sheet, sessions
from rules.campaign.challenges import create_challenge
from rules.errors import RuleError
from rules.model.traits import Stance


@pytest.fixture
def court(game):
    challenge = create_challenge(game.scene, "Court", 3)
    assets.add_asset(game.scene, challenge, "spy-network")
    return challenge


def save_agent(game, court, agent_id=None, name="Vex", asset="spy-network"):
    details = {"power": 2, "role": None, "stance": Stance.DEFENSIVE}
    return record_sheet.save_agent(game.scene, court, agent_id, name=name, asset=asset, **details)


def test_spies_are_eluded_at_ten_times_the_challenges_power(game, court):
    with pytest.raises(RuleError, match="Nobody here"):
        assets.call_test_against_spies(game.scene, court, "stealth")
    for number in range(11):
        game.adventurer(f"Hero {number}", owner=number + 1)
    asks = assets.call_test_against_spies(game.scene, court, "sleight-of-hand")
    assert [(ask.tn, len(ask.checks)) for ask in asks] == [(30, 10), (30, 1)]
    assert {check.skill for ask in asks for check in ask.checks.values()} == {"sleight-of-hand"}


def test_the_agents_of_a_removed_asset_stay(game, court):
    agent = save_agent(game, court)
    assert agent.asset == "spy-network"
    record_sheet.remove_asset(court, "spy-network")
    assert (court.assets, [*court.agents.values()], agent.asset) == ({}, [agent], None)
    with pytest.raises(RuleError, match="no longer has"):
        record_sheet.remove_asset(court, "spy-network")


def test_an_agent_is_added_changed_and_removed(game, court):
    save_agent(game, court)
    [agent_id] = court.agents
    agent = save_agent(game, court, agent_id, "Ysolde", "bank")
    assert (agent.name, agent.power, agent.stance, agent.asset) == ("Ysolde", 2, Stance.DEFENSIVE, None)
    assert (record_sheet.remove_agent(court, agent_id), court.agents) == (agent, {})


def test_a_neutralized_asset_is_not_active(court):
    record_sheet.set_party_in_reach(court, "spy-network", in_reach=True)
    assert court.active_assets["spy-network"].near
    record_sheet.set_neutralized(court, "spy-network", neutralized=True)
    assert not court.active_assets


def test_only_a_new_goal_is_no_longer_accomplished(game, court):
    court.goal, court.accomplished = "Steal the crown", True
    record_sheet.set_details(game.scene, court, "The Court", goal="Steal the crown")
    assert court.accomplished
    record_sheet.set_details(game.scene, court, "The Court", goal="Wear the crown")
    assert not court.accomplished


def test_ticks_are_erased_down_to_none(court):
    court.ticks = 1
    for _ in range(2):
        record_sheet.erase_tick(court)
        assert court.ticks == 0


def test_a_gm_corrects_attendance(game):
    party = [game.adventurer(), game.adventurer("Bram", owner=2)]
    sessions.correct_attendance(game.scene, party, {party[1].id})
    assert sessions.attendance(game.scene, []) == party[1:]
