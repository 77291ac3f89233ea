"""The one writer. Whatever is waiting when it comes round shares a transaction, and so a flush to disk."""

import asyncio
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Executable
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

Writes = dict[Hashable, tuple[Executable, dict[str, Any]]]
"""SQL statements with their parameters, keyed by the row that each writes. Of two for one row, the later runs."""

Outcome = asyncio.Future[Exception | None]


class Job(NamedTuple):
    writes: Writes
    after: Outcome | None
    outcome: Outcome


class Writer:
    """Queues writes from all campaigns, and commits whatever is waiting in one transaction."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._waiting: list[Job] = []
        self.turn = asyncio.Lock()
        """The lock that is held for each transaction. Code that writes without this class must take it too."""
        self._task: asyncio.Task[None] | None = None

    def write(self, writes: Writes, after: Outcome | None = None) -> Outcome:
        """Queue writes that are stored all or not at all. They are dropped if the job named in `after` fails."""
        outcome: Outcome = asyncio.get_running_loop().create_future()
        self._waiting.append(Job(writes, after, outcome))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return outcome

    async def store(self, writes: Writes) -> None:
        if failure := await asyncio.shield(self.write(writes)):
            raise failure

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting, []
            await self._commit(jobs)

    async def _commit(self, jobs: list[Job]) -> None:
        failure = next(
            (job.after.result() for job in jobs if job.after and job.after.done() and job.after.result()), None
        )
        if failure is None:
            try:
                await self._execute({row: write for job in jobs for row, write in job.writes.items()})
            except Exception as error:
                failure = error
        if failure and len(jobs) > 1:
            # One campaign's failure must not fail the others.
            for job in jobs:
                await self._commit([job])
        else:
            for job in jobs:
                job.outcome.set_result(failure)

    async def _execute(self, writes: Writes) -> None:
        rows = defaultdict(list)
        for statement, parameters in writes.values():
            rows[statement].append(parameters)
        async with self.turn, self._engine.begin() as connection:
            for statement, many in rows.items():
                await connection.execute(statement, many)


async def in_batches(connection: AsyncConnection, statement: Executable, rows: Iterable[dict[str, Any]]) -> None:
    """Run a statement for many rows, a thousand at a time, so that the event loop gets a turn in between."""
    remaining = iter(rows)
    while batch := [*islice(remaining, 1000)]:
        await connection.execute(statement, batch)
