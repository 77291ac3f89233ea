"""Who may act for whom."""

import pytest

from rules.access import actors, permissions
from rules.checks import called_tests
from rules.errors import RuleError
from rules.model.checks import Check
from rules.model.scene import Caller
from tests.support.game import CHANNEL, GM, PLAYER

OTHER = Caller(9002, "Bob", is_gm=False)
STRANGER = Caller(9009, "Sam", is_gm=False)


@pytest.fixture
def sides(fight):
    """Mara, who is PLAYER's, is up. Bram is OTHER's, and the Wolf is the GM's."""
    fight.scene.seats.ever_filled = True
    creatures = fight.hero("Mara", "focused", 30), fight.hero("Bram", "focused", 20), fight.foe("Wolf", 10)
    fight.begin()
    return creatures


def test_a_player_ends_only_their_own_adventurers_turn(sides):
    mara, bram, wolf = sides
    assert permissions.may_end_turn_as_player(PLAYER, mara)
    assert not permissions.may_end_turn_as_player(PLAYER, bram)
    assert not permissions.may_end_turn_as_player(GM, wolf)


def test_a_turns_button_is_for_its_player_and_one_action(fight, sides):
    mara, _, wolf = sides
    scene, turn_id = fight.scene, fight.fight.turn_id
    assert actors.turn_takers(scene, PLAYER, CHANNEL, turn_id, 0) == [mara]
    with pytest.raises(RuleError, match="Mara's turn"):
        actors.turn_takers(scene, OTHER, CHANNEL, turn_id)
    fight.attack(mara, wolf)
    with pytest.raises(RuleError, match="has been taken"):
        actors.turn_takers(scene, PLAYER, CHANNEL, turn_id, 0)
    fight.end_turns()
    with pytest.raises(RuleError, match="has ended"):
        actors.turn_takers(scene, PLAYER, CHANNEL, turn_id)


@pytest.mark.parametrize(
    ("require", "allowed", "refused"),
    [
        (permissions.require_may_roll_damage, PLAYER, OTHER),
        (permissions.require_side_in_attack, PLAYER, OTHER),
        (permissions.require_knows_attack_numbers, GM, PLAYER),
    ],
)
def test_an_attacks_buttons_are_for_those_in_it(fight, sides, require, allowed, refused):
    attack = fight.attack(sides[0], sides[2])
    require(fight.scene, allowed, attack)
    require(fight.scene, GM, attack)
    with pytest.raises(RuleError):
        require(fight.scene, refused, attack)


def test_only_a_gm_knows_the_enemies_and_takes_their_stance(fight, sides):
    scene = fight.scene
    assert (actors.known_enemies(scene, GM, CHANNEL), actors.known_enemies(scene, PLAYER, CHANNEL)) == ([sides[2]], [])
    assert [actors.stance_is_for_enemies(scene, each, fight.fight) for each in (GM, PLAYER)] == [True, False]
    assert [len(actors.controlled_adventurers(scene, each, CHANNEL)) for each in (GM, PLAYER, STRANGER)] == [2, 1, 0]


def test_a_roll_is_amended_by_its_player_or_a_gm(game):
    roll = game.roll(game.adventurer(), "stealth")
    permissions.require_may_amend(PLAYER, roll)
    permissions.require_may_amend(GM, roll)
    with pytest.raises(RuleError, match="Mara's"):
        permissions.require_may_amend(OTHER, roll)


@pytest.mark.parametrize(
    ("caller", "may_accept", "may_decline"),
    [(OTHER, True, True), (GM, True, True), (PLAYER, False, True), (STRANGER, False, False)],
)
def test_who_answers_the_offer_of_a_character(game, caller, may_accept, may_decline):
    mara = game.adventurer()
    for accepts, allowed in ((True, may_accept), (False, may_decline)):
        if allowed:
            permissions.require_may_answer_offer(caller, mara, OTHER.id, accepts=accepts)
        else:
            with pytest.raises(RuleError, match="someone else"):
                permissions.require_may_answer_offer(caller, mara, OTHER.id, accepts=accepts)


def test_an_offer_ends_when_the_character_changes_hands(game):
    mara = game.adventurer()
    assert permissions.offered_character(game.scene, mara.id, PLAYER.id) == mara
    with pytest.raises(RuleError, match="is over"):
        permissions.offered_character(game.scene, mara.id, OTHER.id)


def test_a_called_test_is_rolled_and_kept_for_ones_own_character(game):
    scene, party = game.scene, [game.adventurer(), game.adventurer("Bram", OTHER.id)]
    ask = called_tests.open_ask(scene, party, Check(skill="stealth"), label="", tn=20, extended=False)
    assert actors.character_to_roll(scene, OTHER, ask) == party[1].id
    with pytest.raises(RuleError, match="None of your"):
        actors.character_to_roll(scene, STRANGER, ask)
    rolls = [called_tests.roll_for_ask(scene, ask, called_tests.declaration_for(scene, ask, each.id)) for each in party]
    assert (actors.rolls_to_keep(scene, PLAYER, ask), actors.rolls_to_keep(scene, GM, ask)) == (rolls[:1], rolls)
