"""Measuring how much play a backup holds, so that a good one is never given up for a worse one.

Backups of any release are compared, so this reads them with plain SQL and JSON and not through today's models.
"""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import NullPool, create_engine, select
from sqlalchemy.exc import DBAPIError

from bot.store.database import open_read_only
from bot.store.schema import REVISION, version
from bot.store.verifying import UNREADABLE, find_damage

_SERVER_CAMPAIGN = re.compile(r"s(\d+)(?:-(\d+))?(?:~(\d+))?")
_ORDINARY_ERASURES = 4
"""How many users' own campaigns can go between two backups without that ever counting as a loss."""


class CampaignKey(NamedTuple):
    server: int
    number: int
    era: int


class Eras(NamedTuple):
    """The era of a campaign that is in play, and its latest. A deletion or an import starts a new era."""

    current: int
    last: int


@dataclass
class Census:
    """What one backup holds.

    Play disappears on purpose when a server removes the bot, a GM deletes or replaces a campaign, or a user erases
    their own campaign. None of those counts as a loss, or what was meant to go would stay in the backups for ever.
    """

    acts: Counter[CampaignKey] = field(default_factory=Counter)
    """The number of acts ever made in each campaign of a server."""
    own_campaigns: int = 0
    """The number of campaigns that belong to a user and not to a server."""
    departed: set[int] = field(default_factory=set)
    """The servers that have removed the bot."""
    last_numbers: dict[int, int] = field(default_factory=dict)
    """For each server, the number of the last campaign that it started."""
    listed: dict[tuple[int, int], Eras] = field(default_factory=dict)
    """The campaigns that servers still list, by server and campaign number."""

    @property
    def holds_play(self) -> bool:
        return bool(self.acts or self.own_campaigns)

    def has_lost_most_of(self, older: "Census", departed: Collection[int]) -> bool:
        expected = Counter(
            {key: acts for key, acts in older.acts.items() if key.server not in departed and not self._gave_up(key)}
        )
        if (expected & self.acts).total() < expected.total() / 2:
            return True
        return older.own_campaigns - self.own_campaigns > max(older.own_campaigns / 2, _ORDINARY_ERASURES)

    def _gave_up(self, key: CampaignKey) -> bool:
        """Whether the server's list of campaigns shows that it once had this one, and deleted or replaced it."""
        if eras := self.listed.get((key.server, key.number)):
            return key.era != eras.current and key.era <= eras.last
        return key.number <= self.last_numbers.get(key.server, -1)


def take_census(file: Path) -> Census | None:
    """Count the play in a backup, or return None if it is not a sound SQLite database with our tables.

    This reads the whole file, so call it in a thread.
    """
    census = Census()
    try:
        with closing(open_read_only(file)) as connection:
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return None
            for campaign, acts in connection.execute("SELECT campaign, max(seq) FROM journal GROUP BY campaign"):
                if parts := _SERVER_CAMPAIGN.fullmatch(campaign):
                    census.acts[CampaignKey(*map(int, parts.groups("0")))] = int(acts)
                else:
                    census.own_campaigns += 1
            departed = connection.execute("SELECT server FROM presence WHERE left_at IS NOT NULL")
            census.departed = {server for (server,) in departed}
            for server, body in connection.execute("SELECT id, body FROM servers WHERE json_valid(body)"):
                directory = json.loads(body)
                census.last_numbers[server] = directory.get("last", 0)
                for number, listing in directory["campaigns"].items():
                    census.listed[server, int(number)] = Eras(listing.get("era", 0), listing.get("last_era", 0))
    except (sqlite3.Error, *UNREADABLE):
        return None
    return census


def has_damaged_rows(file: Path) -> bool:
    """Return whether a row of the backup cannot be read.

    A backup from an older release can be judged only by restoring it.
    """
    engine = create_engine("sqlite://", creator=lambda: open_read_only(file), poolclass=NullPool)
    try:
        with engine.connect() as connection:
            return connection.scalar(select(version)) == REVISION and find_damage(connection) is not None
    except DBAPIError:
        return True


class Comparison:
    """Compares the backups of one database with each other. Making one reads them all, so use a thread."""

    def __init__(self, files: Collection[Path]) -> None:
        found = {file: take_census(file) for file in files}
        self.sound = {file: census for file, census in found.items() if census}
        self._departed = {server for census in self.sound.values() for server in census.departed}
        self._has_damaged_rows = cache(has_damaged_rows)

    def is_worse(self, newer: Path, older: Path) -> bool:
        """Whether the newer backup is unsound, or has lost most of what the older one holds."""
        if older not in self.sound:
            return False
        return newer not in self.sound or self.sound[newer].has_lost_most_of(self.sound[older], self._departed)

    def is_replaced(self, older: Path, newer: list[Path], needed: int) -> bool:
        """Whether that many of the newer backups are no worse, and one of them can be restored if the older can."""
        successors = [file for file in newer if not self.is_worse(file, older)]
        if len(successors) < needed:
            return False
        if older not in self.sound:
            return True
        return not all(map(self._has_damaged_rows, reversed(successors))) or self._has_damaged_rows(older)

    def is_better_than_nothing(self, file: Path) -> bool:
        """Whether the backup holds play that an empty database has lost, and did not let go on purpose."""
        return file in self.sound and Census().has_lost_most_of(self.sound[file], self._departed)
