SHEET = """Mara, Thief
Str 3, Dex 2
Melee 2 (Sword), Luck 4
Gear: sword, leather armor, shield, lucky coin"""


async def test_a_form_is_previewed_edited_and_written_as_one_act_with_gear_equipped(server):
    ann = server.ann
    preview = await ann.fill(await ann.run("character paste"), SHEET)
    assert preview.refused("Equipped: Longsword, Hardened Leather, Small Shield", "Luck 4", "Defense 16")
    assert not server.public
    form = await ann.tap(preview, "Edit the text")
    assert form.result.modal["components"][0]["component"]["value"] == SHEET
    await ann.fill(form, SHEET.replace("Luck", "Command"))
    assert "Not read" not in preview.words
    shown = preview.components
    await server.restart()
    await ann.tap(preview, "Make Mara")
    [sheet] = server.public
    assert ("Defense 16" in sheet.words, "Command 4" in sheet.words) == (True, True)
    assert (await ann.tap_remembered(preview, shown, "Make Mara")).refused("has been written")
    assert (await ann.tap_remembered(preview, shown, "Edit")).refused("has been written")
    await ann.run("undo")
    assert (await ann.run("character list")).refused("No characters")


async def test_a_confirmation_shows_the_new_state_if_it_would_do_something_else(server):
    ann = server.ann
    preview = await ann.run("character paste", text=" ".join(SHEET.split()))
    await ann.adventurer("Mara", "Tent")
    await ann.tap(preview, "Make Mara")
    assert preview.refused("I did nothing yet", "replaces the whole sheet")
    assert "Tent" in await ann.sheet("Gear")
    await ann.tap(preview, "Replace Mara")
    gear = await ann.sheet("Gear")
    assert ("Tent" in gear, "Longsword" in gear) == (False, True)


async def test_another_players_adventurer_is_never_replaced(server):
    await server.bob.adventurer("Mara")
    assert (await server.ann.run("character paste", text=SHEET)).buttons[0] == "Make Mara 2"


async def test_an_empty_form_is_refused(server):
    assert (await server.ann.fill(await server.ann.run("character paste"), " ")).refused("nothing to read")


async def test_a_sheet_without_a_name_is_for_a_new_and_empty_adventurer_only(server):
    await server.ann.adventurer("Tor")
    await server.ann.tap(await server.ann.run("character paste", text="Str 3, Melee 2"), "Replace Tor")
    assert (await server.ann.run("character paste", text="Str 4")).refused("I found no name")
