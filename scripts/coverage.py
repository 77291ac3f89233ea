"""Writes docs/coverage.md from the catalogue."""

from collections import Counter
from pathlib import Path

from rules.content import load_catalogue

PAGE = Path(__file__).parents[1] / "docs" / "coverage.md"
LEVELS = ("automated", "partly the GM's", "narrative")


def coverage_page():
    book = load_catalogue()
    kinds = {
        "Masteries": book.masteries.values(),
        "Maneuvers": book.maneuvers.values(),
        "Talents": book.talents.values(),
        "Spells": book.spells.values(),
        "Item abilities": [each for each in book.abilities.values() if each.table],
        "Assets' passive talents": book.assets.values(),
        "Undead talents": [each for each in book.monster_talents.values() if each.effects],
    }
    rows = ["| Kind | Automated | Partly the GM's | Narrative |", "|---|---|---|---|"]
    sections = []
    for kind, entries in kinds.items():
        counts = Counter(entry.coverage for entry in entries)
        rows.append(f"| {kind} | {' | '.join(str(counts[level]) for level in LEVELS)} |")
        if left := [entry for entry in entries if entry.coverage != "automated"]:
            sections += ["", f"## {kind}", "", "| Entry | Coverage | Left to the GM |", "|---|---|---|"]
            sections += (f"| {each.name} | {each.coverage} | {each.gm or each.summary} |" for each in left)
    intro = (
        "How much of the book the bot applies. An entry that is not listed below is wholly automated.\n"
        "Range is always the table's to judge. Merits, Flaws and other monster talents are names only, until\n"
        "[homebrew](homebrew.md) gives them effects."
    )
    return "\n".join(["# Coverage", "", intro, "", *rows, *sections, ""])


if __name__ == "__main__":
    PAGE.write_text(coverage_page(), encoding="utf-8")
