"""The sums behind /fight odds and /stats, against values worked out by hand or printed in tables."""

from random import Random
from statistics import mean, stdev

import numpy as np
import pytest

from rules.dice.distribution import Distribution
from rules.dice.luck import luck_of
from rules.dice.pool import Pool
from rules.dice.source import Dice
from rules.dice.throw import Die, Throw, throw
from rules.odds.fight_odds import fight_odds, hits_to_fell
from tests.support.skirmish import Skirmish


def test_hits_to_fell():
    assert hits_to_fell(Distribution.certain(3), 7) == [0, 1, 1, 1, 2, 2, 2, 3]
    assert hits_to_fell(Distribution(0, np.array([0.5, 0.5])), 3) == [0, 2, 4, 6]
    # A d6 needs (7/6)^(n-1) rolls to reach n, up to 6.
    assert hits_to_fell(Distribution(1, np.full(6, 1 / 6)), 6)[6] == pytest.approx((7 / 6) ** 5)
    assert hits_to_fell(Distribution.certain(0), 5) == []


def test_chi_square_matches_the_printed_table():
    # These counts give 18.0, and nine degrees of freedom then give 0.0352.
    counts = [19, 1, 13, 7, 10, 10, 10, 10, 10, 10]
    dice = [Die([face], face) for face, count in enumerate(counts, 1) for _ in range(count)]
    assert luck_of([Throw(Pool(1, 1), dice, 11, 0)]).uneven == pytest.approx(0.0352, abs=1e-4)


def test_fair_dice_are_seldom_called_unusual():
    dice = Dice(Random(7))
    lucks = [luck_of([throw(Pool(6, 3), dice, rerolls=n % 2, order=not n % 5) for n in range(30)]) for _ in range(300)]
    for chances in ([each.uneven for each in lucks], [each.extreme for each in lucks]):
        assert 5 <= sum(each < 0.05 for each in chances) <= 28


@pytest.mark.parametrize("way", ["gives", "takes"])
def test_a_pairs_numbers_are_those_of_real_attacks(way):
    """Within four standard errors of 400 attacks, with armor, a stance and a talent in play."""
    game, tries = Skirmish(), 400
    mara = game.hero("Mara", "aggressive", 20, "Chain Mail", "Feral Might", Strength=4, Melee=3)
    game.equip(mara, "Chain Mail")
    wolf = game.foe("Wolf", 10, reduction=4, health=500)
    game.begin()
    [pairing] = fight_odds(game.scene.rehearsal(), game.fight).oppositions[0].pairings
    expected, (attacker, target) = getattr(pairing, way), (mara, wolf) if way == "gives" else (wolf, mara)
    start, wounds = game.scene, []
    for _ in range(tries):
        game.scene, game.attacks = start.rehearsal(), []
        game.scene.dice = start.dice
        attack = game.attack(game.scene.creature(attacker.id), game.scene.creature(target.id))
        if game.hit(attack):
            game.damage(attack)
            wounds.append(game.scene.creature(target.id).damage)
    assert len(wounds) / tries == pytest.approx(
        expected.hit, abs=4 * (expected.hit * (1 - expected.hit) / tries) ** 0.5
    )
    assert mean(wounds) == pytest.approx(expected.damage, abs=4 * stdev(wounds) / len(wounds) ** 0.5)
