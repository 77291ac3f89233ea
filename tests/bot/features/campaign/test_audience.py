"""What is done in a hidden channel stays there, whichever command looks back on it."""

import pytest

DUKE = "Duke Aldric the Traitor"


@pytest.fixture
async def hidden(table):
    """The GM in a channel that the players cannot read, where the Duke is in a fight."""
    await table.ann.adventurer("Mara")
    gm = table.gm.within(table.hidden_channel(table.gm, table.bob))
    await gm.run("fight add", name=DUKE)
    return gm


def leaks(table):
    return [message.text for message in table.ann.sees() if "Aldric" in message.text or "plotting" in message.text]


async def test_undo_from_the_tables_channel_names_nothing(table, hidden):
    assert (await table.gm.run("undo")).refused(DUKE)
    await table.ann.run("history")
    assert not leaks(table)


async def test_recaps_and_statistics_leave_it_out(table, hidden):
    bob = table.bob.within(hidden.channel)
    await bob.adventurer("Bram")
    await bob.run("roll", what="stealth+90 # plotting")
    await bob.run("battle", stance="focused")
    await hidden.run("fight end")
    assert DUKE in (await table.bob.run("session recap", so_far=True)).words
    assert "Bram" not in (await table.ann.run("session recap", so_far=True)).words
    luck = [(await person.run("stats", player=table.bob.actor)).words for person in (table.ann, table.bob)]
    assert luck[0] != luck[1]
    ending = await table.gm.run("session end")
    await table.gm.tap(ending, ending.buttons[0])
    assert "XP each" in table.public[-1].words
    assert not leaks(table)


async def test_ending_every_fight_tells_nothing_of_it(table, hidden):
    await table.bob.within(hidden.channel).run("battle", stance="focused", dice="3k2")
    await table.gm.run("fight end", everywhere=True)
    await table.ann.run("session recap", so_far=True)
    assert not leaks(table)


async def test_an_open_channels_acts_are_for_everyone(table):
    side = table.guild.create_text_channel("side")
    await table.bob.within(side).run("battle", stance="focused", dice="3k2")
    await table.gm.within(side).run("fight add", name=DUKE)
    await table.gm.within(side).run("fight end")
    assert DUKE in (await table.ann.run("session recap", so_far=True)).words
    await table.gm.run("undo")
    assert "The fight ended" in "".join(each.words for each in table.ann.within(side).sees())


async def test_a_stranger_cannot_end_the_fights_of_a_table_with_no_gm(server):
    await server.ann.run("fight add", name="Ogre")
    eve = server.join("Eve").within(server.guild.create_text_channel("side"))
    assert (await eve.run("fight end", everywhere=True)).refused("Only a GM")
