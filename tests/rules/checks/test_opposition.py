"""What the GM's side brings to a test."""

import pytest

from rules.campaign.assets import add_asset
from rules.campaign.challenges import create_challenge
from rules.checks.called_tests import usual_defense
from rules.combat.creature_checks import pool_for
from rules.model.checks import Check
from rules.odds.odds_questions import read_odds_question
from tests.support.coven import Coven, dice
from tests.support.game import CHANNEL, GM


def test_an_enemy_meets_command_with_its_morale(fight):
    mara, ogre = fight.adventurer(), fight.foe("Ogre", 10, morale=10)
    defenses = [usual_defense(fight.scene, Check(skill=skill), ogre) for skill in ("command", "stealth")]
    assert [str(pool_for(fight.scene, ogre, each).pool) for each in defenses] == ["4k2+10", "4k2"]
    assert usual_defense(fight.scene, Check(skill="command"), mara) == Check(skill="etiquette")
    assert "Morale" in read_odds_question(fight.scene, GM, CHANNEL, "command vs Ogre", None, "Mara").rival.title


def in_the_menagerie(spell):
    """The Challenge has Power 2, so its Influence is 10."""
    fight = Coven()
    mara, ogre, _ = fight.gather(spell, spellcraft=1)
    challenge = create_challenge(fight.scene, "The Ashen Court", 2)
    add_asset(fight.scene, challenge, "elemental-menagerie")
    challenge.assets["elemental-menagerie"].near = True
    return fight, mara, ogre


def test_an_elemental_menagerie_spares_a_fireball():
    fight, mara, ogre = in_the_menagerie("Fireball")
    fight.work(mara, "Fireball", ogre, faces=[*dice(3, 9, 9), *dice(4)])
    assert ogre.damage == 18


@pytest.mark.parametrize(("faces", "bound"), [((5, 4), 0), ((5, 5), 1)])
def test_an_elemental_menagerie_makes_binding_an_elemental_a_test(faces, bound):
    fight, mara, _ = in_the_menagerie("Bind Elemental")
    fight.cast(mara, "Bind Elemental", faces=dice(3, *faces))
    fight.settle()
    assert (len(fight.summons(mara)), "Bind Elemental fails" in fight.said) == (bound, not bound)
