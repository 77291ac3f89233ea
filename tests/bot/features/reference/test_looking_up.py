"""/rules, /macro and /history."""

import pytest

from bot.features.reference.lookup_cards import article_card
from rules.campaign.reference import articles, look_up
from rules.content import load_catalogue
from rules.model.rulings import NUMERIC_RULINGS
from rules.model.scene import Scene


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("firebal", "Fireball"),
        ("FIRE BALL", "Fireball"),
        ("fierball", "Fireball"),
        ("sneaking", "Stealth"),
        ("dc", "Target Numbers"),
        ("explode", "Exploding dice"),
        ("how does feint work?", "Feint"),
        ("barbarian", "Barbarian"),
        ("stance", "Stances"),
        ("careers", "Careers"),
        ("how do death saves work", "Death"),
        ("how do I attack", "Attack"),
        ("armor", "Armor"),
        ("aggresive", "Aggressive"),
        ("Starting Resources", "Starting Resources"),
    ],
)
async def test_rules_forgive(table, typed, name):
    assert (await table.ann.run("rules", about=typed)).words.startswith(name)


def test_every_article_can_be_reached_and_shown():
    scene = Scene({}, 0, load_catalogue(), None)
    known = articles(scene, for_gm=False)
    for article in known:
        assert look_up(article.label, known)[0] == article
        assert len(article_card(scene, article, []).blocks[0].splitlines()) > 2, article.label
    assert {key for each in scene.catalogue.core.values() for key in each.values} <= {*NUMERIC_RULINGS}


async def test_rules_are_shared_and_include_homebrew_but_no_secrets(table):
    gm, ann = table.gm, table.ann
    await gm.fill(await gm.run("homebrew add", kind="talent"), "Lucky Zed", "+1 on tests", "")
    await gm.fill(await gm.run("homebrew add", kind="monster talent"), "Zed Breath", "+1 on tests", "")
    assert (await ann.suggestions("rules", "about", "zed"))[0] == "Lucky Zed (homebrew talent)"
    assert not any("Breath" in each for each in await ann.suggestions("rules", "about", "zed b"))
    assert (await gm.run("rules", about="zed breath")).buttons == []
    assert not (await ann.tap(await ann.run("rules", about="lucky zed"), "Share")).private
    assert (await ann.run("rules", about="qqqqxxxx")).refused("no rule like")


async def test_macros(table):
    ann = table.ann
    await ann.adventurer("Mara", Dexterity=2, Stealth=1)
    await ann.run("macro save", name="Big hit", what="7k3+2 tn20")
    assert (await ann.run("macro save", name="stealth", what="9k9")).refused("a roll already")
    assert (await ann.run("macro save", name="Oops", what="7k")).private
    await ann.run("macro save", name="Peek", what="observation")
    await ann.run("macro save", name="dmg", what="2d6+1")
    assert (await ann.run("macro save", name="5k2 sword", what="9k9")).refused("a roll already")
    await table.restart()
    assert (await ann.run("roll", what="Big hit [7k3+2 tn20] secret")).private
    assert (await ann.suggestions("roll", "what"))[:4:3] == ["Big hit [7k3+2 tn20]", "Stealth [3k2]"]
    for typed, pool in (
        ("bighit", "7k3+2"),
        ("Big hit [7k3+2 tn20]", "7k3+2"),
        ("big hit+1k0 # ow", "8k3+2"),
        ("Stealth [3k2]+5", "3k2+5"),
        ("/roll big hit", "7k3+2"),
        ("peek dexterity", "2k2"),
        ("dmg+1d4", "2d6+1d4+1"),
    ):
        assert (await ann.run("roll", what=typed)).words.startswith(f"{pool} =")
    assert (await table.bob.run("roll", what="big hit")).private
    await ann.run("macro delete", name="big")
    assert "Big hit" not in (await ann.run("macro list")).words
    await ann.run("undo")
    assert (await ann.run("macro list")).refused("Big hit")


async def test_history_is_paged_and_keeps_secrets(table):
    gm, ann = table.gm, table.ann
    await ann.adventurer("Mara")
    for number in range(1, 18):
        await table.bob.run("roll", what=f"1k1+{number}")
    await gm.run("undo", pick=False)
    await gm.run("challenge new", name="Court")
    await gm.run("roll", what="9k9 secret")
    page = await ann.run("history")
    assert "1k1+17" in page.words
    assert not any(each in page.words for each in ("Court", "9k9", "Mara"))
    await ann.tap(page, "Older")
    assert "Mara" in page.words
    assert (await gm.run("history")).refused("Court", "9k9")
    assert "1k1" not in (await ann.run("history", who="Mara")).words


async def test_history_by_fight(table):
    gm = table.gm
    for name in ("Ogre", "Wolf"):
        await table.ann.run("battle", stance="focused", dice="3k2")
        await gm.run("fight add", name=name)
        await gm.run("fight end")
    page = await table.ann.run("history", fight=True)
    assert ("Wolf" in page.words, "Ogre" in page.words) == (True, False)
    await table.ann.choose(page, "Against Ogre")
    assert ("Wolf" in page.words, "Ogre" in page.words) == (False, True)


async def test_history_leaves_out_channels_that_a_player_cannot_read(table):
    den = table.guild.create_text_channel("den")
    await table.env.bot.get_channel(den.id).set_permissions(
        table.env.bot.get_guild(table.guild.id).default_role, view_channel=False
    )
    await table.env.settle()
    await table.join("Root", roles=[table.role("Admins", administrator=True)]).within(den).run("roll", what="9k9")
    assert "9k9" not in (await table.ann.run("history")).words
