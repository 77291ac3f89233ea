"""Warding spells. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.model.traits import Attribute
from rules.modifiers.amounts import rank
from tests.support.coven import dice

OGRE_HITS, OGRE_MISSES, OGRE_DEALS_17 = dice(4, 9, 9), dice(4), dice(5, 9, 8)
OGRE_FAILS, OGRE_PASSES = dice(4, 5, 4), dice(4, 5, 5)
HERO_HITS, HERO_DEALS_17 = [9, 9], dice(5, 9, 8)
RESIST, OPPOSE = {"contest": "resistance"}, {"contest": "opposed"}


@pytest.fixture
def warded(fight):
    def warded(spell, **how):
        mara, ogre, bram = fight.gather(spell, **how)
        fight.work(mara, spell)
        return mara, ogre, bram

    return warded


@pytest.mark.parametrize(
    ("spell", "check", "pool"),
    [
        ("Danger Sense", {"skill": "battle"}, "4k4"),
        ("Danger Sense", {"skill": "melee"}, "2k2"),
        ("Haste", {"skill": "battle"}, "2k2+20"),
        ("Haste", {"skill": "melee"}, "2k2"),
        ("Fire Shield", {"skill": "battle"}, "3k3"),
        ("Fire Shield", {"skill": "melee"}, "2k2"),
        ("Mind Blank", {"attribute": "intelligence", **RESIST}, "5k2"),
        ("Mind Blank", {"attribute": "willpower", **RESIST}, "5k2"),
        ("Mind Blank", {"attribute": "strength", **RESIST}, "2k2"),
        ("Mind Blank", {"attribute": "willpower"}, "2k2"),
        ("Resist Magic", {"attribute": "strength", "tags": ["magic"], **RESIST}, "3k2"),
        ("Resist Magic", {"attribute": "strength", "tags": [], **RESIST}, "2k2"),
        ("Invisibility", {"skill": "stealth"}, "2k2+6"),
        ("Invisibility", {"skill": "melee"}, "2k2"),
    ],
)
def test_bonuses_to_tests(fight, warded, spell, check, pool):
    mara, _, _ = warded(spell)
    assert fight.would_roll(mara, **check) == pool


@pytest.mark.parametrize(
    ("spell", "weapon", "attack", "damage"),
    [
        ("Blink", "Longsword", "4k4", "7k2"),
        ("Blink", "Shortbow", "4k4", "7k2"),
        ("Wind Wall", "Shortbow", "4k3", "6k1"),
        ("Wind Wall", "Longsword", "6k4", "7k2"),
        ("Repel Metal", "Longsword", "4k2", "5k1"),
        ("Repel Metal", "Quarterstaff", "6k4", "7k2"),
        ("Ice Shield", "Longsword", "6k4", "6k1"),
        ("Ice Shield", "Shortbow", "6k4", "7k2"),
    ],
)
def test_penalties_to_an_attack_of_6k4_for_7k2(fight, warded, spell, weapon, attack, damage):
    mara, _, _ = warded(spell)
    rival = fight.adventurer("Rival", owner=9003, dexterity=4, melee=2, **{"strike at range": 2})
    fight.equip(rival, weapon)
    fight.test_battle(rival, "focused", 5)
    made = fight.strike(rival, mara, *dice(int(attack[0]), 9, 9), *dice(int(damage[0])))
    assert (fight.last_roll(rival).throws[0].notation, made.strikes[0].damage.notation) == (attack, damage)


def test_blink_stops_tens_exploding_on_the_attack_but_not_the_damage(fight, warded):
    mara, ogre, _ = warded("Blink")
    fight.strike(ogre, mara, 10, 10, *dice(5, 10, 2), 3)
    assert (fight.last_roll(ogre).throws[0].total, mara.damage) == (20, 15)


def test_wind_wall_hinders_spells(fight, warded):
    mara, ogre, _ = warded("Wind Wall", ogre={"power": 1})
    fight.work(ogre, "Flame Strike", mara, faces=[*dice(4, 5, 5), 7, 6])
    assert (str(fight.last_roll(ogre).pool), mara.damage) == ("4k2", 7)


@pytest.mark.parametrize(
    ("answers", "faces", "pool"), [(["The weapon is metal"], dice(4), "4k1"), ([], dice(6), "6k3")]
)
def test_repel_metal_guards_another_and_asks_what_an_enemy_wields(fight, answers, faces, pool):
    mara, ogre, bram = fight.gather("Repel Metal", ogre={"power": 1})
    fight.work(mara, "Repel Metal", bram)
    fight.strike(ogre, bram, *faces, answers=answers)
    assert str(fight.last_roll(ogre).pool) == pool


@pytest.mark.parametrize(("spell", "taken"), [("Antimagic Field", (4, 4)), ("Resist Magic", (9, 4))])
def test_half_damage_from_magic_but_not_from_weapons(fight, spell, taken):
    mara, ogre, bram = fight.gather(spell)
    fight.work(mara, spell, bram)
    for each in (mara, bram):
        fight.work(ogre, "Magic Missile", each, faces=[9])
    assert (mara.damage, bram.damage) == taken
    fight.work(ogre, "Shout", bram, faces=dice(4, 6, 6))
    assert bram.damage == 4 + 6
    fight.strike(ogre, bram, *OGRE_HITS, *OGRE_DEALS_17)
    assert bram.damage == 4 + 6 + 17


@pytest.mark.parametrize(("weapon", "defense"), [("Melee", 16), ("Ranged", 20)])
def test_force_shield_is_a_tower_shield_for_the_weak_and_replaces_a_real_one(fight, warded, weapon, defense):
    mara, ogre, _ = warded("Force Shield")
    fight.equip(mara, "Small Shield")
    assert fight.strike(ogre, mara, *OGRE_MISSES, weapon=weapon).strikes[0].aims[0].defense == defense


@pytest.mark.parametrize(
    ("answer", "faces", "taken", "left"),
    [("Absorb it", [], 0, []), ("Take the hit", OGRE_DEALS_17, 17, ["Force Shield"])],
)
def test_force_shield_can_absorb_a_hit_and_shatter(fight, warded, answer, faces, taken, left):
    mara, ogre, _ = warded("Force Shield")
    with fight.showing(*OGRE_HITS, *faces):
        fight.damage(fight.attack(ogre, mara))
        fight.settle(answer)
    assert (mara.damage, fight.maintains(mara)) == (taken, left)


def test_danger_sense_is_never_surprised(fight, warded):
    mara, _, bram = warded("Danger Sense")
    mara.afflictions, bram.afflictions = ["surprised"], ["surprised"]
    assert fight.new_round() == {"Mara": "4k4", "Bram": "2k2-10", "Ogre": "4k2"}


def test_haste_heals_twice_the_casters_power_at_each_battle_test(fight):
    mara, _, bram = fight.gather("Haste", power=4)
    mara.damage = bram.damage = 19
    fight.work(mara, "Haste", bram)
    for left in (11, 3):
        assert fight.new_round()["Bram"] == "2k2+20"
        assert (bram.damage, mara.damage) == (left, 19)


@pytest.mark.parametrize(
    ("spell", "weapon", "faces", "taken"),
    [
        ("Fire Shield", "Melee", [*OGRE_MISSES, 7], 7),
        ("Fire Shield", "Melee", [*OGRE_HITS, 7, *OGRE_DEALS_17], 7),
        ("Fire Shield", "Ranged", [*OGRE_HITS, *OGRE_DEALS_17], 0),
        ("Word of Retribution", "Melee", OGRE_MISSES, 0),
        ("Word of Retribution", "Melee", [*OGRE_HITS, *OGRE_DEALS_17, 7], 7),
        ("Word of Retribution", "Ranged", [*OGRE_HITS, *OGRE_DEALS_17, 7], 7),
    ],
)
def test_harm_to_the_attacker(fight, warded, spell, weapon, faces, taken):
    mara, ogre, _ = warded(spell)
    fight.strike(ogre, mara, *faces, weapon=weapon)
    assert ogre.damage == taken


def test_ice_shield_weakens_one_damage_roll_and_one_battle_test_even_after_a_miss(fight, warded):
    mara, ogre, bram = warded("Ice Shield")
    fight.strike(ogre, mara, *OGRE_MISSES)
    fight.strike(ogre, bram, *OGRE_HITS, *dice(4, 9, 8))
    fight.strike(ogre, bram, *OGRE_HITS, *OGRE_DEALS_17)
    assert bram.damage == 9 + 17
    assert [fight.new_round()["Ogre"] for _ in range(2)] == ["3k1", "4k2"]


@pytest.mark.parametrize("spell", ["Fortify Attribute", "Animal Affinity"])
@pytest.mark.parametrize(("prepared", "strength"), [(1, 3), (2, 3), (3, 4), (4, 4), (5, 5), (7, 5)])
def test_an_attribute_rises_with_prepared_spells(fight, spell, prepared, strength):
    mara, _, bram = fight.gather(spell, kin=prepared - 1, spellcraft=7)
    bearer = bram if spell == "Fortify Attribute" else mara
    fight.work(mara, spell, bearer, choice="Strength")
    assert [rank(fight.scene, bearer, each) for each in Attribute] == [strength, 2, 2, 2]
    assert fight.health(bearer) == (strength + 2) * 10
    assert fight.would_roll(bearer, attribute="strength") == f"{strength}k{strength}"


@pytest.mark.parametrize(
    ("spell", "kin", "target", "healths"),
    [
        ("Fortify Health", 0, "bram", [40, 100, 70]),
        ("Fortify Health", 2, "bram", [40, 100, 90]),
        ("Consecrate", 1, "bram", [55, 100, 55]),
        ("Desecrate", 1, "ogre", [40, 85, 40]),
    ],
)
def test_changes_to_health(fight, spell, kin, target, healths):
    everyone = fight.gather(spell, kin=kin)
    fight.work(fight.mara, spell, getattr(fight, target))
    assert [*map(fight.health, everyone)] == healths


def test_heroism_hinders_those_who_resist_or_oppose_its_caster_alone(fight):
    mara, ogre, bram = fight.gather("Heroism", "Read Thoughts", "Sleep")
    fight.work(mara, "Heroism")
    fight.work(mara, "Read Thoughts", ogre, faces=dice(4, 8, 7))
    assert str(fight.last_roll(ogre).pool) == "4k2-6"
    fight.work(mara, "Sleep", ogre, faces=[5, 4, *dice(4, 8, 7)])
    assert (str(fight.last_roll(ogre).pool), fight.on(ogre)) == ("4k2-6", ["Thoughts read", "Asleep"])
    assert fight.would_roll(ogre, attribute="strength", versus=mara.id, **OPPOSE) == "4k2-6"
    assert fight.would_roll(ogre, attribute="strength", versus=bram.id, **OPPOSE) == "4k2"
    assert fight.would_roll(ogre, attack=True, versus=mara.id) == "4k2"


@pytest.mark.parametrize(
    ("spell", "faces", "seen"), [(None, [1, 1], True), ("Read Thoughts", OGRE_PASSES, True), ("Guidance", [], False)]
)
def test_invisibility_ends_with_an_attack(fight, spell, faces, seen):
    mara, ogre, _ = fight.gather("Invisibility", "Read Thoughts", "Guidance")
    fight.work(mara, "Invisibility")
    if spell:
        fight.work(mara, spell, ogre, faces=faces)
    else:
        fight.strike(mara, ogre, *faces)
    assert fight.on(mara) == ([] if seen else ["Invisibility"])


@pytest.mark.parametrize(
    ("test", "attack", "taken", "survives"),
    [
        (OGRE_PASSES, [*OGRE_HITS, *OGRE_DEALS_17], 13, True),
        (OGRE_FAILS, [*dice(4, 7, 7), *OGRE_DEALS_17], 0, False),
        (OGRE_FAILS, dice(4, 7, 6), 0, True),
        (OGRE_FAILS, [*OGRE_HITS, *dice(5, 2, 2)], 0, True),
    ],
    ids=["seen through", "the double is hurt", "it has her Defense", "it has her reduction"],
)
def test_mirror_image(fight, test, attack, taken, survives):
    mara, ogre, _ = fight.gather("Mirror Image", "Mage Armor")
    fight.work(mara, "Mage Armor")
    fight.work(mara, "Mirror Image")
    fight.strike(ogre, mara, *test, *attack)
    assert (mara.damage, "Mirror Image" in fight.maintains(mara)) == (taken, survives)
    assert "against Mirror Image, with Intelligence" in fight.said


@pytest.mark.parametrize(
    ("origin", "weapon", "faces", "taken"),
    [
        ("human", "Melee", OGRE_FAILS, (0, 0)),
        ("human", "Melee", [*OGRE_PASSES, 6, 5, *OGRE_HITS, *OGRE_DEALS_17], (17, 11)),
        ("human", "Ranged", [*OGRE_HITS, *OGRE_DEALS_17], (17, 0)),
        ("undead", "Melee", [*OGRE_HITS, *OGRE_DEALS_17], (17, 0)),
        ("construct", "Melee", [*OGRE_HITS, *OGRE_DEALS_17], (17, 0)),
    ],
)
def test_antilife_shell_bars_the_living_or_hurts_them(fight, warded, origin, weapon, faces, taken):
    mara, ogre, _ = warded("Antilife Shell", ogre={"origin": origin})
    fight.strike(ogre, mara, *faces, weapon=weapon)
    assert (mara.damage, ogre.damage) == taken
    assert ("with Willpower" in fight.said) == ((origin, weapon) == ("human", "Melee"))


def test_death_ward_drains_only_those_within_it(fight):
    mara, ogre, bram = fight.gather("Death Ward")
    mara.damage = 10
    fight.work(mara, "Death Ward", ogre)
    fight.strike(bram, ogre, *HERO_HITS, *HERO_DEALS_17)
    assert (ogre.damage, mara.damage) == (20, 7)
    fight.strike(ogre, bram, *OGRE_HITS, *OGRE_DEALS_17)
    assert (bram.damage, mara.damage) == (17, 7)


@pytest.mark.parametrize("victim", ["mara", "bram"])
@pytest.mark.parametrize(
    ("origin", "weapon", "barred"), [("demon", "Melee", True), ("demon", "Ranged", False), ("human", "Melee", False)]
)
def test_circle_of_protection_bars_a_demons_touch(fight, victim, origin, weapon, barred):
    mara, ogre, bram = fight.gather("Circle of Protection", ogre={"origin": origin})
    fight.work(mara, "Circle of Protection", bram)
    fight.strike(ogre, getattr(fight, victim), *([] if barred else [*OGRE_HITS, *OGRE_DEALS_17]), weapon=weapon)
    assert getattr(fight, victim).damage == (0 if barred else 17)


def test_circle_of_protection_bars_a_summons(fight, warded):
    mara, ogre, _ = warded("Circle of Protection")
    fight.work(ogre, "Summon Dire Beast")
    fight.strike(*fight.summons(ogre), mara)
    assert "Circle of Protection stops the attack on Mara" in fight.said


@pytest.mark.parametrize(("stance", "attack", "bonus"), [("focused", HERO_HITS, 3), ("aggressive", dice(3, 9, 9), 6)])
def test_frenzy_adds_to_battle_and_damage(fight, warded, stance, attack, bonus):
    mara, ogre, _ = warded("Frenzy")
    assert fight.new_round(stance=stance)["Mara"] == f"2k2+{bonus}"
    fight.strike(mara, ogre, *attack, *HERO_DEALS_17)
    assert (fight.last_roll(mara).throws[0].total, ogre.damage) == (18, 17 + bonus)
