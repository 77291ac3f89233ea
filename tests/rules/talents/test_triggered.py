"""Talents that answer something that happens."""

import pytest

from rules.checks.called_tests import conclude_opposed, declaration_for, open_ask, oppose_with_total, roll_for_ask
from rules.checks.rolling import settle_open_roll
from rules.magic.maintaining import maintained, stop_maintaining
from rules.mentions import unmarked
from rules.model.checks import Check
from tests.rules.talents.probes import allowed, dummy, land, next_round, offered, pool, strike
from tests.support.wounds import heal_typed_amount

IN_REACH = "The ally it attacked was in reach"


def under_way(fight, *things, stance="focused", **ranks):
    """It is Mara's turn, then Bram's, then the Ogre's."""
    mara, bram = fight.hero("Mara", stance, 20, *things, **ranks), fight.hero("Bram", "focused", 15)
    ogre = dummy(fight)
    fight.begin()
    return mara, bram, ogre


@pytest.mark.parametrize(("talent", "spell"), [("Psychic Crush", None), ("Arcane Mark", "Disintegrate")])
def test_a_penalty_on_tests_until_the_end_of_the_holders_next_turn(fight, talent, spell):
    mara, bram, ogre = under_way(fight, talent, "Disintegrate", Spellcraft=1)
    strike(fight, mara, ogre, spell=spell)
    strike(fight, mara, ogre, spell=spell)
    assert (pool(fight, ogre, "stealth"), pool(fight, mara, "stealth")) == ("3k1", "2k2")
    next_round(fight, ogre, mara, bram)
    fight.end_turns()
    assert pool(fight, ogre, "stealth") == "3k1"
    fight.end_turns()
    assert pool(fight, ogre, "stealth") == "4k2"


@pytest.mark.parametrize("talent", ["Psychic Crush", "Hamstring"])
@pytest.mark.parametrize("nature", [{"defense": 30}, {"reduction": 10}], ids=["a miss", "no damage"])
def test_nothing_follows_an_attack_that_does_no_damage(fight, talent, nature):
    mara, ogre = fight.hero("Mara", "focused", 20, talent), dummy(fight, **nature)
    strike(fight, mara, ogre)
    assert pool(fight, ogre, "battle") == "4k2"


def test_arcane_mark_follows_even_a_resisted_spell_but_no_weapon_and_no_ally(fight):
    mara, bram, ogre = under_way(fight, "Arcane Mark", "Read Thoughts", "Glyph of Freedom", Spellcraft=2)
    strike(fight, mara, ogre)
    fight.cast(mara, "Glyph of Freedom", bram)
    assert (pool(fight, ogre, "lore"), pool(fight, bram, "lore")) == ("4k2", "2k2")
    fight.cast(mara, "Read Thoughts", ogre, faces=[9, 9, 1, 1])
    assert ("Ogre passes" in fight.said, pool(fight, ogre, "lore")) == (True, "3k1")


def test_hamstring_adds_up_on_battle_until_healed(fight):
    mara, bram, ogre = under_way(fight, "Hamstring")
    strike(fight, mara, ogre)
    assert pool(fight, ogre, "battle") == "3k1"
    strike(fight, mara, ogre)
    for _ in range(2):
        next_round(fight, mara, bram, ogre)
    assert (pool(fight, ogre, "battle"), pool(fight, ogre, "stealth")) == ("2k0", "4k2")
    heal_typed_amount(fight.scene, ogre, "1")
    assert pool(fight, ogre, "battle") == "4k2"


def test_test_of_valor_helps_allies_against_the_target_even_after_a_miss(fight):
    mara, bram, ogre = under_way(fight, "Test of Valor")
    wolf = dummy(fight, "Wolf", 1)
    assert strike(fight, mara, ogre, first=[1, 1]).damage is None
    pairs = [(bram, ogre), (bram, wolf), (wolf, ogre), (mara, ogre)]
    assert [strike(fight, *pair).damage for pair in pairs] == ["6k3", "5k2", "5k2", "5k2"]
    next_round(fight, mara, bram, ogre, wolf)
    assert strike(fight, bram, ogre).damage == "6k3"
    fight.end_turns()
    assert strike(fight, bram, ogre).damage == "5k2"


def test_opportunist_repays_a_melee_attack_on_an_ally_in_reach(fight):
    mara, bram, ogre = under_way(fight, "Opportunist")
    wolf = dummy(fight, "Wolf", 1)
    fight.end_turns(2)
    strike(fight, ogre, bram, first=[1, 1, 1, 1])
    next_round(fight, mara, bram, ogre, wolf)
    assert [strike(fight, mara, ogre, facts=facts).damage for facts in ([IN_REACH], [])] == ["6k3", "5k2"]
    attack = fight.attack(mara, wolf, "", 7, 7)
    attack.facts.append(IN_REACH)
    assert land(fight, attack).damage == "5k2"
    fight.end_turns()
    assert not mara.effects


@pytest.mark.parametrize("talent", ["Opportunist", "Attack of Opportunity"])
def test_no_opportunity_in_a_ranged_attack_or_one_on_oneself(fight, talent):
    mara, bram, ogre = under_way(fight, talent)
    assert [strike(fight, ogre, bram, weapon="Ranged").dealt, strike(fight, ogre, mara).dealt] == [10, 10]
    assert (fight.prompt, mara.effects) == (None, [])


@pytest.mark.parametrize(
    ("damage", "enemy_rolls", "attackers"),
    [(0, [7, 7, 7, 7], ["Mara", "Ogre"]), (95, [], ["Mara"])],
    ids=["it lives", "it falls"],
)
def test_attack_of_opportunity_is_resolved_first(fight, damage, enemy_rolls, attackers):
    _, bram, ogre = under_way(fight, "Attack of Opportunity")
    ogre.damage = damage
    fight.attack(ogre, bram)
    assert fight.attacks == []
    fight.answer("Attack Ogre", 7, 7, *[5] * 5, *enemy_rolls)
    assert ogre.damage == min(100, damage + 10)
    assert [*dict.fromkeys(unmarked(attack.strikes[0].name) for attack in fight.attacks)] == attackers


@pytest.mark.parametrize(("how", "expected"), [({}, 2), ({"weapon": "Shortbow"}, 2), ({"spell": "Disintegrate"}, 1)])
def test_twin_strike_earns_one_more_attack_with_a_weapon(fight, how, expected):
    mara, _, ogre = under_way(fight, "Twin Strike", "Shortbow", "Disintegrate", Spellcraft=1)
    assert allowed(fight, mara).actions == 1
    for _ in range(2):
        strike(fight, mara, ogre, **how)
        assert allowed(fight, mara).actions == expected


def test_twin_strike_earns_nothing_out_of_turn(fight):
    mara, _, ogre = under_way(fight, "Twin Strike")
    fight.end_turns()
    strike(fight, mara, ogre)
    assert allowed(fight, mara).actions == 1


def test_undying_fortitude_heals_at_each_battle_test_for_the_order_of_turns(fight):
    mara, bram, ogre = under_way(fight, "Undying Fortitude", Strength=3)
    mara.damage = bram.damage = 15
    fight.roll(mara, "battle")
    fight.finish()
    assert mara.damage == 15
    for left in (9, 3):
        next_round(fight, mara, bram, ogre)
        assert (mara.damage, bram.damage) == (left, 15)


def test_intercession_gives_affinity_until_the_helpers_next_turn(fight):
    mara, bram, ogre = under_way(fight, "Intercession", stance="defensive")
    fight.maneuver(mara, "help", bram)
    assert [fight.pool(bram, "stealth") for _ in range(2)] == ["4k2", "3k2"]
    next_round(fight, bram, mara, ogre)
    assert (pool(fight, bram, "strength"), pool(fight, mara, "strength")) == ("3k2", "2k2")
    fight.end_turns()
    assert pool(fight, bram, "strength") == "2k2"


def test_sullen_glare_demoralizes_a_loser_until_it_wins(fight):
    mara, bram, ogre = under_way(fight, "Sullen Glare")

    def contest(theirs):
        ask = open_ask(fight.scene, [mara], Check(skill="athletics"), label="", tn=None, extended=False)
        oppose_with_total(ask, ogre.name, theirs, ogre.id)
        fight.dice.will_show(5, 5)
        roll_for_ask(fight.scene, ask, declaration_for(fight.scene, ask, mara.id))
        settle_open_roll(fight.scene, mara.id)
        conclude_opposed(fight.scene, ask)
        fight.finish()
        return [strike(fight, ogre, each, first=[1] * 4).test for each in (mara, bram)]

    assert [contest(theirs) for theirs in (11, 9, 9, 11)] == [
        ["4k2", "4k2"],
        ["3k1", "4k2"],
        ["3k1", "4k2"],
        ["4k2", "4k2"],
    ]


@pytest.mark.parametrize(("face", "charmed"), [(9, False), (1, True)])
def test_slippery_mind_tries_once_more_on_the_next_turn(fight, face, charmed):
    ogre, mara = dummy(fight, result=30), fight.hero("Mara", "focused", 20, "Slippery Mind")
    fight.begin()
    fight.cast(ogre, "Charm Person", mara, faces=[5, 5, 5, 5])
    fight.answer("roll", 1, 1)
    fight.answer("Let it stand")
    assert maintained(fight.scene, ogre.id)
    fight.dice.will_show(5, 5, 5, 5)
    fight.end_turns()
    fight.answer("roll", face, face)
    if charmed:
        fight.answer("Let it stand")
    next_round(fight, mara, ogre)
    assert (bool(maintained(fight.scene, ogre.id)), fight.prompt) == (charmed, None)


def test_synchronizing_weapon_shares_an_allys_augment_while_it_is_maintained(fight):
    mara, bram, ogre = under_way(fight, "Synchronizing Weapon")
    cleo = fight.hero("Cleo", "focused", 10, "Glyph of Pain", "Flight", Spellcraft=2)
    fight.cast(cleo, "Flight")
    assert fight.prompt is None
    fight.cast(cleo, "Glyph of Pain", bram)
    assert offered(fight) == ["Mara", "Cleo"]
    fight.answer("Mara")
    assert [strike(fight, each, ogre).damage for each in (mara, bram, cleo)] == ["5k2+3", "5k2+3", "5k2"]
    stop_maintaining(fight.scene, cleo, maintained(fight.scene, cleo.id, "spell.glyph-of-pain")[0].id, by_gm=False)
    assert [strike(fight, each, ogre).damage for each in (mara, bram)] == ["5k2", "5k2"]
