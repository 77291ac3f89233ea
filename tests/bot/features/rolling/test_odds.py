"""Odds, wherever they are shown. Expected values are counted by hand."""

import re

import pytest

from tests.support.components import walk


async def test_one_die_with_order_and_with_chaos(table):
    # 1k1 meets 8 on 8, 9 or 10. Order makes it a 5. Chaos gives a miss a second try: 0.3 + 0.7 * 0.3.
    card = await table.ann.run("odds", what="1k1", tn=8)
    assert card.refused("30.0% for TN 8", "mean 6.1", "With Order 0.0%", "Chaos on a miss 51.0%", "Near Impossible")
    assert re.search(r"20 +1.0% +0.0% +2.0%", card.words)
    assert (await card.file()).startswith(b"\x89PNG")
    [gallery] = (each for each in walk(card.components) if each["type"] == 12)
    assert "half from 3 to 8" in gallery["items"][0]["description"]


@pytest.mark.parametrize("text", ["1k1 vs 1k1", "1K1 VS. 1k1", "1k1vs1k1", "1k1 against 1 keep 1 # arm wrestling"])
async def test_the_resisting_side_wins_ties(table, text):
    # They tie with chance 0.09 / 0.99, and share the rest.
    assert (await table.ann.run("odds", what=text)).refused("45.5% to win", "Ties are 9.1%")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1k1 vs 8", "30.0% for TN 8"),
        ("1k1 vs tn 8", "30.0% for TN 8"),
        ("2d6 tn7", "58.3%"),
        ("1k1 vs 1k1 order", "50.0% to win"),
        ("2k2 order tn13", "30.0% for TN 13"),
        ("1k1 tn8 climb against the wind", "30.0%"),
        ("d20 vs d20", "47.5%"),
        ("1k1 emphasis tn8", "45.0%"),
        ("100d1000", "mean 50050.0"),
        ("7k3 tn5 vs 6k3", "no TN"),
        ("7k3 vs Nobody", "no character"),
    ],
)
async def test_other_ways_to_ask(table, text, expected):
    assert (await table.ann.run("odds", what=text)).refused(expected)


async def test_a_named_test_uses_the_sheet_and_its_threshold(table):
    await table.ann.adventurer("Mara", Dexterity=2, Stealth=3)
    await table.bob.adventurer("Bram", Intelligence=1)
    assert (await table.ann.run("odds", what="stealth", tn=14)).refused("100.0% for TN 14", "5k2", "Threshold 15")
    shared = await table.ann.run("odds", what="stealth vs Bram", share=True)
    assert not shared.private
    assert "Bram: Observation · 1k1" in shared.words
    assert (await table.ann.run("odds", what="3k2 vs Bram willpower")).refused("Bram: Willpower")


async def test_an_enemys_odds_are_the_gms(table):
    await table.ann.adventurer("Mara")
    await table.gm.run("fight add", name="Ogre", power=2)
    assert (await table.ann.run("odds", what="stealth vs Ogre")).refused("are the GM's")
    assert (await table.ann.run("odds", what="stealth", who="Ogre")).refused("Only a GM")
    assert (await table.ann.run("fight odds")).refused("for a GM")
    assert (await table.gm.run("odds", what="stealth vs Ogre", who="Mara", share=True)).refused("to win")


async def test_the_chaos_button_has_odds_only_against_what_is_seen(table):
    table.dice.will_show(3)
    assert "Invoke Chaos · 30%" in (await table.ann.run("roll", what="1k1", tn=8)).buttons
    await table.ann.adventurer("Mara", Strength=1, Dexterity=1)
    await table.ann.run("battle", stance="aggressive")
    await table.gm.run("fight add", name="Ogre", power=3)
    table.dice.will_show(1)
    attack = await table.ann.run("attack", target="Ogre")
    assert [label for label in attack.buttons if "Chaos" in label and "%" not in label]


async def test_a_call_tells_the_gm_its_odds(table):
    await table.ann.adventurer("Mara", Dexterity=1)
    [odds] = (await table.gm.run("ask", test="stealth", tn=8)).after
    assert odds.refused("Mara · 1k1 · 30.0%", "with Chaos 51.0%")


async def test_a_purchase_shows_its_odds_first(table):
    await table.ann.adventurer("Mara", Resources=1)
    prompt = await table.ann.run("buy", item="Rope", tn=8, weight=0)
    assert prompt.buttons[0] == "Roll 1k1 · 30.0%"


async def test_fight_odds(table):
    await table.ann.adventurer("Mara", Strength=1, Dexterity=1, Willpower=1)
    assert (await table.gm.run("fight odds")).refused("no fight")
    await table.gm.run("fight add", name="Troll", power=5, count=2)
    before = await table.host.rows()
    assert (await table.gm.tap(await table.gm.run("fight odds"), "Pair by pair")).refused(
        "Deadly", "and 1 alike", "to fall to one attack"
    )
    assert await table.host.rows() == before


async def test_the_three_work_in_private(table):
    ann = table.in_private(table.ann)
    assert "30.0%" in (await ann.run("odds", what="1k1 tn8")).words
    assert "Ten-dice rule" in (await ann.run("rules", about="too many dice")).words
    assert "= " in (await ann.run("roll", what="7k3")).words


async def test_stats_count_open_faces_and_say_what_is_unusual(table):
    ann = table.ann
    assert (await ann.run("stats")).refused("no open tests")
    for _ in range(2):
        table.dice.will_show(*[1] * 50)
        await ann.run("roll", what="5k2 x10")
    await ann.run("roll", what="5k2 secret")
    table.dice.will_show(7)
    await table.bob.run("roll", what="1k1")
    assert (await ann.run("stats")).refused("100 faces", "mean of 1.00", "20 totals", "That is unusual")
    assert (await ann.run("stats", player=table.bob.actor)).refused("1 face", "beat 65%", "too few")
    assert (await ann.run("stats", everyone=True)).refused("101 faces")


async def test_a_death_save_shows_its_odds(table):
    # With no conditions, 8 or more fails, which leaves seven faces of ten.
    await table.gm.run("campaign rulings", name="death_save", value="8")
    await table.ann.adventurer("Mara")
    table.dice.will_show(1)
    assert "70.0% to survive" in (await table.gm.run("damage", amount="99", who="Mara")).words
