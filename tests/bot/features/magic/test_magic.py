"""Casting, using and preparing, as players do it in Discord."""

import pytest


@pytest.fixture
async def coven(table):
    """Mara casts with 5k2 and prepares three. Bram has a Longsword."""
    await table.ann.adventurer("Mara", "Fireball", "Mage Armor", "Disintegrate", "Blur", "Sleep", Spellcraft=3)
    await table.bob.adventurer("Bram", "Longsword", "Light Armor")
    await table.bob.run("gear equip", item="Longsword")
    return table


@pytest.fixture
async def fight(coven):
    """Mara is up."""
    coven.dice.will_show(10, 9, 1, 1, 10, 10, 9)
    await coven.ann.run("battle", stance="focused", dice="4k2")
    await coven.bob.run("battle", stance="focused")
    await coven.gm.run("fight add", name="Ogre", power=2, battle="fixed", health=200)
    await coven.gm.run("fight begin")
    return coven


async def test_a_new_caster_needs_no_set_up_and_stops_with_a_tap(coven):
    ann = coven.ann
    assert "Mara casts Mage Armor" in (await ann.run("cast", name="mage armor")).words
    assert "Defense 15" in await ann.sheet()  # 10 + 3 ranks + 2 Conjuration spells
    assert (await ann.run("cast", name="Mage Armor")).refused("cannot be cast again")
    assert (await ann.run("cast", name="Blur")).refused("has not prepared Blur")
    await coven.restart()
    card = await ann.run("spells")
    assert (await coven.bob.run("spells", who="Mara")).refused("Only a GM")
    await ann.choose_in(card, "Stop", "Mage Armor")
    assert "Defense 10" in await ann.sheet()
    await ann.run("undo")
    assert "Defense 15" in await ann.sheet()


async def test_setting_a_spell_aside_ends_it_and_makes_room(coven):
    ann = coven.ann
    await ann.run("cast", name="Mage Armor")
    card = await ann.run("spells")
    assert (await ann.choose_in(card, "Prepare", "Blur")).refused("has room for 0")
    answer = await ann.choose_in(card, "Set aside", "Mage Armor")
    assert "Mage Armor ends" in answer.after[-1].words
    await ann.choose_in(card, "Prepare", "Blur")
    assert ("Prepared 3 of 3" in card.words, "Fireball, Disintegrate, Blur" in card.words) == (True, True)


async def test_learning_a_spell_from_the_spells_card(coven):
    await coven.gm.run("award", xp=5)
    await coven.ann.pick(await coven.ann.tap(await coven.ann.run("spells"), "Learn"), "Haste")
    assert "Haste" in await coven.ann.sheet("Spells")


async def test_a_fireball_by_taps_asks_each_player_side_by_side(fight):
    ann, bob = fight.ann, fight.bob
    await fight.owner.adventurer("Cleo")
    await fight.owner.run("battle", stance="focused", dice="1k1-50")
    menu = await ann.tap(fight.tracker, "Cast")
    await ann.choose(menu, "Fireball")
    fight.dice.will_show(9, 8, 1, 1, 1)
    cast, amend = (await ann.choose(menu, "Ogre", "Bram", "Cleo")).after
    assert "Mara casts Fireball on Ogre, Bram, Cleo" in cast.words
    await fight.restart()
    fight.dice.will_show(9, 9, 9, 9, 1, 1, 1)
    for_bram, for_cleo = (await ann.tap(amend, "Let it stand")).after
    assert ("Ogre takes 8 damage" in amend.words, "7k4" in amend.words) == (True, False)
    assert (await bob.tap(for_cleo, "Roll")).refused("someone else")
    fight.dice.will_show(6, 5)
    await fight.owner.tap(for_cleo, "Roll")
    assert "Cleo takes 8 damage" in for_cleo.words
    fight.dice.will_show(3, 2)
    [second] = (await bob.tap(for_bram, "Roll")).after or [for_bram]
    fight.dice.will_show(1)
    await bob.tap(second, "Invoke Chaos")
    assert "Bram takes 17 damage" in second.words
    history = (await bob.run("history")).words
    for taken in ("Ogre took 8", "Cleo took 8", "Bram took 17"):
        assert f"{taken} damage from Fireball" in history
    assert "1 of 1 action used" in fight.tracker.words


async def test_an_attack_spell_is_an_attack(fight):
    fight.dice.will_show(9, 9, 1, 1, 1)
    card = await fight.ann.run("cast", name="Disintegrate", target="ogre")
    assert "Miss" in card.words
    fight.dice.will_show(10, 9)
    await fight.ann.tap(card, "Invoke Chaos")
    fight.dice.will_show(5, 4, 3, 1)
    await fight.ann.tap(card, "Damage")
    assert ("12 damage to Ogre" in card.words, "4k3 = spell 2k3, Intelligence +2k0" in card.words) == (True, True)


async def test_an_enemys_spell_shows_neither_its_pool_nor_its_tn(fight):
    [question] = (await fight.gm.run("cast", name="Recall Pain", target="Bram", who="Ogre")).after
    fight.dice.will_show(1, 1)
    await fight.bob.tap(question, "Roll")
    await fight.bob.tap(question, "Let it stand")
    assert "from Recall Pain" in question.words
    assert not any("TN 15" in each.words or "4k2 =" in each.words for each in fight.public[-2:])


async def test_a_summons_acts_after_its_caster_and_goes_with_the_spell(fight):
    ann = fight.ann
    await ann.run("character add", thing="Summon Astral Construct")
    [question] = (await fight.gm.run("cast", name="Summon Astral Construct", who="Mara")).after
    await ann.choose(question, "Striker")
    await ann.tap(question, "Leave it to chance")
    assert "Health 60, Defense 15, tests 6k3" in question.words
    await ann.tap(fight.tracker, "End turn")
    assert "Astral Construct is up" in fight.tracker.words
    [attack] = (await ann.choose(await ann.tap(fight.tracker, "Attack"), "Ogre")).after
    assert attack.words.startswith("6k3 =")
    await ann.choose_in(await ann.run("spells"), "Stop", "Summon Astral Construct")
    assert "Astral Construct" not in fight.tracker.words


async def test_a_trigger_fires_on_a_battle_test(coven):
    await coven.bob.run("character add", thing="Undying Fortitude")
    await coven.bob.run("damage", amount="10")
    answer = await coven.bob.run("battle", stance="focused")
    assert "Bram heals 4 from Undying Fortitude" in answer.after[0].words
    assert "Health 34/40" in coven.tracker.words


async def test_a_fact_about_damage_is_a_menu_on_the_attack(fight):
    bob = fight.bob
    await bob.run("character add", thing="Backstab")
    fight.dice.will_show(10, 9, 9)
    card = await bob.run("attack", target="Ogre")
    assert (await fight.ann.choose(card, "The target is outnumbered")).refused("two sides")
    await bob.choose(card, "The target is outnumbered")
    await bob.tap(card, "Damage")
    assert "Backstab +2k2" in card.words


async def test_a_magic_item_works_while_equipped_and_a_potion_is_used_up(coven):
    bob = coven.bob
    await bob.run("gear enchant", item="Light Armor", ability="defense", power=3)
    assert "Defense 10" in await bob.sheet()
    await bob.run("gear equip", item="Light Armor")
    assert "Defense 17" in await bob.sheet()
    await bob.run("character add", thing="Potion", weight=0)
    await bob.run("gear enchant", item="Potion", ability="Strength", power=2)
    await bob.run("use", name="potion")
    assert "Strength 4" in await bob.sheet()
    assert "Potion" not in await bob.sheet("Gear")
    assert "Strength ends on Bram" in (await coven.gm.run("rest", party=True)).after[0].words


async def test_a_gm_rolls_an_item_for_someone(coven):
    coven.dice.will_show(70, 1, 20, 80)
    assert (await coven.bob.run("generate item")).refused("Only a GM")
    card = await coven.gm.run("generate item", power=4, to="Bram")
    assert card.refused("Battleaxe of Forgetting\nUncommon", "Now in the pack of Bram")
    assert "Bram gains Battleaxe of Forgetting" in coven.public[-1].words


async def test_casting_at_someone_whom_the_bot_does_not_know(coven):
    ann = coven.ann
    await ann.run("character set", trait="Spellcraft", value=5)
    _, amend = (await ann.tap(await ann.run("cast", name="Sleep"), "✋ Someone not listed")).after
    [question] = (await ann.tap(amend, "Let it stand")).after
    await ann.tap(question, "It fails")
    assert "The target: Asleep" in question.words
    assert "Maintaining" in (await ann.run("spells")).words


async def test_undoing_let_it_stand_puts_the_question_again(fight):
    [amend] = (await fight.ann.run("cast", name="Fireball", target="Ogre")).after
    await fight.ann.tap(amend, "Let it stand")
    await fight.gm.choose(await fight.gm.run("undo"), "Ogre took")
    again = fight.public[-1]
    await fight.ann.tap(again, "Invoke Chaos")
    assert "damage from Fireball" in again.words


async def test_a_question_stays_its_players_after_the_roll_has_settled(fight):
    [amend] = (await fight.ann.run("cast", name="Fireball", target="Ogre")).after
    await fight.ann.run("roll", what="3k2")
    assert (await fight.bob.tap(amend, "Invoke Chaos")).refused("someone else")
    await fight.gm.run("fight remove", who="Ogre")
    await fight.ann.tap(amend, "Invoke Chaos")
    assert ("no longer open" in amend.words, "Someone has left" in amend.words) == (True, True)


async def test_one_of_a_pile_of_potions_lasts_as_its_drinker_fights(fight):
    await fight.owner.adventurer("Cleo")
    await fight.owner.run("character add", thing="potion", weight=0, count=2)
    await fight.owner.run("gear enchant", item="Potion", ability="Strength")
    await fight.owner.run("use", name="potion 2", target="Bram")
    assert "Strength 3" in await fight.bob.sheet()
    await fight.gm.run("fight end")
    assert "Strength 2" in await fight.bob.sheet()


async def test_two_summons_cannot_be_had_by_answering_late(coven):
    names = ("Phantom Steed", "Summon Dire Beast")
    questions = [(await coven.gm.run("cast", name=name, who="Mara")).after[0] for name in names]
    for question in questions:
        await coven.ann.tap(question, "Leave it to chance")
    assert "nothing comes" in questions[1].words
