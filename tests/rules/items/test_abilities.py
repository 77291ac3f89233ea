"""The sixty abilities, on an item of Power 3. Each expected number is worked out from the book."""

from pathlib import Path

import pytest

from rules.character.conditions import add_condition
from rules.character.magic_items import enchant, read_ability
from rules.errors import RuleError
from rules.magic.maintaining import maintained, stop_maintaining
from rules.model.traits import Attribute, Stance, State
from rules.modifiers.amounts import rank
from rules.modifiers.health import full_health, state
from rules.modifiers.prepared import castable_spells
from tests.rules.talents.probes import allowed, dummy, named_in_tests, next_round, numbers, offered, pool, strike
from tests.support.wounds import take_typed_damage

WAYS = ({}, {"weapon": "Shortbow"}, {"spell": "Call Lightning"})
ENEMY_WAYS = ({}, {"weapon": "Ranged"}, {"spell": "Call Lightning"})


def bearer(fight, ability, *things, choice=None, **ranks):
    mara = fight.hero("Mara", "focused", 20, *things, **ranks)
    enchant(fight.scene, mara, fight.equip(mara, "Ring"), read_ability(fight.scene, ability, choice), 3)
    return mara


def versatile(fight, ability):
    return bearer(fight, ability, "Shortbow", "Call Lightning", Spellcraft=1)


def test_each_tabled_ability_is_named_by_a_test(game):
    names = {ability.name for ability in game.scene.catalogue.abilities.values() if ability.table}
    assert len(names) == 60
    assert names - named_in_tests(Path(__file__)) == set()


@pytest.mark.parametrize(
    ("ability", "defenses", "reductions"),
    [
        ("Defense", [13, 13, 13], [0, 0, 0]),
        ("Toughness", [10, 10, 10], [3, 3, 3]),
        ("Parrying", [16, 10, 10], [0, 0, 0]),
        ("Deflection", [10, 16, 10], [0, 0, 0]),
        ("Spell Turning", [10, 10, 16], [0, 0, 0]),
        ("Blunting", [10, 10, 10], [6, 0, 0]),
        ("Arrow Warding", [10, 10, 10], [0, 6, 0]),
        ("Spell Warding", [10, 10, 10], [0, 0, 6]),
    ],
)
def test_protection_against_melee_ranged_and_spell_attacks(fight, ability, defenses, reductions):
    mara, ogre = bearer(fight, ability), dummy(fight)
    blows = [strike(fight, ogre, mara, first=[9, 9], **way) for way in ENEMY_WAYS]
    assert [blow.defense for blow in blows] == defenses
    assert [10 - blow.dealt for blow in blows] == reductions


@pytest.mark.parametrize(("ability", "expected"), [("Skill", "4k2+3"), ("Aptitude", "5k2"), ("Mastery", "4k3")])
def test_one_skill(fight, ability, expected):
    mara = bearer(fight, ability, choice="Stealth", Stealth=2, Lore=2)
    assert [pool(fight, mara, what) for what in ("stealth", "sneaking", "lore")] == [expected, expected, "4k2"]


def test_three_emphases(fight):
    mara = bearer(fight, "Expertise", choice="History, Heraldry, Riddles")
    tests = ("history", "heraldry", "riddles", "theology", "lore")
    assert [fight.roll(mara, what).rerolls for what in tests] == [1, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("ability", "spells"),
    [
        ("Evocation", {"Disintegrate", "Animate Dead"}),
        ("Charms", {"Grease", "Flight"}),
        ("Abjuration", {"Mage Armor", "Blink"}),
    ],
)
def test_the_types_of_spell_that_can_be_imbued(fight, ability, spells):
    mara = fight.adventurer()
    ring = fight.equip(mara, "Ring")
    for spell in spells:
        enchant(fight.scene, mara, ring, read_ability(fight.scene, ability, spell), 3)
    assert {fight.scene.catalogue.spells[key].name for key in castable_spells(fight.scene, mara)} == spells
    for spell in {"Disintegrate", "Animate Dead", "Grease", "Flight", "Mage Armor", "Blink"} - spells:
        with pytest.raises(RuleError):
            read_ability(fight.scene, ability, spell)


def test_an_imbued_spell_needs_no_ranks_and_no_place(fight):
    mara = bearer(fight, "Evocation", choice="Disintegrate")
    blow = strike(fight, mara, dummy(fight), spell="Disintegrate")
    assert (blow.test, blow.damage, mara.spells) == ("2k2", "4k3", [])


def victims_numbers(fight, ogre, mara):
    blow = strike(fight, ogre, mara, first=[10, 1, 1, 1, 9])
    mara.damage = 0
    return {
        "attack": blow.test,
        "damage": blow.damage,
        "test": pool(fight, ogre, "stealth"),
        "against magic": pool(fight, ogre, "willpower", tags=["magic"]),
        "defense and reduction": numbers(fight, ogre),
        "health": full_health(fight.scene, ogre),
    }


UNTOUCHED = {
    "attack": "4k2",
    "damage": "5k2",
    "test": "4k2",
    "against magic": "4k2",
    "defense and reduction": (5, 4),
    "health": 100,
}


def on_all_tests(expected):
    return dict.fromkeys(("attack", "test", "against magic"), expected)


@pytest.mark.parametrize(
    ("ability", "changes"),
    [
        ("Fumbling", {"attack": "4k2-3"}),
        ("Weakness", on_all_tests("4k2-3")),
        ("Exposure", {"defense and reduction": (2, 4)}),
        ("Sundering", {"defense and reduction": (5, 1)}),
        ("Sapping", {"damage": "5k2-6"}),
        ("Withering", {"health": 94}),
        ("Spellbinding", {"against magic": "4k2-6"}),
        ("Doubt", on_all_tests("3k2")),
        ("Despair", on_all_tests("4k1")),
    ],
)
def test_a_damaged_enemy_suffers_through_its_next_turn(fight, ability, changes):
    mara, ogre = bearer(fight, ability), dummy(fight, reduction=4)
    fight.begin()
    strike(fight, mara, ogre)
    fight.end_turns()
    assert victims_numbers(fight, ogre, mara) == UNTOUCHED | changes
    fight.end_turns()
    assert victims_numbers(fight, ogre, mara) == UNTOUCHED


def test_no_curse_falls_on_an_unhurt_enemy_or_on_an_ally(fight):
    mara, bram, ogre = bearer(fight, "Bleeding"), fight.hero("Bram", "focused", 15), dummy(fight, reduction=10)
    for ability in fight.scene.catalogue.abilities.values():
        if ability.table == 2:
            enchant(
                fight.scene,
                mara,
                fight.equip(mara, f"Charm of {ability.name}"),
                read_ability(fight.scene, ability.name, None),
                3,
            )
    assert [strike(fight, mara, each).dealt for each in (ogre, bram)] == [0, 10]
    assert (ogre.effects, bram.effects) == ([], [])


@pytest.mark.parametrize(("ability", "marker"), [("Hobbling", "At half speed"), ("Dimness", "Dim-sighted")])
def test_a_marker_for_the_gm_lasts_through_the_enemys_next_turn(fight, ability, marker):
    mara, ogre = bearer(fight, ability), dummy(fight)
    fight.begin()
    strike(fight, mara, ogre)
    fight.end_turns()
    assert [each.name for each in ogre.effects] == [marker]
    fight.end_turns()
    assert ogre.effects == []


def test_wounding_adds_a_die_to_later_damage_from_anyone(fight):
    mara, bram, ogre = bearer(fight, "Wounding"), fight.hero("Bram", "focused", 15), dummy(fight, reduction=4)
    fight.begin()
    assert [strike(fight, each, ogre).dealt for each in (mara, bram)] == [6, 6 + 5]
    fight.end_turns(3)
    assert strike(fight, bram, ogre).dealt == 6


def test_lethargy_slows_one_battle_test(fight):
    mara, ogre = bearer(fight, "Lethargy"), dummy(fight)
    fight.begin()
    strike(fight, mara, ogre)
    fight.end_turns(2)
    assert pool(fight, ogre, "stealth") == "4k2"
    assert [str(fight.test_battle(ogre, "focused").pool) for _ in range(2)] == ["4k2-6", "4k2"]


def test_forgetting_takes_away_emphases(fight):
    """Only an adventurer has any, so the enemy is given the ability in a potion."""
    ogre, mara = dummy(fight, result=30), fight.hero("Mara", "focused", 20, "Sneaking")
    enchant(fight.scene, mara, fight.equip(mara, "Potion"), read_ability(fight.scene, "Forgetting", None), 3)
    fight.use(mara, "Potion", ogre)
    fight.begin()
    strike(fight, ogre, mara)
    fight.end_turns()
    assert fight.roll(mara, "sneaking").rerolls == 0
    fight.end_turns()
    assert fight.roll(mara, "sneaking").rerolls == 1


def test_misfortune_keeps_ones_on_tests_and_damage(fight):
    mara, ogre = bearer(fight, "Misfortune"), dummy(fight)
    fight.begin()
    strike(fight, mara, ogre)
    fight.end_turns()
    assert strike(fight, ogre, mara, first=[8, 7, 6, 1]).total == 8 + 1
    fight.damage(fight.attack(ogre, mara, "", 7, 7, 7, 7), 9, 9, 9, 9, 1)
    assert mara.damage == 9 + 1
    fight.end_turns()
    assert strike(fight, ogre, mara, first=[8, 7, 6, 1]).total == 8 + 7


@pytest.mark.parametrize(
    ("ability", "stance", "expected"),
    [
        ("Fury", "aggressive", "2k2+3"),
        ("Steadiness", "defensive", "2k2+3"),
        ("Focus", "focused", "2k2+3"),
        ("Fleetness", "evasive", "2k2+6"),
    ],
)
def test_battle_in_one_stance(fight, ability, stance, expected):
    mara = bearer(fight, ability)
    for each in Stance:
        assert str(fight.test_battle(mara, each).pool) == (expected if each == stance else "2k2")
        assert pool(fight, mara, "stealth") == "2k2"


@pytest.mark.parametrize(
    ("ability", "expected"),
    [
        ("Alertness", ["2k2", "2k2-5", "2k2-5"]),
        ("Courage", ["2k2-10", "2k2", "2k2-5"]),
        ("Grit", ["2k2-10", "2k2-5", "2k2"]),
    ],
)
def test_battle_when_surprised_frightened_and_bloodied(fight, ability, expected):
    mara, pools = bearer(fight, ability), []
    for afflictions, damage in ((["surprised"], 0), (["frightened"], 0), ([], 20)):
        mara.afflictions, mara.damage = afflictions, damage
        pools.append(pool(fight, mara, "battle"))
    assert pools == expected


@pytest.mark.parametrize(
    ("ability", "expected"), [("Keenness", [19, 17, 17]), ("Accuracy", [17, 19, 17]), ("Potency", [17, 17, 19])]
)
def test_nines_explode_on_melee_ranged_or_spell_attacks(fight, ability, expected):
    mara, ogre = versatile(fight, ability), dummy(fight)
    assert [strike(fight, mara, ogre, first=[9, 8, 2, 2], **way).total for way in WAYS] == expected
    assert fight.roll(mara, "spellcraft", 9, 8, 2).throws[0].total == 17
    ogre.damage = 0
    fight.damage(fight.attack(mara, ogre, "", 7, 7), 9, 9, 1, 1, 1)
    assert ogre.damage == 18


@pytest.mark.parametrize(("damage", "expected"), [(50, 8 + 2 + 9 + 1), (49, 8 + 9)])
def test_slaying_explodes_eights_against_the_bloodied(fight, damage, expected):
    mara, ogre = bearer(fight, "Slaying"), dummy(fight)
    ogre.damage = damage
    assert strike(fight, mara, ogre, first=[8, 9, 2, 1]).total == expected
    assert strike(fight, mara, ogre, first=[7, 7]).total == 14


@pytest.mark.parametrize(
    ("ability", "damage", "on_attacks", "on_damage", "on_tests"),
    [
        ("Might", 0, "", "+6", ""),
        ("Striking", 0, "+6", "", ""),
        ("Desperation", 20, "+6", "+6", "+6"),
        ("Desperation", 19, "", "", ""),
    ],
)
def test_flat_bonuses(fight, ability, damage, on_attacks, on_damage, on_tests):
    mara, ogre = versatile(fight, ability), dummy(fight)
    mara.damage = damage
    blows = [strike(fight, mara, ogre, **way) for way in WAYS]
    assert [blow.test for blow in blows] == [base + on_attacks for base in ("2k2", "2k2", "3k2")]
    assert [blow.damage for blow in blows] == [base + on_damage for base in ("5k2", "5k2", "4k3")]
    assert pool(fight, mara, "stealth") == "2k2" + on_tests


@pytest.mark.parametrize(("nature", "left"), [({}, 4), ({"reduction": 10}, 4), ({"defense": 30}, 10)])
def test_leeching_heals_on_any_hit(fight, nature, left):
    mara = bearer(fight, "Leeching")
    mara.damage = 10
    strike(fight, mara, dummy(fight, **nature))
    assert mara.damage == left


def test_fellowship_heals_the_bearer_and_one_other(fight):
    party = [bearer(fight, "Fellowship"), fight.hero("Bram", "focused", 15), fight.hero("Cleo", "focused", 10)]
    ogre = dummy(fight)
    for each in party:
        each.damage = 10
    strike(fight, party[0], ogre)
    assert offered(fight) == ["Bram", "Cleo"]
    fight.answer("Cleo")
    assert [each.damage for each in party] == [7, 10, 7]


def test_arcing_hurts_one_other_enemy(fight):
    mara, foes = bearer(fight, "Arcing"), [dummy(fight, name) for name in ("Ogre", "Wolf", "Rat")]
    strike(fight, mara, foes[0])
    assert offered(fight) == ["Wolf", "Rat"]
    fight.answer("Rat")
    assert ([each.damage for each in foes], fight.prompt) == ([10, 0, 6], None)


def test_bleeding_hurts_at_the_next_battle_test_only(fight):
    mara, ogre = bearer(fight, "Bleeding"), dummy(fight)
    fight.begin()
    assert strike(fight, mara, ogre).dealt == 10
    for _ in range(2):
        next_round(fight, mara, ogre)
        assert ogre.damage == 16


@pytest.mark.parametrize(("face", "expected"), [(1, 6), (9, 0)])
def test_punishment_for_a_failed_resistance_test(fight, face, expected):
    mara, ogre = bearer(fight, "Punishment", "Read Thoughts", Spellcraft=1), dummy(fight)
    fight.cast(mara, "Read Thoughts", ogre, faces=[face] * 4)
    assert ogre.damage == expected


def test_punishment_for_a_lost_opposed_test(fight):
    mara, ogre = bearer(fight, "Punishment", "Hex"), dummy(fight)
    fight.use(mara, "Hex", ogre, faces=[9, 9, 1, 1, 1, 1])
    assert ogre.damage == 6


@pytest.mark.parametrize(("face", "expected"), [(1, 6), (7, 0)])
def test_punishment_for_a_failed_attack_test(fight, face, expected):
    mara, ogre = bearer(fight, "Punishment"), dummy(fight, result=30)
    fight.begin()
    strike(fight, ogre, mara, first=[face] * 4)
    fight.end_turns()
    assert ogre.damage == expected


def test_feasting_heals_whoever_hurts_an_enemy(fight):
    mara, bram, ogre = bearer(fight, "Feasting"), fight.hero("Bram", "focused", 15), dummy(fight)
    mara.damage = 10
    for attacker, target, left in ((mara, ogre, 7), (bram, ogre, 4), (ogre, bram, 4)):
        strike(fight, attacker, target)
        assert mara.damage == left


@pytest.mark.parametrize("cast", [True, False], ids=["a spell", "a talent"])
def test_torment_makes_enemies_bloodied_while_something_is_maintained_on_them(fight, cast):
    mara = bearer(fight, "Torment", "Blood Frenzy", "Irrefutable Censure", "Read Thoughts", "Haste", Spellcraft=2)
    bram, ogre, wolf = fight.hero("Bram", "focused", 15), dummy(fight), dummy(fight, "Wolf")
    if cast:
        fight.cast(mara, "Read Thoughts", ogre, faces=[1] * 4)
    else:
        fight.use(mara, "Irrefutable Censure", ogre)
    fight.cast(mara, "Haste", bram)
    assert [strike(fight, mara, each).damage for each in (ogre, wolf, bram)] == ["7k3", "5k2", "5k2"]
    assert pool(fight, ogre, "battle") == "4k2-5"
    stop_maintaining(fight.scene, mara, maintained(fight.scene, mara.id)[0].id, by_gm=False)
    assert strike(fight, mara, ogre).damage == "5k2"


def test_momentum_adds_each_explosion_to_the_next_battle_test(fight):
    mara, ogre = bearer(fight, "Momentum"), dummy(fight)
    fight.damage(fight.attack(mara, ogre, "", 10, 2, 4), 10, 1, 1, 1, 1, 3)
    assert (pool(fight, mara, "battle"), pool(fight, mara, "stealth")) == ("2k2+7", "2k2")
    fight.dice.will_show(10, 1, 2)
    assert str(fight.test_battle(mara, "focused").pool) == "2k2+7"
    assert pool(fight, mara, "battle") == "2k2+2"


@pytest.mark.parametrize(
    ("ability", "ranks", "health", "defense"),
    [
        ("Strength", [5, 2, 2, 2], 70, 10),
        ("Dexterity", [2, 5, 2, 2], 40, 25),
        ("Intelligence", [2, 2, 5, 2], 40, 25),
        ("Willpower", [2, 2, 2, 5], 70, 10),
        ("Vitality", [2, 2, 2, 2], 40 + 20 * 6, 10),
    ],
)
def test_attributes_and_what_follows_from_them(fight, ability, ranks, health, defense):
    mara = bearer(fight, ability)
    assert [rank(fight.scene, mara, each) for each in Attribute] == ranks
    assert [pool(fight, mara, each.label) for each in Attribute] == [f"{each}k{each}" for each in ranks]
    assert (full_health(fight.scene, mara), fight.defense(mara)) == (health, defense)


@pytest.mark.parametrize("way", WAYS)
def test_flurry_earns_a_second_attack_and_no_third(fight, way):
    mara, foes = versatile(fight, "Flurry"), [dummy(fight), dummy(fight, "Wolf")]
    fight.begin()
    assert allowed(fight, mara).actions == 1
    for foe in foes:
        strike(fight, mara, foe, **way)
        assert allowed(fight, mara).actions == 2


@pytest.mark.parametrize(("ability", "bonus"), [("Tenacity", 0), ("Might", 6)])
def test_tenacity_leaves_conditions_out_of_a_death_save(fight, ability, bonus):
    mara = bearer(fight, ability)
    for name in ("Cold", "Tired"):
        add_condition(fight.scene, mara, name)
    assert pool(fight, mara, "stealth") == "1k1"
    assert (take_typed_damage(fight.scene, mara, "40").save.bonus, state(fight.scene, mara)) == (bonus, State.DOWN)


def test_spell_resistance_helps_against_magic_only(fight):
    mara = bearer(fight, "Spell Resistance", "Disintegrate", Spellcraft=1)
    ogre = dummy(fight, power=1)
    assert (pool(fight, mara, "willpower", tags=[]), strike(fight, mara, ogre, spell="Disintegrate").test) == (
        "2k2",
        "3k2",
    )
    fight.cast(ogre, "Read Thoughts", mara)
    assert fight.prompt.choices["roll"] == "Roll 2k2+6"
