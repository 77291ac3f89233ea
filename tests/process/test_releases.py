"""What each release stored and exported opens whole."""

import gzip
import json
import sqlite3
import tomllib
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest

from bot.store.entries import CHANGES, ENTRY, dump_entry
from rules.model.scene import KINDS
from scripts.fixtures import tap_arguments
from tests.support.stored import everything
from tests.support.wire import channel, until, user_id

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(params=sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


def holds(new, old):
    """A later release may add fields, and nothing else may differ."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def load(release, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((release / "database.sql").read_text(encoding="utf-8"))
        return {
            (key, kind, id_): json.loads(body) for key, kind, id_, body in connection.execute("SELECT * FROM records")
        }


def test_this_release_has_fixtures_with_every_kind_of_record():
    assert {kind for _, kind, _ in load(FIXTURES / version("battleaxe"), ":memory:")} == KINDS.keys()


async def test_the_database_opens_whole_and_play_goes_on(release, discord, tmp_path, database):
    old = load(release, tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        history = {
            (key, seq): text for key, seq, text in connection.execute("SELECT campaign, seq, entry FROM journal")
        }
    discord.settings = {"BATTLEAXE_DATABASE_URL": database}
    assert (await discord.tool(tmp_path, "restore", "old.db"))[0] == 0
    rows = await everything(database)
    new = {(key, kind, id_): KINDS[kind].model_validate_json(body) for key, kind, id_, body in rows["records"]}
    assert not [place for place, body in old.items() if not holds(new[place].model_dump(mode="json"), body)]
    entries = {(row[0], row[1]): dump_entry(ENTRY.validate_json(row[5])) for row in rows["journal"]}
    assert not [place for place, text in history.items() if not holds(json.loads(entries[place]), json.loads(text))]
    for change in (change for *_, changes in rows["undo"] for change in CHANGES.validate_json(changes)):
        assert all(KINDS[change.kind].model_validate_json(text).id == change.id for text in change[2:] if text)

    table = json.loads((release / "table.json").read_text())
    gm = {"user": table["gm"] - user_id(0), "guild": table["server"], "extra": channel(table["channel"])}
    async with discord.running(tmp_path):
        assert "33/40" in (await discord.slash("sheet", who="Osric", **gm)).words
        assert "Osric took 7 damage" in (await discord.slash("undo", **gm)).words
        for button, expected in zip(table["buttons"], ("damage to Troll", "buying Tent", " up"), strict=True):
            await discord.press(None, {"custom_id": button, "component_type": 2}, **gm)
            await until(lambda expected=expected: any(expected in each.words for each in discord.messages.values()), 5)
        for name in ("Hrolf", "Ilse", "Mara", "Osric", "Wren"):
            sheet = await discord.slash("sheet", who=name, **gm)
            for page in ("Skills", "Talents", "Spells", "Gear", "Story"):
                assert name in (await discord.tap(sheet, page, **gm)).words
    assert "ERROR" not in (tmp_path / "log").read_text()


async def test_the_campaign_file_opens_whole(release, table):
    def lines(content):
        _, *rest, _ = map(json.loads, gzip.decompress(content).splitlines())
        return {(kind, body.get("id", body.get("seq"))): [*at, body] for kind, *at, body in rest}

    content = (release / "campaign.jsonl.gz").read_bytes()
    assert (await table.gm.run("campaign import", file=("campaign.jsonl.gz", content))).refused("Imported")
    old, new = lines(content), lines(await (await table.gm.run("campaign export")).file())
    # The GMs and the fight's channel are those of its new home.
    assert {kind for (kind, key), line in old.items() if not holds(new.get((kind, key), []), line)} <= {
        "seats",
        "fight",
        "combatant",
    }
    assert "Hrolf is up" in (await table.gm.run("fight show")).words


@pytest.mark.parametrize("kind", ["homebrew", "character"])
async def test_the_other_files_open_whole(release, table, kind):
    for each in ("homebrew", "character"):
        await table.gm.run(f"{each} import", file=(f"{each}.toml", (release / f"{each}.toml").read_bytes()))
    new = await (await table.gm.run(f"{kind} export")).file()
    assert holds(tomllib.loads(new.decode()), tomllib.loads((release / f"{kind}.toml").read_text(encoding="utf-8")))


def test_every_button_still_takes_what_old_cards_send(release):
    assert holds(tap_arguments(), json.loads((release / "table.json").read_text())["taps"])
