import re

import pytest


def order(table):
    return re.findall(r"`\s*(-?\d+)` \*\*(.+?)\*\*", table.tracker.text)


def pinged(answer):
    return list(answer.stored.ping_user_ids)


@pytest.fixture
async def fight(table):
    """Mara 16, an Ogre 12 and Bram 6, before the first turn."""
    await table.ann.adventurer("Mara")
    await table.bob.adventurer("Bram")
    table.dice.will_show(8, 8, 3, 3, 4, 4, 4, 1, 1, 1)
    await table.ann.run("battle", stance="aggressive")
    await table.bob.run("battle", stance="defensive")
    await table.gm.run("fight add", name="Ogre", power=1)
    return table


async def finish_round(table):
    for _ in range(4):
        await table.gm.run("fight next")


async def test_battle_opens_a_fight_with_four_stance_buttons(fight):
    assert order(fight) == [("16", "Mara"), ("12", "Ogre"), ("6", "Bram")]
    assert fight.tracker.buttons[:4] == ["Aggressive", "Defensive", "Evasive", "Focused"]


async def test_repeating_battle_never_rerolls_or_changes_stance(fight):
    assert (await fight.ann.run("battle", stance="evasive", dice="10k10")).refused("2k2 = 16", "stays Aggressive")
    assert (await fight.ann.tap(fight.tracker, "Focused")).refused("2k2 = 16")
    assert order(fight)[0] == ("16", "Mara")


async def test_without_a_sheet_the_pool_is_asked_for_once(server):
    ann = server.ann
    form = await ann.run("battle", stance="evasive")
    assert (await ann.fill(form, "five")).refused("dice:5k2")
    assert server.public == []
    card = await ann.fill(await ann.run("battle", stance="evasive"), " 5 K 2")
    assert card.words.startswith("5k2 = ")
    await ann.tap(server.tracker, "Begin")
    await ann.tap(server.tracker, "End turn")
    assert (await ann.tap(server.tracker, "Focused")).words.startswith("5k2 = ")


async def test_a_sheet_made_in_mid_fight_takes_over_its_players_place(server):
    server.dice.will_show(9, 9)
    await server.ann.run("battle", stance="focused", dice="2k2")
    await server.ann.adventurer("Ann")
    await server.ann.run("battle", stance="focused")
    assert order(server) == [("18", "Ann")]
    assert "Health 40/40" in server.tracker.words


async def test_each_turn_is_one_new_message_that_pings_one_person(fight):
    turn = await fight.gm.tap(fight.tracker, "Begin")
    assert ("Mara is up" in turn.words, pinged(turn), turn.after) == (True, [fight.ann.id], [])
    assert (await fight.bob.tap(turn, "End turn")).refused("Mara's turn")
    before = turn.components
    following = await fight.ann.tap(turn, "End turn")
    assert ("Ogre is up" in following.words, pinged(following)) == (True, [fight.gm.id])
    assert (turn.words, turn.buttons) == ("Round 1 · Mara is up", [])
    assert (await fight.gm.tap_remembered(turn, before, "End turn")).refused("ended already")
    assert pinged(await fight.bob.run("fight show")) == []
    assert "Ogre is up" in fight.tracker.words


async def test_a_new_round_takes_one_tap_and_the_gm_can_roll_for_the_rest(fight):
    old = fight.tracker
    before = old.components
    await finish_round(fight)
    assert "Round 2 · choose a stance" in fight.tracker.words
    assert (await fight.ann.tap_remembered(old, before, "Evasive")).refused("round is over")
    assert "Mara · Battle · Evasive" in (await fight.ann.tap(fight.tracker, "Evasive")).words
    assert (await fight.ann.tap(fight.tracker, "Roll for the rest")).refused("Only a GM")
    fight.dice.will_show(1, 1)
    assert "2 Bram · Defensive" in (await fight.gm.tap(fight.tracker, "Roll for the rest")).words
    fight.dice.will_show(10, 10, 10, 10, 10, 10, 10, 10, 1)
    amended = await fight.bob.tap(await fight.bob.tap(fight.tracker, "Focused"), "Invoke Chaos")
    assert not amended.private
    assert order(fight)[0] == ("82", "Bram")
    assert "Bram is up" in (await fight.gm.tap(amended, "Begin round 2")).words


async def test_a_gms_stance_tap_is_for_the_enemies(fight):
    await finish_round(fight)
    card = await fight.gm.tap(fight.tracker, "Aggressive")
    assert re.fullmatch(r"Battle\n *\d+ Ogre · Aggressive", card.words)


async def test_beginning_rolls_for_enemies_and_lets_a_slow_player_join_late(fight):
    await finish_round(fight)
    fight.dice.will_show(9, 9, 1, 1, 1, 1, 1, 1, 5, 5)
    await fight.ann.tap(fight.tracker, "Focused")
    await fight.gm.run("fight begin")
    await fight.bob.tap(fight.tracker, "Focused")
    assert order(fight) == [("18", "Mara"), ("10", "Bram"), ("3", "Ogre")]
    assert "then Bram" in fight.tracker.words


async def test_removing_whoever_is_acting_pings_the_next(fight):
    await fight.gm.run("fight begin")
    [turn] = (await fight.gm.run("fight remove", who="mara")).after
    assert ("Ogre is up" in turn.words, pinged(turn)) == (True, [fight.gm.id])


async def test_the_table_never_sees_an_enemys_numbers(fight):
    gm = fight.gm
    added = await gm.run("fight add", name="Troll", power=5, role="defender", count=2)
    assert added.refused("Health 70/70", "Defense 45", "reduction 25", "10k7")
    hit = await gm.run("damage", amount="61", who="Troll 1")
    assert hit.words == "Troll 1 takes 61 damage\nBloodied"
    assert "34/70" in hit.after[0].words
    assert (await gm.tap(fight.tracker, "Enemies")).refused("34/70")
    assert (await fight.ann.tap(fight.tracker, "Enemies")).refused("for the GM")
    assert (await fight.ann.run("battle", stance="focused", who="Ogre")).refused("Only a GM")
    seen = "\n".join(message.words for message in fight.ann.sees())
    assert not re.search("/70|10k7|Defender|Power 5|Defense 45|eduction", seen)
    assert all(m.stored.interaction_metadata is None for m in fight.public if "Enemies join" in m.text)


async def test_players_cannot_run_a_fight_that_has_a_gm(fight):
    for command, options in (
        ("add", {"name": "X"}),
        ("begin", {}),
        ("next", {}),
        ("remove", {"who": "Ogre"}),
        ("end", {}),
    ):
        assert (await fight.ann.run(f"fight {command}", **options)).refused("Only a GM")


async def test_a_table_with_no_gm_runs_its_own_fight(server):
    await server.ann.run("battle", stance="focused", dice="3k2")
    await server.bob.run("fight add", name="Wolf")
    await server.ann.run("fight begin")
    await server.bob.run("fight next")
    await server.ann.run("damage", amount="5", who="wolf")
    assert "Wolf · Focused · Hurt" in server.tracker.words
    assert "fight ends" in (await server.bob.run("fight end")).words
    assert not any("End turn" in message.buttons for message in server.public)
    assert (await server.ann.run("fight show")).refused("no fight", "/battle aggressive")


async def test_channels_have_their_own_fights_and_a_character_is_in_one(fight):
    elsewhere = fight.guild.create_text_channel("elsewhere")
    ann, gm = fight.ann.within(elsewhere), fight.gm.within(elsewhere)
    assert (await ann.run("battle", stance="focused")).refused("one at a time", "That fight is in <#")
    await gm.run("fight remove", who="Mara")
    await ann.run("battle", stance="focused")
    assert [name for _, name in order(fight)] == ["Ogre", "Bram"]
    assert "Ogre" not in (await ann.run("fight show")).words


async def test_a_deleted_tracker_is_posted_anew(fight):
    fight.env.backend.delete_message(fight.channel.id, fight.tracker.id)
    await fight.ann.run("damage", amount="3")
    assert "Health 37/40" in fight.tracker.words


@pytest.mark.parametrize(
    ("options", "cause"), [({"power": 7}, "from 0 to 6"), ({"count": 0}, "from 1 to 40"), ({"count": 38}, "at most 40")]
)
async def test_a_band_that_cannot_be_added_adds_nobody(fight, options, cause):
    assert (await fight.gm.run_unchecked("fight add", name="Rat", **options)).refused(cause)
    assert "Rat" not in (await fight.gm.run("fight show")).words


async def test_forty_combatants_with_the_worst_names_fit_on_the_cards(fight):
    await fight.gm.run(
        "fight add", name="*" * 40, count=37, power=6, role="defender", stance="aggressive", battle="each"
    )
    assert len(order(fight)) == 40
    assert "Page 1 of 5" in (await fight.gm.tap(fight.tracker, "Enemies")).words
    for _ in range(41):
        await fight.gm.run("fight next")
    assert (await fight.gm.tap(fight.tracker, "Roll for the rest")).words.count("Aggressive") == 38


async def test_a_stance_button_uses_a_sheet_made_in_mid_fight(server):
    await server.ann.run("battle", stance="focused", dice="5k2")
    await server.ann.adventurer("Mara")
    for _ in range(2):
        await server.ann.run("fight next")
    assert (await server.ann.tap(server.tracker, "Evasive")).words.startswith("2k2 = ")
    assert [name for _, name in order(server)] == ["Mara"]


async def test_enemies_can_be_ambushed(fight):
    fight.dice.will_show(9, 9, 1, 1)
    await fight.gm.run("fight add", name="Sentry", power=0, surprised=True)
    assert ("8", "Sentry") in order(fight)


async def test_next_never_starts_a_round_without_the_players(fight):
    await finish_round(fight)
    assert (await fight.gm.run("fight next")).refused("waiting for stances", "/fight begin")


async def test_a_typed_pool_does_not_use_up_an_affliction(server):
    await server.ann.adventurer("Mara")
    await server.ann.run("condition add", name="Surprised")
    assert "Not applied" in (await server.ann.run("battle", stance="focused", dice="5k2")).words
    assert "Surprised" in await server.ann.sheet()


async def test_a_gm_rolls_for_an_enemy_and_the_table_sees_its_total(fight):
    fight.dice.will_show(6, 6, 6, 1, 1, 1)
    card = await fight.gm.run("roll", what="stealth", who="Ogre")
    assert (card.refused("6k3 = 18"), card.buttons) == (True, [])
    assert fight.public[-1].words == "Ogre · Stealth\n18"
    assert "Ogre" in (await fight.gm.run("roll", what="5k3", who="Ogre")).words


async def test_battle_uses_the_weapons_attribute(server):
    await server.ann.adventurer("Mara", "Dagger", "Greataxe", Strength=3)
    assert (await server.ann.run("battle", stance="focused", weapon="nothing")).refused("no item")
    assert "Dexterity 2 + Battle 0" in (await server.ann.run("battle", stance="focused", weapon="dagger")).words
