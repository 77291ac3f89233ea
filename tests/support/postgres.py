"""Scratch databases on the PostgreSQL server that TEST_POSTGRES names, if it names one."""

import os
import secrets
from contextlib import asynccontextmanager

import asyncpg
from sqlalchemy import make_url

SERVER = os.environ.get("TEST_POSTGRES")


async def execute(statement):
    connection = await asyncpg.connect(SERVER)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


@asynccontextmanager
async def scratch_database():
    name = f"battleaxe_test_{secrets.token_hex(6)}"
    await execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        await execute(f"DROP DATABASE {name} WITH (FORCE)")
