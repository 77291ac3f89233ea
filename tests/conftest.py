import logging

import pytest
from hypothesis import settings

from tests.support.table import Host, Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path)
    yield host
    await host.stop()


@pytest.fixture
async def simcord_bot(host):
    return await host.start()


@pytest.fixture
def server(simcord_env, host, caplog):
    """A server with no GM yet. An error that the bot logs fails the test, unless the test clears it."""
    yield Server(simcord_env, host)
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not host.dice.queued


@pytest.fixture
async def table(server):
    """A server whose GM is `gm`."""
    await server.seat_gm()
    return server
