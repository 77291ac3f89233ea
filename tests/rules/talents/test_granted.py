"""Talents that teach spells, emphases and ranks."""

import pytest

from rules.character.creation import Interview
from rules.character.grants import take_automatic_grants
from rules.names import slug


def learn(game, character, talent):
    """As in play, where its grants are then owed."""
    [key] = (key for key, entry in game.scene.catalogue.talents.items() if entry.name == talent)
    character.talents.append(key)
    take_automatic_grants(game.scene, character)
    return Interview(game.scene, character).required()


@pytest.mark.parametrize(
    ("talent", "tradition", "spell"),
    [
        ("Mending Touch", "Enchantment", "Glyph of Pain"),
        ("Clairsentience", "Divination", "Scrying"),
        ("Veils", "Illusion", "Glamour"),
        ("Gift of Tongues", "Thaumaturgy", "Miracle"),
        ("Earthcraft", "Transmutation", "Barkskin"),
        ("Death Pact", "Necromancy", "Animate Dead"),
        ("Elemental Adept", "Elementalism", "Fireball"),
        ("Specialist", "Conjuration", "Blink"),
    ],
)
def test_one_spell_of_a_tradition_and_a_gift_for_the_gm_to_judge(game, talent, tradition, spell):
    mara = game.adventurer()
    [question] = learn(game, mara, talent)
    assert (question.least, question.most, {pick.group for pick in question.picks}) == (1, 1, {tradition})
    question.answer([slug(spell)])
    assert (mara.spells, Interview(game.scene, mara).required()) == ([slug(spell)], [])
    assert game.scene.catalogue.talents[slug(talent)].gm


@pytest.mark.parametrize(
    ("talent", "before", "after", "number"),
    [("Esoteric Lore", 0, 1, 2), ("Esoteric Lore", 1, 1, 2), ("Invocations", 0, 0, 1)],
)
def test_spells_of_any_tradition_and_spellcraft_ranks(game, talent, before, after, number):
    mara = game.adventurer(Spellcraft=before)
    [question] = learn(game, mara, talent)
    assert (question.least, question.most, len(question.picks)) == (number, number, len(game.scene.catalogue.spells))
    assert mara.skills.get("spellcraft", 0) == after


@pytest.mark.parametrize(
    ("talent", "number", "skills"),
    [
        ("Artisan Training", 3, {"Crafting"}),
        ("Liturgy", 3, {"Lore"}),
        ("Officer of the Court", 3, {"Command", "Etiquette"}),
        ("Woodcraft", 3, {"Observation", "Survival"}),
        ("Veteran", 4, None),
        ("Guildmage", 2, {"Lore", "Spellcraft"}),
    ],
)
def test_emphases(game, talent, number, skills):
    mara = game.add(game.adventurer(), "Blink", "Flight")
    [question] = learn(game, mara, talent)
    skills = skills or {skill.name for skill in game.scene.catalogue.skills.values()}
    assert (question.least, question.most, {pick.group for pick in question.picks}) == (number, number, skills)
    chosen = [pick.value for pick in question.picks[:number]]
    question.answer(chosen)
    assert (mara.emphases, Interview(game.scene, mara).required()) == (chosen, [])


def test_guildmage_earns_an_emphasis_with_each_new_spell(game):
    mara = game.add(game.adventurer(), "Blink")
    [emphasis] = learn(game, mara, "Guildmage")
    emphasis.answer(["History"])
    [spell] = learn(game, mara, "Specialist")
    spell.answer(["flight"])
    [more] = Interview(game.scene, mara).required()
    assert (more.most, {pick.group for pick in more.picks}) == (1, {"Lore", "Spellcraft"})
