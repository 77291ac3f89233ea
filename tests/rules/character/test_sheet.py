import pytest

from rules.character.conditions import add_condition, remove_condition
from rules.character.editing import set_number
from rules.character.tracks import with_boxes
from rules.errors import RuleError
from rules.model.creatures import Track
from rules.model.traits import Stat, State
from rules.modifiers.stats import stat
from tests.support.wounds import heal_typed_amount, take_typed_damage


@pytest.mark.parametrize(
    ("start", "boxes", "end"),
    [((2, 2), 1, (3, 0)), ((2, 1), 1, (2, 2)), ((0, 0), 1, (1, 0)), ((1, 0), 6, (3, 1)), ((10, 10), 1, (10, 0))],
)
def test_more_boxes_than_the_rank_raise_it(start, boxes, end):
    assert with_boxes(Track(*start), boxes) == end


def test_health_and_defense(game):
    mara = game.adventurer(Strength=3, Willpower=2, Dexterity=2, Intelligence=3)
    assert stat(game.scene, mara, Stat.HEALTH).value == 50
    assert stat(game.scene, mara, Stat.DEFENSE).value == 15


def test_bloodied_is_half_of_health_and_damage_stops_at_the_whole(game):
    mara = game.adventurer()
    states = [take_typed_damage(game.scene, mara, amount).state for amount in ("19", "1", "100")]
    assert states == [State.HURT, State.BLOODIED, State.DOWN]
    assert heal_typed_amount(game.scene, mara, "1").state == State.BLOODIED
    assert heal_typed_amount(game.scene, mara, "100").applied == 39


def test_rolled_damage_explodes_and_takes_no_condition_penalty(game):
    mara = game.adventurer()
    add_condition(game.scene, mara, "Tired")
    game.dice.will_show(10, 2, 4, 3)
    assert take_typed_damage(game.scene, mara, "3k2").applied == 13 + 4


def test_lowering_a_rank_cuts_its_boxes(game):
    mara = game.adventurer(Chaos=4, **{"chaos boxes": 4})
    set_number(game.scene, mara, "chaos", 2)
    assert mara.chaos == (2, 2)


@pytest.mark.parametrize(
    ("trait", "value"), [("Strength", 0), ("Stealth", 11), ("Order boxes", 1), ("Power", 0), ("Luck", 1)]
)
def test_a_number_out_of_range_is_refused(game, trait, value):
    with pytest.raises(RuleError):
        set_number(game.scene, game.adventurer(), trait, value)


def test_three_conditions_are_the_most_and_afflictions_take_no_slot(game):
    mara = game.adventurer()
    for name in ("cold", "SURPRISED", "hungry", "seasick", "dazed"):
        add_condition(game.scene, mara, name)
    with pytest.raises(RuleError, match="three conditions"):
        add_condition(game.scene, mara, "Tired")
    remove_condition(game.scene, mara, "Sea sick")
    assert (mara.conditions, mara.afflictions) == (["Cold", "Hungry"], ["surprised", "dazed"])
