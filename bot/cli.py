"""The `battleaxe` command. Each verb imports only what it needs."""

import argparse
import logging
import os
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from rules.errors import RuleError


def main() -> None:
    parser = argparse.ArgumentParser(prog="battleaxe", description="A Discord bot for Battleaxe Fantasy Role-play.")
    parser.add_argument("--version", action="version", version=version("battleaxe"))
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="connect to Discord")
    run.add_argument("--config", type=Path, help="the settings file (default: config.toml, if there is one)")
    demo = commands.add_parser("demo", help="play in a simulated Discord in your browser, with no token")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    for name, purpose in (("roll", "roll dice"), ("odds", "give the exact odds of a roll")):
        verb = commands.add_parser(name, help=purpose)
        verb.add_argument("what", nargs="+", help="as in Discord, such as 7k3+5")
        verb.add_argument("--tn", type=int, help="the Target Number to meet")
    options, rest = parser.parse_known_args()
    # A penalty such as -1k0 looks like an option.
    if any(options.command not in ("roll", "odds") or not each[1:2].isdigit() for each in rest):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.what = [*getattr(options, "what", ()), *rest]
    (_dice if options.command in ("roll", "odds") else _host)(options)


def _dice(options: argparse.Namespace) -> None:
    from bot.terminal import odds_text, roll_text

    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        print((roll_text if options.command == "roll" else odds_text)(" ".join(options.what), options.tn))
    except RuleError as error:
        sys.exit(str(error))


def _host(options: argparse.Namespace) -> None:
    import asyncio

    import discord

    from bot.config import ConfigError, load_settings
    from bot.serve import serve
    from bot.store.database import DatabaseError

    # The database holds GMs' secrets, so it is made readable by this user alone.
    os.umask(0o077)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if options.command == "run":
            logging.getLogger("bot").setLevel(logging.INFO)
            asyncio.run(serve(load_settings(options.config)))
            return
        if find_spec("simcord") is None:
            raise ConfigError("The demo needs its extra: run pip install '.[demo]' in the project's folder.")
        # Importing simcord makes a client with no intents, which discord.py warns about.
        logging.getLogger("discord.state").setLevel(logging.ERROR)
        from bot.demo.server import serve_demo

        asyncio.run(serve_demo(options.port))
    except (ConfigError, DatabaseError) as error:
        sys.exit(str(error))
