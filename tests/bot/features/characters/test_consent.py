"""Nobody is given a character unasked, and a player cannot shed what a GM or an enemy has put on them."""

import pytest


@pytest.fixture
async def party(table):
    await table.ann.adventurer("Mara")
    return table


async def test_a_character_changes_hands_only_once_it_is_accepted(party):
    ann, bob = party.ann, party.bob
    offer = await ann.run("character give", user=bob.actor)
    assert (await bob.run("sheet")).refused("no active character")
    assert (await ann.tap(offer, "Accept")).refused("someone else")
    screen = offer.components
    await bob.tap(offer, "Accept")
    assert "Mara" in await bob.sheet()
    assert (await bob.tap_remembered(offer, screen, "Accept")).refused("offer is over")


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_either_side_can_call_an_offer_off(party, who):
    offer = await party.ann.run("character give", user=party.bob.actor)
    await getattr(party, who).tap(offer, "Decline")
    assert not offer.buttons
    assert "Mara" in await party.ann.sheet()


async def test_a_character_is_deleted_after_a_question_and_undo_brings_them_back(party):
    ann = party.ann
    await party.bob.adventurer("Bram")
    call = await party.gm.run("ask", test="stealth", tn=10)
    assert (await party.bob.run("character delete", who="Mara")).refused("Only a GM or their player")
    await ann.tap(await ann.run("character delete", who="Mara"), "Delete Mara")
    assert "Mara" not in (await ann.run("character list")).words
    await ann.run("undo")
    assert "Mara" in await ann.sheet()
    await ann.tap(await ann.run("character delete", who="Mara"), "Delete Mara")
    await party.bob.tap(call, call.buttons[0])
    assert "Mara" not in call.words


async def test_a_character_in_a_fight_is_not_deleted(party):
    question = await party.ann.run("character delete", who="Mara")
    await party.ann.run("battle", stance="focused")
    assert (await party.ann.tap(question, "Delete Mara")).refused("in a fight")


async def test_a_player_cannot_remove_or_cover_the_gms_curse(party):
    ann = party.ann
    await party.gm.run("effect add", name="Cursed", bonus="-7", who="Mara")
    assert (await ann.run("effect remove", name="Cursed")).refused("a GM ends it")
    await ann.run("effect add", name="Cursed")
    assert "is rid of" in (await ann.run("effect remove", name="Cursed")).words
    assert "Cursed" in (await ann.run("roll", what="stealth")).words
    await party.gm.run("effect remove", name="Cursed", who="Mara")
    assert "Cursed" not in (await ann.run("roll", what="stealth")).words


@pytest.fixture
async def charge(party):
    await party.gm.run("character add", thing="Comfortable", who="Mara")
    await party.gm.tap(await party.gm.run("downtime", months=1), "…and charge for Lifestyles")
    return party.public[-1]


async def test_only_a_gm_waives_a_lifestyles_charge_and_history_says_so(party, charge):
    assert (await party.ann.tap(charge, "Waive it")).refused("Only a GM")
    await party.gm.tap(charge, "Waive it")
    assert "waived the charge for Mara" in (await party.bob.run("history")).words


async def test_a_player_who_will_not_pay_lives_broke_and_undo_asks_again(party, charge):
    await party.ann.tap(charge, "Live Broke")
    assert "lives Broke" in (await party.bob.run("history")).words
    assert "Live Broke instead" in (await party.ann.run("undo")).after[-1].buttons
