"""Small pieces of Discord Markdown."""

import re
from collections.abc import Iterable

from rules.mentions import unmarked
from rules.model.creatures import Track
from rules.model.roll import Modifier, TrackChange

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|:(?=/)|^-|(?<=^\d)\.")


def plain(text: str) -> str:
    """Users' text, made to show as typed: no Markdown, link or mention."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", unmarked(text)).replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def code(text: str) -> str:
    return f"`{text.replace('`', 'ˋ')}`"


def clip(text: str, limit: int) -> str:
    text = unmarked(text)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def short_name(name: str) -> str:
    """A name for a crowded list. Its end stays, since that is where two of a name differ."""
    name = unmarked(name)
    return name if len(name) <= 18 else clip(name, 15) + name[-3:]


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def small(*parts: str | None) -> str:
    return "\n".join(f"-# {part}" for part in parts if part)


def working(basis: str, modifiers: Iterable[Modifier]) -> str:
    """Where a number comes from, such as “Dexterity 3 + Stealth 2, Tired -1k0”."""
    added = (f"{plain(label)} {pool.signed()}{' (house)' if house else ''}" for label, pool, house in modifiers)
    return ", ".join(filter(None, [plain(basis), *added]))


def track_boxes(track: Track) -> str:
    return "■" * track.boxes + "□" * (track.rank - track.boxes)


def track_change_line(mark: TrackChange) -> str:
    before, after = mark.before, mark.after
    way = "rises to " if after.rank > before.rank else "falls to " if after.rank < before.rank else ""
    return f"{plain(mark.name)}: {mark.standing.label} {way}**{after.rank}** {track_boxes(after)}".rstrip()


def progress_bar(part: int, whole: int) -> str:
    """Empty only at nothing, and full only at the whole."""
    filled = 10 if part >= whole else min(9, -(-part * 10 // whole))
    return f"{'▰' * filled}{'▱' * (10 - filled)} **{part}**/{whole}"


def text_length(text: str) -> int:
    """In UTF-16 units, the most by which Discord could count it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
