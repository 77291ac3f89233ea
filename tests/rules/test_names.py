from types import SimpleNamespace

import pytest

from rules.errors import RuleError
from rules.names import pick, unused_names

PEOPLE = [SimpleNamespace(name=name) for name in ("Zoë d'Arc", "Goblin 1", "Goblin 10", "Mara Voss", "🐺", "???")]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("ZOE  D’ARC", "Zoë d'Arc"), ("goblin1", "Goblin 1"), ("mara", "Mara Voss"), ("🐺", "🐺"), ("???", "???")],
)
def test_a_name_matches_however_it_is_typed(typed, name):
    assert pick(typed, PEOPLE, "one", "").name == name


@pytest.mark.parametrize(
    ("typed", "cause"), [("goblin", "Goblin 1 or Goblin 10"), ("Mara Vos", "mean Mara Voss"), (" ", "empty")]
)
def test_a_near_miss_or_a_tie_is_never_guessed(typed, cause):
    with pytest.raises(RuleError, match=cause):
        pick(typed, PEOPLE, "one", "")


def test_two_of_a_name_are_numbered_and_a_longer_name_is_no_duplicate():
    assert unused_names("Goblin", ["Hobgoblin"]) == ["Goblin"]
    assert unused_names("Goblin", ["goblin"]) == ["Goblin 2"]
    assert unused_names("Goblin", ["Goblin 2"], 2) == ["Goblin 1", "Goblin 3"]
