import pytest
from pydantic import ValidationError

from rules.content import load_catalogue
from rules.model.catalogue import Entry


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
        Entry(name="Test", summary="", effects=[effect])
