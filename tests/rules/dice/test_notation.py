from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.hints import example_text
from rules.content import load_catalogue
from rules.dice.notation import RollRequest, parse_pool
from rules.dice.pool import Pool
from rules.errors import RuleError


def read(text):
    return load_catalogue().parse_roll(text)


@pytest.mark.parametrize(
    "text",
    [
        "7k3", "7K3", " 7 k 3 ", "7k3.", "7k3. ", "7k3!", "７ｋ３", "7к3", "7\xa0k\xa03", "\u200b7k3\ufeff",
        "`7k3`", "“7k3”", "/roll 7k3", "what:7k3", "/roll what: 7k3", "7 keep 3", "07k03",
        "7k3\n", "+7k3", "٧k٣",
        "7d10k3", "7d10kh3", "7d10!k3", "7d10!!k3", "7d10e10k3", "7d10k3!!", "7d10kh3e10", "7d10 ie10 k3", "7d10xkh3",
        "7d10x10k3", "7d10 keep 3", "7D10 ! K3", "7d10e>9kh3", "7d10 keep highest 3",
    ],
)  # fmt: skip
def test_a_pool_as_people_type_it(text):
    assert read(text) == RollRequest(pool=Pool(7, 3))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 k 3 + 5", {"pool": Pool(7, 3, 5)}),
        ("7k3+1k1-5", {"pool": Pool(8, 4, -5)}),
        ("7k3 – 1k0 − 5", {"pool": Pool(6, 3, -5)}),
        ("7k3—5", {"pool": Pool(7, 3, -5)}),
        ("7k3 tn20", {"tn": 20}),
        ("7k3tn20", {"tn": 20}),
        ("7k3, TN: 20", {"tn": 20}),
        ("7k3 vs 20", {"tn": 20}),
        ("7k3 vs. TN 20", {"tn": 20}),
        ("7k3 (tn 20)", {"tn": 20}),
        ("7k3 order", {"order": True}),
        ("7k3 Order.", {"order": True}),
        ("7k3 order:True secret:True", {"order": True, "secret": True}),
        ("7k3 order tn20 climb", {"order": True, "tn": 20, "label": "climb"}),
        ("7k3 order # the retreat", {"order": True, "label": "the retreat"}),
        ("7k3 emphasis explode9 ×3", {"emphasis": True, "explode": 9, "times": 3}),
        ("7k3x3", {"times": 3}),
        ("7k3 secret", {"secret": True}),
        ("7k3 kick 2 guards", {"label": "kick 2 guards"}),
        ("7k3 order the retreat", {"label": "order the retreat"}),
        ("7k3 - climb the wall", {"label": "climb the wall"}),
        ("7k3 climb tn 20", {"tn": 20, "label": "climb"}),
        ("7k3 attack vs 20", {"tn": 20, "label": "attack"}),
        ("7k3 fight vs 2 guards", {"label": "fight vs 2 guards"}),
        ("7k3 vs the troll", {"label": "vs the troll"}),
        ("7k3 #tn20 +5 order", {"label": "tn20 +5 order"}),
        ("7k3 Замок — ½ off", {"label": "Замок — ½ off"}),
        ("7k3 plus 5 minus 1k0", {"pool": Pool(6, 3, 5)}),
        ("7k3 ➕5", {"pool": Pool(7, 3, 5)}),
        ("7k3 invoke order", {"order": True}),
        ("7k3 with Order climb", {"order": True, "label": "climb"}),
        ("7k3 climb order:True", {"order": True, "label": "climb"}),
        ("7k3 # trap secret:True", {"secret": True, "label": "trap"}),
        ("7k3 3x", {"times": 3}),
        ("7k3 against 20", {"tn": 20}),
        ("7k3 TN of 20", {"tn": 20}),
        ("7k3>20", {"tn": 20}),
        ("7k3 find the secret door", {"label": "find the secret door"}),
        ("7k3 +-5", {"pool": Pool(7, 3, -5)}),
        ("7d10!k3 + -1k1", {"pool": Pool(6, 2)}),
        ("7k3+5 t20", {"pool": Pool(7, 3, 5), "tn": 20}),
        ("7k3 T 20", {"tn": 20}),
        ("7k3 drop the rope", {"label": "drop the rope"}),
        ("7k3t20", {"tn": 20}),
        ("7k3 climb t20", {"tn": 20, "label": "climb"}),
        ("7d10!>9k3", {"explode": 9}),
        ("7k3 e9", {"explode": 9}),
        ("7d10!", {"pool": Pool(7, 7)}),
        ("7k3 with chaos", {"chaos": True}),
        ("7k3 chaos bolt", {"label": "chaos bolt"}),
        ("7k3 2nd try at door B2", {"label": "2nd try at door B2"}),
        ("7k3 xorn", {"label": "xorn"}),
    ],
)
def test_bonuses_keywords_and_labels(text, expected):
    assert read(text) == RollRequest(**{"pool": Pool(7, 3), **expected})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stealth", {"names": ["Stealth"]}),
        ("stealth+1k0 tn15", {"names": ["Stealth"], "pool": Pool(1, 0), "tn": 15}),
        ("stealth tn15", {"names": ["Stealth"], "tn": 15}),
        ("stealth x2", {"names": ["Stealth"], "times": 2}),
        ("stealth -5", {"names": ["Stealth"], "pool": Pool(0, 0, -5)}),
        ("Stealth (Sneaking)", {"names": ["Stealth", "Sneaking"]}),
        ("sleight-of-hand", {"names": ["Sleight of Hand"]}),
        ("remove and set traps", {"names": ["Remove & Set Traps"]}),
        ("rumor mongering", {"names": ["Rumor-mongering"]}),
        ("stealth past the guards", {"names": ["Stealth"], "label": "past the guards"}),
        ("stealth order", {"names": ["Stealth"], "order": True}),
        ("order", {"names": ["Order"]}),
        ("dex + stealth", {"names": ["Dexterity", "Stealth"]}),
        ("stealth+1k0 with int", {"names": ["Stealth", "Intelligence"], "pool": Pool(1, 0)}),
        ("stealth tn 20 - sneaking", {"names": ["Stealth", "Sneaking"], "tn": 20}),
        ("willpower resistance", {"names": ["Willpower"], "resist": True}),
        ("dex", {"names": ["Dexterity"]}),
        ("stealth with chaos", {"names": ["Stealth"], "chaos": True}),
        ("chaos stealth", {"names": ["Stealth"], "chaos": True}),
        ("order stealth", {"names": ["Stealth"], "order": True}),
        ("chaos", {"names": ["Chaos"]}),
        ("Perception tn15", {"names": ["Observation"], "tn": 15}),
        ("climb walls", {"names": ["Climb Walls"]}),
        ("athletics climb the rope", {"names": ["Athletics"], "label": "climb the rope"}),
        ("5d10x3", {"handfuls": [(5, 10)], "times": 3}),
        ("d100", {"handfuls": [(1, 100)]}),
        ("2D6 + 1", {"handfuls": [(2, 6)], "pool": Pool(0, 0, 1)}),
        ("d20-d4", {"handfuls": [(1, 20), (-1, 4)]}),
    ],
)
def test_names_and_plain_dice(text, expected):
    assert read(text) == RollRequest(**expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to roll"),
        ("# climb", "nothing to roll"),
        ("7k", "can't read “7k”"),
        ("k3", "can't read"),
        ("7", "can't read"),
        ("7k3k2", "can't read"),
        ("7.5k3", "can't read"),
        ("7k3.5", "can't read"),
        ("4d6k3", "only added up"),
        ("4d6!k3", "only added up"),
        ("2d6!", "only added up"),
        ("2d20kh1", "only added up"),
        ("7d10kl3", "only added up"),
        ("7d10!kl3", "only added up"),
        ("7d10!>5k3", "from 7 to 10"),
        ("4d6 drop lowest", "part of the roll"),
        ("5d10 exploding keep 3", "part of the roll"),
        ("7k3 r1", "part of the roll"),
        ("7k3 climb ro1", "part of the roll"),
        ("7k3 @20", "part of the roll"),
        ("7k3 --5", "part of the roll"),
        ("stealth 5d10!k3", "part of the roll"),
        ("d20 with advantage", "part of the roll"),
        ("2d6 with chaos", "not on plain dice"),
        ("percepton", "Did you mean Observation?"),
        ("0k0", "at least one die"),
        ("-7k3", "at least one die"),
        ("7k3+", "part of the roll"),
        ("7k3+5.5", "part of the roll"),
        ("7k3+5a", "part of the roll"),
        ("7k3+dex", "part of the roll"),
        ("7k3*2", "part of the roll"),
        ("7k3 20", "part of the roll"),
        ("7k3 6k2", "part of the roll"),
        ("7k3 tn20 +5", "part of the roll"),
        ("7k3 climb +5", "part of the roll"),
        ("stealth 5k3", "part of the roll"),
        ("7k3 tn", "whole number"),
        ("7k3 tn -5", "whole number"),
        ("7k3 tn20 vs 25", "two TNs"),
        ("7k3 secret door", "should the roll be hidden"),
        ("7k3 find the trap secret", "meant for the roll"),
        ("7k3 find the trap (secret)", "meant for the roll"),
        ("7k3 climb, order", "meant for the roll"),
        ("7k3 climb x3", "meant for the roll"),
        ("7k3 climb emphasis", "meant for the roll"),
        ("7k3 tired-1k0", "part of the roll"),
        ("7k3 climb - 5", "part of the roll"),
        ("7k3 vs 2 guards", "Is 2 a TN"),
        ("stealth who:Mara", "command's options"),
        ("attack 7k3", "dice come first"),
        ("7k3+1d6", "Plain dice"),
        ("2d6 explode9", "do not explode"),
        ("stelth", "Did you mean Stealth?"),
        ("9999999k9999999", "from 0 to 100"),
        ("7k3+9999", "from 0 to 1,000"),
        ("7k3 explode1", "from 7 to 10"),
        ("7k3 x11", "from 1 to 10"),
        ("7k3 x0", "from 1 to 10"),
        ("101d6", "from 1 to 100"),
        ("60d6 x2", "from 1 to 100"),
        ("d1", "from 2 to 1,000"),
        ("7k3 " + "a" * 6000, "at most 200 characters"),
    ],
)
def test_bad_input_names_its_cause_and_gives_examples_that_work(text, cause):
    with pytest.raises(RuleError) as refusal:
        read(text)
    assert cause in str(refusal.value)
    assert refusal.value.examples
    for example in map(example_text, refusal.value.examples):
        read(example)


@pytest.mark.parametrize("text", ["5", "2d6", "5k2 tn20", "melee", ""])
def test_a_battle_pool_must_be_a_pool(text):
    with pytest.raises(RuleError):
        parse_pool(text, "5k2")


PIECES = [
    "7k3",
    "d",
    "k",
    "10",
    "+",
    "-",
    " ",
    "#",
    "tn",
    "vs",
    "x",
    "order",
    "stealth",
    "(",
    ")",
    "é",
    "!",
    "5d10",
    "e",
    "²",
    "×",
    "İ",
    ".",
]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_a_roll_or_a_refusal(text):
    with suppress(RuleError):
        request = read(text)
        assert request.names or request.handfuls or request.pool.rolled or request.pool.kept


def test_other_games_words_stand_for_the_books_and_hide_none():
    book = load_catalogue()
    assert set(book.also_called) <= set(book.vocabulary.values())
    assert not book.other_words.keys() & book.vocabulary.keys()
    assert len(book.other_words) == sum(map(len, book.also_called.values()))
