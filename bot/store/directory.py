"""A server's campaigns, and the channels that belong to each."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import lru_cache

from pydantic import Field
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.schema import drop, put, servers
from bot.store.writer import Writer
from rules.errors import RuleError
from rules.model.record import Strict
from rules.names import clean, fold, pick_key

CAMPAIGN_LIMIT = 25
LINK_LIMIT = 500
DEFAULT = 0
_READ = select(servers.c.body).where(servers.c.id == bindparam("server"))


class Listing(Strict):
    name: str
    founder: int | None = None
    """Its first GM."""


class Directory(Strict):
    server: int
    campaigns: dict[int, Listing] = Field(default_factory=lambda: {DEFAULT: Listing(name="Main")})
    links: dict[int, int] = Field(default_factory=dict)
    """The campaign of each channel, thread or category that has one."""
    last: int = 0

    def key(self, number: int) -> str:
        return f"s{self.server}" + (f"-{number}" if number else "")

    def number_for(self, places: Iterable[int | None]) -> int:
        """`places` go from the narrowest to the widest."""
        return next((self.links[place] for place in places if place in self.links), DEFAULT)

    def named(self, name: str) -> int:
        listed = ((str(number), listing) for number, listing in self.campaigns.items())
        return int(pick_key(name, listed, "campaign in this server", "/campaign list"))

    def found(self, name: str, founder: int) -> int:
        if len(self.campaigns) >= CAMPAIGN_LIMIT:
            raise RuleError(f"A server holds {CAMPAIGN_LIMIT} campaigns.", "/campaign delete")
        self.last += 1
        self.campaigns[self.last] = Listing(name=self._free(name), founder=founder)
        return self.last

    def rename(self, number: int, name: str) -> None:
        self.campaigns[number].name = self._free(name, number)

    def link(self, place: int, number: int) -> None:
        if place not in self.links and len(self.links) >= LINK_LIMIT:
            raise RuleError(f"A server can link {LINK_LIMIT} channels and categories.", "/campaign list")
        self.links[place] = number

    def forget(self, number: int) -> None:
        del self.campaigns[number]
        self.links = {place: linked for place, linked in self.links.items() if linked != number}

    def _free(self, name: str, own: int | None = None) -> str:
        name = clean(name, "A campaign's name", "/campaign new name:The Long Winter")
        if any(fold(each.name) == fold(name) for number, each in self.campaigns.items() if number != own):
            raise RuleError(f"This server has a campaign called {name} already.", "/campaign list")
        return name


@lru_cache(maxsize=1024)
def _unchanged(server: int) -> Directory:
    return Directory(server=server)


class Directories:
    """Through a cache of at most that many. With 0, each is read afresh."""

    def __init__(self, engine: AsyncEngine, writer: Writer, most: int) -> None:
        self._engine, self._writer, self._most = engine, writer, most
        self._cache: OrderedDict[int, Directory] = OrderedDict()
        self._changing, self._listing = asyncio.Lock(), asyncio.Lock()
        self._stored: set[int] | None = None

    async def of(self, server: int) -> Directory:
        """To read."""
        if self._most and server not in await self._stored_servers():
            return _unchanged(server)
        if directory := self._cache.get(server):
            return directory
        async with self._engine.connect() as connection:
            text = await connection.scalar(_READ, {"server": server})
        # A change may have been stored meanwhile.
        read = Directory.model_validate_json(text) if text else Directory(server=server)
        return self._keep(self._cache.get(server, read))

    def _keep(self, directory: Directory) -> Directory:
        self._cache[directory.server] = directory
        if len(self._cache) > self._most:
            self._cache.popitem(last=False)
        return directory

    async def _stored_servers(self) -> set[int]:
        """Most servers have one campaign and no row, and this spares each of them a query."""
        if self._stored is None:
            async with self._listing:
                if self._stored is None:
                    async with self._engine.connect() as connection:
                        self._stored = {*await connection.scalars(select(servers.c.id))}
        return self._stored

    @asynccontextmanager
    async def changing(self, server: int) -> AsyncIterator[Directory]:
        """A copy, which is stored unless the block raises."""
        async with self._changing:
            directory = (await self.of(server)).model_copy(deep=True)
            yield directory
            (await self._stored_servers()).add(server)
            row = {"id": server, "body": directory.model_dump_json()}
            await self._writer.store({("server", server): (put(servers), row)})
            self._keep(directory)

    async def delete(self, server: int) -> None:
        async with self._changing:
            await self._writer.store({("server", server): (drop(servers), {"id": server})})
            self._cache.pop(server, None)
