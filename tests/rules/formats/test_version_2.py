"""Release 1.0.0 kept one total of damage for a group of minions, which felled its bodies one after another."""

import pytest

from rules.formats.versions.version_2 import ToVersion2


def converted(kind, *, bodies, damage, health=None, felled=False):
    document = {"bodies": bodies, "damage": damage, "felled": felled, "nature": {"health": health}}
    ToVersion2().rewrite(kind, document)
    return document


@pytest.mark.parametrize("kind", ["enemy", "summon"])
@pytest.mark.parametrize(
    ("health", "damage", "fallen", "wound"),
    [(None, 0, 0, 0), (None, 9, 0, 9), (None, 10, 1, 0), (None, 27, 2, 7), (None, 60, 4, 0), (6, 15, 2, 3)],
)
def test_a_groups_damage_becomes_fallen_bodies_and_one_wound(kind, health, damage, fallen, wound):
    group = converted(kind, bodies=4, damage=damage, health=health)
    assert (group["fallen"], group["wounds"], group["damage"]) == (fallen, [wound], damage)


def test_a_felled_group_has_nobody_standing_whatever_its_damage():
    assert converted("enemy", bodies=4, damage=12, felled=True)["fallen"] == 4


def test_a_single_enemy_gets_no_bodies():
    assert not {"fallen", "wounds"} & converted("enemy", bodies=1, damage=25).keys()
