"""Answering the inbox's offers, and taking answers back."""

import pytest


async def guild(table):
    await table.ann.adventurer("Mara", Resources=5)
    sheet = await table.gm.run("challenge new", name="Court")
    for label in ("Assets", "Add"):
        await table.gm.tap(sheet, label)
    await table.gm.choose(sheet, "Thieves Guild")
    await table.gm.run("award", treasure=3)


async def disgrace(table):
    """By the player's own act, which they may undo."""
    await table.ann.adventurer("Mara")
    await table.gm.run("challenge new", name="Court")
    await table.ann.run("character set", trait="Reputation", value=0)


async def omen(table):
    await table.gm.run("challenge new", name="Court")
    await table.gm.run("sign", sign="A game session begins")
    table.host.let_a_day_pass()
    await table.gm.run("session start")


@pytest.mark.parametrize(
    ("cause", "answer"),
    [(guild, "They pay"), (guild, "They refuse"), (disgrace, "Remove"), (omen, "Tick it"), (omen, "Dismiss")],
)
async def test_undoing_an_answer_brings_the_offer_back(table, cause, answer):
    gm = table.gm
    await cause(table)
    inbox = await gm.run("challenge inbox")
    before = inbox.words
    await gm.tap(inbox, answer)
    assert (await gm.run("challenge inbox")).refused("Nothing is waiting")
    await gm.run("undo")
    assert (await gm.run("challenge inbox")).words == before


@pytest.mark.parametrize("answer", [None, "Dismiss", "Remove"])
async def test_a_players_undo_is_the_same_whatever_became_of_the_offer(table, answer):
    gm, ann = table.gm, table.ann
    await disgrace(table)
    if answer:
        await gm.tap(await gm.run("challenge inbox"), answer)
    picker = await ann.run("undo", pick=True)
    assert "undid" in (await ann.run("undo")).words
    if answer:
        await gm.choose(await gm.run("undo", pick=True), "An offer" if answer == "Dismiss" else "Court removed")
    assert (await gm.run("challenge inbox")).refused("Nothing is waiting"), "its cause is gone"
    seen = "\n".join([str(picker.components), (await ann.run("history")).words, *(each.text for each in ann.sees())])
    assert not any(secret in seen for secret in ("Court", "offer", "Obstacle"))


async def test_an_offer_names_the_obstacle_that_it_would_remove(table):
    gm = table.gm
    await disgrace(table)
    assert "It would remove “An Obstacle still" in (await gm.run("challenge inbox")).words
    sheet = await gm.run("challenge show")
    await gm.tap(sheet, "Obstacles")
    await gm.choose(sheet, "An Obstacle still")
    assert (await gm.run("challenge inbox")).buttons == ["Dismiss"]


async def test_treasure_that_is_cashed_first_is_still_worth_a_box_less(table):
    await guild(table)
    await table.ann.run("gear cash")
    await table.gm.tap(await table.gm.run("challenge inbox"), "They pay")
    assert "Mara loses a box of Resources, and is at rank 5 with 2 boxes" in table.public[-1].words
