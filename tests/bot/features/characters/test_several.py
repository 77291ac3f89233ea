import pytest


@pytest.fixture
async def party(table):
    """Mara and Bram have Health 40."""
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    return table


@pytest.mark.parametrize("who", ["party", "The Party", "Mara, Bram", "mara and bram", "Bram, party"])
async def test_damage_to_several_is_one_roll_one_card_and_one_act(party, who):
    party.dice.will_show(4, 5)
    card = await party.gm.run("damage", amount="2d6", who=who)
    assert card.words.startswith("9 damage each")
    assert (card.words.count("31/40"), card.after) == (2, [])
    await party.gm.run("undo")
    assert "40/40" in await party.ann.sheet()
    assert "40/40" in await party.bob.sheet()


async def test_a_player_cannot_reach_others_through_a_list(party):
    assert (await party.ann.run("damage", amount="5", who="party")).refused("can act for Bram")
    assert (await party.gm.run("damage", amount="5", who="Mara, Brum")).refused("Did you mean Bram?")
    assert "40/40" in await party.ann.sheet()
    assert await party.ann.suggestions("damage", "who") == ["Mara"]
    assert await party.gm.suggestions("damage", "who", "mara, b") == ["Mara, Bram"]
    assert await party.gm.suggestions("heal", "who", "par") == ["Party"]


async def test_history_has_what_each_was_healed(party):
    await party.ann.run("damage", amount="12")
    assert (await party.gm.run("heal", amount="50", who="party")).words.count("40/40") == 2
    assert "Mara healed 12 damage; Bram healed 0 damage" in (await party.gm.run("history")).words


async def test_whoever_cannot_take_a_condition_is_passed_over_with_the_reason(party):
    await party.ann.run("condition add", name="Tired")
    card = await party.gm.run("condition add", name="tired", who="party")
    assert "Bram is Tired." in card.words
    assert "Mara is Tired already." in card.words
    assert (await party.gm.run("condition add", name="Tired", who="party")).refused("already")
    assert (await party.gm.run("condition remove", name="Tired", who="party")).words.count("is rid of Tired") == 2


async def test_enemies_numbers_stay_private_in_a_list(party):
    gm = party.gm
    await gm.run("fight add", name="Wolf", power=0, count=2)
    card = await gm.run("damage", amount="4", who="Wolf 1, Wolf 2, Mara")
    assert "/15" not in card.words
    assert [each.words.count("11/15") for each in card.after if each.private] == [2]
    assert (await gm.run("effect add", name="Fog", bonus="-3k0", who="party, Wolf 1")).refused("-3k0")
    assert not any("3k0" in each.words for each in party.public)
    assert (await gm.run("effect remove", name="Fog", who="party, Wolf 1")).words.count("is rid of Fog") == 3


async def test_each_who_falls_faces_death(party):
    await party.gm.run("condition add", name="Tired", who="party")
    party.dice.will_show(10, 10)
    card = await party.gm.run("damage", amount="99", who="party")
    assert [each.words.count("failed a death save") for each in card.after] == [1, 1]
