"""Generators, and keeping what they make."""

import re

import pytest

GENERATORS = (
    "person",
    "agent",
    "monster",
    "aberrant",
    "aspect",
    "goal",
    "asset",
    "reaction",
    "item",
    "emotion",
    "profession",
)


@pytest.mark.parametrize("kind", GENERATORS)
async def test_each_generator_is_the_gms_and_private(table, kind):
    assert (await table.ann.run(f"generate {kind}")).refused("Only a GM")
    results = [await table.gm.run(f"generate {kind}") for _ in range(12)]
    assert all(each.private for each in results)
    assert len({each.words for each in results}) > 5


async def test_any_table_can_be_rolled_and_a_house_one_says_so(table):
    table.dice.will_show(16)
    assert (await table.gm.run("generate table", name="flaw")).words.startswith("Slow")
    assert "From house tables" in (await table.gm.run("generate table", name="Obstacle")).words


async def test_results_are_kept_once(table):
    gm = table.gm
    await table.ann.adventurer("Mara")
    await gm.run("challenge new", name="Court")
    monster = await gm.run("generate monster", power=3)
    name, before = monster.words.splitlines()[0], monster.components
    await table.restart()
    await gm.tap(monster, "Into the bestiary")
    assert (await gm.tap_remembered(monster, before, "Into the bestiary")).refused("kept already")
    assert name in (await gm.run("fight bestiary")).words
    for kind, page in (("goal", None), ("asset", "Assets"), ("agent", "Agents")):
        result = await gm.run(f"generate {kind}")
        await gm.choose(result, "Court")
        sheet = await gm.run("challenge show")
        assert result.words.splitlines()[0] in (await gm.tap(sheet, page) if page else sheet).words
    item = await gm.run("generate item", power=3)
    await gm.choose(item, "Mara")
    assert "✨ Power 3" in await table.ann.sheet("Gear")


async def test_a_gm_writes_an_agent_and_makes_a_challenge_known(table):
    gm, ann = table.gm, table.ann
    sheet = await gm.run("challenge random", power=2)
    name = sheet.words.splitlines()[0]
    await gm.tap(sheet, "Agents")
    await gm.fill(await gm.tap(sheet, "Write one"), "Vex", ["4"], ["leader"], ["evasive"], [])
    assert re.search(r"Vex\nPower 4 · Leader( · [^·]+){4} · Evasive", sheet.words), "a talent for each rank of Power"
    await gm.tap(sheet, "Sheet")
    assert (await ann.run("challenge show")).refused("Only a GM")
    await gm.choose(sheet, "Name only")
    assert (await ann.run("challenge show")).words == name
    await gm.choose(sheet, "Public")
    await gm.tap(sheet, "Show the table")
    shown = table.public[-1].words
    assert ("Goal:" in shown, "Vex" in shown, "Power 4" in shown, "Portents" in shown) == (True, True, False, False)


async def test_a_gm_chooses_an_agents_talents_description_and_origin(table):
    gm = table.gm
    sheet = await gm.run("challenge new", name="Court")
    await gm.tap(sheet, "Agents")
    await gm.fill(await gm.tap(sheet, "Write one"), "Vex", ["1"], ["defender"], ["evasive"])

    async def describe(*values):
        return await gm.fill(await gm.choose_in(sheet, "Talents", "Vex"), *values)

    await describe("thorns,\nImmortal", "Wants the crown", ["undead"])
    assert "Power 1 · Undead · Defender · Thorns · Immortal · Evasive\nWants the crown" in sheet.words
    assert (await describe("Thornz of doom", "", [])).refused("monster talent")
    table.dice.will_show(50)
    await describe("Thorns", "", ["undead"])
    assert "Vex gains Dead Nerves" in sheet.words
    await describe("", "", [])
    assert "Power 1 · Defender · Evasive" in sheet.words


async def test_a_knights_extra_talents_stay_on_the_sheet(table):
    gm = table.gm
    sheet = await gm.run("challenge new", name="Court", power=2)
    for label in ("Assets", "Add"):
        await gm.tap(sheet, label)
    await gm.choose(sheet, "Order of Knights")
    await gm.tap(sheet, "Agents")
    await gm.fill(await gm.tap(sheet, "Write one"), "Vex", ["0"], ["defender"], ["evasive"], [])
    table.dice.will_show(1, 100)
    await gm.choose_in(sheet, "Into the fight", "Vex")
    assert "From an Asset: Challenge, Winnowing" in sheet.words
    assert "From an Asset: Challenge, Winnowing" in (await gm.tap(await gm.run("challenge show"), "Agents")).words
