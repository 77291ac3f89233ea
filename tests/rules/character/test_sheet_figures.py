"""Small figures and choices that a sheet and its cards show."""

import pytest

from rules.character.advancement import xp_for_next_power
from rules.checks import called_tests
from rules.checks.people import recognition_tn
from rules.dice.luck import Luck
from rules.model.checks import Check
from rules.model.traits import TOP_RANK


@pytest.mark.parametrize(("status", "tn"), [(0, 30), (12, 18), (35, 0)])
def test_recognition_is_at_tn_30_less_status(status, tn):
    assert recognition_tn(status) == tn


@pytest.mark.parametrize(("power", "xp"), [(1, 30), (3, 90), (TOP_RANK, None)])
def test_power_rises_with_every_30_xp(game, power, xp):
    mara = game.adventurer()
    mara.power = power
    assert xp_for_next_power(mara) == xp


@pytest.mark.parametrize(("total", "complete"), [(17, True), (18, False)])
def test_an_extended_test_is_complete_at_its_total(game, total, complete):
    scene, mara = game.scene, game.adventurer()
    ask = called_tests.open_ask(scene, [mara], Check(skill="stealth"), label="", tn=total, extended=True)
    game.dice.will_show(9, 8)
    called_tests.roll_for_ask(scene, ask, called_tests.declaration_for(scene, ask, mara.id))
    assert called_tests.is_complete(scene, ask) == complete


def test_luck_is_summed_up_by_faces_and_fifths():
    luck = Luck([3, 0, 0, 0, 0, 0, 0, 0, 0, 1], None, [0.0, 0.5, 0.5, 1.0], None)
    assert (luck.mean_face, luck.mean_standing, luck.fifths) == (3.25, 0.5, [0.25, 0, 0.5, 0, 0.25])
