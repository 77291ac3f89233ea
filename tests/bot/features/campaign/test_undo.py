async def test_a_player_undoes_their_bookkeeping_step_by_step(table):
    ann = table.ann
    await ann.adventurer("Mara", Stealth=2)
    await ann.run("damage", amount="12")
    await table.bob.run("roll", what="3k2")
    undone = await ann.run("undo")
    assert not undone.private
    assert "Mara took 12 damage" in undone.words
    assert "Stealth 0 → 2" in (await ann.run("undo")).words
    sheet = await ann.run("sheet")
    assert ("40/40" in sheet.words, "Stealth" in sheet.words) == (True, False)


async def test_only_a_gm_undoes_dice_and_the_box_comes_back(table):
    await table.ann.adventurer("Mara")
    card = await table.ann.run("roll", what="3k2")
    await table.ann.tap(card, "Invoke Chaos")
    refusal = await table.ann.run("undo")
    assert (refusal.refused("Only a GM"), refusal.options) == (True, ["Mara joins the party"])
    assert (await table.ann.choose(refusal, "Mara joins the party")).refused("only a GM can rewind")
    restored = (await table.gm.choose(await table.gm.run("undo"), "Chaos")).after[-1]
    assert ("Chaos, was" in restored.words, restored.buttons[0]) == (False, "Invoke Chaos · 1 box → rank 1")
    assert "Chaos 0" in (await table.ann.run("sheet")).words


async def test_a_roll_that_was_undone_cannot_be_amended(table):
    card = await table.gm.run("roll", what="3k2")
    await table.gm.run("undo")
    assert (await table.gm.tap(card, "Invoke Chaos")).refused("was undone")


async def test_an_earlier_act_is_undone_alone_when_nothing_depends_on_it(table):
    await table.ann.adventurer("Mara")
    await table.ann.run("damage", amount="12")
    await table.gm.run("condition add", name="Cold", who="Mara")
    await table.ann.run("undo")
    sheet = await table.ann.run("sheet")
    assert ("40/40" in sheet.words, "Cold" in sheet.words) == (True, True)


async def test_a_later_change_is_never_overwritten_unless_the_gm_rewinds_it(table):
    gm, ann = table.gm, table.ann
    await ann.adventurer("Mara")
    await ann.run("damage", amount="12")
    await gm.run("damage", amount="5", who="Mara")
    assert (await ann.run("undo")).refused("only a GM can rewind")
    offer = await gm.choose(await gm.run("undo", pick=True), "took 12")
    assert offer.refused("Mara took 5 damage")
    await ann.run("damage", amount="1")
    await gm.tap(offer, "Rewind 2 acts")
    assert "22/40" in (await ann.run("sheet")).words
    await gm.tap(offer, "Rewind 3 acts")
    assert "40/40" in (await ann.run("sheet")).words


async def test_an_undo_is_as_visible_as_its_act(table):
    await table.ann.adventurer("Mara")
    await table.gm.run("challenge new", name="Court")
    await table.gm.run("sign")
    assert (await table.gm.run("undo")).refused("Court")
    assert table.public[-1].words.endswith("A Sign was fulfilled")
    assert "Reputation 1 □" in (await table.ann.run("sheet")).words
    public = len(table.public)
    assert (await table.gm.run("undo")).refused("Court was made")
    assert len(table.public) == public


async def test_undo_brings_back_a_turn_and_an_ended_fight(table):
    gm = table.gm
    table.dice.will_show(9, 9, 1, 1)
    await table.ann.run("battle", stance="focused", dice="2k2")
    await table.bob.run("battle", stance="focused", dice="2k2")
    await gm.run("fight begin")
    await table.ann.tap(table.tracker, "End turn")
    await table.ann.run("undo")
    assert "Ann is up" in table.tracker.words
    await gm.run("fight end")
    await gm.run("undo")
    assert "Bob is up" in (await table.ann.tap(table.tracker, "End turn")).words


async def test_one_skill_is_undone_without_another(table):
    await table.ann.adventurer("Mara", Stealth=2, Melee=1)
    await table.ann.choose(await table.ann.run("undo", pick=True), "Stealth")
    sheet = await table.ann.sheet()
    assert ("Stealth" in sheet, "Melee 1" in sheet) == (False, True)
