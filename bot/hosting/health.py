"""The health check: `GET /health` is 200 while the gateway is connected and the database can be written."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.client import Battleaxe
from bot.config import ConfigError, Settings
from bot.store.errors import OUTAGES, FileLostError

_PATIENCE = 5


async def _database_health(client: Battleaxe) -> dict[str, bool]:
    try:
        await asyncio.wait_for(client.store.probe(), _PATIENCE)
    except FileLostError:
        return {"database": False, "files": False}
    except OUTAGES:
        return {"database": False}
    return {"database": True}


@asynccontextmanager
async def reporting_health(client: Battleaxe, settings: Settings) -> AsyncIterator[None]:
    if settings.health_port is None:
        yield
        return
    from aiohttp import web

    async def answer(_: web.Request) -> web.Response:
        found = {"gateway": client.is_connected()} | await _database_health(client)
        return web.json_response(found, status=200 if all(found.values()) else 503)

    app = web.Application()
    app.router.add_get("/health", answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.health_host, settings.health_port).start()
        except OSError as error:
            raise ConfigError(f"The health check cannot listen on health_port: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
