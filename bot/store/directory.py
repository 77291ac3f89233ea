"""A server's campaigns, and the channels that belong to each."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal

from pydantic import AwareDatetime, Field
from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.schema import drop, put, servers
from bot.store.writer import Writer
from rules.errors import RuleError
from rules.model.personal import UserId
from rules.model.record import StrictModel
from rules.names import clean, fold, pick_key, unused_names

CAMPAIGN_LIMIT = 25
LINK_LIMIT = 500
SET_ASIDE_LIMIT = 25
"""How many deleted or replaced campaigns a server keeps at once."""
KEPT_FOR = timedelta(days=7)
DEFAULT = 0
_TIME_TO_IMPORT = timedelta(hours=1)
_READ = select(servers.c.body).where(servers.c.id == bindparam("server"))

WhySetAside = Literal["deleted", "replaced", "discarded"]


class SetAside(StrictModel):
    """An era of a campaign that is no longer in play."""

    era: int
    why: WhySetAside
    """A discarded era cannot be brought back: it held nothing, or its import has not finished."""
    at: AwareDatetime
    links: list[int] = Field(default_factory=list)
    """The channels and categories that a deleted campaign had."""

    @property
    def kept_until(self) -> datetime:
        return self.at + (_TIME_TO_IMPORT if self.why == "discarded" else KEPT_FOR)


class Listing(StrictModel):
    """A campaign. Each import or deletion starts a new era of it, which is stored apart from the earlier ones."""

    name: str
    founder: UserId | None = None
    """The user who started the campaign, and so is its first GM."""
    era: int = 0
    last_era: int = 0
    deleted: bool = False
    """Whether it is listed only so that it can be brought back. The default campaign is emptied instead."""
    set_aside: list[SetAside] = Field(default_factory=list)


class Directory(StrictModel):
    """One server's campaigns by number, and which channels belong to each."""

    server: int
    campaigns: dict[int, Listing] = Field(default_factory=lambda: {DEFAULT: Listing(name="Main")})
    links: dict[int, int] = Field(default_factory=dict)
    """The campaign of each channel, thread or category that has one."""
    last: int = 0

    def key(self, number: int, era: int | None = None) -> str:
        """Return what an era of a campaign is stored under, by default the era in play. Buttons hold this key too."""
        if era is None:
            era = self.campaigns[number].era
        return f"s{self.server}" + (f"-{number}" if number else "") + (f"~{era}" if era else "")

    def all_keys(self) -> list[str]:
        """Return every key that this server's campaigns have ever been stored under."""
        last_eras = {number: listing.last_era for number, listing in self.campaigns.items()}
        return [self.key(number, era) for number in range(self.last + 1) for era in range(last_eras.get(number, 0) + 1)]

    @property
    def in_play(self) -> dict[int, Listing]:
        return {number: listing for number, listing in self.campaigns.items() if not listing.deleted}

    def number_for(self, places: Iterable[int | None]) -> int:
        """Return the campaign of the first linked place, or the default. Give a thread, channel and category."""
        return next((self.links[place] for place in places if place in self.links), DEFAULT)

    def named(self, name: str) -> int:
        """Return the number of the campaign in play that a typed name means."""
        listed = ((str(number), listing) for number, listing in self.in_play.items())
        return int(pick_key(name, listed, "campaign in this server", "/campaign list"))

    def found(self, name: str, founder: int) -> int:
        """Start a new campaign with that name and first GM, and return its number."""
        self._check_room()
        self.last += 1
        self.campaigns[self.last] = Listing(name=self._free(name), founder=founder)
        return self.last

    def rename(self, number: int, name: str) -> None:
        self.campaigns[number].name = self._free(name, number)

    def link(self, place: int, number: int) -> None:
        if place not in self.links and len(self.links) >= LINK_LIMIT:
            raise RuleError(f"A server can link {LINK_LIMIT} channels and categories.", "/campaign list")
        self.links[place] = number

    def reserve_era(self, number: int, now: datetime) -> int:
        """Return a new era to be filled. Until `switch_era` puts it in play it counts as discarded."""
        listing = self.campaigns[number]
        listing.last_era += 1
        listing.set_aside.append(SetAside(era=listing.last_era, why="discarded", at=now))
        return listing.last_era

    def switch_era(self, number: int, era: int, former: SetAside) -> None:
        """Put an era that was set aside in play, and set the present one aside as `former`."""
        listing = self.campaigns[number]
        listing.set_aside = [each for each in listing.set_aside if each.era != era]
        listing.set_aside.append(former)
        listing.era = era

    def delete(self, number: int, now: datetime) -> SetAside:
        """Set aside a campaign other than the default, to which its channels go back."""
        listing = self.campaigns[number]
        links = [place for place, linked in self.links.items() if linked == number]
        listing.set_aside.append(SetAside(era=listing.era, why="deleted", at=now, links=links))
        listing.deleted = True
        self.links = {place: linked for place, linked in self.links.items() if linked != number}
        return listing.set_aside[-1]

    def undelete(self, number: int, kept: SetAside) -> None:
        """List a deleted campaign again, with those of its channels that no other campaign has taken."""
        self._check_room()
        listing = self.campaigns[number]
        [listing.name] = unused_names(listing.name, (each.name for each in self.in_play.values()))
        links = [place for each in listing.set_aside if each.era == listing.era for place in each.links]
        listing.set_aside.remove(kept)
        listing.era, listing.deleted = kept.era, False
        self.links = dict.fromkeys(links, number) | self.links

    def restorable(self, now: datetime) -> list[tuple[int, SetAside]]:
        """Return what can be brought back, each with its campaign's number, the latest first."""
        found = [(number, each) for number, listing in self.campaigns.items() for each in listing.set_aside]
        kept = [(number, each) for number, each in found if each.why != "discarded" and now < each.kept_until]
        return sorted(kept, key=lambda pair: pair[1].at, reverse=True)

    def check_room_to_set_aside(self, now: datetime) -> None:
        kept = self.restorable(now)
        if len(kept) >= SET_ASIDE_LIMIT:
            raise RuleError(
                f"This server keeps {SET_ASIDE_LIMIT} deleted or replaced campaigns already, so nothing was done. "
                f"The oldest goes on {kept[-1][1].kept_until:%d %B}.",
                "/campaign list",
            )

    def take_expired(self, now: datetime) -> list[str]:
        """Forget what has been set aside for long enough, and return the keys that it is stored under."""
        keys = []
        for number, listing in [*self.campaigns.items()]:
            keys += [self.key(number, each.era) for each in listing.set_aside if each.kept_until <= now]
            listing.set_aside = [each for each in listing.set_aside if now < each.kept_until]
            if listing.deleted and not listing.set_aside:
                del self.campaigns[number]
        return keys

    def _check_room(self) -> None:
        if len(self.in_play) >= CAMPAIGN_LIMIT:
            raise RuleError(f"A server holds {CAMPAIGN_LIMIT} campaigns.", "/campaign delete")

    def _free(self, name: str, own: int | None = None) -> str:
        name = clean(name, "A campaign's name", "/campaign new name:The Long Winter")
        if any(fold(each.name) == fold(name) for number, each in self.in_play.items() if number != own):
            raise RuleError(f"This server has a campaign called {name} already.", "/campaign list")
        return name


def without_era(key: str) -> str:
    return key.partition("~")[0]


@lru_cache(maxsize=1024)
def _unchanged(server: int) -> Directory:
    return Directory(server=server)


class Directories:
    """Reads and changes servers' directories, and caches at most `most` of them. With 0 it caches none."""

    def __init__(self, engine: AsyncEngine, writer: Writer, most: int) -> None:
        self._engine, self._writer, self._most = engine, writer, most
        self._cache: OrderedDict[int, Directory] = OrderedDict()
        self._changing, self._listing = asyncio.Lock(), asyncio.Lock()
        self._stored: set[int] | None = None

    async def of(self, server: int) -> Directory:
        """Return a server's directory, which the caller must not change."""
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
        """Return the servers that have a stored directory. Most have none, and are so spared a query."""
        if self._stored is None:
            async with self._listing:
                if self._stored is None:
                    async with self._engine.connect() as connection:
                        self._stored = {*await connection.scalars(select(servers.c.id))}
        return self._stored

    @asynccontextmanager
    async def changing(self, server: int) -> AsyncIterator[Directory]:
        """Give a copy of a server's directory to change. It is stored when the block ends, unless that raises."""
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
