"""Giving items away and disenchanting them."""

import pytest

from rules.character import gear, magic_items
from rules.errors import RuleError


def test_a_disenchanted_potion_is_ordinary_gear(game):
    scene, mara = game.scene, game.adventurer()
    pile = gear.receive_item(mara, gear.make_item(scene.catalogue, "Potion", weight=0))
    potion = magic_items.enchant(scene, mara, pile, magic_items.read_ability(scene, "Might", None), 2)
    assert potion.consumable
    magic_items.disenchant(potion)
    assert (potion.magic, potion.consumable) == (None, False)
    with pytest.raises(RuleError, match="not magical"):
        magic_items.disenchant(potion)


def test_part_of_a_pile_is_given_to_someone_else(game):
    mara, bram = game.adventurer(), game.adventurer("Bram", owner=2)
    pile = gear.receive_item(mara, gear.make_item(game.scene.catalogue, "Torches", count=3))
    assert (gear.give_item(game.scene.catalogue, mara, bram, pile, 2).count, pile.count) == (2, 1)
    with pytest.raises(RuleError, match="has it already"):
        gear.give_item(game.scene.catalogue, mara, mara, pile, 1)
