"""An ordinary player tries every command, autocomplete, button and export, and finds nothing of the GM's."""

import re

from discord import app_commands

from tests.support.components import walk
from tests.support.table import Answer

MARK = "zq"
"""It is in every secret name and text, and in everything of the other campaign."""
SECRETS = re.compile(rf"(?i){MARK}|\b777\b|Portents \*|Necropolis|Slums|Thieves Guild|Secret Police")
TYPED = {
    "what": "stealth", "test": "stealth", "target": "Ogre", "name": "Ogre", "amount": "1", "item": "Longsword",
    "trait": "Stealth", "thing": "Tent", "to": "Mara", "ability": "Might", "value": "1",
}  # fmt: skip
LAST = ("character retire", "character new", "character quick", "character rename", "character give")


async def keep_secrets(table):
    """Return every card that the GM was shown."""
    gm, elsewhere = table.gm, table.guild.create_text_channel("elsewhere")
    await table.owner.within(elsewhere).run("campaign new", name="Other")
    await table.bob.within(elsewhere).adventurer(f"{MARK} Bram")
    await table.owner.within(elsewhere).run("challenge new", name=f"{MARK} Cult")
    sheet, seen = await gm.run("challenge new", name=f"{MARK} Court", power=6), []

    async def note(answer):
        seen.append((sheet, sheet.components))
        return answer

    await gm.fill(await gm.tap(sheet, "Edit"), *[f"{MARK} text"] * 5)
    for page in ("Obstacles", "Signs"):
        await note(await gm.tap(sheet, page))
        await note(await gm.fill(await gm.tap(sheet, "Edit"), f"{MARK} one\n{MARK} two\nSomeone Invokes Order"))
    await gm.tap(sheet, "Agents")
    await note(await gm.fill(await gm.tap(sheet, "Write one"), f"{MARK} Vex", ["4"], [], ["evasive"]))
    await gm.tap(sheet, "Assets")
    await note(await gm.tap(sheet, "Add"))
    await note(await gm.choose(sheet, "Necropolis", "Secret Police", "Slums", "Thieves Guild"))
    await gm.choose(sheet, "Slums")
    await note(await gm.tap(sheet, "The party is in"))
    await note(await gm.tap(sheet, "React"))
    await gm.fill(await gm.run("homebrew add", kind="monster talent"), f"{MARK} Hide", "+1 Defense", f"{MARK} thick")
    await gm.tap(await gm.run("generate monster"), "Into the bestiary")
    await gm.run("fight add", name="Ogre", health=777, talents=f"{MARK} Hide", save=True)
    await gm.run("award", treasure=2)
    for number in range(4):
        await gm.run("sign", sign=f"{MARK} omen {number}")
    await gm.run("roll", what=f"3k2+777 # {MARK}", secret=True)
    for command in (
        "challenge inbox",
        "generate monster",
        "session end",
        "fight bestiary",
        "challenge end",
        "challenge show",
    ):
        card = await gm.run(command)
        seen.append((card, card.components))
    seen.append((card := await gm.run("undo", pick=True), card.components))
    return seen


def arguments(command):
    given = {}
    for option in command.parameters:
        if option.required:
            kind = option.type.name
            given[option.name] = (
                option.choices[0].value if option.choices
                else ("file.toml", b"format = 1") if kind == "attachment"
                else 1 if kind in ("integer", "number")
                else TYPED.get(option.name, "Ogre")
            )  # fmt: skip
    return given


async def press_everything(person, message, components):
    """As if their screen showed these components."""
    answers = []
    for component in walk(components):
        if "custom_id" not in component:
            continue
        message.stored.components = components
        if component["type"] == 2:
            result = await person.actor.click(message.handle, custom_id=component["custom_id"])
        else:
            values = [each["value"] for each in component["options"]][: max(1, component.get("min_values", 1))]
            result = await person.actor.select(message.handle, values, custom_id=component["custom_id"])
        answer = Answer(person.env, result, message)
        answers += [
            each.text + repr(each.options)
            for each in (answer, *answer.after)
            if each.id != message.id or each.components != components
        ]
        assert result.modal is None or not SECRETS.search(repr(result.modal))
    return answers


async def test_a_player_finds_no_secret(table):
    ann, found = table.ann, []
    await ann.adventurer("Mara", "Longsword", "Fireball", Spellcraft=1)
    gms_cards = await keep_secrets(table)
    await ann.run("battle", stance="focused", dice="1k1+99")
    await table.gm.run("fight begin")

    # A former GM still has the GM's cards on their screen.
    stage = await ann.run("help")
    for _, components in gms_cards:
        found += await press_everything(ann, stage, components)
    stage.stored.components = []

    commands = [each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    for command in sorted(commands, key=lambda each: each.qualified_name in LAST):
        for option in (each for each in command.parameters if each.autocomplete):
            for typed in ("", MARK[0], MARK[1]):
                found += await ann.suggestions(command.qualified_name, option.name, typed)
        given = {name: ann.actor if name == "user" else value for name, value in arguments(command).items()}
        answer = await ann.run(command.qualified_name, **given)
        for message in [] if answer.result.modal else [answer, *answer.after]:
            found += [message.text, *message.options]
            texts = (each for each in message.handle.attachments if not each.filename.endswith(".png"))
            found += [(await each.read()).decode(errors="replace") for each in texts]
            found += await press_everything(ann, message, message.components)
    for message in ann.sees():
        found += [message.text, *await press_everything(ann, message, message.components)]

    assert len(found) > 500
    assert any("circumstances" in text for text in found)
    assert [text for text in found if SECRETS.search(text)] == []


async def test_seeing_an_act_again_shows_no_enemys_roll_to_whoever_once_ran_it(server):
    await server.ann.adventurer("Mara", "Read Thoughts", Spellcraft=3)
    await server.ann.run("fight add", name="Ogre")
    await server.seat_gm()
    await server.gm.run("fight edit", who="Ogre", tests="9k7")
    await server.ann.run("cast", name="Read Thoughts", target="Ogre")
    again = await server.ann.run("history", again=True)
    assert "9k7" not in "".join(each.words for each in (again, *again.after))
