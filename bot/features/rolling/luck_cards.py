"""The card of how someone's dice have fallen."""

from bot.ui.charts import BLUE, ORANGE, Panel, Series, bar_chart
from bot.ui.parts import Card, Chart
from bot.ui.text import bold, lines, plain, small
from rules.dice.distribution import percent
from rules.dice.luck import Luck
from rules.plurals import counted

_UNUSUAL = 0.05


def _verdict(chance: float | None, what: str) -> str:
    if chance is None:
        return "That is too few to judge."
    often = f"fair dice are at least this {what} {percent(chance)} of the time."
    return f"Nothing unusual: {often}" if chance >= _UNUSUAL else f"That is unusual, but no proof of a fault: {often}"


def luck_card(name: str, luck: Luck) -> Card:
    """Return the private card that compares someone's faces and totals with those of fair dice."""
    total, tests = sum(luck.faces), len(luck.percentiles)
    if not total:
        return Card([f"{bold(name)}: no open tests have been rolled yet."], private=True)
    faces = Panel(
        [*map(str, range(1, 11))],
        [Series("Faces; the line is a fair die", BLUE, [each / total for each in luck.faces])],
        level=0.1,
    )
    totals = Panel(
        ["worst", "poor", "middling", "good", "best"],
        [Series("Totals, by fifths of each pool's odds", ORANGE, luck.fifths)],
        level=0.2,
    )
    alt = (
        f"Two bar charts. Faces 1 to 10 came up {', '.join(map(str, luck.faces))} times. "
        f"Totals from worst fifth to best: {', '.join(f'{each:.0%}' for each in luck.fifths)}."
    )
    text = lines(
        f"### {plain(name)}: the dice",
        f"**{counted(total, 'face')}**, with a mean of {luck.mean_face:.2f} against 5.50. "
        + _verdict(luck.uneven, "uneven"),
        f"**{counted(tests, 'total')}**, which beat {luck.mean_standing:.0%} of what their pools could roll, "
        "against 50%. " + _verdict(luck.extreme, "lucky or unlucky"),
    )
    note = small("Open tests only. A total counts as it fell, before any button changed it.")
    return Card([text, Chart("dice.png", alt), note], private=True, files={"dice.png": bar_chart(faces, totals)})
