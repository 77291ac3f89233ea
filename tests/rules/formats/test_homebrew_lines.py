import pytest

from rules.content import load_catalogue
from rules.errors import RuleError
from rules.formats.homebrew_lines import entry_from_lines


def effects(lines):
    return entry_from_lines(load_catalogue(), "talents", "Quiet", lines, "").entry.effects


@pytest.mark.parametrize(
    ("typed", "one_to_a_line"),
    [
        ("+1k0 on Stealth and Athletics", "+1k0 on Stealth;+1k0 on Athletics"),
        ("+1k0 to Stealth, Lore, and Athletics checks", "+1k0 on Stealth;+1k0 on Lore;+1k0 on Athletics"),
        ("Stealth +1k0", "+1k0 on Stealth"),
        ("Stealth & Lore: -1k1", "-1k1 on Stealth;-1k1 on Lore"),
        ("Strength +1, Defense +2", "+1 Strength;+2 Defense"),
        ("Strength tests +1", "+1 on Strength"),
        ("+1k0 on Stealth and +2 Defense", "+1k0 on Stealth;+2 Defense"),
        ("+5 on remove and set traps and Perception", "+5 on Remove & Set Traps;+5 on Observation"),
        ("Stealth affinity", "Affinity for Stealth"),
    ],
)
def test_bonuses_as_people_write_them(typed, one_to_a_line):
    assert effects(typed) == effects(one_to_a_line)
    assert len(effects(typed)) == one_to_a_line.count(";") + 1


@pytest.mark.parametrize("typed", ["Stealth", "+1k0", "Stealth +1k0 and Lore", "+1k0 on Stealth and flying"])
def test_no_part_of_a_line_is_dropped(typed):
    with pytest.raises(RuleError):
        effects(typed)
