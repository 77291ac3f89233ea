"""Writes docs/commands.md from the command tree."""

from pathlib import Path

from discord import app_commands

from bot.features.commands import ANYWHERE, IN_SERVERS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
_INTRO = """# Commands

Options in **bold** are required.
Text typed straight after a command goes to its first required option, as in `/roll 7k3`.
The [player's guide](players.md) and the [GM's guide](gm.md) show the commands in use.

If a command has no required option, Discord drops that text and runs the command bare.
So name the option, as in `/rest who:Bram`.
Where a wrong guess would change the game, a bare command asks in private, and one tap answers.

| Run bare | It asks |
|---|---|
| `/rest`, `/away`, `/character retire` | Who, if you can act for several. A GM's `/rest` offers the party too |
| `/treat` | Whom, if several adventurers are hurt |
| `/gear cash` | Which Treasure, unless the only one is your active character's |
| `/character portrait` | Whether to remove the portrait |
| `/sign` | Which Challenge, if there are several. It ticks, and then offers to say which Sign it was |
"""


def _option(parameter):
    name = f"**`{parameter.display_name}`**" if parameter.required else f"`{parameter.display_name}`"
    choices = ", ".join(choice.name for choice in parameter.choices)
    if parameter.type.name in ("integer", "number"):
        choices = f"{parameter.min_value:,g} to {parameter.max_value:,g}"
    return f"{name} {parameter.description}" + (f" ({choices})" if choices else "")


def _rows(commands):
    yield from ("| Command | Does | Options |", "|---|---|---|")
    for top in sorted(commands, key=lambda each: each.name):
        for command in top.commands if isinstance(top, app_commands.Group) else [top]:
            options = "<br>".join(map(_option, command.parameters))
            yield f"| `/{command.qualified_name}` | {command.description} | {options} |"


def commands_page():
    anywhere = ["## Anywhere", "", "These also work in direct messages and as a user app.", "", *_rows(ANYWHERE)]
    return "\n".join([_INTRO, *anywhere, "", "## In servers", "", *_rows(IN_SERVERS), ""])


if __name__ == "__main__":
    PAGE.write_text(commands_page(), encoding="utf-8")
