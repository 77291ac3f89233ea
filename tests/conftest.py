import logging

import pytest
from hypothesis import settings

from bot.demo.strictness import strict_simulator
from tests.support.postgres import SERVER, scratch_database
from tests.support.table import Host, Server
from tests.support.wire import FakeDiscord

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path)
    yield host
    await host.stop()


@pytest.fixture
async def simcord_bot(host):
    with strict_simulator():
        yield await host.start()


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


@pytest.fixture
async def postgres():
    if not SERVER:
        pytest.skip("TEST_POSTGRES names no server")
    async with scratch_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The address of an empty one of each kind."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else f"sqlite:///{tmp_path}/battleaxe.db"


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake
