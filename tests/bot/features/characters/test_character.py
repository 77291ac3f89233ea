from tests.support.table import Server


async def test_a_new_sheet_is_playable_at_once(server):
    card = await server.ann.run("character new", name="  Mara \n Voss ")
    assert card.words.startswith("Mara Voss joins the party")
    assert "40/40" in await server.ann.sheet()
    assert (await server.ann.run("roll", what="willpower")).words.startswith("2k2 = ")


async def test_set_changes_the_sheet_and_all_that_follows_from_it(server):
    await server.ann.adventurer("Mara", power=3, STR=4, **{"sleight of hand": 2, "resources": 3, "Resources boxes": 2})
    sheet = await server.ann.run("sheet")
    for line in ("Power 3", "60/60", "(Strength 4 + Willpower 2) × 10", "Sleight of Hand 2 · 4k2", "Resources 3 ■■□"):
        assert line in sheet.words
    assert sheet.private
    assert not (await server.ann.tap(sheet, "Show the table")).private


async def test_a_wrong_trait_or_value_says_what_would_work(server):
    await server.ann.adventurer("Mara")
    assert (await server.ann.run("character set", trait="Melle", value=1)).refused("Did you mean Melee?")
    assert (await server.ann.run("character set", trait="Melee", value=11)).refused("from 0 to 10")
    assert "cap of Power + 2" in (await server.ann.run("character set", trait="Melee", value=4)).words


async def test_emphases_are_added_and_removed(server):
    await server.ann.adventurer("Mara")
    await server.ann.run("character add", thing="sneaking")
    assert "Stealth (Sneaking)" in (await server.ann.run("roll", what="sneaking")).words
    assert await server.ann.suggestions("character remove", "thing") == ["Sneaking (emphasis)"]
    await server.ann.run("character remove", thing="Sneaking")
    assert "No Sneaking emphasis" in (await server.ann.run("roll", what="sneaking")).words


async def test_switching_retiring_renaming_and_listing(server):
    ann = server.ann
    await ann.adventurer("Zoë", Strength=3)
    await ann.adventurer("Wren")
    await ann.run("character switch", name="zoe")
    await ann.run("character retire", who="zoe")
    assert (await ann.run("sheet")).refused("no active character")
    assert f"Zoë · <@{ann.id}> · retired" in (await ann.run("character list")).words
    await ann.run("character switch", name="Zoë")
    await ann.run("character rename", name="Zed")
    assert "Strength 3" in (await ann.run("sheet", who="zed")).words
    assert (await ann.run("character new", name="WREN")).refused("already has a Wren")
    assert (await ann.run_unchecked("character new", name="n" * 41)).refused("at most 40")


async def test_a_long_list_has_pages(server):
    for number in range(21):
        await server.ann.run("character new", name=f"Hero {number}")
    page = await server.ann.run("character list")
    await server.ann.tap(page, "More")
    assert "Page 2 of 2" in page.words
    assert page.words.count("Hero") == 1


async def test_only_its_player_or_a_gm_changes_a_sheet(table):
    await table.ann.adventurer("Mara")
    for command, options in (
        ("character set", {"trait": "Strength", "value": 1}),
        ("character retire", {}),
        ("damage", {"amount": "5"}),
        ("condition add", {"name": "Cold"}),
    ):
        assert (await table.bob.run(command, who="Mara", **options)).refused("Only a GM")
        assert not (await table.gm.run(command, who="Mara", **options)).private


async def test_no_server_sees_anothers_state(table):
    await table.ann.adventurer("Mara")
    await table.gm.run("challenge new", name="Court")
    other = Server(table.env, table.host, "Other")
    ann, gm = other.join("", table.ann.actor.user), other.join("", table.gm.actor.user)
    assert (await ann.run("sheet", who="Mara")).refused("no character called")
    assert await ann.suggestions("sheet", "who") == []
    assert (await gm.run("challenge show")).refused("no GM yet")


async def test_damage_and_healing(server):
    ann = server.ann
    await ann.adventurer("Mara")
    await ann.run("condition add", name="Cold")
    assert "20/40 · Bloodied" in (await ann.run("damage", amount="20")).words
    assert "Bloodied -5 (house)" in (await ann.run("battle", stance="focused")).words
    server.dice.will_show(7)
    assert "Death save 7+3: survives" in (await ann.run("damage", amount="99")).words
    server.dice.will_show(6, 3)
    assert "6/40" in (await ann.run("heal", amount="2k1")).words
    for amount in ("-5", "0", "lots", "1.5"):
        assert (await ann.run("damage", amount=amount)).refused("Try /damage")
    assert "Health 6/40" in server.tracker.words


async def test_conditions_come_and_go(server):
    ann = server.ann
    await ann.adventurer("Mara")
    await ann.run("condition add", name="tired")
    assert "Tired + Cold: -1k1 on tests" in (await ann.run("condition add", name="cold")).words
    assert (await ann.run("condition add", name="TIRED")).refused("already")
    assert (await ann.run("condition add", name="suprised")).refused("Did you mean Surprised?")
    assert (await ann.run("condition add", name="bloodied")).refused("by itself")
    assert (await ann.run("condition remove", name="Tierd")).refused("Did you mean Tired?")
    await ann.run("condition remove", name="Tired")
    assert await ann.suggestions("condition remove", "name") == ["Cold"]
