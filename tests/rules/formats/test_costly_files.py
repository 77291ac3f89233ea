"""Files that would be costly are refused, and work on those that are permitted grows in step with their size."""

import sys
import tracemalloc

import pytest
import tomli_w

from benchmarks import heavy_files
from rules.campaign import homebrew
from rules.character.grants import grant_questions
from rules.errors import RuleError
from rules.formats.character_file import import_sheet, read_character_file, write_sheet
from rules.formats.homebrew_file import read_homebrew, write_homebrew
from rules.formats.homebrew_lines import entry_from_lines
from rules.formats.toml_files import read_toml
from rules.model.catalogue import BookEntry
from rules.model.homebrew import Homebrew, overlay_catalogue
from tests.support.game import PLAYER, Game

MB = 10**6


def add_sheet(game, content):
    return import_sheet(game.scene, PLAYER, read_character_file(content), replace=False)


def add_homebrew(game, content):
    homebrew.add_homebrew(game.scene, read_homebrew(game.scene.book, content))


def sheet(**fields):
    return tomli_w.dumps({"format": 1, "name": "Mara"} | fields).encode()


@pytest.mark.parametrize(
    ("add", "make"),
    [
        *((add_sheet, make) for make in heavy_files.REFUSED_SHEETS),
        *((add_homebrew, make) for make in heavy_files.REFUSED_HOMEBREW),
    ],
)
def test_a_costly_file_is_refused_in_little_memory(game, add, make):
    content = make()
    tracemalloc.start()
    try:
        with pytest.raises(RuleError):
            add(game, content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 15 * MB


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_text_and_comments_are_not_nesting(quotes):
    text = "a.[{" * 100
    assert read_toml(f"# {text}\nnotes = {quotes}{text}{quotes} # {text}".encode(), "") == {"notes": text}


@pytest.mark.parametrize("make", heavy_files.PERMITTED_SHEETS)
def test_the_fullest_sheets_make_the_round_trip(game, make):
    heavy = add_sheet(game, make())
    assert add_sheet(Game(), write_sheet(game.scene, heavy, None).encode()) == heavy


@pytest.mark.parametrize("make", heavy_files.PERMITTED_HOMEBREW)
def test_the_fullest_homebrew_makes_the_round_trip(game, make):
    add_homebrew(game, make())
    add_homebrew(other := Game(), write_homebrew(game.scene).encode())
    assert homebrew.homebrew_entries(other.scene) == homebrew.homebrew_entries(game.scene)


def count_calls(function):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        function()
    finally:
        sys.setprofile(None)
    return calls


def test_importing_and_playing_a_sheet_takes_work_in_step_with_its_size():
    def calls_for(count):
        names = [f"Entry {number} (homebrew)" for number in range(count)]
        content, game = sheet(talents=names, spells=names, merits=names, flaws=names), Game()

        def play():
            mara = add_sheet(game, content)
            game.pool(mara, "stealth")
            game.add(mara, "Knight")
            grant_questions(game.scene, mara)
            write_sheet(game.scene, mara, None)

        return count_calls(play)

    calls_for(1)
    assert calls_for(500) < 5 * calls_for(100)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            {"gear": [{"name": "Ring", "abilities": ["Might"] * 11}]},
            "gear.1. An item holds 9 abilities; that one has 11",
        ),
        ({"spellbook": [f"S{number} (homebrew)" for number in range(501)]}, "spellbook.*500"),
        ({"gear": [{"name": "Ring", "count": 1, "Count": 2}]}, "twice"),
        ({"skills": {"Battle": 3}, "choices": {"mastery.battle-3.0": ["evasive", "sleepy"]}}, "sleepy"),
        ({"talents": ["X (homebrew)"], "choices": {"talent.own-x.0": ["y" * 100]}}, "at most 44 characters"),
        ({"choices": {"talent.own-x.0": ["evasive"]}}, "Nothing on the sheet"),
    ],
)
def test_what_does_not_fit_is_refused_and_not_cut_off(game, fields, cause):
    with pytest.raises(RuleError, match=cause):
        add_sheet(game, sheet(**fields))


def test_a_spellbook_of_300_is_imported_whole(game):
    assert len(add_sheet(game, sheet(spellbook=[f"S{number} (homebrew)" for number in range(300)])).spellbook) == 300


def test_a_form_with_too_many_bonuses_is_refused(game):
    with pytest.raises(RuleError, match="100 bonuses; that is 101"):
        entry_from_lines(game.scene.book, "talents", "Sneak", "+1 Defense\n" * 101, "")


def test_a_summary_says_how_many_bonuses_it_leaves_out(game):
    summary = entry_from_lines(game.scene.book, "talents", "Sneak", "+1 Defense\n" * 30, "").entry.summary
    assert summary.endswith(f"and {30 - summary.count('Defense')} more.")


def test_a_campaign_holds_400_grants(game):
    add_homebrew(game, heavy_files.homebrew_with_the_most_grants().replace(b"Heavy 0", b"Light"))
    with pytest.raises(RuleError, match="400 grants"):
        add_homebrew(game, b'[talents.Light]\ngrants = [{what = "rank"}, {what = "rank"}, {what = "rank"}]')


def test_huge_grants_that_were_stored_before_the_limit_still_open_and_give_25(game):
    own = game.scene[Homebrew].get_or_create(0)
    own.talents["own-heavy"] = BookEntry(name="Heavy", summary="", grants=[{"what": "emphasis", "count": 10_000}] * 100)
    game.scene.catalogue = overlay_catalogue(game.scene.book, own)
    mara = game.add(game.adventurer(), "Heavy")
    assert [len(values) for values in mara.choices.values()] == [25] * 100
    mara.choices["talent.own-heavy.0"] = ["-"] * 10_000
    assert len(add_sheet(Game(), write_sheet(game.scene, mara, None).encode()).choices["talent.own-heavy.0"]) == 25
