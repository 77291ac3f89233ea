"""A campaign from its first Sign to a rise in Power and a defeat."""


async def fill(gm):
    while "tracker is full" not in (card := await gm.run("sign")).words:
        continue
    return card


async def test_a_whole_campaign(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await ann.adventurer("Mara", Resources=4)
    await bob.adventurer("Bram", Resources=2)

    sheet = await gm.run("challenge new", name="Court", power=2)
    await gm.fill(await gm.tap(sheet, "Edit"), "The Ashen Court", "Harrow", "Steal the crown", "They rule", "")
    assert sheet.refused("The Ashen Court", "Harrow", "10 hectares", "Influence 10", "Goal: Steal the crown")
    await gm.tap(sheet, "Obstacles")
    await gm.fill(await gm.tap(sheet, "Edit"), "- No money\r\n\n2. No key ")
    await gm.tap(sheet, "Assets")
    await gm.tap(sheet, "Add")
    await gm.choose(sheet, "Bandits", "Fighting Pit")
    await gm.tap(sheet, "Signs")
    assert "the book suggests 3 to 5" in sheet.words
    await gm.choose(sheet, "A game session begins", "Someone Invokes Order")
    assert await gm.suggestions("sign", "sign", "game") == ["game", "A game session begins"]

    [inbox] = (await gm.run("session start")).after
    assert (await gm.tap(inbox, "Tick it")).refused("Portents 1 of 8")
    await ann.run("roll", what="stealth order")
    await table.restart()
    inbox = await gm.run("challenge inbox")
    before = inbox.components
    await gm.tap(inbox, "Tick it")
    assert (await gm.tap_remembered(inbox, before, "Tick it")).refused("has been answered")
    await bob.run("roll", what="stealth order")
    assert "Nothing is waiting" in (await gm.run("challenge inbox")).words

    found = await ann.run("find", person="a fence", background="criminal")
    assert "TN 30 = 20, circumstances +10" in found.words
    assert "circumstances" not in (await ann.run("find", person="a priest", background="religious")).words

    card = await fill(gm)
    await gm.tap(card, "Remove an Obstacle")
    await gm.choose(card, "No key")
    assert "removes an Obstacle: No key" in card.words
    await gm.choose(card, "Bandits")
    assert ("Mara: Resources from rank 4 to rank 2" in card.words, "Bram:" in card.words) == (True, False)
    await gm.choose(card, "Bram")
    before = card.components
    await gm.tap(card, "Apply")
    assert table.public[-1].words == "Circumstances turn against the party\nBram: Resources falls to 0"
    assert (await gm.tap_remembered(card, before, "Apply")).refused("out of date")

    await gm.tap(card, "Record sheet")
    await gm.tap(card, "Assets")
    await gm.choose(card, "Bandits")
    await gm.tap(card, "Neutralize")
    assert "circumstances" not in (await ann.run("find", person="a fence", background="criminal")).words
    card = await fill(gm)
    await gm.tap(card, "Add or repair")
    await gm.choose(card, "Repair: Bandits")
    await gm.tap(await fill(gm), "Add an Agent")
    card = await fill(gm)
    await gm.tap(card, "Remove an Obstacle")
    assert card.refused("Power rises to 3", "Portents 0 of 7", "Obstacles 1")

    await gm.tap(card, "Record sheet")
    await gm.tap(card, "Agents")
    await gm.choose_in(card, "Into the fight", card.options[0])
    assert "Warriors ×4" in table.tracker.words
    await ann.run("battle", stance="focused")
    await gm.run("fight end")
    await gm.run("award", xp=1)
    await ann.run("character set", trait="Reputation", value=0)
    assert "removes an Obstacle" in (await gm.tap(await gm.run("challenge inbox"), "Remove an Obstacle")).words

    await gm.tap(await gm.run("challenge end"), "Defeated")
    assert "marks 2 boxes" in table.public[-1].words
    ending = await gm.run("session end")
    before = ending.components
    [recap] = (await gm.tap(ending, "Pay 2")).after
    text = (await recap.file()).decode()
    assert all(
        part in text
        for part in ("# Game session 1", "Warriors, for 1 round", "was defeated", "Bram: Order 0 → 1", "Best: ")
    )
    assert (await gm.tap_remembered(ending, before, "Pay 2")).refused("has ended already")
    assert "XP 11 to spend" in await bob.sheet()
    assert not any(
        word in each.text + text for each in ann.sees() for word in ("Ashen", "Bandits", "Portents", "crown")
    )


async def test_downtime_is_previewed_and_applied_once(table):
    gm, ann = table.gm, table.ann
    await ann.adventurer("Mara", "Poor", Order=1)
    await ann.run("damage", amount="25")
    preview = await gm.run("downtime", weeks=1, days=1)
    assert preview.refused("day 1 to 9", "heals 25", "Order fades from rank 1", "Mara Poor")
    assert "Order 1" in await ann.sheet()
    second = await gm.run("downtime", months=1)
    passed, bill = (await gm.tap(preview, "…and charge")).after
    assert ("8 days pass" in passed.words, "buying Poor Lifestyle" in bill.words) == (True, True)
    assert (await gm.tap(second, "Let it pass")).refused("calendar has moved")
    assert "Order 0" in await ann.sheet()


async def test_a_week_of_rests_asks_before_order_fades(table):
    await table.ann.adventurer("Mara", Order=1)
    for _ in range(6):
        assert not (await table.gm.run("rest", party=True)).after
    [question] = (await table.gm.run("rest", party=True)).after
    await table.gm.tap(question, "Let them fade")
    assert "Order 0" in await table.ann.sheet()


async def test_a_pause_leaves_no_name(table, caplog):
    caplog.set_level("DEBUG", "bot")
    before = await table.host.rows()
    assert (await table.ann.run("pause")).private
    [message] = [each for each in table.bob.sees() if "pause" in each.words]
    assert (message.stored.interaction_metadata, await table.host.rows()) == (None, before)
    assert not any(
        str(table.ann.id) in record.getMessage() for record in caplog.records if record.name.startswith("bot")
    )
