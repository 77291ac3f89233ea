"""Entries of the book that bear on one another, as players meet them in Discord."""

import re

import pytest


@pytest.fixture
async def party(table):
    """Mara casts with 5k2. Bram has a Longsword, for 2k2 to hit."""
    spells = ("Fireball", "Dispel Magic", "Detect Magic")
    await table.ann.adventurer("Mara", *spells, "Companion Attack", Spellcraft=3)
    await table.bob.adventurer("Bram", "Longsword")
    await table.bob.run("gear equip", item="Longsword")
    return table


async def begin_fight(table, stance="focused", **enemy):
    await table.ann.run("battle", stance="focused", dice="1k1+90")
    await table.bob.run("battle", stance=stance, dice="1k1+50")
    await table.gm.run("fight add", power=0, battle="fixed", **enemy)
    await table.gm.run("fight begin")


def said(table):
    return " ".join(message.words for message in table.public)


async def test_a_fireball_reaches_far_and_fells_a_whole_group(party):
    assert "Far · all Close to that spot" in (await party.ann.run("rules", about="Fireball")).words
    await begin_fight(party, name="Rat", role="minion")
    party.dice.will_show(10, 10, 1, 1, 1, 5, 5)
    [amend] = (await party.ann.run("cast", name="Fireball", target="Rat")).after
    await party.ann.tap(amend, "Let it stand")
    assert "4 fall, none left standing" in said(party)


async def test_a_companion_declares_their_own_attack_once(party):
    await begin_fight(party, name="Ogre")
    await party.ann.run("use", name="Companion Attack", target="Bram")
    [question] = (each for each in party.public if "whom does Bram attack" in each.words)
    await party.bob.tap(question, "With a spell")
    boosted = await party.bob.run("attack", target="Ogre", maneuver="feint")
    assert ("5k5 =" in boosted.words, "A free attack" in boosted.words) == (True, True)
    assert "Companion Attack" not in (await party.bob.run("attack", target="Ogre")).words


async def test_a_guard_who_is_down_guards_nobody(party):
    await begin_fight(party, "defensive", name="Ogre")
    await party.bob.run("maneuver", name="guard", target="Mara")
    party.dice.will_show(1)
    await party.gm.run("damage", amount="99", who="Bram")
    assert "Guarded ends on Mara" in said(party)


@pytest.mark.parametrize(("explosion", "ends"), [(5, False), (6, True)])
async def test_a_potion_is_detected_and_is_dispelled_at_its_own_power(party, explosion, ends):
    assert "Nobody here bears magic" in (await party.ann.run("cast", name="Detect Magic")).words
    party.dice.will_show(100, 1, 1, 1)
    await party.gm.run("generate item", power=4, to="Bram")
    await party.bob.run("use", name="Potion")
    assert "On Bram: Potion of" in (await party.ann.run("cast", name="Detect Magic")).words
    party.dice.will_show(10, 9, *[1] * 6, explosion)
    card = await party.ann.run("cast", name="Dispel Magic", target="Bram")
    assert ("ends on Bram" in card.words) == ends


async def test_an_animal_is_treated_with_animal_handling_once_a_day(party):
    await party.gm.run("fight add", name="Hound", power=0, origin="animal", ally=True)
    await party.gm.run("damage", amount="12", who="Hound")
    assert (await party.gm.run("treat", who="Hound", healer="Mara", method="surgery")).refused("Heal Animal")
    party.dice.will_show(4, 3)
    card = await party.gm.run("treat", healer="Mara")
    assert "Animal Handling" in card.words
    await party.gm.tap(card, "Heal")
    assert "Hound heals up to 7" in said(party)
    assert "treated today" in (await party.gm.run("treat", who="Hound", healer="Mara")).words


@pytest.mark.parametrize(("power", "most"), [(1, 90), (2, 80), (3, 70), (4, 60), (5, 50)])
async def test_treasure_holds_no_magic_up_to_70(table, power, most):
    for face, empty in ((most, True), (most + 1, False)):
        table.dice.will_show(face)
        assert ("No magic item" in (await table.gm.run("generate item", power=power, treasure=True)).words) == empty


async def test_the_turn_card_cleaves_two_minions_of_one_group(party):
    await begin_fight(party, "aggressive", name="Rat", role="minion")
    await party.ann.tap(party.tracker, "End turn")
    setup = await party.bob.tap(party.tracker, "Attack")
    await party.bob.choose(setup, "Cleave")
    await party.bob.choose(setup, "Rat")
    assert "Bram → Rat and Rat" in said(party)


async def test_history_and_undo_say_who_took_what_from_a_fireball(party):
    await begin_fight(party, name="Rat", role="minion")
    await party.gm.run("fight add", name="Rat", role="minion", power=0, battle="fixed")
    party.dice.will_show(10, 10, 1, 1, 1, 5, 5)
    [amend] = (await party.ann.run("cast", name="Fireball", target="rats")).after
    await party.ann.tap(amend, "Let it stand")
    line = r"Rat and Rat 2 took \d+ damage from Fireball; 8 minions fell"
    assert re.search(line, (await party.bob.run("history")).words)
    await party.gm.choose(await party.gm.run("undo"), "Rat and Rat 2 took")
    assert re.search(f"undid:.*{line}", said(party), re.DOTALL)


async def test_a_plural_means_all_of_that_name(party):
    await begin_fight(party, name="Wolf", count=2)
    assert (
        "on Wolf 1, Wolf 2, Bram" in (await party.ann.run("cast", name="Fireball", target="wolves, Bram, Wolf 1")).words
    )
    assert "Wolf 2 is Cold" in (await party.gm.run("condition add", name="Cold", who="wolves")).words


async def test_a_spell_is_told_that_it_cannot_cleave_before_targets_are_counted(party):
    await party.ann.adventurer("Wiz", "Magic Missile", Spellcraft=3)
    await begin_fight(party, name="Ogre")
    cast = await party.ann.run("cast", name="Magic Missile", target="Ogre", maneuver="cleave")
    assert cast.refused("Cleave needs a weapon")


async def test_an_enemy_heals_up_to_the_amount(party):
    await begin_fight(party, name="Ogre")
    await party.gm.run("damage", amount="10", who="Ogre")
    await party.gm.run("heal", amount="35", who="Ogre")
    assert "Ogre heals up to 35" in said(party)
    assert "Ogre healed up to 35 damage" in (await party.gm.run("undo")).words
