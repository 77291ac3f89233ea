"""`battleaxe health`: asks a running bot. It runs often, so it imports little."""

import json
from http.client import HTTPConnection, HTTPException

from bot.config import ConfigError, Settings

_FAULTS = {"gateway": "Discord's gateway is not connected", "database": "the database cannot be written"}


def probe(settings: Settings) -> str:
    if settings.health_port is None:
        raise ConfigError("There is no health check: set health_port, and restart the bot.")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.health_host, settings.health_host)
    connection = HTTPConnection(host, settings.health_port, timeout=8)
    try:
        connection.request("GET", "/health")
        found = json.load(connection.getresponse())
    except (OSError, HTTPException, ValueError):
        raise ConfigError(f"Unhealthy: the bot does not answer on port {settings.health_port}.") from None
    finally:
        connection.close()
    if found.get("files") is False:
        raise ConfigError(
            "Unhealthy: the database's files were deleted or changed while the bot ran. Its log says what to restore."
        )
    if faults := [text for part, text in _FAULTS.items() if not found.get(part)]:
        raise ConfigError(f"Unhealthy: {' and '.join(faults)}.")
    return "Healthy."
