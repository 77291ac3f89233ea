"""A campaign's own entries."""

import pytest

from tests.support.table import Server

FILE = """
[talents."Storm Blade"]
summary = "Your hits *shock* @everyone."
effects = [{ kind = "trigger", on = "hit", do = [{ kind = "damage", amount = { value = "power", times = 3 } }] }]

[spells.frost-ray]
summary = "Cold."
tradition = "Elementalism"
type = "attack"
target = "other"
attack = { damage = "3k1" }

[items.sunblade]
summary = "It shines."
weapon = "hand"
power = 2
effects = [{ kind = "roll", to = "damage", flat = { value = "item-power" } }]

[monster_talents.thorns]
summary = "Whoever hits it takes 2."
effects = [{ kind = "trigger", on = "struck", do = [{ kind = "damage", amount = 2 }] }]
"""


async def upload(person, text):
    return await person.run("homebrew import", file=("homebrew.toml", text.encode() if isinstance(text, str) else text))


async def test_a_form_gives_a_merit_from_the_book_its_effect(table):
    await table.ann.adventurer("Mara", "Silent")
    assert (await table.ann.run("homebrew add", kind="merit")).refused("Only a GM")
    form = await table.gm.run("homebrew add", kind="merit")
    await table.gm.fill(form, "silent", "+1k0 on Stealth\n+2 defense", "")
    assert "3k2 =" in (await table.ann.run("roll", what="stealth")).words
    assert "Defense 12" in await table.ann.sheet()
    await table.gm.run("homebrew remove", name="Silent")
    assert "printed book" in await table.ann.sheet("Talents")


async def test_a_file_plays_and_round_trips_into_another_server(table, simcord_env, host):
    gm, ann = table.gm, table.ann
    assert "Homebrew saved" in (await upload(gm, FILE)).words
    await ann.adventurer("Mara", "Storm Blade", "Sunblade", "Frost Ray")
    await ann.run("gear equip", item="Sunblade")
    assert "\\*shock\\* @\u200beveryone" in (await ann.tap(await ann.run("sheet"), "Talents")).text
    await ann.run("battle", stance="focused")
    await gm.run("fight add", name="Briar", power=0, talents="Thorns", health=90)
    table.dice.will_show(9, 9)
    card = await ann.run("attack", target="Briar")
    await ann.tap(card, "Damage")
    assert all(part in card.words for part in ("Sunblade +2", "Briar takes 3 damage", "Mara takes 2 damage"))
    assert "Thorns" not in (await ann.run("homebrew list")).words
    exported = await (await gm.run("homebrew export")).file()
    other = Server(simcord_env, host, "Other")
    await other.seat_gm()
    assert "None yet" in (await other.gm.run("homebrew list")).words
    await upload(other.gm, exported)
    assert await (await other.gm.run("homebrew export")).file() == exported


async def test_removing_what_is_in_use_breaks_no_sheet(table):
    gm, ann = table.gm, table.ann
    await upload(gm, FILE)
    await ann.adventurer("Mara", "Storm Blade", "Sunblade", "Frost Ray", Spellcraft=1)
    for name in ("Storm Blade", "Sunblade", "Frost Ray"):
        await gm.run("homebrew remove", name=name)
    for page, name in (("Talents", "Storm Blade"), ("Spells", "Frost Ray"), ("Gear", "Sunblade")):
        words = await ann.sheet(page)
        assert (name in words, "no such homebrew" in words) == (True, True)
    assert (await ann.run("cast", name="Frost Ray")).private
    saved = await (await ann.run("character export")).file()
    await ann.run("character import", file=("mara.toml", saved), replace=True)
    await upload(gm, FILE)
    assert "shock" in await ann.sheet("Talents")
    assert "It shines" in await ann.sheet("Gear")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('on = "hit"', 'on = "hitt"', "Storm Blade (talent) is wrong at effects.1.on"),
        ("times = 3", "tims = 3", "Storm Blade (talent) is wrong at effects.1.do.1.amount.tims"),
        ('"Elementalism"', '"Elementalsm"', "Frost Ray (spell) is wrong at tradition: there is no tradition"),
        ('"3k1"', '"3d6"', "attack.damage: 3d6 is not a bonus"),
        ('"3k1"', '"60k1+60k1"', "at most 100 dice"),
        ('"3k1"', "2", "dice in quotes"),
        (
            'kind = "roll", to = "damage", flat = { value = "item-power" }',
            'kind = "stat", stat = "defense", add = "+2"',
            "effects.1.add",
        ),
        ('kind = "roll", ', "", "it needs a kind"),
        ('type = "attack"', "", "Frost Ray (spell) is wrong at type: it is missing"),
        ("power = 2", "power = 9", "Sunblade (item) is wrong at power"),
        ("[items.sunblade]", "[items.longsword]", "the name of one of the book's items"),
        ("[items.sunblade]", "[gear.sunblade]", "wrong at gear"),
        ('summary = "Cold."', f'summary = "{"x" * 201}"', "at most 200"),
        ('summary = "Cold."', "do = " + "[" * 30 + "]" * 30, "nested more than"),
        ('summary = "Cold."', "do = [" + '{ kind = "end" },' * 101 + "]", "can have 100 effects"),
    ],
)
async def test_a_bad_file_names_the_entry_and_field_and_changes_nothing(table, old, new, message):
    assert (await upload(table.gm, FILE.replace(old, new))).refused(message)
    assert "None yet" in (await table.gm.run("homebrew list")).words


async def test_triggers_that_would_feed_each_other_fire_once(table):
    echo = '{ kind = "trigger", on = "hurt", do = [{ kind = "damage", to = "self", amount = 1 }] }'
    await upload(table.gm, f"[talents.echo]\neffects = [{echo}]")
    await table.ann.adventurer("Mara", "Echo")
    await table.ann.run("damage", amount="5")
    assert "34/40" in await table.ann.sheet()


async def test_a_form_raises_an_attribute_unless_it_says_tests(table):
    await table.gm.fill(
        await table.gm.run("homebrew add", kind="talent"), "🐂" * 15, "+1 Strength; +2 on Willpower", ""
    )
    await table.ann.adventurer("Mara", "🐂" * 15)
    assert "Health ▰▰▰▰▰▰▰▰▰▰ 50/50" in await table.ann.sheet()
    assert "2k2+2 =" in (await table.ann.run("roll", what="willpower")).words


async def test_entries_name_each_other_and_a_lone_event_befalls_its_holder(table):
    ring = """
[items."Ring: of Frost"]
effects = [
  { kind = "spell", spell = "frost-ray" },
  { kind = "trigger", on = "battle", do = [{ kind = "heal", amount = 2 }] },
]
"""
    await upload(table.gm, FILE + ring)
    await table.ann.adventurer("Mara", "Ring: of Frost")
    await table.ann.run("gear equip", item="Ring: of Frost")
    await table.ann.run("damage", amount="5")
    saved = await (await table.ann.run("character export")).file()
    assert not (await table.ann.run("character import", file=("mara.toml", saved), replace=True)).private
    assert await table.ann.suggestions("cast", "name") == ["Frost Ray"]
    assert "Mara heals 2" in (await table.ann.run("battle", stance="focused")).after[0].words
    assert (await table.gm.run("homebrew remove", name="Frost Ray")).refused("Ring: of Frost (item) uses")


async def test_an_entry_with_a_summary_still_shows_its_bonuses(table):
    gm, bonuses = table.gm, "+1k0 on Stealth; +2 Defense; Affinity for Lore; +1 Strength; -5 on attacks"
    for kind, name in (("talent", "Silent"), ("item", "Cat Boots")):
        saved = await gm.fill(await gm.run("homebrew add", kind=kind), name, bonuses, "Like a cat.")
        for card in (saved, await table.ann.run("homebrew list"), await table.ann.run("rules", about=name)):
            assert card.refused("Like a cat.", bonuses)


async def test_replacing_an_entry_shows_what_it_was_and_can_be_undone(table):
    gm = table.gm
    first = await gm.fill(await gm.run("homebrew add", kind="talent"), "Silent", "+1k0 on Stealth", "")
    assert "replaced" not in first.words
    second = await gm.fill(await gm.run("homebrew add", kind="talent"), "silent", "+2 Defense", "")
    assert second.refused("replaced the earlier Silent", "+1k0 on Stealth")
    await gm.tap(second, "Undo")
    assert (await gm.run("homebrew list")).refused("+1k0 on Stealth")


async def test_the_form_for_an_item_promises_no_replacement(table):
    form = await table.gm.run("homebrew add", kind="item")
    assert "replaces" not in form.result.modal["components"][0]["label"]
