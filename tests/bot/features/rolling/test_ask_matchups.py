"""What holds between one adventurer and the side that resists a called test."""

import pytest


@pytest.fixture
async def party(table):
    await table.ann.adventurer("Mara", "Heroism", "Bestow Curse", "Irrefutable Censure", Spellcraft=3)
    await table.bob.adventurer("Bram", **{"Sleight of Hand": 7})
    await table.gm.run("fight add", name="Ogre", power=0)
    return table


async def roll_eights(table, card):
    for player in (table.ann, table.bob):
        table.dice.will_show(4, 4)
        await player.tap(card, "Roll")


@pytest.mark.parametrize("against", ["4k2", "Ogre"])
async def test_heroism_counts_for_its_bearer_alone(party, against):
    await party.ann.run("cast", name="Heroism")
    party.dice.will_show(6, 6, 1, 1)
    await party.gm.run("ask", test="strength", against=against)
    card = party.public[-1]
    await roll_eights(party, card)
    assert "Mara · 2k2 = 8 · ✅ Wins against 6 (Heroism -6)" in card.words
    assert "Bram · 2k2 = 8 · ❌ Loses" in card.words


@pytest.mark.parametrize(("who", "outcome"), [({}, "Wins against 3 (Cursed -15)"), ({"who": "Mara"}, "Ogre: 3")])
async def test_a_curse_counts_once_and_against_its_caster_alone(party, who, outcome):
    party.dice.will_show(1, 1, 1, 1)
    await party.ann.run("cast", name="Bestow Curse", target="Ogre")
    party.dice.will_show(9, 9, 1, 1, 4, 4)
    card = await party.gm.run("ask", test="strength", against="Ogre", **who)
    await party.ann.tap(card, "Roll")
    assert outcome in card.words
    assert card.words.count("Cursed") == (not who)


@pytest.mark.parametrize("named", [{}, {"against_with": "stealth"}])
async def test_the_censured_cannot_hide_from_the_censurer(party, named):
    await party.ann.run("use", name="Irrefutable Censure", target="Ogre")
    party.dice.will_show(9, 9, 1, 1)
    card = await party.gm.run("ask", test="observation", against="Ogre", **named)
    await roll_eights(party, card)
    assert "= 8 · ✅ Wins: no hiding while Censured" in card.words
    assert "Bram · 2k2 = 8 · ❌ Loses" in card.words


async def test_a_master_of_sleight_of_hand_tries_a_lost_opposed_test_again_at_minus_10(party):
    party.dice.will_show(3, 3, 1, 1)
    card = await party.gm.run("ask", test="sleight of hand", who="Bram", against="Ogre")
    party.dice.will_show(*[1] * 9)
    await party.bob.tap(card, "Roll")
    party.dice.will_show(9, 9, *[1] * 7)
    await party.bob.tap(card, "Bram: Try again at -10")
    assert "= 8 · ✅ Wins" in card.words
    assert "Try again" not in str(card.buttons)


async def test_a_curse_on_someone_untracked_can_be_claimed_against_a_pool(party):
    question = await party.ann.run("cast", name="Bestow Curse")
    await party.ann.tap(question, "✋ Someone not listed")
    await party.ann.tap(party.public[-1], "It fails")
    party.dice.will_show(9, 9, 1, 1, 2, 2)
    await party.gm.run("ask", test="strength", who="Mara", against="4k2")
    card = party.public[-1]
    await party.ann.choose(card, "It is against whoever is Cursed")
    assert "= 19 · ✅ Wins" in card.words
