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
    """The files of the open SQLite database were deleted, replaced or cut short."""


class ReplayError(Exception):
    """Discord sent an interaction again, and its act is in the journal already."""


class StaleError(Exception):
    """An act was decided on an outdated campaign: an earlier write failed, or another process wrote first."""


class UnsureError(Exception):
    """The connection was lost during a write, so it is not known whether the write was stored."""


def cause_of(error: BaseException) -> str:
    return (
        str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error).split("\n")[0]
        or "it did not answer"
    )
