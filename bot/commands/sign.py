"""/sign, the questions that it may ask, and the options of a full tracker."""

from discord import app_commands

from bot.cards.challenge import (
    challenge_card,
    growth_news,
    no_challenge_card,
    picker_card,
    repeat_card,
    reputation_card,
)
from bot.cards.parts import Tap
from bot.cards.text import plain
from bot.commands.suggestions import challenges
from bot.gate.entrances import acts, on_tap, suggests
from bot.gate.table import Table
from rules.campaign import portents
from rules.campaign.challenges import candidates, still_active
from rules.errors import RuleError
from rules.model.campaign import Challenge, Option, PendingSign


def _known_signs(table: Table) -> list[str]:
    found = candidates(table.scene, table.interaction.namespace.challenge) if table.caller.is_gm else []
    return [name for challenge in found for name in challenge.signs]


@app_commands.command(description="Tick a Portent: the party has fulfilled a Sign")
@app_commands.describe(
    sign="Which Sign, if you want it counted once a session", challenge="Which Challenge, if there are several"
)
@app_commands.autocomplete(sign=suggests(_known_signs, free_text=True), challenge=challenges)
@acts
async def sign(table: Table, sign: str | None = None, challenge: str | None = None) -> None:
    table.require_gm()
    name = portents.clean_sign(sign)
    match candidates(table.scene, challenge):
        case []:
            table.reply(no_challenge_card(_hold(table, name)))
        case [only]:
            tick(table, only, name)
        case several:
            table.reply(picker_card(table.scene, several, Tap.SIGN, (_hold(table, name),)))


def tick(table: Table, challenge: Challenge, name: str | None, *, again: bool = False) -> None:
    scene = table.scene
    if portents.is_full(scene, challenge):
        table.update(challenge_card(scene, challenge, "⚠️ **Not ticked.** Choose an option, then run `/sign` again."))
    elif name and not again and portents.is_repeat(scene, challenge, name):
        table.update(repeat_card(challenge, name, _hold(table, name)))
    else:
        marks = portents.fulfil_sign(scene, challenge, name)
        table.record("A Sign was fulfilled", f"A Sign was fulfilled for {challenge.name}{f': {name}' if name else ''}")
        table.update(challenge_card(scene, challenge, f"Sign fulfilled{f': {plain(name)}' if name else '.'}"))
        table.post(reputation_card("A Sign is fulfilled", 1, marks))


def _hold(table: Table, name: str | None) -> int:
    return table.scene[PendingSign].add(PendingSign(id=table.scene.new_id(), sign=name)).id


async def take_pending(table: Table, key: int) -> str | None:
    pending = await table.fetch(PendingSign, key)
    if pending is None:
        raise RuleError("That question has been answered.", "/sign")
    table.scene[PendingSign].remove(key)
    return pending.sign


@on_tap(Tap.SIGN)
async def choose_challenge(table: Table, pending: int, key: int) -> None:
    table.require_gm()
    tick(table, still_active(table.scene, key), await take_pending(table, pending))


@on_tap(Tap.SIGN_AGAIN)
async def tick_again(table: Table, pending: int, key: int) -> None:
    table.require_gm()
    tick(table, still_active(table.scene, key), await take_pending(table, pending), again=True)


@on_tap(Tap.OPTION)
async def choose_option(table: Table, key: int, fill_id: int, option: Option, goal: int) -> None:
    table.require_gm()
    challenge = still_active(table.scene, key)
    growth = portents.choose_option(table.scene, challenge, option, fill_id, goal=bool(goal))
    table.record(None, f"{challenge.name} {growth.outcome}")
    table.update(challenge_card(table.scene, challenge, growth_news(challenge, growth)))
