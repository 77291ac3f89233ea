"""The command tree against Discord's limits, which simcord does not check."""

import re

from bot.client import PERMISSIONS
from bot.features.reference.manual_cards import TOPICS
from bot.gate.routing import TAPS
from bot.ui.parts import Tap


def walk(definition):
    yield definition
    for option in definition.get("options", ()):
        yield from walk(option)


def test_every_command_is_within_discords_limits(simcord_bot):
    commands = [command.to_dict(simcord_bot.tree) for command in simcord_bot.tree.get_commands()]
    assert len(commands) <= 100
    for command in commands:
        parts = list(walk(command))
        choices = [choice for part in parts for choice in part.get("choices", ())]
        assert sum(len(p["name"] + p.get("description", p.get("value"))) for p in parts + choices) <= 8000
        assert all(choice["name"].lower() == choice["value"].lower() for choice in choices)
        for part in parts:
            assert re.fullmatch(r"[a-z_]{1,32}", part["name"])
            assert 1 < len(part["description"]) <= 100
            assert not part["description"].endswith("…")
            assert max(len(part.get("options", ())), len(part.get("choices", ()))) <= 25
            required = [option.get("required", False) for option in part.get("options", ())]
            assert required == sorted(required, reverse=True)


def test_roll_works_anywhere_and_fights_only_where_the_bot_is(simcord_bot):
    roll, battle = (simcord_bot.tree.get_command(name).to_dict(simcord_bot.tree) for name in ("roll", "battle"))
    assert (roll["contexts"], roll["integration_types"]) == ([0, 1, 2], [0, 1])
    assert (battle["contexts"], battle["integration_types"]) == ([0], [0])
    assert [choice["name"] for choice in battle["options"][0]["choices"]] == [
        "aggressive",
        "defensive",
        "evasive",
        "focused",
    ]


def test_every_tap_has_a_handler():
    assert set(TAPS) == set(Tap)


def test_the_invite_asks_only_to_see_channels_and_post():
    assert {name for name, wanted in PERMISSIONS if wanted} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
    }


async def test_help_names_every_command_and_no_other(server):
    card, named = await server.ann.run("help"), {"help"}
    for title in card.options:
        page = await server.ann.choose(card, title)
        assert "`/" not in page.markdown, "a command is not clickable"
        named |= {command.split()[0] for command in page.commands}
    assert card.private
    assert len(card.options) == len(TOPICS)
    assert named == {command.name for command in server.env.bot.tree.get_commands()}
