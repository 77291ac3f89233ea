"""Signed numbers, amounts, labels and lists, as people type them."""

import pytest

from rules.character.adding import ItemDetails, read_additions
from rules.formats.pasted_sheet import paste_sheet
from tests.support.game import PLAYER, Game


async def test_a_signed_number_raises_or_lowers_a_rank(server):
    ann = server.ann
    await ann.adventurer("Mara")
    await ann.run("character add", thing="Stealth 3")
    for text, outcome in (
        ("Stealth +1", "Stealth was 3, and is now 4"),
        ("Stealth -2", "Stealth was 4, and is now 2"),
        ("+1 to Stealth", "Stealth was 2, and is now 3"),
        ("+1 Strength", "Strength was 2, and is now 3"),
        ("-1 Str", "Strength was 3, and is now 2"),
        ("Dex+1", "Dexterity was 2, and is now 3"),
    ):
        before = len(server.public)
        await ann.run("character add", thing=text)
        assert outcome in server.public[before].words
    assert (await ann.run("character add", thing="Stealth -4")).refused("Stealth")
    assert (await ann.run("character add", thing="+5 XP")).refused("Earned XP +5, Unspent XP +5")


def test_a_signed_number_on_a_pasted_sheet_changes_the_given_or_starting_rank():
    pasted = paste_sheet(Game().scene, PLAYER, "Mara\n+1 Strength\nStealth +1, Stealth 2, Melee +2\nGear: 20 arrows")
    assert (pasted.character.attributes["strength"], pasted.character.skills) == (3, {"stealth": 3, "melee": 2})
    assert "Stealth +1 → Stealth 3, from 2" in pasted.guesses
    assert [(item.name, item.count) for item in pasted.character.gear] == [("Arrow Bundle", 1)]


@pytest.mark.parametrize(
    ("text", "count", "name", "bundles"),
    [
        ("20 arrows", 1, "Arrow Bundle", 1),
        ("Arrows x21", 1, "Arrow Bundle", 2),
        ("arrows", 40, "Arrow Bundle", 2),
        ("a quiver of 12 arrows", 1, "Arrow Bundle", 1),
        ("3 arrow bundles", 1, "Arrow Bundle", 3),
        ("Arrow Bundle", 3, "Arrow Bundle", 3),
        ("6 torches", 1, "Torches", 1),
        ("Torches ×2", 1, "Torches", 2),
        ("10 iron spikes", 1, "Iron Spikes", 1),
        ("15 days of rations", 1, "Ten Days of Iron Rations", 2),
        ("100 ft rope", 1, "Fifty Feet of Rope", 2),
        ("20 feet of rope", 1, "Twenty Feet of Rope", 1),
        ("300 coins", 1, "100 Coins", 3),
        ("2,000 coins", 1, "1,000 Coins", 2),
    ],
)
def test_an_amount_becomes_the_bundles_that_hold_it(text, count, name, bundles):
    [reading] = read_additions(Game().scene.catalogue, text, ItemDetails(count))
    assert [(item.name, item.count) for item in reading.options] == [(name, bundles)]


async def test_what_is_plainly_not_gear_is_never_written_as_gear(server):
    ann = server.ann
    await ann.adventurer("Mara")
    for text, answer in (
        ("Stealth 3k2", "Give its rank"),
        ("Stelth 3k2", "ranks, not dice"),
        ("Talent: Cleave", "no talent called “Cleave”. Nearest"),
        ("Talents: Backstab, Cleave", "no talent called “Cleave”"),
        ("Merit: Lucky", "no merit called “Lucky”"),
        ("Lucky (merit)", "no merit called “Lucky”"),
    ):
        assert (await ann.run("character add", thing=text)).refused(answer)
    await ann.tap(await ann.run("character add", thing="Intimidation 2"), "Command 2")
    await ann.tap(await ann.run("character add", thing="Medicine 2"), "Medicine (emphasis)")
    assert "Medicine (emphasis)" in server.public[-1].words


async def test_a_list_is_bought_one_item_at_a_time(server):
    ann = server.ann
    await ann.adventurer("Mara")
    for text, first in (("longsword and chain mail", "longsword"), ("sword, shield", "sword"), ("bow + arrows", "bow")):
        assert (await ann.run("buy", item=text)).refused("one at a time", f"/buy item:{first}")
    for text in ("flint and steel", "Sword of Fire and Ice", "Needle and thread", "longsword, exceptional"):
        assert "one at a time" not in (await ann.run("buy", item=text)).words


def test_odd_letters_and_huge_amounts_leave_a_valid_sheet():
    character = paste_sheet(Game().scene, PLAYER, "Mara\nLucky (merİt)\nGear: 9999 arrows x9999").character
    assert all(item.count <= 9999 for item in character.gear)


@pytest.mark.parametrize("typed", ["Cleave", "knockdown", "Dazed"])
async def test_the_name_of_a_maneuver_or_an_affliction_does_not_become_gear(server, typed):
    await server.ann.adventurer("Mara")
    assert (await server.ann.run("character add", thing=typed)).refused()
    assert typed not in await server.ann.sheet("Gear")


async def test_a_misspelt_name_after_its_kind_is_asked_about(server):
    await server.ann.adventurer("Mara")
    question = await server.ann.run("character add", thing="spell Firebal")
    assert question.buttons[0].startswith("Fireball")
