"""The manual against the product."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.config import Settings
from bot.features.commands import ANYWHERE, IN_SERVERS
from scripts import commands

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
TREE = {command.name: command for command in (*ANYWHERE, *IN_SERVERS)}


def read(page):
    return page.read_text(encoding="utf-8")


def test_the_command_reference_is_current():
    assert read(commands.PAGE) == commands.commands_page(), "run python -m scripts.commands"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", read(target))
            assert anchor in {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [each for each in PAGES if each.name != "hosting.md"], ids=lambda page: page.name)
def test_every_command_and_option_that_is_shown_exists(page):
    for name, rest in re.findall(r"`/(\w+) ?([^`]*)`", read(page)):
        command = TREE[name]
        if isinstance(command, app_commands.Group) and rest:
            command = command.get_command(rest.split()[0])
            assert command, f"/{name} {rest}"
        assert {*re.findall(r"(\w+):", rest)} <= {each.display_name for each in getattr(command, "parameters", ())}


def test_the_readme_lists_every_page_and_hosting_every_setting():
    assert {*re.findall(r"\(docs/(\w+\.md)", read(ROOT / "README.md"))} == {
        each.name for each in ROOT.glob("docs/*.md")
    }
    assert not [key for key in Settings.model_fields if f"`{key}`" not in read(ROOT / "docs/hosting.md")]
