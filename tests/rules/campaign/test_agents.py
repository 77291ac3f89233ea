"""An Agent's talents, as its Power, role, origin and Asset change."""

import pytest

from rules.campaign.agents import edit_agent, enemy_groups_of, granted_talents, set_power_and_role
from rules.campaign.assets import add_asset, use_reactive_talent
from rules.campaign.challenges import create_challenge
from rules.campaign.generators import TableRoller, give_resurrection, resurrection_of, roll_monster
from rules.model.challenge import Agent
from rules.model.creatures import Nature
from rules.model.traits import Origin, Role
from tests.support.game import Game


def court_with(scene, key):
    court = create_challenge(scene, "Court", 2)
    add_asset(scene, court, key)
    return court


def of_role(scene, talents, role):
    return len({*talents} & {*scene.catalogue.role_talents[role]})


@pytest.mark.parametrize(("face", "strikers", "controllers"), [(1, 1, 1), (100, 2, 0)])
def test_an_aberrant_has_twice_its_power_in_talents(game, face, strikers, controllers):
    """A Striker, whose extra talents are a Controller's or a Striker's."""
    game.dice.will_show(50, 100, 1, 1, 1, 1, face, 1)
    agent = roll_monster(TableRoller(game.scene), 1, Origin.ABERRANT)
    first = [*agent.nature.talents]
    for power in (2, 6, 1):
        set_power_and_role(game.scene, agent, power, Role.STRIKER)
        counts = [of_role(game.scene, agent.nature.talents, role) for role in (Role.STRIKER, Role.CONTROLLER)]
        assert counts == [power * strikers, power * controllers]
    assert agent.nature.talents == first


def test_a_new_role_replaces_only_the_old_roles_talents(game):
    nature = Nature(role=Role.LEADER, origin=Origin.UNDEAD, talents=["disease-bearer", "vigor", "thorns"])
    set_power_and_role(game.scene, agent := Agent(name="Vex", power=1, nature=nature), 2, Role.STRIKER)
    kept, new = agent.nature.talents[:2], agent.nature.talents[2:]
    assert (kept, len(new), of_role(game.scene, new, Role.STRIKER)) == (["disease-bearer", "thorns"], 2, 2)


def test_a_leader_who_bears_disease_twice_over_loses_no_talent(game):
    nature = Nature(role=Role.LEADER, origin=Origin.UNDEAD, talents=["disease-bearer"])
    give_resurrection(TableRoller(game.scene), nature, "disease-bearer")
    assert (of_role(game.scene, nature.talents, Role.LEADER), resurrection_of(nature)) == (2, "disease-bearer")


@pytest.mark.parametrize("seed", range(5))
def test_a_coterie_shares_one_resurrection(seed):
    scene = Game(seed).scene
    court = court_with(scene, "undead-coterie")
    agents = [use_reactive_talent(scene, court, "undead-coterie").agent for _ in range(8)]
    edit_agent(scene, court, agents[0], "", "", Origin.UNDEAD)
    [shared] = {resurrection_of(each.nature) for each in agents}
    assert shared


def test_a_knight_keeps_the_same_extra_talents_and_gains_one_with_the_challenges_power(game):
    scene, knight = game.scene, Agent(name="Vex", power=1, nature=Nature(role=Role.DEFENDER, talents=["thorns"]))
    court = court_with(scene, "order-of-knights")
    first, again = (enemy_groups_of(scene, court, knight)[0].nature.talents for _ in range(2))
    assert (len({*first}), again, granted_talents(scene, court, knight)) == (1 + 2, first, first[1:])
    court.assets["order-of-knights"].neutralized = True
    assert (enemy_groups_of(scene, court, knight)[0].nature.talents, granted_talents(scene, court, knight)) == (
        ["thorns"],
        [],
    )
    court.assets["order-of-knights"].neutralized, court.power = False, 3
    *earlier, new = enemy_groups_of(scene, court, knight)[0].nature.talents
    assert (earlier, new in first) == (first, False)
