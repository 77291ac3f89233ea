import pytest


async def test_importing_over_a_dead_character_does_not_raise_them(table):
    await table.ann.adventurer("Mara")
    file = await (await table.ann.run("character export")).file()
    await table.ann.run("condition add", name="Cold")
    table.dice.will_show(9)
    await table.gm.tap((await table.ann.run("damage", amount="40")).after[0], "They die")
    await table.ann.run("character import", file=("m.toml", file), replace=True)
    assert (await table.ann.run("character switch", name="Mara")).refused("Only a GM")


@pytest.mark.parametrize("kind", ["character", "homebrew"])
async def test_a_file_of_a_later_format_is_named_as_one(table, kind):
    assert (await table.gm.run(f"{kind} import", file=("f.toml", b'format = 99\nname = "A"'))).refused("newer version")
