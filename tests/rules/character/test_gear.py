import pytest

from rules.campaign.calendar import rest_party
from rules.character import gear
from rules.character.conditions import add_condition, add_malady, remove_condition
from rules.character.rest import rest
from rules.character.tracks import with_boxes
from rules.checks.pools import threshold
from rules.errors import RuleError
from rules.model.checks import Check
from rules.model.creatures import Track
from rules.model.gear import Lifestyle, Quality
from rules.model.roll import Roll
from rules.model.traits import Stat, TrackName
from rules.modifiers.circumstances import Situation
from rules.modifiers.load import load
from rules.modifiers.stats import stat
from rules.modifiers.weapons import damage_of


@pytest.mark.parametrize(
    ("name", "strength", "defense", "ranged", "reduction"),
    [
        ("Light Armor", 2, 4, 4, 0),
        ("Medium Armor", 4, 6, 6, 5),
        ("Heavy Armor", 5, 8, 8, 10),
        ("Small Shield", 2, 2, 2, 0),
        ("Large Shield", 3, 4, 4, 0),
        ("Tower Shield", 5, 6, 10, 0),
    ],
)
def test_armor_and_shields_work_only_with_the_strength_for_them(game, name, strength, defense, ranged, reduction):
    def numbers(character):
        game.equip(character, name)
        cases = ((Stat.DEFENSE,), (Stat.DEFENSE, Situation(test="strike-at-range")), (Stat.REDUCTION,))
        return [stat(game.scene, character, *case).value for case in cases]

    assert numbers(game.adventurer("Strong", Strength=strength)) == [10 + defense, 10 + ranged, reduction]
    assert numbers(game.adventurer("Weak", Strength=strength - 1)) == [10, 10, 0]


@pytest.mark.parametrize(
    ("name", "test", "damage"),
    [("Large Weapon", "4k4", "6k3"), ("Hand Weapon", "4k4", "7k2"), ("Small Weapon", "2k2", "3k1")],
)
def test_a_weapons_size_sets_its_attribute_and_damage(game, name, test, damage):
    mara = game.adventurer(Strength=4)
    item = game.equip(mara, name)
    assert (game.pool(mara, "melee"), str(damage_of(game.scene, mara, item).pool)) == (test, damage)


def test_a_wielded_weapon_brings_its_emphasis_and_an_exceptional_one_a_die(game):
    mara = game.add(game.adventurer(), "Sword")
    game.equip(mara, "Longsword", quality=Quality.EXCEPTIONAL)
    roll = game.roll(mara, "melee")
    assert (roll.title, roll.throws[0].notation, roll.rerolls) == ("Melee (Sword)", "3k2", 1)


def test_two_hands_and_one_armor(game):
    mara = game.adventurer()
    for name in ("Light Armor", "Small Shield", "Dagger", "Medium Armor"):
        game.equip(mara, name)
    assert [item.name for item in mara.gear if item.equipped] == ["Small Shield", "Dagger", "Medium Armor"]
    game.equip(mara, "Large Weapon")
    assert [item.name for item in mara.gear if item.equipped] == ["Medium Armor", "Large Weapon"]


def test_ten_small_things_weigh_one_and_unranked_or_led_things_nothing(game):
    mara = game.add(game.adventurer(), "Chalk", "Horse", "Tent")
    gear.receive_item(mara, gear.make_item(game.scene.catalogue, "Crowbar", count=19))
    assert load(game.scene, mara) == (3 + 1, 7, 9)


def test_encumbrance_holds_tired_on(game):
    mara = game.add(game.adventurer(), "Heavy Armor", "Tent")
    assert game.pool(mara, "strength") == "2k2"
    game.add(mara, "Flute")
    assert game.pool(mara, "strength") == "1k1"
    with pytest.raises(RuleError, match="encumbrance"):
        remove_condition(game.scene, mara, "Tired")
    assert rest(game.scene, mara).kept == {"Tired": "encumbrance"}
    gear.stow(gear.find_item(mara, "tent"), carried=False)
    assert game.pool(mara, "strength") == "2k2"


@pytest.mark.parametrize(("start", "end"), [((3, 1), (3, 0)), ((3, 0), (2, 2)), ((1, 0), (0, 0)), ((0, 0), (0, 0))])
def test_a_box_owed_where_there_is_none_costs_a_rank(start, end):
    assert with_boxes(Track(*start), -1) == end


def test_rest_heals_half_of_health_once_a_day(game):
    mara = game.adventurer(Strength=3)
    mara.damage = 40
    add_condition(game.scene, mara, "Cold")
    rest(game.scene, mara)
    with pytest.raises(RuleError, match="has rested"):
        rest(game.scene, mara)
    rest_party(game.scene)
    assert (mara.damage, mara.conditions, game.scene.campaign.day) == (15, [], 2)
    assert rest(game.scene, mara).healed == 15


def test_the_broke_need_two_nights_for_their_conditions(game):
    mara = game.adventurer()
    mara.lifestyle = Lifestyle.BROKE
    add_condition(game.scene, mara, "Cold")
    assert [rest_party(game.scene)[0].cleared for _ in range(2)] == [[], ["Cold"]]


def test_diseases_each_hold_a_condition_until_cured(game):
    mara = game.adventurer()
    add_malady(game.scene, mara, "Marsh fever", "tired")
    add_malady(game.scene, mara, "Adder venom", "cold")
    rest_party(game.scene)
    assert mara.conditions == ["Tired", "Cold"]
    with pytest.raises(RuleError, match="Marsh fever"):
        remove_condition(game.scene, mara, "Tired")
    remove_condition(game.scene, mara, "marsh fever")
    assert rest(game.scene, mara).cleared == ["Tired"]


def test_a_large_weapon_that_is_drawn_takes_the_shield_hand(fight):
    mara, ogre = fight.hero("Mara", "focused", 20, "Greataxe", Strength=3), fight.foe("Ogre", 10)
    fight.equip(mara, "Large Shield")
    assert fight.defense(mara) == 10 + 4
    attack = fight.attack(mara, ogre, weapon="Greataxe")
    assert attack.notes == ["Draws the Greataxe, and stows the Large Shield and Longsword"]
    assert (fight.defense(mara), [item.name for item in mara.gear if item.equipped]) == (10, ["Greataxe"])


def test_an_exceptional_weapon_helps_only_its_own_attacks(fight):
    mara, ogre = fight.hero("Mara", "focused", 20), fight.foe("Ogre", 10)
    fight.equip(mara, "Dagger", quality=Quality.EXCEPTIONAL)
    gear.receive_item(mara, gear.make_item(fight.scene.catalogue, "Exceptional Maul"))
    rolls = [fight.attack(mara, ogre, weapon=name).strikes[0].roll for name in ("Longsword", "Dagger", "Maul")]
    assert [str(fight.scene[Roll].get_or_create(key).pool) for key in rolls] == ["2k2", "3k2", "3k2"]
    assert fight.pool(mara, "battle") == "2k2"


@pytest.mark.parametrize(("burden", "weight"), [("Unconscious Adventurer", 4), ("Adult Person", 5), ("Horse", 0)])
def test_a_carried_person_adds_to_the_load(game, burden, weight):
    assert load(game.scene, game.add(game.adventurer(), burden)).weight == weight


@pytest.mark.parametrize("standing", [TrackName.ORDER, TrackName.CHAOS])
def test_glory_is_the_threshold_of_order_and_chaos(game, standing):
    assert threshold(game.scene, game.adventurer(Order=5, Chaos=1), Check(attribute=standing)) == ("Glory", 25)
