"""Runs slow work in threads, so that the event loop goes on serving other servers."""

import asyncio
import inspect
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.store.campaigns import StoredCampaign

P = ParamSpec("P")
T = TypeVar("T")

THREADS = 3
"""How many servers one pool of workers can work for at once."""

_main_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("main_loop", default=None)
"""Inside a worker, the event loop that owns the database and the connection to Discord. Otherwise None."""


def owner_of(campaign: str) -> str:
    """Return the start of a campaign's key, which names its server or user: "s12" for "s12-3~1"."""
    return re.split(r"\W", campaign, maxsplit=1)[0]


class WorkerPool:
    """A few threads, of which one server can use only one at a time. Its other work waits without holding a thread."""

    def __init__(self, name: str) -> None:
        self._threads = ThreadPoolExecutor(THREADS, name)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def run(self, campaign: str, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Run a coroutine for the campaign with that key in a worker, which gives it an event loop of its own.

        It must reach the database and Discord only through `on_main_loop`.
        """
        main_loop = asyncio.get_running_loop()

        def run_in_worker() -> T:
            _main_loop.set(main_loop)
            return asyncio.run(work())

        async with self._turns.setdefault(owner_of(campaign), asyncio.Lock()):
            return await main_loop.run_in_executor(self._threads, run_in_worker)

    async def compute(self, campaign: str, function: Callable[[], T]) -> T:
        """Call a slow function in a worker."""
        if _main_loop.get():
            # The caller has its server's turn, and would wait for itself.
            return await asyncio.to_thread(function)

        async def call() -> T:
            return function()

        return await self.run(campaign, call)


async def on_main_loop(coroutine: Coroutine[Any, Any, T]) -> T:
    """Await a coroutine on the main event loop, whichever thread the caller is in."""
    main_loop = _main_loop.get()
    if main_loop is None or main_loop is asyncio.get_running_loop():
        return await coroutine
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(coroutine, main_loop))


@asynccontextmanager
async def entered_on_main_loop(context: AbstractAsyncContextManager[T]) -> AsyncIterator[T]:
    """Enter and leave a context on the main event loop. The block itself runs in the caller's thread."""
    async with AsyncExitStack() as stack:
        value = await on_main_loop(context.__aenter__())
        stack.push_async_exit(lambda *failure: on_main_loop(context.__aexit__(*failure)))
        yield value


def methods_on_main_loop(cls: type[T]) -> type[T]:
    """Make every `async def` method of a class run on the main event loop."""
    for name, method in list(vars(cls).items()):
        if inspect.iscoroutinefunction(method):
            setattr(cls, name, _sent_to_main_loop(method))
    return cls


def _sent_to_main_loop(function: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Awaitable[T]]:
    @wraps(function)
    async def send(*args: P.args, **options: P.kwargs) -> T:
        return await on_main_loop(function(*args, **options))

    return send


# Each kind has its own threads: a reader may wait for a campaign's lock, whose holder must still find a thread.
READERS = WorkerPool("reader")
WRITERS = WorkerPool("writer")


async def read_campaign(stored: StoredCampaign, read: Callable[[StoredCampaign], T]) -> T:
    """Call a function that reads a campaign: at once if it is small, or else in a worker and on a snapshot."""
    if stored.may_be_slow:
        return await READERS.compute(stored.key, partial(read, stored.snapshot()))
    return read(stored)
