"""Game sessions, their recaps, and the offers that acts bring."""


async def test_a_game_session_is_paid_once_and_closed_only_on_purpose(table):
    gm = table.gm
    await table.ann.adventurer("Mara")
    await gm.run("challenge new", name="Court")
    await gm.run("session start")
    assert (await gm.run("session start")).refused("under way")
    await gm.tap(await gm.run("session end"), "Pay the whole party")
    assert (await gm.run("session end")).refused("has not begun")
    await gm.run("sign", sign="A week passes")
    assert "Game session 2 begins" in (await gm.run("session start")).words


async def test_the_recap_has_only_what_the_table_played(table):
    gm, den = table.gm, table.guild.create_text_channel("den")
    await gm.run("session start")
    await table.ann.adventurer("Mara", Stealth=2)
    await gm.within(den).run("fight add", name="Lich")
    await gm.within(den).run("fight end")
    await gm.within(den).run("roll", what="9k9")
    recap = (await table.ann.run("session recap", so_far=True)).words
    assert not any(each in recap for each in ("Lich", "9k9", "Stealth"))


async def test_an_offer_goes_with_the_act_that_brought_it(table):
    gm = table.gm
    await gm.run("challenge new", name="Court")
    await gm.run("sign", sign="A game session begins")
    await gm.run("session start")
    assert "Tick it" in (await gm.run("challenge inbox")).buttons
    await gm.run("undo")
    assert (await gm.run("challenge inbox")).refused("Nothing is waiting")


async def test_part_of_a_sign_asks_which_is_meant(table):
    gm = table.gm
    await gm.run("challenge new", name="Court")
    await gm.run("sign", sign="An ally falls")
    question = await gm.run("sign", sign="ally")
    assert question.buttons == ["An ally falls", "A new one: ally"]
    assert (await gm.tap(question, "An ally falls")).refused("in this game session")
