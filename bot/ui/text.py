"""Small pieces of Discord Markdown."""

import re
from collections.abc import Iterable

from rules.mentions import unmarked
from rules.model.creatures import Track
from rules.model.roll import Modifier, TrackChange

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|:(?=/)|^-|(?<=^\d)\.")


def plain(text: str) -> str:
    """Escape users' text so that it shows as typed, with no Markdown, link or mention."""
    return _MARKUP.sub(lambda match: f"\\{match[0]}", unmarked(text)).replace("@", "@\u200b")


def bold(text: str) -> str:
    """Escape users' text and make it bold."""
    return f"**{plain(text)}**"


def code(text: str) -> str:
    """Return the text as inline code."""
    return f"`{text.replace('`', 'ˋ')}`"


def clip(text: str, limit: int) -> str:
    """Cut a text to at most `limit` characters, ending in an ellipsis if anything is lost."""
    text = unmarked(text)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def short_name(name: str) -> str:
    """Return a name cut for a crowded list. Its end stays, since that is where two of one name differ."""
    name = unmarked(name)
    return name if len(name) <= 18 else clip(name, 15) + name[-3:]


def lines(*parts: str | None) -> str:
    """Join the parts with line breaks, leaving out empty ones."""
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    """Join the parts with “ · ”, leaving out empty ones."""
    return " · ".join(filter(None, parts))


def small(*parts: str | None) -> str:
    """Return each part as a line of small grey text, leaving out empty ones."""
    return "\n".join(f"-# {part}" for part in parts if part)


def working(basis: str, modifiers: Iterable[Modifier]) -> str:
    """Return where a number comes from, such as “Dexterity 3 + Stealth 2, Tired -1k0”."""
    added = (f"{plain(label)} {pool.signed()}{' (house)' if house else ''}" for label, pool, house in modifiers)
    return ", ".join(filter(None, [plain(basis), *added]))


def track_boxes(track: Track) -> str:
    """Return a track's marked and empty boxes."""
    return "■" * track.boxes + "□" * (track.rank - track.boxes)


def track_change_line(change: TrackChange) -> str:
    """Return whose track has changed, and the rank and boxes that it now has."""
    before, after = change.before, change.after
    way = ""
    if after.rank != before.rank:
        way = "rises to " if after.rank > before.rank else "falls to "
    return f"{plain(change.name)}: {change.standing.label} {way}**{after.rank}** {track_boxes(after)}".rstrip()


def progress_bar(part: int, whole: int) -> str:
    """Return a bar of ten cells with its numbers. It is empty only at nothing, and full only at the whole."""
    filled = 10 if part >= whole else min(9, -(-part * 10 // whole))
    return f"{'▰' * filled}{'▱' * (10 - filled)} **{part}**/{whole}"


def text_length(text: str) -> int:
    """Return a text's length in UTF-16 units, the most by which Discord could count it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
