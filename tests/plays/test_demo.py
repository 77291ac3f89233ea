import asyncio
import re
import sys

import pytest
from playwright.async_api import expect

from bot.config import PER_SECOND
from bot.demo import server as demo
from bot.demo.typist import read_line
from bot.gate.rate_limit import BURST_SECONDS
from tests.support.browser import CHROMIUM, open_page


@pytest.mark.parametrize(
    ("line", "command", "options"),
    [
        ("/roll 7k3 # at 12:30 tn:20 secret:True", "roll", {"what": "7k3 # at 12:30", "tn": 20, "secret": True}),
        ("/Battle aggressive", "battle", {"stance": "aggressive"}),
        ("/fight add name:Cave Troll power: 3", "fight add", {"name": "Cave Troll", "power": 3}),
        ("/fight begin", "fight begin", {}),
        ("/sheet Bram", "sheet", {}),
        ("/sheet who:Bram", "sheet", {"who": "Bram"}),
        ("/history Bram fight:True", "history", {"fight": True}),
    ],
)
def test_a_typed_line_is_read_as_discord_would(line, command, options):
    assert read_line(line) == (command, options)


@pytest.mark.parametrize("line", ["/battle Aggressive", "/battle aggr", "/roll 7k3 secret:yes", "/roll 7k3 tn:high"])
def test_a_value_that_discord_would_not_take_is_not_sent(line):
    with pytest.raises(ValueError, match="takes"):
        read_line(line)


async def test_a_long_evening_in_the_demo_is_never_too_fast(monkeypatch):
    lay_table, stopped, answers = demo._lay_table, asyncio.Event(), []

    async def play(env, *, empty):
        channel, viewers = await lay_table(env, empty=empty)
        for _ in range(PER_SECOND * BURST_SECONDS + 5):
            rolled = await viewers[0].slash(channel, "roll", what="1k1")
            answers.append(rolled.response)
        stopped.set()
        return channel, viewers

    monkeypatch.setattr(demo, "_lay_table", play)
    monkeypatch.setattr(demo, "stop_signal", lambda: stopped)
    await demo.serve_demo(None, empty=True)
    assert not any(answer.ephemeral for answer in answers)


@pytest.fixture
async def address(tmp_path):
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", "bot", "demo", cwd=tmp_path, stdout=-1)
    try:
        yield (await asyncio.wait_for(process.stdout.readline(), 60)).decode().split()[-1]
    finally:
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 30) == 0


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
async def test_the_three_commands_typed_into_the_demo(address):
    assert address.startswith("http://127.0.0.1:")
    async with open_page(address, 1000, 1400) as page:
        chat = page.locator("#channel-message-list")

        async def settled():
            await page.wait_for_function("() => window.simcordPreview.ready")

        async def type_in(line, expected, with_arrow=False):
            await settled()
            await page.locator("#channel-composer-input").press_sequentially(line, delay=20)
            await page.keyboard.press("Enter")
            if with_arrow:
                await page.locator("#send-message").click()
            await expect(chat).to_contain_text(re.compile(expected), timeout=20_000)

        await type_in("/roll 7k3", r"7k3 = \d+")
        await settled()
        await chat.get_by_role("button", name="Invoke Chaos").click()
        await expect(chat).to_contain_text("Mara: Chaos rises to 1", timeout=20_000)
        await type_in("/battle aggressive", "Round 1 · choose a stance")
        await type_in("/nonsense", "could not run that line")
        await settled()
        await page.locator("#viewer-picker").select_option(label="GM")
        await expect(chat).to_contain_text("GM used", timeout=20_000)
        # On a bare command, Enter only chooses it from the list.
        await type_in("/sign", "Portents 1 of 8", with_arrow=True)
        await expect(chat).to_contain_text("Bram: Reputation")
