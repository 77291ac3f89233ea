"""Rolling a magic item on the book's tables."""

import pytest

from rules.character.magic_items import random_item, read_ability, roll_abilities
from rules.errors import RuleError

CLOTHING, FIRST_ROW = 21, 1


def found(game, power, *faces):
    """The faces are the kind, the form, the rarity and then the abilities."""
    game.dice.will_show(*faces)
    result = random_item(game.scene, power)
    assert not game.dice.queued
    return result


def names(game, keys):
    return [game.scene.catalogue.abilities[key].name for key in keys]


@pytest.mark.parametrize(
    ("kind", "forms"),
    [
        (
            1,
            "Animal Hides, Banded Mail, Breastplate, Brigandine, Buckler, Chain Mail, Chain Shirt, Full Plate, "
            "Half-Plate, Hardened Leather, Heater Shield, Kite Shield, Jack of Plate, Padded Cloth, Pavise, "
            "Ring Mail, Round Shield, Scale Mail, Splint Mail, Tower Shield",
        ),
        (
            21,
            "Amulet, Belt, Boots, Bracelet, Bracers, Cape, Circlet, Cloak, Crown, Gauntlet, Gloves, Headband, "
            "Lenses, Helm, Jacket, Mask, Medallion, Ring, Robe, Vestment",
        ),
        (
            41,
            "Blowgun, Dagger, Hand Crossbow, Heavy Crossbow, Holy Symbol, Light Crossbow, Longbow, Javelin, Net, "
            "Orb, Rod, Shortbow, Sling, Staff, Staff Sling, Throwing Axe, Throwing Knife, Tome, Totem, Wand",
        ),
        (
            61,
            "Battleaxe, Dagger, Falchion, Glaive, Greataxe, Greatsword, Halberd, Longspear, Longsword, Maul, "
            "Military Pick, Morningstar, Quarterstaff, Rapier, Scimitar, Short Sword, Spiked Flail, "
            "Threshing Flail, Warhammer, Whip",
        ),
        (
            81,
            "Potion, Oil, Scroll, Vial, Tattoo, Ammunition, Philter, Elixir, Token, Ointment, Fruit, Gem, Tome, "
            "Bottle, Lamp, Candle, Whetstone, Flowers, Powder, Ink",
        ),
    ],
    ids=["armor", "clothing", "implements", "weapons", "consumables"],
)
def test_each_kind_takes_a_fifth_and_each_form_five_results(game, kind, forms):
    items = [found(game, 1, kind + face % 20, face, 1, FIRST_ROW).item for face in range(1, 101)]
    assert [item.name for item in items] == [f"{form} of Defense" for form in forms.split(", ") for _ in range(5)]
    assert {item.consumable for item in items} == {kind == 81}


def test_forms_that_are_arms_and_armor_work_as_such(game):
    armor, _, implements, weapons, _ = (
        [found(game, 1, kind, face, 1, FIRST_ROW).item for face in range(1, 101, 5)] for kind in range(1, 101, 20)
    )
    assert [item.name for item in armor if not (item.armor or item.shield)] == []
    assert [item.name for item in weapons if not (item.weapon and item.skill == "melee")] == []
    assert {item.name.removesuffix(" of Defense") for item in implements if item.skill == "strike-at-range"} == {
        *("Blowgun", "Hand Crossbow", "Heavy Crossbow", "Light Crossbow", "Longbow", "Javelin", "Net", "Shortbow"),
        *("Sling", "Staff Sling", "Throwing Axe", "Throwing Knife"),
    }


@pytest.mark.parametrize(
    ("power", "face", "rarity"),
    [
        (1, 80, "Common"),
        (1, 81, "Uncommon"),
        (2, 60, "Common"),
        (2, 61, "Uncommon"),
        (3, 40, "Common"),
        (3, 41, "Uncommon"),
        (3, 80, "Uncommon"),
        (3, 81, "Rare"),
        (4, 1, "Uncommon"),
        (4, 80, "Rare"),
        (4, 81, "Legendary"),
        (5, 60, "Rare"),
        (5, 61, "Legendary"),
    ],
)
def test_rarity_by_power(game, power, face, rarity):
    abilities = {
        "Common": ["Defense"],
        "Uncommon": ["Fumbling"],
        "Rare": ["Fury", "Defense"],
        "Legendary": ["Bleeding", "Fumbling"],
    }[rarity]
    item, label = found(game, power, CLOTHING, 1, face, *[FIRST_ROW] * len(abilities))
    assert (label, item.magic.power) == (rarity, power)
    assert names(game, [boon.ability for boon in item.magic.boons]) == abilities


@pytest.mark.parametrize("power", [0, 6])
def test_power_is_from_one_to_five(game, power):
    with pytest.raises(RuleError, match="Power"):
        random_item(game.scene, power)


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (
            1,
            "Defense, Toughness, Parrying, Deflection, Spell Turning, Blunting, Arrow Warding, Spell Warding, "
            "Skill, Aptitude, Mastery, Expertise, Evocation, Charms, Abjuration",
        ),
        (
            2,
            "Fumbling, Weakness, Exposure, Sundering, Sapping, Withering, Spellbinding, Wounding, Lethargy, "
            "Hobbling, Dimness, Doubt, Despair, Forgetting, Misfortune",
        ),
        (
            3,
            "Fury, Steadiness, Focus, Fleetness, Alertness, Courage, Grit, Keenness, Accuracy, Potency, Leeching, "
            "Fellowship, Arcing, Might, Striking",
        ),
        (
            4,
            "Bleeding, Desperation, Punishment, Feasting, Torment, Slaying, Momentum, Strength, Dexterity, "
            "Intelligence, Willpower, Vitality, Flurry, Tenacity, Spell Resistance",
        ),
    ],
    ids=["first", "second", "third", "fourth"],
)
def test_each_ability_takes_six_results(game, table, rows):
    game.dice.will_show(*range(1, 91))
    rolled = [names(game, roll_abilities(game.scene, table)) for _ in range(90)]
    assert rolled == [[name] for name in rows.split(", ") for _ in range(6)]


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ([91, 1, 7], ["Defense", "Toughness"]),
        ([96, 91, 1, 100, 90], ["Defense", "Abjuration"]),
        ([97, 1, 7, 13], ["Defense", "Toughness", "Parrying"]),
        ([100, 97, 1, 7, 91, 13], ["Defense", "Toughness", "Parrying"]),
    ],
)
def test_the_top_rows_roll_again_and_ignore_themselves(fight, faces, expected):
    fight.dice.will_show(*faces)
    assert names(fight, roll_abilities(fight.scene, 1)) == expected


def test_a_random_choice_suits_its_ability(game):
    catalogue = game.scene.catalogue
    for _ in range(40):
        skill, emphases, spell = (
            read_ability(game.scene, name, None).chosen for name in ("Skill", "Expertise", "Charms")
        )
        assert [key in catalogue.skills for key in skill] == [True]
        assert (len({*emphases}), len({catalogue.skill_ids[name] for name in emphases})) == (3, 1)
        assert [catalogue.spells[key].type in ("augment", "dweomer") for key in spell] == [True]
