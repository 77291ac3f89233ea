"""Attack spells that are not rolled against Defense, where other entries bear on them."""

import pytest

from rules.character.conditions import add_condition
from rules.errors import RuleError
from tests.support.coven import dice


def slow_roll(fight, caster, target):
    fight.cast(caster, "Slow", target)
    return fight.last_roll(caster)


@pytest.mark.parametrize(("faces", "slowed"), [((7, 7), False), ((8, 7), True)])
def test_slow_needs_15_against_power_2(fight, faces, slowed):
    mara, ogre, _ = fight.gather("Slow", ogre={"power": 2})
    fight.work(mara, "Slow", ogre, faces=dice(5, *faces))
    assert (fight.on(ogre) == ["Slowed"], "shrugs off Slow" in fight.said) == (slowed, not slowed)


def test_nines_explode_against_the_censured(fight):
    mara, ogre, bram = fight.gather("Shout")
    fight.add(mara, "Irrefutable Censure")
    fight.use(mara, "Irrefutable Censure", ogre)
    fight.work(mara, "Shout", ogre, bram, faces=[*dice(5, 9, 2), 4])
    assert ogre.damage == 15


def test_a_curse_hinders_a_spell_at_whoever_laid_it(fight):
    mara, ogre, _ = fight.gather("Bestow Curse")
    fight.work(mara, "Bestow Curse", ogre, faces=dice(4))
    assert str(slow_roll(fight, ogre, mara).pool) == "4k2-15"


@pytest.mark.parametrize("talent", ["Divine Impetus", "Squad Tactics"])
def test_talents_that_ignore_conditions_on_attacks_do_so(fight, talent):
    mara, ogre, _ = fight.gather("Slow")
    add_condition(fight.scene, fight.add(mara, talent), "Tired")
    assert str(slow_roll(fight, mara, ogre).pool) == "5k2"


def test_precognition_adds_2k2_against_a_slower_target(fight):
    mara, ogre, _ = fight.gather("Slow", "Precognition")
    fight.work(mara, "Precognition")
    assert str(slow_roll(fight, mara, ogre).pool) == "7k4"


@pytest.mark.parametrize("maneuver", ["cleave", "knockdown", "increased-damage", "feint", "taunt"])
def test_a_weapons_maneuver_does_not_go_with_a_spell(fight, maneuver):
    mara, ogre, bram = fight.gather("Disintegrate")
    targets = [ogre, bram] if maneuver == "cleave" else [ogre]
    with pytest.raises(RuleError, match="needs a weapon"):
        fight.cast(mara, "Disintegrate", *targets, maneuvers=[maneuver])


@pytest.mark.parametrize(("willpower", "stopped"), [(dice(4), True), (dice(4, 9, 9), False)])
def test_an_antilife_shell_answers_a_touch(fight, willpower, stopped):
    mara, ogre, _ = fight.gather("Antilife Shell")
    fight.work(mara, "Antilife Shell")
    fight.cast(ogre, "Sleep", mara, faces=willpower)
    assert ("stops the attack on Mara" in fight.said, bool(ogre.damage)) == (stopped, not stopped)
    assert (fight.prompt is None) == stopped


def test_a_circle_of_protection_stops_a_demons_touch(fight):
    mara, ogre, bram = fight.gather("Circle of Protection", ogre={"origin": "demon"})
    fight.work(mara, "Circle of Protection", bram)
    fight.work(ogre, "Baleful Polymorph", bram)
    assert fight.on(bram) == ["Circle of Protection"]


def test_a_glyph_of_freedom_lifts_a_hold(fight):
    mara, ogre, bram = fight.gather("Glyph of Freedom")
    fight.work(ogre, "Rune of Binding", bram, faces=[*dice(4, 9, 9), 1, 1])
    assert fight.on(bram) == ["Bound in place"]
    fight.work(mara, "Glyph of Freedom", bram)
    assert fight.on(bram) == ["Glyph of Freedom"]
