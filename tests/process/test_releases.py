"""What each release stored and exported opens whole."""

import gzip
import json
import re
import sqlite3
import tomllib
from contextlib import closing
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from bot.privacy.erasure import Erasure
from bot.store.entries import CHANGES, ENTRY, dump_entry
from rules.content import load_catalogue
from rules.dice.source import Dice
from rules.formats.versions.chain import FORMAT_VERSION, Upgrade
from rules.formats.versions.schema import released_schema
from rules.formats.versions.step import CHARACTER_FILE, DIRECTORY, JOURNAL_ENTRY
from rules.mentions import unmarked
from rules.model.scene import KINDS, Caller, Scene
from tests.support.releases import stored_records
from tests.support.stored import everything
from tests.support.wire import channel, until, user_id

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMATS = {"1.0.0": 1}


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


def upgraded(version, documents):
    """Bring one campaign's documents, each with its kind, up to the present format in place."""
    upgrade = Upgrade(version)
    upgrade.survey(lambda: deepcopy(documents))
    for kind, document in documents:
        upgrade.apply(kind, document)


def without_marks(document):
    """Return a document as people read it."""
    if isinstance(document, dict):
        return {key: without_marks(value) for key, value in document.items()}
    if isinstance(document, list):
        return [*map(without_marks, document)]
    return unmarked(document) if isinstance(document, str) else document


def test_the_latest_release_has_fixtures_with_every_kind_of_record_that_it_knew():
    latest = max(FORMATS, key=FORMATS.get)
    kinds = released_schema(FORMATS[latest])["documents"].keys() - {JOURNAL_ENTRY, DIRECTORY, CHARACTER_FILE}
    assert {kind for _, kind, _ in stored_records(FIXTURES / latest)} == kinds


async def test_the_database_opens_whole_and_play_goes_on(release, discord, tmp_path, database):
    old = stored_records(release, tmp_path / "old.db")
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        rows = connection.execute("SELECT campaign, seq, entry FROM journal ORDER BY seq")
        history = {(key, seq): json.loads(text) for key, seq, text in rows}
    words = {place: (entry["summary"], entry["secret"]) for place, entry in history.items()}
    for campaign in {key for key, _ in history}:
        records = [(kind, body) for (key, kind, _), body in sorted(old.items()) if key == campaign]
        entries = [(JOURNAL_ENTRY, entry) for (key, _), entry in history.items() if key == campaign]
        upgraded(FORMATS[release.name], records + entries)
    discord.settings = {"BATTLEAXE_DATABASE_URL": database}
    assert (await discord.tool(tmp_path, "restore", "old.db"))[0] == 0
    rows = await everything(database)
    new = {(key, kind, id_): KINDS[kind].model_validate_json(body) for key, kind, id_, body in rows["records"]}
    assert not [place for place, body in old.items() if not holds(new[place].model_dump(mode="json"), body)]
    entries = {(row[0], row[1]): dump_entry(ENTRY.validate_json(row[5])) for row in rows["journal"]}
    entries = {place: json.loads(text) for place, text in entries.items()}
    assert not [place for place, entry in history.items() if not holds(entries[place], entry)]
    assert {place: (each["summary"], each["secret"]) for place, each in without_marks(entries).items()} == words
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
    assert "imported" in (await table.gm.run("campaign import", file=("campaign.jsonl.gz", content))).words
    old, new = lines(content), lines(await (await table.gm.run("campaign export")).file())
    upgraded(FORMATS[release.name], [(kind, line[-1]) for (kind, _), line in old.items()])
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
    old = tomllib.loads((release / f"{kind}.toml").read_text(encoding="utf-8"))
    assert holds(tomllib.loads(new.decode()), old | {"format": FORMAT_VERSION})


async def test_an_erasure_reaches_the_history_that_was_stored(release, table):
    content = (release / "campaign.jsonl.gz").read_bytes()
    documents = [json.loads(line) for line in gzip.decompress(content).splitlines()[1:-1]]
    [owner] = [body["owner"] for kind, *_, body in documents if kind == "character" and body["name"] == "Mara"]
    await table.gm.run("campaign import", file=("campaign.jsonl.gz", content))
    store = table.host.store
    before = "".join(await table.host.rows())
    scene_of = lambda stored: Scene(stored.records, stored.last_id, load_catalogue(), Dice(Random(0)))  # noqa: E731
    await Erasure(store, scene_of, Caller(owner, "Player", False)).run()
    after = "".join(await table.host.rows())
    assert before.count("Mara") > 10
    assert not re.findall(".{40}Mara.{20}", after)
    assert not re.search(rf'"(user|owner)":{owner}', after)
    assert after.count("Troll") >= before.count("Troll") / 2
