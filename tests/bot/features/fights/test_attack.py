import re

import discord
import pytest


@pytest.fixture
async def fight(table):
    """Mara is up, then two Wolves as a group, then Bram. A Wolf has Defense 15 and Health 15."""
    await table.ann.adventurer("Mara", "Longsword", "Dagger", "Fireball", "Hex")
    await table.ann.run("gear equip", item="Longsword")
    await table.bob.adventurer("Bram")
    table.dice.will_show(9, 9, 1, 1, 5, 5, 1, 1)
    await table.ann.run("battle", stance="focused")
    await table.bob.run("battle", stance="defensive")
    await table.gm.run("fight add", name="Wolf", power=0, count=2)
    await table.gm.run("fight begin")
    return table


async def test_a_players_turn_is_four_taps(fight):
    ann = fight.ann
    assert fight.tracker.buttons[:4] == ["Attack", "Maneuver", "Use", "End turn"]
    assert (await fight.bob.tap(fight.tracker, "Attack")).refused("Mara's turn")
    setup = await ann.tap(fight.tracker, "Attack")
    before = setup.components
    fight.dice.will_show(8, 7, 5, 4, 1, 1, 1)
    [card] = (await ann.choose(setup, "Wolf 1")).after
    assert card.words.startswith("2k2 = 15\nMara → Wolf 1 · Longsword\n✅ Hit")
    assert "1 of 1 action used" in fight.tracker.words
    assert (await fight.bob.tap(card, "Damage")).refused("Mara's")
    unclaimed = card.components
    await ann.tap(card, "Damage")
    assert "9 damage to Wolf 1 · Bloodied" in card.words
    assert "5k2 = hand 3k2, Strength +2k0" in card.words
    assert (await ann.tap_remembered(card, unclaimed, "Damage")).refused("has been rolled")
    assert (await ann.tap_remembered(card, unclaimed, "Invoke Chaos")).refused("settled")
    setup.stored.components = list(before)
    assert (await ann.choose(setup, "Wolf 1")).refused("has been taken")
    assert "Wolf 1 and 1 more are up" in (await ann.tap(card, "End turn")).words


async def test_a_miss_that_chaos_turns_into_a_hit_grows_a_damage_button(fight):
    fight.dice.will_show(8, 2, 7)
    card = await fight.ann.run("attack", target="wolf 1")
    assert ("Miss" in card.words, "Damage" in card.buttons) == (True, False)
    await fight.ann.tap(card, "Invoke Chaos")
    await fight.ann.tap(fight.tracker, "End turn")
    await fight.ann.tap(card, "Damage")
    assert "damage to Wolf 1" in card.words


async def test_the_set_up_card_takes_maneuvers_a_weapon_and_order(fight):
    ann = fight.ann
    setup = await ann.tap(fight.tracker, "Attack")
    assert not any(label.startswith("Charge") for label in setup.options)
    await ann.choose(setup, "Feint", "Increased Damage ×2")
    await ann.choose(setup, "Dagger")
    await ann.tap(setup, "Order: off")
    assert "Dagger · TN +20" in setup.words
    [card] = (await ann.choose(setup, "Wolf 2")).after
    assert all(part in card.words for part in ("Dagger", "(Order)", "TN +20: Feint +10, Increased Damage ×2 +10"))


async def test_a_groups_turn_is_four_taps_and_shows_only_totals(fight):
    gm = fight.gm
    await gm.run("fight next")
    fight.dice.will_show(6, 6, 1, 1, 2, 2, 1, 1, 7, 6, 1, 1, 1)
    [card] = (await gm.choose(await gm.tap(fight.tracker, "Attack"), "Mara", "Bram")).after
    await gm.tap(card, "Damage")
    assert all(
        part in card.words
        for part in ("Wolf 1 → Mara · 12 · ✅ Hit", "13 damage to Mara", "27/40", "Wolf 2 → Bram · 4 · ❌ Miss")
    )
    assert "TN 10: Defense 10 = Dexterity 2 × 5" in card.words
    assert not re.search(r"\dk\d|Power", card.words)
    assert (await fight.ann.tap(card, "Numbers")).refused("for the GM")
    assert (await gm.tap(card, "Numbers")).refused("5k2 = Power 0")
    assert "Bram is up" in (await gm.tap(card, "End turn")).words


async def test_an_enemys_defense_and_reduction_stay_with_the_gm(fight):
    await fight.gm.run("fight edit", who="Wolf 1", defense=3, reduction=7, health=77)
    fight.dice.will_show(2, 2, 5, 5, 1, 1, 1)
    card = await fight.ann.run("attack", target="Wolf 1")
    await fight.ann.tap(card, "Damage")
    assert "10 damage to Wolf 1 · Hurt" in card.words
    assert not re.search("TN 3|Defense 3|less 7|/77", "\n".join(m.words for m in fight.ann.sees()))
    assert (await fight.gm.tap(card, "Numbers")).refused("TN 3", "less 7", "74/77")


async def test_a_maneuver_from_another_stance_needs_the_gm(fight):
    assert (await fight.ann.run("attack", target="Wolf 1", maneuver="charge")).refused("needs the Aggressive stance")
    assert (await fight.ann.run("attack", target="Wolf 1", maneuver="fient")).refused("Did you mean Feint?")
    assert (await fight.ann.run("attack", target="Wolf 1", maneuver="guard")).refused("action of its own")
    assert (
        "Allowed by the GM"
        in (await fight.gm.run("maneuver", name="cleave", target="Wolf 1, Wolf 2", who="Mara")).words
    )


async def test_a_parry_asks_its_player_survives_a_restart_and_never_blocks_the_gm(fight):
    gm, bob = fight.gm, fight.bob
    await bob.run("maneuver", name="parry", target="Mara")
    await gm.run("fight next")
    fight.dice.will_show(6, 6, 1, 1)
    card = await gm.run("attack", target="Mara", who="Wolf 1")
    [question] = (await gm.tap(card, "Damage")).after
    assert question.stored.ping_user_ids == [bob.id]
    assert (await fight.ann.tap(question, "Parry")).refused("someone else")
    assert "Bram is up" in (await gm.run("fight next")).words
    await fight.restart()
    fight.dice.will_show(6, 2, 9)
    await bob.tap(question, "Parry")
    assert ("Bram's Melee loses to 12" in question.words, question.private) == (True, False)
    await gm.tap(question, "Invoke Chaos")
    assert "Parried" in question.words
    assert "40/40" in await fight.ann.sheet()


async def test_shield_other_by_buttons_and_the_gm_answers_for_an_absent_player(fight):
    gm, bob = fight.gm, fight.bob
    for _ in range(2):
        await gm.run("fight next")
    assert "Attack" not in fight.tracker.buttons
    menu = await bob.tap(fight.tracker, "Maneuver")
    await bob.choose(menu, "Shield Other")
    assert "Bram uses Shield Other for Mara" in (await bob.choose(menu, "Mara")).after[0].words
    assert "Shielded" in fight.tracker.words
    question = await gm.run("attack", target="Mara", who="Wolf 2")
    await gm.tap(question, "Take the attack")
    assert "Wolf 2 → Bram" in question.words
    [reopened] = [m for m in (await gm.run("undo")).after if "Let it go" in m.buttons]
    await gm.tap(reopened, "Let it go")
    assert "Wolf 2 → Mara" in reopened.words


async def test_moving_away_offers_free_attacks(fight):
    menu = await fight.ann.tap(fight.tracker, "Maneuver")
    await fight.ann.choose(menu, "Move away")
    question = (await fight.ann.choose(menu, "Wolf 1")).after[-1]
    await fight.gm.tap(question, "Make a free attack")
    assert ("Wolf 1 → Mara" in question.words, "A free attack" in question.words) == (True, True)
    assert "0 of 1 action used" in fight.tracker.words


async def test_a_custom_effect_shows_applies_and_ends(fight):
    gm = fight.gm
    card = await gm.run("effect add", name="Blinded", bonus="-1k1", to="attacks", who="Wolf 1", whose="Bram")
    assert card.refused("(-1k1 to attacks) until the end of Bram's next turn")
    assert fight.public[-1].words == "Wolf 1 has Blinded until the end of Bram's next turn."
    assert "Attack 3k1" in (await gm.tap(fight.tracker, "Enemies")).words
    await fight.ann.run("effect add", name="Blessed", bonus="+5", to="defense", until="end of fight")
    assert (await fight.ann.run("effect add", name="Odd", bonus="1k1", to="defense")).refused("A bonus is a number")
    for _ in range(3):
        assert "Blinded" in fight.tracker.words
        await gm.run("fight next")
    assert ("Blinded" in fight.tracker.words, "Defense 15 · Blessed" in fight.tracker.words) == (False, True)
    await fight.ann.run("effect remove", name="blessed")
    assert "Blessed" not in fight.tracker.words


async def test_a_death_waits_for_the_gm_and_can_be_undone(fight):
    ann, gm = fight.ann, fight.gm
    await ann.run("condition add", name="Cold")
    fight.dice.will_show(8)
    [question] = (await ann.run("damage", amount="40")).after
    assert (await ann.tap(question, "They live")).refused("for a GM")
    [turn] = (await gm.tap(question, "They die")).after
    assert ("Mara is dead" in question.words, "are up" in turn.words) == (True, True)
    assert "dead" in await gm.sheet(who="Mara")
    assert (await ann.run("character switch", name="Mara")).refused("Only a GM")
    assert "They die" in (await gm.run("undo")).after[-1].buttons
    assert "Mara is up" in fight.tracker.words


async def test_health_falling_to_the_damage_calls_for_a_save(server):
    await server.ann.adventurer("Mara")
    await server.ann.run("damage", amount="30")
    assert "Death save" in (await server.ann.run("character set", trait="Strength", value=1)).after[0].words


async def test_standing_away_and_skipped(fight):
    ann, bob, gm = fight.ann, fight.bob, fight.gm
    assert (
        "rolls Evasive in every later round"
        in (await ann.run("battle", stance="evasive", standing=True)).after[0].words
    )
    await bob.run("away")
    await gm.run("fight skip", who="Wolf 2")
    assert "Wolf 1 is up" in (await gm.run("fight next")).words
    assert "Round 2" in (await gm.run("fight next")).words
    assert all(part in fight.tracker.words for part in ("Mara · Evasive", "💤 Bram", "standing stance"))
    assert "Bram" not in (await gm.tap(fight.tracker, "Roll for the rest")).words
    await bob.run("away")
    assert "⏳ Bram" in fight.tracker.words


async def test_the_bestiary_hit_dice_allies_hazards_and_morale(fight):
    gm = fight.gm
    card = await gm.run(
        "fight add", name="Barrow Wight", hit_dice=6.0, talents="dead-nerves", origin="undead", damage="9k4", save=True
    )
    assert card.refused("Power 3 · Undead · Dead Nerves", "reduction 9", "Damage 9k4", "Resistance TN 20")
    await gm.run("fight add", name="Lava", place=99)
    await gm.run("fight add", name="Squire", ally=True)
    assert all(part in fight.tracker.words for part in ("99 Lava · hazard", "ally · Unhurt"))
    assert (await fight.ann.run("attack", target="Lava")).refused("hazard")
    targets = (await fight.ann.tap(fight.tracker, "Attack")).options[-5:]
    assert targets == ["Wolf 1", "Wolf 2", "Barrow Wight", "Bram", "Squire"]
    assert len((await gm.run("fight morale")).words.splitlines()) == 4
    await gm.run("fight end")
    assert await fight.ann.suggestions("fight add", "name") == []
    assert (await fight.ann.run("fight bestiary")).refused("Only a GM")
    assert (await gm.run("fight add", name="barrow wight", health=5)).refused("Barrow Wight added", "5/5", "Damage 9k4")
    assert "Wight" not in (await gm.run("fight bestiary", remove="wight")).words


async def test_a_paper_sheet_can_be_attacked_and_the_table_judges(fight):
    await fight.owner.run("battle", stance="focused", dice="3k2")
    card = await fight.gm.run("attack", target="Olive", who="Wolf 1")
    await fight.gm.tap(card, "Damage")
    assert ("Check Defense" in card.words, "damage to Olive" in card.words) == (True, True)
    assert (await fight.owner.run("attack", target="Wolf 1")).refused("no sheet")


async def test_ten_long_named_attackers_and_39_targets_fit(fight):
    gm = fight.gm
    await gm.run(
        "fight add", name="*" * 40, count=36, power=6, battle="fixed", talents="disease-bearer", origin="undead"
    )
    assert len((await fight.ann.tap(fight.tracker, "Attack")).options) > 39
    await gm.run("fight next")
    setup = await gm.tap(fight.tracker, "Attack")
    await gm.choose(setup, "Taunt")
    [card] = (await gm.choose(setup, "* 12")).after
    await gm.tap(card, "Damage")
    assert card.words.count("→") == 10
    assert (await gm.tap(card, "Numbers")).private


async def test_a_groups_damage_lands_even_if_a_member_has_left(fight):
    await fight.gm.run("fight next")
    fight.dice.will_show(*[6, 6, 1, 1] * 2, 2, 2, 1, 1, 1)
    card = await fight.gm.run("attack", target="Mara")
    await fight.gm.run("fight remove", who="Wolf 1")
    await fight.gm.tap(card, "Damage")
    assert "36/40" in await fight.ann.sheet()


async def test_each_person_who_can_react_is_pinged_even_one_without_a_sheet(fight):
    olive = fight.owner
    await olive.run("battle", stance="defensive", dice="1k1-20")
    for person in (fight.bob, olive):
        await person.run("maneuver", name="parry", target="Mara")
    fight.dice.will_show(6, 6, 1, 1)
    [first] = (await fight.gm.tap(await fight.gm.run("attack", target="Mara", who="Wolf 1"), "Damage")).after
    [second] = (await fight.bob.tap(first, "Let it go")).after
    assert second.stored.ping_user_ids == [olive.id]
    await olive.tap(second, "✋ I beat it")
    assert "Parried" in second.words


async def test_an_attack_goes_on_without_those_who_left_while_it_waited(fight):
    gm = fight.gm
    await fight.bob.run("maneuver", name="shield other", target="Mara")
    await gm.run("fight next")
    question = await gm.run("attack", target="Mara, Bram")
    await gm.run("fight remove", who="Wolf 2")
    await gm.tap(question, "Let it go")
    assert ("Wolf 1 → Mara" in question.words, "Wolf 2" in question.words) == (True, False)
    question = await gm.run("attack", target="Mara")
    await gm.run("fight end")
    await gm.tap(question, "Let it go")
    assert question.buttons == []


async def test_healing_withdraws_a_question_about_death(fight):
    ann = fight.ann
    await ann.run("condition add", name="Cold")
    fight.dice.will_show(9, 1)
    [question] = (await ann.run("damage", amount="40")).after
    await ann.run("heal", amount="1")
    await ann.run("damage", amount="1")
    await fight.gm.tap(question, "They die")
    assert "dead" not in await ann.sheet()


@pytest.mark.parametrize("command", ["fight skip", "away"])
@pytest.mark.parametrize(("out", "left"), [("Wolf 1", "Wolf 2"), ("Wolf 2", "Wolf 1")])
async def test_one_of_a_group_can_be_passed_over(fight, command, out, left):
    await fight.gm.run("fight next")
    await fight.gm.run(command, who=out)
    assert f"{left} is up" in fight.tracker.words
    assert out not in (await fight.gm.run("attack", target="Mara")).words


async def test_a_dropped_weapon_must_be_picked_up(fight):
    await fight.ann.run("gear drop", item="Longsword")
    assert (await fight.ann.run("attack", target="Wolf 1", weapon="Longsword")).refused("/gear equip item:Longsword")


async def test_a_thread_has_a_fight_of_its_own(fight):
    parent = fight.env.bot.get_channel(fight.channel.id)
    await parent.create_thread(name="cellar", type=discord.ChannelType.public_thread)
    gm = fight.gm.within(fight.channel.threads[0])
    await gm.run("fight add", name="Rat")
    assert "Rat is up" in (await gm.run("fight begin")).words
    await gm.run("fight end")
    assert ("Mara is up" in fight.tracker.words, "Rat" in fight.tracker.words) == (True, False)


async def test_the_longest_attack_is_cut_to_fit(fight):
    gm = fight.gm
    await gm.run("fight add", name="_" * 40, count=10, power=6, battle="fixed", tests="10k10+200")
    await gm.run("fight next")
    for person, name in ((fight.ann, "_" * 39 + "a"), (fight.bob, "_" * 39 + "b")):
        await person.run("character rename", name=name)
    card = await gm.run("attack", target="a, b", maneuver="cleave, feint")
    await gm.tap(card, "Damage")
    assert "The rest does not fit" in card.words


async def test_an_enemys_origin_reaches_a_mastery(fight):
    await fight.ann.run("character set", trait="Animal Handling", value=5)
    await fight.gm.run("fight add", name="Boar", origin="animal", defense=0)
    card = await fight.ann.run("attack", target="Boar")
    await fight.ann.tap(card, "Damage")
    assert "6k3 = hand 3k2, Strength +2k0, Animal Handling 5 +1k1" in card.words
