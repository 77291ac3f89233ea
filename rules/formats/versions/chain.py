"""The one chain of upgrade steps, which serves the database, undo data and every kind of file."""

import re
from collections.abc import Callable, Iterable

from rules.errors import RuleError
from rules.formats.versions.schema import Json, top_level_fields
from rules.formats.versions.step import UpgradeStep
from rules.formats.versions.version_2 import ToVersion2
from rules.hints import Example
from rules.names import fold

STEPS: list[type[UpgradeStep]] = [ToVersion2]
FORMAT_VERSION = STEPS[-1].version


class Upgrade:
    """Brings the documents of one campaign, or one file, from their version up to `FORMAT_VERSION`."""

    def __init__(self, version: int) -> None:
        if version > STEPS[-1].version:
            raise RuleError("That file is from a newer version of the bot. Whoever runs this one can upgrade it.")
        self.steps = [step() for step in STEPS if step.version > version]

    def survey(self, read_documents: Callable[[], Iterable[tuple[str, Json]]]) -> None:
        """Let each step see a whole campaign before any of it is upgraded.

        Each call of `read_documents` must give fresh copies of its records, and then of its journal.
        """
        for number, step in enumerate(self.steps):
            for kind, document in read_documents():
                for earlier in self.steps[:number]:
                    earlier.apply(kind, document)
                step.survey(kind, document)

    def apply(self, kind: str, document: Json) -> Json:
        """Upgrade one document of that kind in place, and return it."""
        for step in self.steps:
            step.apply(kind, document)
        return document


def upgraded_file(kind: str, fields: Json, example: Example) -> Json:
    """Return a TOML file's fields in the present format, without its `format` line.

    A file that has no such line is of version 1.
    """
    stated = [str(value).strip() for key, value in fields.items() if fold(key) == "format"] or ["1"]
    if len(stated) > 1 or not re.fullmatch("[1-9][0-9]{0,5}", stated[0]):
        raise RuleError(f"The file is wrong at format: it is one number, such as {FORMAT_VERSION}.", example)
    upgrade = Upgrade(version := int(stated[0]))
    spellings = {fold(name): name for name in top_level_fields(version, kind)} if upgrade.steps else {}
    if len({*map(fold, fields)}) < len(fields):
        raise RuleError("The file gives one field twice, in different spellings.", example)
    content = {spellings.get(fold(key), key): value for key, value in fields.items() if fold(key) != "format"}
    return upgrade.apply(kind, content)
