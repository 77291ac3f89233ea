"""The ways in which storing fails."""

from sqlalchemy.exc import DBAPIError

OUTAGES = (DBAPIError, OSError)
"""What a full disk, a read-only one or a lost connection raises."""


class DatabaseError(Exception):
    """The database cannot be used. The text is one line for the operator."""


class DamageError(DatabaseError):
    """Part of the database cannot be read."""


class DamagedRowError(DamageError):
    """The database is sound as SQL, but the bot cannot read one of its rows."""


class FileLostError(OSError):
    """The files of the open SQLite database were deleted, replaced or cut short. It is one of the `OUTAGES`."""


class ReplayError(Exception):
    """That interaction has been applied already."""


class StaleError(Exception):
    """What an act built on was not stored, or another process wrote first. The campaign will be read afresh."""


class UnsureError(Exception):
    """The connection was lost during a write, and cannot yet say whether it was stored."""


def cause_of(error: BaseException) -> str:
    return (
        str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error).split("\n")[0]
        or "it did not answer"
    )
