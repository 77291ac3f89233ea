"""What cards tell a newcomer, and what they spare them."""


async def test_a_caster_is_told_of_spells_that_are_not_prepared(table):
    ann = table.ann
    await ann.adventurer("Ilse", "Fireball", "Blink", Spellcraft=2)
    assert "prepared" not in await ann.sheet()
    await ann.run("character set", trait="Spellcraft", value=1)
    assert "1 of 2 spells prepared: see /spells" in await ann.sheet()
    assert "Set one aside" in (await ann.run("spells")).words
    await ann.run("battle", stance="focused")
    await table.gm.run("fight begin")
    assert "1 of 2 spells prepared" in (await ann.tap(table.tracker, "Cast")).words


async def test_a_maneuver_for_an_ally_offers_only_allies(table):
    ann = table.ann
    await ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    table.dice.will_show(9, 9, 1, 1)
    await ann.run("battle", stance="defensive")
    await table.bob.run("battle", stance="focused")
    table.dice.will_show(1, 1, 1, 1)
    await table.gm.run("fight add", name="Wolf", power=0)
    await table.gm.run("fight begin")
    for name in ("Parry", "Guard", "Help", "Shield Other"):
        menu = await ann.tap(table.tracker, "Maneuver")
        await ann.choose(menu, name)
        assert menu.options == ["Bram"]


async def test_a_rest_and_a_treatment_say_only_what_happened(table):
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    await table.bob.run("condition add", name="Cold")
    night = (await table.gm.run("rest", party=True)).words
    assert ("Healed" in night, "Rid of Cold" in night) == (False, True)
    await table.bob.run("damage", amount="5")
    assert "emphasis" not in (await table.ann.run("treat", who="Bram")).words


async def test_a_death_save_says_what_adds_to_it(table):
    await table.ann.adventurer("Mara")
    await table.ann.run("condition add", name="Cold")
    assert "d10, 1 condition +3" in (await table.ann.run("damage", amount="99")).words


async def test_switching_is_offered_only_to_someone_with_a_character(table):
    assert "switch" not in (await table.ann.run("sheet")).words
    await table.ann.adventurer("Wren")
    await table.ann.run("character retire")
    assert (await table.ann.run("sheet")).refused("/character switch name:Wren")
    assert "switch" not in (await table.bob.run("sheet")).words


async def test_the_price_of_chaos_is_explained_until_it_is_paid_or_xp_is_earned(table):
    ann, bob, hint = table.ann, table.bob, "Boxes raise your Chaos rank"
    await ann.adventurer("Mara")
    await bob.adventurer("Bram")
    call = await table.gm.run("ask", test="stealth", tn=40)
    await table.gm.tap(call, "Roll for the rest")
    assert call.words.count(hint) == 1
    roll = await ann.run("roll", what="stealth")
    assert hint in roll.words
    await ann.tap(roll, "Invoke Chaos")
    await table.gm.run("award", xp=10, who="Bram")
    for player in (ann, bob):
        assert hint not in (await player.run("roll", what="stealth")).words
