"""Editing a Challenge from its card."""

from collections.abc import Iterable
from typing import Annotated, get_args

from pydantic import TypeAdapter

from bot.features.challenges import record_sheet_cards as cards
from bot.features.challenges.challenge_cards import PAGES, known_card
from bot.features.challenges.sign import tick
from bot.gate.routing import on_tap
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import plain
from rules.campaign import challenges
from rules.campaign.challenges import active_challenge
from rules.errors import RuleError, offered_choice
from rules.model.challenge import Challenge, Visibility
from rules.names import list_checksum

_LISTS = ("signs", "obstacles")
_CHANGES = (*map(str, range(1, challenges.TOP_POWER + 1)), "untick", "no-reaction", *get_args(Visibility))


def challenge_for_gm(table: Table, key: int) -> Challenge:
    table.require_gm()
    return active_challenge(table.scene, key)


def show_edit(table: Table, challenge: Challenge, page: str, news: str | None = None) -> None:
    table.record(None, f"{challenge.name}: {news or 'its record sheet was edited'}")
    table.update(cards.record_sheet_card(table.scene, challenge, page, news and plain(f"{news[0].upper()}{news[1:]}.")))


def _require_unchanged(texts: Iterable[str], seen: int) -> None:
    if list_checksum(texts) != seen:
        raise RuleError("That list has changed since. Open it again.", "/challenge show")


@on_tap(Tap.CHALLENGE_PAGE, writes=False)
async def show_page(table: Table, key: int, page: Annotated[str, (*PAGES, "new-asset")]) -> None:
    challenge = challenge_for_gm(table, key)
    new_asset = page == "new-asset"
    table.update(
        cards.new_asset_card(table.scene, challenge)
        if new_asset
        else cards.record_sheet_card(table.scene, challenge, page)
    )


@on_tap(Tap.CHALLENGE_EDIT, writes=False)
async def open_form(table: Table, key: int, which: Annotated[str, ("details", *_LISTS)]) -> None:
    challenge = challenge_for_gm(table, key)
    table.form = cards.details_form(challenge) if which == "details" else cards.list_form(challenge, which)


@on_tap(Tap.CHALLENGE_DETAILS)
async def save_details(table: Table, key: int, name: str, location: str, goal: str, success: str, failure: str) -> None:
    challenge = challenge_for_gm(table, key)
    was = challenge.goal
    challenges.edit_challenge(
        table.scene, challenge, name, location=location, goal=goal, success=success, failure=failure
    )
    challenge.accomplished &= challenge.goal == was
    show_edit(table, challenge, "sheet")


@on_tap(Tap.CHALLENGE_LIST)
async def save_list(table: Table, key: int, which: Annotated[str, _LISTS], seen: int, text: str) -> None:
    challenge = challenge_for_gm(table, key)
    texts = challenges.read_list(text, which.capitalize())
    if which == "obstacles":
        _require_unchanged(challenge.obstacles, seen)
        challenge.obstacles = texts
    else:
        _require_unchanged((sign.text for sign in challenge.signs), seen)
        challenges.set_signs(challenge, texts)
    show_edit(table, challenge, which)


@on_tap(Tap.CHALLENGE_SET)
async def adjust(table: Table, key: int, change: Annotated[str, _CHANGES]) -> None:
    challenge = challenge_for_gm(table, key)
    if change.isdecimal():
        challenges.set_power(challenge, int(change))
    elif change == "untick":
        challenge.ticks = max(0, challenge.ticks - 1)
    elif change == "no-reaction":
        challenge.reacts = False
    else:
        challenge.visibility = TypeAdapter(Visibility).validate_python(change)
    show_edit(table, challenge, "sheet")


@on_tap(Tap.CHALLENGE_SHARE, writes=False)
async def share(table: Table, key: int) -> None:
    challenge = challenge_for_gm(table, key)
    if challenge.visibility == "hidden":
        raise RuleError(f"{challenge.name} is hidden now.", "/challenge show")
    table.update(cards.record_sheet_card(table.scene, challenge))
    table.post(known_card(table.scene, [challenge], private=False))


@on_tap(Tap.SIGN_ADD)
async def add_signs(table: Table, key: int, *texts: str) -> None:
    challenge = challenge_for_gm(table, key)
    added = challenges.read_list("\n".join(texts), "Signs")
    challenges.set_signs(challenge, [*(sign.text for sign in challenge.signs), *added])
    show_edit(table, challenge, "signs")


@on_tap(Tap.SIGN_TICK)
async def tick_listed_sign(table: Table, key: int, seen: int, number: int) -> None:
    challenge = challenge_for_gm(table, key)
    _require_unchanged((sign.text for sign in challenge.signs), seen)
    tick(table, challenge, offered_choice(challenge.signs, number).text)


@on_tap(Tap.OBSTACLE_REMOVE)
async def overcome(table: Table, key: int, seen: int, number: int) -> None:
    challenge = challenge_for_gm(table, key)
    _require_unchanged(challenge.obstacles, seen)
    challenges.remove_obstacle(challenge, number)
    show_edit(table, challenge, "obstacles", "it overcomes an Obstacle")
