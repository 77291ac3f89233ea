"""Every hint works for the person who is shown it."""

import re

import pytest

from bot.features.commands import ANYWHERE
from bot.ui.hints import COMMANDS
from rules.errors import RuleError
from rules.hints import Hint

MADE_UP = re.compile(r"(who|target|to|against):(Mara|Bram|Ogre|Wolf)|item:Tent|vs Bram")
NOT_A_GM = "Only a GM"
SOMETIMES_A_PLAYERS = (Hint.NEXT_TURN, Hint.UNDO, Hint.SHOW_CHALLENGE)
"""A player may run these for their own turn, their own act, or a Challenge that they know of."""


@pytest.fixture
def shown(monkeypatch):
    """Return a function that has someone be refused with a hint, and gives the card's words."""

    async def words_for(person, hint):
        blanks = COMMANDS[hint].count("{}")

        def refuse(*_):
            raise RuleError("No.", hint.with_values(*["Wren"] * blanks) if blanks else hint)

        with monkeypatch.context() as patch:
            patch.setattr("bot.features.characters.sheet.find_character", refuse)
            return (await person.run("sheet")).words

    return words_for


@pytest.fixture
async def fight(table):
    await table.seat_gm()
    await table.ann.adventurer("Wren", "Longsword", "Blink")
    await table.bob.adventurer("Hrolf")
    await table.ann.run("battle", stance="focused")
    await table.gm.run("fight add", name="Troll")
    return table


async def run_as_written(person, text):
    """Run a command as a hint spells it, or return None if it leaves a required option to its reader."""
    words, command = text[1:].split(" "), person.env.bot.tree
    while hasattr(command, "get_command"):
        command = command.get_command(words.pop(0))
    types = {each.display_name: each.type.name for each in command.parameters}
    bare, *named = re.split(r"(?:^| )(\w+):", " ".join(words))
    options = dict(zip(named[::2], named[1::2], strict=True)) | ({next(iter(types)): bare} if bare else {})
    if any(each.required and each.display_name not in options for each in command.parameters):
        return None
    read = {"integer": int, "number": float, "boolean": bool, "string": str, "user": lambda _: person.actor}
    return await person.run_unchecked(command.qualified_name, **{k: read[types[k]](v) for k, v in options.items()})


async def test_a_player_is_told_to_try_what_they_may_run_and_to_ask_for_the_rest(fight, shown):
    wrong = []
    for hint in Hint:
        words = await shown(fight.ann, hint)
        lead, text = re.search(r"(Try|Ask a GM for) (/.*)", words).groups()
        assert not MADE_UP.search(text), text
        if hint in SOMETIMES_A_PLAYERS or "{}" in COMMANDS[hint]:
            continue
        if answer := await run_as_written(fight.ann, text):
            needs_gm = not answer.result.modal and NOT_A_GM in answer.words
            if needs_gm != (lead != "Try"):
                wrong.append(text)
    assert not wrong, wrong


async def test_a_gm_is_told_to_try_everything(fight, shown):
    for hint in Hint:
        assert "Try /" in await shown(fight.gm, hint)


async def test_a_direct_message_is_told_of_no_servers_command(table, shown):
    alone, offered = table.in_private(table.ann), {command.name for command in ANYWHERE}
    for hint in Hint:
        is_offered = COMMANDS[hint][1:].split(" ")[0] in offered
        assert ("Try /" in await shown(alone, hint)) == is_offered, hint


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        (Hint.ATTACK_SEVERAL, "/attack target:Troll maneuver:Cleave"),
        (Hint.DELETE_CHARACTER, "/character delete who:Wren"),
        (Hint.ASK_OPPOSED_BY_CHARACTER, "who:Wren against:Hrolf"),
        (Hint.DROP_ITEM, "/gear drop item:Longsword"),
        (Hint.CAST_ON_TARGETS, "/cast name:Blink target:Troll"),
    ],
)
async def test_a_hint_names_real_people_and_things(fight, shown, hint, expected):
    assert expected in await shown(fight.ann, hint)


async def test_a_hint_names_no_enemy_of_another_channel(fight, shown):
    elsewhere = fight.ann.within(fight.guild.create_text_channel("tavern"))
    assert "/attack target:…" in await shown(elsewhere, Hint.ATTACK)


async def test_a_fight_in_another_channel_is_named_to_those_who_can_read_it(fight):
    tavern = fight.guild.create_text_channel("tavern")
    here = f"<#{fight.channel.id}>"
    assert (await fight.ann.within(tavern).run("rest")).refused(here, "Ask a GM for /fight end there")
    assert (await fight.gm.within(tavern).run("rest", who="Wren")).refused(here, "Try /fight end there")


async def test_a_fight_is_kept_from_whoever_cannot_read_its_channel(table):
    await table.seat_gm()
    await table.ann.adventurer("Wren")
    den = table.hidden_channel(table.gm)
    await table.gm.within(den).run("battle", stance="focused", who="Wren")
    for command, options in (("rest", {}), ("character retire", {}), ("battle", {"stance": "focused"})):
        words = (await table.ann.run(command, **options)).words
        assert words == "Wren is not free to do that just now. Ask a GM."


async def test_a_player_with_a_second_character_is_told_to_play_that_one(table):
    ann = table.ann
    await ann.adventurer("Wren")
    await ann.adventurer("Mara")
    await ann.run("character retire", who="Mara")
    for command, options in (("sheet", {}), ("roll", {"what": "stealth"})):
        card = await ann.run(command, **options)
        assert card.refused("/character switch name:Wren")
        assert "/character new" not in card.words
    assert (await table.bob.run("sheet")).refused("/character new name:Mara 2")


async def test_an_unfinished_draft_shows_on_its_players_sheet(table):
    ann = table.ann
    [guide] = (await ann.run("character new", name="Mara")).after
    await ann.tap(guide, next(label for label in guide.buttons if "Random" in label))
    sheet = await ann.run("sheet")
    assert "unfinished" in sheet.words
    assert "unfinished" not in await table.bob.sheet(who="Mara")
    assert "Making Mara" in (await ann.tap(sheet, "Carry on")).words
