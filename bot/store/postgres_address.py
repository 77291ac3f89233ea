"""Turning the libpq parameters of a PostgreSQL address into options for asyncpg.

asyncpg knows only some of them, and sends the others to the server as settings, which refuses the connection.
"""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from bot.store.errors import DatabaseError

APPLICATION = "battleaxe"
"""How our connections appear to PostgreSQL."""
FILE_PARAMETERS = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")
SYSTEM_AUTHORITIES = "system"
"""The value of `sslrootcert` that stands for the certificate authorities that the operating system trusts."""

_DEFAULT_TIMEOUT = "10"
_IGNORED = {
    "connection_limit",
    "fallback_application_name",
    "gssdelegation",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "max_protocol_version",
    "pool_timeout",
    "sslcompression",
    "sslkeylogfile",
    "sslsni",
    "supa",
    "tcp_user_timeout",
    "uselibpqcompat",
}
"""Parameters that only tune a client or label an address. None of them protects the connection."""
_UNSUPPORTED = {
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "min_protocol_version": ("3.0",),
    "oauth_client_id": (),
    "oauth_client_secret": (),
    "oauth_issuer": (),
    "oauth_scope": (),
    "pgbouncer": ("false",),
    "require_auth": (),
    "requirepeer": (),
    "scram_client_key": (),
    "scram_server_key": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
}
"""What asyncpg cannot do, each with the values that demand nothing of it."""
_SSL_SWITCH = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


def asyncpg_options(url: URL) -> dict[str, Any]:
    """Return the arguments of `asyncpg.connect`. An address that demands something which cannot be done is refused."""
    parameters = {name: values[-1] for name, values in url.normalized_query.items() if name not in _IGNORED}
    _drop_unsupported(parameters)
    _require_files(parameters)
    _translate_synonyms(parameters)
    _replace_channel_binding(parameters)
    options: dict[str, Any] = {
        "timeout": _timeout(parameters.pop("connect_timeout", _DEFAULT_TIMEOUT)),
        "command_timeout": 300,
        "server_settings": {"application_name": APPLICATION},
    }
    if _trusts_the_system(parameters):
        options["ssl"] = _system_context(parameters)
    # asyncpg reads the parameters that it knows, such as sslmode, only from an address.
    return options | {"dsn": f"postgresql://?{urlencode(parameters)}"}


def channel_binding_notice(url: URL) -> str | None:
    """Return what the operator must be told if the address requires channel binding, which asyncpg lacks."""
    if url.query.get("channel_binding") != "require":
        return None
    return (
        "The address in database_url has channel_binding=require, which the PostgreSQL driver lacks. In its place, a "
        "connection over the network must use TLS with a certificate that can be verified. If the server's "
        "certificate is not from a public authority, name its authority's file with sslrootcert."
    )


def _drop_unsupported(parameters: dict[str, str]) -> None:
    for name, harmless in _UNSUPPORTED.items():
        if name in parameters and parameters.pop(name) not in harmless:
            raise DatabaseError(
                f"The address in database_url asks for {name}, which the PostgreSQL driver cannot honour. "
                "Use the server's direct address, without that parameter."
            )


def _require_files(parameters: dict[str, str]) -> None:
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        path = parameters.get(name)
        if path and path != SYSTEM_AUTHORITIES and not Path(path).exists():
            raise DatabaseError(f"The file {path}, which database_url gives as {name}, does not exist.")


def _translate_synonyms(parameters: dict[str, str]) -> None:
    if switch := parameters.pop("ssl", None):
        parameters.setdefault("sslmode", _SSL_SWITCH.get(switch, switch))
    if parameters.get("sslmode") == "no-verify":
        parameters["sslmode"] = "require"
    if parameters.pop("requiressl", None) == "1":
        parameters.setdefault("sslmode", "require")
    if schema := parameters.pop("schema", None):
        parameters.setdefault("search_path", schema)


def _replace_channel_binding(parameters: dict[str, str]) -> None:
    """Demand a verified certificate in place of channel binding, which asyncpg lacks.

    Either one proves that nobody sits between the bot and the server.
    """
    demand = parameters.pop("channel_binding", "prefer")
    if demand not in ("disable", "prefer", "require"):
        raise DatabaseError("In database_url, channel_binding must be disable, prefer or require.")
    if demand == "require" and parameters.get("sslmode") != "verify-ca":
        parameters["sslmode"] = "verify-full"


def _timeout(seconds: str) -> int:
    """Return the timeout for connecting. To libpq 0 means for ever, which would leave players unanswered."""
    if not seconds.isdecimal():
        raise DatabaseError("In database_url, connect_timeout must be a whole number of seconds.")
    return int(seconds) or int(_DEFAULT_TIMEOUT)


def _trusts_the_system(parameters: dict[str, str]) -> bool:
    if authority := parameters.get("sslrootcert") or os.environ.get("PGSSLROOTCERT"):
        return authority == SYSTEM_AUTHORITIES
    libpq_default = Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111 (a user may have no home)
    return parameters.get("sslmode") == "verify-full" and not libpq_default.exists()


def _system_context(parameters: dict[str, str]) -> ssl.SSLContext:
    """Return a TLS context that trusts the system's certificate authorities.

    asyncpg reads no other TLS parameter once it is given a context, so they are all applied here.
    """
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    try:
        if certificate := parameters.get("sslcert"):
            context.load_cert_chain(certificate, parameters.get("sslkey"), parameters.get("sslpassword", ""))
        if revoked := parameters.get("sslcrl"):
            context.load_verify_locations(revoked)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if lowest := parameters.get("ssl_min_protocol_version"):
            context.minimum_version = ssl.TLSVersion[lowest.replace(".", "_")]
        if highest := parameters.get("ssl_max_protocol_version"):
            context.maximum_version = ssl.TLSVersion[highest.replace(".", "_")]
    except (OSError, KeyError) as error:
        raise DatabaseError(f"The TLS parameters in database_url cannot be used: {error}.") from error
    return context
