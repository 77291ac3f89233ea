"""What is done each hour: the day's backup, and deleting what has been kept for long enough."""

import asyncio
import logging

from discord.utils import utcnow

from bot.client import Battleaxe
from bot.store.backups import Backups
from bot.store.eras import delete_expired
from bot.store.errors import OUTAGES, DatabaseError, StaleError, cause_of

log = logging.getLogger(__name__)

INTERVAL = 3600


async def keep_up(client: Battleaxe, backups: Backups) -> None:
    """Do the hourly chores until cancelled. One that fails is logged, and tried again the next hour."""
    await client.wait_until_ready()
    while True:
        for chore in (_back_up, _review_servers, _delete_set_aside):
            try:
                await chore(client, backups)
            except (DatabaseError, StaleError, *OUTAGES) as error:
                log.error("Upkeep failed, and will be tried again in an hour: %s", cause_of(error))
        await asyncio.sleep(INTERVAL)


async def _back_up(client: Battleaxe, backups: Backups) -> None:
    if client.leads and (path := await backups.rotate(client.store.engine, utcnow())):
        log.info("Backed up to %s", path)


async def _review_servers(client: Battleaxe, _: Backups) -> None:
    # While the gateway is down, the bot could have been invited back unseen.
    if client.is_connected():
        deleted = await client.presence.review(lambda: {each.id for each in client.guilds}, client.serves, utcnow())
        for server in deleted:
            log.info("Deleted the data of server %d, which removed the bot.", server)


async def _delete_set_aside(client: Battleaxe, _: Backups) -> None:
    await delete_expired(client.store, client.serves, utcnow())
