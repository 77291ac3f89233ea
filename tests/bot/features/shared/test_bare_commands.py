"""Discord drops the text in `/rest Bram`, so a bare command asks where a wrong guess would change the game."""

from io import BytesIO

import pytest
from discord import app_commands
from PIL import Image

ASKS = {"rest", "treat", "away", "gear cash", "character retire", "character portrait", "sign", "challenge end"}
ONLY_SHOWS = {
    *("help", "history", "stats", "sheet", "advance", "spells", "character notes", "character export"),
    *("fight bestiary", "challenge show", "campaign gm", "campaign rulings", "session recap"),
}
REFUSES = {"award", "downtime"}
HAS_NO_TARGET = {"character paste", "undo", "find", "character quick", "challenge random", "fight end", "fight morale"}


@pytest.fixture
async def party(table):
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    return table


async def hurt(table, *names):
    for name in names:
        await table.gm.run("damage", amount="9", who=name, direct=True)


async def test_every_command_that_can_run_bare_has_been_judged(table):
    commands = (each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command))
    bare = {each.qualified_name for each in commands if each.parameters and not each.parameters[0].required}
    assert {name for name in bare if not name.startswith("generate")} == ASKS | ONLY_SHOWS | REFUSES | HAS_NO_TARGET


async def test_a_gm_is_asked_who_rests(party):
    await hurt(party, "Mara", "Bram")
    before = await party.host.rows()
    question = await party.gm.run("rest")
    assert question.private
    assert question.buttons == ["The whole party, until the next day", "Mara", "Bram"]
    assert await party.host.rows() == before
    [night] = (await party.gm.tap(question, "Bram")).after
    assert not night.private
    assert "Bram" in night.words
    assert "Mara" not in night.words
    assert "game day 1" in (await party.gm.run("campaign party")).words


async def test_a_second_tap_does_not_move_the_day_again(party):
    question = await party.gm.run("rest")
    shown = question.components
    assert "Game day 2 dawns" in (await party.gm.tap(question, "The whole party")).after[0].words
    assert (await party.gm.tap_remembered(question, shown, "The whole party")).refused("game day has changed")


async def test_a_player_is_asked_only_among_several_of_their_own(party):
    assert "A night's rest" in (await party.ann.run("rest")).words
    await party.bob.adventurer("Cato")
    assert (await party.bob.run("rest")).buttons == ["Cato", "Bram"]
    [news] = (await party.bob.tap(await party.bob.run("character retire"), "Bram")).after
    assert "Bram retires" in news.words
    assert "Cato retires" in (await party.bob.run("character retire")).words


async def test_treating_asks_only_if_several_are_hurt(party):
    assert (await party.ann.run("treat")).refused("unhurt")
    await hurt(party, "Bram")
    assert "treating Bram" in (await party.ann.run("treat")).words
    await hurt(party, "Mara")
    question = await party.ann.run("treat", method="surgery")
    assert question.buttons == ["Mara", "Bram"]
    [roll] = (await party.ann.tap(question, "Bram")).after
    assert "Mara · Lore · treating Bram" in roll.words


async def test_a_gm_is_asked_who_is_away(party):
    for player in (party.ann, party.bob):
        await player.run("battle", stance="focused")
    assert "Mara is away" in (await party.ann.run("away")).words
    question = await party.gm.run("away")
    assert sorted(question.buttons) == ["Bram", "Mara is back"]
    assert "Bram is away" in (await party.gm.tap(question, "Bram")).after[0].words


async def test_one_of_several_treasures_can_be_cashed(party):
    for rank in (2, 3):
        await party.gm.run("award", treasure=rank, who="Mara")
    question = await party.ann.run("gear cash")
    shown = question.components
    assert question.buttons == ["Mara: all 2", "Mara: rank 2", "Mara: rank 3"]
    await party.ann.tap(question, "Mara: rank 2")
    assert (await party.ann.tap_remembered(question, shown, "Mara: all")).refused("has changed")
    assert "Treasure of rank 3" in await party.ann.sheet("Gear")
    assert "cashes in" in (await party.ann.run("gear cash")).words


async def test_a_portrait_stays_until_its_removal_is_confirmed(party):
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
    await party.ann.run("character portrait", image=("a.png", file.getvalue()))
    question = await party.ann.run("character portrait")
    assert (await party.ann.run("sheet")).handle.attachments
    await party.ann.tap(question, "Remove it")
    assert not (await party.ann.run("sheet")).handle.attachments


async def test_a_bare_sign_ticks_and_can_be_named_afterwards(party):
    gm = party.gm
    await gm.run("challenge new", name="Court")
    card = await gm.run("sign")
    assert "Portents 1 of" in card.words
    named = await gm.fill(await gm.tap(card, "Say which Sign"), "An ally falls")
    assert "Sign fulfilled: An ally falls" in named.words
    assert "Portents 1 of" in named.words
    assert (await gm.run("sign", sign="An ally falls")).refused("in this game session")
    assert "already" in (await gm.choose(await gm.run("sign"), "An ally falls")).words
    party.host.let_a_day_pass()
    await gm.run("session start")
    assert "Sign fulfilled: An ally falls" in (await gm.choose(await gm.run("sign"), "An ally falls")).words


async def test_a_tick_that_was_undone_cannot_be_named(party):
    await party.gm.run("challenge new", name="Court")
    card = await party.gm.run("sign")
    await party.gm.run("undo")
    assert (await party.gm.tap(card, "Say which Sign")).refused("undone")
