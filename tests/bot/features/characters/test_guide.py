"""The guide starts from a build, and keeps what the player has chosen."""

import re

import pytest

from rules.content import load_catalogue
from tests.bot.features.characters.test_creation import start


async def begin(person, career, build=None, **options):
    guide = await start(person, **options)
    await person.pick(await person.tap(guide, "Choose"), career)
    if build:
        await person.choose(guide, f"Build: {build}")
    return guide


async def keep_until(person, guide, words):
    while words not in guide.words:
        await person.tap(guide, "Keep these")


@pytest.mark.parametrize("career", [career.name for career in load_catalogue().careers.values()])
async def test_keeping_every_suggestion_takes_at_most_12_taps(server, career):
    ann = server.ann
    guide, taps = await begin(ann, career), 4
    while "Keep these" in guide.buttons:
        await ann.tap(guide, "Keep these")
        taps += 1
        assert "⚠️" not in guide.words
    assert re.search(r"Finish adds (Strength|Dexterity|Intelligence) 3, .+ \(Merit\)", guide.words)
    sheet = (await ann.tap(guide, "Finish")).after[-1]
    assert taps + 1 <= 12
    assert "XP 1 to spend" in sheet.words
    assert "to choose" not in sheet.words


async def test_the_first_form_has_origins_ticked_and_leaves_the_career_to_the_player(server):
    guide = await start(server.ann)
    assert "Keep these" not in guide.buttons
    ticked = (await server.ann.tap(guide, "Choose")).ticked
    assert len(ticked) == 4
    assert all(label in guide.words for label in ticked)


async def test_each_form_opens_with_what_the_card_suggests_for_the_chosen_build(server):
    ann = server.ann
    guide = await begin(ann, "Soldier", "Sharpshooter")
    while "Choose…" in guide.buttons:
        form = await ann.tap(guide, "Choose")
        assert form.ticked
        assert all(label in guide.words.partition("Next")[2] for label in form.ticked)
        await ann.pick(form)
    assert (await ann.tap(guide, "Ranks")).ticked == ["Dexterity 3 (9 XP)"]
    await ann.tap(guide, "Finish")
    assert re.search("Longbow|Heavy Crossbow", await ann.sheet("Gear"))


async def test_back_keeps_the_answers_through_several_steps_and_a_restart(server):
    ann = server.ann
    guide = await start(ann)
    origins = ["Outcasts", "Serf", "Military", "Work", "Knight"]
    await ann.pick(await ann.tap(guide, "Choose"), *origins)
    await ann.pick(await ann.tap(guide, "Choose"), "Test of Mettle", "Whip")
    await ann.tap(guide, "Back")
    await ann.tap(guide, "Back")
    await server.restart()
    assert (await ann.tap(guide, "Choose")).ticked == origins
    await ann.tap(guide, "Keep these")
    assert {"Test of Mettle", "Whip"} <= set((await ann.tap(guide, "Choose")).ticked)
    await ann.tap(guide, "Finish")
    assert "Whip" in await ann.sheet("Gear")


async def test_another_career_after_back_drops_the_answers_that_no_longer_fit(server):
    ann = server.ann
    guide = await begin(ann, "Knight")
    await ann.tap(guide, "Keep these")
    await ann.tap(guide, "Back")
    await ann.tap(guide, "Back")
    await ann.pick(await ann.tap(guide, "Choose"), "Druid")
    await keep_until(ann, guide, "Free Advance")
    assert "⚠️" not in guide.words
    assert "Druid" in (await ann.tap(guide, "Finish")).after[-1].words


async def test_a_refused_purchase_reopens_as_it_was_and_finish_as_is_keeps_the_xp(server):
    ann = server.ann
    guide = await begin(ann, "Knight")
    await keep_until(ann, guide, "Free Advance")
    await ann.pick(await ann.tap(guide, "Ranks"), "Strength 3", "Willpower 3")
    assert "cost 18 XP" in guide.words
    assert (await ann.tap(guide, "Ranks")).ticked == ["Strength 3 (9 XP)", "Willpower 3 (9 XP)"]
    assert "XP 10 to spend" in (await ann.tap(guide, "Finish as is")).after[-1].words


async def test_spells_are_listed_by_whole_traditions_and_the_guide_asks_which_to_prepare(server):
    ann = server.ann
    guide = await begin(ann, "Sorcerer", "Pyromancer")
    await keep_until(ann, guide, "Sorcerer: spell")
    form = await ann.tap(guide, "Choose")
    menus = [
        label["component"]["options"] for label in form.result.modal["components"] if "across" in label["description"]
    ]
    traditions = [name for menu in menus for name in {re.search(r"\((\w+)", each["label"])[1] for each in menu}]
    assert sorted(traditions) == load_catalogue().traditions
    await keep_until(ann, guide, "Spells to prepare")
    form = await ann.tap(guide, "Choose")
    assert form.ticked == ["Fireball (Elementalism attack)"]
    await ann.pick(form, "Stoneskin")
    await ann.tap(guide, "Finish")
    assert "Stoneskin" in (await ann.run("spells")).words.partition("Fireball")[0]


async def test_the_guides_buttons_work_once(table):
    ann = table.ann
    guide = await begin(ann, "Thief", name="Wren")
    before = guide.components
    await ann.tap(guide, "Keep these")
    assert (await ann.tap_remembered(guide, before, "Keep these")).refused("has changed")
