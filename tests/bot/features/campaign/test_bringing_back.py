"""Whatever deletes or replaces a campaign shows what would go, and can be taken back for seven days."""

from datetime import timedelta

import pytest
from discord.utils import utcnow

from bot.store.eras import delete_expired


async def delete(person, name="Main"):
    return await person.fill(await person.run("campaign delete"), name)


async def exported(person):
    return "campaign.jsonl.gz", await (await person.run("campaign export")).file()


async def test_a_deletion_shows_what_goes_tells_the_table_and_can_be_taken_back(table):
    await table.ann.adventurer("Mara")
    roll = await table.ann.run("roll", what="stealth tn99")
    gm = table.gm.within(table.guild.create_text_channel("side"))
    form = await gm.run("campaign delete")
    assert "1 character, 1 roll" in form.result.modal["components"][0]["description"]
    await gm.fill(form, "Main")
    notice = table.public[-1]
    assert "deleted the campaign Main" in notice.words
    assert (await table.ann.run("sheet")).refused("no active character")
    assert (await table.ann.tap(roll, roll.buttons[0])).refused("deleted")
    await table.restart()
    assert (await table.ann.tap(notice, "Bring it back")).refused("Only that campaign's GM")
    assert "brought back" in (await table.gm.tap(notice, "Bring it back")).words
    assert "Mara" in await table.ann.sheet()
    assert "deleted" not in (await table.ann.tap(roll, roll.buttons[0])).words
    assert (await table.gm.tap(notice, "Bring it back")).refused("back in play already")


async def test_a_second_campaign_comes_back_with_its_channel(table):
    there = table.guild.create_text_channel("winter")
    await table.gm.within(there).run("campaign new", name="Winter")
    await table.ann.within(there).adventurer("Mara")
    await delete(table.gm.within(there), "Winter")
    listing = await table.owner.run("campaign list")
    assert "Winter" not in listing.words
    await table.owner.choose(listing, "Winter")
    assert "Mara" in await table.ann.within(there).sheet()


@pytest.mark.parametrize(
    ("command", "options", "listed"),
    [
        ("macro save", {"name": "Big hit", "what": "7k3"}, "1 macro"),
        ("roll", {"what": "7k3"}, "1 roll"),
        ("campaign rulings", {"name": "Battle when Surprised", "value": "-7"}, "1 house value"),
        ("session start", {}, "1 game session"),
        ("generate person", {}, "1 record"),
    ],
)
async def test_an_import_asks_before_it_replaces_anything(table, command, options, listed):
    file = await exported(table.gm)
    await table.gm.run(command, **options)
    question = await table.gm.run("campaign import", file=file)
    assert question.refused("would replace", listed)
    await table.gm.tap(question, "Replace it with the file")
    await table.gm.tap(table.public[-1], "Bring it back")
    assert (await table.gm.run("campaign import", file=file)).refused(listed)


async def test_a_confirmation_covers_only_what_it_listed(table):
    file = await exported(table.gm)
    await table.gm.run("roll", what="7k3")
    question = await table.gm.run("campaign import", file=file)
    await table.ann.adventurer("Mara")
    again = await table.gm.tap(question, "Replace it with the file")
    assert again.after[-1].refused("1 character")
    assert "Mara" in await table.ann.sheet()


async def test_bringing_back_keeps_what_was_played_meanwhile(table):
    await table.ann.adventurer("Mara")
    notice = await delete(table.gm)
    await table.ann.adventurer("Ilse")
    question = await table.gm.tap(notice, "Bring it back")
    assert question.refused("1 character")
    await table.gm.tap(question, "Replace it with the old one")
    assert "Mara" in await table.ann.sheet()
    await table.gm.tap(await table.gm.tap(table.public[-1], "Bring it back"), "Replace it with the old one")
    assert "Ilse" in await table.ann.sheet()


async def test_it_is_gone_after_seven_days(table):
    await table.ann.adventurer("Mara")
    notice = await delete(table.gm)
    for days, is_kept in ((6.9, True), (7.1, False)):
        await delete_expired(table.host.store, lambda _: True, utcnow() + timedelta(days=days))
        assert ("Mara" in "".join(await table.host.rows())) == is_kept
    assert (await table.gm.tap(notice, "Bring it back")).refused("seven days are over")


async def test_an_erasure_reaches_a_deleted_campaign(table):
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    notice = await delete(table.gm)
    privacy = await table.ann.run("privacy")
    await table.ann.fill(await table.ann.tap(privacy, privacy.buttons[-1]), "erase")
    assert "Mara" not in "".join(await table.host.rows())
    await table.gm.tap(notice, "Bring it back")
    assert "Bram" in await table.bob.sheet()
