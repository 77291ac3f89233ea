async def test_an_evening_goes_on_after_a_restart_between_every_step(server):
    gm, ann, bob, dice = server.gm, server.ann, server.bob, server.dice
    await ann.adventurer("Mara", Dexterity=3, Stealth=2)
    dice.will_show(6, 5, 2, 1, 1)
    roll = await ann.run("roll", what="stealth tn20")
    offer = await gm.run("sign")
    form = await bob.run("battle", stance="evasive")

    await server.restart()
    dice.will_show(9, 2, 2, 1)
    await ann.tap(roll, "Invoke Chaos")
    assert "Success exactly" in roll.words
    await bob.fill(form, "3k2")
    await gm.tap(offer, "I am the GM")
    await ann.tap(server.public[-1], "Make them our GM")
    question = await gm.run("sign", sign="The bell tolls")

    await server.restart()
    await gm.fill(await gm.tap(question, "Make one"), "Court", "2")
    dice.will_show(9, 9, 9, 5, 5, 1, 1)
    await ann.tap(server.tracker, "Aggressive")
    await gm.run("fight add", name="Wolf", power=0)
    await gm.tap(server.tracker, "Begin")

    await server.restart()
    await ann.run("damage", amount="7")
    assert "Wolf is up" in (await ann.tap(server.tracker, "End turn")).words

    await server.restart()
    await ann.run("undo")
    assert "Mara is up" in server.tracker.words
    assert (await gm.run("sign", sign="the bell tolls")).refused("in this game session")
    sheet = await ann.run("sheet")
    for line in ("33/40", "Chaos 1", "Reputation 1 ■"):
        assert line in sheet.words
