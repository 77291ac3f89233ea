"""Talents that their holder chooses to use."""

import pytest

from rules.character.conditions import add_condition
from rules.errors import RuleError
from rules.magic.maintaining import maintained, stop_maintaining
from rules.model.fight import Combatant
from rules.modifiers.prepared import castable_spells
from tests.rules.talents.probes import dummy, land, next_round, pool, strike
from tests.support.wounds import heal_typed_amount

WINS, TIES = [9, 9, 1, 1, 1, 1], [5] * 6


def actions_spent(fight, creature):
    return fight.scene[Combatant].get_or_create(creature.id).actions


def test_regenerative_armor_heals_as_many_wearers_as_its_makers_power(fight):
    mara = fight.hero("Mara", "focused", 20, "Regenerative Armor", Power=2)
    party = [mara, fight.hero("Bram", "focused", 15), fight.hero("Cleo", "focused", 10)]
    fight.begin()
    for each in party:
        fight.equip(each, "Light Armor")
        each.damage = 10
        fight.use(mara, "Regenerative Armor", each)
    assert (actions_spent(fight, mara), [each.damage for each in party]) == (3, [10, 10, 10])
    for left in (6, 2):
        next_round(fight, *party)
        assert [each.damage for each in party] == [10, left, left]


def brew(fight):
    mara = fight.add(fight.adventurer(Spellcraft=1), "Transmuting Infusion")
    fight.use(mara, "Transmuting Infusion", faces=[8, 6, 1])
    fight.answer("Let it stand")
    bram = fight.adventurer("Bram", owner=2)
    bram.damage = 20
    return mara, bram


def test_a_tincture_heals_the_spellcraft_result_for_a_condition(fight):
    mara, bram = brew(fight)
    fight.use(mara, "Healing tincture", bram)
    fight.answer("Tired")
    assert (bram.damage, bram.conditions, mara.conditions, mara.gear) == (20 - 14, ["Tired"], [], [])


def test_a_tincture_does_nothing_for_one_who_can_gain_no_condition(fight):
    mara, bram = brew(fight)
    for name in ("Cold", "Hungry", "Tired"):
        add_condition(fight.scene, bram, name)
    fight.use(mara, "Healing tincture", bram)
    assert (bram.damage, fight.prompt) == (20, None)


def test_a_tincture_lasts_one_day(fight):
    mara = fight.add(fight.adventurer(Spellcraft=1), "Transmuting Infusion")
    fight.use(mara, "Transmuting Infusion")
    fight.answer("Let it stand")
    assert len(mara.gear) == 1
    fight.scene.campaign.day += 1
    fight.finish()
    assert mara.gear == []


def test_irrefutable_censure_explodes_nines_on_skill_tests_against_one_creature(fight):
    mara, bram = fight.hero("Mara", "focused", 20, "Irrefutable Censure", "Hex"), fight.hero("Bram", "focused", 15)
    ogre, wolf = dummy(fight), dummy(fight, "Wolf")
    fight.use(mara, "Irrefutable Censure", ogre)
    totals = [strike(fight, *pair, first=[9, 8, 3]).total for pair in ((mara, ogre), (mara, wolf), (bram, ogre))]
    assert totals == [20, 17, 17]
    fight.damage(fight.attack(mara, ogre, "", 7, 7), 9, 9, 1, 1, 1)
    assert ogre.damage == 10 + 10 + 18
    fight.use(mara, "Hex", ogre, faces=WINS)
    assert "Willpower 18" in fight.said
    stop_maintaining(fight.scene, mara, maintained(fight.scene, mara.id)[0].id, by_gm=False)
    assert strike(fight, mara, ogre, first=[9, 8, 3]).total == 17


def test_companion_attack_spends_the_druids_action_on_an_allys_boosted_attack(fight):
    mara, bram = fight.hero("Mara", "focused", 20, "Companion Attack", Spellcraft=2), fight.hero("Bram", "focused", 15)
    ogre = dummy(fight)
    fight.begin()
    fight.use(mara, "Companion Attack", bram)
    fight.answer("Ogre", 7, 7, 7, 7)
    blow = land(fight, fight.attacks[-1])
    assert (blow.test, blow.damage, ogre.damage) == ("4k4", "7k4", 20)
    assert [actions_spent(fight, each) for each in (mara, bram)] == [1, 0]
    assert strike(fight, bram, ogre).test == "2k2"


@pytest.fixture
def lists(fight):
    mara = fight.hero("Mara", "focused", 20, "Fighting Challenge")
    return mara, fight.hero("Bram", "focused", 15), dummy(fight), dummy(fight, "Wolf", 1)


def test_an_accepted_challenge_allows_attacks_only_on_the_knight_and_on_attackers(fight, lists):
    mara, bram, ogre, _ = lists
    fight.begin()
    fight.use(mara, "Fighting Challenge", ogre)
    fight.answer("Accept")
    assert actions_spent(fight, mara) == 0
    with pytest.raises(RuleError, match="must attack Mara"):
        fight.attack(ogre, bram)
    assert (strike(fight, ogre, mara).dealt, strike(fight, mara, ogre).test) == (10, "2k2")
    strike(fight, bram, ogre)
    assert [strike(fight, ogre, each).dealt for each in (bram, mara)] == [10, 10]


def test_a_refused_challenge_helps_only_the_knight_against_that_foe(fight, lists):
    mara, bram, ogre, wolf = lists
    fight.use(mara, "Fighting Challenge", ogre)
    fight.answer("Refuse")
    next_round(fight, *lists)
    next_round(fight, *lists)
    blows = [strike(fight, *pair) for pair in ((mara, ogre), (mara, wolf), (bram, ogre), (ogre, bram))]
    assert [(each.test, each.damage) for each in blows] == [("4k4", "7k4"), *[("2k2", "5k2")] * 2, ("4k2", "5k2")]


def test_a_new_challenge_follows_a_death(fight, lists):
    mara, _, ogre, wolf = lists
    ogre.damage = 95
    for foe in (ogre, wolf):
        fight.use(mara, "Fighting Challenge", foe)
        fight.answer("Refuse")
        assert strike(fight, mara, foe).test == "4k4"
    assert ogre.felled


@pytest.mark.parametrize("reply", ["Accept", "Refuse"])
def test_test_of_mettle_against_the_challenged_foe(fight, reply):
    mara = fight.hero("Mara", "focused", 20, "Fighting Challenge", "Test of Mettle", Battle=2)
    fight.hero("Bram", "focused", 15)
    ogre, wolf = dummy(fight), dummy(fight, "Wolf")
    fight.use(mara, "Fighting Challenge", ogre)
    fight.answer(reply)
    assert [strike(fight, each, mara).dealt for each in (ogre, wolf)] == [8, 10]


def test_a_hex_hinders_tests_and_healing_until_it_moves(fight):
    mara, ogre, wolf = fight.hero("Mara", "focused", 20, "Hex"), dummy(fight), dummy(fight, "Wolf")
    ogre.damage = 10
    fight.use(mara, "Hex", ogre, faces=WINS)
    next_round(fight, mara, ogre, wolf)
    assert (pool(fight, ogre, "battle"), strike(fight, ogre, mara, first=[10]).damage) == ("3k1", "5k2")
    with pytest.raises(RuleError, match="cannot heal"):
        heal_typed_amount(fight.scene, ogre, "4")
    fight.use(mara, "Hex", wolf, faces=WINS)
    heal_typed_amount(fight.scene, ogre, "4")
    assert (pool(fight, ogre, "lore"), pool(fight, wolf, "lore"), ogre.damage) == ("4k2", "3k1", 6)


def test_a_hex_must_win(fight):
    mara, ogre = fight.hero("Mara", "focused", 20, "Hex"), dummy(fight)
    fight.use(mara, "Hex", ogre, faces=TIES)
    while fight.prompt:
        fight.answer("Let it stand")
    assert pool(fight, ogre, "lore") == "4k2"


def test_invocations_buys_one_known_spell_with_half_of_health(fight):
    mara = fight.adventurer(Spellcraft=1)
    fight.add(mara, "Invocations", "Armor of Faith", "Flight", "Step Through", "Blink")
    with pytest.raises(RuleError):
        fight.use(mara, "Invocations", choice="Fireball")
    fight.use(mara, "Invocations", choice="Step Through")
    fight.cast(mara, "Step Through")
    fight.cast(mara, "Step Through")
    assert mara.damage == 20
    with pytest.raises(RuleError, match="has not prepared"):
        fight.cast(mara, "Blink")
    fight.scene.campaign.day += 1
    fight.finish()
    with pytest.raises(RuleError, match="has not prepared"):
        fight.cast(mara, "Step Through")


def test_lay_on_hands_in_a_fight_heals_another_by_half_the_paladins_health(fight):
    mara, bram = fight.hero("Mara", "focused", 20, "Lay on Hands", Strength=3), fight.hero("Bram", "focused", 15)
    mara.damage, bram.damage = 10, 30
    fight.begin()
    fight.use(mara, "Lay on Hands", bram)
    assert (bram.damage, mara.conditions + bram.conditions, actions_spent(fight, mara)) == (5, [], 1)
    with pytest.raises(RuleError, match="someone else"):
        fight.use(mara, "Lay on Hands", mara)


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["Tired"], (10, ["Tired"], [])),
        (["Let them pay", "Cold"], (10, [], ["Cold"])),
        (["Let them pay", "Go without"], (30, [], [])),
    ],
)
def test_lay_on_hands_outside_a_fight_costs_either_a_condition(fight, replies, expected):
    mara, bram = fight.add(fight.adventurer(), "Lay on Hands"), fight.adventurer("Bram", owner=2)
    bram.damage = 30
    fight.use(mara, "Lay on Hands", bram)
    for reply in replies:
        fight.answer(reply)
    assert (bram.damage, mara.conditions, bram.conditions) == expected


@pytest.mark.parametrize(("worn", "left"), [("Light Armor", 8), ("Medium Armor", 10)])
def test_regenerative_armor_heals_only_the_wearer_of_the_infused_suit(fight, worn, left):
    mara = fight.hero("Mara", "focused", 20, "Regenerative Armor")
    with pytest.raises(RuleError, match="needs a suit of armor"):
        fight.use(mara, "Regenerative Armor", mara)
    fight.equip(mara, "Light Armor")
    fight.use(mara, "Regenerative Armor", mara)
    if worn != "Light Armor":
        fight.equip(mara, worn)
    mara.damage = 10
    next_round(fight, mara)
    assert mara.damage == left


def test_companion_attack_does_not_lift_a_stances_ban(fight):
    mara, bram = fight.hero("Mara", "focused", 20, "Companion Attack"), fight.hero("Bram", "evasive", 15)
    dummy(fight)
    fight.use(mara, "Companion Attack", bram)
    assert (fight.prompt, fight.attacks) == (None, [])
    assert "Bram cannot attack in the Evasive stance" in fight.said


def test_a_challenge_outside_a_fight_is_left_to_the_table(fight):
    mara, bram = fight.add(fight.adventurer(), "Fighting Challenge"), fight.adventurer("Bram", owner=2)
    fight.use(mara, "Fighting Challenge", bram)
    fight.answer("Accept")
    assert "✋ Bram: Challenged" in fight.said


def test_a_hex_ends_when_it_is_tried_on_another_and_fails(fight):
    mara, ogre, wolf = fight.hero("Mara", "focused", 20, "Hex"), dummy(fight), dummy(fight, "Wolf")
    fight.use(mara, "Hex", ogre, faces=WINS)
    assert ogre.effects
    fight.use(mara, "Hex", wolf, faces=TIES)
    fight.answer("Let it stand")
    assert (ogre.effects, wolf.effects) == ([], [])


def test_each_invocation_readies_its_own_spell(fight):
    mara = fight.add(fight.adventurer(), "Invocations", "Fireball", "Sleep")
    for spell in ("Fireball", "Sleep"):
        mara.damage = 0
        fight.use(mara, "Invocations", choice=spell)
    assert {*castable_spells(fight.scene, mara)} == {"fireball", "sleep"}
