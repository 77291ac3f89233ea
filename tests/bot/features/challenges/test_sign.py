from copy import deepcopy


async def test_a_first_sign_leads_from_nothing_to_a_tick(server):
    gm = server.gm
    await server.ann.adventurer("Mara")
    offer = await gm.run("sign")
    assert offer.refused("no GM yet")
    await gm.tap(offer, "I am the GM")
    request = server.public[-1]
    await server.ann.tap(request, "Make them our GM")
    assert f"GMs: <@{gm.id}>" in request.words
    question = await gm.run("sign", sign="A ship burns")
    assert (await gm.fill(await gm.tap(question, "Make one"), "Court", "two")).refused("whole number")
    await gm.fill(await gm.tap(question, "Make one"), "The Ashen Court", " 2 ")
    assert question.refused("The Ashen Court", "A ship burns", "Portents 1 of 8")
    assert "Mara: Reputation 1 ■" in server.public[-1].words


async def test_the_table_sees_only_its_reputation(table):
    await table.ann.adventurer("Mara")
    await table.gm.run("challenge new", name="Ashen Court", power=2)
    await table.gm.run("sign", sign="ship burns")
    await table.gm.run("sign")
    assert "Mara: Reputation rises to 2" in table.public[-1].words
    assert table.public[-1].stored.interaction_metadata is None
    await table.gm.run("undo")
    for command in ("sign", "challenge show", "challenge end", "session start"):
        assert (await table.ann.run(command)).refused("Only a GM")
    assert (await table.ann.run("challenge show", name="Ashen Cort")).words == "Only a GM can do that."
    seen = "\n".join(message.text for message in table.ann.sees())
    assert not any(secret in seen for secret in ("Ashen", "Portents", "ship"))
    for option, expected in (("challenge", "Ashen Court"), ("sign", "ship burns")):
        assert await table.gm.suggestions("sign", option) == [expected]
        assert await table.ann.suggestions("sign", option) == []
        assert await table.owner.suggestions("sign", option) == []


async def test_with_several_challenges_it_asks_which_and_ticks_once(table):
    gm = table.gm
    for name in ("Court", "Cult"):
        await gm.run("challenge new", name=name)
    question = await gm.run("sign")
    before = deepcopy(question.components)
    await gm.choose(question, "Cult")
    assert question.refused("Cult", "Portents 1 of 9")
    question.stored.components = before
    assert (await gm.choose(question, "Cult")).refused("has been answered")
    assert (await gm.run("sign", challenge="cult")).refused("Portents 2 of 9")
    assert (await gm.choose(await gm.run("challenge show"), "Court")).refused("Portents 0 of 9")


async def test_the_same_sign_twice_in_a_game_session_asks_first(table):
    gm = table.gm
    await gm.run("challenge new", name="Court")
    await gm.run("sign", sign="An ally falls")
    question = await gm.run("sign", sign="an ally falls.")
    assert question.refused("in this game session")
    assert (await gm.tap(question, "Tick it again")).refused("Portents 2 of 9")
    assert "Game session 1 begins" in (await gm.run("session start")).words
    assert (await gm.run("sign", sign="An ally falls")).refused("in this game session")
    await gm.tap(await gm.run("session end"), "Pay")
    assert (await gm.run("sign", sign="An ally falls")).refused("Portents 3 of 9")


async def test_a_full_tracker_offers_its_options_and_the_last_raises_power(table):
    gm = table.gm
    await gm.run("challenge new", name="Court", power=5)
    for option in ("Add an Agent", "Remove an Obstacle", "Add or repair", "Remove an Obstacle"):
        for _ in range(5):
            card = await gm.run("sign")
        assert (await gm.run("sign")).refused("Not ticked")
        before = card.components
        await gm.tap(card, option)
        if "Which" in card.words:
            await gm.tap(card, "A new one")
        assert (await gm.tap_remembered(card, before, option)).refused("has been made")
    assert card.refused("Power rises to 6", "Portents 0 of 4", "Obstacles 4", "1 Asset · 1 Agent")


async def test_with_no_obstacle_left_the_goal_can_be_accomplished(table):
    await table.gm.run("challenge new", name="Court")
    for option in ("Remove an Obstacle", "Accomplish the Goal"):
        for _ in range(9):
            card = await table.gm.run("sign")
        await table.gm.tap(card, option)
    assert card.refused("Goal is accomplished")


async def test_only_defeat_earns_reputation(table):
    gm = table.gm
    await table.ann.adventurer("Mara", Reputation=4)
    for ending in ("It just ends", "Defeated"):
        await gm.run("challenge new", name="Court", power=3)
        await gm.tap(await gm.run("challenge end"), ending)
    assert "Reputation 4 ■■■□" in (await table.ann.run("sheet")).words
    assert (await gm.run("challenge show")).refused("no Challenge")


async def test_the_goal_is_offered_after_the_obstacle_options_are_spent(table):
    await table.gm.run("challenge new", name="Court", power=2)
    for option in ("Remove an Obstacle", "Remove an Obstacle", "Accomplish the Goal"):
        for _ in range(8):
            card = await table.gm.run("sign")
        assert ("The Goal would use up: Add or repair" in card.words) == (option == "Accomplish the Goal")
        await table.gm.tap(card, option)
    assert card.refused("Goal is accomplished", "Power 2")


async def test_at_power_six_the_last_option_promises_no_rise(table):
    await table.gm.run("challenge new", name="Court", power=6)
    for option in ("Remove an Obstacle", "Remove an Obstacle", "Add an Agent", None):
        for _ in range(4):
            card = await table.gm.run("sign")
        if option:
            await table.gm.tap(card, option)
    assert card.buttons[:2] == ["Say which Sign…", "Add or repair an Asset"]
    assert "raises its Power" not in card.words
