"""The keys by which buttons name the facts of a test."""

from rules.checks.declaring import facts_by_key


def test_a_facts_key_survives_reordered_and_inserted_facts():
    before = facts_by_key(["It is dark", "The target is outnumbered"])
    after = facts_by_key(["It is raining", "The target is outnumbered", "It is dark"])
    assert before.items() < after.items()
