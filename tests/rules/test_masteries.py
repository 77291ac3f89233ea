"""Each expected number is worked out from the book, for attributes of 2."""

import pytest

from rules.character.creation import Interview
from rules.checks.amending import can_retry, retry
from rules.checks.declaring import declaration_options
from rules.checks.people import roll_npc_reaction
from rules.checks.rolling import roll_declared
from rules.combat.actions import allowed_actions
from rules.combat.battle import join, roll_battle
from rules.errors import RuleError
from rules.model.fight import Combatant
from rules.model.traits import Stance, Stat
from rules.modifiers.circumstances import Situation
from rules.modifiers.rolls import roll_modifiers
from rules.modifiers.stats import stat
from rules.modifiers.weapons import damage_of


def master(game, skill, rank, *things):
    return game.add(game.adventurer(**{skill: rank}), *things)


def choose(game, character, mastery, value):
    Interview(game.scene, character).answer(f"mastery.{mastery}.0", [value])


@pytest.mark.parametrize(
    ("skill", "rank", "what", "without", "with_it"),
    [
        ("Acrobatics", 5, "defensive", "2k2", "2k2+5"),
        ("Acrobatics", 5, "aggressive", "2k2", "2k2"),
        ("Animal Handling", 5, "heal animal", "6k2", "9k3"),
        ("Animal Handling", 5, "riding", "6k2", "7k2"),
        ("Athletics", 5, "aggressive", "2k2", "2k2+5"),
        ("Athletics", 5, "evasive", "2k2", "2k2"),
        ("Command", 5, "willpower resist", "2k2", "2k2+5"),
        ("Command", 5, "willpower", "2k2", "2k2"),
        ("Lore", 3, "intelligence resist", "2k2", "2k2+3"),
        ("Lore", 3, "willpower resist", "2k2", "2k2"),
        ("Lore", 5, "surgery", "6k2", "9k3"),
        ("Observation", 5, "battle", "2k2", "2k2+5"),
        ("Performance", 5, "etiquette", "2k2", "2k2+5"),
        ("Survival", 5, "bind wounds", "6k2", "9k3"),
        ("Survival", 5, "cooking", "6k2", "7k2"),
    ],
)
def test_a_mastery_changes_a_pool_from_its_rank_on(game, skill, rank, what, without, with_it):
    below, at = game.adventurer("Below", **{skill: rank - 1}), game.adventurer("At", **{skill: rank})
    assert [game.pool(below, what), game.pool(at, what)] == [without, with_it]


@pytest.mark.parametrize(
    ("skill", "emphasis"),
    [("Acrobatics", "Jump"), ("Athletics", "Running"), ("Etiquette", "Morale"), ("Sleight of Hand", "Forgery")],
)
def test_an_emphasis_rerolls_two_dice_at_rank_3(game, skill, emphasis):
    character = master(game, skill, 3, emphasis)
    assert game.roll(character, emphasis, 5, 4, 3, 2, 1, 9, 8).throws[0].total == 17
    assert game.roll(character, skill, 5, 4, 3, 2, 1).throws[0].total == 9
    assert not game.dice.queued


@pytest.mark.parametrize("skill", ["Command", "Etiquette"])
def test_nines_explode_at_rank_7(game, skill):
    character = master(game, skill, 7)
    assert game.roll(character, skill, 9, 2, *[1] * 7, 4).throws[0].total == 15
    assert game.roll(character, "willpower", 9, 2).throws[0].total == 11


@pytest.mark.parametrize("skill", ["Lore", "Performance", "Survival"])
def test_every_die_can_count_5_at_rank_7(game, skill):
    character = master(game, skill, 7)
    declaration = game.declare(character, f"{skill}+0k1")
    assert declaration_options(game.scene, declaration, spending=False) == {"fives": "Count every die as 5: 15"}
    declaration.fives = True
    [thrown] = roll_declared(game.scene, declaration).throws
    assert (thrown.total, thrown.allows_chaos, game.scene.dice.drawn) == (15, False, {})


@pytest.mark.parametrize("skill", ["Crafting", "Etiquette"])
def test_ranks_add_to_wealth_at_rank_5(game, skill):
    assert stat(game.scene, master(game, skill, 5), Stat.WEALTH).value == 5 + 5


@pytest.mark.parametrize(("skill", "animal"), [("Animal Handling", True), ("Performance", False)])
def test_reactions_are_a_step_better_up_to_friendly_at_rank_3(game, skill, animal):
    character = master(game, skill, 3)
    game.dice.will_show(5, 50, 80, 95, 50)
    assert [roll_npc_reaction(game.scene, character, animal=animal).attitude for _ in range(4)] == [
        "Disliked",
        "Friendly",
        "Friendly",
        "Allied",
    ]
    assert roll_npc_reaction(game.scene, character, animal=not animal).attitude == "Neutral"


def test_command_3_asks_whether_the_target_is_bloodied(game):
    character = master(game, "Command", 3)
    [fact] = declaration_options(game.scene, game.declare(character, "command"), spending=False).values()
    assert [game.pool(character, "command"), game.pool(character, "command", fact)] == ["5k2", "7k2"]


@pytest.mark.parametrize(
    ("skill", "rank", "whole"), [("Observation", 3, "5k2"), ("Survival", 3, "5k2"), ("Crafting", 7, "9k2")]
)
def test_a_circumstance_can_be_ignored_and_is_asked_about_only_if_there_is_one(game, skill, rank, whole):
    character = master(game, skill, rank)
    assert declaration_options(game.scene, game.declare(character, skill), spending=False) == {}
    [fact] = declaration_options(game.scene, game.declare(character, f"{skill}-5"), spending=False).values()
    assert [game.pool(character, f"{skill}-5"), game.pool(character, f"{skill}-5", fact)] == [f"{whole}-5", whole]


def test_crafting_3_keeps_two_more_dice_with_one_known_emphasis(game):
    character = master(game, "Crafting", 3, "Brewing", "Mining")
    with pytest.raises(RuleError):
        choose(game, character, "crafting-3", "Painting")
    choose(game, character, "crafting-3", "Brewing")
    assert [game.pool(character, what) for what in ("brewing", "mining", "crafting")] == ["5k4", "5k2", "5k2"]


def test_sleight_of_hand_7_tries_a_failure_again_once_at_10_more(game):
    first = game.roll(master(game, "Sleight of Hand", 7), "sleight of hand tn35", *[1] * 9)
    game.dice.will_show(*[2] * 9)
    second = retry(game.scene, first)
    assert (second.tn, second.throws[0].total, can_retry(second)) == (45, 4, False)
    with pytest.raises(RuleError):
        retry(game.scene, first)


@pytest.mark.parametrize(
    ("skill", "rank"), [("Animal Handling", 7), ("Observation", 7), ("Sleight of Hand", 5), ("Stealth", 7)]
)
def test_a_mastery_without_a_number_is_named_on_its_rolls(game, skill, rank):
    assert any(note.startswith(f"{skill} {rank}: ") for note in game.roll(master(game, skill, rank), skill).notes)


def test_spellcraft_3_5_and_7_each_teach_a_spell(game):
    character = game.adventurer(Power=5, **{"Unspent XP": 35})
    interview = Interview(game.scene, character)
    for _ in range(7):
        interview.answer("ranks", ["spellcraft"])
    assert [question.title for question in interview.required()] == [f"Spellcraft {rank}: spell" for rank in (3, 5, 7)]


def test_acrobatics_7_makes_battle_at_least_its_threshold(game):
    character = master(game, "Acrobatics", 7)
    game.dice.will_show(3, 4)
    combatant = join(game.scene, game.fight, character, Stance.AGGRESSIVE)
    roll_battle(game.scene, combatant, Stance.AGGRESSIVE)
    assert combatant.battle.total == 35


def test_battle_3_and_7_work_in_their_chosen_stances(game):
    character = master(game, "Battle", 7)
    choose(game, character, "battle-3", "evasive")
    choose(game, character, "battle-7", "focused")
    assert [game.pool(character, what) for what in ("evasive", "focused")] == ["10k2", "9k2"]
    assert [game.roll(character, what).throws[0].explode for what in ("evasive", "focused")] == [10, 9]


def test_stealth_3_adds_to_defense_when_evasive(game):
    character = master(game, "Stealth", 3)
    game.dice.will_show(4, 4)
    roll_battle(game.scene, join(game.scene, game.fight, character, Stance.EVASIVE), Stance.EVASIVE)
    assert stat(game.scene, character, Stat.DEFENSE).value == 10 + 4 + 3


@pytest.mark.parametrize(
    ("skill", "key", "weapon", "emphasis"),
    [("Melee", "melee", "Greataxe", "Axe"), ("Strike at Range", "strike-at-range", "Longbow", "Bow")],
)
def test_weapon_masteries_add_a_damage_die_and_explode_nines(game, skill, key, weapon, emphasis):
    character = master(game, skill, 7)
    item = game.equip(character, weapon, kind="large weapon" if key == "melee" else "large ranged weapon")
    assert str(damage_of(game.scene, character, item).pool) == "4k3"
    for rank in (3, 7):
        choose(game, character, f"{key}-{rank}", emphasis)
    damage = damage_of(game.scene, character, item)
    assert (str(damage.pool), damage.influence.explode) == ("5k3", 9)


@pytest.mark.parametrize(("skill", "bonus"), [("Animal Handling", "+1k1"), ("Stealth", "+5")])
def test_damage_masteries_depend_on_the_target(fight, skill, bonus):
    character = master(fight, skill, 5)
    bandit, wolf = fight.foe("Bandit", 5), fight.foe("Wolf", 5, origin="animal")
    wolf.afflictions = ["surprised"]
    assert roll_modifiers(fight.scene, character, Situation("damage", versus=bandit.id)).modifiers == []
    [modifier] = roll_modifiers(fight.scene, character, Situation("damage", versus=wolf.id)).modifiers
    assert modifier.pool.signed() == bonus


def test_athletics_7_is_named_on_battle_tests(game):
    assert game.roll(master(game, "Athletics", 7), "battle").notes == [
        "Athletics 7: In a fight, one move reaches Far range."
    ]


@pytest.mark.parametrize(
    ("skill", "actions", "moves"), [("Animal Handling", 2, 0), ("Observation", 2, 0), ("Athletics", 1, 1)]
)
def test_masteries_that_save_an_action_or_a_move(fight, skill, actions, moves):
    character = master(fight, skill, 7)
    fight.test_battle(character, "focused")
    allowed = allowed_actions(fight.scene, fight.scene[Combatant].get_or_create(character.id))
    assert (allowed.actions, allowed.moves) == (actions, moves)
