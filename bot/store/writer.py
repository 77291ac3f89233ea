"""The one writer. Whatever is waiting when it comes round shares a transaction, and so a flush to disk."""

import asyncio
from collections import defaultdict
from typing import Any

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncEngine

Write = tuple[Executable, dict[str, Any]]
Job = tuple[list[Write], asyncio.Future[None]]


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._waiting: list[Job] = []
        self._task: asyncio.Task[None] | None = None

    async def write(self, writes: list[Write]) -> None:
        """Store all of these or none. They may run in any order, so no two may touch one row."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((writes, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await asyncio.shield(done)

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting, []
            await self._commit(jobs)

    async def _commit(self, jobs: list[Job]) -> None:
        rows = defaultdict(list)
        for writes, _ in jobs:
            for statement, row in writes:
                rows[statement].append(row)
        try:
            async with self._engine.begin() as connection:
                for statement, parameters in rows.items():
                    await connection.execute(statement, parameters)
        except Exception as error:
            if len(jobs) == 1:
                jobs[0][1].set_exception(error)
                return
            # One campaign's failure must not fail the others.
            for job in jobs:
                await self._commit([job])
        else:
            for _, done in jobs:
                done.set_result(None)
