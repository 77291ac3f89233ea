"""The passive talent and the Reach of every Asset."""

import re

import pytest

from rules.campaign.agents import enemy_groups_of
from rules.campaign.assets import SPY_TN, add_asset, visit_market
from rules.campaign.calendar import pass_time
from rules.campaign.challenges import create_challenge, end_challenge
from rules.campaign.inbox import notice_consequences, open_offers, settle_cut
from rules.character import roster
from rules.character.treasure import gain_treasure
from rules.character.wounds import fall_if_down
from rules.checks.people import roll_npc_reaction
from rules.checks.pools import sheet_pool, threshold
from rules.checks.rolling import final_tn, roll_declared, tn_working
from rules.combat.creature_checks import roll_for_monster
from rules.combat.enemies import add_enemies, check_morale
from rules.dice.notation import parse
from rules.model.challenge import Agent
from rules.model.checks import Check, Declaration
from rules.model.creatures import Nature
from rules.model.traits import Attribute, Contest, Origin, Role, Stat, TrackName
from rules.modifiers.stats import stat
from tests.support.coven import Coven
from tests.support.game import GM, PLAYER
from tests.support.journal import Journalled

POWER, INFLUENCE = 3, 15
BACKGROUNDS = ("academic", "criminal", "military", "religious", "tradesfolk")

# What changes for an adventurer. A pool is dice rolled, dice kept and a flat bonus.
COLD = {"reaction": -INFLUENCE}
COSTLY = {"resources TN": INFLUENCE, "reputation TN": INFLUENCE}
# Whom it holds for: people in its Reach, a party that is inside it, or everyone.
REACH, INSIDE, ALWAYS = "reach", "inside", "always"
NO_NUMBER = (ALWAYS, {})

PASSIVES = {
    "arcane-academy": ("academic", REACH, COLD),
    "bandits": ("criminal", REACH, COSTLY),
    "bank": ("tradesfolk", ALWAYS, {"resources rolled": -1, "resources kept": -1, "Wealth": -5}),
    "barracks": ("military", REACH, COLD),
    "bazaar": ("tradesfolk", REACH, COSTLY),
    "bureaucrats": ("academic", REACH, {f"{test} TN": INFLUENCE for test in ("etiquette", "Courtesy", "Morale")}),
    "castle": ("military", REACH, COSTLY),
    "cathedral": ("religious", REACH, COLD),
    "city-council": ("tradesfolk", ALWAYS, {"reputation rolled": -1, "reputation kept": -1, "Status": -5}),
    "city-guard": ("military", REACH, COLD),
    "courtesan-house": ("tradesfolk", REACH, COLD),
    "demonologists": ("academic", *NO_NUMBER),
    "docks": ("tradesfolk", REACH, COLD),
    "elemental-menagerie": ("academic", INSIDE, {"Elementalism TN": INFLUENCE}),
    "embassy": ("academic", REACH, COLD),
    "fighting-pit": ("criminal", *NO_NUMBER),
    "forest-preserve": ("criminal", REACH, COLD),
    "freebooters": ("military", REACH, COSTLY),
    "guerrilla-fighters": ("military", *NO_NUMBER),
    "hidden-base": ("criminal", REACH, COLD),
    "horde": ("military", *NO_NUMBER),
    "hospital": ("academic", REACH, COSTLY),
    "local-peasants": ("tradesfolk", REACH, COLD),
    "manufactory": ("tradesfolk", REACH, COLD),
    "mercenaries": ("military", REACH, COSTLY),
    "merchant-fleet": ("tradesfolk", REACH, COSTLY),
    "merchant-house": ("tradesfolk", REACH, COSTLY),
    "mine": ("tradesfolk", REACH, COLD),
    "mystery-cult": ("religious", ALWAYS, {"expelling rolled": -2, "expelling kept": -2}),
    "navy": ("military", REACH, COLD),
    "necropolis": ("religious", ALWAYS, {"death save": POWER}),
    "night-market": ("criminal", *NO_NUMBER),
    "observatory": ("academic", ALWAYS, {"keeps ones": 1}),
    "order-of-knights": ("religious", *NO_NUMBER),
    "pilgrims": ("religious", REACH, COLD),
    "prison": ("criminal", REACH, COLD),
    "rival-adventurers": ("any", *NO_NUMBER),
    "royal-court": ("military", REACH, COLD),
    "secret-police": ("military", ALWAYS, COLD),
    "sewers": ("criminal", REACH, COLD),
    "slaughterhouse": ("tradesfolk", *NO_NUMBER),
    "slums": ("criminal", INSIDE, {"observation flat": -INFLUENCE, "stealth flat": -INFLUENCE}),
    "spy-network": ("criminal", *NO_NUMBER),
    "theatrical-troupe": ("criminal", ALWAYS, {"reputation TN": -INFLUENCE}),
    "thieves-guild": ("criminal", *NO_NUMBER),
    "tinker-workshop": ("academic", REACH, {"resources TN": INFLUENCE}),
    "undead-coterie": ("criminal", ALWAYS, {"Morale flat": -INFLUENCE}),
    "university": ("academic", REACH, COLD),
    "war-college": ("military", REACH, COLD),
    "wilderlands": ("tradesfolk", *NO_NUMBER),
}
# The origin of an Agent's minions, their extra talents, and their bonus on Morale.
RETINUES = {
    "demonologists": ([Origin.ABERRANT], 0, 0),
    "fighting-pit": ([Origin.HUMAN], 0, 0),
    "guerrilla-fighters": ([], 0, INFLUENCE),
    "horde": ([Origin.HUMAN], 0, 0),
    "order-of-knights": ([], POWER, 0),
    "slaughterhouse": ([Origin.HUMAN], 0, 0),
}
NO_RETINUE = ([], 0, 0)
SPECIALS = {
    "night-market": "pickpockets",
    "rival-adventurers": "rivals",
    "spy-network": "spies",
    "thieves-guild": "cut",
}

CHECKS = {
    **{each: {"attribute": each} for each in (TrackName.RESOURCES, TrackName.REPUTATION, Attribute.WILLPOWER)},
    **{each: {"skill": each} for each in ("etiquette", "lore", "observation", "spellcraft", "stealth")},
    **{each: {"skill": "etiquette", "emphasis": each} for each in ("Courtesy", "Morale")},
    **{each: {"skill": "spellcraft", "emphasis": each} for each in ("Elementalism", "Illusion")},
    "opposed": {"attribute": Attribute.STRENGTH, "contest": Contest.OPPOSED},
    "expelling": {"attribute": Attribute.WILLPOWER, "tags": ["expelling"]},
}

every_asset = pytest.mark.parametrize("key", PASSIVES)


@pytest.fixture
def mara(game):
    return game.adventurer(resources=4, reputation=4, willpower=4)


def holding(scene, key, power=POWER):
    challenge = create_challenge(scene, "The Ashen Court", power)
    add_asset(scene, challenge, key)
    return challenge


def declared(character, tn=30, **check):
    return Declaration(user=character.owner, character=character.id, check=Check(**check), tn=tn)


def reaction_modifier(scene, character, background):
    return sum(map(int, re.findall(r" ([+-]\d+)", roll_npc_reaction(scene, character, background=background).working)))


def numbers(scene, character, background):
    found = {
        "reaction": reaction_modifier(scene, character, background),
        "death save": stat(scene, character, Stat.DEATH_SAVE).value,
        "keeps ones": sheet_pool(scene, character, Check(skill="lore")).influence.keep_ones,
        **dict(
            threshold(scene, character, Check(attribute=each)) for each in (TrackName.RESOURCES, TrackName.REPUTATION)
        ),
    }
    for name, check in CHECKS.items():
        declaration = declared(character, background=background, **check)
        pool = sheet_pool(scene, character, declaration.check).pool
        found |= {f"{name} rolled": pool.rolled, f"{name} kept": pool.kept, f"{name} flat": pool.flat}
        found[f"{name} TN"] = final_tn(scene, declaration)
    return found


def changes(before, after):
    return {name: after[name] - number for name, number in before.items() if after[name] != number}


def test_every_asset_is_in_the_table(game):
    assert (len(PASSIVES), [*PASSIVES]) == (50, [*game.scene.catalogue.assets])


@every_asset
def test_an_asset_has_its_reach_and_any_special_rule(game, key):
    asset = game.scene.catalogue.assets[key]
    assert (asset.reach, asset.special) == (PASSIVES[key][0], SPECIALS.get(key))


@every_asset
def test_a_passive_goes_by_the_other_persons_background(game, mara, key):
    reach, scope, expected = PASSIVES[key]
    before = numbers(game.scene, mara, None)
    holding(game.scene, key)
    people = (*BACKGROUNDS, None)
    assert {each: changes(before, numbers(game.scene, mara, each)) for each in people} == {
        each: expected if scope == ALWAYS or (scope, each) == (REACH, reach) else {} for each in people
    }


@every_asset
@pytest.mark.parametrize("stopped_by", ["neutralizing", "defeat"])
def test_a_passive_holds_while_the_party_is_in_reach_until_it_is_stopped(game, mara, key, stopped_by):
    before = numbers(game.scene, mara, None)
    challenge = holding(game.scene, key)
    challenge.assets[key].near = True
    assert changes(before, numbers(game.scene, mara, None)) == PASSIVES[key][2]
    if stopped_by == "defeat":
        end_challenge(game.scene, challenge, defeated=True)
    else:
        challenge.assets[key].neutralized = True
    assert changes(before, numbers(game.scene, mara, PASSIVES[key][0])) == {}


@pytest.mark.parametrize("key", [key for key, (_, _, expected) in PASSIVES.items() if expected])
@pytest.mark.parametrize("visibility", ["hidden", "name-only", "public"])
def test_only_a_public_challenges_asset_is_named(game, mara, key, visibility):
    scene, challenge = game.scene, holding(game.scene, key)
    challenge.assets[key].near, challenge.visibility = True, visibility
    shown = [roll_npc_reaction(scene, mara).working]
    for check in CHECKS.values():
        roll = roll_declared(scene, declared(mara, tn=None, **check))
        shown += [*roll.notes, *(each.label for each in roll.modifiers), *tn_working(scene, declared(mara, **check))]
    for which in (Stat.WEALTH, Stat.STATUS, Stat.DEATH_SAVE):
        shown += (each.label for each in stat(scene, mara, which).modifiers)
    name = scene.catalogue.assets[key].name
    labels = [each for each in (name, challenge.name, "circumstances") if each in " ".join(shown)]
    assert labels == [name if visibility == "public" else "circumstances"]


@pytest.mark.parametrize(("power", "influence"), [(1, 5), (2, 10), (6, 30)])
def test_influence_is_five_times_power(game, mara, power, influence):
    add_asset(game.scene, holding(game.scene, "docks", power), "bazaar")
    assert reaction_modifier(game.scene, mara, "tradesfolk") == -influence
    assert (
        final_tn(game.scene, declared(mara, attribute=TrackName.RESOURCES, background="tradesfolk")) == 30 + influence
    )


@pytest.mark.parametrize(
    ("background", "over", "attitude"),
    [("military", 0, "Hostile"), ("military", 1, "Disliked"), ("criminal", 0, "Disliked")],
)
def test_a_lowered_reaction_changes_the_attitude(game, mara, background, over, attitude):
    holding(game.scene, "barracks")
    game.dice.will_show(game.scene.rulings.hostile + INFLUENCE + over)
    assert roll_npc_reaction(game.scene, mara, background=background).attitude == attitude


def test_penalties_of_several_assets_add_up(game, mara):
    add_asset(game.scene, holding(game.scene, "barracks"), "navy")
    assert reaction_modifier(game.scene, mara, "military") == -2 * INFLUENCE


def test_a_raised_tn_comes_off_a_test_without_one(game, mara):
    holding(game.scene, "bandits")
    game.dice.will_show(9, 8, 7, 6)
    roll = roll_declared(game.scene, declared(mara, tn=None, attribute=TrackName.RESOURCES, background="criminal"))
    assert roll.throws[0].total == 30 - INFLUENCE


@pytest.mark.parametrize(("key", "standing"), [("bank", TrackName.RESOURCES), ("city-council", TrackName.REPUTATION)])
@pytest.mark.parametrize(("rank", "value"), [(2, 5), (1, 0), (0, 0)])
def test_a_rank_lower_is_never_below_rank_0(game, key, standing, rank, value):
    mara = game.adventurer(**{standing: rank})
    holding(game.scene, key)
    assert threshold(game.scene, mara, Check(attribute=standing))[1] == value


def agent_for(key):
    return Agent(name="Vex", power=2, nature=Nature(role=Role.STRIKER), asset=key)


def retinue(scene, challenge, agent):
    leader, *minions = enemy_groups_of(scene, challenge, agent)
    assert all((each.nature.role, each.power) == (Role.MINION, agent.power) for each in minions)
    assert {*leader.nature.talents} <= {*scene.catalogue.role_talents[Role.STRIKER]}
    return [each.nature.origin for each in minions], len({*leader.nature.talents}), leader.nature.morale or 0


@every_asset
def test_what_an_asset_gives_its_own_agents_until_neutralized(game, key):
    challenge = holding(game.scene, key)
    assert retinue(game.scene, challenge, agent_for(key)) == RETINUES.get(key, NO_RETINUE)
    assert retinue(game.scene, challenge, agent_for("mine" if key == "bank" else "bank")) == NO_RETINUE
    challenge.assets[key].neutralized = True
    assert retinue(game.scene, challenge, agent_for(key)) == NO_RETINUE


@pytest.mark.parametrize("asked", ["of the fight", "by name"])
def test_guerrillas_add_influence_to_any_morale_test(fight, asked):
    scene, key = fight.scene, "guerrilla-fighters"
    [band] = enemy_groups_of(scene, holding(scene, key), agent_for(key))
    [[vex], _], [[other], _] = (
        add_enemies(scene, fight.fight, GM.id, each) for each in (band, band._replace(nature=agent_for(key).nature))
    )
    guerrilla, ordinary = (
        roll_for_monster(scene, each, parse("morale", scene.catalogue.vocabulary))
        if asked == "by name"
        else check_morale(scene, fight.fight, each)[0]
        for each in (vex, other)
    )
    assert guerrilla.pool.flat - ordinary.pool.flat == INFLUENCE


@pytest.mark.parametrize(("neutralized", "days", "boxes"), [(False, 13, 2), (False, 14, 1), (True, 7, 1)])
def test_the_cult_doubles_the_time_that_decay_takes(game, neutralized, days, boxes):
    mara = game.adventurer(**{"Order": 2, "Order boxes": 2, "Chaos": 2, "Chaos boxes": 2})
    holding(game.scene, "mystery-cult").assets["mystery-cult"].neutralized = neutralized
    pass_time(game.scene, days)
    assert mara.order == mara.chaos == (2, boxes)


def test_the_cult_hinders_expelling_an_aspect():
    coven, spell = Coven(), "Summon Aspect of Divinity"
    mara, _, _ = coven.gather(spell, fighting=False, willpower=5, order=4)
    holding(coven.scene, "mystery-cult")
    coven.work(mara, spell)
    coven.attempt(mara, "Expel the Aspect", faces=[9, 9, 9])
    assert (str(coven.last_roll(mara).pool), coven.maintains(mara)) == ("3k3", [spell])


def test_the_necropolis_adds_power_to_a_death_save(game, mara):
    mara.damage = stat(game.scene, mara, Stat.HEALTH).value
    holding(game.scene, "necropolis")
    game.dice.will_show(game.scene.rulings.death_save - POWER)
    save = fall_if_down(game.scene, mara)
    assert (save.bonus, save.deadly) == (POWER, True)


def test_the_observatory_makes_adventurers_keep_ones_on_tests_and_damage(fight):
    mara, ogre = fight.hero("Mara", "focused", 30, lore=2), fight.foe("Ogre", 20, health=100)
    holding(fight.scene, "observatory")
    assert fight.roll(mara, "lore", 9, 8, 7, 1).throws[0].total == 9 + 1
    fight.begin()
    fight.damage(fight.attack(mara, ogre, "", 9, 9), 9, 8, 7, 6, 1)
    assert ogre.damage == 9 + 1


def test_the_observatory_leaves_enemies_alone(fight):
    ogre = fight.foe("Ogre", 20)
    holding(fight.scene, "observatory")
    fight.dice.will_show(9, 8, 7, 1)
    assert roll_for_monster(fight.scene, ogre, parse("lore", fight.scene.catalogue.vocabulary)).throws[0].total == 9 + 8


@pytest.mark.parametrize(("face", "treasure", "left"), [(50, [3], [2]), (51, [3], [3]), (1, [1], [])])
def test_half_of_all_visits_to_the_night_market_cost_a_box_of_treasure(game, mara, face, treasure, left):
    mara.treasure = treasure
    game.dice.will_show(face)
    visit_market(game.scene)
    assert mara.treasure == left


@pytest.mark.parametrize(
    ("contest", "faces", "neutralized", "offers"),
    [
        (Contest.OPPOSED, (9, 1), False, 1),
        (Contest.OPPOSED, (9, 2), False, 0),
        (None, (9, 1), False, 0),
        (Contest.OPPOSED, (9, 1), True, 0),
    ],
)
def test_rivals_make_a_1_on_an_opposed_test_a_sign(game, mara, contest, faces, neutralized, offers):
    challenge = holding(game.scene, "rival-adventurers")
    [sign] = challenge.signs
    challenge.assets["rival-adventurers"].neutralized = neutralized
    game.dice.will_show(*faces)
    roll_declared(game.scene, declared(mara, attribute=Attribute.STRENGTH, contest=contest))
    notice_consequences(game.scene)
    assert [(each.what, each.text) for each in open_offers(game.scene)] == [("sign", sign.text)] * offers


def test_slipping_past_spies_takes_ten_for_each_power():
    assert SPY_TN * POWER == 30


def win_treasure(*ranks, neutralized=False):
    journal = Journalled(1)
    scene = journal.scene()
    roster.create(scene, PLAYER.id, "Mara")
    challenge = holding(scene, "thieves-guild")
    challenge.assets["thieves-guild"].neutralized = neutralized
    journal.commit(scene)
    scene = journal.scene()
    [mara] = scene.party()
    for rank in ranks:
        gain_treasure(mara, rank)
    notice_consequences(scene)
    return scene, mara, scene[type(challenge)].get(challenge.id)


@pytest.mark.parametrize(
    ("won", "paid", "left", "reaction"),
    [
        ([3], True, [2], 0),
        ([1, 4], True, [3], 0),
        ([2, 3], True, [1, 2], 0),
        ([3, 2], True, [1, 2], 0),
        ([3], False, [3], -INFLUENCE),
    ],
)
def test_the_guild_takes_a_box_of_each_treasure_or_turns_criminals_cold(won, paid, left, reaction):
    scene, mara, challenge = win_treasure(*won)
    [offer] = open_offers(scene)
    settle_cut(scene, challenge, offer, paid=paid)
    assert sorted(mara.treasure) == left
    assert [reaction_modifier(scene, mara, each) for each in ("criminal", "military")] == [reaction, 0]


def test_the_cut_of_a_treasure_that_is_gone_leaves_the_others_whole():
    scene, mara, challenge = win_treasure(3)
    mara.treasure = [5]
    [loss] = settle_cut(scene, challenge, *open_offers(scene), paid=True)
    assert (mara.treasure, "a box of Resources" in loss) == ([5], True)


def test_a_neutralized_guild_asks_for_nothing():
    scene, _, _ = win_treasure(3, neutralized=True)
    assert open_offers(scene) == []


@pytest.mark.parametrize("key", ["elemental-menagerie", "spy-network", "theatrical-troupe", "wilderlands"])
def test_what_the_bot_cannot_apply_is_left_to_the_gm_in_so_many_words(game, key):
    assert game.scene.catalogue.assets[key].gm


@pytest.mark.parametrize("visibility", ["hidden", "public"])
def test_the_same_asset_in_two_challenges_adds_up(game, visibility):
    mara = game.adventurer()
    for name in ("Court", "Cult"):
        challenge = create_challenge(game.scene, name, 2)
        add_asset(game.scene, challenge, "undead-coterie")
        challenge.visibility = visibility
    assert sheet_pool(game.scene, mara, Check(skill="etiquette", emphasis="Morale")).pool.flat == -20
