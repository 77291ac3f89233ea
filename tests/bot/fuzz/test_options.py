"""Every option of every command, given odd values that Discord lets through, while the others hold values that work."""

from benchmarks.tables import GM
from tests.bot.fuzz.fuzzer import INTEGERS, ROUNDS

NUMBERS = [1 - 2.0**53, -1.0, 0.0, 5e-324, 0.5, 1.5, 1000.0, 2.0**53 - 1]
LATER = [
    *((name, {}) for name in ("sheet", "fight show", "fight next", "challenge show", "history", "campaign party")),
    ("undo", {"pick": True}),
    ("attack", {"target": "Foe A 1"}),
]
"""These meet whatever odd value has been stored."""


def odd_value(fuzzer, option, works):
    if option.choices:
        return fuzzer.random.choice(option.choices).value
    if option.type.name == "string":
        return fuzzer.text(works or "")[: option.max_value]
    if option.type.name == "boolean":
        return fuzzer.random.choice([True, False])
    odd = INTEGERS if option.type.name == "integer" else NUMBERS
    allowed = [each for each in odd if option.min_value <= each <= option.max_value]
    return fuzzer.random.choice([option.min_value, option.max_value, *allowed])


async def test_any_value_of_any_option_gets_a_result_or_a_refusal(fuzzer):
    for command in fuzzer.commands:
        options = [each for each in command.parameters if each.type.name in ("string", "integer", "number", "boolean")]
        step = fuzzer.steps(command)[0]
        fuzzer.restore(fuzzer.home)
        for earlier in step.after if options else ():
            await fuzzer.run(fuzzer.person(earlier.user), earlier.command, earlier.options)
        ready = fuzzer.snapshot()
        for option in options:
            few = option.choices or option.type.name == "boolean"
            for user in [step.user] * (0 if few else ROUNDS) + [step.user, 0 if step.user == GM else GM] * ROUNDS:
                given = step.options | {option.name: odd_value(fuzzer, option, step.options.get(option.name))}
                fuzzer.restore(ready)
                await fuzzer.run(fuzzer.person(user), command.qualified_name, given)
                if fuzzer.changed and option.type.name != "boolean":
                    for later, chosen in fuzzer.random.sample(LATER, 2):
                        await fuzzer.run(fuzzer.person(user), later, chosen)
    fuzzer.verdict()


async def test_anything_typed_gets_suggestions_that_discord_takes(fuzzer):
    for command in fuzzer.commands:
        texts = [each.name for each in command.parameters if each.type.name == "string" and not each.choices]
        works = {name: value for name, value in fuzzer.steps(command)[0].options.items() if name in texts}
        for option in (each.name for each in command.parameters if each.autocomplete):
            others = {name: value for name, value in works.items() if name != option}
            for user in (GM, 0) * ROUNDS:
                person, name = fuzzer.person(user), command.qualified_name
                await fuzzer.complete(person, name, option, fuzzer.text(works.get(option, "Hero 0, ")), others)
                await fuzzer.complete(person, name, option, "Hero 0, " * 12 + "F", others)
                odd = {each: fuzzer.text()[: command.get_parameter(each).max_value] for each in texts if each != option}
                await fuzzer.complete(person, name, option, "", odd)
    fuzzer.verdict()
