"""Every build makes an adventurer who is worth playing. The expected numbers are the book's."""

import pytest

from rules.character import creation, roster
from rules.content import load_catalogue
from rules.model.campaign import Campaign
from rules.modifiers.prepared import prepared_spells
from tests.rules.character.test_creation import CAREERS, check_legal
from tests.support.game import PLAYER, Game

SEEDS = 3
BOOK = load_catalogue()
BUILDS = [(career, key) for career in CAREERS for key in BOOK.builds[career]]
CASTERS = {"artificer", "astrologer", "bard", "cleric", "druid", "medium", "sorcerer", "wizard"}
KEY_ATTRIBUTES = {
    **{career: {"intelligence"} for career in CASTERS},
    **{career: {"strength"} for career in ("barbarian", "knight", "paladin")},
    **{career: {"dexterity"} for career in ("assassin", "ranger", "thief")},
    **{career: {"strength", "dexterity"} for career in ("mercenary", "soldier")},
}
ARMOR_STRENGTH = {"light": 2, "medium": 4, "heavy": 5}
SHIELD_STRENGTH = {"small": 2, "large": 3, "tower": 5}
WEAPON_EMPHASES = {
    *("Axe", "Flail", "Hammer", "Mace", "Polearm", "Spear", "Sword"),
    *("Blowgun", "Bow", "Crossbow", "Javelin", "Sling", "Thrown Weapons"),
}
TRADITION_NEEDED = {
    "mending-touch": "Enchantment",
    "clairsentience": "Divination",
    "veils": "Illusion",
    "gift-of-tongues": "Thaumaturgy",
    "earthcraft": "Transmutation",
    "death-pact": "Necromancy",
    "elemental-adept": "Elementalism",
    "specialist": "Conjuration",
}


def made(career, power, seed, build=None):
    scene = Game(f"{career} {build} {power} {seed}").scene
    character = roster.create(scene, PLAYER.id, "Mara", power)
    creation.make_at_random(scene, character, career, build)
    return scene, character


def check_ranks(character, build):
    key, second, *_ = sorted(character.attributes, key=character.attributes.get, reverse=True)
    assert key in KEY_ATTRIBUTES[character.career]
    assert character.attributes[key] >= 3
    assert character.attributes[key] > character.attributes[second]
    trained = {grant.skills[0] for grant in BOOK.careers[character.career].grants if grant.what == "rank"}
    if character.power > 1:
        trained |= set(build.skills)
        assert character.skills[build.skills[0]] >= 3
    assert trained <= set(character.skills)
    # An Officer of the Court can run out of Etiquette's five emphases, and must then take Command's.
    forced = {"command"} if "officer-of-the-court" in character.talents else set()
    assert {BOOK.skill_ids[name] for name in character.emphases} <= {*character.skills, *forced}


def check_spells(scene, character, build):
    prepared = prepared_spells(scene, character)
    slots = character.skills.get("spellcraft", 0) + ("spellbook" in character.talents)
    assert len(prepared) == min(slots, len(character.spells))
    if character.career in CASTERS or character.spells:
        assert build.spells[0] in prepared
        assert len(set(prepared) - set(build.spells)) <= 1
        assert sum(BOOK.spells[key].type == "armor" for key in prepared if key in build.spells) <= 1
    needed = {TRADITION_NEEDED[talent] for talent in character.talents if talent in TRADITION_NEEDED}
    assert needed <= {BOOK.spells[key].tradition for key in prepared}


def check_gear(character):
    worn = [item for item in character.gear if item.equipped]
    strength = character.attributes["strength"] + sum(
        item.magic.power for item in worn if item.magic for boon in item.magic.boons if boon.ability == "strength"
    )
    expert = "armor-expertise" in character.talents
    for item in character.gear:
        assert expert or strength >= max(ARMOR_STRENGTH.get(item.armor, 0), SHIELD_STRENGTH.get(item.shield, 0))
        assert item.equipped or item.consumable or not item.magic
    for slot in ("armor", "weapon", "shield"):
        assert sum(bool(getattr(item, slot)) for item in worn) == any(getattr(item, slot) for item in character.gear)
    assert WEAPON_EMPHASES & set(character.emphases) <= {item.emphasis for item in character.gear if item.weapon}
    assert sum(item.hands for item in worn) <= 2
    assert expert or sum(item.weight or 0 for item in character.gear if item.carried) <= 5 + strength
    if "spiritual-oath" in character.talents:
        assert not any(item.metal for item in worn if item.weapon or item.armor)
    if "armored-ease" in character.talents:
        assert {item.armor for item in worn} <= {None, "light"}
    if character.career not in CASTERS:
        assert all(item.skill in character.skills for item in worn if item.weapon)
        assert all(item.emphasis in (None, *character.emphases) for item in worn if item.weapon and not item.magic)


@pytest.mark.parametrize(("career", "key"), BUILDS)
def test_a_build_names_only_what_its_career_can_have(career, key):
    build, offered = BOOK.builds[career][key], BOOK.careers[career]
    assert set(build.talents) <= set(offered.talents)
    assert set(build.gear) <= {name for grant in offered.grants for name in grant.options}
    assert set(build.skills) <= set(BOOK.skills)
    assert set(build.emphases) <= set(BOOK.skill_ids)
    assert set(build.spells) <= set(BOOK.spells)
    assert not build.spells or BOOK.spells[build.spells[0]].type == "attack"


@pytest.mark.parametrize(("career", "key"), BUILDS)
def test_a_build_is_legal_and_coherent_at_every_starting_power(career, key):
    for power in range(1, 6):
        for seed in range(SEEDS):
            scene, character = made(career, power, seed, key)
            check_legal(BOOK, character, power)
            check_ranks(character, BOOK.builds[career][key])
            check_spells(scene, character, BOOK.builds[career][key])
            check_gear(character)


@pytest.mark.parametrize("career", CAREERS)
def test_adventurers_of_one_career_vary(career):
    party = [made(career, 1, seed)[1] for seed in range(20)]
    assert len({each.talents[0] for each in party}) >= 3
    assert len({each.background for each in party}) >= 4
    assert len({(*each.talents, *each.spells, *sorted(each.emphases)) for each in party}) >= 18


@pytest.mark.parametrize("xp", [0, 8, 200])
def test_any_house_amount_of_free_advance_stays_within_the_caps(game, xp):
    game.scene[Campaign].get_or_create(0).rulings.free_advance = xp
    character = roster.create(game.scene, PLAYER.id, "Mara")
    creation.make_at_random(game.scene, character, "wizard")
    assert 0 <= character.unspent <= xp
    assert max(*character.attributes.values(), *character.skills.values()) <= 3


def test_a_later_rank_of_spellcraft_prepares_one_more_spell():
    scene, character = made("sorcerer", 1, 0, "pyromancer")
    character.skills["spellcraft"] = 2
    assert prepared_spells(scene, character) == ["fireball", "stoneskin"]
