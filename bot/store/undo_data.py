"""Writing an act's undo data, of which a campaign keeps only so many acts' and only so much."""

from sqlalchemy import String, bindparam, func, select

from bot.store.entries import CHANGES
from bot.store.schema import put, undo
from bot.store.writer import Writes
from rules.journal.undo import UNDO_DEPTH
from rules.model.journal import JournalEntry

UNDO_SIZE = 12_000_000
"""The characters of undo data that a campaign keeps after a large act. The latest act's are always kept."""

_OF_CAMPAIGN = undo.c.campaign == bindparam("key", type_=String)
_SIZE_SINCE = func.sum(func.length(undo.c.changes)).over(order_by=undo.c.seq.desc())
_ACTS = select(undo.c.seq, _SIZE_SINCE.label("size_since")).where(_OF_CAMPAIGN).correlate(None).subquery()
_TOO_OLD = select(_ACTS.c.seq).where(_ACTS.c.size_since > bindparam("size"), _ACTS.c.seq < bindparam("latest"))
_DROP_OLDEST = undo.delete().where(_OF_CAMPAIGN, undo.c.seq.in_(_TOO_OLD))


def undo_writes(campaign: str, entry: JournalEntry) -> Writes:
    slot, text = entry.seq % UNDO_DEPTH, CHANGES.dump_json(entry.changes).decode()
    row = {"campaign": campaign, "slot": slot, "seq": entry.seq, "changes": text}
    writes: Writes = {(campaign, "undo", slot): (put(undo), row)}
    # Smaller acts skip the sum. Even in every slot they add up to no more than the limit.
    if len(text) > UNDO_SIZE // UNDO_DEPTH:
        writes[campaign, "oldest undo"] = _DROP_OLDEST, {"key": campaign, "size": UNDO_SIZE, "latest": entry.seq}
    return writes
