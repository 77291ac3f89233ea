"""When a magic item works: worn, consumed, and after a trip through a file."""

import pytest

from rules.character.gear import equip, find_item, stow
from rules.character.magic_items import enchant, random_item, read_ability, receive_under_free_name
from rules.combat.order import end
from rules.errors import RuleError
from rules.formats.character_file import import_sheet, read_character_file, write_sheet
from rules.magic.maintaining import maintained
from rules.modifiers.health import full_health
from rules.modifiers.prepared import castable_spells
from tests.rules.talents.probes import dummy, numbers, pool, strike
from tests.support.game import PLAYER, Game

ABILITIES = [("Defense", None), ("Strength", None), ("Vitality", None), ("Skill", "Stealth"), ("Charms", "Flight")]
PLAIN = (10, "2k2", 40, "2k2", [])
ENCHANTED = (12, "4k4", 60 + 80, "2k2+2", ["flight"])


def give(game, character, name, abilities, power=2):
    item = find_item(game.add(character, name), name)
    for ability, choice in abilities:
        enchant(game.scene, character, item, read_ability(game.scene, ability, choice), power)
    return item


def sheet(game, character):
    return (
        numbers(game, character)[0],
        pool(game, character, "strength"),
        full_health(game.scene, character),
        pool(game, character, "stealth"),
        [*castable_spells(game.scene, character)],
    )


def reimported(game, character):
    other = Game()
    file = read_character_file(write_sheet(game.scene, character, None).encode())
    return other, import_sheet(other.scene, PLAYER, file, replace=False)


def test_abilities_work_only_while_equipped_and_only_for_the_bearer(game):
    mara, bram = game.adventurer(), game.adventurer("Bram", owner=2)
    amulet = give(game, mara, "Amulet", ABILITIES)
    assert sheet(game, mara) == PLAIN
    equip(mara, amulet)
    assert (sheet(game, mara), sheet(game, bram)) == (ENCHANTED, PLAIN)
    stow(amulet, carried=True)
    assert sheet(game, mara) == PLAIN


def test_a_stowed_item_sets_off_nothing_and_its_spell_ends(fight):
    mara, ogre = fight.hero("Mara", "focused", 20), dummy(fight)
    amulet = give(fight, mara, "Amulet", [("Weakness", None), ("Charms", "Flight")])
    equip(mara, amulet)
    fight.cast(mara, "Flight")
    assert maintained(fight.scene, mara.id)
    stow(amulet, carried=True)
    strike(fight, mara, ogre)
    assert (maintained(fight.scene, mara.id), ogre.effects) == ([], [])


def test_of_two_items_with_one_ability_the_stronger_counts(game):
    mara = game.adventurer()
    for name, power in (("Amulet", 3), ("Belt", 1)):
        equip(mara, give(game, mara, name, [("Defense", None), ("Strength", None)], power))
    assert sheet(game, mara)[:2] == (13, "5k5")


def test_a_consumable_is_used_up_and_lasts_for_the_fight(fight):
    mara = fight.hero("Mara", "focused", 20)
    potion = give(fight, mara, "Potion", ABILITIES)
    with pytest.raises(RuleError, match="used up"):
        equip(mara, potion)
    assert sheet(fight, mara) == PLAIN
    fight.use(mara, "Potion")
    assert (sheet(fight, mara), [item.name for item in mara.gear]) == (ENCHANTED, ["Longsword"])
    end(fight.scene, fight.fight)
    assert sheet(fight, mara) == PLAIN


def test_outside_a_fight_one_dose_lasts_its_drinker_the_day(fight):
    mara, bram = fight.adventurer(), fight.adventurer("Bram", owner=2)
    potions = give(fight, mara, "Potion", ABILITIES)
    potions.count = 2
    fight.use(mara, "Potion", bram)
    assert (sheet(fight, mara), sheet(fight, bram), potions.count) == (PLAIN, ENCHANTED, 1)
    fight.scene.campaign.day += 1
    fight.finish()
    assert sheet(fight, bram) == PLAIN


def test_a_consumables_triggers_keep_its_power(fight):
    mara, ogre = fight.hero("Mara", "focused", 20), dummy(fight)
    give(fight, mara, "Oil", [("Leeching", None), ("Weakness", None)])
    mara.damage = 10
    fight.use(mara, "Oil")
    strike(fight, mara, ogre)
    assert (mara.damage, pool(fight, ogre, "stealth")) == (6, "4k2-2")


def test_an_enchanted_item_still_works_after_export_and_import(game):
    mara = game.adventurer()
    equip(mara, give(game, mara, "Amulet", ABILITIES))
    assert sheet(*reimported(game, mara)) == ENCHANTED


def test_every_ability_survives_export_and_import(game):
    mara = game.adventurer()
    for ability in game.scene.catalogue.abilities.values():
        if ability.table:
            item = game.equip(mara, f"Charm of {ability.name}")
            enchant(game.scene, mara, item, read_ability(game.scene, ability.name, None), ability.table)
    assert reimported(game, mara)[1].gear == mara.gear


def test_every_form_survives_export_and_import(game):
    mara = game.adventurer()
    for kind in range(1, 101, 20):
        for form in range(1, 101, 5):
            game.dice.will_show(kind, form)
            receive_under_free_name(mara, random_item(game.scene, 1 + form // 20).item)
    assert (len(mara.gear), reimported(game, mara)[1].gear) == (100, mara.gear)
