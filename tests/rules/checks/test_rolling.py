import pytest

from rules.character.conditions import add_condition
from rules.checks.amending import invoke_chaos, use_emphasis
from rules.errors import RuleError


def pool(game, character, what):
    return game.roll(character, what).throws[0].notation


def test_the_books_examples_of_a_skill_and_an_attribute(game):
    mara = game.adventurer(Strength=2, Melee=3, Willpower=2)
    assert pool(game, mara, "melee") == "5k2"
    assert pool(game, mara, "willpower") == "2k2"


@pytest.mark.parametrize(
    ("what", "expected"),
    [
        ("athletics", "1k1"),
        ("stealth", "2k2"),
        ("battle", "2k2"),
        ("lore", "3k3"),
        ("command", "4k4"),
        ("stealth will", "4k4"),
        ("order", "1k1"),
        ("lore+1k0", "4k3"),
    ],
)
def test_each_skill_uses_its_attribute_unless_another_is_named(game, what, expected):
    assert pool(game, game.adventurer(Strength=1, Dexterity=2, Intelligence=3, Willpower=4), what) == expected


def test_conditions_weigh_on_named_tests_and_not_on_typed_pools(game):
    mara = game.adventurer(Dexterity=3, Stealth=2)
    for name, expected in (("Cold", "4k3"), ("Hungry", "4k2"), ("Tired", "4k2-5")):
        add_condition(game.scene, mara, name)
        assert pool(game, mara, "stealth") == expected
    assert pool(game, mara, "5k3") == "5k3"


def test_afflictions_and_being_bloodied_add_up_on_battle_alone(game):
    mara = game.adventurer()
    mara.damage = 20
    for name in ("Surprised", "Frightened", "Dazed"):
        add_condition(game.scene, mara, name)
    assert pool(game, mara, "battle") == "2k2-25"
    assert pool(game, mara, "melee") == "2k2"


def test_an_emphasis_rerolls_one_die_only_if_it_is_on_the_sheet(game):
    mara = game.adventurer(Lore=1)
    assert game.roll(mara, "demonology", 4, 3, 1).throws[0].total == 7
    game.add(mara, "demonology")
    assert game.roll(mara, "demonology", 4, 3, 1, 9).throws[0].total == 13


def test_names_that_make_no_one_test_are_refused(game):
    with pytest.raises(RuleError, match="do not make one test"):
        game.roll(game.adventurer(), "stealth sword")


def test_order_marks_a_box_for_each_test_and_bars_chaos(game):
    mara = game.adventurer(Order=3)
    roll = game.roll(mara, "3k2 order x2")
    assert mara.order == (3, 2)
    with pytest.raises(RuleError, match="Order was Invoked"):
        invoke_chaos(game.scene, roll)


def test_emphasis_comes_before_chaos_and_never_after(game):
    roll = game.roll(game.adventurer(), "2k2 emphasis")
    invoke_chaos(game.scene, roll)
    with pytest.raises(RuleError, match="before Chaos"):
        use_emphasis(game.scene, roll, 0, 1)


def test_the_next_test_settles_a_roll_but_plain_dice_do_not(game):
    mara = game.adventurer()
    first = game.roll(mara, "3k2 x2")
    game.roll(mara, "d100")
    invoke_chaos(game.scene, first, 0)
    game.roll(mara, "3k2")
    with pytest.raises(RuleError, match="settled"):
        invoke_chaos(game.scene, first, 1)
