"""Game sessions, their recaps, and the offers that acts bring."""


async def test_a_game_session_is_paid_once_and_closed_only_on_purpose(table):
    gm = table.gm
    await table.ann.adventurer("Mara")
    await gm.run("challenge new", name="Court")
    await gm.run("session start")
    assert (await gm.run("session start")).refused("under way")
    await gm.tap(await gm.run("session end"), "Pay 1 adventurer")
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
    table.host.let_a_day_pass()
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


async def test_a_late_start_keeps_the_evenings_attendance_and_signs(table):
    gm = table.gm
    await gm.run("challenge new", name="Court")
    await table.ann.adventurer("Mara")
    await gm.run("sign", sign="An ally falls")
    assert "just played is part of it" in (await gm.run("session start")).words
    assert (await gm.run("sign", sign="An ally falls")).refused("in this game session")
    assert "Pay 1 adventurer" in (await gm.run("session end")).buttons


async def test_a_start_leaves_out_the_acts_of_earlier_days(table):
    gm = table.gm
    await gm.run("challenge new", name="Court")
    await table.ann.adventurer("Mara")
    await gm.run("sign", sign="An ally falls")
    table.host.let_a_day_pass()
    assert "just played" not in (await gm.run("session start")).words
    assert (await gm.run("sign", sign="An ally falls")).refused("Portents 2 of 9")
    assert "Pay 0 adventurers" in (await gm.run("session end")).buttons


async def test_acts_after_the_end_are_no_new_game_session_until_another_day(table):
    gm = table.gm
    await table.seat_gm()
    await table.ann.adventurer("Mara")
    await gm.tap(await gm.run("session end"), "Pay 1")
    await table.ann.run("roll", what="stealth")
    assert (await gm.run("session end")).refused("Game session 1 has ended", "/session start")
    table.host.let_a_day_pass()
    assert (await gm.run("session end")).refused("End game session 2", "Nobody started")


async def test_an_import_is_dated_by_the_imported_calendar(table):
    gm = table.gm
    await table.seat_gm()
    await gm.tap(await gm.run("downtime", days=9), "Let it pass")
    await gm.tap(await gm.run("session end"), "Pay")
    await gm.run("session start")
    exported = await (await gm.run("campaign export")).file()
    await gm.tap(await gm.run("downtime", days=30), "Let it pass")
    await gm.tap(await gm.run("campaign import", file=("campaign.jsonl.gz", exported)), "Replace it")
    assert "Game day 10\n" in (await gm.run("session recap", so_far=True)).words + "\n"
