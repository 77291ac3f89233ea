"""/sign, the questions that it may ask, and the options of a full tracker."""

from discord import app_commands

from bot.features.challenges.asset_cards import misfortune_card
from bot.features.challenges.challenge_cards import (
    challenge_card,
    no_challenge_card,
    reputation_card,
    which_challenge_card,
)
from bot.features.challenges.inbox_cards import inbox_card
from bot.features.challenges.sign_cards import (
    growth_news,
    option_card,
    repeat_card,
    sign_name_form,
    ticked_card,
    which_sign_card,
)
from bot.features.shared.options import SignText, Text
from bot.features.shared.suggestions import suggest_challenges
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import bold, lines, plain, small
from rules.campaign import portents
from rules.campaign.challenges import active_challenge, challenges_named, remove_obstacle, sign_named
from rules.campaign.inbox import settle_cut, take_offer
from rules.errors import RuleError, offered_choice
from rules.model.challenge import Challenge, Option, PendingSign
from rules.names import fold, list_checksum


def _known_signs(table: Table) -> list[str]:
    possible = challenges_named(table.scene, table.interaction.namespace.challenge) if table.caller.is_gm else []
    signs = [sign for challenge in possible for sign in challenge.signs]
    return [sign.text for sign in sorted(signs, key=lambda sign: sign.session == table.scene.campaign.session)]


@app_commands.command(description="Tick a Portent: the party has fulfilled a Sign")
@app_commands.describe(
    sign="Which Sign, if you want it counted once a session", challenge="Which Challenge, if there are several"
)
@app_commands.autocomplete(sign=suggests(_known_signs, free_text=True), challenge=suggest_challenges)
@acts
async def sign(table: Table, sign: SignText | None = None, challenge: Text | None = None) -> None:
    table.require_gm()
    name = None if sign is None else portents.clean_sign(sign)
    possible = challenges_named(table.scene, challenge)
    match [each for each in possible if name and sign_named(each, name)] or possible:
        case []:
            table.reply(no_challenge_card(_hold_pending(table, name)))
        case [only]:
            _tick_or_ask(table, only, name)
        case several:
            table.reply(which_challenge_card(table.scene, several, Tap.SIGN, (_hold_pending(table, name),)))


def _tick_or_ask(table: Table, challenge: Challenge, name: str | None) -> None:
    """Tick a Sign, or ask which is meant if the name is only part of a listed Sign's."""
    similar = [each.text for each in challenge.signs if name and fold(name) in fold(each.text)]
    if name and similar and not sign_named(challenge, name):
        labels = {text: text for text in similar} | {name: f"A new one: {name}"}
        table.update(which_sign_card(challenge, {label: _hold_pending(table, text) for text, label in labels.items()}))
    else:
        tick(table, challenge, name)


def tick(table: Table, challenge: Challenge, name: str | None, *, again: bool = False) -> None:
    """Tick a Portent for a Sign, unless the tracker is full.

    A Sign that was fulfilled in this game session already is asked about first, unless `again` is set.
    """
    scene = table.scene
    if portents.is_full(scene, challenge):
        table.update(challenge_card(scene, challenge, "⚠️ **Not ticked.** Choose an option, then run `/sign` again."))
    elif name and not again and portents.was_fulfilled_this_session(scene, challenge, name):
        table.update(repeat_card(challenge, name, _hold_pending(table, name)))
    else:
        marks = portents.fulfil_sign(scene, challenge, name)
        table.record("A Sign was fulfilled", f"A Sign was fulfilled for {challenge.name}{f': {name}' if name else ''}")
        table.update(ticked_card(scene, challenge, name))
        table.post(reputation_card("A Sign is fulfilled", 1, marks))


def _still_ticked(table: Table, challenge_id: int, fill_id: int, ticks: int) -> Challenge:
    """Return the Challenge, or refuse if the tick that a card was made for is no longer on its tracker."""
    table.require_gm()
    challenge = active_challenge(table.scene, challenge_id)
    if challenge.fill_id != fill_id or challenge.ticks < ticks:
        raise RuleError("That tick has been undone or spent.", "/challenge show")
    return challenge


@on_tap(Tap.SIGN_PICK)
async def pick_ticked_sign(table: Table, challenge_id: int, fill_id: int, ticks: int, chosen: int) -> None:
    texts = {list_checksum([each.text]): each.text for each in _still_ticked(table, challenge_id, fill_id, ticks).signs}
    await name_ticked_sign(table, challenge_id, fill_id, ticks, offered_choice(texts, chosen))


@on_tap(Tap.SIGN_NAME_FORM, writes=False)
async def open_name_form(table: Table, challenge_id: int, fill_id: int, ticks: int) -> None:
    _still_ticked(table, challenge_id, fill_id, ticks)
    table.form = sign_name_form((challenge_id, fill_id, ticks))


@on_tap(Tap.SIGN_NAME)
async def name_ticked_sign(table: Table, challenge_id: int, fill_id: int, ticks: int, typed: str) -> None:
    scene, challenge = table.scene, _still_ticked(table, challenge_id, fill_id, ticks)
    name = portents.clean_sign(typed)
    if portents.was_fulfilled_this_session(scene, challenge, name):
        repeat = f"{bold(name)} had been fulfilled in this game session already."
        advice = small("The book suggests once a session. `/undo` takes this tick back.")
        table.update(challenge_card(scene, challenge, lines(repeat, advice)))
        return
    portents.note_sign(scene, challenge, name)
    table.record(None, f"The Sign fulfilled for {challenge.name} was: {name}")
    table.update(ticked_card(scene, challenge, name))


def _hold_pending(table: Table, name: str | None) -> int:
    """Store a Sign that waits for the answer to a question, and return the id for its buttons."""
    return table.scene[PendingSign].add(PendingSign(id=table.scene.new_id(), sign=name)).id


async def take_pending(table: Table, pending_id: int) -> str | None:
    """Remove a waiting Sign and return its name, so that one question ticks once."""
    pending = await table.fetch(PendingSign, pending_id)
    if pending is None:
        raise RuleError("That question has been answered.", "/sign")
    table.scene[PendingSign].remove(pending_id)
    return pending.sign


@on_tap(Tap.SIGN)
async def choose_challenge(table: Table, pending: int, challenge_id: int) -> None:
    table.require_gm()
    _tick_or_ask(table, active_challenge(table.scene, challenge_id), await take_pending(table, pending))


@on_tap(Tap.SIGN_MEANT)
async def choose_sign(table: Table, pending: int, challenge_id: int) -> None:
    table.require_gm()
    tick(table, active_challenge(table.scene, challenge_id), await take_pending(table, pending))


@on_tap(Tap.SIGN_AGAIN)
async def tick_again(table: Table, pending: int, challenge_id: int) -> None:
    table.require_gm()
    tick(table, active_challenge(table.scene, challenge_id), await take_pending(table, pending), again=True)


@on_tap(Tap.OPTION)
async def choose_option(table: Table, challenge_id: int, fill_id: int, option: Option, which: str) -> None:
    table.require_gm()
    challenge = active_challenge(table.scene, challenge_id)
    growth = portents.choose_option(table.scene, challenge, option, fill_id, which)
    table.record(None, f"{challenge.name} {growth.outcome}")
    table.update(challenge_card(table.scene, challenge, growth_news(challenge, growth)))


@on_tap(Tap.OPTION_PICK, writes=False)
async def pick_for_option(table: Table, challenge_id: int, fill_id: int, option: Option) -> None:
    table.require_gm()
    challenge = active_challenge(table.scene, challenge_id)
    if fill_id != challenge.fill_id:
        raise RuleError("That choice has been made.", "/challenge show")
    table.update(option_card(table.scene, challenge, option))


@on_tap(Tap.INBOX, writes=False)
async def show_inbox(table: Table) -> None:
    table.require_gm()
    table.update(inbox_card(table.scene))


@on_tap(Tap.NUDGE)
async def answer_inbox_offer(table: Table, offer_id: int, accepted: int) -> None:
    table.require_gm()
    scene = table.scene
    offer = take_offer(scene, offer_id)
    challenge, news = active_challenge(scene, offer.challenge), None
    if offer.what == "cut":
        losses = settle_cut(scene, challenge, offer, paid=bool(accepted))
        table.record("Treasure was lost" if losses else None, f"The cut of {challenge.name} was settled")
        table.posts += [misfortune_card("Someone takes a cut", [], losses)] if losses else []
    elif accepted and offer.what == "sign":
        if portents.is_full(scene, challenge):
            raise RuleError(f"The Portents of {challenge.name} are full. Choose an option first.", "/challenge show")
        tick(table, challenge, offer.text)
        return
    elif accepted:
        news = f"{bold(challenge.name)} removes an Obstacle: {plain(remove_obstacle(challenge, 0))}"
        table.record(None, f"{challenge.name} removed an Obstacle")
    else:
        table.record(None, f"An offer for {challenge.name} was dismissed")
    table.update(inbox_card(scene, news))
