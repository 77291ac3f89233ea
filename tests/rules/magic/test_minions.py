"""A group of minions is four bodies with 10 Health each."""

import pytest

from rules.character.wounds import heal_damage, take_damage
from rules.modifiers.health import health_of_bodies
from tests.support.coven import dice

FAILS = dice(4)


@pytest.fixture
def against_rats(fight):
    def gather(*spells, **ranks):
        mara, rats, _ = fight.gather(*spells, ogre={"role": "minion", "health": None}, **ranks)
        return mara, rats

    return gather


@pytest.mark.parametrize(
    ("faces", "resistance", "left"),
    [
        ([*dice(5, 10, 10), 5, 5], FAILS, []),
        ([*dice(5, 10, 10), 5, 5], dice(4, 9, 9), []),
        (dice(5, 9, 9), dice(4, 9, 9), [1, 1, 1, 1]),
    ],
)
def test_a_fireball_burns_every_body(fight, against_rats, faces, resistance, left):
    mara, rats = against_rats("Fireball")
    fight.work(mara, "Fireball", rats, faces=[*faces, *resistance])
    assert (health_of_bodies(fight.scene, rats), rats.felled) == (left, not left)
    assert ("4 fall, none left standing" in fight.said) == (not left)


def test_a_weak_shout_fells_only_the_wounded_body(fight, against_rats):
    mara, rats = against_rats("Shout")
    take_damage(fight.scene, rats, 6)
    fight.work(mara, "Shout", rats, faces=dice(5, 3, 2))
    assert health_of_bodies(fight.scene, rats) == [5, 5, 5]
    assert "1 falls, 3 left standing" in fight.said
    assert (heal_damage(fight.scene, rats, 17), health_of_bodies(fight.scene, rats)) == (17, [2, 10, 10, 10])


@pytest.mark.parametrize("damage", [dice(5), dice(5, 9, 9)])
def test_a_venomous_hit_fells_one_body_whether_by_the_blow_or_the_venom(fight, against_rats, damage):
    mara, rats = against_rats("Venomous Touch")
    fight.work(mara, "Venomous Touch")
    fight.strike(mara, rats, 9, 9, *damage)
    assert (health_of_bodies(fight.scene, rats), fight.on(rats)) == ([10, 10, 10], [])
    assert fight.said.count("1 falls, 3 left standing") == 1


def test_a_rune_of_frailty_fells_one_body(fight, against_rats):
    mara, rats = against_rats("Rune of Frailty")
    fight.work(mara, "Rune of Frailty", rats, faces=dice(5, 9, 9))
    assert health_of_bodies(fight.scene, rats) == [10, 10, 10]


def test_an_aura_lowers_the_health_of_all_and_its_end_raises_none_of_the_fallen(fight, against_rats):
    mara, rats = against_rats("Desecrate", spellcraft=1)
    for amount in (10, 6):
        take_damage(fight.scene, rats, amount)
    fight.work(mara, "Desecrate", rats)
    assert health_of_bodies(fight.scene, rats) == [5, 5]
    fight.stop(mara, "Desecrate")
    assert (health_of_bodies(fight.scene, rats), rats.damage) == ([10, 10], 20)


def test_a_cleave_takes_two_bodies_of_one_group(fight, against_rats):
    mara, rats = against_rats()
    fight.strike(mara, rats, 10, 10, 9, 9, *dice(5, 10, 9), 5, maneuvers="cleave", by_gm=True)
    assert health_of_bodies(fight.scene, rats) == [10, 10]
