"""Decorators that put a handler behind the gate, and the routing of taps to their handlers."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from functools import wraps
from itertools import islice
from typing import Annotated, Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_args, get_origin

import discord
from discord import app_commands

from bot.gate.gate import Gate
from bot.gate.refused_forms import reopen_form
from bot.gate.table import Table
from bot.gate.workers import owner_of
from bot.store.directory import without_era
from bot.store.errors import OUTAGES
from bot.ui.filled_forms import Submission
from bot.ui.parts import Tap
from bot.ui.text import clip
from rules.errors import RuleError
from rules.names import Keyed, fold, pick_several

P = ParamSpec("P")
H = TypeVar("H", bound=Callable[..., Awaitable[None]])

CHOICE_LIMIT = 25
CHOICE_LENGTH = 100
_UNKNOWN = "That card is from another version of the bot. Run its command again."
_OTHER_ERA = "That card is from before this campaign was deleted, imported or brought back."
_OTHER_GAME = "That card belongs to someone else's game."


class GatedClient(discord.Client):
    gate: Gate


Interaction = discord.Interaction[GatedClient]
Handler = Callable[Concatenate[Table, P], Awaitable[None]]
Callback = Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


class TapHandler(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    parameters: list[inspect.Parameter]
    """The handler's parameters after the table."""
    writes: bool
    server_wide: bool


TAPS: dict[str, TapHandler] = {}


def _command(handler: Handler[P], *, writes: bool) -> Callback[P]:
    @wraps(handler)
    async def callback(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        attachments = [value for value in options.values() if isinstance(value, discord.Attachment)]
        await interaction.client.gate.run(
            interaction, lambda table: handler(table, *args, **options), writes=writes, attachments=attachments
        )

    # A held command is run without its callback.
    vars(callback)["writes"] = writes
    return callback


def acts(handler: Handler[P]) -> Callback[P]:
    """Make a handler into a slash command that holds the campaign's lock, and whose changes are stored."""
    return _command(handler, writes=True)


def reads(handler: Handler[P]) -> Callback[P]:
    """Make a handler into a slash command that stores nothing."""
    return _command(handler, writes=False)


def on_tap(tap: Tap, *, writes: bool = True, server_wide: bool = False) -> Callable[[H], H]:
    """Handle a button, menu or form. The handler's annotations turn the texts that come back into its arguments.

    An `int` is never negative, and an `Annotated[str, allowed]` is one of `allowed`. A card works only in the
    campaign that it came from, unless its tap is `server_wide`.
    """

    def register(handler: H) -> H:
        _, *parameters = inspect.signature(handler).parameters.values()
        TAPS[tap] = TapHandler(handler, parameters, writes, server_wide)
        return handler

    return register


on_tap(Tap.REOPEN_FORM, writes=False)(reopen_form)


def _storable(text: str) -> str:
    """Return the text without lone surrogates and NUL, which a database does not take."""
    return text.encode(errors="ignore").decode().replace("\0", "")


def _form_answers(data: dict[str, Any]) -> list[str | list[str]]:
    """Return the text of each box of a form that was sent, and the values that were chosen in each menu."""
    fields = {int(label["component"]["custom_id"]): label["component"] for label in data.get("components", ())}
    in_order = (fields.get(number, {}) for number in range(max(fields, default=-1) + 1))
    return [
        _storable(field.get("value") or "")
        if field.get("type") == discord.ComponentType.text_input.value
        else [*map(_storable, field.get("values") or ())]
        for field in in_order
    ]


def _argument(kind: Any, text: str) -> object:
    if get_origin(kind) is Annotated:
        kind, allowed = get_args(kind)
        if text not in allowed:
            raise RuleError(_UNKNOWN)
    try:
        value = kind(_storable(text))
    except ValueError:
        raise RuleError(_UNKNOWN) from None
    if isinstance(value, int) and not 0 <= value < 2**63:
        raise RuleError(_UNKNOWN)
    return value


async def route_tap(interaction: Interaction) -> None:
    """Find the handler of a button, menu or form from its custom id, and run it through the gate."""
    data: dict[str, Any] = dict(interaction.data or {})
    name, _, rest = data["custom_id"].partition("#")[0].partition(":")
    campaign, *args = rest.split(":")
    answers = _form_answers(data)
    texts = [*args, *data.get("values", ()), *(each if isinstance(each, str) else "\n".join(each) for each in answers)]
    handler, parameters, writes, server_wide = TAPS.get(name, (None, [], False, False))
    types = [parameter.annotation for parameter in parameters]
    if parameters and parameters[-1].kind is inspect.Parameter.VAR_POSITIONAL:
        types[-1:] = types[-1:] * (len(texts) - len(types) + 1)

    async def handle(table: Table) -> None:
        if handler is None or len(types) != len(texts):
            raise RuleError(_UNKNOWN)
        if campaign != table.campaign_ref.key and not (
            server_wide and owner_of(campaign) == owner_of(table.campaign_ref.key)
        ):
            raise RuleError(_OTHER_ERA if without_era(campaign) == without_era(table.campaign_ref.key) else _OTHER_GAME)
        arguments = [*map(_argument, types, texts)]
        if answers:
            table.submission = Submission(Tap(name), tuple(map(_storable, args)), answers)
        await handler(table, *arguments)

    await interaction.client.gate.run(interaction, handle, writes=writes)


def completes(matches: Callable[[Table, str], Iterable[tuple[str, str]]]) -> Suggester:
    """Return an autocomplete callback that offers the labels and values which `matches` yields.

    A command that is pasted sends the label and not the value.
    """

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        typed = typed.strip()
        if len(typed) > CHOICE_LENGTH:
            return []
        try:
            found = await interaction.client.gate.read(
                interaction, lambda table: dict(islice(matches(table, typed), CHOICE_LIMIT))
            )
        except (RuleError, *OUTAGES):
            found = {}
        return [app_commands.Choice(name=clip(label, CHOICE_LENGTH), value=value) for label, value in found.items()]

    return complete


def matching(names: Iterable[str], typed: str, *, free_text: bool = False) -> list[str]:
    """Return the names that contain what was typed: an exact match first, then those that start with it.

    `free_text` is for an option that takes any text. What was typed then comes first, so that Enter sends it.
    """
    key = fold(typed)
    found = sorted(
        (name for name in names if key in fold(name)),
        key=lambda name: (fold(name) != key, not fold(name).startswith(key)),
    )
    return list(dict.fromkeys([typed, *found] if free_text and typed else found))


def suggests(names: Callable[[Table], Iterable[str]], *, free_text: bool = False) -> Suggester:
    """Return an autocomplete callback that offers those of the names that match what was typed."""
    return completes(lambda table, typed: ((name, name) for name in matching(names(table), typed, free_text=free_text)))


def suggests_several(names: Callable[[Table], Iterable[str]]) -> Suggester:
    """Return an autocomplete callback for a list with commas, which completes the name that is being typed."""

    def matches(table: Table, typed: str) -> Iterator[tuple[str, str]]:
        options = [Keyed(name, name) for name in names(table)]
        before, _, last = typed.rpartition(",")
        earlier = [each.name for each in pick_several(before, options, "such name", "")] if before else []
        for name in matching((each.name for each in options if each.name not in earlier), last.strip()):
            if len(whole := ", ".join([*earlier, name])) <= CHOICE_LENGTH:
                yield whole, whole

    return completes(matches)
