"""Long lists and long cards reach Discord whole, and users' words stay words."""

import re

from bot.ui.overflow import split_card
from bot.ui.parts import Button, Card, Choice, Menu, Tap, menus
from bot.ui.text import text_length
from tests.support.components import walk

LINK = "[Free](https://x.example/a)"


async def test_a_party_of_thirty_is_corrected_on_both_pages_and_paid(table):
    for number in range(30):
        await table.join(f"Player {number}").run("character new", name=f"Hero {number:02}")
    gm = table.gm
    card = await gm.run("session end")
    assert "Hero 29" in card.words
    await gm.choose(card, *(f"Hero {number:02}" for number in range(1, 25)))
    await gm.tap(card, "Page 1 of 2")
    await gm.choose(card, *(f"Hero {number}" for number in range(25, 29)))
    await gm.tap(card, "Pay 28 adventurers")
    paid = {number: (await gm.run("advance", who=f"Hero {number:02}")).words for number in (0, 1, 28, 29)}
    assert [number for number, words in paid.items() if "has 10 XP" in words] == [1, 28]


async def test_every_spell_can_be_learned_however_many_there_are(table):
    entries = "".join(
        f'[spells.s{n}]\nname = "Zap {n}"\ntradition = "Elementalism"\ntype = "augment"\n' for n in range(150)
    )
    assert (await table.gm.run("homebrew import", file=("h.toml", entries.encode()))).refused("Homebrew saved")
    ann = table.ann
    await ann.adventurer("Mara", Spellcraft=2, **{"Unspent XP": 20})
    card = await ann.run("advance")
    forms = [await ann.tap(card, label) for label in card.buttons if label.startswith("Spells")]
    offered = [label for form in forms for label in form.offered]
    assert sum(label.startswith("Zap") for label in offered) == 150
    await ann.pick(forms[-1], forms[-1].offered[-1])
    assert "has 15 XP" in card.words


def test_a_long_card_is_split_and_loses_no_word_or_control():
    rows = [f"Line {number} " + "word " * 20 for number in range(100)]
    lists = menus("Choose", Tap.KEEP, (), [Choice(str(number), number) for number in range(600)])
    pages = split_card(Card(["\n".join(rows), *lists, [Button("Last", Tap.KEEP)]], private=True))
    texts = [[block for block in page.blocks if isinstance(block, str)] for page in pages]
    assert all(page.private for page in pages)
    assert all(sum(map(text_length, each)) <= 4000 for each in texts)
    assert re.findall(r"Line (\d+)", str(texts)) == [str(number) for number in range(100)]
    assert [block for page in pages for block in page.blocks if isinstance(block, Menu)] == lists
    assert "Last" in str(pages)


async def test_a_name_never_becomes_a_link(table):
    gm, ann = table.gm, table.ann
    entries = f"""
        [talents.t]
        name = "{LINK}"
        summary = "{LINK}"
        effects = [{{kind = "roll", flat = 1}}, {{kind = "stat", stat = "defense", add = 1}}]
        grants = [{{what = "rank", count = 1}}]
        [merits.m]
        name = "{LINK} m"
        [spells.s]
        name = "{LINK} s"
        tradition = "Elementalism"
        type = "augment"
        summary = "{LINK}"
        do = [{{kind = "apply", until = "removed", effects = [{{kind = "roll", flat = 1}}]}}]
    """
    assert (await gm.run("homebrew import", file=("h.toml", entries.encode()))).refused("Homebrew saved")
    await ann.adventurer(f"{LINK} c", LINK, f"{LINK} m", f"{LINK} s", Spellcraft=2)
    await gm.run("challenge new", name=LINK)
    for person, command, options in [
        (ann, "character add", {"thing": f"{LINK} i"}),
        (ann, "condition add", {"name": "[a](https://x.example)"}),
        (ann, "effect add", {"name": "[a](https://x.example)", "bonus": "+1"}),
        (ann, "macro save", {"name": LINK, "what": "3k2"}),
        (ann, "roll", {"what": f"stealth # {LINK}"}),
        (ann, "cast", {"name": f"{LINK} s", "target": f"{LINK} c"}),
        (ann, "rules", {"about": LINK}),
        (gm, "ask", {"test": f"stealth # {LINK}", "tn": 10}),
        (gm, "sign", {"sign": LINK}),
        (gm, "fight add", {"name": f"{LINK} e"}),
        (ann, "battle", {"stance": "focused", "dice": "1k1+900"}),
        (gm, "fight begin", {}),
        (ann, "attack", {"target": f"{LINK} e"}),
        (ann, "damage", {"amount": "5"}),
        (gm, "fight end", {}),
        *((gm, command, {}) for command in ("campaign party", "history", "homebrew list", "session recap", "undo")),
        *((ann, command, {}) for command in ("advance", "character list", "macro list", "spells")),
    ]:
        await person.run(command, **options)
    sheet, pages = await ann.run("sheet"), ("Skills", "Talents", "Spells", "Gear", "Story", "Main")
    texts = [(await ann.tap(sheet, page)).markdown for page in pages]
    texts += [message.markdown for person in (gm, ann) for message in person.sees()]
    outside_code = [line for text in texts for line in re.sub(r"`[^`\n]*`", "", text).splitlines()]
    assert not {line for line in outside_code if "https://" in line}


async def test_a_command_in_a_hint_can_be_clicked(table):
    assert "character new" in (await table.ann.run("sheet")).commands


async def test_a_form_never_has_the_same_id_twice(table):
    await table.ann.adventurer("Mara")
    forms = [await table.ann.run("character notes") for _ in range(2)]
    assert len({form.result.modal["custom_id"] for form in forms}) == 2


async def test_a_menu_that_can_be_left_empty_is_not_required(table):
    await table.ann.adventurer("Mara")
    [menu] = [each for each in walk((await table.gm.run("session end")).components) if "options" in each]
    assert (menu["min_values"], menu["required"]) == (0, False)
