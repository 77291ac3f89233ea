"""The talents that the bot applies. Each expected number is worked out from the book."""

import pytest

from rules.character.conditions import add_condition
from rules.character.creation import Interview
from rules.combat.battle import join, roll_battle
from rules.model.traits import Stance, Stat
from rules.modifiers.load import load
from rules.modifiers.stats import stat
from rules.modifiers.weapons import damage_of

RANKS = {"Power": 2, "Strength": 3, "Dexterity": 2, "Intelligence": 4, "Willpower": 1, "Acrobatics": 2, "Spellcraft": 2}


def holder(game, talent, *things):
    return game.add(game.adventurer(**RANKS), f"{talent} (talent)", *things)


@pytest.mark.parametrize(
    ("talent", "what", "expected"),
    [
        ("Artisan Training", "crafting", "5k4"),
        ("First Strike", "battle", "4k3"),
        ("Battle Lore", "battle", "3k3+2"),
        ("Nature's Lore", "survival", "5k4"),
        ("Iron Will", "willpower", "4k4"),
        ("Officer of the Court", "command-5", "1k1+3"),
        ("Guildhall", "battle", "5k5"),
        ("Armored Ease", "survival", "4k4+10"),
        ("Woodcraft", "observation", "5k4"),
        ("Veteran", "willpower", "2k1"),
        ("Uncanny Dodge", "athletics", "4k3"),
        ("Guildmage", "lore", "5k4"),
    ],
)
def test_pools(game, talent, what, expected):
    assert game.pool(holder(game, talent), what) == expected


@pytest.mark.parametrize(
    ("talent", "what", "ailment", "expected"),
    [
        ("Divine Impetus", "melee", "Tired", "3k3"),
        ("Indomitable", "aggressive", "Tired", "3k3"),
        ("Indomitable", "focused", "Tired", "2k2"),
        ("Squad Tactics", "battle", "Dazed", "3k3"),
        ("Aura of Courage", "battle", "Surprised", "3k3"),
        ("Aura of Courage", "battle", "Dazed", "3k3-5"),
        ("Woodcraft", "survival", "Cold", "5k4"),
    ],
)
def test_ignored_penalties(game, talent, what, ailment, expected):
    character = holder(game, talent)
    add_condition(game.scene, character, ailment)
    assert game.pool(character, what) == expected


@pytest.mark.parametrize(
    ("talent", "stance", "defense", "reduction"),
    [
        ("Feral Might", "aggressive", 20, 3),
        ("Armor of Faith", "focused", 21, 1),
        ("Cunning Insight", "focused", 24, 0),
        ("Uncanny Dodge", "focused", 22, 0),
        ("Sanctuary", "defensive", 22, 0),
        ("Sanctuary", "focused", 20, 0),
    ],
)
def test_defense_and_reduction(game, talent, stance, defense, reduction):
    character = holder(game, talent)
    roll_battle(game.scene, join(game.scene, game.fight, character, Stance(stance)), Stance(stance))
    assert [stat(game.scene, character, which).value for which in (Stat.DEFENSE, Stat.REDUCTION)] == [
        defense,
        reduction,
    ]


@pytest.mark.parametrize(
    ("talent", "expected"),
    [
        ("Cunning Insight", "6k2+4"),
        ("Smite", "6k2+7"),
        ("Primordial Essence", "8k3"),
        ("Weapon Specialization", "7k3"),
        ("Battle Lore", "6k2+2"),
        ("Armored Ease", "6k2+10"),
    ],
)
def test_a_hand_weapons_damage(game, talent, expected):
    character = holder(game, talent, "Sword")
    character.damage = 7
    assert str(damage_of(game.scene, character, game.equip(character, "Longsword")).pool) == expected


def test_affinity_counts_once(game):
    assert game.pool(holder(game, "Woodcraft", "Nature's Lore"), "survival") == "5k4"


def test_a_shared_talent_reaches_the_party_with_its_holders_ranks_and_does_not_stack(game):
    game.add(game.adventurer("Weak", owner=1, Spellcraft=1), "Battle Lore", "First Strike")
    game.add(game.adventurer("Strong", owner=2, Spellcraft=2), "Battle Lore")
    assert game.pool(game.adventurer(), "battle") == "2k2+2"


def test_bardic_knowledge_gives_every_skill_an_emphasis(game):
    character = holder(game, "Bardic Knowledge")
    assert [game.roll(character, what).rerolls for what in ("stealth", "strength")] == [1, 0]


def test_guild_training_asks_for_its_skill(game):
    character = holder(game, "Guild Training")
    Interview(game.scene, character).answer("talent.guild-training.0", ["stealth"])
    assert [game.pool(character, what) for what in ("stealth", "athletics")] == ["4k3", "3k3"]


def test_armor_expertise_lifts_strength_and_weight_and_armored_ease_needs_light_armor(game):
    character = holder(game, "Armor Expertise", "Armored Ease")
    game.equip(character, "Heavy Armor")
    assert (stat(game.scene, character, Stat.DEFENSE).value, load(game.scene, character).weight) == (28, 0)
    assert game.pool(character, "survival") == "4k4"
