"""Each computable spec, with values worked out from the specs' text."""

import pytest

from rules.errors import RuleError
from rules.morashtar.effects import EFFECTS, effect_numbers
from rules.morashtar.power import Outcome, Power
from rules.morashtar.specs import all_specs, find_specs


def rolled(level=10, aces=2, outcome="success"):
    return Power(level, aces, successes=5, total=37, outcome=Outcome(outcome))


@pytest.mark.parametrize(
    ("levels", "tier", "plain", "on_a_crit"),
    [
        ((1, 8), "Brief", "3 turns", "3 turns"),
        ((9, 16), "Temporary", "3 hours", "3 hours"),
        ((17, 24), "Lasting", "5 days", "5 weeks"),
        ((25, 32), "Long Term", "5 months", "5 years"),
        ((33, 40), "Called", "37 years, or permanent", "37 years, or permanent"),
    ],
)
def test_durations_at_both_ends_of_each_tier(levels, tier, plain, on_a_crit):
    for level in levels:
        assert rolled(level).duration[:2] == (tier, plain)
        assert rolled(level, outcome="crit").duration[:2] == (tier, on_a_crit)


def test_stamina():
    costs = {1: 1, 3: 1, 4: 2, 28: 10, 30: 10, 31: 7, 35: 7, 36: 8, 40: 8}
    assert {level: rolled(level).stamina for level in costs} == costs


def test_targets_area_and_range():
    assert (rolled().targets, rolled(aces=0).targets, rolled().yards, rolled().long_range_feet) == (3, 1, 5, 50)


@pytest.mark.parametrize(
    ("aces", "outcome", "fails", "backlash"),
    [
        (1, "success", False, 0),
        (1, "crit", False, 0),
        (0, "success", True, 1),
        (0, "crit", True, 1),
        (3, "failure", True, 1),
        (3, "botch", True, 2),
    ],
)
def test_formulation_and_backlash(aces, outcome, fails, backlash):
    power = rolled(aces=aces, outcome=outcome)
    assert (power.misfires, power.backlash) == (fails, backlash)


CASES = [
    ("Aggravated", None, ["for 3 turns"]),
    ("Fire", None, ["for 3 turns"]),
    ("Electrical", None, ["for 3 turns", "-3 AR"]),
    ("Ice", None, ["for 3 turns", "dexterity -2", "If movement reaches 0", "+10 damage", "50%"]),
    ("Ice", 2, ["Movement 2 → 0", "Frozen for 2 turns"]),
    ("Haste", 1, ["HB +2", "AR +2", "Movement +5"]),
    ("Haste", 4, ["HB +4", "AR +2"]),
    ("Drain stamina, HP or a physical check", 6, ["6 → 4"]),
    ("Drain a mental or ethical check", 6, ["6 → 5"]),
    ("Drain life", None, ["-1 called level", "takes -2"]),
    ("Check gain", 10, ["+3", "10 → 13"]),
    ("Physical check loss", 7, ["7 → 4"]),
    ("Mental or ethical check loss", 9, ["9 → 6"]),
    ("Mental or ethical check loss", 7, ["7 → 5"]),
    ("Mental or ethical check loss", 3, ["3 → 3"]),
    ("Set a check", None, ["4d6"]),
    ("Boost levels", 7, ["+2 levels", "3 turns", "7 → 9"]),
    ("Bestow resistance", 20, ["+5%", "20 → 25"]),
    ("Bestow resistance, improved", None, ["+10%"]),
    ("Bypass resistance", 50, ["50% → 13%"]),
    ("Bypass resistance", 20, ["20% → 0%"]),
    ("Bypass immunity", None, ["200% → 163%"]),
    ("Anti-factor", 40, ["by 37", "40 → 3"]),
    ("Divination", None, ["2 pieces"]),
    ("Layered", 3, ["+3 effects", "4 AR"]),
    ("Perpetuated", None, ["another spell", "3 turns"]),
    ("Summon", None, ["level 6"]),
    ("Artifact or item", None, ["Power 37", "Level 10"]),
    ("Check boost", 14, ["+2 HB", "+2d6"]),
    ("Check boost", 15, ["+3 HB", "+3d6"]),
    ("Pentacles", 3, ["+3 HB", "+3 on saves", "+3d6"]),
]


@pytest.mark.parametrize(("effect", "value", "expected"), CASES)
def test_effects(effect, value, expected):
    text = "\n".join(effect_numbers(rolled(), effect, value))
    assert [each for each in expected if each not in text] == []


def test_every_effect_has_a_case():
    assert {effect for effect, _, _ in CASES} == {*EFFECTS}


def test_ice_freezes_on_a_crit_and_not_while_the_target_can_move():
    assert "Frozen for 2 turns" in effect_numbers(rolled(outcome="crit"), "Ice", 30)[-1]
    assert effect_numbers(rolled(), "Ice", 3)[-1] == "Movement 3 → 1"


@pytest.mark.parametrize(("level", "aces", "message"), [(0, 1, "1 to 40"), (41, 1, "1 to 40"), (5, -1, "0 to 1,000")])
def test_ranges(level, aces, message):
    with pytest.raises(RuleError, match=message):
        rolled(level, aces)


def test_each_spec_is_found_by_its_name():
    assert [find_specs(each.name)[0] for each in all_specs()] == all_specs()
