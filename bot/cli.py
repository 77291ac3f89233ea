"""The `battleaxe` command."""

import argparse
import asyncio
import logging
import os
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import discord

from bot.config import ConfigError, load_settings
from bot.serve import serve
from bot.store.database import DatabaseError


def main() -> None:
    parser = argparse.ArgumentParser(prog="battleaxe", description="A Discord bot for Battleaxe Fantasy Role-play.")
    parser.add_argument("--version", action="version", version=version("battleaxe"))
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="connect to Discord")
    run.add_argument("--config", type=Path, help="the settings file (default: config.toml, if there is one)")
    demo = commands.add_parser("demo", help="play in a simulated Discord in your browser, with no token")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    options = parser.parse_args()

    # The database holds GMs' secrets, so it is made readable by this user alone.
    os.umask(0o077)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if options.command == "run":
            logging.getLogger("bot").setLevel(logging.INFO)
            asyncio.run(serve(load_settings(options.config)))
        else:
            _demo(options.port)
    except (ConfigError, DatabaseError) as error:
        sys.exit(str(error))


def _demo(port: int | None) -> None:
    if find_spec("simcord") is None:
        raise ConfigError("The demo needs its extra: run pip install '.[demo]' in the project's folder.")
    # Importing simcord makes a client with no intents, which discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from bot.demo.server import serve_demo

    asyncio.run(serve_demo(port))
