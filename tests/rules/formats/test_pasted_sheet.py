from random import Random

import pytest

from rules.character.adding import ItemDetails, read_additions
from rules.character.name_reader import NameReader, meaning_title
from rules.character.named_things import all_things
from rules.errors import RuleError
from rules.formats.pasted_sheet import SHEET_LIMIT, paste_sheet
from rules.model.traits import Attribute
from tests.support.game import PLAYER, Game

SHEETS = [
    pytest.param(
        """\
Name: Mara
Career: Thief
Family: Outcasts  History: Vagrants
Background: Criminal
Str 2, Dex 3, Int 2, Will 2
Skills: Stealth 3 (Ambush, Sneaking), Melee 2 (Sword), Sleight of Hand 2
Talents: Backstab
Merits: Iron Will
Flaws: Slow
Resources 2 (1 box), Reputation 1
Gear: short sword, leather armor, 2 daggers, lockpicks, 50 ft rope, lucky coin""",
        (
            "Mara",
            "2 3 2 2",
            {"stealth": 3, "melee": 2, "sleight-of-hand": 2},
            "Ambush, Sneaking, Sword",
            "Short Sword, Hardened Leather",
            [],
        ),
        id="labels",
    ),
    pytest.param(
        """\
Bram the Soldier, Str 4 Dex 2 Int 2 Wil 3 Melee 3 (Spear) Battle 2 Athletics 1 Talents: Weapon Specialization \
Gear: spear, shield, chainmail, torches x3 XP: 12""",
        ("Bram", "4 2 2 3", {"melee": 3, "battle": 2, "athletics": 1}, "Spear", "Spear, Small Shield, Chain Mail", []),
        id="one line",
    ),
    pytest.param(
        """\
# **Ilse Varn**
*Power 2 Wizard* | Nobility (Gentry) | Academic

| STR | DEX | INT | WIL |
|---|---|---|---|
| 1 | 2 | 4 | 3 |

**Health** 35/35  **Defense** 10
## Skills
- Spellcraft: 3 (Elementalism)
- Lore 2: History, Astrology
- Perception 1
## Spells
- Fireball (prepared)
- Mage Armor (prepared)
- Slow
- Magic Misile
## Equipment
- Staff
- Spellbook
- Backpack
- Healing potion x2
## Notes
Afraid of cats. Owes Bram 3 coins.""",
        (
            "Ilse Varn",
            "1 2 4 3",
            {"spellcraft": 3, "lore": 2, "observation": 1},
            "Elementalism, History, Astrology",
            "Quarterstaff",
            [],
        ),
        id="markdown",
    ),
    pytest.param(
        """\
TOR
Strength ●●●●○
Dexterity ●●○○○
Intelligence ●○○○○
Willpower ●●●○○
Melee........3   Axe
Survival.....1   Tracking, Hunting
Chaos 2 ■□
Weapon: Grandfather's axe (equipped)
Armor: hides
Experience: 35""",
        (
            "TOR",
            "4 2 1 3",
            {"melee": 3, "survival": 1},
            "Axe, Tracking, Hunting",
            "Grandfather's axe, Animal Hides",
            [],
        ),
        id="dots",
    ),
    pytest.param(
        """\
Hi all, here's my guy!
Name - Aldric Stonehand
Class - Paladin
Level - 3
Strength - 4
Dexterity - 2
Intelligence - 2
Willpower - 4
Skills - Melee 3 [Hammer], Command 2 [Persuasion], Etiquette 1
Talents - Smite, Lay on Hands, Aura of Courage
Stuff - warhammer, kite shield, scale armour, holy symbol, 10 days rations""",
        (
            "Aldric Stonehand",
            "4 2 2 4",
            {"melee": 3, "command": 2, "etiquette": 1},
            "Hammer, Persuasion",
            "Warhammer, Kite Shield, Scale Mail",
            ["Hi all", "here's my guy!"],
        ),
        id="dashes",
    ),
    pytest.param(
        """\
Wren is a Ranger from a Peasants family.
She has Strength 2, Dexterity 4, Intelligence 2 and Willpower 3.
She knows Survival 3 (Tracking) and Strike at Range 2 (Bow).
She carries a longbow, a quiver of arrows, a hunting knife and a bedroll.""",
        ("Wren", "2 4 2 3", {"survival": 3, "strike-at-range": 2}, "Tracking, Bow", "Longbow", []),
        id="prose",
    ),
    pytest.param(
        """\
```
NAME      Osk
CAREER    Barbarian
POWER     1
STR 4   DEX 2   INT 1   WIL 3
SKILLS
  Athletics 2   (Swimming)    6k4
  Melee     3   (Axe)         7k4
GEAR
  Greataxe (2k3, wt 2)
  Light armor +4 Def
  Rope (50 ft)
  3x Torch
```""",
        ("Osk", "4 2 1 3", {"athletics": 2, "melee": 3}, "Swimming, Axe", "Greataxe, Light Armor", []),
        id="columns",
    ),
    pytest.param(
        """\
Sister Ione / Cleric / Clergy / Religious
S2 D2 I3 W3
Spellcraft 2/Lore 2/Etiquette 1
Spells: Cure Wounds*, Consecrate*, Shout
Merit: Tonsured; Flaw: Zealot
Mace & chain shirt & buckler""",
        ("Sister Ione", "2 2 3 3", {"spellcraft": 2, "lore": 2, "etiquette": 1}, "", "Mace, Chain Shirt, Buckler", []),
        id="initials",
    ),
    pytest.param(
        """\
Skill\tRank\tEmphases
Melee\t2\tSword, Spear
Lore\t1\tHeraldry
Animal Handling\t2\tRiding
Attribute\tValue
Strength\t3
Dexterity\t2
Character\tSir Edmund
Item\tQty
Lance\t1
Horse\t1
Javelin\t3""",
        (
            "Sir Edmund",
            "3 2 2 2",
            {"melee": 2, "lore": 1, "animal-handling": 2},
            "Sword, Spear, Heraldry, Riding",
            "Lance",
            [],
        ),
        id="spreadsheet",
    ),
    pytest.param(
        """\
__**Hesper Quill**__ (she/her)
> Astrologer · Power 1 · Clergy
> Str: 1 / Dex: 2 / Int: 3 / Will: 3

__Skills__
Lore (Astrology, Mathematics) 2
Spellcraft (Divination) 2
Observation 1

__Talents__
Augury

__Spells__
Prepared: Guidance, Slow
Known: Haste

__Gear__
ritual knife; astrolabe; ink & parchment""",
        (
            "Hesper Quill",
            "1 2 3 3",
            {"lore": 2, "spellcraft": 2, "observation": 1},
            "Astrology, Mathematics, Divination",
            "Ritual Knife",
            ["(she/her)"],
        ),
        id="ranks last",
    ),
    pytest.param(
        """\
NAME: JUNIPER    CAREER: RANGER    POWER: 1
ATTRIBUTES
STRENGTH 2    INTELLIGENCE 2
DEXTERITY 3   WILLPOWER 2
SKILLS
SURVIVAL 2 (TRACKING)    STEALTH 1
STRIKE AT RANGE 2 (BOW)
WEAPONS
SHORTBOW 6K2
HANDAXE 4K1
ARMOR
LEATHER""",
        (
            "JUNIPER",
            "2 3 2 2",
            {"survival": 2, "stealth": 1, "strike-at-range": 2},
            "Tracking, Bow",
            "Shortbow, Hardened Leather",
            [],
        ),
        id="capitals",
    ),
    pytest.param(
        """\
[Name] Ash
[Career] Druid
[Stats] Str 2 Dex 2 Int 2 Will 3
[Skills] Survival 2 (Foraging), Spellcraft 2
[Spells] Barkskin (P), Shapeshift (P), Frenzy
[Items] Sickle, Potion of Might x2, Waterskin, Rations (5 days)
[Bio] Raised by wolves.""",
        ("Ash", "2 2 2 3", {"survival": 2, "spellcraft": 2}, "Foraging", "Sickle", []),
        id="brackets",
    ),
]


@pytest.mark.parametrize(("text", "expected"), SHEETS)
def test_a_sheet_is_read_in_any_style(game, text, expected):
    pasted = paste_sheet(game.scene, PLAYER, text)
    sheet = pasted.character
    attributes = " ".join(str(sheet.attributes[each]) for each in Attribute)
    equipped = ", ".join(item.name for item in sheet.gear if item.equipped)
    assert (sheet.name, attributes, sheet.skills, ", ".join(sheet.emphases), equipped, pasted.unread) == expected


def test_a_heading_settles_a_name_of_two_kinds(game):
    text = "Mara\nSpellcraft 1\nMerits: Iron Will\nFlaws: Slow\nSpells: Haste, Slow (prepared)\nLifestyle: Wealthy"
    sheet = paste_sheet(game.scene, PLAYER, text).character
    assert (sheet.merits, sheet.flaws, sheet.talents, sheet.lifestyle) == (["iron-will"], ["slow"], [], "wealthy")
    assert (sheet.spells, sheet.prepared) == (["haste", "slow"], ["slow"])


@pytest.mark.parametrize(
    ("text", "figures"),
    [("XP 35", (2, 35, 0)), ("Power 2, XP 5", (2, 30, 5)), ("XP: 4/34", (2, 34, 4)), ("Thief 3", (3, 60, 0))],
)
def test_power_and_xp_agree(game, text, figures):
    sheet = paste_sheet(game.scene, PLAYER, f"Mara\n{text}").character
    assert (sheet.power, sheet.earned, sheet.unspent) == figures


def test_what_the_rules_refuse_is_listed_and_the_rest_is_written(game):
    pasted = paste_sheet(game.scene, PLAYER, "Mara, Thief, Bard, Str 30, Dex 3, Dex 4, Int -1, Stealth")
    assert [text.split(" (")[0] for text in pasted.unread] == [
        "Bard",
        "Dex 4",
        "Stealth",
        "Strength 30",
    ]
    assert "Intelligence -1 → Intelligence 1, from 2" in pasted.guesses
    assert (pasted.character.career, list(pasted.character.attributes.values())) == ("thief", [2, 3, 1, 2])


def test_marks_decide_what_is_equipped_and_magic_items_work(game):
    text = "Mara\nGear: Longsword (stowed), Rapier, Brigandine, Chain Shirt (worn), Cloak of Defense (Power 2)"
    gear = paste_sheet(game.scene, PLAYER, text).character.gear
    assert [item.name for item in gear if item.equipped] == ["Rapier", "Chain Shirt", "Cloak of Defense"]
    assert gear[-1].magic.power == 2


def test_every_suggested_name_is_read_as_itself_without_a_question(game):
    catalogue = game.scene.catalogue
    reader = NameReader(catalogue)
    for thing in all_things(catalogue):
        [reading] = reader.read(thing.name)
        titles = [meaning_title(catalogue, each) for each in reading.options]
        assert (reading.sure, titles) == (True, [thing.title if thing.kind == "item" else thing.name])


def test_any_text_is_read_or_refused():
    random = Random(1)
    words = [word for sheet in SHEETS for word in sheet.values[0].split(" ")]
    words += [*"()[]:,|\n\t&-.*²٣", "0", "99999999", "x0", "boxes", "of", "Treasure:", "Experience:", "(worn)"]
    for _ in range(150):
        game, text = Game(), " ".join(random.choices(words, k=random.choice((1, 2, 4, 30))))
        try:
            paste_sheet(game.scene, PLAYER, text[:SHEET_LIMIT])
            assert all(each.options for each in read_additions(game.scene.catalogue, text, ItemDetails()))
        except RuleError:
            continue
