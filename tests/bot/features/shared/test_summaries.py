"""What cards and history say of an act is what happened, and to whom."""


async def test_an_award_names_those_who_get_it(table):
    for player, name in ((table.ann, "Mara"), (table.bob, "Bram"), (table.join("Cy"), "Wren")):
        await player.adventurer(name)
    assert "Mara and Bram each get 5 XP" in (await table.gm.run("award", xp=5, who="Mara, Bram")).words
    assert "Mara, Bram and Wren each get 1 XP" in (await table.gm.run("award", xp=1)).words


async def test_undo_says_what_was_healed_and_not_what_was_typed(table):
    await table.ann.adventurer("Mara")
    await table.ann.run("damage", amount="12")
    await table.ann.run("heal", amount="50")
    assert "Mara healed 12" in (await table.ann.run("undo")).words


async def test_the_partys_rest_names_whoever_had_rested(table):
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    await table.ann.run("rest")
    assert "Mara had this night's rest earlier" in (await table.gm.run("rest", party=True)).words
    assert "earlier" not in (await table.gm.run("rest", party=True)).words


async def test_a_groups_damage_is_credited_to_those_who_took_it(table):
    gm = table.gm
    await table.seat_gm()
    for player, name in ((table.ann, "Mara"), (table.bob, "Bram")):
        await player.adventurer(name)
        await player.run("battle", stance="focused", dice="1k1-50")
    await gm.run("fight add", name="Wolf", power=1, count=2, tests="1k1+5", damage="1k1", stance="focused", place=30)
    await gm.run("fight begin")
    table.dice.will_show(1, 9)
    attack = await gm.run("attack", target="Mara, Bram")
    table.dice.will_show(7)
    await gm.tap(attack, "Damage")
    history = (await gm.run("history")).words
    assert "attacked Mara and Bram" in history
    assert "Wolf 2 dealt 7 damage to Bram" in history
    assert "damage to Mara" not in history
