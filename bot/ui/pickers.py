"""The question that a command asks when it was not told whom it is for.

Discord drops text typed after a command with no required option, so `/rest Bram` arrives as a bare `/rest`.
"""

from collections.abc import Sequence

from bot.ui.parts import Args, Block, Button, Card, Choice, Colour, Tap, menus
from bot.ui.text import code, lines, plain, small

_BUTTONS_SHOWN = 10
_CHOICES_SHOWN = 100


def which_card(question: str, tap: Tap, args: Args, choices: Sequence[Choice], example: str) -> Card:
    """Return a private card that offers each choice, given with the likeliest first.

    The chosen value is passed after `args`. `example` is the command written so that it needs no question.
    """
    shown = choices[:_CHOICES_SHOWN]
    buttons = [Button(choice.label, tap, (*args, choice.value)) for choice in shown]
    buttons[0] = buttons[0]._replace(style="primary")
    controls: list[Block] = [buttons]
    if len(buttons) > _BUTTONS_SHOWN:
        controls = [buttons[:1], *menus("Or choose another", tap, args, shown[1:])]
    hint = f"To skip this question, name the option: {code(example)}"
    if len(choices) > len(shown):
        hint = f"{len(choices) - len(shown)} more are not listed. Name any of them as in {code(example)}"
    return Card([lines(f"### {plain(question)}", small(hint)), *controls], Colour.NOTICE, private=True)
