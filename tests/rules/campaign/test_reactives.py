"""The reactive talent of every Asset."""

import re

import pytest

from rules.campaign.assets import add_asset, use_reactive_talent
from rules.campaign.calendar import pass_time
from rules.campaign.challenges import create_challenge
from rules.checks.people import roll_npc_reaction
from rules.checks.pools import sheet_pool
from rules.checks.rolling import final_tn, roll_declared, tn_working
from rules.errors import RuleError
from rules.model.checks import Check, Declaration
from rules.model.traits import Attribute, Contest, Origin, Role, TrackName
from tests.support.game import Game

POWER, INFLUENCE = 3, 15

# What becomes of Mara and Bram, who start with Resources 6 and 5 and with Reputation 5, and of the Challenge.
START = {"resources": [6, 5], "reputation": [5, 5], "boxes": [4, 4], "flaws": [0, 0], "agents": [], "days": 0}
STORY = {}
PAYMENT = {"resources": [4, 4]}
DISGRACE = {"reputation": [2, 2], "boxes": [2, 2]}
WEEK = {"days": 7}
KILLER = {"agents": [Origin.HUMAN]}

REACTIVES = {
    "arcane-academy": DISGRACE,
    "bandits": PAYMENT,
    "bank": PAYMENT,
    "barracks": STORY,
    "bazaar": PAYMENT,
    "bureaucrats": PAYMENT,
    "castle": WEEK,
    "cathedral": WEEK,
    "city-council": DISGRACE,
    "city-guard": PAYMENT,
    "courtesan-house": PAYMENT,
    "demonologists": {"agents": [Origin.ABERRANT]},
    "docks": PAYMENT,
    "elemental-menagerie": {"agents": [Origin.ELEMENTAL]},
    "embassy": STORY,
    "fighting-pit": DISGRACE,
    "forest-preserve": PAYMENT,
    "freebooters": PAYMENT,
    "guerrilla-fighters": KILLER,
    "hidden-base": STORY,
    "horde": STORY,
    "hospital": PAYMENT,
    "local-peasants": STORY,
    "manufactory": DISGRACE,
    "mercenaries": PAYMENT,
    "merchant-fleet": PAYMENT,
    "merchant-house": PAYMENT,
    "mine": DISGRACE,
    "mystery-cult": KILLER,
    "navy": WEEK,
    "necropolis": PAYMENT,
    "night-market": PAYMENT,
    "observatory": WEEK,
    "order-of-knights": DISGRACE,
    "pilgrims": WEEK,
    "prison": WEEK,
    "rival-adventurers": {"boxes": [1, 1]},
    "royal-court": DISGRACE,
    "secret-police": {"resources": [3, 2], "flaws": [1, 1]},
    "sewers": PAYMENT,
    "slaughterhouse": STORY,
    "slums": STORY,
    "spy-network": PAYMENT,
    "theatrical-troupe": {"agents": ["any"]},
    "thieves-guild": STORY,
    "tinker-workshop": {"agents": [Origin.CONSTRUCT]},
    "undead-coterie": {"agents": [Origin.UNDEAD]},
    "university": DISGRACE,
    "war-college": DISGRACE,
    "wilderlands": STORY,
}
# What changes for a week, with people outside the Asset's Reach and with those inside it.
DEAR = {"resources TN": INFLUENCE, "reputation TN": INFLUENCE}
FOR_A_WEEK = {
    "cathedral": ({"reaction": -INFLUENCE}, {}),
    "navy": (DEAR, DEAR),
    "observatory": ({"opposed": -5}, {"opposed": -5}),
}
CHECKS = {
    "resources": {"attribute": TrackName.RESOURCES},
    "reputation": {"attribute": TrackName.REPUTATION},
    "etiquette": {"skill": "etiquette"},
    "opposed": {"attribute": Attribute.STRENGTH, "contest": Contest.OPPOSED},
    "resistance": {"attribute": Attribute.STRENGTH, "contest": Contest.RESISTANCE},
}

every_asset = pytest.mark.parametrize("key", REACTIVES)


def set_up(game, key, power=POWER):
    for name, owner, resources in (("Mara", 9001, 6), ("Bram", 9002, 5)):
        game.adventurer(name, owner, **{"Resources": resources, "Reputation": 5, "Reputation boxes": 4})
    challenge = create_challenge(game.scene, "The Ashen Court", power)
    add_asset(game.scene, challenge, key)
    return challenge


def outcome(scene, challenge, key):
    party = scene.party()
    return {
        "resources": [each.resources.rank for each in party],
        "reputation": [each.reputation.rank for each in party],
        "boxes": [each.reputation.boxes for each in party],
        "flaws": [len(each.effects) for each in party],
        "agents": ["any" if key == "theatrical-troupe" else each.nature.origin for each in challenge.agents.values()],
        "days": max(0, challenge.assets[key].until - scene.campaign.day + 1),
    }


def declared(character, tn=30, **check):
    return Declaration(user=character.owner, character=character.id, check=Check(**check), tn=tn)


def numbers(scene, background):
    mara = scene.party()[0]
    found = {
        "reaction": sum(
            map(int, re.findall(r" ([+-]\d+)", roll_npc_reaction(scene, mara, background=background).working))
        )
    }
    for name, check in CHECKS.items():
        declaration = declared(mara, background=background, **check)
        found |= {
            name: sheet_pool(scene, mara, declaration.check).pool.flat,
            f"{name} TN": final_tn(scene, declaration),
        }
    return found


def watch(scene, key):
    """Returns a function that gives what has changed since, outside the Asset's Reach and inside it."""
    before = {each: numbers(scene, each) for each in (None, scene.catalogue.assets[key].reach)}
    return lambda: tuple(
        {name: number - was[name] for name, number in numbers(scene, background).items() if number != was[name]}
        for background, was in before.items()
    )


def test_every_asset_is_in_the_table(game):
    assert (len(REACTIVES), [*REACTIVES]) == (50, [*game.scene.catalogue.assets])


@every_asset
def test_what_a_reactive_does(game, key):
    challenge = set_up(game, key)
    use_reactive_talent(game.scene, challenge, key)
    assert outcome(game.scene, challenge, key) == START | REACTIVES[key]
    assert all(each.asset == key for each in challenge.agents.values())


@every_asset
def test_a_neutralized_asset_cannot_react(game, key):
    challenge = set_up(game, key)
    challenge.assets[key].neutralized = True
    with pytest.raises(RuleError, match="neutralized"):
        use_reactive_talent(game.scene, challenge, key)
    assert outcome(game.scene, challenge, key) == START


# The Secret Police's random Flaw can change any of these numbers.
@pytest.mark.parametrize("key", [key for key in REACTIVES if key != "secret-police"])
def test_a_penalty_lasts_seven_days(game, key):
    challenge = set_up(game, key)
    changed = watch(game.scene, key)
    use_reactive_talent(game.scene, challenge, key)
    first_day = changed()
    pass_time(game.scene, 6)
    assert first_day == changed() == FOR_A_WEEK.get(key, ({}, {}))
    pass_time(game.scene, 1)
    assert (changed(), outcome(game.scene, challenge, key)["days"]) == (({}, {}), 0)


@pytest.mark.parametrize("key", FOR_A_WEEK)
def test_reacting_again_starts_a_new_week_at_the_same_penalty(game, key):
    challenge = set_up(game, key)
    changed = watch(game.scene, key)
    for days in (5, 6):
        use_reactive_talent(game.scene, challenge, key)
        pass_time(game.scene, days)
    assert changed() == FOR_A_WEEK[key]


@pytest.mark.parametrize("key", FOR_A_WEEK)
@pytest.mark.parametrize("visibility", ["hidden", "name-only", "public"])
def test_only_a_public_challenges_asset_is_named(game, key, visibility):
    scene, challenge = game.scene, set_up(game, key)
    challenge.visibility, mara = visibility, scene.party()[0]
    use_reactive_talent(scene, challenge, key)
    shown = [roll_npc_reaction(scene, mara).working]
    for check in CHECKS.values():
        shown += (each.label for each in roll_declared(scene, declared(mara, tn=None, **check)).modifiers)
        shown += tn_working(scene, declared(mara, **check))
    name = scene.catalogue.assets[key].name
    labels = [each for each in (name, challenge.name, "circumstances") if each in " ".join(shown)]
    assert labels == [name if visibility == "public" else "circumstances"]


@pytest.mark.parametrize(
    ("key", "power", "only_bram", "expected"),
    [
        ("bandits", 1, False, {"resources": [5, 5]}),
        ("bandits", 5, False, {"resources": [3, 3]}),
        ("bandits", 3, True, {"resources": [6, 2]}),
        ("bandits", 6, True, {"resources": [6, 0]}),
        ("mine", 1, False, {"reputation": [4, 4]}),
        ("mine", 6, False, {"reputation": [0, 0], "boxes": [0, 0]}),
        ("war-college", 3, True, {"reputation": [5, 2], "boxes": [4, 2]}),
        ("rival-adventurers", 1, False, {"boxes": [3, 3]}),
        ("secret-police", 2, True, {"resources": [6, 3], "flaws": [0, 1]}),
    ],
)
def test_losses_follow_power_and_fall_on_those_chosen(game, key, power, only_bram, expected):
    challenge = set_up(game, key, power)
    use_reactive_talent(game.scene, challenge, key, [game.scene.party()[1].id] * only_bram)
    assert outcome(game.scene, challenge, key) == START | expected


def test_the_secret_polices_flaw_lasts_seven_days(fight):
    challenge = set_up(fight, "secret-police")
    use_reactive_talent(fight.scene, challenge, "secret-police")
    for days, flaws in ((6, [1, 1]), (1, [0, 0])):
        pass_time(fight.scene, days)
        fight.finish()
        assert outcome(fight.scene, challenge, "secret-police")["flaws"] == flaws


def reactions(key, times=60):
    for seed in range(times):
        game = Game(seed)
        yield game.scene, use_reactive_talent(game.scene, set_up(game, key), key)


def test_the_secret_polices_flaw_is_mental_or_social(game):
    names = [each.name for each in game.scene.catalogue.flaws.values()]
    given = {each.effects[0].name for scene, _ in reactions("secret-police") for each in scene.party()}
    assert given <= {*names[names.index("Ascetic") : names.index("Untrustworthy") + 1]}
    assert len(given) > 20


@pytest.mark.parametrize("key", ["guerrilla-fighters", "mystery-cult"])
def test_killers_are_strikers(key):
    assert {reacted.agent.nature.role for _, reacted in reactions(key, 10)} == {Role.STRIKER}


def test_the_troupes_runaway_can_be_of_any_origin():
    assert {reacted.agent.nature.origin for _, reacted in reactions("theatrical-troupe", 100)} == {*Origin}
