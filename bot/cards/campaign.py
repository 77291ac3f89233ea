"""The party, and the house values."""

from bot.cards.parts import Button, Card, Tap, paged
from bot.cards.text import bar, bold, clip, dotted, lines, plain, small
from rules.campaign.house import HouseValue
from rules.combat.view import see
from rules.model.scene import Scene
from rules.model.traits import Standing
from rules.modifiers.amounts import track


def party_card(scene: Scene, name: str, page: int, buttons: list[Button]) -> Card:
    rows = []
    for each in scene.party():
        seen, career = see(scene, each), each.career and scene.catalogue.careers[each.career].name
        tracks = (f"{standing.label} {track(each, standing).rank}" for standing in Standing)
        rows.append(
            lines(
                dotted(bold(each.name), career, f"Power {each.power}", f"<@{each.owner}>"),
                dotted(seen.health and bar(*seen.health), f"Defense {seen.defense}"),
                small(dotted(*tracks, f"{each.unspent} XP"), plain(clip(dotted(*seen.ailments), 200))),
            )
        )
    heading = lines(
        f"### {plain(name)}", small(f"Game session {scene.campaign.session} · game day {scene.campaign.day}")
    )
    return Card(
        [heading, *paged(rows or [small("Nobody has a character yet.")], page, 8, Tap.PARTY), buttons], private=True
    )


def value_line(value: HouseValue) -> str:
    source = "house" if value.value == value.default else f"this table's; the house value is {value.default}"
    return f"{value.name}: **{value.value}** ({source})"


def rulings_card(values: list[HouseValue], page: int) -> Card:
    about_them = small("Our copy of the book lacks these. A GM changes one with `/campaign rulings name value`.")
    return Card(
        [lines("### House values", about_them), *paged([*map(value_line, values)], page, 16, Tap.RULINGS)], private=True
    )
