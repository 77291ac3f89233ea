from io import BytesIO
from zipfile import ZipFile

from bot.features.campaign.privacy_cards import CONFIRMATION

EDIT = "Edit what I wrote"
MISTYPED = ("Quiet", "+1k0 on Stelth\n+2 Defense", "Soft as a moth.")


def boxes(form):
    return [label["component"].get("value") for label in form.result.modal["components"]]


async def refused_talent(table):
    refusal = await table.gm.fill(await table.gm.run("homebrew add", kind="talent"), *MISTYPED)
    assert refusal.refused("Did you mean Stealth?")
    return refusal


async def is_stored(table):
    return any("Soft as a moth" in row for row in await table.host.rows())


async def test_a_refused_form_reopens_with_its_text_after_a_restart(table):
    refusal = await refused_talent(table)
    await table.restart()
    form = await table.gm.tap(refusal, EDIT)
    assert (form.result.modal["title"], *boxes(form)) == ("A new talent", *MISTYPED)
    again = await table.gm.fill(form, "Quiet", "+1k0 on Stelth", "")
    assert (await table.gm.tap(refusal, EDIT)).refused("only your latest")
    form = await table.gm.tap(again, EDIT)
    assert boxes(form) == ["Quiet", "+1k0 on Stelth", None]
    assert "Quiet" in (await table.gm.fill(form, "Quiet", "+1k0 on Stealth and Athletics", "")).words
    assert (await table.gm.tap(again, EDIT)).refused("sent again")


async def test_menus_keep_their_picks_even_if_the_bot_restarted_while_the_form_was_open(table):
    for restarts in (False, True):
        form = await table.gm.run("homebrew add", kind="spell")
        if restarts:
            await table.restart()
        refusal = await table.gm.fill(form, *MISTYPED, ["Illusion"], ["dweomer"])
        form = await table.gm.tap(refusal, EDIT)
        menus = [label["component"]["options"] for label in form.result.modal["components"][3:]]
        assert boxes(form)[:3] == [*MISTYPED]
        assert [each["value"] for menu in menus for each in menu if each["default"]] == ["Illusion", "dweomer"]
    await table.gm.fill(form, "Quiet", "Stealth +1k0", "", ["Illusion"], ["dweomer"])
    assert "Quiet" in (await table.gm.run("homebrew list")).words


async def test_the_text_is_only_its_authors_and_an_erasure_takes_it(table):
    gm, refusal = table.gm, await refused_talent(table)
    assert b"moth" not in await (await gm.run("campaign export")).file()
    privacy = await gm.run("privacy")
    own = ZipFile(BytesIO(await (await gm.tap(privacy, "Export")).file()))
    assert any(b"moth" in own.read(name) for name in own.namelist())
    assert (await gm.fill(await gm.tap(privacy, "Erase"), "yes")).buttons == []
    assert await is_stored(table)
    await gm.fill(await gm.tap(privacy, "Erase"), CONFIRMATION)
    assert not await is_stored(table)
    assert (await gm.tap(refusal, EDIT)).refused("no longer kept")
