"""Several campaigns in a server, their house values, and moving them."""

import gzip
import json
from datetime import timedelta

import discord
import pytest
from discord.utils import utcnow

from bot.store.eras import delete_expired
from tests.support.table import Server


@pytest.fixture
def north(table):
    return table.guild.create_text_channel("north")


async def test_each_campaign_has_its_own_party_and_gms(table, north):
    ann, olive = table.ann, table.owner
    await ann.adventurer("Mara")
    old = await ann.within(north).run("roll", what="3k2")
    assert (await ann.within(north).run("campaign new", name="Winter")).refused("Only a GM")
    assert (await olive.within(north).run("campaign new", name="Winter")).refused("Winter · here")
    await table.restart()
    assert (await ann.within(north).run("sheet")).refused("no active character")
    assert (await ann.within(north).tap(old, "Invoke Chaos")).refused("someone else's game")
    assert (await table.gm.within(north).run("sign")).refused("Only a GM")
    assert (await olive.within(north).run("sign")).refused("no Challenge")
    assert (await table.gm.run("campaign link", name="winter")).refused("GM of both")
    await olive.within(north).run("campaign link", name="Main")
    assert "Mara" in (await ann.within(north).run("campaign party")).words


async def test_a_category_and_its_threads_share_a_campaign(table):
    category = table.guild.create_category("Winter")
    first, second = (table.guild.create_text_channel(name, category=category) for name in ("one", "two"))
    assert (await table.gm.within(first).run("campaign new", name="Winter", category=True)).refused("Manage Server")
    assert "Winter" not in (await table.gm.run("campaign list")).words
    await table.owner.within(first).run("campaign new", name="Winter", category=True)
    await table.ann.within(second).adventurer("Mara")
    await table.env.bot.get_channel(first.id).create_thread(name="aside", type=discord.ChannelType.public_thread)
    await table.env.settle()
    [thread] = first.threads
    assert "Mara" in await table.ann.within(thread).sheet()
    assert (await table.ann.run("sheet")).refused("no active character")


async def test_house_values_are_shown_changed_and_used(table):
    gm, ann = table.gm, table.ann
    assert "Starting Resources: 1 (house)" in (await ann.run("campaign rulings")).words
    assert (await ann.run("campaign rulings", name="Starting Resources", value="3")).refused("Only a GM")
    for value, message in (("many", "whole number"), ("11", "from 0 to 10")):
        assert (await gm.run("campaign rulings", name="Starting Resources", value=value)).refused(message)
    assert (await gm.run("campaign rulings", name="hostile", value="50")).refused("out of order")
    await gm.run("campaign rulings", name="starting resources", value=" +3")
    await gm.run("campaign rulings", name="Stances for Guard", value="focused and Evasive")
    await ann.adventurer("Mara")
    assert "Resources 3" in await ann.sheet()
    await ann.run("battle", stance="focused")
    await gm.run("fight add", name="Ally", ally=True)
    assert "uses Guard" in (await ann.run("maneuver", name="Guard", target="Ally")).words
    assert "1 (house)" in (await gm.run("campaign rulings", name="Starting Resources", value="default")).words


def contents(file):
    _, *lines, _ = map(json.loads, gzip.decompress(file).splitlines())
    journal = [each for each in lines if each[0] == "journal"]
    return [each for each in lines if each[0] not in ("seats", "fight", "combatant", "journal")], journal


async def test_an_export_round_trips_into_another_server(table, simcord_env, host):
    gm, ann = table.gm, table.ann
    await ann.run("character quick", name="Mara", career="wizard", power=3)
    await gm.run("challenge random", power=4)
    await gm.fill(await gm.run("homebrew add", kind="talent"), "Lucky", "+1 on tests", "")
    await gm.run("sign")
    await ann.run("battle", stance="focused")
    await gm.run("fight add", name="Ogre", save=True)
    assert (await ann.run("campaign export")).refused("Only a GM")
    file = await (await gm.run("campaign export")).file()
    assert (await gm.run("campaign import", file=("c.json.gz", file))).refused("would replace", "1 character")
    other = Server(simcord_env, host, "Other")
    await other.seat_gm()
    for bad, message in (
        (file[:-9], "not a whole"),
        (b"{}", "not a whole"),
        (gzip.compress(gzip.decompress(file).replace(b"Ogre", b"Oger")), "changed since"),
    ):
        assert (await other.gm.run("campaign import", file=("c.json.gz", bad))).refused(message)
    assert "imported" in (await other.gm.run("campaign import", file=("c.json.gz", file))).words
    records, journal = contents(await (await other.gm.run("campaign export")).file())
    assert (records, journal[:-1]) == contents(file)
    assert "Ogre" in (await other.gm.run("fight show")).words
    assert "Portents 2 of 6" in (await other.gm.run("sign")).words
    assert "Mara" in await other.join("Ann", user=ann.actor.user).sheet()


async def test_deleting_needs_the_name_and_leaves_nothing_after_a_week(table, north):
    await table.ann.adventurer("Mara")
    await table.owner.within(north).run("campaign new", name="Winter")
    await table.ann.within(north).adventurer("Zelda")
    olive = table.owner.within(north)
    assert (await table.ann.within(north).run("campaign delete")).refused("Only a GM")
    assert (await olive.fill(await olive.run("campaign delete"), "Main")).refused("Nothing was deleted")
    await olive.fill(await olive.run("campaign delete"), " winter ")
    await delete_expired(table.host.store, lambda _: True, utcnow() + timedelta(days=7))
    assert not any("Zelda" in row or "Winter" in row for row in await table.host.rows())
    assert "Mara" in await table.ann.within(north).sheet()
    await table.gm.fill(await table.gm.run("campaign delete"), "Main")
    assert (await table.ann.run("sheet")).refused("no active character")


async def test_a_copy_in_the_same_server_takes_its_fight_along(table, north):
    await table.ann.run("battle", stance="focused", dice="3k2")
    await table.gm.run("fight add", name="Ogre")
    file = await (await table.gm.run("campaign export")).file()
    olive = table.owner.within(north)
    await olive.run("campaign new", name="Copy")
    await olive.run("campaign import", file=("c.json.gz", file))
    assert "Ogre" in (await olive.run("fight show")).words


async def test_old_cards_do_not_reach_what_replaced_their_campaign(table):
    gm = table.gm
    await gm.run("challenge new", name="Old Foe")
    old, file = await gm.run("challenge end"), await (await gm.run("campaign export")).file()
    await gm.fill(await gm.run("campaign delete"), "Main")
    assert (await table.ann.run("sign")).buttons == [], "the GM's seat is not free"
    await gm.run("campaign import", file=("c.json.gz", file))
    assert (await gm.tap(old, "Defeated")).refused("from before")
    assert (await gm.tap(await gm.run("challenge end"), "Defeated")).refused("Old Foe is defeated")


async def test_linking_a_category_strands_no_fight(table):
    category = table.guild.create_category("Winter")
    first, second = (table.guild.create_text_channel(name, category=category) for name in ("one", "two"))
    await table.gm.within(second).run("fight add", name="Ogre")
    assert (await table.owner.within(first).run("campaign new", name="Winter", category=True)).refused("left behind")


async def test_a_fight_that_an_undo_took_past_its_limit_still_imports(table, north):
    await table.gm.run("fight add", name="Rat", count=40, battle="each")
    await table.gm.run("fight remove", who="Rat 7")
    await table.ann.run("battle", stance="focused", dice="3k2")
    await table.gm.choose(await table.gm.run("undo", pick=True), "Rat 7 leaves")
    file = await (await table.gm.run("campaign export")).file()
    assert gzip.decompress(file).count(b'["combatant"') == 41
    await table.owner.within(north).run("campaign new", name="Copy")
    assert "imported" in (await table.owner.within(north).run("campaign import", file=("c.jsonl.gz", file))).words
