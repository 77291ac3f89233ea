"""Typed damage and healing for one creature."""

from rules.character.wounds import damage_each, heal_each


def take_typed_damage(scene, creature, text, *, reduce=True):
    return damage_each(scene, [creature], text, reduce=reduce).results[0]


def heal_typed_amount(scene, creature, text):
    return heal_each(scene, [creature], text).results[0]
