"""The base class of a step from one version of the stored format to the next."""

from typing import ClassVar

from rules.formats.versions.schema import Json, objects_of

JOURNAL_ENTRY = "journal"
DIRECTORY = "directory"
CHARACTER_FILE = "character-file"
HOMEBREW_FILE = "homebrew"
"""The four names above are the kinds of document that are not records.

A homebrew file is laid out like the homebrew record.
"""


class UpgradeStep:
    """Rewrites the JSON documents of one campaign, or one file, from the version before `version`.

    A step lists every difference between the two versions, and a test compares the lists with the models. A field is
    written `Model.field`, with the model's name as it is in the earlier version's schema.
    """

    version: ClassVar[int]
    added: ClassVar[tuple[str, ...]] = ()
    """New fields and kinds of record. Old documents get a field's default, unless `rewrite` sets another value."""
    removed: ClassVar[tuple[str, ...]] = ()
    """Fields that are deleted wherever their model is nested."""
    renamed: ClassVar[dict[str, str]] = {}
    """The new name of each field that is renamed wherever its model is nested."""
    changed: ClassVar[tuple[str, ...]] = ()
    """Fields whose type, limits or default changed, and content ids (`section/id`) that are gone.

    `rewrite` converts any old values that would no longer do.
    """

    def survey(self, kind: str, document: Json) -> None:
        """Take note of a document, for later rewrites.

        All of a campaign's records, then its journal in order, are surveyed before any document is rewritten.
        """

    def rewrite(self, kind: str, document: Json) -> None:
        """Make the changes to a document that the step's lists cannot express, in place.

        The document still has its old field names.
        """

    def apply(self, kind: str, document: Json) -> None:
        """Bring a document up to this step's version, in place."""
        self.rewrite(kind, document)
        affected = [
            (holder, field, self.renamed.get(f"{model}.{field}"))
            for model, field in (name.split(".") for name in (*self.removed, *self.renamed))
            for holder in objects_of(model, self.version - 1, kind, document)
        ]
        for holder, field, new_name in affected:
            if field in holder:
                value = holder.pop(field)
                if new_name:
                    holder[new_name] = value
