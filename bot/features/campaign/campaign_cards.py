"""The cards for the party and for the house values."""

from bot.ui.parts import Button, Card, Tap, page_controls, paged
from bot.ui.text import bold, clip, dotted, lines, plain, progress_bar, small
from rules.campaign.house_values import HouseValue
from rules.combat.view import visible_state
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.model.traits import TrackName
from rules.modifiers.amounts import track

_PARTY_PAGE = 8


def party_card(scene: Scene, name: str, page: int, buttons: list[Button]) -> Card:
    """Return a page of the party.

    Only the adventurers on that page are worked out, since a party can be large.
    """
    party = scene.party()
    last = max(0, len(party) - 1) // _PARTY_PAGE
    page = min(page, last)
    rows = [_adventurer_row(scene, each) for each in party[page * _PARTY_PAGE : (page + 1) * _PARTY_PAGE]]
    heading = lines(
        f"### {plain(name)}", small(f"Game session {scene.campaign.session} · game day {scene.campaign.day}")
    )
    listing = lines(*rows) or small("Nobody has a character yet.")
    return Card([heading, listing, *page_controls(page, last, Tap.PARTY), buttons], private=True)


def _adventurer_row(scene: Scene, character: Character) -> str:
    seen, career = visible_state(scene, character), character.career and scene.catalogue.careers[character.career].name
    tracks = (f"{track_name.label} {track(character, track_name).rank}" for track_name in TrackName)
    return lines(
        dotted(bold(character.name), career, f"Power {character.power}", f"<@{character.owner}>"),
        dotted(seen.health and progress_bar(*seen.health), f"Defense {seen.defense}"),
        small(dotted(*tracks, f"{character.unspent} XP"), plain(clip(dotted(*seen.ailments), 200))),
    )


def value_line(value: HouseValue) -> str:
    """Return a house value, and whether this table has changed it."""
    source = "house" if value.value == value.default else f"this table's; the house value is {value.default}"
    return f"{value.name}: **{value.value}** ({source})"


def rulings_card(values: list[HouseValue], page: int) -> Card:
    """Return a page of house values."""
    about_them = small("Our copy of the book lacks these. A GM changes one with `/campaign rulings name value`.")
    return Card(
        [lines("### House values", about_them), *paged([*map(value_line, values)], page, 16, Tap.RULINGS)], private=True
    )
