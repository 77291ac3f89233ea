"""The ways in which a request to Discord fails."""

import aiohttp
import discord

BROKEN = (aiohttp.ClientError, OSError)
FAULTS = (discord.HTTPException, *BROKEN)

ALREADY_ANSWERED = 40060
_INVALID_BODY = 50035


def is_our_fault(error: BaseException) -> bool:
    """Sending the same card another way would not help."""
    return isinstance(error, discord.HTTPException) and (error.code == _INVALID_BODY or error.status == 413)


def described(error: BaseException) -> str:
    """For the log. A connection's error can hold an interaction's token, so only its kind is given."""
    return str(error).split("\n")[0][:200] if isinstance(error, discord.HTTPException) else type(error).__name__
