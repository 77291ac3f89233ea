"""What the GM's side brings to a test."""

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


def test_an_asset_that_hinders_a_tradition_hinders_its_attacks():
    fight = Coven()
    mara, ogre, _ = fight.gather("Call Lightning")
    challenge = create_challenge(fight.scene, "The Ashen Court", 2)
    add_asset(fight.scene, challenge, "elemental-menagerie")
    challenge.assets["elemental-menagerie"].near = True
    fight.work(mara, "Call Lightning", ogre, faces=dice(5))
    assert str(fight.last_roll(mara).pool) == "5k2-10"
