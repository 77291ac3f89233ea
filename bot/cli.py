"""The `battleaxe` command. Each verb imports only what it needs."""

import argparse
import logging
import os
import sys
from collections.abc import AsyncIterator, Callable
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from rules.errors import RuleError

if TYPE_CHECKING:
    from bot.config import Settings


_OPERATING = {
    "run": "connect to Discord",
    "check": "test the settings, the database and the token",
    "health": "ask the running bot whether it is well",
    "backup": "copy the database, also while the bot runs",
    "restore": "put a backup in place of the database",
    "start-afresh": "make an empty database in place of a lost one, without restoring a backup",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="battleaxe", description="A Discord bot for Battleaxe Fantasy Role-play.")
    parser.add_argument("--version", action="version", version=version("battleaxe"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in _OPERATING.items():
        verb = commands.add_parser(name, help=purpose)
        verb.add_argument("--config", type=Path, help="the settings file (default: config.toml, if there is one)")
    commands.choices["backup"].add_argument("file", type=Path, nargs="?", help="a new file (default: in backup_folder)")
    commands.choices["restore"].add_argument("file", type=Path, help="a backup")
    commands.choices["restore"].add_argument(
        "--accept-damage", action="store_true", help="restore it even if some of its records cannot be read"
    )
    demo = commands.add_parser("demo", help="play in a simulated Discord in your browser, with no token")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    demo.add_argument("--empty", action="store_true", help="start with no GM, characters or Challenge")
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
    from bot.config import ConfigError, load_settings

    # The database holds GMs' secrets, so it and its backups are made readable by this user alone.
    os.umask(0o077)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        if options.command == "demo":
            _demo(options)
            return
        settings = load_settings(options.config, needs_token=options.command in ("run", "check"))
        if options.command == "health":
            from bot.hosting.probe import probe

            print(probe(settings))
        else:
            _operate(options, settings)
    except ConfigError as error:
        sys.exit(str(error))


def _operate(options: argparse.Namespace, settings: "Settings") -> None:
    import asyncio

    from bot.hosting import tools
    from bot.hosting.serve import serve
    from bot.store.errors import DatabaseError

    async def operate() -> None:
        if options.command == "run":
            logging.getLogger("bot").setLevel(logging.INFO)
            await serve(settings)
            return
        verbs: dict[str, Callable[[], AsyncIterator[str]]] = {
            "check": lambda: tools.check(settings),
            "backup": lambda: tools.backup(settings, options.file),
            "restore": lambda: tools.restore(settings, options.file, accept_damage=options.accept_damage),
            "start-afresh": lambda: tools.start_afresh(settings),
        }
        async for line in verbs[options.command]():
            print(line, flush=True)

    try:
        asyncio.run(operate())
    except DatabaseError as error:
        sys.exit(str(error))


def _demo(options: argparse.Namespace) -> None:
    import asyncio

    if find_spec("simcord") is None:
        sys.exit("The demo needs its extra: run pip install '.[demo]' in the project's folder.")
    # Importing simcord makes a client with no intents, which discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    from bot.demo.server import serve_demo

    asyncio.run(serve_demo(options.port, empty=options.empty))
