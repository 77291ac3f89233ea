"""/challenge."""

from collections.abc import Awaitable, Callable

from discord import app_commands

from bot.cards import challenge as cards
from bot.cards.parts import Tap
from bot.commands.sign import take_pending, tick
from bot.commands.suggestions import challenges
from bot.gate.entrances import acts, on_tap
from bot.gate.table import Table
from rules.campaign.challenges import EXAMPLE, candidates, create_challenge, end_challenge, still_active
from rules.errors import RuleError

challenge = app_commands.Group(name="challenge", description="The GM's Challenges; only GMs see them")

_WHICH = "Which Challenge, if there are several"


def _make(table: Table, name: str, power: int) -> None:
    made = create_challenge(table.scene, name, power)
    table.record(None, f"The Challenge {made.name} was made")
    table.update(cards.challenge_card(table.scene, made, "`/sign` ticks its Portents."))


@challenge.command(description="Make a Challenge")
@app_commands.describe(name="The adversary's name", power="From 1 to 6; 1 if left out")
@acts
async def new(table: Table, name: str, power: int = 1) -> None:
    table.require_gm()
    _make(table, name, power)


@on_tap(Tap.CHALLENGE_FORM, writes=False)
async def open_form(table: Table, pending: int) -> None:
    table.form = cards.challenge_form(pending)


@on_tap(Tap.CHALLENGE_MAKE)
async def submit_form(table: Table, pending: int, name: str, power: str) -> None:
    table.require_gm()
    if not power.strip().isdecimal():
        raise RuleError("A Challenge's Power must be a whole number from 1 to 6.", EXAMPLE)
    if pending:
        sign = await take_pending(table, pending)
        tick(table, create_challenge(table.scene, name, int(power)), sign)
    else:
        _make(table, name, int(power))


async def _with_one(table: Table, name: str | None, tap: Tap, handler: Callable[[Table, int], Awaitable[None]]) -> None:
    table.require_gm()
    match candidates(table.scene, name):
        case []:
            table.reply(cards.no_challenge_card())
        case [only]:
            await handler(table, only.id)
        case several:
            table.reply(cards.picker_card(table.scene, several, tap))


@challenge.command(description="Look at a Challenge and its Portents")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=challenges)
@acts
async def show(table: Table, name: str | None = None) -> None:
    await _with_one(table, name, Tap.CHALLENGE_SHOW, show_one)


@on_tap(Tap.CHALLENGE_SHOW, writes=False)
async def show_one(table: Table, key: int) -> None:
    table.require_gm()
    table.update(cards.challenge_card(table.scene, still_active(table.scene, key)))


@challenge.command(description="End a Challenge; defeating it earns Reputation")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=challenges)
@acts
async def end(table: Table, name: str | None = None) -> None:
    await _with_one(table, name, Tap.CHALLENGE_ASK_END, ask_how)


@on_tap(Tap.CHALLENGE_ASK_END, writes=False)
async def ask_how(table: Table, key: int) -> None:
    table.require_gm()
    table.update(cards.ending_card(still_active(table.scene, key)))


@on_tap(Tap.CHALLENGE_END)
async def end_one(table: Table, defeated: int, key: int) -> None:
    table.require_gm()
    ended = still_active(table.scene, key)
    marks = end_challenge(table.scene, ended, defeated=bool(defeated))
    table.update(cards.ended_card(ended, defeated=bool(defeated)))
    if defeated:
        table.record("A Challenge was defeated", f"{ended.name} was defeated")
        table.post(cards.reputation_card("A Challenge is defeated", ended.original_power, marks))
    else:
        table.record(None, f"{ended.name} ended")
