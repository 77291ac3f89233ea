"""The parts that cards and forms are made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import Literal, NamedTuple

from bot.ui.text import text_length


class Tap(StrEnum):
    """What a button, menu or form does.

    A button's id stores its `Tap` name and arguments, so renaming either breaks cards that are already posted.
    """

    CHAOS = auto()
    CHAOS_PICK = auto()
    CHAOS_DIE = auto()
    EMPHASIS = auto()
    FAVOR = auto()
    RETRY = auto()
    CLAIM = auto()
    LOOK = auto()
    PROMPT = auto()
    ASK_ROLL = auto()
    ASK_OPTION = auto()
    ASK_REST = auto()
    ASK_NEXT = auto()
    ASK_STAND = auto()
    ASK_COST = auto()
    ADVANCE = auto()
    GUIDE = auto()
    GUIDE_BACK = auto()
    GUIDE_RANDOM = auto()
    GUIDE_FINISH = auto()
    GUIDE_FINISH_UNSPENT = auto()
    GUIDE_KEEP = auto()
    GUIDE_BUILD = auto()
    QUESTIONS = auto()
    ANSWERS = auto()
    NOTES = auto()
    PASTE = auto()
    PASTE_EDIT = auto()
    PASTE_WRITE = auto()
    MEANT = auto()
    SHEET = auto()
    SHARE_SHEET = auto()
    CHARACTERS = auto()
    CHARACTER_OFFER = auto()
    CHARACTER_DELETE = auto()
    STANCE = auto()
    POOL = auto()
    BEGIN = auto()
    ROLL_REST = auto()
    END_TURN = auto()
    ENEMIES = auto()
    BESTIARY = auto()
    ATTACK = auto()
    ATTACK_SETUP = auto()
    ATTACK_MANEUVERS = auto()
    ATTACK_WEAPON = auto()
    ATTACK_AT = auto()
    ATTACK_NUMBERS = auto()
    DAMAGE = auto()
    MANEUVER = auto()
    MANEUVER_PICK = auto()
    MANEUVER_AT = auto()
    ABILITIES = auto()
    ABILITY = auto()
    ATTACK_FACTS = auto()
    PREPARE = auto()
    SET_ASIDE = auto()
    STOP = auto()
    REST = auto()
    TREAT = auto()
    AWAY = auto()
    RETIRE = auto()
    CASH = auto()
    PORTRAIT_REMOVE = auto()
    PREFER = auto()
    SHARE_BATTLE = auto()
    BREW = auto()
    HOMEBREW = auto()
    TAKE_SEAT = auto()
    SEAT_ANSWER = auto()
    GO_ON = auto()
    REOPEN_FORM = auto()
    SIGN = auto()
    SIGN_AGAIN = auto()
    SIGN_MEANT = auto()
    SIGN_PICK = auto()
    SIGN_NAME = auto()
    SIGN_NAME_FORM = auto()
    CHALLENGE_FORM = auto()
    CHALLENGE_MAKE = auto()
    CHALLENGE_SHOW = auto()
    CHALLENGE_ASK_END = auto()
    CHALLENGE_END = auto()
    OPTION = auto()
    CHALLENGE_PAGE = auto()
    CHALLENGE_EDIT = auto()
    CHALLENGE_DETAILS = auto()
    CHALLENGE_LIST = auto()
    CHALLENGE_SET = auto()
    CHALLENGE_SHARE = auto()
    OPTION_PICK = auto()
    SIGN_ADD = auto()
    SIGN_TICK = auto()
    OBSTACLE_REMOVE = auto()
    ASSET_ADD = auto()
    ASSET_SHOW = auto()
    ASSET_SET = auto()
    ASSET_SPECIAL = auto()
    REACT_PREVIEW = auto()
    REACT = auto()
    AGENT_ROLL = auto()
    AGENT_SAVE = auto()
    AGENT_FORM = auto()
    AGENT_DESCRIBE = auto()
    AGENT_DESCRIPTION = auto()
    AGENT_DO = auto()
    AGENTS = auto()
    SESSION_START = auto()
    INBOX = auto()
    NUDGE = auto()
    KEEP = auto()
    SESSION_END = auto()
    ATTENDANCE = auto()
    ATTENDANCE_PAGE = auto()
    RULINGS = auto()
    PARTY = auto()
    CAMPAIGN_DELETE = auto()
    CAMPAIGN_DELETE_NOW = auto()
    BRING_BACK = auto()
    BRING_BACK_PICK = auto()
    UNDO = auto()
    REWIND = auto()
    HELP = auto()
    FIGHT_ODDS = auto()
    ARTICLE = auto()
    MACROS = auto()
    HISTORY = auto()
    HISTORY_FIGHT = auto()
    OWN_DATA = auto()
    ERASE_FORM = auto()
    ERASE = auto()


class Colour(IntEnum):
    """The colour of the stripe on a card's edge."""

    PLAIN = 0x8A94A6
    GOOD = 0x3BA55D
    BAD = 0xD83C3E
    FIGHT = 0xE67E22
    SECRET = 0x8E5BD6
    MAGIC = 0x3F9BD9
    NOTICE = 0xF0B232


Args = tuple[int | str, ...]


class Button(NamedTuple):
    """A button. Tapping it calls the handler of its `tap` with `args`."""

    label: str
    tap: Tap
    args: Args = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Choice(NamedTuple):
    """One option of a menu. `chosen` ones are ticked at the start."""

    label: str
    value: int | str
    note: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    """A drop-down menu. The handler of its `tap` gets `args`, and then the values that were chosen."""

    placeholder: str
    tap: Tap
    args: Args
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1
    part: int = 0
    """A number that tells apart menus with the same tap and arguments, since Discord needs each id to differ."""


class Divider:
    """A line across a card."""

    pass


class Pictured(NamedTuple):
    """Text with one of the card's files beside it as a small picture."""

    text: str
    filename: str


class Chart(NamedTuple):
    """One of the card's files, shown as a picture at full width."""

    filename: str
    alt: str


class Download(NamedTuple):
    """One of the card's files, offered for download."""

    filename: str


Block = str | list[Button] | Menu | Divider | Pictured | Chart | Download | None
"""One part of a card, such as a Markdown text or a row of buttons. An empty block is left out."""


@dataclass(slots=True)
class Card:
    """One reply, as blocks from top to bottom. A private card is seen only by the caller."""

    blocks: list[Block]
    colour: Colour = Colour.PLAIN
    private: bool = False
    ping: int | None = None
    """The user to notify. The notification says the card's first line."""
    files: dict[str, bytes] = field(default_factory=dict)
    caption: str | None = None
    """Set on a channel's fight tracker: the line that it shrinks to when a newer one takes over."""
    stamp: str = ""
    """Set on a confirmation: a checksum of what it shows, which comes back with each of its taps."""


class Input(NamedTuple):
    """A text box in a form."""

    label: str
    example: str
    limit: int
    default: str | None = None
    long: bool = False
    """Whether the box takes several lines. A long box may also be left empty."""
    note: str | None = None


class Selection(NamedTuple):
    """A menu in a form. Its handler gets what was chosen as one text, with a value on each line."""

    label: str
    note: str
    choices: Sequence[Choice]
    least: int
    most: int


class Form(NamedTuple):
    """A pop-up form. The handler of its `tap` gets `args`, and then a text for each input."""

    title: str
    tap: Tap
    args: Args
    inputs: Sequence[Input | Selection]
    stamp: str = ""
    """Set on a confirmation, as on a card."""


MENU_LIMIT = 25
ROW_LIMIT = 5
COMPONENT_LIMIT = 40
MESSAGE_TEXT_LIMIT = 4000
_PAGE_ROOM = 3300


def paged(lines: Sequence[str], page: int, size: int, tap: Tap, *args: int | str) -> list[Block]:
    """Return one page of a long list, with buttons to its neighbours. Their page number is passed after `args`."""
    pages: list[list[str]] = [[]]
    for line in lines:
        if pages[-1] and (len(pages[-1]) == size or sum(map(text_length, (*pages[-1], line))) > _PAGE_ROOM):
            pages.append([])
        pages[-1].append(line)
    last = len(pages) - 1
    page = min(page, last)
    return ["\n".join(pages[page]), *page_controls(page, last, tap, *args)]


def page_controls(page: int, last: int, tap: Tap, *args: int | str) -> list[Block]:
    """Return a page's number and the buttons to its neighbours. Pages count from 0."""
    steps = (("◀ Back", page - 1), ("More ▶", page + 1))
    return [
        f"-# Page {page + 1} of {last + 1}" if last else None,
        [Button(label, tap, (*args, to)) for label, to in steps if 0 <= to <= last],
    ]


def menus(
    placeholder: str, tap: Tap, args: Args, choices: Sequence[Choice], least: int = 1, most: int = 1
) -> list[Block]:
    """Return as many menus as the choices need, which is none if there are no choices."""
    parts = [choices[start : start + MENU_LIMIT] for start in range(0, len(choices), MENU_LIMIT)]
    return [
        Menu(
            placeholder if not number else "…or one of these",
            tap,
            args,
            part,
            min(least, len(part)),
            min(most, len(part)),
            number,
        )
        for number, part in enumerate(parts)
    ]
