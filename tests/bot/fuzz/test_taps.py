"""Every button, menu and form, sent back with arguments that no card gave it."""

from typing import NamedTuple

from benchmarks.tables import GM
from bot.gate.routing import TAPS
from bot.ui.parts import Tap
from tests.bot.fuzz.fuzzer import INTEGERS, ROUNDS
from tests.support.components import walk
from tests.support.table import Message

NUMBERS = [*INTEGERS, -2, 3, 2**63 - 1, 2**63, 10**30]


class Control(NamedTuple):
    """As a card showed it, with what it would send and the database as it then was."""

    person: object
    message: Message
    custom_id: str
    values: list | None
    fields: list | None
    labels: dict
    snapshot: object = None

    @property
    def tap(self):
        return self.custom_id.partition(":")[0]

    @property
    def kind(self):
        """Tells apart the pages and answers of one tap."""
        words = [each for each in self.custom_id.split(":")[2:] if each.isalpha()]
        return " ".join([self.tap, *words[:1]]), self.values is None


def first_choices(menu):
    return [each["value"] for each in menu["options"][: max(1, menu.get("min_values", 1))]]


def controls(person, result, shown):
    if result.modal:
        parts = [label["component"] for label in result.modal["components"]]
        fields = [first_choices(each) if "options" in each else each.get("value") or "1" for each in parts]
        yield Control(person, shown[-1], result.modal["custom_id"], None, fields, {})
        return
    for message in shown:
        for each in walk(message.components):
            if "options" in each:
                labels = {option["label"]: [option["value"]] for option in each["options"]}
                yield Control(person, message, each["custom_id"], first_choices(each), None, labels)
            elif "custom_id" in each:
                yield Control(person, message, each["custom_id"], None, None, {each["label"]: None})


class Harvest:
    """Runs every command, and presses each new kind of control that turns up."""

    def __init__(self, fuzzer, stage):
        self.fuzzer, self.stage, self.found = fuzzer, stage, {}

    def note(self, person, result, shown):
        seen = list(controls(person, result, shown or [self.stage]))
        if new := {each.kind: each for each in reversed(seen) if each.kind not in self.found}:
            snapshot = self.fuzzer.snapshot()
            self.found |= {kind: each._replace(snapshot=snapshot) for kind, each in new.items()}
        return seen

    async def press(self, control):
        result, shown = await self.fuzzer.press(*control[:5])
        assert "another version" not in shown[0].text, f"{control.custom_id} is real, and was not understood"
        return self.note(control.person, result, shown)

    async def play(self, step):
        for earlier in step.after:
            await self.play(earlier)
        person = self.fuzzer.person(step.user)
        seen = self.note(person, *await self.fuzzer.run(person, step.command, step.options))
        for wanted in step.taps:
            named = [each for each in seen if wanted in (each.tap, each.kind[0])]
            labelled = [
                each._replace(values=values)
                for each in seen
                for label, values in each.labels.items()
                if label.startswith(wanted)
            ]
            for control in (named or labelled)[:1]:
                seen = await self.press(control._replace(person=self.fuzzer.person(step.tapper)))

    async def gather(self):
        for command in self.fuzzer.commands:
            for step in self.fuzzer.steps(command):
                self.fuzzer.restore(self.fuzzer.home)
                await self.play(step)
        pressed = 0
        while pressed < len(self.found):
            control, pressed = list(self.found.values())[pressed], pressed + 1
            self.fuzzer.restore(control.snapshot)
            await self.press(control)
        return list(self.found.values())


def odd_argument(fuzzer, real, words):
    """Mostly of the same sort as the real one, so that it gets as far as the handler."""
    random = fuzzer.random
    if real.lstrip("-").isdecimal() and random.random() < 0.9:
        return str(random.choice([random.choice(NUMBERS), random.randrange(40), int(real) + random.choice((-1, 1))]))
    return random.choice([random.choice(words), fuzzer.text(real)[:100], ""])


def mutations(fuzzer, control, words):
    route, mark, stamp = control.custom_id.partition("#")
    tap, campaign, *arguments = route.split(":")
    for place, real in enumerate(arguments):
        changed = [*arguments[:place], odd_argument(fuzzer, real, words), *arguments[place + 1 :]]
        yield control._replace(custom_id=(":".join([tap, campaign, *changed]) + mark + stamp)[:100])
    if values := control.values:
        odd = odd_argument(fuzzer, values[0], words)
        yield control._replace(values=[odd, *values[1:]])
        yield control._replace(values=fuzzer.random.choice([[], values * 2, [*values, odd]]))
    for place, real in enumerate(fields := control.fields or ()):
        odd = fuzzer.text(real)[:4000] if isinstance(real, str) else [odd_argument(fuzzer, real[0], words)]
        yield control._replace(fields=[*fields[:place], odd, *fields[place + 1 :]])


async def test_a_real_control_with_one_thing_changed_gets_a_result_or_a_refusal(fuzzer):
    found = await Harvest(fuzzer, await fuzzer.table.gm.run("help")).gather()
    sent = (text for each in found for text in (*each.custom_id.split(":")[2:], *(each.values or ())))
    words = sorted({text for text in sent if not text.isdecimal()})
    for control in found * ROUNDS:
        for changed in mutations(fuzzer, control, words):
            fuzzer.restore(control.snapshot)
            person = fuzzer.random.choice([control.person] * 4 + [fuzzer.person(GM), fuzzer.person(0)])
            await fuzzer.press(person, *changed[1:5])
    fuzzer.verdict()
    assert len({each.tap for each in found}) > 0.8 * len(Tap)


async def test_any_arguments_of_any_tap_get_a_result_or_a_refusal(fuzzer):
    random, stage = fuzzer.random, await fuzzer.table.gm.run("help")
    [campaign] = {each["custom_id"].split(":")[1] for each in walk(stage.components) if "custom_id" in each}
    for tap in [*Tap, "", "unknown"]:
        parameters = TAPS[tap].parameters if tap in TAPS else []
        for user in (GM, 0) * ROUNDS:
            texts = [odd_argument(fuzzer, "1" if each.annotation is int else "a", ["a"]) for each in parameters]
            texts = random.choice([texts] * 6 + [texts[:-1], [*texts, "1"]])
            fuzzer.restore(fuzzer.home)
            await fuzzer.press(fuzzer.person(user), stage, f"{tap}:{campaign}", texts)
    fuzzer.verdict()
