"""/morashtar, as a player reaches it."""

ROLL = {"level": 31, "aces": 2, "successes": 5, "total": 37}


async def test_a_power(server):
    run = server.ann.run
    card = (await run("morashtar power", **ROLL, outcome="crit", effect="Bypass immunity")).words
    parts = (
        "Long Term, up to 5 years",
        "Stamina -7",
        "Stamina is rounded up",
        "Targets 3",
        "Permanency yes",
        "163%",
        "no Weaver backlash",
    )
    assert [each for each in parts if each not in card] == []
    botch = (await run("morashtar power", **ROLL, outcome="botch", effect="Fire")).words
    assert ("double damage" in botch, "The power fails" in botch, "turns" in botch) == (True, True, False)
    assert (await server.ann.run_unchecked("morashtar power", **ROLL | {"level": 41})).refused("from 1 to 40")
    assert (await run("morashtar power", **ROLL, value=3)).refused("which effect")


async def test_a_chance_roll(server):
    for face, outcome in ((4, "It happens"), (5, "It does not happen")):
        server.dice.will_show(face)
        assert outcome in (await server.ann.run("morashtar chance", chance=4, die="d6")).words
    for die, chance, limits in (("d6", 6, "1 to 5"), ("d20", 20, "1 to 19"), ("d100", 0, "1 to 99")):
        assert (await server.ann.run_unchecked("morashtar chance", chance=chance, die=die)).refused(limits)


async def test_looking_up(server):
    ann = server.in_private(server.ann)
    assert "Willpower against Charisma" in (await ann.run("morashtar resist", kind="Presence")).words
    assert (await ann.run("morashtar spec", name="weever")).words.startswith("Weaver Penalties")
    assert "no spec like" in (await ann.run("morashtar spec", name="Gothtyrdan")).words
