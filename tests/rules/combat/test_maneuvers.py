"""Every maneuver, with scripted dice and numbers from the book."""

import pytest

from rules.character.conditions import add_condition
from rules.combat.actions import allowed_actions
from rules.engine.reaction_steps import provoke
from rules.errors import RuleError
from rules.model.fight import Combatant
from rules.model.roll import Roll
from tests.support.skirmish import totalling

ONES = [1, 1, 1]


def names(creature):
    return [effect.name for effect in creature.effects]


def test_the_book_has_19(fight):
    assert sum(not each.variant_of for each in fight.scene.catalogue.maneuvers.values()) == 19


@pytest.mark.parametrize(
    ("maneuver", "stance", "increase"),
    [
        ("", "focused", 0),
        ("charge", "aggressive", 15),
        ("extra attack", "aggressive", 25),
        ("knockdown", "aggressive", 10),
        ("knockdown, large foe", "aggressive", 20),
        ("disarm", "focused", 15),
        ("feint", "focused", 10),
        ("stun", "focused", 20),
        ("taunt", "focused", 5),
        ("increased damage", "focused", 5),
        ("Feint + Taunt, increased damage x3", "focused", 30),
    ],
)
@pytest.mark.parametrize("short", [0, 1])
def test_an_attack_must_meet_defense_plus_the_increase(fight, maneuver, stance, increase, short):
    mara, wolf = fight.hero("Mara", stance, 20), fight.foe("Wolf", 10)
    first, second, *explosions = totalling(15 + increase - short)
    attack = fight.attack(mara, wolf, maneuver, first, second, *[1] * (stance == "aggressive"), *explosions)
    assert fight.hit(attack) != short


@pytest.fixture
def duel(fight):
    def duel(stance, maneuver, **nature):
        mara, ogre = fight.hero("Mara", stance, 20), fight.foe("Ogre", 10, **{"health": 60, "defense": 0} | nature)
        fight.begin()
        return mara, ogre, fight.attack(mara, ogre, maneuver, 10, 1, *[1] * (stance == "aggressive"), 10, 10, 5)

    return duel


def test_increased_damage_adds_a_die_for_each_5(fight, duel):
    _, ogre, attack = duel("focused", "increased damage x3")
    fight.damage(attack, *[1] * 6, 9, 8)
    assert (str(attack.strikes[0].pool), ogre.damage) == ("8k2", 17)


@pytest.mark.parametrize(("maneuver", "taken"), [("", 7), ("feint", 17)])
def test_a_feint_ignores_reduction(fight, duel, maneuver, taken):
    _, ogre, attack = duel("focused", maneuver, reduction=10)
    fight.damage(attack, 9, 8, *ONES)
    assert ogre.damage == taken


def test_cleave_must_beat_both_tns_and_splits_before_reduction(fight):
    mara, wolf, ogre = fight.hero("Mara", "aggressive", 20), fight.foe("Wolf", 9), fight.foe("Ogre", 8, 1, reduction=3)
    assert not fight.hit(fight.attack(mara, [wolf, ogre], "cleave", 10, 1, 1, 10, 10, 4))
    fight.damage(fight.attack(mara, [wolf, ogre], "cleave", 10, 1, 1, 10, 10, 5), 9, 8, *ONES)
    assert (wolf.damage, ogre.damage) == (8, 5)
    with pytest.raises(RuleError, match="two targets"):
        fight.attack(mara, wolf, "cleave")


@pytest.mark.parametrize(("theirs", "disarmed"), [(4, True), (5, False)])
def test_disarm_halves_the_damage_and_a_tie_in_strength_holds(fight, duel, theirs, disarmed):
    _, ogre, attack = duel("focused", "disarm", reduction=2)
    fight.damage(attack, 9, 8, *ONES, 5, 5, 5, theirs, 1, 1)
    if not disarmed:
        fight.answer("pass")
    assert (ogre.damage, names(ogre), fight.prompt) == (8 - 2, ["Disarmed"] * disarmed, None)


def test_a_disarmed_adventurer_drops_their_weapon_unless_chaos_saves_them(fight):
    mara, ogre = fight.hero("Mara", "focused", 5), fight.foe("Ogre", 10)
    for reroll, kept in ((9, True), (1, False)):
        fight.damage(fight.attack(ogre, mara, "disarm", 10, 9, 1, 1, 9), 1, 1, *ONES, 6, 6, 1, 1)
        fight.answer("roll", 5, 2)
        fight.answer("chaos", reroll)
        assert mara.gear[0].equipped == kept


def test_knockdown_deals_its_damage_and_lasts_through_their_next_turn(fight, duel):
    _, ogre, attack = duel("aggressive", "knockdown")
    fight.damage(attack, 9, 8, *ONES, 9, 9, 1, 1, 1, 1)
    fight.end_turns()
    assert (ogre.damage, names(ogre)) == (17, ["Knocked down"])
    fight.end_turns()
    assert names(ogre) == []


def test_an_extra_attack_earns_an_action_once_a_turn(fight, duel):
    mara, ogre, attack = duel("aggressive", "extra attack")
    fight.damage(attack)
    place = fight.scene[Combatant].get_or_create(mara.id)
    assert (place.actions, allowed_actions(fight.scene, place).actions) == (1, 2)
    with pytest.raises(RuleError, match="once a turn"):
        fight.attack(mara, ogre, "extra attack")


def test_a_stun_comes_off_the_next_battle_test_and_deals_nothing(fight, duel):
    _, ogre, attack = duel("focused", "stun")
    fight.damage(attack, 9, 8, *ONES)
    fight.end_turns(2)
    assert (ogre.damage, fight.test_battle(ogre, "focused").throws[0].notation, names(ogre)) == (0, "4k2-17", [])


def test_a_taunt_cuts_both_ways_until_the_end_of_their_next_turn(fight):
    mara, bram, ogre = fight.hero("Mara", "focused", 10), fight.hero("Bram", "focused", 5), fight.foe("Ogre", 20, 2)
    fight.begin()
    fight.end_turns()
    fight.damage(fight.attack(mara, ogre, "taunt", *totalling(30)))
    assert [fight.defense(ogre, mara), fight.defense(ogre, bram)] == [25, 15]
    fight.end_turns(2)
    for creature, result in ((mara, 9), (bram, 8), (ogre, 1)):
        fight.test_battle(creature, "focused", result)
    fight.begin()
    fight.end_turns(2)
    rolls = [fight.scene[Roll].get_or_create(fight.attack(ogre, each).strikes[0].roll) for each in (mara, bram)]
    assert [roll.throws[0].notation for roll in rolls] == ["9k4", "7k4"]
    fight.end_turns()
    assert names(ogre) == []


def test_guard_moves_defense_for_the_round(fight):
    mara, bram = fight.hero("Mara", "defensive", 20), fight.hero("Bram", "focused", 10)
    fight.begin()
    fight.maneuver(mara, "guard", bram)
    fight.end_turns()
    assert [fight.defense(mara), fight.defense(bram)] == [5, 25]
    fight.end_turns()
    assert [fight.defense(mara), fight.defense(bram)] == [10, 10]


def test_help_is_one_die_on_the_next_test_only(fight):
    mara, bram = fight.hero("Mara", "defensive", 20), fight.hero("Bram", "focused", 10)
    fight.maneuver(mara, "help", bram)
    assert [fight.pool(bram, "lore"), fight.pool(bram, "lore")] == ["3k2", "2k2"]


@pytest.mark.parametrize(("parry", "damage"), [((7, 6), 0), ((6, 6), 2)])
def test_a_parry_must_beat_the_attack(fight, parry, damage):
    mara, bram, wolf = fight.hero("Mara", "defensive", 20), fight.hero("Bram", "focused", 10), fight.foe("Wolf", 5)
    fight.maneuver(mara, "parry", bram)
    fight.damage(fight.attack(wolf, bram, "", 6, 6, 1, 1))
    assert (fight.prompt.user, bram.damage) == (mara.owner, 0)
    fight.answer("act", *parry)
    if damage:
        fight.answer("pass", 1, 1, *ONES)
    assert (bram.damage, fight.prompt) == (damage, None)


def test_shield_other_takes_the_attack_against_the_shielders_defense(fight):
    mara, bram = fight.hero("Mara", "defensive", 20, Battle=3), fight.hero("Bram", "focused", 10)
    wolf = fight.foe("Wolf", 5)
    fight.maneuver(mara, "shield-other", bram)
    attack = fight.attack(wolf, bram)
    fight.answer("act", 7, 6, 1, 1)
    fight.damage(attack, 4, 4, *ONES)
    assert (attack.strikes[0].aims[0].defense, mara.damage, bram.damage) == (13, 8, 0)


def test_leaving_reach_provokes_the_aggressive_and_focused_unless_disengaged(fight):
    mara = fight.hero("Mara", "evasive", 8)
    close = [fight.foe(stance, 5, stance=stance) for stance in ("aggressive", "defensive", "evasive", "focused")]
    assert [step.reactor for step in provoke(fight.scene, mara, close)] == [close[0].id, close[3].id]
    fight.run(provoke(fight.scene, mara, close[3:]))
    fight.answer("act", 7, 7, 1, 1)
    assert fight.hit(fight.attacks[-1])
    fight.maneuver(mara, "disengage")
    assert provoke(fight.scene, mara, close) == []


@pytest.mark.parametrize(
    ("maneuver", "skills"),
    [("free-running", ["acrobatics", "athletics"]), ("reconnaissance", ["observation"]), ("skulk", ["stealth"])],
)
def test_the_battle_result_adds_to_some_skills_for_the_round(fight, maneuver, skills):
    mara = fight.hero("Mara", "evasive", 17)
    fight.begin()
    fight.maneuver(mara, maneuver)
    assert [fight.pool(mara, skill) for skill in (*skills, "lore")] == ["2k2+17"] * len(skills) + ["2k2"]
    assert fight.scene[Combatant].get_or_create(mara.id).extra_moves == 1
    fight.end_turns()
    assert fight.pool(mara, skills[0]) == "2k2"


def test_reposition_adds_this_result_to_the_next(fight):
    mara = fight.hero("Mara", "evasive", 17)
    fight.begin()
    fight.maneuver(mara, "reposition")
    fight.end_turns()
    assert (fight.test_battle(mara, "focused").throws[0].notation, names(mara)) == ("2k2+17", [])


def test_total_defense_adds_the_whole_result_and_clears_the_next_battle_test(fight):
    mara = fight.hero("Mara", "evasive", 17)
    fight.begin()
    assert fight.defense(mara) == 10 + 8
    fight.maneuver(mara, "total-defense")
    assert fight.defense(mara) == 10 + 17
    mara.damage = 20
    for name in ("Tired", "Dazed"):
        add_condition(fight.scene, mara, name)
    fight.end_turns()
    assert fight.test_battle(mara, "focused").throws[0].notation == "2k2"


@pytest.mark.parametrize(
    ("stance", "maneuver", "cause"),
    [
        ("focused", "charge", "needs the Aggressive"),
        ("defensive", "", "cannot attack"),
        ("evasive", "", "cannot attack"),
    ],
)
def test_what_a_stance_forbids_is_refused_unless_a_gm_does_it(fight, stance, maneuver, cause):
    mara, wolf = fight.hero("Mara", stance, 20), fight.foe("Wolf", 10)
    with pytest.raises(RuleError, match=cause):
        fight.attack(mara, wolf, maneuver)
    assert "Allowed by the GM" in fight.attack(mara, wolf, maneuver, by_gm=True).notes[0]


@pytest.mark.parametrize("stance", ["evasive", "defensive"])
def test_total_defense_adds_the_whole_battle_result_in_any_stance(fight, stance):
    mara = fight.hero("Mara", stance, 21, "Primal Aspect")
    fight.begin()
    fight.maneuver(mara, "total-defense")
    assert fight.defense(mara) == 10 + 21
