"""What the commands tell Discord about their options, and the examples that we give of them."""

import ast
import re
from pathlib import Path

from discord import app_commands

from bot.features.commands import ANYWHERE, IN_SERVERS

ROOT = Path(__file__).parents[2]
COMMANDS = {
    command.qualified_name: command
    for top in (*ANYWHERE, *IN_SERVERS)
    for command in (top.commands if isinstance(top, app_commands.Group) else [top])
}
OPTIONS = {f"/{name} {option.name}": option for name, command in COMMANDS.items() for option in command.parameters}
EXAMPLE = re.compile(rf"(?<![\w/])/({'|'.join(sorted(COMMANDS, key=len, reverse=True))}) ([^`\n]+)")


def test_every_number_has_a_minimum_and_a_maximum():
    numbers = {name: each for name, each in OPTIONS.items() if each.type.name in ("integer", "number")}
    assert numbers
    assert [name for name, each in numbers.items() if None in (each.min_value, each.max_value)] == []


def test_every_text_has_a_length_that_discord_allows():
    texts = {name: each for name, each in OPTIONS.items() if each.type.name == "string" and not each.choices}
    assert texts
    assert [name for name, each in texts.items() if not 1 <= (each.max_value or 0) <= 6000] == []


def test_every_choice_is_named_as_its_value():
    assert [name for name, each in OPTIONS.items() if any(choice.name != choice.value for choice in each.choices)] == []


def texts_with_examples():
    """Each piece of code in the docs, and each string in the source."""
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        yield from re.findall(r"`(/[^`\n]+)`", page.read_text(encoding="utf-8"))
    for source in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")):
        nodes = list(ast.walk(ast.parse(source.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                yield from re.findall(r"(?:^|`)(/[^`\n]+)", node.value)


def example_values():
    """Each example's options with their values. Text with no option's name goes to the first required option."""
    for text in texts_with_examples():
        if found := EXAMPLE.match(text):
            command = COMMANDS[found[1]]
            unnamed, *named = re.split(r"(?:^| )([a-z_]+):", found[2])
            # A list of the options' names, as in `/downtime days weeks months`, gives no values.
            if not all(map(command.get_parameter, unnamed.split())):
                yield text, next((each for each in command.parameters if each.required), None), unnamed.strip()
            for name, value in zip(named[::2], named[1::2], strict=True):
                yield text, command.get_parameter(name), value.strip()


def is_accepted(option, value):
    if option is None:
        return False
    # An empty value is one that the source fills in, or that the reader is left to choose.
    if not value:
        return True
    if option.choices:
        return value in [choice.name for choice in option.choices]
    if option.type.name in ("integer", "number"):
        return option.min_value <= float(value) <= option.max_value
    if option.type.name == "boolean":
        return value in ("True", "False")
    return True


def test_every_example_names_real_options_and_values_that_discord_accepts():
    values = list(example_values())
    assert len(values) > 100
    assert [text for text, option, value in values if "{}" not in value and not is_accepted(option, value)] == []
