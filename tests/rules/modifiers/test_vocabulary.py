"""Each word that an entry can use is acted on somewhere. These cover the closed sets that mypy cannot check."""

import re
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

import rules
from rules.model.catalogue import BookEntry
from rules.model.deeds import ApplyDeed, Effect
from rules.model.effects import Hindrance, Limit, Rule
from rules.model.traits import Stat
from rules.model.when import When
from rules.modifiers.circumstances import Situation, judge_when
from rules.modifiers.held_entries import Source

UNMET = {
    "test": ["melee"],
    "emphasis": "Swords",
    "trained": True,
    "stance": ["evasive"],
    "contest": "opposed",
    "armor": ["heavy"],
    "prepared": "any",
    "chosen": True,
    "versus": "them",
    "unless": ["attack"],
    "given": ["parry"],
    "marked": "Quarry",
    "fact": "It is dark",
}
"""For each field of `When`, something that is not true of a new adventurer's attack."""


@pytest.mark.parametrize("field", When.model_fields)
def test_every_field_of_when_is_judged(game, field):
    mara = game.adventurer()
    source, attack = Source("Test", BookEntry(name="Test", summary=""), mara), Situation(tags=["attack"])
    assert judge_when(game.scene, mara, source, When(), attack) is True
    assert judge_when(game.scene, mara, source, When(**{field: UNMET[field]}), attack) is not True


@cache
def code_that_acts():
    """Return the rules' source, without the packages that only declare the words or read them from files."""
    files = Path(rules.__file__).parent.glob("*/**/*.py")
    return "".join(file.read_text(encoding="utf-8") for file in files if file.parent.name not in ("model", "formats"))


@pytest.mark.parametrize("word", [*get_args(Rule), *get_args(Limit), *get_args(Hindrance)])
def test_the_rules_ask_for_every_special_rule_limit_and_hindrance(game, word):
    named_by_content = {
        *game.scene.catalogue.afflictions,
        *get_args(get_args(ApplyDeed.model_fields["hindrance"].annotation)[0]),
    }
    assert f'"{word}"' in code_that_acts() or word in named_by_content


@pytest.mark.parametrize("stat", Stat)
def test_the_rules_ask_for_every_stat(stat):
    assert re.search(rf"\bStat\.{stat.name}\b", code_that_acts())


@pytest.mark.parametrize("effect", get_args(get_args(Effect)[0]))
def test_the_rules_read_every_field_of_every_effect(effect):
    assert [field for field in effect.model_fields if not re.search(rf"\.{field}\b", code_that_acts())] == []
