import pytest


@pytest.fixture
async def ann(server):
    await server.ann.adventurer("Mara", Resources=5, Strength=3)
    return server.ann


async def answer(person, question, label):
    """Return the card with which the held command goes on."""
    return (await person.tap(question, label)).after[-1]


@pytest.mark.parametrize(
    ("typed", "button", "effect"),
    [
        ("sword", "Longsword", "Damage 6k2"),
        ("Spear", "Spear (hand weapon, Spear)", "Damage 6k2"),
        ("shield", "Small Shield", "+2 Defense"),
        ("Leather Armor", "Hardened Leather", "+4 Defense"),
    ],
)
async def test_a_common_word_is_settled_before_paying_and_then_works(ann, typed, button, effect):
    question = await ann.run("buy", item=typed)
    assert (question.buttons[0], question.buttons[-1]) == (button, f"{typed} (plain gear)")
    offer = await answer(ann, question, button)
    assert "Resources 5" in await ann.sheet()
    await ann.tap(offer, "Go ahead")
    assert effect in (await ann.run("gear equip", item=typed)).words


@pytest.mark.parametrize(
    ("typed", "gains"),
    [
        ("Stealth (Ambush)", "Ambush (emphasis)"),
        ("Lore: History", "History (emphasis)"),
        ("Stealth 3", "Stealth 3"),
        ("Sneaking, Ambush", "Sneaking (emphasis), Ambush (emphasis)"),
        ("Melee 2: Sword, Axe", "Melee 2, Sword (emphasis), Axe (emphasis)"),
        ("2 daggers, lockpicks", "Dagger ×2, Lock Picks"),
        ("Sling (item)", "Sling"),
        ("Frostbite (longsword)", "Frostbite"),
    ],
)
async def test_adding_reads_ranks_emphases_and_lists(ann, typed, gains):
    card = await ann.run("character add", thing=typed)
    assert f"gains {gains}." in card.words
    assert "plain gear" not in card.words


@pytest.mark.parametrize("typed", ["Stealth (Juggling)", "Lore: Dragons", "Luck 3", "Sneaking 2", "Stealth 11"])
async def test_what_looks_like_a_skill_never_becomes_gear(ann, typed):
    before = await ann.sheet("Gear")
    assert (await ann.run("character add", thing=typed)).refused()
    assert await ann.sheet("Gear") == before


async def test_each_doubt_in_a_list_is_asked_and_all_is_written_once(server, ann):
    first = await ann.run("character add", thing="Sword, Stealth 2, Slow")
    assert first.buttons == ["Longsword", "Short Sword", "Greatsword", "Sword (emphasis)"]
    second = await answer(ann, first, "Sword (emphasis)")
    shown = second.components
    await server.restart()
    assert "gains Sword (emphasis), Stealth 2, Slow (flaw)" in (await answer(ann, second, "Slow (flaw)")).words
    assert (await ann.tap_remembered(second, shown, "Slow (spell)")).refused("has been run")


async def test_an_answer_is_not_given_to_another_adventurer(ann):
    question = await ann.run("character add", thing="Sword")
    await ann.run("character new", name="Tor")
    assert (await answer(ann, question, "Longsword")).refused("For Tor")


async def test_plain_gear_says_so_and_a_spell_is_not_for_sale(ann):
    assert "changes no roll" in (await ann.run("character add", thing="Lucky Stone")).words
    assert "changes no roll" in (await ann.run("gear equip", item="lucky stone")).words
    assert (await ann.run("buy", item="A small ship")).refused("changes no roll")
    assert (await ann.run("buy", item="Fireball")).refused("Fireball (spell) is not gear")
    assert (await ann.run("buy", item="Slab", kind="tower shield")).refused("No benefit below Strength 5")


async def test_gear_is_found_by_its_sort(ann):
    await ann.run("character add", thing="Rapier, Brigandine, Dagger")
    assert "equips Rapier" in (await ann.run("gear equip", item="sword")).words
    assert "equips Brigandine" in (await ann.run("gear equip", item="armour")).words
    assert (await ann.run("gear stow", item="weapon")).refused("Rapier or Dagger")
