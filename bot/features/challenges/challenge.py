"""/challenge."""

from collections.abc import Awaitable, Callable

from discord import app_commands

from bot.features.challenges import challenge_cards as cards
from bot.features.challenges.inbox_cards import inbox_card
from bot.features.challenges.record_sheet_cards import record_sheet_card
from bot.features.challenges.sign import take_pending, tick
from bot.features.shared.options import ChallengePower, NewName, Text
from bot.features.shared.suggestions import suggest_challenges
from bot.gate.routing import acts, on_tap
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import plain, small
from rules.campaign.challenges import (
    EXAMPLE,
    active_challenge,
    challenges_named,
    create_challenge,
    end_challenge,
    known_challenges,
    party_power,
    public_name,
)
from rules.campaign.random_challenge import random_challenge
from rules.errors import RuleError
from rules.names import pick

challenge = app_commands.Group(name="challenge", description="The GM's Challenges")

_WHICH = "Which Challenge, if there are several"
_HOUSE = "Rolled mostly on house tables. Its Assets, and the noun in its Goal, are the book's."


def _make(table: Table, name: str, power: int) -> None:
    created = create_challenge(table.scene, name, power)
    table.record(None, f"The Challenge {created.name} was made")
    table.update(record_sheet_card(table.scene, created, news="`/sign` ticks its Portents. All else is optional."))


@challenge.command(description="Make a Challenge")
@app_commands.describe(name="The adversary's name", power="From 1 to 6; 1 if left out")
@acts
async def new(table: Table, name: NewName, power: ChallengePower = 1) -> None:
    table.require_gm()
    _make(table, name, power)


@challenge.command(description="Roll a whole Challenge, ready to play")
@app_commands.describe(power="From 1 to 6; the party's highest if left out")
@acts
async def random(table: Table, power: ChallengePower | None = None) -> None:
    table.require_gm()
    created = random_challenge(table.scene, party_power(table.scene) if power is None else power)
    table.record(None, f"The Challenge {created.name} was made")
    table.reply(record_sheet_card(table.scene, created, news=small(_HOUSE)))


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


async def _choose_challenge_for(
    table: Table, name: str | None, tap: Tap, handler: Callable[[Table, int], Awaitable[None]]
) -> None:
    """Run a handler on the Challenge that is meant, or offer a menu for that tap if it could be several."""
    table.require_gm()
    match challenges_named(table.scene, name):
        case []:
            table.reply(cards.no_challenge_card())
        case [only]:
            await handler(table, only.id)
        case several:
            table.reply(cards.which_challenge_card(table.scene, several, tap))


@challenge.command(description="Open a Challenge's record sheet; players see what the GM has made known")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=suggest_challenges)
@acts
async def show(table: Table, name: Text | None = None) -> None:
    known = known_challenges(table.scene)
    if known and not table.caller.is_gm:
        chosen = known if name is None else [pick(name, known, "Challenge that you know of", "/challenge show")]
        table.reply(cards.known_card(table.scene, chosen, private=True))
    else:
        await _choose_challenge_for(table, name, Tap.CHALLENGE_SHOW, show_record_sheet)


@on_tap(Tap.CHALLENGE_SHOW, writes=False)
async def show_record_sheet(table: Table, challenge_id: int) -> None:
    table.require_gm()
    table.update(record_sheet_card(table.scene, active_challenge(table.scene, challenge_id)))


@challenge.command(name="inbox", description="What the bot has seen that could be a Sign")
@acts
async def open_inbox(table: Table) -> None:
    table.require_gm()
    table.reply(inbox_card(table.scene))


@challenge.command(description="End a Challenge; defeating it earns Reputation")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=suggest_challenges)
@acts
async def end(table: Table, name: Text | None = None) -> None:
    await _choose_challenge_for(table, name, Tap.CHALLENGE_ASK_END, ask_how_it_ends)


@on_tap(Tap.CHALLENGE_ASK_END, writes=False)
async def ask_how_it_ends(table: Table, challenge_id: int) -> None:
    table.require_gm()
    table.update(cards.ending_card(active_challenge(table.scene, challenge_id), table.scene.party()))


@on_tap(Tap.CHALLENGE_END)
async def confirm_ending(table: Table, defeated: int, challenge_id: int) -> None:
    table.require_gm()
    ended = active_challenge(table.scene, challenge_id)
    if defeated and not table.confirms(cards.ending_card(ended, table.scene.party())):
        return
    marks = end_challenge(table.scene, ended, defeated=bool(defeated))
    table.update(cards.ended_card(ended, defeated=bool(defeated)))
    if defeated:
        table.record("A Challenge was defeated", f"{ended.name} was defeated")
        table.post(
            cards.reputation_card(
                f"{plain(public_name(ended) or 'A Challenge')} is defeated", ended.original_power, marks
            )
        )
    else:
        table.record(None, f"{ended.name} ended")
