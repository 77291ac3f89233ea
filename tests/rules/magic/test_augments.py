"""Augment spells. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.errors import RuleError
from tests.support.coven import dice
from tests.support.wounds import heal_typed_amount

DEALS_17, MISSES = [9, 9, *dice(5, 9, 8)], [1, 1]
FAILS, PASSES = dice(4, 5, 4), dice(4, 5, 5)


@pytest.fixture
def augmented(fight):
    def augmented(spell, **how):
        mara, ogre, bram = fight.gather(spell, "Magic Missile", **how)
        fight.work(mara, spell)
        return mara, ogre, bram

    return augmented


@pytest.mark.parametrize(
    ("spell", "attribute", "effects"),
    [
        ("Grease", "Dexterity", ["Greased"]),
        ("Cause Fear", "Willpower", ["Frightened"]),
        ("Geas", "Willpower", ["Under Geas"]),
    ],
)
def test_each_hit_with_weapon_or_spell_calls_for_a_test(fight, augmented, spell, attribute, effects):
    mara, ogre, _ = augmented(spell)
    fight.strike(mara, ogre, *MISSES)
    fight.strike(mara, ogre, *DEALS_17, *PASSES)
    assert (fight.last_roll(ogre).title, fight.on(ogre)) == (attribute, [])
    fight.work(mara, "Magic Missile", ogre, faces=[*dice(3), *FAILS])
    assert fight.on(ogre) == effects


@pytest.mark.parametrize(("spell", "battle", "other"), [("Grease", "4k2-6", "4k2-6"), ("Cause Fear", "4k2-5", "4k2")])
def test_a_penalty_lasts_through_the_casters_next_turn(fight, augmented, spell, battle, other):
    mara, ogre, _ = augmented(spell)
    fight.strike(mara, ogre, *DEALS_17, *FAILS)
    assert (fight.new_round()["Ogre"], fight.would_roll(ogre, attack=True)) == (battle, other)
    assert ogre.effects
    fight.end_turns()
    assert (ogre.effects, fight.maintains(mara)) == ([], [spell])


@pytest.mark.parametrize(("theirs", "rolled"), [(29, 4), (30, 3), (31, 3)])
def test_precognition_doubles_against_a_lower_battle_result(fight, augmented, theirs, rolled):
    mara, _, _ = augmented("Precognition")
    fight.strike(mara, fight.foe("Wolf", theirs), *dice(rolled))
    assert str(fight.last_roll(mara).pool) == f"{rolled}k{rolled}"
    assert fight.would_roll(mara, skill="stealth") == "2k2"


@pytest.mark.parametrize(("test", "effects"), [(FAILS, ["Knocked down", "Pushed away"]), (PASSES, [])])
def test_thunderwave_needs_no_hit(fight, augmented, test, effects):
    mara, ogre, _ = augmented("Thunderwave")
    fight.strike(mara, ogre, *MISSES, *test)
    assert (fight.last_roll(ogre).title, fight.on(ogre)) == ("Strength", effects)


@pytest.mark.parametrize(("kin", "extra"), [(0, 3), (2, 9)])
def test_glyph_of_pain_adds_to_its_bearers_weapons(fight, kin, extra):
    mara, ogre, bram = fight.gather("Glyph of Pain", kin=kin)
    fight.work(mara, "Glyph of Pain", bram)
    fight.strike(bram, ogre, *DEALS_17)
    fight.strike(mara, ogre, *DEALS_17)
    assert ogre.damage == 17 + extra + 17


@pytest.mark.parametrize(("spell", "faces"), [("Magic Missile", dice(3, 7)), ("Shout", dice(5, 4, 3))])
def test_glyph_of_pain_adds_to_spells(fight, spell, faces):
    mara, ogre, _ = fight.gather("Glyph of Pain", spell)
    fight.work(mara, "Glyph of Pain")
    fight.work(mara, spell, ogre, faces=faces)
    assert ogre.damage == 7 + 3


def test_doom_adds_to_all_damage_through_the_casters_next_turn(fight, augmented):
    mara, ogre, bram = augmented("Doom", ogre={"health": 200})
    fight.strike(mara, ogre, *MISSES)
    fight.strike(mara, ogre, *DEALS_17)
    fight.strike(bram, ogre, *DEALS_17, 4)
    fight.new_round()
    fight.strike(bram, ogre, *DEALS_17, 6)
    fight.end_turns()
    fight.strike(bram, ogre, *DEALS_17)
    assert ogre.damage == 4 * 17 + 4 + 6


def test_geas_compels_an_attack_on_its_caster_for_one_turn(fight, augmented):
    mara, ogre, bram = augmented("Geas")
    fight.strike(mara, ogre, *DEALS_17, *FAILS)
    fight.strike(mara, ogre, *DEALS_17, *PASSES)
    fight.end_turns()
    with pytest.raises(RuleError, match="must attack Mara"):
        fight.attack(ogre, bram)
    assert fight.strike(ogre, mara, *dice(4)).notes == []
    fight.end_turns()
    assert ogre.effects == []


def test_geas_ends_when_someone_else_deals_damage(fight, augmented):
    mara, ogre, bram = augmented("Geas")
    fight.strike(mara, ogre, *DEALS_17, *FAILS)
    fight.strike(bram, ogre, *DEALS_17)
    assert (ogre.effects, fight.maintains(mara)) == ([], ["Geas"])


@pytest.mark.parametrize("cure", ["healing", "a day"])
def test_venomous_touch_needs_damage_and_lasts_until_cured(fight, augmented, cure):
    mara, ogre, _ = augmented("Venomous Touch", ogre={"reduction": 5})
    fight.strike(mara, ogre, 9, 9, *dice(5))
    assert fight.health(ogre) == 100
    fight.strike(mara, ogre, *DEALS_17)
    fight.new_round()
    fight.new_round()
    assert fight.health(ogre) == 90
    if cure == "healing":
        heal_typed_amount(fight.scene, ogre, "1")
    else:
        fight.pass_days(1)
    assert fight.health(ogre) == 100


@pytest.mark.parametrize(("spell", "faces"), [("Magic Missile", dice(3, 7)), ("Shout", dice(5, 4, 3))])
def test_venomous_touch_works_through_spells(fight, spell, faces):
    mara, ogre, _ = fight.gather("Venomous Touch", spell)
    fight.work(mara, "Venomous Touch")
    fight.work(mara, spell, ogre, faces=faces)
    assert (ogre.damage, fight.health(ogre)) == (7, 90)


def test_geas_restrains_spells_that_skip_defense(fight, augmented):
    mara, ogre, bram = augmented("Geas")
    fight.strike(mara, ogre, *DEALS_17, *FAILS)
    for spell in ("Recall Pain", "Shout"):
        with pytest.raises(RuleError, match="must attack Mara"):
            fight.cast(ogre, spell, bram)
    fight.work(ogre, "Shout", mara, bram, faces=dice(4, 4, 3))
    assert (mara.damage, bram.damage) == (7, 7)


def test_an_augment_follows_a_spell_that_skips_defense(fight):
    mara, ogre, bram = fight.gather("Doom", "Shout")
    fight.work(mara, "Doom")
    fight.work(mara, "Shout", ogre, faces=dice(5, 4, 3))
    fight.strike(bram, ogre, *DEALS_17, 4)
    assert ogre.damage == 7 + 17 + 4


def test_cause_fear_asks_whether_the_target_of_a_ranged_hit_is_close(fight, augmented):
    mara, ogre, _ = augmented("Cause Fear")
    fight.work(mara, "Magic Missile", ogre, faces=dice(3), answers=["No"])
    assert ogre.effects == []


@pytest.mark.parametrize(
    ("spell", "test", "left"),
    [("Venomous Touch", [], ["Envenomed"]), ("Thunderwave", FAILS, ["Knocked down", "Pushed away"])],
)
def test_a_poison_or_a_fall_outlasts_the_spell(fight, augmented, spell, test, left):
    mara, ogre, _ = augmented(spell)
    fight.strike(mara, ogre, 9, 9, *test, *dice(5, 9, 8))
    fight.stop(mara, spell)
    assert fight.on(ogre) == left


def test_dispelling_a_victim_leaves_the_augment_on_its_caster(fight, augmented):
    mara, ogre, _ = augmented("Grease")
    fight.strike(mara, ogre, *DEALS_17, *FAILS)
    fight.work(ogre, "Dispel Magic", ogre, faces=dice(4, 9, 9))
    assert (ogre.effects, fight.maintains(mara)) == ([], ["Grease"])
