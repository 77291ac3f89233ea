"""Sends odd input to the real bot in a lived-in campaign, and notes each answer that is not a result or a refusal.

FUZZ_ROUNDS multiplies the number of examples, and FUZZ_SEED picks others.
"""

import logging
import os
import sqlite3
import traceback
from random import Random

from discord import app_commands
from simcord.backend.serializers import message_payload

from benchmarks.script import FIRST, LAST, Member, do, steps_for
from benchmarks.tables import GM
from bot.store.directory import Directories
from bot.ui.text import text_length
from tests.support.components import walk
from tests.support.table import Message

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
SEED = os.environ.get("FUZZ_SEED", "1")

TEXTS = [
    *(" ", "\u200b", "\n", "\0", "a\0b", "\ud800", "a\udfffb", "\u0301", "\u200d", "\u3164"),
    *(",", ", ,", ".", "-", "#", ":"),
    *("x" * 6000, "*" * 6000, "😀" * 3000, "a " * 3000, "a," * 3000, "a\n" * 2000, "9" * 6000, "1k1+" * 1400 + "1"),
    *("😀" * 24, "😀" * 40, "😀" * 100, "😀" * 200, "*" * 40, "_" * 200, "ﷺ" * 40, "ß" * 24, "x" * 100, "\u0344" * 40),
    *("\u202eمرحبا שלום", "**a** `b` ||c|| [d](e) <@1> @everyone", "{0} %s \\", "'; --", "İ", "a:b#c~d"),
    *("٣", "²", "①", "½", "３k２", "٣k٢", "1k²", "x²", "9" * 30, "9" * 190, "-1", "0", "1e9", "nan", "1_0", "+", "0k0"),
    *("100k100+1000", "-100k100-1000", "100d1000", "d0", "1k1 x10", "3k2 tn" + "9" * 20, "true", "none", "all"),
]  # fmt: skip
INTEGERS = [1 - 2**53, -(2**31), -1000, -1, 0, 1, 2, 6, 7, 10, 11, 26, 40, 100, 1000, 9999, 10_000, 2**31, 2**53 - 1]
_PIECES = [*"0123456789kd+-x#, ", "Hero 0", "Foe A 1", "stealth", "tn", "Longsword", *(t for t in TEXTS if len(t) < 9)]

_SETUP = [
    *(do("character quick", by=number, name=f"Hero {number}") for number in range(3)),
    do("character set", trait="Spellcraft", value=3),
    do("character set", trait="Chaos", value=3),
    do("character set", trait="Order", value=3),
    *FIRST,
    do("challenge new", name="Court", power=2),
    do("fight add", name="Foe A", count=3),
    *(do("battle", by=number, stance="focused", dice=f"1k1+{200 - 40 * number}") for number in range(3)),
    do("fight begin"),
]


class Fuzzer(logging.Handler):
    def __init__(self, table):
        super().__init__(logging.ERROR)
        self.table, self.env, self.random = table, table.env, Random(SEED)
        self.people = {GM: table.gm, 0: table.ann, 1: table.bob}
        self.database = sqlite3.connect(table.host.url.removeprefix("sqlite:///"))
        self.failures, self.refusals, self.results = {}, 0, 0
        self.refused, self.changed, self._doing, self._restored = False, False, "", None
        self.context = ""
        """Said of each failure, besides the interaction that met it."""

    async def move_in(self):
        for step in _SETUP:
            await self.run(self.person(step.user), step.command, step.options)
        self.home, self.refusals, self.results = self.snapshot(), 0, 0

    def person(self, number):
        if number not in self.people:
            self.people[number] = self.table.join(f"User {number}")
        return self.people[number]

    @property
    def commands(self):
        return [each for each in self.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]

    def steps(self, command):
        """Ways to run it that work."""
        name = command.qualified_name
        last = [step for step in LAST if step.command == name]
        return last or steps_for(name, command.to_dict(self.env.bot.tree)["options"])

    def text(self, near=""):
        """A nasty text, a jumble, or one that works with something spliced in."""
        random, way = self.random, self.random.randrange(6)
        if way == 0:
            return "".join(random.choices(_PIECES, k=random.randint(1, 8)))
        if way == 1:
            return "".join(chr(random.randrange(random.choice((128, 0x3000, 0x20000)))) for _ in range(12))
        if way == 2 and near:
            cut = random.choice((len(near), random.randrange(len(near))))
            return (near[:cut] + random.choice(("", " ")) + random.choice(TEXTS) + near[cut:])[:6000]
        return random.choice(TEXTS)

    def _version(self):
        return self.database.execute("PRAGMA data_version").fetchone()

    def snapshot(self):
        self.database.backup(copy := sqlite3.connect(":memory:"))
        self._restored = copy, self._version()
        return copy

    def restore(self, snapshot):
        """Put the database back, so that values which worked go on working."""
        if self._restored != (snapshot, self._version()):
            snapshot.backup(self.database)
            store = self.table.host.store
            store._cache.clear()
            store.directories = Directories(store.engine, store.writer, 10)
            self._restored = snapshot, self._version()

    def emit(self, record):
        error = record.exc_info and record.exc_info[1]
        frames = traceback.extract_tb(error.__traceback__) if error else []
        ours = [f"{frame.filename}:{frame.lineno}" for frame in frames if "site-packages" not in frame.filename]
        self.fail(f"{type(error).__name__} at {ours[:-3:-1]}", str(error or record.getMessage())[:200])

    def fail(self, what, detail=""):
        self.failures.setdefault(what, f"{self.context} {self._doing[:260]} {detail!a}")

    def verdict(self):
        assert not self.failures, "\n".join(f"{what}\n    {how}" for what, how in self.failures.items())
        assert self.refusals
        assert self.results

    def _records(self):
        """All that is stored of the game. A refused form is kept for its author, and is no part of it."""
        return self.database.execute("SELECT * FROM records WHERE kind != 'refused-form'").fetchall()

    async def _judge(self, doing, sending, tapped=None, *, is_form=False):
        """Return the interaction's result, and the messages that it made or changed."""
        self._doing, self.refused = doing, False
        stored = self._records if is_form else self._version
        before, result = stored(), await sending
        shown = [Message(self.env, each.channel_id, each.id) for each in (result.response, *result.followups) if each]
        if not result.acknowledged or any("Something went wrong" in each.text for each in shown):
            self.fail("No proper answer")
        self.changed = stored() != before
        if self.refused and (self.changed or not (shown[0].private and shown[0].text)):
            self.fail("A refusal changed something, or was not said in private")
        self.refusals += self.refused
        self.results += not self.refused
        shown += [tapped] if tapped else []
        for message in shown:
            if sum(text_length(each.get("content", "")) for each in walk(message.components)) > 4000:
                self.fail("An oversized reply")
        return result, shown

    async def run(self, person, command, options):
        given = {
            name: ("file", value) if isinstance(value, bytes)
            else self.person(int(value)).actor if isinstance(value, Member)
            else value
            for name, value in options.items()
        }  # fmt: skip
        brief = {name: f"{value!a}"[:60] for name, value in options.items()}
        return await self._judge(f"/{command} {brief}", person.actor.slash(person.channel, command, **given))

    async def complete(self, person, command, option, typed, filled):
        self._doing = f"completing /{command} {option}:{typed!a}"
        choices = await person.actor.autocomplete(person.channel, command, option, typed, **filled)
        if len(choices) > 25 or not all(1 <= len(each[part]) <= 100 for each in choices for part in ("name", "value")):
            self.fail(f"Suggestions that Discord would not take, for /{command} {option}")
        self.refusals += not choices
        self.results += bool(choices)
        return [each["value"] for each in choices]

    async def press(self, person, message, custom_id, values=None, fields=None):
        """A button, a menu with `values` or a form with `fields`, whatever the message now shows."""
        if fields is None:
            data = {"component_type": 2} if values is None else {"component_type": 3, "values": values}
        else:
            parts = (
                {"type": 4, "value": each} if isinstance(each, str) else {"type": 3, "values": each} for each in fields
            )
            data = {
                "components": [{"type": 18, "component": part | {"custom_id": str(n)}} for n, part in enumerate(parts)]
            }
        sending = person.actor._dispatch_interaction(
            3 if fields is None else 5,
            person.channel,
            data | {"custom_id": custom_id},
            extra={"message": dict(message_payload(self.env.backend, message.stored))},
            source_message_id=message.id,
        )
        brief = [f"{each!a}"[:40] for each in values or fields or ()]
        return await self._judge(f"{custom_id!a} {brief}", sending, message, is_form=fields is not None)
