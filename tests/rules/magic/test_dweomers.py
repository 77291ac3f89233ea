"""Dweomers that do not heal. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.errors import RuleError
from tests.support.coven import dice

HAZARD = "It is against a natural hazard"


def test_detect_magic_adds_dice_to_spellcraft_while_prepared(fight):
    mara, ogre, _ = fight.gather("Detect Magic", "Disintegrate")
    assert (fight.pool(mara, "spellcraft"), fight.pool(mara, "lore")) == ("8k2", "2k2")
    fight.work(mara, "Disintegrate", ogre, faces=[*dice(8, 9, 9), *dice(4)])
    mara.prepared = ["disintegrate"]
    assert fight.pool(mara, "spellcraft") == "5k2"


def test_guidance_gives_affinity_on_tests_but_not_damage(fight):
    mara, ogre, bram = fight.gather("Guidance")
    fight.work(mara, "Guidance", bram)
    assert [fight.pool(bram, each) for each in ("stealth", "willpower", "battle")] == ["3k2"] * 3
    fight.strike(bram, ogre, *dice(3, 9, 9), *dice(5, 9, 8))
    assert (ogre.damage, fight.would_roll(mara, skill="stealth")) == (17, "2k2")


def test_scrying_leaves_the_body_defenseless(fight):
    mara, ogre, _ = fight.gather("Scrying")
    fight.work(mara, "Scrying")
    fight.strike(ogre, mara, *dice(4), *dice(5, 9, 8))
    assert mara.damage == 17
    with pytest.raises(RuleError, match="cannot act"):
        fight.attack(mara, ogre)
    fight.stop(mara, "Scrying")
    assert fight.defense(mara) == 10


@pytest.mark.parametrize(("kin", "pool"), [(0, "2k2+3"), (2, "2k2+9")])
def test_fortify_skill_adds_to_one_skill(fight, kin, pool):
    mara, _, bram = fight.gather("Fortify Skill", kin=kin)
    fight.work(mara, "Fortify Skill", bram, choice="Stealth")
    assert [fight.pool(bram, "stealth"), fight.pool(bram, "lore"), fight.pool(mara, "stealth")] == [pool, "2k2", "2k2"]


@pytest.mark.parametrize(("kin", "pool"), [(0, "2k2+5"), (2, "2k2+15")])
def test_glyph_of_freedom_adds_to_battle(fight, kin, pool):
    mara, _, bram = fight.gather("Glyph of Freedom", kin=kin)
    fight.work(mara, "Glyph of Freedom", bram)
    assert (fight.new_round()["Bram"], fight.pool(bram, "stealth")) == (pool, "2k2")


def test_glyph_of_freedom_cannot_be_held_or_pushed(fight):
    mara, ogre, bram = fight.gather("Glyph of Freedom", ogre={"power": 1})
    fight.work(mara, "Glyph of Freedom", bram)
    fight.work(ogre, "Rune of Binding", bram, faces=[*dice(6, 9, 9), 1, 1])
    fight.work(ogre, "Tangleroot", bram, faces=dice(2 + 2))
    fight.work(ogre, "Thunderwave")
    fight.strike(ogre, bram, *dice(6), 1, 1)
    assert fight.on(bram) == ["Glyph of Freedom", "Knocked down"]


@pytest.mark.parametrize(("ranks", "health"), [(1, 50), (3, 70)])
def test_false_life_adds_health(fight, ranks, health):
    mara, _, _ = fight.gather("False Life", spellcraft=ranks)
    assert fight.health(mara) == 40
    fight.work(mara, "False Life")
    assert fight.health(mara) == health


@pytest.mark.parametrize(("face", "left"), [(5, 1), (6, 0)])
def test_banishment_tests_willpower_plus_prepared_spells(fight, face, left):
    mara, ogre, _ = fight.gather("Banishment", kin=1, ogre={"power": 2})
    fight.work(ogre, "Summon Dire Beast")
    fight.work(mara, "Banishment", *fight.summons(ogre), faces=[7, face])
    roll = fight.last_roll(mara)
    assert (roll.title, str(roll.pool), roll.tn) == ("Willpower", "2k2+2", 15)
    assert (len(fight.summons(ogre)), len(fight.maintains(ogre))) == (left, left)


def test_banishment_does_nothing_to_what_was_not_summoned(fight):
    mara, ogre, _ = fight.gather("Banishment")
    fight.work(ogre, "Blink")
    fight.work(mara, "Banishment", ogre)
    assert (fight.on(ogre), "was not summoned" in fight.said) == (["Blink"], True)


def evoked(character):
    return [item.name.removeprefix("Evoked ") for item in character.gear if item.bond]


def test_miracle_keeps_one_item_for_each_rank(fight):
    mara, _, _ = fight.gather("Miracle", spellcraft=2, strength=5)
    for item in ("Tent", "Cauldron"):
        fight.work(mara, "Miracle", choice=item)
    with pytest.raises(RuleError, match="cannot be cast again"):
        fight.cast(mara, "Miracle", choice="Torches")
    assert evoked(mara) == ["Tent", "Cauldron"]
    fight.stop(mara, "Miracle")
    assert evoked(mara) == ["Cauldron"]


def test_miracle_makes_nothing_heavier_than_twice_the_ranks(fight):
    mara, _, _ = fight.gather("Miracle", spellcraft=2)
    with pytest.raises(RuleError, match="at most 4"):
        fight.cast(mara, "Miracle", choice="Horse Barding")
    fight.work(mara, "Miracle", choice="Ten Foot Ladder")
    assert evoked(mara) == ["Ten Foot Ladder"]


@pytest.mark.parametrize("who", ["mara", "bram"])
@pytest.mark.parametrize(
    ("test", "facts", "pool"),
    [
        ("dexterity", [HAZARD], "3k2"),
        ("survival", [HAZARD], "3k2"),
        ("survival", [], "2k2"),
        ("strength", [HAZARD], "2k2"),
    ],
)
def test_pass_without_trace_gives_the_party_affinity_against_hazards(fight, who, test, facts, pool):
    fight.gather("Pass without Trace", fighting=False)
    assert fight.pool(getattr(fight, who), test, *facts) == pool
