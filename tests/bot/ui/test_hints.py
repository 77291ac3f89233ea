"""The rules suggest what to do next, and only the bot knows the commands for it."""

import ast
import re
from pathlib import Path

import rules
from bot.ui.hints import COMMANDS
from rules.hints import Hint


def nodes_of_the_rules():
    for path in Path(rules.__file__).parent.rglob("*.py"):
        yield from ((path.name, node) for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def test_every_hint_has_a_command():
    assert COMMANDS.keys() == set(Hint)


def test_a_hint_is_given_as_many_values_as_its_command_takes():
    calls = (node for _, node in nodes_of_the_rules() if isinstance(node, ast.Call))
    given = {
        (found[1], len(call.args))
        for call in calls
        if (found := re.fullmatch(r"Hint\.(\w+)\.with_values", ast.unparse(call.func)))
    }
    assert given
    assert given == {(name, COMMANDS[Hint[name]].count("{}")) for name, _ in given}
