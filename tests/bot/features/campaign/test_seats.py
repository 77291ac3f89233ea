"""Taking the first GM's seat, where others may have played already."""

import gzip
import re
from datetime import timedelta

import pytest
from discord.utils import utcnow


@pytest.fixture
async def played(server):
    """Ann plays with no GM, and has rolled in secret. `eve` is a stranger in a side channel."""
    await server.ann.adventurer("Mara")
    server.secret_roll = await server.ann.run("roll", what="9k7 # stealing the crown", secret=True)
    server.eve = server.join("Eve").within(server.guild.create_text_channel("side"))
    return server


async def is_gm(person):
    return f"<@{person.id}>" in (await person.run("campaign gm")).text


async def test_the_first_to_play_takes_the_seat_and_the_command_goes_on(server):
    offer = await server.gm.run("challenge new", name="The Ashen Court")
    assert offer.refused("no GM yet")
    screen = offer.components
    taken = await server.gm.tap(offer, "I am the GM")
    assert "The Ashen Court" in taken.after[-1].words
    assert taken.after[-1].private
    assert "The table has a GM" in server.public[-1].words
    await server.gm.tap_remembered(offer, screen, "I am the GM")
    assert await server.gm.suggestions("sign", "challenge") == ["The Ashen Court"]


async def test_a_held_command_can_open_a_form(server):
    form = await server.gm.tap(await server.gm.run("homebrew add", kind="merit"), "I am the GM")
    assert (await server.gm.fill(form, "Silent", "+1k0 Stealth", "")).refused("Homebrew saved")
    assert "The table has a GM" in server.public[-1].words


async def test_a_stranger_cannot_take_a_campaign_that_others_play(played):
    eve = played.eve
    assert (await eve.run("campaign gm", user=eve.actor)).refused("one of them must agree")
    for command in ("campaign export", "campaign delete"):
        assert (await eve.run(command)).refused("Only a GM")
    request = played.public[-1]
    assert "asks to be your GM" in request.words
    accomplice = played.join("Mallory")
    await accomplice.run("roll", what="2k1")
    for person in (eve.within(played.channel), accomplice):
        assert (await person.tap(request, "Make them our GM")).refused("another player")
    assert not await is_gm(eve)


async def test_one_tap_from_a_player_seats_them_and_their_command_goes_on(played):
    gm = played.gm
    await gm.tap(await gm.run("challenge new", name="The Ashen Court"), "I am the GM")
    await played.restart()
    request = played.public[-1]
    await played.ann.tap(request, "Make them our GM")
    assert "The table has a GM" in request.words
    go_on = played.public[-1]
    assert not any("Ashen" in message.text for message in played.public)
    assert (await played.ann.tap(go_on, "Go on with my command")).refused("whoever gave the command")
    assert "The Ashen Court" in (await gm.tap(go_on, "Go on with my command")).after[-1].words


async def test_a_player_can_agree_by_naming_them(played):
    assert (await played.ann.run("campaign gm", user=played.gm.actor)).refused("Only a GM")
    await played.gm.run("campaign gm", user=played.gm.actor)
    await played.ann.run("campaign gm", user=played.gm.actor)
    assert await is_gm(played.gm)


async def test_a_refusal_stands_for_ten_minutes(played, monkeypatch):
    eve = played.eve
    for _ in range(3):
        await eve.run("campaign gm", user=eve.actor)
    [request] = [message for message in played.public if "asks to be your GM" in message.words]
    screen = request.components
    await played.ann.tap(request, "Refuse")
    assert (await played.ann.tap_remembered(request, screen, "Make them our GM")).refused("settled")
    assert (await eve.run("campaign gm", user=eve.actor)).refused("said no")
    later = utcnow() + timedelta(minutes=11)
    monkeypatch.setattr("bot.features.campaign.seats.utcnow", lambda: later)
    assert (await eve.run("campaign gm", user=eve.actor)).refused("must agree")


async def test_a_manager_needs_nobody_and_is_announced_where_they_play(played):
    await played.owner.within(played.eve.channel).run("challenge new", name="Court")
    assert f"GMs: <@{played.owner.id}>" in played.public[-1].text


async def test_secrets_from_before_the_first_gm_stay_their_rollers(played):
    await played.owner.run("campaign gm", user=played.gm.actor)
    gm, ann = played.gm, played.ann
    [stub] = [message for message in played.public if "in secret" in message.words]
    await ann.run("roll", what="8k6 # bribing the guard", secret=True)
    exported = gzip.decompress(await (await gm.run("campaign export")).file()).decode()
    picker = await gm.run("undo", pick=True)
    for seen in ((await gm.run("history")).words, exported, str(picker.options)):
        assert "8k6" in seen
        assert not re.search("9k7|stealing", seen)
    assert "stealing" not in (await gm.tap(stub, stub.buttons[0])).words
    assert "9k7" in (await ann.run("history")).words


async def test_the_last_gm_cannot_lock_the_table_out(table):
    gm = table.gm
    assert (await gm.run("campaign gm", user=gm.actor, remove=True)).refused("Name the next GM first")
    await gm.run("campaign gm", user=table.bob.actor)
    await gm.run("campaign gm", user=gm.actor, remove=True)
    assert not await is_gm(gm)
