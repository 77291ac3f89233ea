"""The ways in which a request to Discord fails."""

import aiohttp
import discord

BROKEN = (aiohttp.ClientError, OSError)
FAULTS = (discord.HTTPException, *BROKEN)

ALREADY_ANSWERED = 40060
_INVALID_BODY = 50035

EDIT_PATIENCE = 6
"""The seconds after which an edit is given up, which is just longer than an ordinary rate limit lasts.

Discord caps edits to messages older than an hour (error 30046), and says so with the status of a rate limit. discord.py
would sleep until the cap lifts, while the table waited for a card that could be posted anew.
"""


def is_our_fault(error: BaseException) -> bool:
    """Return whether Discord refused the card itself, so that sending it another way would not help."""
    return isinstance(error, discord.HTTPException) and (error.code == _INVALID_BODY or error.status == 413)


def described(error: BaseException) -> str:
    """Describe a failed request for the log. A connection error can hold a token, so only its kind is given."""
    return str(error).split("\n")[0][:200] if isinstance(error, discord.HTTPException) else type(error).__name__
