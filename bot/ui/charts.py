"""Bar charts, large enough in type to read on a phone."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

GREY, GREEN, ORANGE, BLUE = "#8a94a6", "#3ba55d", "#e67e22", "#3f9bd9"
_BACK, _INK, _GRID = "#23252a", "#e6e8eb", "#41444c"
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 720, 320, 84, 700, 56, 280


class Series(NamedTuple):
    """One set of bars, with its name in the legend."""

    name: str
    colour: str
    heights: Sequence[float]


class Panel(NamedTuple):
    """One bar chart."""

    labels: Sequence[str]
    """A label for each place along the bottom. Most may be empty."""
    series: Sequence[Series]
    apart: bool = False
    """Whether the series stand side by side in each place. If not, at most one of them should be above 0 there."""
    level: float | None = None
    """The height of a line across the panel, which shows what is expected."""


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(26)


def bar_chart(*panels: Panel) -> bytes:
    """Return a PNG of the panels, one below another. Heights are shares of 1."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT * len(panels)), _BACK)
    for number, panel in enumerate(panels):
        image.paste(_draw(panel), (0, _HEIGHT * number))
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _draw(panel: Panel) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACK)
    pen, font = ImageDraw.Draw(image), _font()
    tallest = max(panel.level or 0, *(height for series in panel.series for height in series.heights))
    step = next(each for each in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if each * 4 >= tallest)
    rungs = int(tallest / step - 1e-9) + 1
    scale, place_width = (_BOTTOM - _TOP) / (rungs * step), (_RIGHT - _LEFT) / len(panel.labels)
    for rung in range(rungs + 1):
        y = _BOTTOM - rung * step * scale
        pen.line((_LEFT, y, _RIGHT, y), _GRID)
        pen.text((_LEFT - 8, y), f"{rung * step * 100:g}%", _INK, font, "rm")
    legend_x = float(_LEFT)
    for number, series in enumerate(panel.series):
        bar_width = place_width * 0.85 / (len(panel.series) if panel.apart else 1)
        offset = bar_width * number if panel.apart else 0
        for place, height in enumerate(series.heights):
            left = _LEFT + (place + 0.075) * place_width + offset
            if height > 1e-9:
                pen.rectangle((left, _BOTTOM - height * scale, left + max(0, bar_width - 1), _BOTTOM), series.colour)
        pen.rectangle((legend_x, 16, legend_x + 18, 34), series.colour)
        pen.text((legend_x + 26, 25), series.name, _INK, font, "lm")
        legend_x += 56 + font.getlength(series.name)
    for place, label in enumerate(panel.labels):
        if label:
            pen.text((_LEFT + (place + 0.5) * place_width, _BOTTOM + 20), label, _INK, font, "mm")
    if panel.level:
        pen.line((_LEFT, _BOTTOM - panel.level * scale, _RIGHT, _BOTTOM - panel.level * scale), _INK, 2)
    return image
