import pytest
from pydantic import ValidationError

from rules.campaign import homebrew
from rules.content import load_catalogue, read_content
from rules.formats.homebrew_file import read_homebrew
from rules.model.catalogue import BookEntry, Career, Catalogue
from rules.model.references import known_names, unknown_names
from scripts.coverage import PAGE, coverage_page


def test_there_are_sixteen_skills_and_123_emphases_with_no_name_used_twice():
    catalogue = load_catalogue()
    assert len(catalogue.skills) == 16
    assert sum(len(skill.emphases) for skill in catalogue.skills.values()) == 123
    assert len(set(catalogue.vocabulary.values())) == 16 + 123 + 8


@pytest.mark.parametrize(
    "effect",
    [
        {"kind": "roll", "to": "test", "ad": "1k0"},
        {"kind": "roll", "to": "test", "flat": {"ruling": "nonesuch"}},
        {"kind": "stat", "stat": "luck", "add": 1},
        {"kind": "script"},
    ],
)
def test_an_effect_outside_the_vocabulary_is_refused(effect):
    with pytest.raises(ValidationError):
        BookEntry(name="Test", summary="", effects=[effect])


def test_the_catalogue_has_the_whole_book():
    catalogue = load_catalogue()
    counts = {
        "masteries": 48,
        "talents": 80,
        "spells": 96,
        "careers": 16,
        "families": 4,
        "histories": 20,
        "backgrounds": 5,
        "merits": 80,
        "flaws": 80,
    }
    assert {section: len(getattr(catalogue, section)) for section in counts} == counts
    assert sorted(talent for career in catalogue.careers.values() for talent in career.talents) == sorted(
        catalogue.talents
    )
    assert {(mastery.skill, mastery.rank) for mastery in catalogue.masteries.values()} == {
        (s, r) for s in catalogue.skills for r in (3, 5, 7)
    }
    assert len(catalogue.item_named) == len(catalogue.items)


def test_no_mastery_silently_does_nothing():
    assert all(each.effects or each.grants for each in load_catalogue().masteries.values())


def test_every_name_in_the_book_exists():
    catalogue = load_catalogue()
    known = known_names(catalogue, catalogue.traditions)
    assert {*catalogue.traditions} < {*catalogue.skills["spellcraft"].emphases}
    assert list(unknown_names(known, [section for _, section in catalogue])) == []
    stray = Career(name="Stray", summary="", talents=["nonesuch"], kit=[])
    assert list(unknown_names(known, stray)) == [("talents", "talent", "nonesuch")]


def test_a_faulty_entry_names_itself():
    content = read_content()
    content["spells"]["blink"]["colour"] = "red"
    with pytest.raises(ValidationError, match=r"spells\.blink\.colour"):
        Catalogue.model_validate(content)


def test_the_coverage_page_is_true():
    assert PAGE.read_text(encoding="utf-8") == coverage_page(), "run python -m scripts.coverage"


def test_only_these_entries_are_narrative():
    book = load_catalogue()
    sections = (book.masteries, book.maneuvers, book.talents, book.spells, book.abilities)
    assert {key for each in sections for key, entry in each.items() if entry.coverage == "narrative"} == {
        *("sleight-of-hand-5", "stealth-7", "astral-gate", "flight", "step-through", "air-walk", "control-weather"),
        *("stone-shape", "figment", "glamour", "shadow-walk", "shapeshift"),
    }


def test_the_example_in_the_homebrew_page_can_be_imported(game):
    example = (PAGE.parent / "homebrew.md").read_text(encoding="utf-8").split("```")[1].removeprefix("toml")
    homebrew.add_homebrew(game.scene, read_homebrew(game.scene.book, example.encode()))
    assert [each.entry.name for each in homebrew.homebrew_entries(game.scene)] == [
        "Storm Blade",
        "Frost Ray",
        "Sunblade",
    ]


@pytest.mark.parametrize("typed", ["elementalism", "Elementalism.", "Ｅlementalism"])
def test_a_tradition_is_known_however_it_is_typed(typed):
    text = f'[spells.Spark]\ntradition = "{typed}"\ntype = "dweomer"\n'
    [brew] = read_homebrew(load_catalogue(), text.encode())
    assert brew.entry.tradition == "Elementalism"
