"""Thrown dice as text."""

from bot.ui.text import dotted, lines
from rules.dice.plain import PlainThrow
from rules.dice.pool import MOST_DICE, Pool
from rules.dice.throw import Die, Throw

_CAUSES = {"emphasis": "emphasis", "chaos": "Chaos"}


def dice_lines(thrown: Throw | PlainThrow) -> str:
    """Return every die, with the dropped ones on a line of their own."""
    if isinstance(thrown, PlainThrow):
        return dotted(*map(str, thrown.faces))
    dropped = dotted(*(_face(die, "") for die in thrown.dice if not die.kept))
    return lines(dotted(*(_face(die, "**") for die in thrown.dice if die.kept)), dropped and f"-# Dropped {dropped}")


def dice_line(thrown: Throw | PlainThrow) -> str:
    """Return every die on one line: kept ones bold, dropped ones struck out."""
    if isinstance(thrown, PlainThrow):
        return ", ".join(map(str, thrown.faces))
    return ", ".join(
        _face(die, "**" if die.kept else "~~") for die in sorted(thrown.dice, key=lambda die: not die.kept)
    )


def in_brief(thrown: Throw | PlainThrow) -> str:
    """Return a throw's pool, total and dice on one line."""
    return f"{thrown.notation} = {thrown.total} ({dice_line(thrown)})".removesuffix(" ()")


def _face(die: Die, style: str) -> str:
    shown = style + "+".join(map(str, die.faces)) + style
    if die.ordered:
        return f"{shown} (Order)"
    if die.rerolls:
        return f"{shown} ({'; '.join(f'{_CAUSES[cause]}, was {value}' for cause, value in reversed(die.rerolls))})"
    return shown


def conversion_note(pool: Pool) -> str | None:
    """Return why a pool is not rolled as it is written, or None if it is."""
    rolled = pool.as_rolled()
    if rolled == pool:
        return None
    if pool.rolled >= MOST_DICE and pool.kept > 0:
        rule = "Ten-dice rule"
    elif min(pool.rolled, pool.kept) < 1:
        rule = "At least one die"
    else:
        rule = "You keep at most what you roll"
    return f"{rule}: {pool} becomes {rolled}"
