"""Which servers the bot has been removed from, and deleting their data after a while."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.store.campaigns import Store
from bot.store.past import Past
from bot.store.schema import drop, presence, put

GRACE = timedelta(days=30)


class Presence:
    """Tracks which servers the bot is in, and deletes the data of those that removed it long enough ago.

    Only a server that this application has been seen in can count as left, so a wrong token deletes nothing.
    """

    def __init__(self, store: Store, application: int) -> None:
        self._store, self._application = store, application

    async def mark(self, servers: Iterable[int], left_at: datetime | None) -> None:
        """Record when the bot left these servers, or with None that it is in them."""
        rows = ({"server": server, "application": self._application, "left_at": left_at} for server in servers)
        await self._store.writer.store({("presence", row["server"]): (put(presence), row) for row in rows})

    async def review(self, present: Callable[[], set[int]], is_ours: Callable[[int], bool], now: datetime) -> list[int]:
        """Bring the records in line with the servers that the bot is in. Return those whose data was deleted."""
        query = select(presence.c.server, presence.c.left_at).filter_by(application=self._application)
        async with self._store.engine.connect() as connection:
            known = {server: left_at for server, left_at in await connection.execute(query) if is_ours(server)}
        await self.mark((server for server in present() if known.get(server, now)), None)
        await self.mark((server for server in known.keys() - present() if known[server] is None), now)
        due = (server for server, left_at in known.items() if left_at and now - left_at >= GRACE)
        return [server for server in due if server not in present() and await self._delete(server, now)]

    async def _delete(self, server: int, now: datetime) -> bool:
        """Delete a server's data and return True, unless it has played lately.

        A server can keep the commands installed without the bot's user, and so still play.
        """
        store = self._store
        directory = await store.directories.of(server)
        keys = directory.all_keys()
        for key in keys:
            latest = await Past(store.engine, key, 0).search("", 0, 2**62, 100)
            # An erasure is nobody's act.
            if any(entry.user and now - at < GRACE for at, entry in latest):
                return False
        for key in keys:
            await store.delete(key)
        await store.directories.delete(server)
        await store.writer.store({("presence", server): (drop(presence), {"server": server})})
        return True
