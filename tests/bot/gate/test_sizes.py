import asyncio
from types import SimpleNamespace

import pytest

from bot.gate.uploads import Uploads
from bot.gate.workers import owner_of
from bot.store import sizes
from bot.store.sizes import CAMPAIGN_SIZE, RECORD_SIZE, ROOM_TO_PLAY, check_sizes
from rules.errors import RuleError
from rules.model.journal import Change


def resized(before, after, kind="character"):
    return Change(kind, 1, "x" * before or None, "x" * after or None)


@pytest.mark.parametrize(
    ("changes", "size", "size_when_read"),
    [
        pytest.param([resized(0, RECORD_SIZE)], 0, 0, id="a record at the limit"),
        pytest.param([resized(0, 2_000_000, "homebrew")], 0, 0, id="much homebrew"),
        pytest.param([resized(2000, 2010)], CAMPAIGN_SIZE, 0, id="a wound in a full campaign"),
        pytest.param([resized(8_000_000, 8_000_010)], 20_000_000, 20_000_000, id="a wound on an oversized sheet"),
        pytest.param([resized(8_000_000, 7_000_000)], 20_000_000, 0, id="shrinking an oversized sheet"),
        pytest.param([resized(4000, 4010)] * 1000, CAMPAIGN_SIZE, 0, id="an award to all of a full campaign"),
        pytest.param([resized(0, 50_000, "portrait")], 20_000_000, 0, id="a record that is not live"),
    ],
)
def test_play_goes_on(changes, size, size_when_read):
    check_sizes(changes, size, size_when_read, is_undo=False)


@pytest.mark.parametrize(
    ("changes", "size", "refusal"),
    [
        ([resized(0, RECORD_SIZE + 1)], 0, "larger than 500 kB"),
        ([resized(0, RECORD_SIZE + 1, "action")], 0, "larger than 500 kB"),
        ([resized(0, 100_000)], CAMPAIGN_SIZE - 99_999, "campaign is full"),
        ([resized(2000, 2010)], CAMPAIGN_SIZE + ROOM_TO_PLAY, "campaign is full"),
        ([resized(400_000, 400_000)] * 20, 0, "too much at once"),
    ],
)
def test_growth_past_a_limit_is_refused(changes, size, refusal):
    with pytest.raises(RuleError, match=refusal):
        check_sizes(changes, size, 0, is_undo=False)


def test_reading_a_full_campaign_afresh_gives_it_no_more_room():
    full = CAMPAIGN_SIZE + ROOM_TO_PLAY
    with pytest.raises(RuleError, match="campaign is full"):
        check_sizes([resized(2000, 2010)], full, full, is_undo=False)


def test_undo_brings_back_an_oversized_sheet():
    check_sizes([resized(0, 8_000_000)], 1000, 8_001_000, is_undo=True)


async def test_a_full_campaign_says_so_and_can_still_shrink(server, monkeypatch):
    await server.ann.adventurer("Mara", "Tent")
    monkeypatch.setattr(sizes, "CAMPAIGN_SIZE", 100)
    monkeypatch.setattr(sizes, "ROOM_TO_PLAY", 100)
    assert (await server.ann.run("character add", thing="Longsword")).refused("campaign is full")
    assert "Longsword" not in await server.ann.sheet()
    assert not (await server.ann.run("character remove", thing="Tent")).private


async def test_uploads_are_served_one_at_a_time_and_servers_take_turns():
    uploads, held, seen = Uploads(), [], []

    async def read():
        return b"file"

    async def command(server):
        async with uploads.fetched(server, [SimpleNamespace(id=1, size=4, read=read)]) as contents:
            assert contents == {1: b"file"}
            held.append(server)
            await asyncio.sleep(0)
            seen.append(list(held))
            held.remove(server)
        assert not contents

    await asyncio.gather(*map(command, [1] * 10 + [2, 3, 4]))
    assert seen == [[1], [2], [3], [4]] + [[1]] * 9


@pytest.mark.parametrize("key", ["s12", "s12-3", "s12~1", "s12-3~1"])
def test_all_of_a_servers_campaigns_share_its_turn_at_a_worker(key):
    assert owner_of(key) == "s12"
