"""The cards for listing, exporting, replacing, deleting and bringing back a server's campaigns."""

from datetime import datetime
from typing import NamedTuple

from bot.ui.parts import Button, Card, Choice, Colour, Download, Form, Input, Tap, menus
from bot.ui.text import bold, dotted, lines, small
from rules.campaign.contents import ContentCount
from rules.lists import shortened
from rules.names import NAME_LIMIT
from rules.plurals import counted


class KeptCopy(NamedTuple):
    """A deleted or replaced campaign that can still be brought back."""

    name: str
    number: int
    era: int
    why: str
    at: datetime
    kept_until: datetime


def campaigns_card(
    names: dict[int, str], links: dict[int, int], here: int, copies: list[KeptCopy], news: str | None = None
) -> Card:
    """Return the list of a server's campaigns with their channels, and a menu of those that can be brought back."""
    rows = []
    for number, name in names.items():
        places = [f"<#{place}>" for place, linked in links.items() if linked == number]
        places = shortened(places, 5) + ([] if number else ["everywhere else"])
        rows.append(
            lines(dotted(bold(name), "here" if number == here else None), small(", ".join(places) or "No channel"))
        )
    choices = [
        Choice(copy.name, f"{copy.number}-{copy.era}", f"{copy.why.capitalize()} on {copy.at:%d %B at %H:%M} UTC")
        for copy in copies
    ]
    bring_back = menus("Bring back a campaign…", Tap.BRING_BACK_PICK, (), choices)
    return Card([lines(f"### {news or 'Campaigns'}", *rows), *bring_back], Colour.NOTICE, private=True)


def campaign_file_card(name: str, content: bytes) -> Card:
    filename = "campaign.jsonl.gz"
    text = lines(
        f"{bold(name)} as a file", small("It holds the GM's secrets. `/campaign import` reads it, in any server.")
    )
    return Card([text, Download(filename)], Colour.SECRET, private=True, files={filename: content})


def _in_words(holdings: list[ContentCount]) -> list[str]:
    return [counted(*holding) for holding in holdings]


def delete_form(name: str, holdings: list[ContentCount]) -> Form:
    note = f"It holds {', '.join(_in_words(holdings)) or 'nothing yet'}."
    box = Input("Type its name. It is kept for seven days", name, NAME_LIMIT, note=note)
    return Form("Delete this campaign", Tap.CAMPAIGN_DELETE, (), [box])


def delete_card(name: str, holdings: list[ContentCount]) -> Card:
    """Return the card that asks again before a campaign is deleted, with what it holds now."""
    text = lines(f"Delete {bold(name)}? It holds:", *(f"- {each}" for each in _in_words(holdings) or ["nothing"]))
    button = Button("Delete it", Tap.CAMPAIGN_DELETE_NOW, style="danger")
    return Card([text, small("It can be brought back for seven days."), [button]], Colour.BAD, private=True)


def replace_card(name: str, holdings: list[ContentCount], button: Button) -> Card:
    """Return the card that asks before something else takes the place of what a campaign holds."""
    text = lines(
        f"That would replace all that {bold(name)} holds now:",
        *(f"- {each}" for each in _in_words(holdings)),
    )
    note = small("Nothing changes until you tap. What goes can be brought back for seven days.")
    return Card([text, note, [button]], Colour.BAD, private=True)


def set_aside_card(news: str, copy: KeptCopy | None) -> Card:
    """Return the public card that says what has become of a campaign. `news` is Markdown."""
    if copy is None:
        return Card([news], Colour.NOTICE)
    deadline = f"<t:{int(copy.kept_until.timestamp())}:f>"
    until = f"A GM, or anyone with Manage Server, can bring back what it held until {deadline}."
    button = Button("Bring it back", Tap.BRING_BACK, (copy.number, copy.era))
    return Card([lines(news, small(until)), [button]], Colour.BAD if copy.why == "deleted" else Colour.NOTICE)
