"""A confirmation does what it showed, or shows the new state first."""

from copy import deepcopy

CHANGED = "Things have changed"


async def test_downtime_takes_no_rank_that_its_preview_did_not_list(table):
    gm = table.gm
    await table.ann.adventurer("Mara")
    preview = await gm.run("downtime", weeks=2)
    await gm.run("award", track="order", ranks=1)
    outdated = deepcopy(preview.components)
    await gm.tap(preview, "Let it pass")
    assert preview.refused(CHANGED, "Mara", "Order")
    assert (await gm.tap_remembered(preview, outdated, "Let it pass")).refused(CHANGED)
    assert not any("days pass" in message.words for message in table.public)
    await gm.tap(preview, "Let it pass")
    assert "14 days pass" in table.public[-1].words


async def test_cancelling_needs_no_second_look(table):
    await table.ann.adventurer("Mara")
    preview = await table.gm.run("downtime", weeks=2)
    await table.gm.run("award", track="order", ranks=1)
    assert (await table.gm.tap(preview, "Cancel")).refused("Cancelled")


async def test_an_award_takes_away_only_what_it_showed(table):
    gm = table.gm
    await table.ann.adventurer("Mara")
    await gm.run("award", track="order", ranks=2)
    question = await gm.run("award", track="order", ranks=-1)
    await gm.run("award", track="order", ranks=1)
    assert (await gm.tap(question, "Take it away")).refused(CHANGED, "3", "2")
    await gm.tap(question, "Take it away")
    assert "Mara gets -1 Order rank" in table.public[-1].words


async def test_paying_two_adventurers_does_not_pay_three(table):
    gm, cy = table.gm, table.join("Cy")
    await gm.run("session start")
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    ending = await gm.run("session end")
    await cy.adventurer("Wren")
    assert (await gm.tap(ending, "Pay 2 adventurers")).refused(CHANGED, "Wren")
    [recap] = (await gm.tap(ending, "Pay 3 adventurers")).after
    assert "10 XP each: Mara, Bram, Wren" in recap.words


async def test_a_defeated_challenge_rewards_those_whom_it_named(table):
    gm = table.gm
    await table.ann.adventurer("Mara")
    await gm.run("challenge new", name="Court")
    question = await gm.run("challenge end")
    await table.bob.adventurer("Bram")
    assert (await gm.tap(question, "Defeated")).refused(CHANGED, "Mara, Bram")
    assert (await gm.tap(question, "Defeated")).refused("is defeated")


async def test_deleting_an_adventurer_who_has_changed_asks_again(table):
    ann = table.ann
    await ann.adventurer("Mara")
    question = await ann.run("character delete", who="Mara")
    await ann.run("character rename", name="Wren")
    assert (await ann.tap(question, "Delete Mara")).refused(CHANGED, "Delete Wren")
    await ann.tap(question, "Delete Wren")
    assert (await ann.run("character list")).refused("No characters")


async def test_deleting_a_campaign_that_has_grown_asks_again(table):
    await table.seat_gm()
    await table.ann.adventurer("Mara")
    form = await table.gm.run("campaign delete")
    name = form.result.modal["components"][0]["component"]["placeholder"]
    await table.bob.adventurer("Bram")
    question = await table.gm.fill(form, name)
    assert question.refused(CHANGED, "2 ")
    assert "Bram" in (await table.ann.run("character list")).words
    await table.gm.tap(question, "Delete it")
    assert (await table.ann.run("character list")).refused("No characters")
