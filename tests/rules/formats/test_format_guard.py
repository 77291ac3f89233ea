"""A stored model cannot change unless an upgrade step says so."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from rules.errors import RuleError
from rules.formats.character_file import NOT_IN_A_FILE, CharacterFile
from rules.formats.versions import chain
from rules.formats.versions.chain import FORMAT_VERSION, STEPS, Upgrade, upgraded_file
from rules.formats.versions.schema import model_name, released_schema
from rules.formats.versions.step import CHARACTER_FILE, HOMEBREW_FILE, UpgradeStep
from rules.model.creatures import Character
from rules.model.traits import TrackName
from scripts.schema import DOCUMENTS, FOLDER, current_schema
from tests.support.releases import stored_records

RELEASED = sorted(int(path.stem) for path in FOLDER.glob("*.json"))
MISSING = object()


class Comparison:
    """The differences between two schemas, named as a step lists them. Models are matched by place, not by name."""

    def __init__(self, old, new, renamed=None):
        self._old, self._new, self._renamed, self._seen = old, new, renamed or {}, set()
        self.added = set(new["documents"]) - set(old["documents"])
        self.removed = set(old["documents"]) - set(new["documents"])
        self.changed = {
            f"{section}/{key}"
            for section, keys in old["content"].items()
            for key in keys
            if key not in new["content"].get(section, ())
        }
        for kind in old["documents"].keys() & new["documents"].keys():
            self._compare(old["documents"][kind], new["documents"][kind], kind)

    def _compare(self, old, new, field):
        if isinstance(old, dict) and isinstance(new, dict):
            if "$ref" in old and "$ref" in new:
                self._compare_models(model_name(old), model_name(new))
            for key in (old.keys() | new.keys()) - ({"$ref"} & old.keys() & new.keys()):
                self._compare(old.get(key, MISSING), new.get(key, MISSING), field)
        elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            for pair in zip(old, new, strict=True):
                self._compare(*pair, field)
        elif old != new:
            self.changed.add(field)

    def _compare_models(self, name, new_name):
        if (name, new_name) in self._seen:
            return
        self._seen.add((name, new_name))
        old, new = self._old["models"][name], self._new["models"][new_name]
        if "properties" not in old or "properties" not in new:
            self._compare(old, new, name)
            return
        now_called = {each: self._renamed.get(f"{name}.{each}", each) for each in old["properties"]}
        self.added |= {f"{name}.{each}" for each in new["properties"].keys() - now_called.values()}
        for each, new_field in now_called.items():
            if new_field not in new["properties"]:
                self.removed.add(f"{name}.{each}")
                continue
            self._compare(old["properties"][each], new["properties"][new_field], f"{name}.{each}")
            if (each in old.get("required", ())) != (new_field in new.get("required", ())):
                self.changed.add(f"{name}.{each}")

    @property
    def differences(self):
        return {"added": self.added, "removed": self.removed, "changed": self.changed}


def listed_by(step):
    return {"added": set(step.added), "removed": set(step.removed), "changed": set(step.changed)}


@pytest.mark.parametrize("step", STEPS, ids=lambda step: f"version-{step.version}")
def test_each_step_lists_just_how_the_format_changed(step):
    new = released_schema(step.version) if step.version in RELEASED else current_schema()
    assert Comparison(released_schema(step.version - 1), new, step.renamed).differences == listed_by(step)


def test_the_models_are_a_released_format_or_one_step_from_it():
    assert [step.version for step in STEPS] == list(range(2, FORMAT_VERSION + 1))
    assert FORMAT_VERSION - RELEASED[-1] in (0, 1)
    if FORMAT_VERSION in RELEASED:
        found = Comparison(released_schema(FORMAT_VERSION), current_schema()).differences
        assert found == listed_by(UpgradeStep), "a released format has changed: add a step to rules/formats"


def test_the_format_guard_notices_a_new_field_and_a_changed_one():
    class Changed(Character):
        luck: int = 0
        damage: float = 0

    found = Comparison(current_schema(), current_schema(DOCUMENTS | {Character.kind: Changed})).differences
    assert found == {"added": {"Character.luck"}, "removed": set(), "changed": {"Character.damage"}}


def test_the_format_guard_notices_a_content_id_that_has_gone():
    new = deepcopy(old := current_schema())
    new["content"]["skills"].remove("stealth")
    assert Comparison(old, new).changed == {"skills/stealth"}


def test_the_character_file_format_has_each_field_or_leaves_it_out_on_purpose():
    under_another_name = {"earned": "earned_xp", "unspent": "unspent_xp", "afflictions": "conditions"}
    under_another_name |= dict.fromkeys(TrackName, "tracks")
    settled_by_the_import = {"id", "owner", "effects", "felled"}
    unwritten = {
        name for name in Character.model_fields if under_another_name.get(name, name) not in CharacterFile.model_fields
    }
    assert unwritten == {*NOT_IN_A_FILE, *settled_by_the_import}


def test_one_line_renames_a_nested_field_throughout_the_format(monkeypatch):
    class Renaming(UpgradeStep):
        version = 2
        renamed = {"Item.count": "quantity"}  # noqa: RUF012

    monkeypatch.setattr(chain, "STEPS", [Renaming])
    records = stored_records(Path(__file__).parents[2] / "fixtures" / "1.0.0")
    sheets = [body for (_, kind, _), body in records.items() if kind == "character" and body["gear"]]
    counts = [item["count"] for sheet in sheets for item in sheet["gear"]]
    for (_, kind, _), body in records.items():
        Upgrade(1).apply(kind, body)
    assert counts
    assert [item["quantity"] for sheet in sheets for item in sheet["gear"]] == counts
    purchases = [json.dumps(body) for (_, kind, _), body in records.items() if kind == "action" and "Tent" in str(body)]
    assert purchases
    assert all('"quantity"' in text and '"count"' not in text for text in purchases)


@pytest.mark.parametrize("kind", [CHARACTER_FILE, HOMEBREW_FILE])
def test_a_file_in_a_newer_format_is_refused_as_newer(kind):
    with pytest.raises(RuleError, match="newer version"):
        upgraded_file(kind, {"format": FORMAT_VERSION + 1, "unheard_of": 1}, "/help")
