import pytest

from rules.character.conditions import add_condition
from rules.character.creation import Interview
from rules.character.custom_effects import apply_effect_by_hand, custom_effect
from rules.combat import turns
from rules.combat.actions import allowed_actions
from rules.combat.enemies import EnemyGroup, add_enemies, check_morale, enemy_pool, power_of_hit_dice, resistance_tn
from rules.combat.order import up_now
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.fight import Combatant
from rules.model.roll import Roll
from rules.model.traits import Origin, Role, Stance, Stat
from rules.modifiers.stats import stat
from tests.support.game import GM
from tests.support.skirmish import totalling
from tests.support.wounds import heal_typed_amount, take_typed_damage

ONES = [1, 1, 1]


def choose(fight, character, mastery, value):
    Interview(fight.scene, character).answer(f"mastery.{mastery}.0", [value])


def test_the_books_greataxe_examples(fight):
    mara, bram = fight.hero("Mara", "focused", 9, Melee=3), fight.hero("Bram", "focused", 8, Strength=4)
    wolf = fight.foe("Wolf", 5, defense=0)
    for each in (mara, bram):
        fight.equip(each, "Greataxe")
    assert fight.scene[Roll].get_or_create(fight.attack(mara, wolf).strikes[0].roll).throws[0].notation == "5k2"
    fight.damage(attack := fight.attack(bram, wolf))
    assert str(attack.strikes[0].pool) == "6k3"


def test_defense_is_as_it_stands_against_that_kind_of_attack(fight):
    mara, wolf = fight.hero("Mara", "aggressive", 9, Strength=5), fight.foe("Wolf", 5)
    for name in ("Tower Shield", "Medium Armor"):
        fight.equip(mara, name)
    defenses = [fight.attack(wolf, mara, weapon=how).strikes[0].aims[0].defense for how in ("melee", "ranged")]
    assert defenses == [10 + 6 + 6 - 5, 10 + 6 + 10 - 5]


@pytest.mark.parametrize(
    ("skill", "key", "weapon", "emphasis"),
    [("Melee", "melee", "Longsword", "Sword"), ("Strike at Range", "strike-at-range", "Longbow", "Bow")],
)
def test_rank_5_masteries_each_take_5_off_maneuvers_but_never_off_defense(fight, skill, key, weapon, emphasis):
    mara, wolf = fight.hero("Mara", "focused", 9, "Sling (item)", Battle=5, **{skill: 5}), fight.foe("Wolf", 5)
    if weapon != "Longsword":
        fight.equip(mara, weapon)
    choose(fight, mara, f"{key}-5", emphasis)
    assert [fight.attack(mara, wolf, "stun", weapon=name).raised_by for name in (weapon, "Sling")] == [15, 20]
    choose(fight, mara, "battle-5", "focused")
    assert [fight.attack(mara, wolf, each, weapon=weapon).raised_by for each in ("stun", "taunt", "")] == [10, 0, 0]


def test_damage_masteries_know_the_target(fight):
    mara = fight.hero("Mara", "focused", 9, Stealth=5, **{"Animal Handling": 5})
    [sentry], _ = add_enemies(fight.scene, fight.fight, GM.id, EnemyGroup("Sentry", 0, surprised=True))
    pools = []
    for target in (fight.foe("Wolf", 5, origin=Origin.ANIMAL), sentry, fight.foe("Thug", 5)):
        fight.damage(attack := fight.attack(mara, target, "", *totalling(15)))
        pools.append(str(attack.strikes[0].pool))
    assert pools == ["6k3", "5k2+5", "5k2"]


def test_melee_3_and_7_reach_the_damage_roll(fight):
    mara, ogre = fight.hero("Mara", "focused", 9, Melee=7), fight.foe("Ogre", 5, defense=0, health=60)
    for rank in (3, 7):
        choose(fight, mara, f"melee-{rank}", "Sword")
    fight.damage(fight.attack(mara, ogre), 9, 2, 1, *ONES, 4)
    assert ogre.damage == 13 + 2


def test_talents_that_lift_a_stances_limits(fight):
    soldier = fight.hero("A", "defensive", 9, "Vigilance")
    mercenary, druid = fight.hero("B", "focused", 8, "Dirty Fighting"), fight.hero("C", "evasive", 7, "Primal Aspect")
    barbarian, wolf = fight.hero("D", "aggressive", 6, "Rampage"), fight.foe("Wolf", 5)
    assert fight.attack(soldier, wolf).notes == []
    assert fight.attack(soldier, wolf, "feint, stun", by_gm=True).raised_by == 20
    assert fight.attack(mercenary, wolf, "charge").raised_by == 15
    fight.maneuver(druid, "guard", soldier)
    assert allowed_actions(fight.scene, fight.scene[Combatant].get_or_create(barbarian.id)).actions == 2


def test_death_saves_add_3_a_condition_and_3_a_further_hit_until_healed(fight):
    mara = fight.hero("Mara", "focused", 9)
    add_condition(fight.scene, mara, "Cold")
    fight.dice.will_show(7, 4, 2, 7)
    saves = [take_typed_damage(fight.scene, mara, amount).save for amount in ("39", "1", "1", "1")]
    assert [save and (save.bonus, save.deadly) for save in saves] == [None, (3, False), (6, False), (9, True)]
    heal_typed_amount(fight.scene, mara, "1")
    assert take_typed_damage(fight.scene, mara, "5").save.bonus == 3
    assert take_typed_damage(fight.scene, fight.foe("Wolf", 5), "99").save is None


@pytest.mark.parametrize(("answer", "dead"), [("die", True), ("spare", False)])
def test_nobody_dies_until_a_gm_says_so(fight, answer, dead):
    mara, wolf = fight.hero("Mara", "focused", 9), fight.foe("Wolf", 5)
    mara.damage = 39
    add_condition(fight.scene, mara, "Cold")
    fight.damage(fight.attack(wolf, mara, "", 5, 5, 1, 1), 1, 1, *ONES, 8)
    assert (fight.prompt.user, mara.dead) == (None, False)
    fight.answer(answer)
    assert (mara.dead, fight.scene[Combatant].get(mara.id) is None, mara in fight.scene.party()) == (
        dead,
        dead,
        not dead,
    )


@pytest.mark.parametrize(
    ("hit_dice", "power"),
    [(0.5, 0), (1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (7, 3), (8, 4), (10, 4), (11, 5), (13, 5), (14, 6), (30, 6)],
)
def test_hit_dice(hit_dice, power):
    assert power_of_hit_dice(hit_dice) == power


def test_resistance_tns_and_the_fixed_battle_result(fight):
    assert [resistance_tn(power) for power in range(7)] == [5, 10, 15, 20, 25, 30, 35]
    [ogre], _ = add_enemies(fight.scene, fight.fight, GM.id, EnemyGroup("Ogre", 3, battle="fixed"))
    assert (fight.scene[Combatant].get_or_create(ogre.id).battle.total, fight.scene.dice.drawn) == (25, {})


def test_a_number_that_is_set_replaces_the_books_role_and_all(fight):
    troll = fight.foe("Troll", 5, 3, "aggressive", role=Role.DEFENDER, defense=22, tests=Pool(5, 2))
    assert [stat(fight.scene, troll, which).value for which in (Stat.DEFENSE, Stat.REDUCTION)] == [22 - 5, 15]
    assert str(enemy_pool(fight.scene, troll, "attack")) == "6k2"


def test_dead_nerves(fight):
    mara, ghoul = (
        fight.hero("Mara", "focused", 9),
        fight.foe("Ghoul", 5, 2, talents=["dead-nerves"], tests=Pool(1, 1, 50)),
    )
    pools = []
    for how in ("melee", "ranged"):
        fight.damage(attack := fight.attack(ghoul, mara, weapon=how), *[1] * 6)
        pools.append(str(attack.strikes[0].pool))
    assert (stat(fight.scene, ghoul, Stat.REDUCTION).value, pools) == (6, ["6k4", "6k3"])


@pytest.mark.parametrize(("strength", "maladies"), [((5, 5), []), ((5, 4), [("Grave rot", "Cold")])])
def test_a_disease_bearer_calls_for_strength_against_its_resistance_tn(fight, strength, maladies):
    mara, zombie = fight.hero("Mara", "focused", 9), fight.foe("Zombie", 5, 1, talents=["disease-bearer"])
    fight.damage(fight.attack(zombie, mara, "", 5, 5, 5, *ONES), 1, 1, *ONES)
    fight.answer("roll", *strength)
    if maladies:
        fight.answer("pass")
    assert mara.maladies == maladies


def test_the_immortal_gain_no_conditions(fight):
    with pytest.raises(RuleError, match="Immortal"):
        add_condition(fight.scene, fight.foe("Lich", 5, talents=["immortal"]), "Cold")


def test_morale_is_against_the_partys_power(fight):
    fight.hero("Mara", "focused", 9, Power=2)
    add_enemies(fight.scene, fight.fight, GM.id, EnemyGroup("Wolf", 0, size=3))
    fight.dice.will_show(7, 7, 1, 1)
    assert [(roll.tn, roll.succeeded) for roll in check_morale(fight.scene, fight.fight)] == [(15, False)]


def test_a_group_shares_a_test_and_a_turn_unless_one_is_slowed(fight):
    fight.dice.will_show(8, 8, 1, 1)
    wolves, rolls = add_enemies(fight.scene, fight.fight, GM.id, EnemyGroup("Wolf", 0, size=3))
    fight.begin()
    assert (len(rolls), len(up_now(fight.scene, fight.fight))) == (1, 3)
    turns.leave(fight.scene, fight.scene[Combatant].get_or_create(wolves[0].id))
    assert (fight.fight.round, len(up_now(fight.scene, fight.fight))) == (1, 2)
    add_condition(fight.scene, wolves[1], "Dazed")
    fight.end_turns()
    fight.begin()
    assert len(up_now(fight.scene, fight.fight)) == 1


@pytest.mark.parametrize(("first", "turns_it_lasts"), [("Mara", 3), ("Bram", 4)])
def test_an_effect_put_on_in_her_turn_lasts_through_her_next_whatever_the_order(fight, first, turns_it_lasts):
    mara, bram = fight.hero("Mara", "focused", 9), fight.hero("Bram", "focused", 5)
    fight.begin()
    apply_effect_by_hand(fight.scene, mara, custom_effect("Blinded", "-1k1", "attacks", "next-turn"), mara, by_gm=True)
    fight.end_turns(2)
    for each in (mara, bram):
        fight.test_battle(each, "focused", 9 if each.name == first else 5)
    fight.begin()
    fight.end_turns(turns_it_lasts - 3)
    assert fight.scene[Roll].get_or_create(fight.attack(mara, bram).strikes[0].roll).throws[0].notation == "1k1"
    assert fight.pool(mara, "lore") == "2k2"
    fight.end_turns()
    assert mara.effects == []


def test_a_standing_stance_rolls_for_someone_healed_before_the_turns_begin(fight):
    mara, _ = fight.hero("Mara", "focused", 5), fight.foe("Wolf", 9)
    fight.scene[Combatant].get_or_create(mara.id).standing, mara.damage = Stance.EVASIVE, 40
    fight.begin()
    fight.end_turns()
    heal_typed_amount(fight.scene, mara, "5")
    fight.begin()
    assert fight.scene[Combatant].get_or_create(mara.id).stance == Stance.EVASIVE
