"""Refusals, errors and other one-line cards."""

from bot.cards.command_links import plain_with_commands
from bot.cards.parts import Button, Card, Colour, Tap
from bot.cards.text import code, lines
from rules.errors import RuleError
from rules.model.campaign import Seats


def notice(text: str) -> Card:
    return Card([text], Colour.NOTICE, private=True)


def refusal_card(error: RuleError) -> Card:
    examples = " or ".join(map(code, error.examples))
    return notice(lines(plain_with_commands(str(error)), examples and f"Try {examples}"))


def seat_offer_card(error: RuleError) -> Card:
    text = lines(
        plain_with_commands(str(error)),
        "This table has no GM yet. If that is you, take the seat; the table will be told.",
    )
    return Card([text, [Button("I am the GM", Tap.TAKE_SEAT, style="primary")]], Colour.NOTICE, private=True)


def seats_card(seats: Seats, news: str | None = None) -> Card:
    holders = [*(f"<@{user}>" for user in seats.users), *(f"<@&{role}>" for role in seats.roles)]
    listed = f"GMs: {', '.join(holders)}" if holders else "This table has no GM."
    listed += "\n-# A GM, or anyone with Manage Server, can change that with `/campaign gm`." * seats.ever_filled
    offer = [] if seats.ever_filled else [Button("I am the GM", Tap.TAKE_SEAT, style="primary")]
    return Card([lines(news and f"### {news}", listed), offer], Colour.SECRET, private=news is None)


def seated_card() -> Card:
    return notice("You are now this table's GM, as you manage the server and it had none. `/campaign gm` changes that.")


_OUTCOMES = {
    True: "What you did was saved, but I could not show all of it. Try `/history again:True`.",
    False: "Nothing was changed.",
    None: "I cannot tell whether that was saved. Check `/history` before you do it again.",
}


def error_card(reference: str, *, saved: bool | None, outage: bool) -> Card:
    cause = "My disk may be full, or my database down." if outage else "Something went wrong."
    later = " I cannot save just now, so try again later." * (outage and saved is False)
    text = f"{cause} {_OUTCOMES[saved]}{later}\n-# Whoever runs this bot can find error `{reference}` in its log."
    return Card([text], Colour.BAD, private=True)
