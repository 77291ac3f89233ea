"""Talents that reach their holder's allies, and never their enemies."""

import pytest

from rules.character.conditions import add_condition
from rules.errors import RuleError
from rules.magic.maintaining import maintained, stop_maintaining
from tests.rules.talents.probes import dummy, pool, strike


def party(fight, *things, **ranks):
    return fight.hero("Mara", "focused", 20, *things, **ranks), fight.hero("Bram", "focused", 15)


@pytest.mark.parametrize(
    ("talent", "battle", "damage"), [("Battle Lore", "2k2+2", "5k2+2"), ("Guildhall", "4k4", "5k2")]
)
def test_battle_and_damage(fight, talent, battle, damage):
    (mara, bram), ogre = party(fight, talent, Spellcraft=2), dummy(fight)
    for each in (mara, bram):
        blow = strike(fight, each, ogre)
        assert (pool(fight, each, "battle"), blow.test, blow.damage) == (battle, "2k2", damage)
    assert (pool(fight, ogre, "battle"), strike(fight, ogre, mara).damage) == ("4k2", "5k2")


def test_a_shared_talent_reaches_the_party_with_its_holders_ranks_and_does_not_stack(game):
    game.add(game.adventurer("Weak", owner=1, Spellcraft=1), "Battle Lore", "First Strike")
    game.add(game.adventurer("Strong", owner=2, Spellcraft=2), "Battle Lore")
    assert game.pool(game.adventurer(), "battle") == "2k2+2"


def test_squad_tactics_lifts_every_penalty_from_battle_and_attacks_only(fight):
    fight.hero("Mara", "focused", 20, "Squad Tactics")
    bram, ogre = fight.hero("Bram", "focused", 15, "Disintegrate", Spellcraft=1), dummy(fight)
    fight.cast(ogre, "Blink")
    bram.damage = 20
    for ailment in ("Tired", "Surprised", "Frightened", "Dazed"):
        add_condition(fight.scene, bram, ailment)
    add_condition(fight.scene, ogre, "Tired")
    assert pool(fight, bram, "focused-5") == "2k2"
    assert [strike(fight, bram, ogre, spell=spell).test for spell in (None, "Disintegrate")] == ["2k2", "3k2"]
    assert (pool(fight, bram, "spellcraft"), pool(fight, ogre, "battle")) == ("2k2", "3k2")


@pytest.mark.parametrize(("stance", "test", "damage"), [("focused", "3k1", "4k1"), ("aggressive", "5k2", "5k2")])
def test_correspondences_hinders_an_enemy_in_its_targets_stance(fight, stance, test, damage):
    (mara, bram), ogre = party(fight, "Correspondences"), dummy(fight, stance=stance)
    for each in (mara, bram):
        blow = strike(fight, ogre, each, first=[10])
        assert (blow.test, blow.damage) == (test, damage)
    blow = strike(fight, bram, ogre)
    assert (blow.test, blow.damage) == ("2k2", "5k2")


def test_guardian_aura_weakens_close_enemies_against_allies_only(fight):
    (mara, bram), ogre = party(fight, "Guardian Aura"), dummy(fight)
    close = "The attacker is Close to the Guardian Aura"
    assert [strike(fight, ogre, bram, facts=facts).damage for facts in ([close], [])] == ["4k1", "5k2"]
    attack = fight.attack(ogre, mara, "", 7, 7, 7, 7)
    attack.facts.append(close)
    fight.damage(attack, *[5] * 5)
    assert mara.damage == 10


@pytest.mark.parametrize(("damage", "expected"), [(50, 10), (30, 4)])
def test_cull_the_weak_ignores_the_reduction_of_the_bloodied(fight, damage, expected):
    (mara, bram), ogre = party(fight, "Cull the Weak"), dummy(fight, reduction=6)
    ogre.damage = damage
    assert [strike(fight, each, ogre).dealt for each in (mara, bram)] == [expected, expected]


@pytest.mark.parametrize(("hexer", "expected"), [(0, 10), (1, 4)])
def test_cull_the_weak_counts_only_its_holders_hex(fight, hexer, expected):
    (mara, bram), ogre = party(fight, "Cull the Weak", "Hex"), dummy(fight, reduction=6)
    fight.add(bram, "Hex")
    fight.use([mara, bram][hexer], "Hex", ogre, faces=[9, 9, 1, 1, 1, 1])
    assert [strike(fight, each, ogre).dealt for each in (mara, bram)] == [expected, expected]


def test_cull_the_weak_does_nothing_for_damage_that_is_no_attack(fight):
    mara, _ = party(fight, "Cull the Weak", "Fire Shield", Spellcraft=1)
    ogre = dummy(fight, reduction=6)
    ogre.damage = 50
    fight.cast(mara, "Fire Shield")
    fight.attack(ogre, mara, "", 1, 1, 1, 1, 9)
    assert ogre.damage == 50 + 9 - 6


def test_inspire_courage_adds_to_the_partys_tests_and_bars_the_singers_spells(fight):
    mara, bram = party(fight, "Inspire Courage", "Flight", Performance=2, Spellcraft=1)
    ogre, cleo = dummy(fight), fight.hero("Cleo", "focused", 10, "Flight", Spellcraft=1)
    assert pool(fight, bram, "stealth") == "2k2"
    fight.use(mara, "Inspire Courage")
    assert [pool(fight, each, "stealth") for each in (mara, bram, ogre)] == ["2k2+2", "2k2+2", "4k2"]
    blow = strike(fight, mara, ogre)
    assert (blow.test, blow.damage) == ("2k2+2", "5k2")
    fight.cast(cleo, "Flight")
    with pytest.raises(RuleError, match="cannot cast spells"):
        fight.cast(mara, "Flight")
    stop_maintaining(fight.scene, mara, maintained(fight.scene, mara.id)[0].id, by_gm=False)
    fight.cast(mara, "Flight")
    assert pool(fight, bram, "stealth") == "2k2"


def test_a_talent_reaches_an_ally_who_tests_battle_before_its_holder_has_joined(fight):
    fight.add(fight.adventurer("Mara"), "Guildhall")
    bram, ogre = fight.adventurer("Bram", owner=2), dummy(fight)
    assert (str(fight.test_battle(bram, "focused").pool), pool(fight, ogre, "battle")) == ("4k4", "4k2")
    fight.begin()
    fight.end_turns(2)
    assert str(fight.test_battle(bram, "focused").pool) == "2k2"
