"""Where the database and its backups are, and refusing to go on where that would lose them."""

import shlex
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.config import ConfigError, Settings
from bot.store import recovery
from bot.store.backups import Backups
from bot.store.database import URL, database_url, file_of, location, relative_to
from bot.store.errors import DamageError, DatabaseError
from bot.store.file_guard import loss_note


@dataclass(frozen=True)
class Storage:
    url: URL
    backups: Backups
    config_file: Path | None

    @property
    def file(self) -> Path | None:
        """The SQLite file, or None for PostgreSQL."""
        return file_of(self.url)

    def command(self, verb: str, *files: Path) -> str:
        """Return a command on this database, quoted so that it can be pasted into a shell."""
        words = ["battleaxe", verb, *map(str, files)]
        if self.config_file:
            words += ["--config", str(self.config_file)]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    async def restore_advice(self) -> str:
        if backup := await recovery.best_backup(self.backups):
            return f"To bring back the best backup, run `{self.command('restore', backup)}`."
        return f"No backup in {self.backups.folder} holds play and can be restored."

    @asynccontextmanager
    async def advising_on_damage(self) -> AsyncIterator[None]:
        """If the block finds the database damaged, add the command that restores it to the error."""
        try:
            yield
        except DamageError as error:
            raise DatabaseError(f"{error} {await self.restore_advice()}") from error

    async def refuse_if_lost(self) -> None:
        """Raise unless the database is in place, or this is a first start with nothing to lose."""
        name = f"The database {location(self.url)}"
        if self.file and loss_note(self.file).exists():
            raise DatabaseError(
                f"{name} cannot be trusted, because its files were deleted or changed while the bot last ran. "
                f"{await self.restore_advice()} To use what is there now, delete {loss_note(self.file)}."
            )
        async with self.advising_on_damage():
            lost = await recovery.is_lost(self.url, self.backups)
        if lost:
            raise DatabaseError(
                f"{name} is missing or empty, but this is not a first start. {await self.restore_advice()} "
                f"To begin again with no games, run `{self.command('start-afresh')}`."
            )


def storage_of(settings: Settings) -> Storage:
    """Return where the settings put the database and its backups.

    Relative paths start at the config file's folder, so that every command finds the same files from anywhere.
    """
    storage = _read_from(settings.config_file.parent if settings.config_file else Path.cwd(), settings)
    _refuse_to_leave_behind(_read_from(Path.cwd(), settings), storage)
    return storage


def _read_from(folder: Path, settings: Settings) -> Storage:
    url = relative_to(folder, database_url(settings.database_url))
    file = file_of(url)
    default = (file.parent if file else folder) / "backups"
    backup_folder = folder / settings.backup_folder if settings.backup_folder else default
    return Storage(url, Backups(url, backup_folder, settings.backups_kept), settings.config_file)


def _refuse_to_leave_behind(here: Storage, meant: Storage) -> None:
    """Refuse if the same settings, read from the working folder as 1.0.0 read them, lead to other data."""
    found = here.file
    if found and meant.file and found.resolve() != meant.file.resolve() and not recovery.is_missing_or_empty(found):
        raise ConfigError(
            f"A relative database_url starts at the config file's folder, so it means {meant.file}, but the "
            f"working folder has the database {found}. To use that one, set database_url to "
            f"'sqlite:///{found.as_posix()}'. Otherwise run this from the config file's folder."
        )
    if here.backups.made("*") and not meant.backups.made("*"):
        raise ConfigError(
            f"Backups go to {meant.backups.folder}, since relative paths start at the config file's folder, but this "
            f"database has backups in {here.backups.folder}. Move them, or set backup_folder to that folder."
        )
