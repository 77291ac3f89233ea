"""How large a record, a campaign and an act may become. Sizes are in characters of JSON.

Past a limit, large additions are refused while play goes on. What is stored is never refused, whatever its size.
"""

from rules.errors import RuleError
from rules.model.homebrew import Homebrew
from rules.model.journal import Change
from rules.model.scene import KINDS

RECORD_SIZE = 500_000
HOMEBREW_SIZE = 2_500_000
"""All of a campaign's homebrew is one record."""
CAMPAIGN_SIZE = 4_000_000
"""For the live records together, which are in memory for every act."""
ROOM_TO_PLAY = 500_000
"""How far small changes can take a campaign past its limit."""
SMALL_GROWTH = 4_000
"""What a wound, a condition or a combatant adds to a record is less than this."""


def record_limit(kind: str) -> int:
    return HOMEBREW_SIZE if kind == Homebrew.kind else RECORD_SIZE


def check_sizes(changes: list[Change], size: int, size_when_read: int, *, is_undo: bool) -> None:
    """Refuse an act that would make something too large. `size` is that of the campaign before the act."""
    written = [len(change.after or "") for change in changes]
    # Every server waits while an act is written. The largest record is left out, so that any one can be changed.
    if sum(written) - max(written, default=0) > CAMPAIGN_SIZE + ROOM_TO_PLAY:
        raise RuleError("That would change too much at once, so nothing was done. Do it for fewer characters.")
    large_additions = [] if is_undo else [change for change in changes if _growth(change) > SMALL_GROWTH]
    for change in large_additions:
        if len(change.after or "") > record_limit(change.kind):
            raise RuleError(
                f"That would make one sheet or other record larger than {record_limit(change.kind) // 1000:,} kB, "
                "so nothing was done. Remove some of what it holds, such as effects, gear or homebrew."
            )
    growth = sum(_growth(change) for change in changes if not KINDS[change.kind].archived)
    most = CAMPAIGN_SIZE if large_additions else _limit_for_play(size_when_read)
    if growth > 0 and size + growth > most:
        raise RuleError(
            f"This campaign is full, so nothing was done. It holds {CAMPAIGN_SIZE // 1_000_000} MB of sheets, enemies, "
            "Challenges and homebrew. Delete some that you no longer need, or start another campaign.",
            "/campaign new name:The Long Winter",
        )


def _limit_for_play(size_when_read: int) -> int:
    """Return the size that small changes may reach. A campaign that was stored larger than that has room too."""
    usual = CAMPAIGN_SIZE + ROOM_TO_PLAY
    return usual if size_when_read <= usual else size_when_read + ROOM_TO_PLAY


def _growth(change: Change) -> int:
    return len(change.after or "") - len(change.before or "")
