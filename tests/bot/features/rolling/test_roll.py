import pytest


async def test_a_roll_needs_no_set_up_and_shows_every_die(server):
    server.dice.will_show(3, 10, 9, 1, 8, 6, 2, 4)
    card = await server.ann.run("roll", what="7k3")
    assert not card.private
    assert card.words.splitlines() == ["7k3 = 31", "Ann", "10+4 · 9 · 8", "Dropped 6 · 3 · 2 · 1"]


@pytest.mark.parametrize(("tn", "verdict"), [(10, "Success by 2"), (12, "Success exactly"), (15, "Failure by 3")])
async def test_a_tn_gives_the_margin(server, tn, verdict):
    server.dice.will_show(5, 7)
    assert f"{verdict} · TN {tn}" in (await server.ann.run("roll", what="2k2", tn=tn)).words


async def test_the_ten_dice_rule_is_shown_when_it_applies(server):
    card = await server.ann.run("roll", what="14k2")
    assert card.words.startswith("10k4 = ")
    assert "Ten-dice rule: 14k2 becomes 10k4" in card.words
    assert "Ten-dice" not in (await server.ann.run("roll", what="10k4")).words


async def test_plain_dice_neither_explode_nor_offer_chaos(server):
    server.dice.will_show(10, 4)
    card = await server.ann.run("roll", what="2d10+1")
    assert (card.words.splitlines()[0], card.buttons) == ("2d10+1 = 15", [])
    assert (await server.ann.run("roll", what="d10", order=True)).refused("not on plain dice")


async def test_a_named_roll_shows_its_working_and_a_typed_one_what_it_left_out(server):
    await server.ann.adventurer("Mara", Dexterity=3, Stealth=2)
    await server.ann.run("condition add", name="tired")
    assert "4k3 = Dexterity 3 + Stealth 2, Tired -1k0" in (await server.ann.run("roll", what="Stealth")).words
    typed = await server.ann.run("roll", what="5k3")
    assert typed.words.startswith("5k3 = ")
    assert "Not applied to a typed pool: Tired" in typed.words
    assert (await server.bob.run("roll", what="stealth")).refused("needs a sheet", "/character new")


async def test_chaos_shows_its_price_marks_a_box_and_works_once(server):
    ann = server.ann
    await ann.adventurer("Mara", Chaos=1, **{"Chaos boxes": 1})
    server.dice.will_show(9, 3, 2, 8)
    card = await ann.run("roll", what="3k2 tn15")
    before = card.components
    assert "Invoke Chaos · 50% · 1 box → rank 2" in card.buttons
    assert (await server.bob.tap(card, "Invoke Chaos")).refused("Only its player or a GM")
    await ann.tap(card, "Invoke Chaos")
    assert card.words.startswith("3k2 = 17")
    assert "Success by 2" in card.words
    assert card.buttons == []
    assert (await ann.tap_remembered(card, before, "Invoke Chaos")).refused("once a test")
    assert "Chaos 2 □□" in (await ann.run("sheet")).words


async def test_chaos_without_a_sheet_marks_nothing_and_can_take_a_chosen_die(server):
    server.dice.will_show(9, 3, 2, 1)
    card = await server.ann.run("roll", what="3k2")
    assert "Invoke Chaos" in card.buttons
    await server.ann.tap(card, "Pick die")
    await server.ann.choose(card, "Reroll the 9")
    assert card.words.splitlines() == ["3k2 = 4", "Ann", "1 (Chaos, was 9) · 3", "Dropped 2"]


async def test_chaos_marks_whoever_rolled_even_after_a_switch(server):
    await server.ann.adventurer("Mara")
    card = await server.ann.run("roll", what="3k2")
    await server.ann.adventurer("Wren")
    await server.ann.tap(card, "Invoke Chaos")
    assert "Mara: Chaos rises to 1" in card.words
    assert "Chaos 0" in (await server.ann.run("sheet")).words


async def test_order_marks_its_box_and_offers_no_chaos(server):
    await server.ann.adventurer("Mara")
    server.dice.will_show(9, 8)
    card = await server.ann.run("roll", what="3k2", order=True)
    assert (card.words.splitlines()[0], card.buttons) == ("3k2 = 14", [])
    assert "Order rises to 1" in card.words


async def test_a_leftover_emphasis_reroll_is_a_button_that_works_once(server):
    server.dice.will_show(7, 2, 6)
    card = await server.ann.run("roll", what="2k2 emphasis")
    before = card.components
    await server.ann.tap(card, "Emphasis: reroll the 2")
    assert card.words.startswith("2k2 = 13")
    assert (await server.ann.tap_remembered(card, before, "Emphasis")).refused("has been used")


async def test_an_old_roll_is_settled(server):
    old = await server.ann.run("roll", what="3k2")
    await server.ann.run("roll", what="3k2")
    assert (await server.ann.tap(old, "Invoke Chaos")).refused("settled")


async def test_a_secret_roll_reaches_its_roller_and_the_gm_alone(table):
    table.dice.will_show(9, 8)
    card = await table.ann.run("roll", what="2k2 # pick the lock", secret=True)
    [stub] = [message for message in table.bob.sees() if "Ann" in message.text]
    assert (card.private, stub.words) == (True, "Ann rolls in secret.")
    assert stub.stored.interaction_metadata is None
    assert (await table.bob.tap(stub, "Look")).refused("secret")
    assert (await table.gm.tap(stub, "Look")).refused("2k2 = 17", "pick the lock")


async def test_a_gms_secret_roll_for_a_character_leaves_no_trace(table):
    await table.ann.adventurer("Mara")
    own = await table.ann.run("roll", what="3k2")
    seen = len(table.ann.sees())
    assert (await table.gm.run("roll", what="observation secret", who="mara")).private
    assert len(table.ann.sees()) == seen
    await table.ann.tap(own, "Invoke Chaos")
    assert "Chaos, was" in own.words


async def test_only_a_gm_rolls_for_someone_else(table):
    await table.ann.adventurer("Mara")
    assert (await table.bob.run("roll", what="willpower", who="Mara")).refused("Only a GM")
    assert "Mara · Willpower" in (await table.gm.run("roll", what="willpower", who="Mara")).words


@pytest.mark.parametrize("what", ["banana", "9999999k9999999", "7k3 explode1", "7k3 " + "x" * 5000, "7k3 " + "*" * 190])
async def test_bad_input_is_refused_in_private_with_an_example_and_changes_nothing(server, what):
    assert (await server.ann.run_unchecked("roll", what=what)).refused("Try /roll")
    assert (await server.ann.run("undo")).refused("nothing to undo")


async def test_rolls_in_private_messages_use_a_sheet_of_the_users_own(server):
    await server.ann.adventurer("Mara")
    alone = server.in_private(server.ann)
    assert (await alone.run("roll", what="stealth")).refused("needs a sheet")
    await alone.adventurer("Solo")
    card = await alone.run("roll", what="stealth")
    await alone.tap(card, "Invoke Chaos")
    assert "Solo: Chaos rises to 1" in card.words


async def test_autocomplete_offers_what_was_typed_first(server):
    await server.ann.adventurer("Mara")
    assert await server.ann.suggestions("roll", "what", "7k3 tn20") == ["7k3 tn20"]
    assert (await server.ann.suggestions("roll", "what", "stea")) == ["Stealth [2k2]"]
    assert len(await server.ann.suggestions("roll", "what")) == 25


async def test_whatever_is_suggested_can_be_rolled(server):
    ann = server.ann
    await ann.adventurer("Mara")
    assert await ann.suggestions("roll", "what", "perception") == ["Observation [2k2]"]
    for typed in ("ste", "perc", "7k", "stealth+1", "stealth melee", "dex", "4d6k3"):
        for offered in await ann.suggestions("roll", "what", typed):
            assert not (await ann.run("roll", what=offered)).private, offered
    assert await server.bob.suggestions("roll", "what", "stealth") == []


async def test_chaos_in_a_roll_is_the_button_and_not_the_attribute(server):
    await server.ann.adventurer("Mara")
    card = await server.ann.run("roll", what="stealth with chaos")
    assert "Dexterity 2 + Stealth 0" in card.words
    assert card.button("Invoke Chaos")
    assert (await server.ann.run("roll", what="stealth with chaos", order=True)).refused("never both")
    assert (await server.ann.run("roll", what="stealth with reputation")).refused("do not make one test")


async def test_a_tn_that_is_given_replaces_a_macros_own(server):
    ann = server.ann
    await ann.run("macro save", name="Sneak", what="5k3 tn20")
    assert "TN 20" in (await ann.run("roll", what="Sneak")).words
    assert "TN 25" in (await ann.run("roll", what="Sneak", tn=25)).words
    assert "TN 25" in (await ann.run("roll", what="Sneak tn:25")).words
    assert "TN 25" in (await ann.run("odds", what="Sneak", tn=25)).words
    assert (await ann.run("roll", what="Sneak tn30", tn=25)).refused("two TNs")


async def test_the_start_of_a_name_is_suggested_before_a_like_spelling(server):
    await server.ann.adventurer("Mara")
    assert (await server.ann.run("roll", what="ste")).refused("Did you mean Stealth?")
