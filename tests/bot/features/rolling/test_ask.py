import pytest


@pytest.fixture
async def party(table):
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    return table


async def test_each_player_rolls_and_amends_on_the_one_card(party):
    ann, bob, dice = party.ann, party.bob, party.dice
    assert (await ann.run("ask", test="stealth")).refused("Only a GM")
    card = await party.gm.run("ask", test="stealth # past the gate", tn=12)
    public = len(party.public)
    assert "⏳ Mara · 2k2" in card.words
    dice.will_show(6, 2, 9, 7)
    await ann.tap(card, "Roll")
    assert (await ann.tap(card, "Roll")).refused("rolled already")
    assert (await party.owner.tap(card, "Roll")).refused("None of your characters")
    await party.restart()
    await bob.tap(card, "With Order")
    assert (await bob.tap(card, "Mara: Chaos")).refused("Mara's")
    await ann.tap(card, "Mara: Chaos · 50% · 1 box → rank 1")
    assert "Mara · 2k2 = 13 · ✅ Success by 1" in card.words
    assert "Bram · 2k2 = 14" in card.words
    assert (card.buttons, len(party.public)) == ([], public)


async def test_the_books_threshold_example_needs_no_roll(party):
    await party.ann.run("character set", trait="Willpower", value=5)
    await party.bob.run("character set", trait="Willpower", value=4)
    card = await party.gm.run("ask", test="willpower", tn=20, resist=True)
    assert "Resistance test" in card.words
    assert "Mara · ✅ Threshold 25: no roll" in card.words
    assert "⏳ Bram · 4k4" in card.words
    assert "Threshold 25 is above TN 20" in (await party.ann.run("roll", what="willpower tn20 order")).words
    assert "Order 0" in await party.ann.sheet()
    assert (await party.ann.run("roll", what="willpower tn25")).words.startswith("5k5 = ")


async def test_an_opposed_test_goes_to_the_resister_on_a_tie_and_is_final_when_both_pass(party):
    card = await party.gm.run("ask", test="sneaking", who="Mara", against="Bram")
    party.dice.will_show(5, 5, 6, 4)
    await party.ann.tap(card, "Roll")
    await party.gm.tap(card, "Roll for the rest")
    assert "Bram resists with Observation" in card.words
    assert "Loses the tie" in card.words
    party.dice.will_show(6)
    await party.ann.tap(card, "Mara: Chaos")
    assert ("Wins" in card.words, "Not final" in card.words) == (True, True)
    before = card.components
    await party.bob.tap(card, "Keep my roll")
    assert ("Final." in card.words, card.buttons) == (True, [])
    assert (await party.bob.tap_remembered(card, before, "Bram: Chaos")).refused("settled")


async def test_the_gms_side_shows_only_its_total(party):
    party.dice.will_show(4, 4, 4, 1, 1, 1)
    assert (await party.gm.run("ask", test="command", against="6k3")).private
    card = party.public[-1]
    assert ("Against the GM: 12" in card.words, "6k3" in card.words) == (True, False)
    await party.gm.run("fight add", name="Ogre", power=2)
    assert "7k4" not in (await party.gm.run("ask", test="strength", against="ogre")).words


async def test_an_extended_test_adds_up_over_intervals(party):
    gm = party.gm
    card = await gm.run("ask", test="crafting", tn=30, extended=True, who="Mara, Bram")
    party.dice.will_show(5, 5, 4, 4, 6, 6)
    await gm.tap(card, "Roll for the rest")
    assert "▰▰▰▰▰▰▱▱▱▱ 18/30" in card.words
    before = card.components
    await gm.tap(card, "Next interval")
    assert (await gm.tap_remembered(card, before, "Next interval")).refused("interval is over")
    assert (await party.ann.tap_remembered(card, before, "Mara: Chaos")).refused("settled")
    await party.ann.tap(card, "Roll")
    assert "30/30 · Complete" in card.words


async def test_a_choice_before_the_dice_is_offered_only_to_whom_it_matters(party):
    ann = party.ann
    await ann.run("character set", trait="Lore", value=7)
    card = await party.gm.run("ask", test="lore", tn=40)
    assert card.options == ["Count every die as 5: 10", "With Order · 1 box → rank 1"]
    await ann.choose(card, "Count every")
    assert "Mara · 9k2 = 10" in card.words
    await ann.run("character set", trait="Command", value=3)
    question = await ann.run("roll", what="command")
    await ann.tap(question, "The target is Bloodied")
    assert "Command 3 +2k0" in (await ann.tap(question, "Roll 7k2")).after[0].words
    assert not (await party.bob.run("roll", what="command")).private


async def test_a_failure_can_be_tried_again_on_either_card(party):
    ann = party.ann
    await ann.run("character set", trait="Sleight of Hand", value=7)
    party.dice.will_show(*[1] * 36)
    assert "TN 50" in (await ann.tap(await ann.run("roll", what="conceal tn40"), "Try again at TN 50")).after[0].words
    card = await party.gm.run("ask", test="conceal", tn=40, who="Mara")
    await ann.tap(card, "Roll")
    await ann.tap(card, "Mara: Try again")
    assert "Failure by 48 · TN 50" in card.words


async def test_one_players_roll_is_undone_without_anothers(party):
    card = await party.gm.run("ask", test="stealth")
    await party.ann.tap(card, "Roll")
    await party.bob.tap(card, "Roll")
    await party.gm.choose(await party.gm.run("undo"), "Mara rolled")
    card = party.public[-1]
    assert ("⏳ Mara" in card.words, "⏳ Bram" in card.words) == (True, False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"test": "7k3"}, "Name a skill"),
        ({"extended": True}, "total to reach"),
        ({"against": "6k3", "tn": 5}, "no TN"),
        ({"against": "6k3", "against_with": "lore"}, "leave out"),
        ({"who": "Mara", "against": "Mara"}, "both sides"),
    ],
)
async def test_a_call_that_makes_no_sense_is_refused(party, options, cause):
    assert (await party.gm.run("ask", **{"test": "stealth"} | options)).refused(cause)


async def test_ten_adventurers_fit_on_the_card(table):
    for number in range(10):
        await table.join(f"P{number}").adventurer(f"{number:*>40}", "Bardic Knowledge", Reputation=2, Willpower=10)
    card = await table.gm.run("ask", test="command", tn=200)
    await table.gm.tap(card, "Roll for the rest")
    assert sum("Chaos" in label for label in card.buttons) == 10


async def test_a_second_treatment_in_a_day_asks_the_patient_for_a_condition(party):
    ann, bob, dice = party.ann, party.bob, party.dice
    await ann.run("character set", trait="Lore", value=1)
    assert (await ann.run("treat", who="Bram")).refused("unhurt")
    await bob.run("damage", amount="35")
    dice.will_show(6, 5, 1)
    roll = await ann.run("treat", who="Bram")
    assert "Intelligence 2 + Lore 1" in roll.words
    assert "It takes 11 minutes" in (await ann.tap(roll, "Heal 11")).after[0].words
    warning = await ann.run("treat", who="Bram")
    assert warning.refused("costs them a new condition")
    dice.will_show(4, 4, 1)
    [question] = (await ann.tap((await ann.tap(warning, "Roll")).after[0], "Heal 8")).after
    assert question.stored.ping_user_ids == [bob.id]
    assert (await ann.tap(question, "Become Cold")).refused("someone else")
    await party.restart()
    await party.gm.tap(question, "Become Cold")
    sheet = await bob.sheet()
    assert ("24/40" in sheet, "Cold" in sheet) == (True, True)


async def test_the_partys_rest_moves_the_day_on_and_a_disease_holds_its_condition(party):
    ann = party.ann
    await ann.run("damage", amount="35")
    await ann.run("condition add", name="Hungry")
    await ann.run("condition add", name="Marsh fever", holds="tired")
    assert "Healed 20 · rid of Hungry · still Tired (Marsh fever)" in (await ann.run("rest")).words
    assert (await ann.run("rest")).refused("has rested")
    assert (await ann.run("rest", party=True)).refused("Only a GM")
    assert "Game day 2 dawns" in (await party.gm.run("rest", party=True)).words
    assert "40/40" in (await ann.run("rest")).words


async def test_several_ranks_of_reputation_go_with_order(party):
    await party.ann.run("character set", trait="Reputation", value=3)
    card = await party.gm.run("ask", test="resources", tn=30, who="Mara")
    await party.ann.choose(card, "Spend 2", "With Order")
    assert all(part in card.words for part in ("5k5 = ", "(Order)", "Reputation falls to 1"))


async def test_undoing_a_heal_withdraws_its_question(party):
    ann = party.ann
    await party.bob.run("damage", amount="39")
    await ann.run("treat", who="Bram")
    [roll] = (await ann.tap(await ann.run("treat", who="Bram"), "Roll")).after
    [question] = (await ann.tap(roll, "Heal")).after
    await ann.run("undo")
    assert (await party.bob.tap(question, "Become Cold")).refused("has been answered")


async def test_a_rough_night_heals_but_clears_nothing_and_a_method_can_be_named(party):
    ann = party.ann
    await ann.run("damage", amount="30")
    await ann.run("condition add", name="Cold")
    assert "Healed 20 · still Cold (a rough night)" in (await ann.run("rest", rough=True)).words
    assert "Mara · Lore" in (await ann.run("treat", method="surgery")).words


async def test_only_a_gm_allows_treatment_in_a_fight(party):
    await party.bob.run("damage", amount="10")
    await party.bob.run("battle", stance="focused")
    assert (await party.ann.run("treat", who="Bram")).refused("Bram is in a fight", "a minute for each point")
    assert "treating Bram" in (await party.gm.run("treat", who="Bram", healer="Mara")).words


async def test_an_enemy_can_be_told_what_to_resist_with(party):
    await party.gm.run("fight add", name="Ogre", power=0)
    party.dice.will_show(5, 4, 1, 1)
    card = await party.gm.run("ask", test="haggling", who="Mara", against="Ogre", against_with="courtesy")
    assert "Against Ogre: 9" in card.words


async def test_a_weapon_of_ones_own_can_have_an_emphasis(party):
    ann = party.ann
    assert (await ann.run("character add", thing="Sticker", emphasis="Spear")).refused("Only a weapon")
    assert (await ann.run("character add", thing="Pike", kind="large weapon", emphasis="Bow")).refused("no Melee")
    await ann.run("character add", thing="Pike", kind="large weapon", emphasis="spear")
    await ann.run("character add", thing="Spear (emphasis)")
    await ann.run("gear equip", item="Pike")
    assert "Melee (Spear)" in (await ann.run("roll", what="melee")).words


async def test_one_tap_applies_the_cost_to_those_whom_it_names(party):
    gm, dice = party.gm, party.dice
    card = await gm.run("ask", test="acrobatics", tn=12, damage="2d6", condition="tired")
    assert "On a failure: 2d6 damage and Tired" in card.words
    dice.will_show(1, 2)
    await party.ann.tap(card, "Roll")
    only_mara = card.components
    dice.will_show(3, 2)
    await party.bob.tap(card, "Roll")
    await gm.tap_remembered(card, only_mara, "GM: apply to Mara")
    assert "40/40" in await party.ann.sheet()
    dice.will_show(9)
    await party.bob.tap(card, "Bram: Chaos")
    await party.restart()
    assert (await party.ann.tap(card, "GM: apply")).refused("Only a GM")
    before = card.components
    dice.will_show(3, 4)
    [paid] = (await gm.tap(card, "GM: apply to Mara")).after
    assert paid.words.startswith("Mara takes 7 damage")
    assert "Mara is Tired." in paid.words
    assert ("applied to Mara" in card.words, card.buttons) == (True, [])
    assert (await gm.tap_remembered(card, before, "GM: apply")).refused("Nobody")
    assert "33/40" in await party.ann.sheet()
    assert "40/40" in await party.bob.sheet()
    await gm.run("undo")
    assert "40/40" in await party.ann.sheet()


async def test_the_losers_of_an_opposed_test_pay_even_if_one_has_the_condition(party):
    await party.ann.run("condition add", name="Dazed")
    await party.gm.run("ask", test="athletics", against="1k1+900", condition="Dazed")
    card = party.public[-1]
    await party.gm.tap(card, "Roll for the rest")
    [paid] = (await party.gm.tap(card, "GM: apply to Mara, Bram")).after
    assert paid.words.startswith("Bram is Dazed.")
    assert "Mara is Dazed already." in paid.words


async def test_a_cost_is_checked_before_anyone_rolls(party):
    for options, reason in (
        ({"damage": "5"}, "can be failed"),
        ({"damage": "5", "tn": 50, "extended": True}, "can be failed"),
        ({"damage": "lots", "tn": 15}, "can't read"),
        ({"condition": "Frigthened", "tn": 15}, "Did you mean Frightened?"),
        ({"direct": True, "tn": 15}, "how much"),
    ):
        assert (await party.gm.run("ask", test="athletics", **options)).refused(reason)
