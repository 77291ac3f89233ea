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


def strings_within(node):
    """Yield each string in a syntax tree. An f-string comes whole, with "x" for each of its values."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "x" for part in node.values)
        children = [part for part in node.values if not isinstance(part, ast.Constant)]
    else:
        children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in children:
        yield from strings_within(child)


def test_no_string_in_the_rules_spells_a_slash_command():
    command = re.compile(r"(?<![\w./])/[a-z]+\b(?!\")")
    modules = ((name, node) for name, node in nodes_of_the_rules() if isinstance(node, ast.Module))
    assert [(name, text) for name, module in modules for text in strings_within(module) if command.search(text)] == []
