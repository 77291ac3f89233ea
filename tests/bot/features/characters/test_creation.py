from io import BytesIO

import pytest
from PIL import Image

from rules.content import load_catalogue
from tests.support.table import Server


async def start(person, name="Mara", **options):
    [guide] = (await person.run("character new", name=name, **options)).after
    assert guide.private
    return guide


@pytest.mark.parametrize("career", [career.name for career in load_catalogue().careers.values()])
async def test_every_career_is_made_in_at_most_20_taps(server, career):
    ann, taps = server.ann, 0
    guide = await start(ann)

    async def through(button, *labels):
        nonlocal taps
        taps += 2
        await ann.pick(await ann.tap(guide, button), *labels)
        assert "⚠️" not in guide.words

    await through("Choose", career)
    while "Choose…" in guide.buttons:
        await through("Choose")
    await through("Merits", "Alert", "Tough")
    await through("Choose", "Clumsy")
    await through("Ranks", "Strength 3")
    sheet = (await ann.tap(guide, "Finish")).after[-1]
    assert taps + 1 <= 20
    assert not sheet.private
    assert f"{career} · Power 1" in sheet.words
    assert "XP 1 to spend, 0 earned" in sheet.words
    assert "to choose" not in sheet.words
    assert "Clumsy · Flaw" in await ann.sheet("Talents")
    assert "No gear" not in await ann.sheet("Gear")


async def test_a_draft_goes_back_and_survives_a_restart_and_play(server):
    ann = server.ann
    guide = await start(ann)
    form = await ann.tap(guide, "Choose")
    assert "+1 Battle, Lore, Spellcraft" in str(form.result.modal)
    await ann.pick(form, "Wizard", "Nobility")
    assert "Arcane Mark: An enemy that you cast at" in guide.words
    before = guide.components
    await ann.tap(guide, "Random")
    assert (await ann.tap_remembered(guide, before, "Random")).refused("has changed")
    await ann.tap(guide, "Back")
    assert guide.components[0]["components"][0] == before[0]["components"][0]
    await ann.run("damage", amount="7")
    assert "Wizard" not in await ann.sheet()

    await server.restart()
    resumed = await ann.run("advance")
    await ann.tap(resumed, "Guided creation")
    assert "Wizard · Nobility" in resumed.words
    await ann.tap(resumed, "Finish")
    assert (await ann.tap(guide, "Finish")).refused("Career")
    sheet = await ann.sheet()
    assert ("Wizard · Power 1" in sheet, "33/40" in sheet, "XP 1 to spend" in sheet) == (True, True, True)
    await ann.run("undo")
    assert "Wizard" not in await ann.sheet()


async def test_a_clash_within_a_form_loses_only_that_answer(server):
    ann = server.ann
    guide = await start(ann)
    await ann.pick(await ann.tap(guide, "Choose"), "Academic", "Education", "Knight")
    await ann.pick(await ann.tap(guide, "Choose"), "Lore", "Lore", "Iron Will")
    await ann.pick(await ann.tap(guide, "Choose"), "History", "Riddles", "History", "Warfare")
    assert "⚠️ Education: emphasis: History is no longer open" in guide.words
    assert "History, Riddles" in guide.words


async def test_quick_makes_a_whole_adventurer_at_any_starting_power(server):
    card = await server.ann.run("character quick", career="soldier", power=3)
    assert card.words.startswith("The Soldier\nSoldier · Power 3")
    assert "60 earned" in card.words
    assert "Power 1" in (await server.bob.run("character quick", name="Bram")).words
    assert (await server.bob.run_unchecked("character quick", power=6)).refused("from 1 to 5")


async def test_advancement_offers_what_is_legal_and_affordable_with_its_price(table):
    ann, gm = table.ann, table.gm
    await ann.adventurer("Mara", "Knight", "Iron Will (talent)", Battle=2, Melee=3)
    assert (await ann.run("advance")).buttons == ["Choose…"]
    await gm.run("award", xp=4)
    card = await ann.run("advance")
    assert "Spells…" not in card.buttons
    form = await ann.tap(card, "Ranks")
    assert {"Battle 3 (4 XP)", "Lore 1 (2 XP)"} <= set(form.offered)
    assert not any(label.startswith(("Melee", "Strength")) for label in form.offered)
    await ann.pick(form, "Battle 3", "Lore 1")
    assert "cost 6 XP, and Mara has 4" in card.words
    stale = await ann.tap(card, "Ranks")
    assert (await ann.pick(await ann.tap(card, "Ranks"), "Battle 3")).after[
        -1
    ].words == "Mara advances: Battle 3 (4 XP)"
    assert (await ann.pick(stale, "Battle 3")).refused("sheet changed")
    assert "Mara reaches Power 2" in (await gm.run("award", xp=26, who="mara")).words
    card = await ann.run("advance")
    await ann.pick(await ann.tap(card, "Choose"), "Undying Fortitude", "Evasive", "Sword")
    assert len((await ann.tap(card, "Emphases")).offered) == 123
    await ann.pick(await ann.tap(card, "Spells"), "Fireball", "Blink")
    assert "Fireball · Elementalism attack" in await ann.sheet("Spells")
    assert "Undying Fortitude" in await ann.sheet("Talents")
    assert "Battle 3 +1k0" in (await ann.run("battle", stance="evasive")).words
    await ann.run("character remove", thing="Battle 3")
    assert "Battle 3: stance" in (await ann.run("advance")).words


async def test_a_name_in_two_kinds_or_a_slip_is_never_guessed(server):
    await server.ann.adventurer("Mara")
    question = await server.ann.run("character add", thing="iron will")
    assert question.buttons == ["Iron Will (talent)", "Iron Will (merit)"]
    question = await server.ann.run("character add", thing="Sneeking")
    assert question.buttons == ["Sneaking (emphasis)", "Sneeking (plain gear)"]
    assert (await server.ann.run("character add", thing="stealth")).refused("/character set trait:Stealth")
    assert "Education (experience)" in (await server.ann.run("character add", thing="education")).words
    assert "gains Bram's IOU" in (await server.ann.run("character add", thing="Bram's IOU")).words


def picture(size, kind="PNG"):
    Image.new("RGB", size, "red").save(content := BytesIO(), kind)
    return "picture", content.getvalue()


async def test_a_portrait_is_shrunk_stored_and_undone(server):
    ann = server.ann
    await ann.adventurer("Mara")
    await ann.run("character portrait", image=picture((1200, 600), "JPEG"))
    assert (await ann.run("character portrait", image=("a.png", b"not a picture"))).refused("not a PNG")
    assert (await ann.run("character portrait", image=picture((6000, 5000)))).refused("too large to read")
    await ann.tap(await ann.run("character portrait"), "Remove it")
    assert (await ann.run("sheet")).handle.attachments == []
    await ann.run("undo")
    await server.restart()
    assert Image.open(BytesIO(await (await ann.run("sheet")).file())).size == (256, 128)


async def test_export_and_import_are_identical_in_another_server(server):
    ann = server.ann
    await ann.run("character quick", name="Mara", power=4)
    await ann.run("character portrait", image=picture((500, 500)))
    await ann.fill(await ann.run("character notes"), "# Owes *Bram*\n5 crowns")
    assert "# Owes *Bram*\n5 crowns" in await ann.sheet("Story")
    exported = await (await ann.run("character export")).file()
    there = Server(server.env, server.host, "Other").ann
    assert not (await there.run("character import", file=("mara.toml", exported))).private
    assert await (await there.run("character export")).file() == exported


async def test_an_import_overwrites_only_when_asked_and_a_wrong_one_changes_nothing(server):
    ann = server.ann
    await ann.adventurer("Mara")
    exported = await (await ann.run("character export")).file()
    edited = ("mara.toml", exported.replace(b"Stealth = 0", b"Stealth = 2"))
    assert (await ann.run("character import", file=edited)).refused("replace:True")
    assert (await server.bob.run("character import", file=edited, replace=True)).refused("already has a Mara")
    wrong = ("mara.toml", edited[1].replace(b"Lore = 0", b"Lore = 99"))
    assert (await ann.run("character import", file=wrong, replace=True)).refused("at skills", "Lore")
    assert (await ann.run("character import", file=("big.toml", b"#" * 1_001_000))).refused("at most 1,000 kB")
    assert "Stealth" not in await ann.sheet()
    await ann.run("character import", file=edited, replace=True)
    assert "Stealth 2" in await ann.sheet()
    await ann.run("undo")
    assert "Stealth" not in await ann.sheet()


async def test_a_character_can_be_given_away(server):
    await server.ann.adventurer("Mara")
    await server.bob.tap(await server.ann.run("character give", user=server.bob.actor), "Accept")
    assert "Mara" in (await server.bob.run("roll", what="stealth")).words
    assert (await server.ann.run("damage", amount="1", who="Mara")).refused("Only a GM")


async def test_every_page_of_the_fullest_sheet_fits(server):
    catalogue = load_catalogue()
    names = {
        "talents": [each.name for each in catalogue.talents.values()],
        "spells": [each.name for each in catalogue.spells.values()],
        "emphases": [name for skill in catalogue.skills.values() for name in skill.emphases],
        "conditions": [letter + "*" * 23 for letter in "abc"],
    }
    knife = 'weight = 9, weapon = "small", skill = "melee", quality = "exceptional"'
    gear = ", ".join(f'{{ name = "{n:*>40}", {knife}, equipped = {str(n < 2).lower()} }}' for n in range(100))
    text = "\n".join([
        f'format = 1\nname = "{"*" * 40}"\nnotes = "{"*" * 1500}"\ngear = [{gear}]',
        *(f"{key} = {value!r}" for key, value in names.items()),
        "[skills]", *(f"{key} = 10" for key in catalogue.skills),
    ])  # fmt: skip
    await server.ann.run("character import", file=("full.toml", text.encode()))
    card = await server.ann.run("sheet")
    for page in ("Skills", "Talents", "Spells", "Gear", "Story", "Main"):
        await server.ann.tap(card, page)
        while "More ▶" in card.buttons:
            await server.ann.tap(card, "More")
        assert page not in card.buttons
    assert "Battle · Evasive" in (await server.ann.run("battle", stance="evasive")).words


async def test_a_pick_depends_on_the_rank_or_power_that_earned_it(table):
    ann, gm = table.ann, table.gm
    await ann.adventurer("Mara", "Knight", "Iron Will (talent)", Spellcraft=2)
    await gm.run("award", xp=30)
    card = await ann.run("advance")
    await ann.pick(await ann.tap(card, "Choose"))
    assert "Rewind 2 acts" in (await gm.choose(await gm.run("undo"), "gets 30 XP")).buttons
    await ann.pick(await ann.tap(card, "Ranks"), "Spellcraft 3")
    await ann.pick(await ann.tap(card, "Choose"), "Fireball")
    assert (await ann.choose(await ann.run("undo", pick=True), "Spellcraft 3")).refused("later act depends")


async def test_creation_happens_once_and_never_drops_a_choice_unsaid(table):
    ann = table.ann
    guide = await start(ann)
    await ann.pick(await ann.tap(guide, "Choose"), "Wizard")
    while "Choose…" in guide.buttons:
        await ann.tap(guide, "Random")
    await table.gm.run("award", xp=30)
    await ann.run("character set", trait="Spellcraft", value=1)
    assert "Since the sheet changed" in (await ann.tap(guide, "Finish")).words
    await ann.tap(guide, "Finish")
    assert "Resources 1 □ · Wealth 5\nReputation 1" in await ann.sheet()
    await ann.run("character remove", thing="Wizard")
    assert "Guided creation" not in (await ann.run("advance")).buttons


async def test_the_guide_starts_at_a_higher_power_and_the_sheet_leads_to_advancing(server):
    ann = server.ann
    guide = await start(ann, power=3)
    await ann.pick(await ann.tap(guide, "Choose"), "Knight")
    while "Choose…" in guide.buttons:
        form = await ann.tap(guide, "Choose")
        await ann.pick(form, *(each for each in form.offered if each.startswith(("Resources +2", "Magic items: 2"))))
    await ann.tap(guide, "Finish as is")
    sheet = await ann.run("sheet")
    assert all(
        part in sheet.words for part in ("Knight · Power 3", "Resources 3", "Reputation 1", "70 to spend, 60 earned")
    )
    assert (await ann.sheet("Gear")).count("✨ Power 3") == 2
    assert "Mara has 70 XP to spend" in (await ann.tap(sheet, "Advance")).words
