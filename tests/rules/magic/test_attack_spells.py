"""Attack spells that test Spellcraft. `Coven.gather` gives everyone's numbers."""

from contextlib import suppress

import pytest

from rules.errors import RuleError
from tests.support.coven import Coven, dice

HIT, MISS = dice(5, 8, 7), dice(5, 7, 7)
OGRE_FAILS, OGRE_PASSES = dice(4, 5, 4), dice(4, 5, 5)
SWORD_DEALS_17 = [9, 9, *dice(5, 9, 8)]


@pytest.mark.parametrize(
    ("spell", "after", "damage", "taken"),
    [
        ("Disintegrate", [9, 8, 7, 6], "4k3", 24),
        ("Call Lightning", [9, 8, 7, 6], "4k3", 24 - 5),
        ("Flame Strike", [9, 8, 7, 6], "4k2", 17 - 5),
        ("Spike Growth", [9, 8, 7, 6, *OGRE_PASSES], "4k2", 17 - 5),
        ("Eldritch Blast", [9, 8, 7, 6], "4k1", 9 - 5),
        ("Vampiric Touch", [9, 8, 7, 6], "4k1", 9 - 5),
        ("Rune of Frailty", [], None, 0),
        ("Word of Chaos", [], None, 0),
    ],
)
def test_a_hit_must_meet_defense_and_adds_intelligence_to_the_damage_dice(fight, spell, after, damage, taken):
    mara, ogre, _ = fight.gather(spell, strength=4, dexterity=4, ogre={"reduction": 5})
    fight.work(mara, spell, ogre, faces=MISS)
    assert (ogre.damage, ogre.effects) == (0, [])
    fight.work(mara, spell, ogre, faces=[*HIT, *after])
    thrown = fight.attacks[-1].strikes[0].damage
    assert (thrown and thrown.notation, ogre.damage) == (damage, taken)


def test_the_books_disintegrate_example(fight):
    mara, ogre, _ = fight.gather("Disintegrate", intelligence=2, spellcraft=1)
    fight.work(mara, "Disintegrate", ogre, faces=[*dice(3, 8, 7), *dice(4)])
    assert (str(fight.last_roll(mara).pool), str(fight.attacks[0].strikes[0].pool)) == ("3k2", "4k3")


@pytest.mark.parametrize(
    ("spell", "tradition"),
    [
        ("Disintegrate", "Conjuration"),
        ("Slow", "Divination"),
        ("Call Lightning", "Elementalism"),
        ("Fireball", "Elementalism"),
        ("Rune of Frailty", "Enchantment"),
        ("Glyph of Mending", "Enchantment"),
        ("Eldritch Blast", "Necromancy"),
        ("Vampiric Touch", "Necromancy"),
        ("Cure Wounds", "Necromancy"),
        ("Flame Strike", "Thaumaturgy"),
        ("Recitation of Order", "Thaumaturgy"),
        ("Shout", "Thaumaturgy"),
        ("Word of Chaos", "Thaumaturgy"),
        ("Spike Growth", "Transmutation"),
    ],
)
def test_the_tradition_is_the_emphasis(fight, spell, tradition):
    mara, ogre, _ = fight.gather(spell)
    mara.emphases = [tradition]
    fight.cast(mara, spell, ogre)
    assert (fight.last_roll(mara).title, fight.last_roll(mara).rerolls) == (f"Spellcraft ({tradition})", 1)


@pytest.mark.parametrize(
    ("maneuvers", "faces", "taken"),
    [([], [7, 6, 5], 7), (["charge"], [*dice(5, 10, 9), 9], 0), (["charge"], [*dice(5, 10, 10), 5, 5, 7, 6, 5], 7)],
)
def test_magic_missile_needs_a_test_only_with_a_maneuver(fight, maneuvers, faces, taken):
    mara, ogre, _ = fight.gather("Magic Missile")
    fight.work(mara, "Magic Missile", ogre, faces=faces, maneuvers=maneuvers, by_gm=True)
    assert ogre.damage == taken


def test_call_lightning_slows_one_battle_test(fight):
    mara, ogre, _ = fight.gather("Call Lightning")
    fight.work(mara, "Call Lightning", ogre, faces=[*HIT, *dice(4)])
    assert fight.would_roll(ogre, attack=True) == "4k2"
    assert [fight.new_round()["Ogre"] for _ in range(2)] == ["3k1", "4k2"]


def test_flame_strike_burns_once_on_the_casters_next_turn(fight):
    mara, ogre, _ = fight.gather("Flame Strike")
    fight.work(mara, "Flame Strike", ogre, faces=[*HIT, *dice(4, 9, 8)])
    fight.end_turns(3)
    assert ogre.damage == 17
    fight.new_round(6)
    fight.new_round()
    assert (ogre.damage, ogre.effects) == (23, [])


@pytest.mark.parametrize(("after", "taken"), [(OGRE_PASSES, 17), ([*OGRE_FAILS, 6], 23)])
def test_spike_growth_burrows_unless_pulled_out(fight, after, taken):
    mara, ogre, _ = fight.gather("Spike Growth")
    fight.work(mara, "Spike Growth", ogre, faces=[*HIT, *dice(4, 9, 8), *after])
    assert (fight.last_roll(ogre).title, ogre.damage, ogre.effects) == ("Strength", taken, [])


def test_eldritch_blast_strips_reduction_through_the_casters_next_turn(fight):
    mara, ogre, bram = fight.gather("Eldritch Blast", ogre={"reduction": 5})
    fight.work(mara, "Eldritch Blast", ogre, faces=[*HIT, *dice(4)])
    fight.new_round()
    ogre.damage = 0
    fight.strike(bram, ogre, *SWORD_DEALS_17)
    assert ogre.damage == 17
    fight.end_turns()
    fight.strike(bram, ogre, *SWORD_DEALS_17)
    assert ogre.damage == 17 + 12


def test_vampiric_touch_heals_the_caster_and_an_ally(fight):
    mara, ogre, bram = fight.gather("Vampiric Touch")
    mara.damage = bram.damage = 10
    fight.cast(mara, "Vampiric Touch", ogre, faces=HIT)
    fight.damage(fight.attacks[0], *dice(4, 9))
    fight.settle("Bram")
    assert (ogre.damage, mara.damage, bram.damage) == (9, 7, 7)


def test_rune_of_frailty_takes_the_result_from_health(fight):
    mara, ogre, _ = fight.gather("Rune of Frailty")
    fight.work(mara, "Rune of Frailty", ogre, faces=dice(5, 9, 8))
    assert (fight.health(ogre), ogre.damage) == (83, 0)


def test_word_of_chaos_compels_an_attack_for_one_turn(fight):
    mara, ogre, bram = fight.gather("Word of Chaos")
    fight.work(mara, "Word of Chaos", ogre, faces=HIT)
    chosen, other = (mara, bram) if ogre.effects[0].about == mara.id else (bram, mara)
    fight.end_turns()
    with pytest.raises(RuleError, match=f"must attack {chosen.name}"):
        fight.attack(ogre, other)
    assert fight.strike(ogre, chosen, *dice(4)).notes == []
    fight.end_turns()
    assert ogre.effects == []


def test_word_of_chaos_can_pick_anyone_else():
    chosen = set()
    for fight in map(Coven, range(15)):
        mara, ogre, _ = fight.gather("Word of Chaos")
        fight.foe("Wolf", 5)
        fight.work(mara, "Word of Chaos", ogre, faces=HIT)
        chosen.add(fight.scene.creature(ogre.effects[0].about).name)
    assert chosen == {"Mara", "Bram", "Wolf"}


def test_slow_takes_the_result_from_every_battle_test_and_bars_aggression(fight):
    mara, ogre, _ = fight.gather("Slow")
    fight.work(mara, "Slow", ogre, faces=dice(5, 9, 8))
    assert [fight.new_round()["Ogre"] for _ in range(2)] == ["4k2-17"] * 2
    assert fight.would_roll(ogre, attack=True) == "4k2"
    fight.end_turns(3)
    with pytest.raises(RuleError, match="cannot be Aggressive"):
        fight.test_battle(ogre, "aggressive")
    fight.stop(mara, "Slow")
    assert str(fight.test_battle(ogre, "aggressive").pool) == "4k2"


def test_fireball_deals_the_result_and_dexterity_halves_it(fight):
    mara, ogre, bram = fight.gather("Fireball")
    fight.work(mara, "Fireball", ogre, bram, faces=[*dice(5, 9, 8), *OGRE_FAILS, 5, 5])
    assert (ogre.damage, bram.damage, fight.last_roll(ogre).title) == (17, 8, "Dexterity")


def test_shout_deals_the_result_with_no_test_to_resist(fight):
    mara, ogre, bram = fight.gather("Shout")
    fight.work(mara, "Shout", ogre, bram, faces=dice(5, 4, 3))
    assert (mara.damage, ogre.damage, bram.damage) == (0, 7, 7)


def test_shout_never_hurts_its_caster(fight):
    mara, ogre, _ = fight.gather("Shout")
    with suppress(RuleError):
        fight.cast(mara, "Shout", mara, ogre)
        fight.settle()
    assert mara.damage == 0


@pytest.mark.parametrize(("explosion", "left"), [(5, ["Blink"]), (6, [])])
def test_dispel_magic_needs_25_against_power_4(fight, explosion, left):
    mara, ogre, _ = fight.gather("Dispel Magic", ogre={"power": 4})
    fight.work(ogre, "Blink")
    fight.work(mara, "Dispel Magic", ogre, faces=[*dice(5, 10, 9), explosion])
    assert (fight.last_roll(mara).tn, fight.on(ogre)) == (25, left)


def test_dispel_magic_ends_the_chosen_spell_at_its_makers_tn(fight):
    mara, ogre, bram = fight.gather("Dispel Magic", "Guidance", ogre={"power": 3})
    fight.work(mara, "Guidance", bram)
    fight.work(ogre, "Desecrate", bram)
    fight.work(mara, "Dispel Magic", bram, faces=[*dice(5, 10, 9), 1], answers=["Desecrate"])
    assert (fight.last_roll(mara).tn, fight.on(bram), fight.maintains(ogre)) == (20, ["Guidance"], [])
