"""Preparing, maintaining and ending spells. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.combat import order
from rules.errors import RuleError
from rules.magic.maintaining import maintained, prefer
from rules.magic.preparing import prepare, set_aside
from tests.support.coven import dice


def test_as_many_spells_are_prepared_as_there_are_ranks(fight):
    mara, _, _ = fight.gather("Blink", "Blur", "Doom", spellcraft=2, fighting=False)
    with pytest.raises(RuleError, match="has not prepared Doom"):
        fight.cast(mara, "Doom")
    with pytest.raises(RuleError, match="can prepare 2"):
        prepare(fight.scene, mara, ["doom"], by_gm=False)
    set_aside(fight.scene, mara, ["blur"], by_gm=False)
    prepare(fight.scene, mara, ["doom"], by_gm=False)
    fight.work(mara, "Doom")
    assert fight.maintains(mara) == ["Doom"]


@pytest.mark.parametrize(
    ("older", "newer", "check", "pools"),
    [
        ("Danger Sense", "Haste", {"skill": "battle"}, ("4k4", "2k2+20")),
        ("Blur", "Bone Armor", {"skill": "stealth"}, ("5k2", "2k2")),
        ("Guidance", "Glyph of Freedom", {"skill": "battle"}, ("3k2", "2k2+5")),
        ("Precognition", "Doom", {"skill": "melee", "attack": True}, ("3k3", "2k2")),
    ],
    ids=["warding", "armor", "dweomer", "augment"],
)
def test_one_spell_of_each_type_counts(fight, older, newer, check, pools):
    mara, _, _ = fight.gather(older, newer)
    fight.work(mara, older)
    fight.work(mara, newer)
    assert (fight.maintains(mara), fight.would_roll(mara, **check)) == ([older, newer], pools[1])
    prefer(mara, maintained(fight.scene, mara.id)[0].id)
    assert fight.would_roll(mara, **check) == pools[0]
    fight.stop(mara, older)
    assert fight.would_roll(mara, **check) == pools[1]


def test_different_types_and_different_bearers_all_count(fight):
    spells = ["Danger Sense", "Blur", "Guidance", "Doom"]
    mara, _, bram = fight.gather(*spells, "Haste", spellcraft=5)
    for spell in spells:
        fight.work(mara, spell)
    fight.work(mara, "Haste", bram)
    assert (fight.on(mara), fight.on(bram), fight.would_roll(mara, skill="battle")) == (spells, ["Haste"], "5k4")


def test_a_caster_has_one_summons(fight):
    mara, _, _ = fight.gather("Phantom Steed", "Bind Elemental")
    fight.work(mara, "Phantom Steed")
    with pytest.raises(RuleError, match="one summons at a time"):
        fight.cast(mara, "Bind Elemental")


@pytest.mark.parametrize(
    ("spell", "target", "faces"),
    [
        ("Blink", "mara", []),
        ("Blur", "mara", []),
        ("Doom", "mara", []),
        ("Flight", "mara", []),
        ("Phantom Steed", "mara", []),
        ("Guidance", "bram", []),
        ("Bestow Curse", "ogre", dice(4)),
    ],
)
def test_it_cannot_be_cast_again_until_stopped(fight, spell, target, faces):
    mara, _, _ = fight.gather(spell)
    target = getattr(fight, target)
    fight.work(mara, spell, target, faces=faces)
    with pytest.raises(RuleError, match="cannot be cast again"):
        fight.cast(mara, spell, target)
    fight.stop(mara, spell)
    fight.work(mara, spell, target, faces=faces)
    assert fight.maintains(mara) == [spell]


def test_casting_an_aura_again_only_moves_it(fight):
    mara, ogre, bram = fight.gather("Consecrate")
    fight.work(mara, "Consecrate", bram)
    fight.work(mara, "Consecrate", ogre)
    assert [*map(fight.health, (mara, ogre, bram))] == [55, 115, 40]
    assert (fight.maintains(mara), fight.place(mara).actions) == (["Consecrate"], 1)


@pytest.mark.parametrize("ending", ["stopped", "set aside", "death"])
def test_all_that_was_granted_goes(fight, ending):
    spells = ["Consecrate", "Fortify Armor", "Bestow Curse", "Phantom Steed", "Miracle"]
    mara, ogre, bram = fight.gather(*spells, spellcraft=5)
    fight.work(mara, "Consecrate", bram)
    fight.work(mara, "Fortify Armor", bram)
    fight.work(mara, "Bestow Curse", ogre, faces=dice(4))
    fight.work(mara, "Phantom Steed")
    fight.work(mara, "Miracle", choice="Torches")
    assert (fight.maintains(mara), fight.health(bram), fight.armor(bram)) == (spells, 65, (19, 5))
    if ending == "stopped":
        for spell in spells:
            fight.stop(mara, spell)
    elif ending == "set aside":
        set_aside(fight.scene, mara, mara.spells, by_gm=True)
        fight.finish()
    else:
        mara.damage, mara.conditions = 64, ["Cold"]
        fight.damage(fight.attack(bram, mara, "", 9, 9), *dice(5), 9)
        assert fight.maintains(mara) == spells
        fight.settle("They die")
    assert (fight.health(bram), fight.armor(bram), fight.summons(mara)) == (40, (10, 0), [])
    assert [*mara.effects, *ogre.effects, *bram.effects] == []
    assert [item.name for item in mara.gear] == ["Longsword"]


def test_an_enemys_spells_end_when_it_is_down(fight):
    _, ogre, bram = fight.gather(ogre={"power": 1, "defense": 15, "health": 10})
    fight.work(ogre, "Desecrate", bram)
    fight.work(ogre, "Summon Dire Beast")
    assert fight.health(bram) == 35
    fight.strike(bram, ogre, 9, 9, *dice(5, 9, 8))
    assert (fight.health(bram), fight.summons(ogre)) == (40, [])


def test_losing_extra_health_can_fell_its_bearer(fight):
    mara, _, _ = fight.gather("False Life")
    fight.work(mara, "False Life")
    mara.damage = 45
    with fight.showing(1):
        fight.stop(mara, "False Life")
    assert mara.felled


def test_a_spell_outlasts_sleep_the_fight_and_the_day(fight):
    mara, ogre, _ = fight.gather("Mage Armor")
    fight.work(mara, "Mage Armor")
    fight.work(ogre, "Sleep", mara, faces=[*dice(4, 9, 9), 1, 1])
    assert fight.on(mara) == ["Mage Armor", "Asleep"]
    order.end(fight.scene, fight.fight)
    fight.pass_days(3)
    assert (fight.on(mara), fight.armor(mara)) == (["Mage Armor"], (14, 4))


@pytest.mark.parametrize(
    ("spell", "faces", "damage", "effects"),
    [
        ("Guidance", [], 20, ["Guidance"]),
        ("Cure Wounds", dice(5, 7, 6), 20 - 13, []),
        ("Recitation of Order", dice(5, 7, 6), 20 - 13 - 6, []),
        ("Flame Strike", [*dice(5, 7, 6), *dice(4, 4, 3), 5], 20 + 7 + 5, []),
        ("Eldritch Blast", [*dice(5, 7, 6), *dice(4, 4)], 20 + 4, []),
        ("Call Lightning", [*dice(5, 7, 6), *dice(4)], 20 + 3, ["Call Lightning"]),
        ("Earthquake", [*dice(3, 4), 1, 1], 20 + 4, []),
    ],
)
def test_outside_a_fight_the_next_turn_is_at_once(fight, spell, faces, damage, effects):
    mara, _, bram = fight.gather(spell, fighting=False)
    bram.damage = 20
    fight.work(mara, spell, bram, faces=faces)
    assert (bram.damage, fight.on(bram), mara.effects) == (damage, effects, [])
    assert fight.place(mara) is None
