"""Acts on the rules alone, committed and undone as the bot would."""

from collections import defaultdict
from random import Random

from rules.content import load_catalogue
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.journal.undo import Rewind, undoable_acts
from rules.model.journal import JournalEntry
from rules.model.scene import KINDS, Scene
from tests.support.game import GM


class Journalled:
    def __init__(self, seed):
        self.random, self.stored, self.last_id, self.entries = Random(seed), defaultdict(dict), 0, []

    def scene(self):
        return Scene(self.stored, self.last_id, load_catalogue(), Dice(self.random), has_archive=True)

    def commit(self, scene, reverses=()):
        changes, self.last_id = scene.changes(), scene.last_id
        for kind, key, _, after in changes:
            self.stored[kind].pop(key, None)
            if after:
                self.stored[kind][key] = after
        undoable = [] if reverses else [change for change in changes if KINDS[change.kind].undoable]
        self.entries.append(
            JournalEntry(len(self.entries) + 1, GM.id, "An act", None, {}, True, 1, 1, list(reverses), undoable)
        )

    def _with_data(self):
        return {entry.seq for entry in self.entries if entry.changes}

    def undoable_acts(self):
        return undoable_acts(self.entries, self._with_data())

    def undo(self, seq):
        scene, plan = self.scene(), Rewind(GM, self.entries, self._with_data(), seq)
        for entry in plan.to_consider:
            plan.consider(entry, entry.changes)
        for entry in reversed(plan.chain):
            plan.reverse(scene, entry.changes)
        self.commit(scene, [entry.seq for entry in plan.chain])

    def one_of(self, options):
        options = list(options)
        if not options:
            raise RuleError("nothing to choose from")
        return self.random.choice(options)
