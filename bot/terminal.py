"""Rolls and odds for a terminal: the same cards, as plain text."""

from random import SystemRandom

from bot.features.rolling.odds_cards import odds_card
from bot.features.rolling.roll_cards import roll_card
from bot.ui.markdown import without_markdown
from bot.ui.parts import Card
from bot.ui.text import lines
from rules.checks.rolling import roll_typed
from rules.content import load_catalogue
from rules.dice.notation import RollRequest
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.model.scene import Caller, Scene
from rules.odds.check_odds import split_opposed
from rules.odds.odds_questions import read_odds_question

_CALLER = Caller(0, "You", is_gm=False)


def _scene() -> Scene:
    return Scene({}, 0, load_catalogue(), Dice(SystemRandom()), has_archive=True)


def _dice_only(text: str) -> RollRequest:
    request = load_catalogue().parse_roll(text)
    if request.names:
        raise RuleError(f"{request.names[0]} needs a sheet, and a terminal has none. Type the pool, such as 5k3.")
    return request


def roll_text(text: str, tn: int | None) -> str:
    scene, request = _scene(), _dice_only(text)
    if tn is not None:
        request.set_tn(tn)
    return _unmarked(roll_card(scene, roll_typed(scene, _CALLER, None, request)))


def odds_text(text: str, tn: int | None) -> str:
    _dice_only(split_opposed(text)[0])
    return _unmarked(odds_card(read_odds_question(_scene(), _CALLER, 0, text, tn, None), chart=False))


def _unmarked(card: Card) -> str:
    return without_markdown(lines(*(block for block in card.blocks if isinstance(block, str))))
