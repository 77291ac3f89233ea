"""Each limit's refusal, and the table in docs/limits.md."""

import gzip
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from simcord.interactions import OptionError

from bot.config import PER_SECOND
from bot.gate.rate_limit import BURST_SECONDS
from bot.gate.uploads import UPLOAD_LIMIT
from bot.picture_decoder import DECODING_BUDGET
from bot.store.archive import ARCHIVE_LIMIT, LINE_LIMIT
from bot.store.directory import CAMPAIGN_LIMIT, LINK_LIMIT, SET_ASIDE_LIMIT
from bot.store.sizes import CAMPAIGN_SIZE, RECORD_SIZE, ROOM_TO_PLAY
from bot.store.undo_data import UNDO_SIZE
from rules.access.seats import SEAT_LIMIT
from rules.campaign import calendar, challenges, homebrew, inbox
from rules.campaign.macros import MACRO_LIMIT
from rules.character import advancement, conditions, gear, magic_items, roster, timed_effects
from rules.character.custom_effects import EFFECT_LIMIT, EFFECT_NAME_LIMIT
from rules.character.grants import GRANT_COUNT_LIMIT
from rules.character.questions import HELD_LIMIT
from rules.character.treasure import TREASURE_LIMIT
from rules.checks.called_tests import ASK_LIMIT
from rules.combat import battle, enemies
from rules.dice import notation
from rules.errors import RuleError
from rules.formats.toml_files import FILE_LIMIT
from rules.journal.undo import UNDO_DEPTH
from rules.magic.casting import TARGET_LIMIT
from rules.magic.summons import SUMMON_LIMIT
from rules.model.challenge import Challenge
from rules.model.creatures import Character, Nature, Summon
from rules.model.deed_state import DeedState
from rules.model.deeds import LastingEffect
from rules.model.fight import Fight
from rules.model.gear import COUNT_LIMIT
from rules.names import NAME_LIMIT, TEXT_LIMIT
from tests.support.coven import Coven
from tests.support.game import GM, PLAYER, Game

MB = 10**6
STATED = {
    "Commands and taps": [PER_SECOND, PER_SECOND * BURST_SECONDS],
    "A server": [CAMPAIGN_LIMIT, LINK_LIMIT, SET_ASIDE_LIMIT],
    "GMs": [SEAT_LIMIT],
    "Characters": [roster.CHARACTER_LIMIT, roster.ROSTER_LIMIT],
    "A sheet": [gear.GEAR_LIMIT, COUNT_LIMIT, TREASURE_LIMIT, advancement.XP_LIMIT, HELD_LIMIT],
    "A magic item": [magic_items.ABILITY_LIMIT],
    "Effects on a creature": [EFFECT_LIMIT, timed_effects.TIMED_EFFECT_LIMIT, conditions.MALADY_LIMIT],
    "Fights": [battle.FIGHT_LIMIT, battle.COMBATANT_LIMIT],
    "Enemies": [enemies.TALENT_LIMIT, enemies.BESTIARY_LIMIT],
    "Summons": [SUMMON_LIMIT],
    "One action": [TARGET_LIMIT, ASK_LIMIT, calendar.DAYS_LIMIT],
    "Challenges": [challenges.CHALLENGE_LIMIT, challenges.LIST_LIMIT, challenges.ENDED_LIMIT],
    "The GM's inbox": [inbox.INBOX_LIMIT],
    "Homebrew": [homebrew.ENTRY_LIMIT, homebrew.TOTAL_LIMIT, homebrew.GRANT_LIMIT, GRANT_COUNT_LIMIT],
    "Macros": [MACRO_LIMIT],
    "A roll": [
        TEXT_LIMIT,
        notation.POOL_LIMIT,
        notation.PLAIN_DICE_LIMIT,
        notation.SIDES_LIMIT,
        *{notation.FLAT_LIMIT, notation.TN_LIMIT},
        notation.REPEAT_LIMIT,
    ],
    "Text": [
        NAME_LIMIT,
        *{conditions.CONDITION_NAME_LIMIT, EFFECT_NAME_LIMIT},
        challenges.SIGN_LENGTH_LIMIT,
        roster.NOTES_LIMIT,
        TEXT_LIMIT,
    ],
    "A character file": [FILE_LIMIT / 1000],
    "A homebrew file": [FILE_LIMIT / 1000],
    "A portrait": [UPLOAD_LIMIT / MB, DECODING_BUDGET / MB],
    "A campaign file": [UPLOAD_LIMIT / MB, ARCHIVE_LIMIT / MB, LINE_LIMIT],
    "A campaign's size": [CAMPAIGN_SIZE / MB, RECORD_SIZE / 1000, ROOM_TO_PLAY / 1000],
    "Undo": [UNDO_DEPTH, UNDO_SIZE / MB],
}
"""Limits that the page gives as one number are in a set."""


def test_the_page_states_the_limits_that_hold():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    _, *rows = re.findall(r"^\| (.+?) \| (.+) \|$", page, re.MULTILINE)
    assert {what: [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", text)] for what, text in rows} == STATED


def fill_roster(scene, number, owners):
    for key in range(number):
        scene[Character].add(roster.blank_sheet(scene, scene.new_id(), owners[key % len(owners)], f"Hero {key}"))


def test_a_player_has_100_characters_however_they_come():
    game = Game()
    fill_roster(game.scene, 99, [PLAYER.id])
    roster.retire(game.scene, game.adventurer("The last"))
    with pytest.raises(RuleError, match="A player can have 100 characters"):
        game.adventurer("One more")
    with pytest.raises(RuleError, match="A player can have 100 characters"):
        roster.give(game.scene, game.adventurer("A gift", GM.id), PLAYER.id)


def test_a_campaign_has_1000_characters():
    game = Game()
    fill_roster(game.scene, 999, range(20))
    game.adventurer("The last")
    with pytest.raises(RuleError, match="A campaign holds 1,000 characters"):
        game.adventurer("One more")


def test_a_sheet_has_500_talents():
    game = Game()
    mara = game.adventurer()
    mara.talents = [f"removed-{number}" for number in range(499)]
    game.add(mara, "First Strike")
    with pytest.raises(RuleError, match="A sheet holds 500 talents"):
        game.add(mara, "Mage-Killer")


def test_a_sheet_has_100_kinds_of_item():
    game = Game()
    mara = game.add(game.adventurer(), *(f"Trinket #{number}" for number in range(100)))
    with pytest.raises(RuleError, match="A sheet holds 100 kinds of item"):
        game.add(mara, "Tent")


async def test_a_fight_has_40_combatants(table):
    await table.gm.run("fight add", name="Rat", count=39)
    assert not (await table.ann.run("battle", stance="focused", dice="3k2")).private
    assert (await table.gm.run("fight add", name="Ogre")).refused("at most 40 combatants")
    assert (await table.bob.run("battle", stance="focused", dice="3k2")).refused("at most 40 combatants")


def test_a_campaign_has_25_fights_and_each_can_still_grow():
    scene = Game().scene

    def add_ogre(channel):
        return enemies.add_enemies(scene, scene[Fight].get_or_create(channel), GM.id, enemies.EnemyGroup("Ogre"))

    for channel in [*range(1, 26), 1]:
        add_ogre(channel)
    assert len(scene.combatants(scene[Fight].get_or_create(1))) == 2
    with pytest.raises(RuleError, match="25 fights at a time"):
        add_ogre(26)


def test_a_campaign_has_200_summons():
    coven, spell = Coven(), "Summon Astral Construct"
    mara, _, _ = coven.gather(spell)
    for number in range(200):
        coven.scene[Summon].add(
            Summon(id=coven.scene.new_id(), name=f"Imp {number}", owner=1, nature=Nature(), ranks=1)
        )
    with pytest.raises(RuleError, match="200 summoned creatures"):
        coven.work(mara, spell, answers=("Striker", "Hobble"))


def test_a_campaign_has_20_challenges_and_forgets_the_oldest_ended_ones():
    scene = Game().scene
    for number in range(60):
        challenges.end_challenge(scene, challenges.create_challenge(scene, f"Old {number}", 1), defeated=False)
    for number in range(20):
        challenges.create_challenge(scene, f"New {number}", 1)
    assert [each.name for each in scene[Challenge] if each.ended] == [f"Old {number}" for number in range(10, 60)]
    with pytest.raises(RuleError, match="20 Challenges at a time"):
        challenges.create_challenge(scene, "One more", 1)


async def test_a_creature_has_10_effects_by_hand(table):
    await table.ann.adventurer("Mara")
    for number in range(10):
        assert not (await table.ann.run("effect add", name=f"Luck {number}", until="removed")).private
    assert (await table.ann.run("effect add", name="More", until="removed")).refused("has 10 effects")


def test_a_creature_has_60_effects_in_all():
    game = Game()
    mara = game.adventurer()

    def put_on(name):
        timed_effects.apply_effect(
            game.scene, mara, LastingEffect(name=name, until="removed"), DeedState(name=name, actor=mara.id, source=0)
        )

    for number in range(60):
        put_on(f"Luck {number}")
    with pytest.raises(RuleError, match="has 60 effects"):
        put_on("More")


@pytest.mark.parametrize(
    ("command", "option", "start", "limit", "others"),
    [
        ("character new", "name", "", 40, {}),
        ("challenge new", "name", "", 40, {}),
        ("fight add", "name", "", 40, {}),
        ("effect add", "name", "", 24, {"until": "removed"}),
        ("sign", "sign", "", 100, {}),
        ("roll", "what", "3k2 # ", 200, {}),
        ("macro save", "what", "3k2 # ", 200, {"name": "Long"}),
    ],
)
async def test_text_is_taken_up_to_its_limit(table, command, option, start, limit, others):
    await table.gm.adventurer("Mara")
    await table.gm.run("challenge new", name="Court")
    with pytest.raises(OptionError, match=f"at most {limit} characters"):
        await table.gm.run(command, **others, **{option: start.ljust(limit + 1, "z")})
    too_long = await table.gm.run_unchecked(command, **others, **{option: start.ljust(limit + 1, "z")})
    assert too_long.refused(f"at most {limit} characters")
    assert "at most" not in (await table.gm.run(command, **others, **{option: start.ljust(limit, "z")})).words


def test_notes_have_1500_characters():
    mara = Game().adventurer()
    roster.set_notes(mara, "z" * 1500)
    with pytest.raises(RuleError, match="at most 1,500 characters"):
        roster.set_notes(mara, "z" * 1501)


@pytest.mark.parametrize(
    ("command", "option", "kilobytes"),
    [
        ("character import", "file", 1000),
        ("homebrew import", "file", 1000),
        ("campaign import", "file", 10_000),
        ("character portrait", "image", 10_000),
    ],
)
async def test_a_large_upload_is_refused(table, command, option, kilobytes):
    if option == "image":
        await table.gm.adventurer("Mara")
    answer = await table.gm.run(command, **{option: ("file", b"#" * (kilobytes * 1000 + 1))})
    assert answer.refused(f"at most {kilobytes:,} kB")


async def test_a_small_file_of_a_huge_picture_is_refused(table):
    await table.ann.adventurer("Mara")
    Image.new("1", (5001, 5000)).save(file := BytesIO(), "PNG")
    assert (await table.ann.run("character portrait", image=("a.png", file.getvalue()))).refused("5,001 × 5,000 pixels")


async def test_a_small_file_of_a_huge_campaign_is_refused(table):
    file = gzip.compress(b"\n" * MB) * 210
    assert (await table.gm.run("campaign import", file=("a.jsonl.gz", file))).refused("200 MB once it is unpacked")
