import pytest

from rules.character.conditions import add_condition, add_malady
from rules.character.creation import Interview
from rules.character.named_things import remove_thing
from rules.errors import RuleError
from rules.formats.character_file import import_sheet, read_character_file, write_sheet
from rules.model.gear import Quality
from tests.support.game import PLAYER, Game

BY_HAND = """format = 1
name = "Zoë"
career = "Druid"
talents = ["Nature's Lore"]
emphases = ["Bind Wounds"]
gear = ["Tent", { name = "Longsword", quality = "exceptional", equipped = true }]

[attributes]
Strength = 3

[skills]
"Animal Handling" = 2

[tracks]
"Chaos boxes" = 2
Chaos = 2
"""


def read(content):
    return import_sheet(
        Game().scene,
        PLAYER,
        read_character_file(content if isinstance(content, bytes) else content.encode()),
        replace=False,
    )


def test_a_short_file_written_by_hand():
    zoe = read(BY_HAND)
    assert (zoe.name, zoe.talents, zoe.skills, zoe.chaos) == ("Zoë", ["natures-lore"], {"animal-handling": 2}, (2, 2))
    assert [(item.label, item.weight, item.equipped) for item in zoe.gear] == [
        ("Tent", 3, False),
        ("Exceptional Longsword", 1, True),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + BY_HAND,
        BY_HAND.replace("\n", "\r\n"),
        BY_HAND.replace("\n", "\r").replace(" = ", "\xa0= "),
        BY_HAND.replace("= 3", '= "3"'),
        BY_HAND.replace("Nature's", "NATURE’S"),
        BY_HAND.replace("career", "Career")
        .replace("[skills]", "[SKILLS]")
        .replace("Strength", "strength")
        .replace("quality", "Quality"),
        BY_HAND.replace("exceptional", "Exceptional").replace("Longsword", "long sword").replace('"Zoë"', '" Zoë\xa0"'),
        BY_HAND.replace("Zoë", "Zoe\u0308"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert read(saved) == read(BY_HAND)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 0", "at format"),
        ('name = "Zoë"\n', "", "at name"),
        ('name = "Zoë"', "name = “Zoë”", "line 2"),
        ("Druid", "Droid", "at career.*Did you mean Druid"),
        ("talents", "talnets", "at talnets: there is no such field"),
        ("Strength = 3", "Strength = 30", "at attributes. Strength must be from 1 to 10"),
        ("Strength = 3", 'Strength = "high"', "at attributes.Strength"),
        ("Strength = 3", "Strength = 3\nSTR = 4", "Strength is there twice"),
        ("Chaos = 2", 'Chaos = 2\n[choices]\n"mastery.batle-3.0" = []', "at choices.*batle"),
        ("Chaos = 2", "Chaos = 1", "at tracks.*Chaos boxes"),
        ('"exceptional"', '"shiny"', "at gear.2.*quality"),
        ("format = 1", "format = 1\npower = 3\nearned_xp = 10", "at power"),
        ("format = 1", 'format = 1\nCareer = "Bard"', "twice"),
    ],
)
def test_a_wrong_file_names_the_field(old, new, cause):
    with pytest.raises(RuleError, match=cause):
        read(BY_HAND.replace(old, new))


@pytest.mark.parametrize("content", [BY_HAND.encode("utf-16"), b"\x89PNG\r\n", b"", b"a = " + b"[" * 5000])
def test_what_is_no_sheet_is_refused(content):
    with pytest.raises(RuleError):
        read(content)


def test_a_lived_in_sheet_makes_the_round_trip_with_its_open_choices(game):
    mara = game.adventurer(
        "Mara “Q” O'Neil", Power=2, Battle=5, Crafting=3, Order=3, **{"Order boxes": 2, "Unspent XP": 30}
    )
    game.add(mara, "Knight", "Brewing", "Alert", "Clumsy", "Poor (lifestyle)", "Gentry", "Heavy Armor")
    game.equip(mara, "Grandfather's Pick", kind="large weapon", quality=Quality.LOW, count=2)
    game.equip(mara, "Longsword", kind="light armor", weight=5)
    interview = Interview(game.scene, mara)
    interview.answer("mastery.battle-3.0", ["evasive"])
    interview.answer("mastery.crafting-3.0", ["Brewing"])
    for _ in range(3):
        interview.answer("ranks", ["spellcraft"])
    add_condition(game.scene, mara, "Seasick")
    add_condition(game.scene, mara, "Dazed")
    add_malady(game.scene, mara, "Marsh fever", "Tired")
    mara.notes, mara.damage, mara.treasure = 'Owes """5""" \\ crowns.\n\nTo Bram.', 7, [2, 1]
    assert read(write_sheet(game.scene, mara, None)) == mara


def test_a_sheet_still_makes_the_round_trip_after_things_are_taken_off(game):
    mara = game.add(game.adventurer(Crafting=3), "Brewing", "Knight")
    Interview(game.scene, mara).answer("mastery.crafting-3.0", ["Brewing"])
    remove_thing(game.scene, mara, "Brewing")
    game.add(mara, "Soldier")
    assert game.pool(mara, "brewing") == "5k2"
    assert read(write_sheet(game.scene, mara, None)) == mara


def test_a_weapon_of_ones_own_gets_its_sizes_weight_and_skill():
    [katana] = read('format = 1\nname = "A"\ngear = [{ name = "Katana", weapon = "Hand" }]').gear
    assert (katana.weight, katana.skill) == (1, "melee")
