"""Raised TNs, edited enemies, opposition, and the turns that buttons are for."""

import pytest

from rules.checks import called_tests
from rules.combat import enemies, hits, maneuvers, opposing, turns
from rules.combat.maneuvers import read_maneuvers
from rules.combat.weapon_choice import weapon_named
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.checks import Check
from rules.model.fight import Combatant
from rules.model.traits import Stance
from tests.support.game import CHANNEL


@pytest.mark.parametrize(
    ("typed", "raised"), [("feint", 10), ("increased damage x4", 20), ("disarm, feint, increased damage x2", 35)]
)
def test_maneuvers_raise_the_tn(fight, typed, raised):
    mara, keys = fight.hero("Mara", "focused", 30), read_maneuvers(fight.scene.catalogue, typed)
    assert maneuvers.make_an_attack(fight.scene.catalogue, keys)
    assert maneuvers.raised_tn(fight.scene, mara, weapon_named(fight.scene, mara, None), keys) == raised


def test_guard_is_an_action_of_its_own(game):
    assert not maneuvers.make_an_attack(game.scene.catalogue, ["guard"])


@pytest.mark.parametrize(("health", "felled"), [(10, True), (15, True), (16, False)])
def test_a_felled_enemy_rises_when_given_more_health_than_damage(fight, health, felled):
    wolf = fight.foe("Wolf", 10)
    wolf.damage, wolf.felled = 15, True
    enemies.edit_enemy(fight.scene, wolf, None, health=health)
    assert wolf.felled == felled


def test_facts_are_not_stated_after_the_damage(fight):
    mara, wolf = fight.hero("Mara", "focused", 30), fight.foe("Wolf", 10)
    fight.begin()
    attack = fight.attack(mara, wolf, "", 9, 9)
    hits.state_facts(fight.scene, attack, ("Not on offer",))
    assert attack.facts == []
    fight.damage(attack)
    with pytest.raises(RuleError, match="has been rolled"):
        hits.state_facts(fight.scene, attack, ())


def test_a_button_is_refused_after_its_turn_or_round(fight):
    scene, mara = fight.scene, fight.hero("Mara", "focused", 30)
    assert turns.is_ready_to_begin(scene, fight.fight)
    turns.set_standing_stance(scene, mara, Stance.DEFENSIVE)
    fight.begin()
    turn_id, round_id = fight.fight.turn_id, fight.fight.round_id
    assert turns.whose_turn(scene, turns.fight_in_round(scene, CHANNEL, round_id), turn_id) == mara
    fight.end_turns()
    assert scene[Combatant].get(mara.id).stance == Stance.DEFENSIVE
    with pytest.raises(RuleError, match="ended already"):
        turns.whose_turn(scene, fight.fight, turn_id)
    with pytest.raises(RuleError, match="is over"):
        turns.fight_in_round(scene, CHANNEL, round_id)


def test_a_pool_or_an_enemy_opposes_with_its_kept_dice(fight):
    scene, wolf, party = fight.scene, fight.foe("Wolf", 10), [fight.adventurer()]
    first, second = (
        called_tests.open_ask(scene, party, Check(skill="stealth"), label="", tn=None, extended=False) for _ in range(2)
    )
    fight.dice.will_show(9, 4, 2, 8, 7, 1, 1)
    opposing.oppose_with_pool(scene, first, Pool(3, 2))
    opposing.oppose_with_creature(scene, second, wolf, Check(skill="observation"))
    assert [called_tests.resisting_total(scene, ask) for ask in (first, second)] == [9 + 4, 8 + 7]


def test_only_an_immortal_enemy_that_is_down_will_rise_again(fight):
    lich, wolf = fight.foe("Lich", 10, talents=["immortal"]), fight.foe("Wolf", 5)
    assert not enemies.will_rise_again(fight.scene, lich)
    lich.damage = wolf.damage = 15
    assert [enemies.will_rise_again(fight.scene, each) for each in (lich, wolf)] == [True, False]


def test_a_saved_enemy_is_removed_by_name(game):
    enemies.save_to_bestiary(game.scene, enemies.EnemyGroup("Bandit"))
    assert enemies.remove_from_bestiary(game.scene, "bandit").name == "Bandit"
    assert enemies.bestiary_entry_named(game.scene, "Bandit") is None
