"""What spells, talents and triggers bring about."""

from collections.abc import Sequence

from bot.features.characters.wound_cards import save_line
from bot.features.rolling.roll_cards import small_print
from bot.ui.command_links import plain_with_commands
from bot.ui.dice import in_brief
from bot.ui.parts import Button, Card, Colour
from bot.ui.text import bold, dotted, lines, plain, small, text_length
from rules.engine.cast_steps import Announced
from rules.model.catalogue import BookEntry, Spell
from rules.model.creatures import Enemy
from rules.model.deed_state import News
from rules.model.roll import Roll
from rules.model.scene import Scene

_ROOM = 3200


def news_lines(scene: Scene, news: Sequence[News], *, brief: bool = False, reveal: bool = False) -> str:
    rows = []
    for each in news:
        roll = scene[Roll].get(each.roll)
        # A note is either a sentence of ours, or a list of modifiers, which users may have named.
        note = plain_with_commands(each.note) if each.note.endswith(".") else plain(each.note)
        details: list[str | None] = [in_brief(each.dice) if each.dice else None, note]
        if roll and roll.throws and (reveal or not roll.secret):
            details = [in_brief(roll.throws[0]), *small_print(roll), *details]
        health = f"{each.health[0]}/{each.health[1]}" if each.health else None
        rows += [
            dotted(plain(each.text), each.state and f"**{each.state.label}**", health),
            None if brief else small(*details),
            save_line(scene, each.save),
        ]
    return lines(*rows)


def entry_notes(entry: BookEntry) -> list[str | None]:
    """Its summary, and what is left to the GM."""
    return [plain(entry.summary), entry.gm and f"✋ For the GM: {plain(entry.gm)}"]


def progress_card(scene: Scene, announced: Announced | None, news: Sequence[News], buttons: list[Button]) -> Card:
    heading = None
    if announced:
        told = (
            entry_notes(announced.entry)
            if isinstance(announced.entry, Spell) or not isinstance(announced.actor, Enemy)
            else []
        )
        heading = lines(
            f"{bold(announced.actor.name)} {plain(announced.news)}.",
            small(*told, *map(plain, announced.notes)),
        )
    text = news_lines(scene, news)
    return Card(
        [heading, text if text_length(text) < _ROOM else news_lines(scene, news, brief=True), buttons], Colour.MAGIC
    )
