"""The cards that list the GMs, and those for taking the first GM's seat."""

from collections.abc import Iterable

from bot.ui.command_links import plain_with_commands
from bot.ui.notices import notice
from bot.ui.parts import Button, Card, Colour, Tap
from bot.ui.text import lines, small
from rules.errors import RuleError
from rules.model.campaign import HeldCommand, Seats

AGREE, REFUSE = "agree", "refuse"


def _take_seat_button(ticket: int) -> Button:
    return Button("I am the GM", Tap.TAKE_SEAT, (ticket,), "primary")


def seat_offer_card(error: RuleError, ticket: int = 0) -> Card:
    """Return a refusal that offers the GM's seat, for a table that has never had a GM.

    With a ticket, the refused command is held and goes on once its user has the seat.
    """
    going_on = " Your command then goes on." if ticket else ""
    offer = f"This table has no GM yet. If that is you, take the seat; the table will be told.{going_on}"
    return Card([lines(plain_with_commands(str(error)), offer), [_take_seat_button(ticket)]], Colour.NOTICE, True)


def seats_card(seats: Seats, news: str | None = None, agreed_by: int | None = None) -> Card:
    """Return the list of GMs, which is public if it comes with news."""
    holders = [*(f"<@{user}>" for user in seats.users), *(f"<@&{role}>" for role in seats.roles)]
    listed = f"GMs: {', '.join(holders)}" if holders else "This table has no GM."
    listed += f"\n<@{agreed_by}> agreed." if agreed_by else ""
    if seats.ever_filled:
        listed += "\n-# A GM, or anyone with Manage Server, can change that with `/campaign gm`."
    offer = [] if seats.ever_filled else [_take_seat_button(0)]
    return Card([lines(news and f"### {news}", listed), offer], Colour.SECRET, private=news is None)


def seated_card() -> Card:
    """Return the note for a manager of the server who was seated without asking."""
    return notice("You are now this table's GM, as you manage the server and it had none. `/campaign gm` changes that.")


def seat_request_card(request: HeldCommand) -> Card:
    """Return the public card that asks the other players to agree to a GM."""
    text = lines(
        f"### <@{request.id}> asks to be your GM",
        "A GM sees secret rolls from then on, and can change, export or delete the whole campaign.",
        small("One tap decides, from anyone else who has played here or who has Manage Server."),
    )
    answer = (request.id, request.asked_at)
    agree = Button("Make them our GM", Tap.SEAT_ANSWER, (*answer, AGREE), "success")
    return Card([text, [agree, Button("Refuse", Tap.SEAT_ANSWER, (*answer, REFUSE))]], Colour.SECRET)


def seat_awaited_card(channels: Iterable[int]) -> Card:
    """Return the note that tells the asker where the table has been asked."""
    places = ", ".join(f"<#{channel}>" for channel in channels)
    return notice(
        f"Others play in this campaign, so one of them must agree. I have asked in {places}. "
        "Anyone with Manage Server can also seat you with `/campaign gm`."
    )


def seat_refused_card(asker: int, refuser: int) -> Card:
    """Return the public card of a request for the seat that was refused or withdrawn."""
    verdict = "no longer asks to be the GM" if asker == refuser else f"asked to be the GM, and <@{refuser}> said no"
    return Card([f"<@{asker}> {verdict}."], Colour.NOTICE)


def go_on_card(held: HeldCommand) -> Card:
    """Return the card on which a new GM can run the command that had to wait until they had the seat.

    The card is public, so it does not name the command, whose options may be secret.
    """
    button = Button("Go on with my command", Tap.GO_ON, (held.id, held.ticket), "primary")
    return Card([lines("You are the GM now.", small(f"For <@{held.id}>")), [button]], Colour.SECRET, ping=held.id)
