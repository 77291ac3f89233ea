"""What Discord refuses or shows wrongly, though simcord lets it pass. The demo and both test doubles refuse it."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from simcord.backend import Backend, errors
from simcord.components import walk_components
from simcord.http import router
from simcord.interactions import command_leaves

from bot.ui.text import text_length

Payload = dict[str, Any]

COMMAND_MENTION = re.compile(r"(?<!\\)</([^:<>\n]+):(\d+)>")

_NEW_MESSAGE, _FORM = 4, 9
_MOST_TEXT = 4000


class Strictness:
    """Judges the requests of one application."""

    def __init__(self) -> None:
        self._form_ids: set[str] = set()

    def objection(self, method: str, path: str, body: Payload, commands: list[Payload]) -> str | None:
        """Say what is wrong with a request, if anything is. `commands` are those registered, with their ids."""
        is_new = method == "POST"
        if path.endswith("/callback"):
            kind, body = body["type"], body.get("data") or {}
            is_new = kind == _NEW_MESSAGE
            if kind == _FORM:
                if body["custom_id"] in self._form_ids:
                    return "A form's custom_id has been used before, so a phone would show the old form's text."
                self._form_ids.add(body["custom_id"])
        return next(_faults(body, commands, is_new=is_new), None)


def _faults(message: Payload, commands: list[Payload], *, is_new: bool) -> Iterator[str]:
    components = list(walk_components(message.get("components") or []))
    text = "".join(each.get("content", "") for each in components)
    if any(each.get("min_values") == 0 and each.get("required", True) for each in components):
        yield "A menu with min_values 0 cannot be required."
    if "\\u0002" in json.dumps(message):
        yield "A name is still marked as it is stored, and would show its owner's id."
    if text_length(text) > _MOST_TEXT:
        yield f"A message can hold {_MOST_TEXT} characters."
    pinged = (message.get("allowed_mentions") or {}).get("users")
    if is_new and pinged and not re.search(r"\w", re.sub(r"<@\d+>", "", message.get("content") or "")):
        yield "A ping needs words in the message's content, or it reaches a phone blank."
    for name, key in COMMAND_MENTION.findall(text):
        leaves = (path for command in commands if command["id"] == key for path, _ in command_leaves(command))
        if name.split() not in leaves:
            yield f"No command /{name} has the id {key}, so its mention would do nothing."


@contextmanager
def strict_simulator() -> Iterator[None]:
    """Make simcord refuse those requests too. It has no hook for that, so its router is wrapped."""
    strictness, dispatch = Strictness(), router.dispatch

    def checked(backend: Backend, method: str, path: str, *, json: Any = None, **options: Any) -> Any:
        commands = list(backend.commands.get(None, {}).values())
        if isinstance(json, dict) and (objection := strictness.objection(method, path, json, commands)):
            raise errors.invalid_form_body(objection)
        return dispatch(backend, method, path, json=json, **options)

    with patch.object(router, "dispatch", checked):
        yield
