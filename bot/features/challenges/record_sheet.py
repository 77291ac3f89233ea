"""Editing a Challenge from its card."""

from collections.abc import Iterable
from typing import Annotated, get_args

from pydantic import TypeAdapter

from bot.features.challenges import record_sheet_cards as cards
from bot.features.challenges.asset_cards import new_asset_card
from bot.features.challenges.challenge_cards import PAGES, known_card
from bot.features.challenges.sign import tick
from bot.gate.routing import on_tap
from bot.gate.table import Table
from bot.ui.parts import Tap
from bot.ui.text import plain
from rules.campaign import challenges
from rules.campaign import record_sheet as edits
from rules.campaign.challenges import active_challenge
from rules.errors import RuleError, offered_choice
from rules.model.challenge import Challenge, Visibility
from rules.names import list_checksum

_LISTS = ("signs", "obstacles")
_CHANGES = (*map(str, range(1, challenges.TOP_POWER + 1)), "untick", "no-reaction", *get_args(Visibility))


def challenge_for_gm(table: Table, challenge_id: int) -> Challenge:
    """Return an active Challenge, or refuse if the caller is not a GM."""
    table.require_gm()
    return active_challenge(table.scene, challenge_id)


def show_edit(table: Table, challenge: Challenge, page: str, news: str | None = None) -> None:
    """Record an edit to a Challenge, and redraw that page of its record sheet."""
    table.record(None, f"{challenge.name}: {news or 'its record sheet was edited'}")
    table.update(cards.record_sheet_card(table.scene, challenge, page, news and plain(f"{news[0].upper()}{news[1:]}.")))


def _require_unchanged(texts: Iterable[str], checksum: int) -> None:
    """Refuse if a list no longer has the checksum that it had when its card was made."""
    if list_checksum(texts) != checksum:
        raise RuleError("That list has changed since. Open it again.", "/challenge show")


@on_tap(Tap.CHALLENGE_PAGE, writes=False)
async def show_page(table: Table, challenge_id: int, page: Annotated[str, (*PAGES, "new-asset")]) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    new_asset = page == "new-asset"
    table.update(
        new_asset_card(table.scene, challenge) if new_asset else cards.record_sheet_card(table.scene, challenge, page)
    )


@on_tap(Tap.CHALLENGE_EDIT, writes=False)
async def open_form(table: Table, challenge_id: int, which: Annotated[str, ("details", *_LISTS)]) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    table.form = cards.details_form(challenge) if which == "details" else cards.list_form(challenge, which)


@on_tap(Tap.CHALLENGE_DETAILS)
async def save_details(
    table: Table, challenge_id: int, name: str, location: str, goal: str, success: str, failure: str
) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    edits.set_details(table.scene, challenge, name, location=location, goal=goal, success=success, failure=failure)
    show_edit(table, challenge, "sheet")


@on_tap(Tap.CHALLENGE_LIST)
async def save_list(table: Table, challenge_id: int, which: Annotated[str, _LISTS], checksum: int, text: str) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    texts = challenges.read_list(text, which.capitalize())
    if which == "obstacles":
        _require_unchanged(challenge.obstacles, checksum)
        edits.set_obstacles(challenge, texts)
    else:
        _require_unchanged((sign.text for sign in challenge.signs), checksum)
        challenges.set_signs(challenge, texts)
    show_edit(table, challenge, which)


@on_tap(Tap.CHALLENGE_SET)
async def adjust(table: Table, challenge_id: int, change: Annotated[str, _CHANGES]) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    if change.isdecimal():
        challenges.set_power(challenge, int(change))
    elif change == "untick":
        edits.erase_tick(challenge)
    elif change == "no-reaction":
        edits.skip_reaction(challenge)
    else:
        edits.set_visibility(challenge, TypeAdapter(Visibility).validate_python(change))
    show_edit(table, challenge, "sheet")


@on_tap(Tap.CHALLENGE_SHARE, writes=False)
async def share(table: Table, challenge_id: int) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    if challenge.visibility == "hidden":
        raise RuleError(f"{challenge.name} is hidden now.", "/challenge show")
    table.update(cards.record_sheet_card(table.scene, challenge))
    table.post(known_card(table.scene, [challenge], private=False))


@on_tap(Tap.SIGN_ADD)
async def add_signs(table: Table, challenge_id: int, *texts: str) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    added = challenges.read_list("\n".join(texts), "Signs")
    challenges.set_signs(challenge, [*(sign.text for sign in challenge.signs), *added])
    show_edit(table, challenge, "signs")


@on_tap(Tap.SIGN_TICK)
async def tick_listed_sign(table: Table, challenge_id: int, checksum: int, place: int) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    _require_unchanged((sign.text for sign in challenge.signs), checksum)
    tick(table, challenge, offered_choice(challenge.signs, place).text)


@on_tap(Tap.OBSTACLE_REMOVE)
async def overcome(table: Table, challenge_id: int, checksum: int, place: int) -> None:
    challenge = challenge_for_gm(table, challenge_id)
    _require_unchanged(challenge.obstacles, checksum)
    challenges.remove_obstacle(challenge, place)
    show_edit(table, challenge, "obstacles", "it overcomes an Obstacle")
