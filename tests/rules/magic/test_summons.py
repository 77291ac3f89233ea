"""Summons spells. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.combat.order import in_order
from rules.errors import RuleError
from rules.magic.preparing import set_aside
from rules.magic.summons import set_shares_battle
from rules.model.traits import Attribute
from rules.modifiers.amounts import rank
from tests.support.coven import dice

ASPECT, EXPEL = "Summon Aspect of Divinity", "Expel the Aspect"


def summon(fight, spell="Summon Astral Construct", answers=("Striker", "Hobble"), **how):
    mara, _, _ = fight.gather(spell, **how)
    fight.work(mara, spell, answers=answers)
    [creature] = fight.summons(mara)
    return creature


@pytest.mark.parametrize(
    ("spell", "picked", "origin", "talents"),
    [
        ("Summon Astral Construct", [], "construct", ["psionic-body", "energy-reserve"]),
        ("Phantom Steed", [], "construct", ["psionic-body", "adaptive-mobility"]),
        ("Bind Elemental", [], "elemental", []),
        ("Summon Dire Beast", [], "animal", []),
        ("Glyph of Animation", ["Flesh Body"], "construct", ["flesh-body"]),
        ("Glyph of Animation", ["Iron Body"], "construct", ["iron-body"]),
        ("Glyph of Animation", ["Mud Body"], "construct", ["mud-body"]),
        ("Glyph of Animation", ["Stone Body"], "construct", ["stone-body"]),
        ("Animate Dead", ["One corpse", "Immortal"], "undead", ["immortal"]),
    ],
)
def test_it_has_the_spells_talents_and_one_from_its_role_for_each_power(fight, spell, picked, origin, talents):
    creature = summon(fight, spell, [*picked, "Striker", "Hobble", "Shift"], power=2, spellcraft=4)
    nature = creature.nature
    assert (nature.origin, nature.role, nature.talents) == (origin, "striker", [*talents, "hobble", "shift"])
    assert [rank(fight.scene, creature, each) for each in Attribute] == [4] * 4


@pytest.mark.parametrize("role", ["Controller", "Defender", "Leader", "Striker"])
def test_the_books_astral_construct_example(fight, role):
    construct = summon(fight, answers=[role])
    assert (fight.health(construct), fight.armor(construct)) == (60, (15, 0))
    assert {fight.would_roll(construct, skill=each) for each in fight.scene.catalogue.skills} == {"6k3"}


def test_the_books_construct_rolls_6k3_to_resist_too(fight):
    construct = summon(fight)
    fight.cast(fight.ogre, "Read Thoughts", construct)
    assert str(fight.last_roll(construct).pool) == "6k3"


@pytest.mark.parametrize(("weapon", "damage"), [("Small", "4k1"), ("Hand", "6k2"), ("Large", "5k3")])
def test_it_deals_damage_by_weapon_size(fight, weapon, damage):
    attack = fight.strike(summon(fight), fight.ogre, *dice(6, 5, 5, 5), *dice(int(damage[0])), weapon=weapon)
    assert str(attack.strikes[0].pool) == damage


def test_an_enemys_summons_has_its_power_for_ranks(fight):
    _, ogre, _ = fight.gather(ogre={"power": 3})
    fight.work(ogre, "Summon Astral Construct")
    [construct] = fight.summons(ogre)
    assert (fight.health(construct), fight.defense(construct)) == (60, 15)
    assert fight.would_roll(construct, attack=True) == "6k3"


def test_alternate_self_has_a_career_instead_of_a_role(fight):
    double = summon(fight, "Alternate Self", ["Assassin", "First Strike", "Mage-Killer"], power=2)
    assert (double.nature.role, double.talents, fight.health(double)) == (None, ["first-strike", "mage-killer"], 60)


@pytest.mark.parametrize(("power", "corpses"), [(1, 4), (3, 12)])
def test_animate_dead_can_raise_four_minions_for_each_power(fight, power, corpses):
    mara, _, _ = fight.gather("Animate Dead", power=power)
    fight.work(mara, "Animate Dead", answers=["Minions"])
    groups = fight.summons(mara)
    assert sum(each.bodies for each in groups) == corpses
    assert {(each.nature.role, each.nature.origin, fight.health(each)) for each in groups} == {("minion", "undead", 10)}


def test_it_shares_its_casters_stance_and_battle_result(fight):
    construct = summon(fight)
    fight.end_turns()
    assert fight.fight.acting == construct.id
    fight.end_turns(3)
    fight.test_battle(fight.mara, "evasive")
    theirs, its = fight.place(fight.mara), fight.place(construct)
    assert (its.stance, its.battle.total) == ("evasive", theirs.battle.total)
    assert [each.id for each in in_order(fight.scene, fight.fight)] == [fight.mara.id, construct.id]


def test_it_can_test_battle_for_itself(fight):
    construct = summon(fight)
    set_shares_battle(fight.scene, fight.mara.id, shares=False)
    fight.end_turns(4)
    fight.test_battle(fight.mara, "evasive")
    assert fight.place(construct).battle is None
    with fight.showing(*dice(6, 9, 8, 7)):
        fight.test_battle(construct, "aggressive")
    assert (fight.place(construct).stance, fight.place(construct).battle.total) == ("aggressive", 24)


def test_it_follows_its_caster_into_a_fight(fight):
    construct = summon(fight, fighting=False)
    assert fight.place(construct) is None
    fight.test_battle(fight.mara, "focused")
    assert fight.place(construct).battle == fight.place(fight.mara).battle


def test_its_destruction_ends_the_spell(fight):
    construct = summon(fight)
    construct.damage = 59
    fight.strike(fight.ogre, construct, *dice(4, 9, 9), *dice(5))
    assert (fight.summons(fight.mara), fight.maintains(fight.mara), fight.place(construct)) == ([], [], None)


@pytest.fixture
def possessed(fight):
    def possessed(**ranks):
        mara, _, _ = fight.gather(ASPECT, fighting=False, willpower=4, **ranks)
        fight.work(mara, ASPECT)
        return mara

    return possessed


@pytest.mark.parametrize(("order", "chaos", "tn"), [(4, 0, 30), (4, 2, 30), (1, 6, 40), (10, 0, 60)])
def test_expelling_an_aspect_takes_10_plus_5_for_each_moral_rank(fight, possessed, order, chaos, tn):
    mara = possessed(order=order, chaos=chaos)
    fight.attempt(mara, EXPEL, faces=[8, 7, 7, 7])
    assert (fight.last_roll(mara).tn, fight.maintains(mara)) == (tn, ["Summon Aspect of Divinity"])


@pytest.mark.parametrize(("answer", "left"), [("Expel it", []), ("Keep it", [ASPECT])])
def test_an_aspect_can_be_fought_once_a_day(fight, possessed, answer, left):
    mara = possessed(order=4)
    fight.attempt(mara, EXPEL, faces=dice(4))
    with pytest.raises(RuleError, match="tried that today"):
        fight.use(mara, EXPEL)
    fight.pass_days(1)
    fight.attempt(mara, EXPEL, faces=[8, 8, 7, 7], answers=[answer])
    assert fight.maintains(mara) == left


def test_an_aspect_cannot_be_stopped_recast_or_set_aside(fight, possessed):
    mara = possessed()
    with pytest.raises(RuleError, match="cannot simply be stopped"):
        fight.stop(mara, ASPECT)
    with pytest.raises(RuleError, match="cannot be cast again"):
        fight.cast(mara, ASPECT)
    with pytest.raises(RuleError, match="stays prepared"):
        set_aside(fight.scene, mara, mara.spells, by_gm=False)
    assert fight.maintains(mara) == [ASPECT]
