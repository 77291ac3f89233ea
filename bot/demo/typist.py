"""Runs a command typed in one go, as Discord does. By itself the simulator would post `/roll 7k3` as chat."""

import re
from typing import Any

import simcord
from discord import AppCommandOptionType, app_commands

from bot.features.commands import ANYWHERE, IN_SERVERS
from bot.ui.text import lines, plain

_COMMANDS = {
    leaf.qualified_name: leaf
    for command in (*ANYWHERE, *IN_SERVERS)
    for leaf in (command.commands if isinstance(command, app_commands.Group) else [command])
    if isinstance(leaf, app_commands.Command)
}
_HINT = "The simulator could not run that line. Type `/` and choose the command from the list."


def read_line(line: str) -> tuple[str, dict[str, Any]]:
    """Return the command and its options, or raise ValueError for a line that Discord would not send.

    Text before the first `name:` goes to the first required option. If the command has none, that text is dropped.
    """
    for name, command in _COMMANDS.items():
        if start := re.match(rf"/{name}(?: |$)", line, re.IGNORECASE):
            parameters = {parameter.display_name: parameter for parameter in command.parameters}
            first, *named = re.split(rf"(?:^| )({'|'.join(parameters) or '(?!)'}):", line[start.end() :])
            texts = dict(zip(named[::2], named[1::2], strict=True))
            required = [key for key, parameter in parameters.items() if parameter.required]
            if first.strip() and required:
                texts.setdefault(required[0], first)
            return name, {key: _value(parameters[key], text.strip()) for key, text in texts.items() if text.strip()}
    raise ValueError("There is no such command.")


def _value(parameter: app_commands.Parameter, text: str) -> Any:
    if parameter.choices:
        return _choose(parameter, text, {choice.name: choice.value for choice in parameter.choices})
    if parameter.type is AppCommandOptionType.boolean:
        return _choose(parameter, text.capitalize(), {"True": True, "False": False})
    if parameter.type in (AppCommandOptionType.integer, AppCommandOptionType.number):
        try:
            return int(text) if parameter.type is AppCommandOptionType.integer else float(text)
        except ValueError:
            raise ValueError(f"Option '{parameter.display_name}' takes a number.") from None
    return text


def _choose(parameter: app_commands.Parameter, text: str, choices: dict[str, Any]) -> Any:
    if text not in choices:
        raise ValueError(f"Option '{parameter.display_name}' takes one of: {', '.join(choices)}.")
    return choices[text]


class Typist(simcord.MemberActor):
    async def send(self, channel: simcord.ChannelHandle, content: str = "", **options: Any) -> Any:
        if not content.startswith("/"):
            return await super().send(channel, content, **options)
        reason = None
        try:
            name, values = read_line(content.strip())
            # The simulator checks that required options are there, and each option's minimum, maximum and length.
            if response := (await self.slash(channel, name, **values)).response:
                return response
        except (ValueError, simcord.SetupError) as error:
            reason = plain(str(error))
        return await self._env.bot.get_partial_messageable(channel.id).send(lines(_HINT, reason))
