"""Spells that heal or raise. `Coven.gather` gives everyone's numbers."""

import pytest

from rules.checks.treating import declare_treatment
from rules.combat import order
from rules.engine.check_steps import claim
from rules.errors import RuleError
from rules.model.roll import Roll
from tests.support.coven import dice

ROLLS_13 = dice(5, 7, 6)
ALL_THREE = ["Cold", "Hungry", "Tired"]


@pytest.mark.parametrize(
    ("spell", "kin", "healed"),
    [("Cure Wounds", 1, 13), ("Recitation of Order", 1, 13), ("Glyph of Mending", 0, 16), ("Glyph of Mending", 2, 22)],
)
@pytest.mark.parametrize("patient", ["mara", "bram"])
def test_the_result_heals_for_a_new_condition(fight, spell, kin, healed, patient):
    mara, _, _ = fight.gather(spell, kin=kin)
    patient = getattr(fight, patient)
    patient.damage = 30
    fight.work(mara, spell, patient, faces=ROLLS_13, answers=["Hungry"])
    assert (patient.damage, patient.conditions, fight.maintains(mara)) == (30 - healed, ["Hungry"], [])


@pytest.mark.parametrize("spell", ["Cure Wounds", "Recitation of Order", "Glyph of Mending"])
@pytest.mark.parametrize(("conditions", "answers"), [(ALL_THREE, []), ([], ["Go without"])])
def test_with_no_new_condition_it_does_nothing(fight, spell, conditions, answers):
    mara, _, bram = fight.gather(spell)
    bram.damage, bram.conditions = 30, [*conditions]
    fight.work(mara, spell, bram, faces=ROLLS_13, answers=answers)
    assert (bram.damage, bram.conditions, bram.effects) == (30, conditions, [])


def test_cure_wounds_gives_reduction_through_the_targets_next_turn(fight):
    mara, _, bram = fight.gather("Cure Wounds")
    fight.work(mara, "Cure Wounds", bram, faces=ROLLS_13)
    fight.end_turns(2)
    assert fight.armor(bram) == (10, 6)
    fight.end_turns()
    assert fight.armor(bram) == (10, 0)


def test_recitation_of_order_heals_half_again_on_the_casters_next_turn(fight):
    mara, _, bram = fight.gather("Recitation of Order")
    bram.damage = 30
    fight.work(mara, "Recitation of Order", bram, faces=ROLLS_13)
    fight.end_turns(3)
    assert bram.damage == 17
    for _ in range(2):
        fight.new_round()
        assert (bram.damage, len(bram.conditions)) == (11, 1)


def treat(fight, healer, patient):
    """For 5."""
    with fight.showing(3, 2):
        fight.run([declare_treatment(fight.scene, healer.owner, healer, patient, "Bind Wounds")])
        fight.settle()
        fight.run(claim(fight.scene, fight.scene[Roll].get_or_create(fight.last_roll(healer).id)))
        fight.settle()


@pytest.mark.parametrize(("days", "left"), [(0, 35 - 5 - 13), (1, 35 - 5)])
def test_goodberry_adds_the_result_to_the_next_treatment_that_day(fight, days, left):
    mara, _, bram = fight.gather("Goodberry", fighting=False)
    bram.damage = 35
    fight.work(mara, "Goodberry", faces=ROLLS_13)
    fight.attempt(mara, "Goodberry (13)", bram)
    assert bram.damage == 35
    fight.pass_days(days)
    treat(fight, mara, bram)
    assert bram.damage == left
    treat(fight, mara, bram)
    assert bram.damage == left - 5


@pytest.fixture
def bereaved(fight):
    mara, _, bram = fight.gather("Resurrection", fighting=False)
    bram.damage, bram.felled, bram.dead = 40, True, True
    return mara, bram


def test_resurrection_costs_both_three_conditions_and_health_for_a_day_and_night(fight, bereaved):
    mara, bram = bereaved
    fight.work(mara, "Resurrection", bram, answers=["Willing"])
    assert (bram.dead, bram.felled, bram.damage) == (False, False, 0)
    assert (sorted(mara.conditions), sorted(bram.conditions)) == (ALL_THREE, ALL_THREE)
    for health in (25, 25, 40):
        assert (fight.health(mara), fight.health(bram)) == (health, health)
        fight.pass_days(1)


def test_resurrection_needs_a_corpse_and_a_willing_spirit(fight, bereaved):
    mara, bram = bereaved
    fight.work(mara, "Resurrection", bram, answers=["Unwilling"])
    assert (bram.dead, mara.conditions, fight.health(mara)) == (True, [], 40)
    with pytest.raises(RuleError, match="not dead"):
        fight.cast(mara, "Resurrection", fight.adventurer("Cleo", owner=9003))


def test_the_price_of_resurrection_outlasts_its_caster(fight, bereaved):
    mara, bram = bereaved
    fight.work(mara, "Resurrection", bram, answers=["Willing"])
    mara.dead = True
    fight.finish()
    assert fight.health(bram) == 40 - 3 * 5


def test_recitation_of_order_heals_again_if_the_fight_ends_first(fight):
    mara, _, bram = fight.gather("Recitation of Order")
    bram.damage = 30
    fight.work(mara, "Recitation of Order", bram, faces=ROLLS_13)
    order.end(fight.scene, fight.fight)
    fight.finish()
    assert (bram.damage, bram.effects) == (30 - 13 - 6, [])
