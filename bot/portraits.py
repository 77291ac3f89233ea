"""Shrinks pictures to the small WebP that is stored, since Discord's links to uploads expire."""

import asyncio
import subprocess
import sys
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor

from bot import picture_decoder
from rules.errors import RuleError

SECONDS_LIMIT = 10
_EXAMPLE = "/character portrait"
_ONE_AT_A_TIME = ThreadPoolExecutor(max_workers=1, thread_name_prefix="portraits")


async def read_upload(content: bytes) -> str:
    """Return the portrait to store, as Base64."""
    return await asyncio.wrap_future(_ONE_AT_A_TIME.submit(_decode, content))


async def read_exported(text: str) -> str:
    """Return the portrait to store, from the Base64 in a character file."""
    try:
        content = b64decode(text)
    except ValueError:
        raise RuleError(
            "The file is wrong at portrait: it is damaged. Delete that section.", "/character export"
        ) from None
    return await read_upload(content)


def _decode(content: bytes) -> str:
    # -P keeps the bot's own modules, which are beside the program, from hiding those of the standard library.
    command = [sys.executable, "-P", "-W", "ignore", picture_decoder.__file__]
    try:
        decoder = subprocess.run(command, input=content, capture_output=True, timeout=SECONDS_LIMIT, check=False)
    except subprocess.TimeoutExpired:
        raise RuleError(picture_decoder.TOO_COSTLY, _EXAMPLE) from None
    if decoder.returncode == picture_decoder.REFUSED:
        raise RuleError(decoder.stdout.decode(), _EXAMPLE)
    decoder.check_returncode()
    return b64encode(decoder.stdout).decode()
