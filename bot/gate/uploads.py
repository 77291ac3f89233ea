"""Fetching attached files, for one command at a time, since reading a file takes many times its size in memory."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

import discord

from bot.gate.faults import FAULTS

UPLOAD_LIMIT = 10_000_000


class Uploads:
    """Servers take turns: each has at most one command in the queue, and its others wait behind that one."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def fetched(self, server: int, attachments: Sequence[discord.Attachment]) -> AsyncIterator[dict[int, bytes]]:
        """Give the files' contents by id until the block ends. The handler refuses a file that is missing.

        Fetching can be slow, so the campaign should be locked only inside the block.
        """
        contents: dict[int, bytes] = {}
        wanted = [attachment for attachment in attachments if attachment.size <= UPLOAD_LIMIT]
        if not wanted:
            yield contents
            return
        async with self._turns.setdefault(server, asyncio.Lock()), self._queue:
            try:
                for attachment in wanted:
                    with suppress(*FAULTS):
                        contents[attachment.id] = await attachment.read()
                yield contents
            finally:
                contents.clear()
