"""Writes a card as the JSON of Discord's message components.

Building discord.py's component objects only to have them serialised costs a tenth of a roll, so the JSON is written
directly. A test compares it with what discord.py writes.
"""

from collections.abc import Iterator
from typing import Any, assert_never

from discord import ButtonStyle, ComponentType, ui

from bot.ui.parts import ROW_LIMIT, Args, Block, Button, Card, Chart, Choice, Divider, Download, Menu, Pictured, Tap
from bot.ui.text import clip

Component = dict[str, Any]


class CardView(ui.LayoutView):
    """One page of a card, as a view that discord.py can send."""

    def __init__(self, page: Card, campaign: str) -> None:
        super().__init__(timeout=None)
        parts = [part for block in page.blocks if block for part in _components(block, campaign, page.stamp)]
        self._container = {"type": ComponentType.container.value, "accent_color": int(page.colour), "components": parts}
        # Taps are routed by their ids. A stopped view is not kept in memory by discord.py.
        self.stop()

    def to_components(self) -> list[Component]:
        return [self._container]

    def has_components_v2(self) -> bool:
        return True


def custom_id(tap: Tap, campaign: str, args: Args, distinction: str = "", stamp: str = "") -> str:
    """Return the id that Discord sends back when a button, menu or form is used.

    Routing ignores the `distinction`, which only keeps two ids apart, and the `stamp` of a confirmation.
    """
    route = ":".join(map(str, (tap, campaign, *args)))
    return f"{route}#{distinction}#{stamp}".rstrip("#")


def stamp_in(component_id: str) -> str:
    """Return the stamp in the id of a button, menu or form, or "" if it has none."""
    return component_id.partition("#")[2].partition("#")[2]


def menu_option(choice: Choice) -> Component:
    option = {"label": clip(choice.label, 100), "value": str(choice.value), "default": choice.chosen}
    return option | {"description": clip(choice.note, 100)} if choice.note else option


def _components(block: Block, campaign: str, stamp: str) -> Iterator[Component]:
    match block:
        case str():
            yield _text(block)
        case list():
            for start in range(0, len(block), ROW_LIMIT):
                yield _row([_button(button, campaign, stamp) for button in block[start : start + ROW_LIMIT]])
        case Menu():
            yield _row([_menu(block, campaign, stamp)])
        case Divider():
            yield {"type": ComponentType.separator.value, "divider": True, "spacing": 1}
        case Pictured():
            picture = {"type": ComponentType.thumbnail.value, "media": _attachment(block.filename)}
            yield {"type": ComponentType.section.value, "components": [_text(block.text)], "accessory": picture}
        case Chart():
            chart = {"media": _attachment(block.filename), "description": block.alt}
            yield {"type": ComponentType.media_gallery.value, "items": [chart]}
        case Download():
            yield {"type": ComponentType.file.value, "file": _attachment(block.filename)}
        case None:
            pass
        case _:
            assert_never(block)


def _text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": content}


def _row(controls: list[Component]) -> Component:
    return {"type": ComponentType.action_row.value, "components": controls}


def _attachment(filename: str) -> Component:
    return {"url": f"attachment://{filename}"}


def _button(button: Button, campaign: str, stamp: str) -> Component:
    return {
        "type": ComponentType.button.value,
        "style": ButtonStyle[button.style].value,
        "label": clip(button.label, 80),
        "custom_id": custom_id(button.tap, campaign, button.args, stamp=stamp),
    }


def _menu(menu: Menu, campaign: str, stamp: str) -> Component:
    return {
        "type": ComponentType.select.value,
        "custom_id": custom_id(menu.tap, campaign, menu.args, str(menu.part or ""), stamp),
        "placeholder": menu.placeholder,
        "options": [menu_option(choice) for choice in menu.choices],
        "min_values": menu.least,
        "max_values": menu.most,
        "required": menu.least > 0,
    }
