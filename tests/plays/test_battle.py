async def test_three_rounds_against_a_boss_and_minions_with_a_restart_and_an_undo(table):
    gm, dice = table.gm, table.dice
    players = {"Mara": table.ann, "Bram": table.bob, "Wren": table.join("Cal"), "Osric": table.join("Dee")}
    for name, player in players.items():
        await player.adventurer(name, "Longsword", Strength=3, Willpower=3)
        await player.run("gear equip", item="Longsword")
    await gm.run("fight add", name="Boss", power=1, role="leader", battle="fixed")
    await gm.run("fight add", name="Rat", power=0, role="minion", battle="fixed")

    async def turn(person, target, hit, damage):
        dice.will_show(*hit, *damage)
        [card] = (await person.choose(await person.tap(table.tracker, "Attack"), target)).after
        await person.tap(card, "Damage")
        return card

    # The fixed results are 15 and 10. A hero hits with 3k3 and deals 6k2. The Boss has Defense 20 and Health 40.
    for number, results in enumerate(((6, 4, 2, 1), (1, 2, 4, 6), (6, 4, 2, 1)), 1):
        for player, face in zip(players.values(), results, strict=True):
            dice.will_show(face, face, face)
            await player.tap(table.tracker, "Focused")
        await gm.tap(table.tracker, "Begin")
        heroes = sorted(players, key=lambda name: -results[list(players).index(name)])
        # Once Bloodied, the Rats in round 2 and the Boss in round 3 are 5 slower.
        expected = {
            1: ["Mara", "Boss", "Bram", "Rat", "Wren", "Osric"],
            2: ["Osric", "Boss", "Wren", "Bram", "Rat", "Mara"],
            3: ["Mara", "Bram", "Boss", "Wren", "Osric"],
        }
        for name in expected[number]:
            assert f"Round {number} · {name} is up" in table.tracker.words
            if name == "Boss":
                card = await turn(gm, "Mara", [9, 9, 9, 1, 1, 1], [3, 3, 3, 1, 1])
            elif name == "Rat":
                card = await turn(gm, "Bram", [9, 9, 1, 1], [2, 2, 1, 1, 1])
            elif name in heroes[2:] and number < 3:
                card = await turn(players[name], "Rat", [5, 5, 5], [9, 9, 1, 1, 1, 1])
            else:
                card = await turn(players[name], "Boss", [7, 7, 7], [3, 2, 1, 1, 1, 1])
            if (number, name) == (2, "Boss"):
                await table.restart()
                [card] = (await gm.run("undo")).after
                dice.will_show(1, 1, 1, 1, 1)
                await gm.tap(card, "Damage")
            await players.get(name, gm).tap(card, "End turn")

    assert "Boss" in table.tracker.words
    assert (await gm.tap(table.tracker, "Enemies")).words.count("Health 0/40") == 2
    await gm.run("fight end")
    assert f"{60 - 9 - 3 - 9}/60" in await table.ann.sheet()
    assert f"{60 - 4 - 4}/60" in await table.bob.sheet()
