"""Runs a command typed in one go, as Discord does. By itself the simulator would post `/roll 7k3` as chat."""

import re
from typing import Any

import simcord
from discord import AppCommandOptionType, app_commands

from bot.commands import ANYWHERE, IN_SERVERS

_COMMANDS = {
    leaf.qualified_name: leaf
    for command in (*ANYWHERE, *IN_SERVERS)
    for leaf in (command.commands if isinstance(command, app_commands.Group) else [command])
    if isinstance(leaf, app_commands.Command)
}
_HINT = "The simulator could not run that line. Type `/` and choose the command from the list."


def read_line(line: str) -> tuple[str, dict[str, Any]]:
    """Text after the command goes to its first option, up to the first `name:`."""
    for name, command in _COMMANDS.items():
        if start := re.match(rf"/{name}(?: |$)", line, re.IGNORECASE):
            parameters = {parameter.name: parameter for parameter in command.parameters}
            first, *named = re.split(rf"(?:^| )({'|'.join(parameters) or '(?!)'}):", line[start.end() :])
            texts = dict(zip(named[::2], named[1::2], strict=True))
            if first.strip() and parameters:
                texts[next(iter(parameters))] = first
            return name, {key: _value(parameters[key], text.strip()) for key, text in texts.items()}
    raise ValueError(line)


def _value(parameter: app_commands.Parameter, text: str) -> Any:
    if parameter.type is AppCommandOptionType.integer:
        return int(text)
    if parameter.type is AppCommandOptionType.number:
        return float(text)
    if parameter.type is AppCommandOptionType.boolean:
        return text.lower() in ("true", "yes")
    return text.lower() if parameter.choices else text


class Typist(simcord.MemberActor):
    async def send(self, channel: simcord.ChannelHandle, content: str = "", **options: Any) -> Any:
        if not content.startswith("/"):
            return await super().send(channel, content, **options)
        try:
            name, values = read_line(content.strip())
            response = (await self.slash(channel, name, **values)).response
        except (ValueError, simcord.SetupError):
            response = None
        return response or await self._env.bot.get_partial_messageable(channel.id).send(_HINT)
