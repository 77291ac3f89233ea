"""Asking which of several things a typed name means, and going on with the command once that is answered."""

from bot.features.shared.replies import close_question
from bot.gate.held_commands import go_on, hold
from bot.gate.routing import on_tap
from bot.gate.table import Table
from bot.ui.parts import Button, Card, Colour, Tap
from bot.ui.text import lines, plain, small
from rules.character.name_reader import Meaning, Reading, meaning_title
from rules.errors import RuleError
from rules.model.creatures import Character
from rules.names import list_checksum

_QUESTION_LIMIT = 6
"""The answers so far travel in a button's id, which has room for this many."""
_OPTIONS_SHOWN = 10


async def choose_meanings(table: Table, character: Character, readings: list[Reading]) -> list[Meaning] | None:
    """Return what each reading means. While one is in doubt, ask about it, hold the command and return None."""
    if sum(not reading.sure for reading in readings) > _QUESTION_LIMIT:
        raise RuleError("Too many of those names could mean several things. Add a few at a time.", "/character paste")
    answers, meanings = table.meant.split("."), []
    given: list[str] = []
    for reading in readings:
        if reading.sure:
            meanings.append(reading.options[0])
            continue
        titled = {meaning_title(table.scene.catalogue, each): each for each in reversed(reading.options)}
        # An answer holds only for the adventurer and the words that its button showed.
        keys = {title: f"{list_checksum([str(character.id), title]) % 16**5:x}" for title in reversed(titled)}
        answer = answers[len(given)] if len(given) < len(answers) else None
        chosen = next((title for title, key in keys.items() if key == answer), None)
        if chosen is None:
            ticket = await hold(table)
            buttons = [Button(title, Tap.MEANT, (ticket, ".".join([*given, key]))) for title, key in keys.items()]
            table.reply(_question_card(character, reading.text, buttons))
            return None
        given.append(keys[chosen])
        meanings.append(titled[chosen])
    return meanings


@on_tap(Tap.MEANT)
async def answer_question(table: Table, ticket: int, answers: str) -> None:
    await go_on(table, ticket, answers)
    close_question(table)


def _question_card(character: Character, text: str, buttons: list[Button]) -> Card:
    """Return the private question. The last option, which keeps the name as typed, is always among those shown."""
    shown = buttons if len(buttons) <= _OPTIONS_SHOWN else [*buttons[: _OPTIONS_SHOWN - 1], buttons[-1]]
    more = f"{len(buttons) - len(shown)} more fit. Type more of the name." if len(shown) < len(buttons) else None
    question = lines(
        f"### What is “{plain(text)}”?", small(f"For {plain(character.name)}. Nothing has changed yet.", more)
    )
    return Card([question, [shown[0]._replace(style="primary"), *shown[1:]]], Colour.NOTICE, private=True)
