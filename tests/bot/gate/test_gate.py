import asyncio
import re

import pytest
from markdown_it import MarkdownIt

from bot.gate import responder
from bot.store.campaigns import Store
from bot.store.writer import Writer


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "<@123456789012345678>",
        "**a** _b_ `c` ~~d~~ ||e||",
        "[x](https://evil.example)",
        "# big\\",
        "> - 1. x",
    ],
)
async def test_a_name_stays_text_on_every_card(server, name):
    ann = server.ann
    await ann.adventurer(name, Stealth=1)
    await ann.run("roll", what=f"7k3 # {name}")
    await ann.run("battle", stance="focused")
    await ann.run("fight begin")
    await ann.run("damage", amount="3")
    await ann.run("undo")
    await ann.run("character new", name=name)
    for message in ann.sees():
        if "choose a stance" in message.text:
            continue
        tokens = MarkdownIt().enable("strikethrough").parse(message.text)
        texts = [
            child.content.replace("\u200b", "")
            for token in tokens
            for child in token.children or ()
            if child.type == "text"
        ]
        assert any(name in text for text in texts), message.text
        assert not re.search(r"@everyone|<@1234|(?<!\\)://|\|\|", message.text)
        assert set(message.stored.ping_user_ids) <= {ann.id}


async def test_an_unexpected_error_gives_an_id_that_is_in_the_log_and_changes_nothing(server, monkeypatch, caplog):
    await server.ann.adventurer("Mara")
    with monkeypatch.context() as patch:
        patch.setattr("bot.features.characters.damage_and_heal.wounds_card", lambda *_, **__: 1 / 0)
        card = await server.ann.run("damage", amount="5")
    assert card.refused("Nothing was changed")
    assert re.search(r"error (\w+)", card.words)[1] in caplog.text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert "40/40" in (await server.ann.run("sheet")).words


async def test_a_failed_write_changes_nothing(server, monkeypatch, caplog):
    async def full_disk(*_):
        raise OSError("disk full")

    await server.ann.adventurer("Mara")
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "_execute", full_disk)
        assert (await server.ann.run("damage", amount="5")).refused("Nothing was changed")
    caplog.clear()
    assert "40/40" in (await server.ann.run("sheet")).words


@pytest.fixture
def slow(monkeypatch):
    load = Store.load

    async def slow_load(self, key):
        await asyncio.sleep(0.03)
        return await load(self, key)

    monkeypatch.setattr(responder, "DEFER_AFTER", 0.001)
    monkeypatch.setattr(Store, "load", slow_load)


@pytest.mark.usefixtures("slow")
async def test_a_slow_answer_is_deferred_and_keeps_its_privacy(server):
    card = await server.ann.run("roll", what="3k2")
    assert (card.result.ephemeral, card.private) == (True, False)
    assert len(server.ann.sees()) == 1
    refusal = await server.ann.run("roll", what="nonsense")
    assert refusal.refused("nonsense")
    assert (await server.ann.run("roll", what="3k2 secret")).private
    await server.bob.tap(card, "Invoke Chaos")
    assert server.bob.sees()[-1].private
    await server.ann.run("roll", what="2k2")
    await server.ann.tap(server.public[-1], "Invoke Chaos")
    assert "Chaos, was" in server.public[-1].words


async def test_a_gm_is_told_when_the_bot_cannot_post(table):
    await table.gm.run("challenge new", name="Court")
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    card = await table.gm.run("sign")
    assert "Portents 1 of 9" in card.words
    assert "Send Messages" in card.after[0].words


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("chaos:", "gone:", "another version"), (":s", ":u", "someone else's game")]
)
async def test_a_button_from_elsewhere_does_nothing(server, old, new, cause):
    card = await server.ann.run("roll", what="3k2")
    button = card.stored.components[0]["components"][1]["components"][0]
    button["custom_id"] = button["custom_id"].replace(old, new)
    assert (await server.ann.tap(card, "Invoke Chaos")).refused(cause)
