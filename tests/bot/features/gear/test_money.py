async def test_buying_shows_its_cost_then_rolls_then_charges_once(server):
    ann = server.ann
    await ann.adventurer("Mara", Resources=3)
    offer = await ann.run("buy", item="longsword")
    assert offer.refused("3k3 = Resources 3 against TN 15", "from rank 3 to rank 2 with 2 boxes")
    before = offer.components
    await server.restart()
    server.dice.will_show(6, 5, 3, 4)
    [roll] = (await ann.tap(offer, "Roll 3k3")).after
    assert (await ann.tap_remembered(offer, before, "Roll")).refused("has been answered")
    assert not any(label.startswith("Buy") for label in roll.buttons)
    await ann.tap(roll, "Invoke Chaos")
    before = roll.components
    await ann.tap(roll, "Buy")
    assert ("Bought: Longsword" in roll.words, "Resources falls to 2 ■■" in roll.words, roll.buttons) == (
        True,
        True,
        [],
    )
    assert (await ann.tap_remembered(roll, before, "Buy")).refused("done already")
    assert "Longsword · weight 1" in await ann.sheet("Gear")


async def test_cancelling_costs_nothing_and_wealth_needs_no_roll_but_still_a_box(server):
    ann = server.ann
    await ann.adventurer("Mara", Resources=4, **{"Resources boxes": 2})
    assert "Nothing changed" in (await ann.tap(await ann.run("buy", item="Tent"), "Cancel")).words
    [card] = (await ann.tap(await ann.run("buy", item="Tent"), "Go ahead")).after
    assert "Wealth 20 is above TN 15" in card.words
    assert "Resources 4 ■□□□" in await ann.sheet()


async def test_exceptional_gear_costs_a_rank_either_way(server):
    ann = server.ann
    await ann.adventurer("Mara", Resources=5, **{"Resources boxes": 5})
    server.dice.will_show(9, 9, 9, 9, 9, 1, 1, 1, 1)
    [roll] = (await ann.tap(await ann.run("buy", item="Lock Picks", quality="exceptional"), "Roll")).after
    await ann.tap(roll, "Buy")
    assert "Resources 4 ■■■■" in await ann.sheet()
    await ann.tap(await ann.run("buy", item="Rapier", quality="exceptional"), "Roll")
    assert "Resources 3 ■■■" in await ann.sheet()
    await ann.run("gear equip", item="lock picks")
    assert "Exceptional Lock Picks +1k0" in (await ann.run("roll", what="open locks")).words


async def test_reputation_and_treasure_before_and_reputation_after(table):
    ann = table.ann
    await ann.adventurer("Mara", Reputation=3)
    await table.gm.run("award", treasure=2)
    offer = await ann.run("buy", item="A small ship", tn=25)
    await ann.tap(offer, "Spend a Reputation rank")
    await ann.tap(offer, "Spend rank 2 Treasure")
    assert "Reputation falls to 2" in offer.words
    assert "Reputation 3" in await ann.sheet()
    table.dice.will_show(4, 4, 2)
    [roll] = (await ann.tap(offer, "Roll 3k3+10")).after
    before = roll.components
    await ann.tap(roll, "+5 · Reputation 2 → 1")
    assert (await ann.tap_remembered(roll, before, "+5")).refused("has been spent")
    assert (await ann.tap_remembered(roll, before, "Invoke Chaos")).refused("before Reputation")
    assert (roll.words.splitlines()[0], roll.buttons) == ("3k3+15 = 25", ["Buy · 1 box"])
    await ann.run("roll", what="stealth")
    await ann.tap(roll, "Buy")
    gear = await ann.sheet("Gear")
    assert ("A small ship" in gear, "Treasure" in gear) == (True, False)
    assert "3k3 = Reputation 1, Reputation spent +2k2" in (await ann.run("roll", what="reputation", spend=1)).words
    assert (await ann.run("roll", what="resources", spend=1)).refused("has 0 Reputation")


async def test_treasure_becomes_boxes_as_in_the_books_example(table):
    await table.ann.adventurer("Mara", Resources=2, **{"Resources boxes": 2})
    await table.gm.run("award", treasure=1)
    assert "Resources rises to 3 □□□" in (await table.ann.run("gear cash")).words
    assert (await table.ann.run("gear cash")).refused("no Treasure")


async def test_a_lifestyle_is_paid_for_or_lost(server):
    ann = server.ann
    await ann.adventurer("Mara", Resources=2)
    await ann.tap(await ann.run("buy", item="poor lifestyle"), "Go ahead")
    assert "Poor Lifestyle" in await ann.sheet("Gear")
    server.dice.will_show(2, 2)
    await ann.tap(await ann.run("buy", item="Wealthy"), "Roll")
    assert "Poor Lifestyle" in await ann.sheet("Gear")
    await ann.tap(await ann.run("buy", item="Poor"), "Roll")
    assert "Broke Lifestyle" in await ann.sheet("Gear")


async def test_finding_someone_and_their_reaction(server):
    ann = server.ann
    await ann.adventurer("Mara", "Nobility", "Military", Reputation=3, Chaos=2)
    offer = await ann.run("find", person="a fence", family="outcasts", background="military")
    assert offer.refused("against TN 20")
    server.dice.will_show(9, 8, 7, 70)
    [roll] = (await ann.tap(offer, "Roll")).after
    await ann.tap(roll, "Meet them")
    assert "Their Reaction is Friendly" in roll.words
    story = await ann.sheet("Story")
    assert "Status 15 · Glory 10" in story
    assert "Recognized at TN 15; aura read at TN 20" in story


async def test_a_threshold_can_sway_a_reaction(table):
    await table.ann.adventurer("Mara", Resources=5)
    table.dice.will_show(50)
    assert (await table.gm.run("generate reaction", who="Mara", sway="wealth harms")).refused("Disliked", "Wealth -25")


async def test_awards_reach_all_and_a_lost_rank_is_confirmed_first(table):
    gm = table.gm
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    assert (await table.ann.run("award", xp=10)).refused("Only a GM")
    assert (await gm.run("award", boxes=1)).refused("give both")
    assert (await gm.run("award", track="reputation", boxes=2)).words.count("rises to 2") == 2
    question = await gm.run("award", track="reputation", ranks=-1, who="bram")
    assert question.refused("Bram: rank 2 → rank 1")
    assert "Reputation 2" in await table.bob.sheet()
    await gm.tap(question, "Take it away")
    assert "Reputation 1" in await table.bob.sheet()
    assert "Reputation 2" in await table.ann.sheet()


async def test_gear_is_equipped_dropped_and_handed_over(server):
    ann = server.ann
    await ann.adventurer("Mara", "Chain Shirt", "Full Plate")
    await server.bob.adventurer("Bram")
    await ann.run("gear equip", item="chain shirt")
    assert "Defense = Dexterity 2 × 5, Chain Shirt +4" in await ann.sheet()
    assert "No benefit below Strength 5" in (await ann.run("gear equip", item="plate")).words
    assert "encumbered: Tired" in (await ann.run("character add", thing="Idol", weight=1, count=3)).words
    assert "Tired -1k0" in (await ann.run("roll", what="stealth")).words
    assert "Bram: Load 2 of 7" in (await ann.run("gear give", item="idol", to="Bram", count=2)).words
    assert "Load 2 of 7" in (await ann.run("gear drop", item="Full Plate")).words
    assert "Load 6 of 7" in (await ann.run("gear stow", item="Full Plate")).words
    assert (await server.bob.run("gear give", item="Idol", to="Bram", who="Mara")).refused("Only a GM")
    await ann.run("damage", amount="10")
    await ann.run("character set", trait="Strength", value=5)
    await ann.run("gear equip", item="plate")
    assert "Less damage reduction 10" in (await ann.run("damage", amount="12")).words
    assert "58/70" in await ann.sheet()


async def test_buying_reads_a_quality_in_the_name_and_queries_a_slip(server):
    await server.ann.adventurer("Mara")
    assert (await server.ann.run("buy", item="exceptional longsword")).refused("Exceptional Longsword", "TN 40")
    assert (await server.ann.run("buy", item="Longswrod")).buttons == ["Longsword", "Longswrod (plain gear)"]


async def test_a_purchase_warns_of_load_and_strength_and_history_names_it(server):
    ann = server.ann
    await ann.adventurer("Mara", "Tent", "Shovel", Resources=5)
    offer = await ann.run("buy", item="Full Plate")
    assert offer.refused("No benefit below Strength 5, and yours is 2", "load 9 of 7", "encumbered")
    [card] = (await ann.tap(offer, "Go ahead")).after
    assert "encumbered" in card.words
    assert "Mara bought Full Plate" in (await ann.run("history")).words


async def test_nothing_is_free_at_resources_0(table):
    ann = table.ann
    await ann.adventurer("Mara", Resources=0, Reputation=0)
    assert (await ann.run("buy", item="Tent", tn=1)).buttons == ["Cancel"]
    await table.gm.run("award", treasure=3)
    offer = await ann.run("buy", item="Tent")
    await ann.tap(offer, "Spend rank 3 Treasure")
    [roll] = (await ann.tap(offer, "Roll")).after
    await ann.tap(roll, "Buy")
    assert "Tent" in await ann.sheet("Gear")


async def test_two_successes_cannot_share_the_last_box(server):
    ann = server.ann
    await ann.adventurer("Mara", Resources=1)
    server.dice.will_show(9, 9)
    rolls = [(await ann.tap(await ann.run("buy", item=name, tn=8), "Roll")).after[0] for name in ("Tent", "Wig")]
    await ann.tap(rolls[0], "Buy")
    assert (await ann.tap(rolls[1], "Buy")).refused("no Resources left")


async def test_a_failed_lifestyle_falls_to_what_the_roll_affords_until_it_is_paid_for(server):
    ann = server.ann
    await ann.adventurer("Mara", "Wealthy (lifestyle)", Resources=3, Reputation=4)
    server.dice.will_show(1, 5, 5, 10, 9)
    [roll] = (await ann.tap(await ann.run("buy", item="Wealthy"), "Roll")).after
    assert "Falls to a Poor Lifestyle" in roll.words
    await ann.tap(roll, "Invoke Chaos")
    assert "Falls to a Comfortable Lifestyle" in roll.words
    assert "Comfortable Lifestyle" in await ann.sheet("Gear")
    for _ in range(3):
        await ann.tap(roll, "+5")
    await ann.tap(roll, "Buy")
    assert ("Bought: Wealthy Lifestyle" in roll.words, "Falls to a" in roll.words) == (True, False)


async def test_dropped_gear_is_carried_again_when_given_or_bought_but_a_horse_is_not(server):
    ann = server.ann
    await ann.adventurer("Mara", "2 Tents", "Horse", Resources=5)
    await server.bob.adventurer("Bram")
    await ann.run("gear drop", item="Tent")
    assert "Bram: Load 3 of 7" in (await ann.run("gear give", item="Tent", to="Bram")).words
    assert "Bram: Load 3 of 7" in (await ann.run("gear give", item="Horse", to="Bram")).words
    offer = await ann.run("buy", item="Tent")
    assert offer.refused("load 6 of 7")
    await ann.tap(offer, "Go ahead")
    assert "Load 6 of 7" in await ann.sheet("Gear")


async def test_setting_power_keeps_the_xp_earned_toward_the_next_and_says_so(server):
    await server.ann.adventurer("Mara", **{"Earned XP": 45})
    assert "Earned XP 45 → 75" in (await server.ann.run("character set", trait="Power", value=3)).words
    assert "Earned XP 75 → 45" in (await server.ann.run("character set", trait="Power", value=2)).words
