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


@pytest.mark.parametrize("names", ["Cold, Hungry", "cold and hungry", "Cold,, hungry, cold,"])
async def test_a_list_of_conditions_is_added_and_removed_one_by_one(party, names):
    assert "Mara is Cold and Hungry" in (await party.ann.run("condition add", name=names)).words
    assert await party.ann.suggestions("condition remove", "name") == ["Cold", "Hungry"]
    assert "Mara is rid of Cold and Hungry" in (await party.ann.run("condition remove", name=names)).words


async def test_a_list_of_conditions_says_what_it_passed_over(party):
    await party.ann.run("condition add", name="Marsh fever", holds="Cold")
    card = await party.ann.run("condition add", name="Cold, Tarred and feathered")
    assert ("is Tarred and feathered" in card.words, "is Cold already" in card.words) == (True, True)
    assert "rid of Marsh fever and Cold" in (await party.ann.run("condition remove", name="Cold, Marsh fever")).words
    assert (await party.ann.run("condition add", name="Pox", holds="Cold, Tired")).refused("one condition")
    assert (await party.ann.run("condition add", name=f"Cold, {'z' * 25}")).refused("at most 24")


async def test_a_failed_test_can_cost_several_conditions(party):
    ask = await party.gm.run("ask", test="Athletics", tn=90, who="Mara", condition="Cold, Tired")
    party.dice.will_show(1, 1)
    await party.ann.tap(ask, "Roll")
    await party.gm.tap(ask, "GM: apply")
    assert await party.ann.suggestions("condition remove", "name") == ["Cold", "Tired"]


@pytest.mark.parametrize("word", ["everyone", "All", "the party"])
async def test_other_words_for_the_party(party, word):
    card = await party.gm.run("condition add", name="Cold", who=word)
    assert ("Mara is Cold" in card.words, "Bram is Cold" in card.words) == (True, True)
