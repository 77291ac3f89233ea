"""The ways in which a request to Discord fails."""

from types import SimpleNamespace

import aiohttp
import discord

BROKEN = (aiohttp.ClientError, OSError)
FAULTS = (discord.HTTPException, *BROKEN)

ALREADY_ANSWERED = 40060
_INVALID_BODY = 50035
_TOO_MANY_EDITS = 30046


def is_our_fault(error: BaseException) -> bool:
    """Return whether Discord refused the card itself, so that sending it another way would not help."""
    return isinstance(error, discord.HTTPException) and (error.code == _INVALID_BODY or error.status == 413)


def failing_capped_edits() -> aiohttp.TraceConfig:
    """Return a hook for the client's requests, which makes an edit fail at once if Discord has capped it.

    Discord caps edits to messages older than an hour, and says so with the status of a rate limit. By itself
    discord.py would sleep until the cap lifts, while the table waited for a card that could be posted anew.
    """

    async def check(_: aiohttp.ClientSession, __: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == _TOO_MANY_EDITS:
                raise discord.HTTPException(response, body)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace


def described(error: BaseException) -> str:
    """Describe a failed request for the log. A connection error can hold a token, so only its kind is given."""
    return str(error).split("\n")[0][:200] if isinstance(error, discord.HTTPException) else type(error).__name__
