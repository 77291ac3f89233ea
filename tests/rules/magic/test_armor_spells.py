"""Armor spells. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.combat.order import in_order
from rules.magic.maintaining import displaced_armor, displaced_spells, prefer_worn_armor
from rules.magic.preparing import prepare
from tests.support.coven import dice


@pytest.mark.parametrize("spell", ["Mage Armor", "Synchronicity", "Blur", "Bone Armor", "Radiant Mantle", "Barkskin"])
@pytest.mark.parametrize(("ranks", "kin", "bonus"), [(1, 0, 2), (3, 0, 4), (4, 2, 7)])
def test_ranks_and_prepared_spells_add_to_defense_and_reduction(fight, spell, ranks, kin, bonus):
    mara, _, _ = fight.gather(spell, kin=kin, spellcraft=ranks)
    assert fight.armor(mara) == (10, 0)
    fight.work(mara, spell)
    assert fight.armor(mara) == (10 + bonus, bonus)


@pytest.mark.parametrize(("kin", "reduction"), [(0, 5), (2, 9)])
def test_stoneskin_counts_prepared_spells_twice_for_reduction_alone(fight, kin, reduction):
    mara, _, _ = fight.gather("Stoneskin", kin=kin)
    fight.work(mara, "Stoneskin")
    assert fight.armor(mara) == (13, reduction)


@pytest.mark.parametrize(("kin", "defense"), [(0, 17), (2, 21)])
def test_fortify_armor_counts_itself_twice_and_adds_two_defense_for_each(fight, kin, defense):
    mara, _, bram = fight.gather("Fortify Armor", kin=kin)
    fight.work(mara, "Fortify Armor", bram)
    assert (fight.armor(bram), fight.armor(mara)) == ((defense, 3), (10, 0))


def test_fortify_armor_is_an_extra_spell_for_other_glyphs(fight):
    mara, _, bram = fight.gather("Fortify Health", "Fortify Armor")
    fight.work(mara, "Fortify Health", bram)
    assert fight.health(bram) == 40 + 30 + 20


def test_the_bonus_follows_the_prepared_spells_of_its_own_tradition(fight):
    mara, _, _ = fight.gather("Mage Armor", "Fireball", "Blink", fighting=False)
    mara.prepared = ["mage-armor", "fireball"]
    fight.work(mara, "Mage Armor")
    assert fight.armor(mara) == (14, 4)
    prepare(fight.scene, mara, ["blink"], by_gm=False)
    assert fight.armor(mara) == (15, 5)


def test_it_replaces_worn_armor_but_not_a_shield_while_it_lasts(fight):
    mara, _, _ = fight.gather("Mage Armor", strength=5)
    fight.equip(mara, "Full Plate")
    fight.equip(mara, "Small Shield")
    fight.work(mara, "Mage Armor")
    assert fight.armor(mara) == (10 + 4 + 2, 4)
    fight.stop(mara, "Mage Armor")
    assert fight.armor(mara) == (10 + 8 + 2, 10)


@pytest.mark.parametrize(("faces", "taken"), [(dice(4, 7, 6), 0), ([*dice(4, 7, 7), *dice(5, 9, 8)], 13)])
def test_it_turns_and_softens_real_blows(fight, faces, taken):
    mara, ogre, _ = fight.gather("Barkskin")
    fight.work(mara, "Barkskin")
    fight.strike(ogre, mara, *faces)
    assert mara.damage == taken


@pytest.mark.parametrize(
    ("spell", "check", "pool"),
    [
        ("Blur", {"skill": "stealth"}, "5k2"),
        ("Blur", {"skill": "command"}, "2k2"),
        ("Bone Armor", {"skill": "command"}, "5k2"),
        ("Bone Armor", {"skill": "stealth"}, "2k2"),
        ("Radiant Mantle", {"attribute": "strength", "contest": "opposed"}, "2k2+2"),
        ("Radiant Mantle", {"attribute": "strength", "contest": "resistance"}, "2k2"),
    ],
)
def test_bonuses_to_tests(fight, spell, check, pool):
    mara, _, _ = fight.gather(spell, kin=1)
    fight.work(mara, spell)
    assert fight.would_roll(mara, **check) == pool


def test_mage_armor_rerolls_one_die_against_magic(fight):
    mara, ogre, _ = fight.gather("Mage Armor", ogre={"power": 1})
    fight.work(mara, "Mage Armor")
    fight.work(ogre, "Read Thoughts", mara, faces=[6, 1, 4], answers=["emphasis"])
    assert (fight.last_roll(mara).throws[0].total, fight.on(mara)) == (10, ["Mage Armor"])
    assert fight.roll(mara, "willpower resist").rerolls == 0


def test_synchronicity_wins_a_tied_opposed_test(fight):
    mara, ogre, _ = fight.gather("Synchronicity", "Sleep")
    fight.work(mara, "Synchronicity")
    fight.work(mara, "Sleep", ogre, faces=[5, 4, *dice(4, 5, 5)])
    assert fight.on(ogre) == ["Asleep"]


def test_synchronicity_wins_a_tie_in_battle(fight):
    mara, _, _ = fight.gather("Synchronicity")
    fight.work(mara, "Synchronicity")
    fight.end_turns(3)
    for number in range(12):
        fight.test_battle(fight.adventurer(f"Rival {number}", owner=9100 + number), "focused", 15)
    fight.test_battle(mara, "focused", 15)
    assert in_order(fight.scene, fight.fight)[0].id == mara.id


def test_stoneskin_cannot_be_pushed(fight):
    mara, ogre, _ = fight.gather("Stoneskin", ogre={"power": 1, "tests": (4, 2)})
    fight.work(mara, "Stoneskin")
    fight.work(ogre, "Thunderwave")
    fight.strike(ogre, mara, *dice(4), *dice(2))
    assert fight.on(mara) == ["Stoneskin", "Knocked down"]


def test_worn_armor_and_an_armor_spell_displace_one_another(fight):
    scene, (mara, _, _) = fight.scene, fight.gather("Mage Armor")
    armor = fight.equip(mara, "Light Armor")
    fight.work(mara, "Mage Armor")
    assert (displaced_armor(scene, mara), displaced_spells(scene, mara)) == (armor, {})
    prefer_worn_armor(mara)
    assert displaced_armor(scene, mara) is None
    assert [timed.name for timed in displaced_spells(scene, mara).values()] == ["Mage Armor"]
