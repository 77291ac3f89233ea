"""Talents that loosen the limits on spells."""

import pytest

from rules.errors import RuleError
from rules.magic.maintaining import maintained
from rules.magic.preparing import prepare, set_aside
from rules.modifiers.prepared import prepared_spells
from tests.rules.talents.probes import dummy, showing, strike


@pytest.mark.parametrize(("talent", "test"), [("Eldritch Essence", "4k4"), ("Familiar", "2k2")])
def test_eldritch_essence_applies_two_augments(fight, talent, test):
    mara = fight.hero("Mara", "focused", 20, talent, "Precognition", "Glyph of Pain", Spellcraft=2)
    fight.cast(mara, "Precognition")
    fight.cast(mara, "Glyph of Pain")
    blow = strike(fight, mara, dummy(fight))
    assert (blow.test, blow.damage) == (test, "5k2+3")


def test_eldritch_essence_stops_at_two(fight):
    mara = fight.hero("Mara", "focused", 20, "Eldritch Essence", "Precognition", "Glyph of Pain", "Doom", Spellcraft=3)
    for spell in ("Precognition", "Glyph of Pain", "Doom"):
        fight.cast(mara, spell)
    blow = strike(fight, mara, dummy(fight))
    assert (blow.test, blow.damage) == ("2k2", "5k2+3")


def test_twin_spell_adds_one_target_to_an_attack_spell_only(fight):
    mara = fight.hero("Mara", "focused", 20, "Twin Spell", "Disintegrate", "Guidance", Spellcraft=2)
    foes = [dummy(fight, name) for name in ("Ogre", "Wolf", "Rat")]
    fight.cast(mara, "Disintegrate", *foes[:2], faces=[7] * 4)
    with showing(fight, 5) as faces:
        fight.damage(fight.attacks[-1], *faces)
    assert [each.damage for each in foes] == [15, 15, 0]
    with pytest.raises(RuleError, match="2 targets at most"):
        fight.cast(mara, "Disintegrate", *foes)
    with pytest.raises(RuleError, match="one target at most"):
        fight.cast(mara, "Guidance", *foes[:2])
    with pytest.raises(RuleError, match="one target"):
        fight.attack(mara, foes[:2])


def test_twin_spell_doubles_a_resisted_spell(fight):
    mara = fight.hero("Mara", "focused", 20, "Twin Spell", "Read Thoughts", Spellcraft=1)
    fight.cast(mara, "Read Thoughts", dummy(fight), dummy(fight, "Wolf"), faces=[1] * 4 + [9] * 4)
    assert "Ogre fails" in fight.said
    assert "Wolf passes" in fight.said


def test_a_familiar_maintains_a_second_casting_of_one_spell(fight):
    mara = fight.add(fight.adventurer(Spellcraft=2), "Familiar", "Guidance", "Haste")
    bram, cleo = fight.adventurer("Bram", owner=2), fight.adventurer("Cleo", owner=3)
    for spell, target in (("Guidance", mara), ("Guidance", bram), ("Haste", mara)):
        fight.cast(mara, spell, target)
    assert [fight.pool(each, "stealth") for each in (mara, bram, cleo)] == ["3k2", "3k2", "2k2"]
    for spell in ("Guidance", "Haste"):
        with pytest.raises(RuleError, match="cannot be cast again"):
            fight.cast(mara, spell, cleo)
    assert len(maintained(fight.scene, mara.id)) == 3


def test_a_spellbook_prepares_one_extra_spell_that_was_transcribed(fight):
    mara = fight.add(fight.adventurer(Spellcraft=1), "Spellbook", "Flight")
    for spell in ("Blink", "Haste"):
        fight.use(mara, "Spellbook", choice=spell)
    with pytest.raises(RuleError):
        fight.cast(mara, "Blink")
    prepare(fight.scene, mara, ["blink"], by_gm=False)
    fight.cast(mara, "Blink")
    assert (prepared_spells(fight.scene, mara), mara.spells) == (["flight", "blink"], ["flight"])
    with pytest.raises(RuleError, match="room for 0"):
        prepare(fight.scene, mara, ["haste"], by_gm=False)
    set_aside(fight.scene, mara, ["flight"], by_gm=False)
    with pytest.raises(RuleError, match="one extra place"):
        prepare(fight.scene, mara, ["haste"], by_gm=False)
