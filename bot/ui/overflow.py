"""Spreads a card that is too large for one Discord message over several."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from bot.ui.markdown import without_markdown
from bot.ui.parts import (
    COMPONENT_LIMIT,
    MESSAGE_TEXT_LIMIT,
    ROW_LIMIT,
    Block,
    Card,
    Chart,
    Divider,
    Download,
    Menu,
    Pictured,
)
from bot.ui.text import small, text_length

TEXT_MESSAGE_LIMIT = 4
"""Text past this many messages comes as a file, so that no card floods a channel."""

_REST_FILE = "continued.txt"
_CONTINUED = small("Continued in the next message.")
_CONTINUED_IN_FILE = small("Continued in the file.")
_TEXT_ROOM = MESSAGE_TEXT_LIMIT - 100
"""The text on one page, which leaves room for the note that a card continues and for closing a code block."""
_COMPONENT_ROOM = COMPONENT_LIMIT - 3
"""The components on one page, which leaves room for the container, the note that a card continues, and the file."""

_FENCE = "```"
_UNBREAKABLE = re.compile(r"<[/@#][^<>\n]{1,100}>|`[^`\n]{1,2000}`|\\?.", re.DOTALL)
"""A mention, a piece of inline code, or one character with its escape."""


def split_card(card: Card) -> list[Card]:
    """Return one card for each message that is needed, all of the same privacy.

    The first keeps the ping and as many of the controls as fit, since it is the one that is edited later.
    """
    blocks: list[Block] = [block for block in card.blocks if block]
    if sum(map(_text_in, blocks)) <= MESSAGE_TEXT_LIMIT and 1 + sum(map(_components_in, blocks)) <= COMPONENT_LIMIT:
        return [card]
    pages: list[list[Block]] = []
    files, left = dict(card.files), list(_in_rows(blocks))
    while left:
        page, left = _fill_page(left)
        pages.append(page)
        texts = [block for block in left if isinstance(block, str)]
        if texts and len(pages) == TEXT_MESSAGE_LIMIT:
            files[_REST_FILE] = without_markdown("\n".join(texts)).encode(errors="replace")
            page += [_CONTINUED_IN_FILE, Download(_REST_FILE)]
            left = [block for block in left if not isinstance(block, str | Divider)]
        elif left:
            page.append(_CONTINUED)
    first, *rest = pages
    return [
        replace(card, blocks=first, files=_files_shown(first, files)),
        *(Card(page, card.colour, card.private, files=_files_shown(page, files), stamp=card.stamp) for page in rest),
    ]


def _in_rows(blocks: list[Block]) -> Iterator[Block]:
    """Yield the blocks, with each long list of buttons split into rows."""
    for block in blocks:
        if isinstance(block, list):
            yield from (block[start : start + ROW_LIMIT] for start in range(0, len(block), ROW_LIMIT))
        else:
            yield block


def _fill_page(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """Return the blocks of one message, and those that are left. Texts keep their order, and so do controls."""
    page: list[Block] = []
    left: list[Block] = []
    text_room, component_room = _TEXT_ROOM, _COMPONENT_ROOM
    text_is_full = False
    for block in blocks:
        if _components_in(block) > component_room:
            component_room = 0
            left.append(block)
            continue
        if text_is_full and isinstance(block, str | Pictured | Divider):
            left.append(block)
            continue
        shown = block
        if _text_in(block) > text_room:
            text_is_full = True
            shown, rest = _cut(block, text_room)
            left += rest
        if shown:
            page.append(shown)
            text_room -= _text_in(shown)
            component_room -= _components_in(shown)
    return page, left


def _cut(block: Block, room: int) -> tuple[Block, list[Block]]:
    """Return the part of a text block that fits, and what is left of it."""
    if isinstance(block, Pictured):
        start, rest = _cut_text(block.text, room)
        return (block._replace(text=start), [rest]) if start else (None, [block])
    assert isinstance(block, str)
    start, rest = _cut_text(block, room)
    return start, [rest] if rest else []


def _cut_text(text: str, room: int) -> tuple[str, str]:
    """Return the start of a text that fits the room, and the rest.

    The cut is at the end of a line. Only a line that no message could hold is cut, if possible between two words.
    """
    last_line_end = last_space = end = used = 0
    for piece in _UNBREAKABLE.finditer(text):
        if piece[0] == "\n":
            last_line_end = piece.start()
        elif piece[0] == " ":
            last_space = piece.start()
        used += text_length(piece[0])
        if used > room:
            break
        end = piece.end()
    if not last_line_end and room < _TEXT_ROOM:
        return "", text
    cut = last_line_end or last_space or end
    start, rest = text[:cut].rstrip(), text[cut:].removeprefix(" ").lstrip("\n")
    if start.count(_FENCE) % 2:
        return f"{start}\n{_FENCE}", f"{_FENCE}\n{rest}"
    return start, rest


def _text_in(block: Block) -> int:
    if isinstance(block, Pictured):
        return text_length(block.text)
    return text_length(block) if isinstance(block, str) else 0


def _components_in(block: Block) -> int:
    """Return how many components Discord counts for a block.

    It also counts the row around a menu or buttons, and the section around a text and its picture.
    """
    if isinstance(block, list):
        return len(block) + ceil(len(block) / ROW_LIMIT)
    if isinstance(block, Pictured):
        return 3
    return 2 if isinstance(block, Menu) else 1


def _files_shown(page: list[Block], files: dict[str, bytes]) -> dict[str, bytes]:
    return {block.filename: files[block.filename] for block in page if isinstance(block, Pictured | Chart | Download)}
