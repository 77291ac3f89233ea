"""Talents that change their holder's own numbers. Each expected number is worked out from the book."""

import pytest

from rules.character.conditions import add_condition
from rules.character.creation import Interview
from rules.character.custom_effects import apply_effect_by_hand, custom_effect
from rules.checks.called_tests import declaration_for, open_ask, oppose_with_character
from rules.checks.people import roll_npc_reaction
from rules.checks.rolling import declared_pool, roll_declared
from rules.combat.battle import ONE_FIVE, join, roll_battle
from rules.errors import RuleError
from rules.magic.preparing import set_aside
from rules.model.checks import Check
from rules.model.roll import Roll
from rules.model.traits import Contest, Stance, Stat
from rules.modifiers.load import load
from rules.modifiers.stats import stat
from rules.modifiers.weapons import damage_of
from tests.rules.talents.probes import allowed, dummy, numbers, pool, strike

BY_THE_MIND = "It is done at range, by the mind"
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
        ("Nature's Lore", "animal handling", "2k1"),
        ("Officer of the Court", "etiquette", "1k1+3"),
        ("Armored Ease", "battle", "3k3+10"),
        ("Woodcraft", "survival", "5k4"),
        ("Uncanny Dodge", "acrobatics", "5k2"),
        ("Sullen Glare", "command", "3k3"),
        ("Augury", "lore", "6k4"),
    ],
)
def test_pools(game, talent, what, expected):
    character = holder(game, talent)
    assert game.pool(character, what) == expected
    assert [game.pool(character, other) for other in ("stealth", "dexterity", "performance")] == ["2k2", "2k2", "1k1"]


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
        ("Woodcraft", "observation", "Cold", "5k4"),
        ("Woodcraft", "acrobatics", "Cold", "3k2"),
        ("Divine Impetus", "acrobatics", "Tired", "3k2"),
        ("Aura of Courage", "battle", "Frightened", "3k3"),
        ("Officer of the Court", "command+2k2", "Tired", "3k3+3"),
        ("Officer of the Court", "acrobatics", "Tired", "3k2"),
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
        ("Feral Might", "focused", 20, 3),
        ("Armor of Faith", "aggressive", 16, 1),
        ("Spiritual Oath", "focused", 21, 1),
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


@pytest.mark.parametrize(
    ("talent", "ranged", "spell"),
    [
        ("Cunning Insight", "5k2+2", "4k3+2"),
        ("Smite", "5k2+7", "4k3+7"),
        ("Primordial Essence", "7k3", "6k4"),
        ("Weapon Specialization", "6k3", "4k3"),
        ("Armored Ease", "5k2+5", "4k3"),
    ],
)
def test_ranged_and_spell_damage(fight, talent, ranged, spell):
    mara = fight.hero("Mara", "focused", 20, talent, "Shortbow", "Bow", "Disintegrate", "Conjuration", Spellcraft=1)
    mara.damage, ogre = 7, dummy(fight)
    assert strike(fight, mara, ogre, weapon="Shortbow").damage == ranged
    assert strike(fight, mara, ogre, spell="Disintegrate").damage == spell


@pytest.mark.parametrize(
    ("talent", "damage", "affliction", "facts", "expected"),
    [
        ("Blood Frenzy", 50, None, [], "7k3"),
        ("Blood Frenzy", 49, None, [], "5k2"),
        ("Backstab", 50, None, [], "7k4"),
        ("Backstab", 0, "Frightened", [], "7k4"),
        ("Backstab", 0, "Surprised", [], "7k4"),
        ("Backstab", 0, None, ["The target is outnumbered"], "7k4"),
        ("Backstab", 50, "Surprised", [], "7k4"),
        ("Backstab", 49, "Dazed", [], "5k2"),
    ],
)
def test_damage_against_the_vulnerable(fight, talent, damage, affliction, facts, expected):
    mara, ogre = fight.hero("Mara", "focused", 20, talent), dummy(fight)
    ogre.damage = damage
    if affliction:
        add_condition(fight.scene, ogre, affliction)
    blow = strike(fight, mara, ogre, facts=facts)
    assert (blow.test, blow.damage) == ("2k2", expected)


@pytest.mark.parametrize(("theirs", "expected"), [(8, "5k2+12"), (20, "5k2"), (25, "5k2")])
def test_first_strike_adds_the_lead_in_battle(fight, theirs, expected):
    mara = fight.hero("Mara", "focused", 20, "First Strike")
    assert strike(fight, mara, dummy(fight, result=theirs)).damage == expected


@pytest.mark.parametrize(
    ("talent", "expected"), [("Blood Frenzy", "2k2"), ("Aura of Courage", "2k2"), ("Rampage", "2k2-5")]
)
def test_battle_while_bloodied(fight, talent, expected):
    mara = fight.hero("Mara", "aggressive", 20, talent)
    mara.damage = 20
    assert pool(fight, mara, "aggressive") == expected


@pytest.mark.parametrize(
    ("talent", "stance", "actions", "only", "extra_moves"),
    [
        ("Rampage", "aggressive", 2, [], 0),
        ("Rampage", "focused", 1, [], 0),
        ("Blood Frenzy", "aggressive", 1, [], 1),
        ("Blood Frenzy", "focused", 1, [], 0),
        ("Quicken Spell", "aggressive", 2, ["an Attack spell"], 0),
        ("Quicken Spell", "focused", 1, [], 0),
        ("Intercession", "defensive", 2, ["Help"], 0),
        ("Intercession", "evasive", 1, [], 0),
    ],
)
def test_actions_and_moves(fight, talent, stance, actions, only, extra_moves):
    turn = allowed(fight, fight.hero("Mara", stance, 20, talent))
    assert (turn.actions, turn.only, turn.moves) == (actions, only, extra_moves)


@pytest.mark.parametrize(
    ("talent", "stance", "expected"),
    [
        ("Primal Aspect", "defensive", {"guard", "skulk"}),
        ("Primal Aspect", "evasive", {"guard", "skulk"}),
        ("Primal Aspect", "focused", {"feint"}),
        ("Dirty Fighting", "aggressive", {"charge", "feint"}),
        ("Dirty Fighting", "focused", {"charge", "feint"}),
        ("Dirty Fighting", "defensive", {"guard"}),
    ],
)
def test_stances_that_share_maneuvers(fight, talent, stance, expected):
    turn = allowed(fight, fight.hero("Mara", stance, 20, talent))
    assert {"charge", "feint", "guard", "skulk"} & {*turn.maneuvers} == expected


@pytest.mark.parametrize(
    ("maneuvers", "expected"), [("", 0), ("Feint", 5), ("Increased Damage x3", 10), ("Feint, Stun", 20)]
)
def test_vigilance_takes_five_off_each_maneuver(fight, maneuvers, expected):
    mara = fight.hero("Mara", "focused", 20, "Vigilance")
    assert fight.attack(mara, dummy(fight), maneuvers, 1, 1).raised_by == expected


def test_vigilance_allows_weapon_attacks_when_defensive_but_not_when_evasive(fight):
    mara, ogre = fight.hero("Mara", "defensive", 20, "Vigilance"), dummy(fight)
    assert strike(fight, mara, ogre).dealt == 10
    fight.test_battle(mara, "evasive")
    with pytest.raises(RuleError, match="cannot attack"):
        fight.attack(mara, ogre)


@pytest.mark.parametrize(
    ("how", "test", "dealt"),
    [({}, "2k2", 10), ({"weapon": "Shortbow"}, "2k2", 10), ({"spell": "Call Lightning"}, "3k2", 15)],
)
def test_divine_impetus_ignores_conditions_and_reduction(fight, how, test, dealt):
    mara = fight.hero("Mara", "focused", 20, "Divine Impetus", "Shortbow", "Call Lightning", Spellcraft=1)
    add_condition(fight.scene, mara, "Tired")
    blow = strike(fight, mara, dummy(fight, reduction=6), **how)
    assert (blow.test, blow.dealt) == (test, dealt)
    assert pool(fight, mara, "spellcraft") == "2k2"


@pytest.mark.parametrize("talent", ["Divine Impetus", "Squad Tactics"])
def test_a_parry_is_no_attack_so_conditions_hinder_it(fight, talent):
    mara, bram = fight.hero("Mara", "defensive", 20, talent, Melee=2), fight.hero("Bram", "focused", 15)
    ogre = dummy(fight)
    add_condition(fight.scene, mara, "Tired")
    fight.begin()
    fight.maneuver(mara, "parry", bram)
    attack = fight.attack(ogre, bram, "", 7, 7, 7, 7)
    fight.damage(attack)
    fight.answer("Parry")
    assert str(fight.scene[Roll].get_or_create(attack.strikes[0].parries[0]).pool) == "3k2"


def test_mage_killer_adds_battle_ranks_against_spells_only(fight):
    mara, ogre = fight.hero("Mara", "focused", 20, "Mage-Killer", Battle=2), dummy(fight, power=1)
    assert [strike(fight, ogre, mara, spell=spell).defense for spell in ("Disintegrate", None)] == [12, 10]
    assert pool(fight, mara, "willpower", contest=Contest.RESISTANCE, tags=[]) == "2k2"
    fight.cast(ogre, "Read Thoughts", mara)
    assert fight.prompt.choices["roll"] == "Roll 2k2+2"


@pytest.mark.parametrize(
    ("what", "tags", "expected"),
    [
        *((each, ["magic"], "3k2") for each in ("strength", "dexterity", "intelligence", "willpower")),
        ("willpower", [], "2k2"),
        ("stealth", ["magic"], "2k2"),
    ],
)
def test_indomitable_has_affinity_on_attribute_tests_against_magic(fight, what, tags, expected):
    assert pool(fight, fight.hero("Mara", "focused", 20, "Indomitable"), what, tags=tags) == expected


def test_indomitable_shrugs_off_conditions_on_any_test_when_aggressive(fight):
    mara = fight.hero("Mara", "aggressive", 20, "Indomitable")
    add_condition(fight.scene, mara, "Tired")
    assert pool(fight, mara, "stealth") == "2k2"


def test_sanctuary_adds_to_the_battle_ranks(fight):
    assert fight.defense(fight.hero("Mara", "defensive", 20, "Sanctuary", Battle=1, Spellcraft=2)) == 13


@pytest.mark.parametrize(
    ("gear", "expected"),
    [("Quarterstaff", (13, 3)), ("Animal Hides", (17, 3)), ("Longsword", (10, 0)), ("Chain Shirt", (14, 0))],
)
def test_spiritual_oath_forbids_metal_in_use(game, gear, expected):
    mara = game.add(game.adventurer(Willpower=3), "Spiritual Oath", "Dagger")
    game.equip(mara, gear)
    assert numbers(game, mara) == expected


@pytest.mark.parametrize(("ranks", "expected"), [(0, (10, 0)), (2, (12, 2))])
def test_arcane_wards_count_prepared_spells_and_not_known_ones(game, ranks, expected):
    mara = game.add(game.adventurer(Spellcraft=ranks), "Arcane Wards", "Blink", "Flight", "Fireball")
    assert numbers(game, mara) == expected


@pytest.mark.parametrize(("damage", "foes", "expected"), [(20, 1, 8), (0, 2, 8), (19, 1, 10)])
def test_test_of_mettle_when_bloodied_or_outnumbered(fight, damage, foes, expected):
    mara = fight.hero("Mara", "focused", 20, "Test of Mettle", Battle=2)
    mara.damage = damage
    ogre, *_ = [dummy(fight, name) for name in ("Ogre", "Wolf")[:foes]]
    assert strike(fight, ogre, mara).dealt == expected


@pytest.mark.parametrize(("armor", "bonus"), [("Light Armor", "+5"), ("Medium Armor", ""), ("Heavy Armor", "")])
def test_armored_ease_by_armor(fight, armor, bonus):
    mara = fight.hero("Mara", "focused", 20, "Armored Ease", Strength=5)
    fight.equip(mara, armor)
    assert [pool(fight, mara, "battle"), strike(fight, mara, dummy(fight)).damage] == [f"5k5{bonus}", f"8k2{bonus}"]


def test_armor_expertise_covers_shields_and_arms_but_not_what_is_stowed(game):
    mara = game.add(game.adventurer(), "Armor Expertise", "Longbow")
    game.equip(mara, "Tower Shield")
    game.equip(mara, "Longsword")
    assert (numbers(game, mara), load(game.scene, mara).weight) == ((16, 0), 2)


@pytest.mark.parametrize(
    ("gear", "crafted", "expected"),
    [("Heavy Armor", True, (18, 10)), ("Tower Shield", True, (16, 0)), ("Heavy Armor", False, (10, 0))],
)
def test_artisan_training_lifts_the_strength_of_ones_own_work(game, gear, crafted, expected):
    mara = game.add(game.adventurer(), "Artisan Training")
    game.equip(mara, gear).crafted = crafted
    assert numbers(game, mara) == expected


def test_aura_of_courage_denies_a_backstab_and_a_spells_fear(fight):
    mara, bram = fight.hero("Mara", "focused", 20, "Aura of Courage"), fight.hero("Bram", "focused", 15, "Backstab")
    add_condition(fight.scene, mara, "Surprised")
    fight.cast(dummy(fight, power=1), "Recall Pain", mara)
    fight.answer("roll", 1, 1)
    fight.answer("Let it stand", 1, 1, 1)
    assert "Mara is not Frightened" in fight.said
    assert strike(fight, bram, mara).damage == "5k2"


def test_officer_of_the_court_ignores_a_timed_penalty(game):
    mara = game.add(game.adventurer(), "Officer of the Court")
    apply_effect_by_hand(game.scene, mara, custom_effect("Cursed", "-3", "tests", "removed"), mara, by_gm=True)
    assert [game.pool(mara, what) for what in ("etiquette", "stealth")] == ["2k2+2", "2k2-3"]


@pytest.mark.parametrize(
    ("talent", "what", "expected"),
    [
        ("Nature's Lore", "tracking", 4),
        ("Nature's Lore", "riding", 2),
        ("Nature's Lore", "fishing", 0),
        ("Weapon Specialization", "sword", 2),
        ("Weapon Specialization", "axe", 0),
        ("Weapon Specialization", "tracking", 1),
        ("Augury", "history", 1),
        ("Augury", "heraldry", 0),
    ],
)
def test_rerolls(game, talent, what, expected):
    mara = game.adventurer(Survival=4, Spellcraft=1, **{"Animal Handling": 2})
    game.add(mara, talent, "Tracking", "Riding", "Sword", "History")
    assert game.roll(mara, what).rerolls == expected


def test_weapon_specialization_needs_the_emphasis_for_its_damage(fight):
    mara = fight.hero("Mara", "focused", 20, "Weapon Specialization", "Axe")
    assert strike(fight, mara, dummy(fight)).damage == "5k2"


@pytest.mark.parametrize(
    ("talent", "ranks", "what", "expected"),
    [
        ("Augury", {"Spellcraft": 1, "Lore": 2}, "lore", "4k2"),
        ("Sullen Glare", {"Willpower": 4}, "command", "4k4"),
        ("Liturgy", {"Lore": 2, "Intelligence": 4}, "etiquette", "4k2"),
        ("Liturgy", {"Lore": 2, "Performance": 1}, "performance", "4k2"),
        ("Liturgy", {"Lore": 1, "Performance": 2}, "performance", "4k2"),
        ("Liturgy", {"Lore": 2}, "command", "2k2"),
    ],
)
def test_a_substitution_is_made_only_where_it_helps(game, talent, ranks, what, expected):
    assert game.pool(game.add(game.adventurer(**ranks), talent), what) == expected


@pytest.mark.parametrize(
    "skill", ["acrobatics", "athletics", "battle", "melee", "sleight of hand", "stealth", "strike at range"]
)
def test_specialist_tests_spellcraft_for_any_physical_skill(game, skill):
    mara = game.add(game.adventurer(Spellcraft=2, Intelligence=3), "Specialist", "Blink")
    assert [game.pool(mara, skill, BY_THE_MIND), game.pool(mara, skill)] == ["5k3", "2k2"]


def test_specialist_keeps_the_emphasis_and_needs_a_conjuration_spell(game):
    mara = game.add(game.adventurer(Spellcraft=2), "Specialist", "Blink", "Fireball", "Open Locks")
    assert roll_declared(game.scene, game.declare(mara, "open locks", BY_THE_MIND)).rerolls == 1
    assert game.pool(mara, "lore", BY_THE_MIND) == "2k2"
    set_aside(game.scene, mara, ["blink"], by_gm=False)
    assert game.pool(mara, "open locks", BY_THE_MIND) == "2k2"


def test_lore_song_adds_a_performance_test_to_lore_only(game):
    mara = game.add(game.adventurer(Performance=1), "Lore Song")
    assert game.roll(mara, "lore", 8, 6, 1, 3, 4).throws[0].total == 8 + 6 + 3 + 4
    assert game.pool(mara, "crafting") == "2k2"


@pytest.mark.parametrize(
    ("what", "facts", "expected"),
    [("sneaking", [ONE_FIVE], 5 + 2), ("sneaking", [], 2 + 2), ("ambush", [ONE_FIVE], 2 + 2)],
)
def test_skill_mastery_may_set_a_die_to_five_with_an_emphasis(game, what, facts, expected):
    mara = game.add(game.adventurer(), "Skill Mastery", "Sneaking")
    game.dice.will_show(2, 2)
    assert roll_declared(game.scene, game.declare(mara, what, *facts)).throws[0].total == expected


@pytest.mark.parametrize(("contest", "expected"), [(Contest.OPPOSED, "2k2+2"), (Contest.RESISTANCE, "2k2")])
def test_slippery_mind_adds_acrobatics_to_opposed_tests(game, contest, expected):
    mara = game.add(game.adventurer(Acrobatics=2), "Slippery Mind")
    assert pool(game, mara, "willpower", contest=contest) == expected


@pytest.mark.parametrize(
    ("attempt", "defense", "expected"),
    [("command", "etiquette", "3k1"), ("etiquette", "etiquette", "3k1"), ("stealth", "etiquette", "6k4")],
)
def test_ego_whip_forces_the_opponents_lowest_attribute(game, attempt, defense, expected):
    mara = game.add(game.adventurer(), "Ego Whip")
    bram = game.adventurer("Bram", owner=2, Strength=1, Willpower=4, Etiquette=2)
    ask = open_ask(game.scene, [mara], Check(skill=attempt), label="", tn=None, extended=False)
    oppose_with_character(ask, bram, Check(skill=defense))
    pools = [str(declared_pool(game.scene, declaration_for(game.scene, ask, each.id)).pool) for each in (mara, bram)]
    assert pools == ["2k2", expected]


@pytest.mark.parametrize(
    ("face", "animal", "expected"),
    [
        (5, True, "Disliked"),
        (50, True, "Friendly"),
        (80, True, "Friendly"),
        (95, True, "Allied"),
        (50, False, "Neutral"),
    ],
)
def test_wild_empathy_improves_an_animals_reaction_up_to_friendly(game, face, animal, expected):
    mara = game.add(game.adventurer(), "Wild Empathy")
    game.dice.will_show(face)
    assert roll_npc_reaction(game.scene, mara, animal=animal).attitude == expected
