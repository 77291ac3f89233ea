import json
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.support.table import Server

TRACES = "Zelda|Oldname|Undone|Annika|my diary|my label|my-macro|Solo"


async def erase(person, typed=" Erase "):
    return await person.fill(await person.tap(await person.run("privacy"), "Erase my data"), typed)


@pytest.fixture
async def ann(table):
    """She has left traces in two servers and in her own campaign. It is her turn in a fight."""
    ann, bob, gm = table.join("Annika"), table.bob, table.gm
    await ann.run("roll", what="3k2 # my label")
    await ann.run("character new", name="Undone")
    await ann.run("undo")
    await ann.adventurer("Oldname", "Mage Armor", Spellcraft=3, Chaos=2)
    await ann.tap(await ann.run("roll", what="3k2"), "Invoke Chaos")
    await ann.run("character rename", name="Zelda")
    await ann.fill(await ann.run("character notes"), "my diary")
    Image.new("RGB", (9, 9)).save(picture := BytesIO(), "PNG")
    await ann.run("character portrait", image=("me.png", picture.getvalue()))
    await ann.run("macro save", name="my-macro", what="3k2")
    await bob.adventurer("Bram")
    await gm.run("challenge new", name="Hidden Court")
    await gm.run("roll", what="9k9 secret # hidden test", who="Zelda")
    await gm.run("ask", test="stealth", tn=30)
    await ann.run("damage", amount="5")
    await bob.run("treat", who="Zelda")
    await gm.run("effect add", name="Charmed", bonus="+1", until="removed", who="Bram")
    await bob.run("roll", what="stealth")
    await gm.run("ask", test="stealth", who="Zelda", against="Bram")
    await ann.run("cast", name="Mage Armor", target="Bram")
    await gm.run("fight add", name="Ogre")
    await ann.run("battle", stance="focused", dice="1k1+900")
    await bob.run("battle", stance="focused", dice="1k1+500")
    await gm.run("fight begin")
    await gm.run("attack", who="Ogre", target="Zelda")
    await table.in_private(ann).run("character new", name="Solo")

    other = Server(table.env, table.host, "Other")
    there = other.join("Annika", user=ann.actor.user, roles=[other.role("Boss", manage_guild=True)])
    await there.run("campaign new", name="Winter")
    await there.run("fight add", name="Troll")
    await there.run("battle", stance="focused", dice="3k2")
    await there.run("morashtar chance", chance=50)
    await there.run("macro save", name="my-macro", what="3k2")
    ann.elsewhere = other
    return ann


async def test_the_export_has_what_is_hers_and_no_secret(table, ann):
    card = await ann.run("privacy")
    assert card.refused("Discord id", "30 days")
    export = await ann.tap(card, "Export my data")
    file = ZipFile(BytesIO(await export.file()))
    whole = "\n".join(file.read(name).decode() for name in file.namelist())
    assert export.private
    assert {*re.findall(TRACES, whole)} == {*TRACES.split("|")}
    assert not re.search("Hidden Court|hidden test|9k9", whole)
    assert sum(json.loads(file.read(name))["gm"] for name in file.namelist() if name.endswith(".json")) == 1
    [sheet] = (name for name in file.namelist() if "zelda" in name)
    assert "Zelda" in (await ann.elsewhere.bob.run("character import", file=("z.toml", file.read(sheet)))).words


async def test_erasing_leaves_no_trace_in_any_table_and_the_game_goes_on(table, ann, tmp_path):
    before = await table.host.rows()
    assert (await erase(ann, "no")).refused("Nothing was erased")
    assert await table.host.rows() == before
    assert (await erase(ann)).refused("erased from 3 campaigns")
    assert not [row for row in await table.host.rows() if re.search(f"{ann.id}|{TRACES}|portrait'", row)]
    assert (await erase(ann)).refused("I hold nothing")

    assert not re.search(f"{ann.id}|{TRACES}".encode(), b"".join(map(Path.read_bytes, tmp_path.glob("test.db*"))))
    await table.restart()
    history = (await table.gm.run("history")).words
    assert ("Ogre" in history, "Someone" in history, "Bram" in history) == (True, True, True)
    assert "Mage Armor" not in await table.bob.sheet()
    assert "Bram is up" in table.tracker.words
    assert "Portents 1" in (await table.gm.run("sign")).words
    assert "Troll" in (await ann.elsewhere.bob.run("fight show")).words
    assert "Zelda" in (await ann.run("character new", name="Zelda")).words


async def test_every_old_card_still_answers_after_an_erasure(table, ann):
    await erase(ann)
    for message in table.gm.sees():
        for label in message.buttons:
            if label in message.buttons:
                await table.gm.tap(message, label)
    assert "Bram" in await table.bob.sheet()


async def test_a_name_that_is_also_anothers_and_a_character_given_away_stay(table):
    namesake = table.join("Bram")
    await table.bob.adventurer("Bram")
    await table.bob.run("damage", amount="5")
    await namesake.adventurer("Gift")
    await table.ann.tap(await namesake.run("character give", user=table.ann.actor), "Accept")
    await erase(namesake)
    assert "Bram" in (await table.gm.run("history")).words
    assert "Gift" in await table.ann.sheet()


async def test_a_nickname_cannot_blank_the_tables_history(table):
    await table.bob.adventurer("Wolf Stone")
    await table.gm.run("fight add", name="Dire Wolf")
    await table.gm.run("fight end")
    wolf = table.join("Wolf")
    await wolf.run("roll", what="3k2")
    await table.gm.run("undo", pick=True)
    await erase(wolf)
    history = (await table.gm.run("history")).words
    assert ("Wolf Stone" in history, "Dire Wolf" in history, "Wolf rolled" in history) == (True, True, False)


@pytest.mark.parametrize("name", ["Raven", "damage", "3"])
async def test_erasing_goes_by_who_is_meant_and_not_by_spelling(table, name):
    await table.bob.adventurer("Bram")
    await table.gm.run("fight add", name="Raven", battle="each")
    await table.bob.run("battle", stance="focused", dice="1k1+900")
    await table.gm.run("fight begin")
    await table.bob.run("attack", target="Raven")
    await table.bob.run("damage", amount="3", direct=True)
    await table.gm.run("fight end")
    _title, _date, *before = (await table.bob.run("history")).words.splitlines()
    await table.ann.adventurer(name)
    await erase(table.ann)
    assert any("attacked Raven" in line for line in before)
    assert set(before) <= set((await table.bob.run("history")).words.splitlines())


async def test_a_former_name_goes_even_after_undo_data_has(table):
    await table.ann.adventurer("Oldname")
    await table.gm.run("award", xp=3)
    await table.ann.run("character rename", name="Zelda")
    await table.bob.run("roll", what="3k2")
    await erase(table.bob)
    await erase(table.ann)
    assert not re.search(TRACES, str(await table.host.rows()))


async def test_old_cards_do_not_reach_a_new_campaign_of_ones_own(table):
    ann = table.in_private(table.ann)
    old = await ann.run("roll", what="3k2")
    await erase(ann)
    await table.env.advance_time(60)
    await ann.run("roll", what="3k2")
    assert (await ann.tap(old, "Invoke Chaos")).refused()


async def test_the_export_has_no_enemys_tn(table):
    await table.bob.adventurer("Bram")
    await table.gm.run("fight add", name="Ogre", power=4)
    await table.gm.run("cast", name="Earthquake", who="Ogre", target="Bram")
    await table.bob.tap(
        next(each for each in reversed(table.public) if each.buttons[:1] and "Bram" in each.words), "Roll"
    )
    file = ZipFile(BytesIO(await (await table.bob.tap(await table.bob.run("privacy"), "Export")).file()))
    [rolls] = (file.read(name).decode() for name in file.namelist() if name.endswith("rolls.jsonl"))
    assert ("resistance" in rolls, '"tn"' in rolls) == (True, False)


@pytest.mark.parametrize("name", ["Mage", "Mage Armor"])
async def test_an_undone_name_goes_and_a_spell_keeps_its_own(table, name):
    await table.ann.adventurer(name)
    await table.ann.run("character rename", name="Zelda")
    await table.gm.choose(await table.gm.run("undo"), "Zelda")
    await table.bob.adventurer("Bram", "Mage Armor", Spellcraft=2)
    await table.bob.run("cast", name="Mage Armor")
    await erase(table.ann)
    assert "Mage Armor +" in await table.bob.sheet()
    assert "Zelda" not in str(await table.host.rows())
    assert "can no longer be undone" in (await table.bob.run("history")).words
