"""Addresses as hosted services hand them out, against a real server."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import suppress

import pytest
from sqlalchemy import make_url

from bot.store.database import database_url, relative_to
from bot.store.errors import DatabaseError
from bot.store.migrating import open_database
from bot.store.schema import REVISION
from tests.support.stored import sql

_SSL_REQUEST_SIZE = 8


def with_query(address, query):
    return make_url(address).update_query_string(query)


async def starts(url):
    await (await open_database(url)).dispose()
    return await sql(url, "SELECT * FROM alembic_version") == [(REVISION,)]


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """A self-signed certificate for 127.0.0.1, with its key beside it. Nothing trusts it yet."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout server.key -out server.crt"
    subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{command} {subject}".split(), cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path / "server.crt"


@pytest.fixture
async def hosted(postgres, certificate):
    """The address of the database behind a loopback proxy that insists on TLS, as a hosted service does."""
    url, context = make_url(postgres), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))

    async def relay(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        with suppress(OSError):
            await reader.readexactly(_SSL_REQUEST_SIZE)
            writer.write(b"S")
            await writer.start_tls(context)
            if url.host:
                answers, server = await asyncio.open_connection(url.host, url.port or 5432)
            else:
                answers, server = await asyncio.open_unix_connection(f"{url.query['host']}/.s.PGSQL.5432")
            await asyncio.gather(relay(reader, server), relay(answers, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as proxy:
        yield url.set(drivername="postgres", host="127.0.0.1", port=proxy.sockets[0].getsockname()[1], query={})


@pytest.mark.parametrize(
    "query",
    [
        "ssl=prefer",
        "sslmode=prefer&channel_binding=prefer&gssencmode=disable",
        "connect_timeout=0&keepalives=1&keepalives_idle=30&tcp_user_timeout=1000&load_balance_hosts=random",
        "application_name=other&fallback_application_name=other&client_encoding=UTF8&target_session_attrs=read-write",
        "options=-c statement_timeout%3D60000&schema=public&supa=base-pooler.x&sslcompression=0",
    ],
)
async def test_parameters_that_demand_nothing_do_not_stop_the_start(postgres, query):
    url = with_query(postgres, query)
    assert await starts(url)
    assert await sql(url, "SHOW application_name") == [("battleaxe",)]


@pytest.mark.parametrize("query", ["sslmode=require", "ssl=true", "sslmode=no-verify", "sslmode=require&sslsni=1"])
async def test_encryption_alone_needs_no_trusted_certificate(hosted, query):
    assert await starts(with_query(hosted, query))


@pytest.mark.parametrize(
    "query",
    ["sslmode=require&channel_binding=require", "sslmode=verify-full", "sslmode=verify-full&sslrootcert=system"],
)
async def test_a_demand_for_proof_is_met_by_a_certificate_that_the_system_trusts(
    hosted, certificate, monkeypatch, query
):
    with pytest.raises(DatabaseError, match="certificate verify failed"):
        await starts(with_query(hosted, query))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert await starts(with_query(hosted, query))


async def test_a_private_authority_is_named_by_a_path_from_the_config_file(hosted, certificate):
    url = database_url(with_query(hosted, "sslmode=require&channel_binding=require&sslrootcert=server.crt"))
    assert await starts(relative_to(certificate.parent, url))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("gssencmode=require", "asks for gssencmode"),
        ("require_auth=scram-sha-256", "asks for require_auth"),
        ("pgbouncer=true", "direct address"),
        ("channel_binding=yes", "channel_binding must be"),
        ("connect_timeout=soon", "whole number"),
        ("sslmode=strict", "sslmode"),
        ("sslrootcert=no-such.crt", "no-such.crt, which database_url gives as sslrootcert, does not exist"),
        ("sslmdoe=require", 'unrecognized configuration parameter "sslmdoe"'),
    ],
)
async def test_a_parameter_that_cannot_be_honoured_is_named(postgres, query, cause):
    with pytest.raises(DatabaseError, match=cause):
        await starts(with_query(postgres, query))
