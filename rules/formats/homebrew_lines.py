"""Making a simple homebrew entry from a few typed lines, with no file."""

import re
from typing import Any

from rules.campaign.homebrew import HomebrewEntry
from rules.character.custom_effects import BONUS_SUBJECTS, bonus_effect
from rules.dice.notation import parse_sum
from rules.errors import RuleError
from rules.formats.homebrew_file import PART_LIMIT, read_entry
from rules.model.catalogue import Catalogue
from rules.model.deeds import Effect
from rules.model.effects import AttributeEffect, RollEffect
from rules.model.traits import BATTLE, Attribute
from rules.model.when import ALWAYS, When
from rules.names import TEXT_LIMIT, clean, did_you_mean, fold, tidy

_LINE_EXAMPLE = "+1k0 on Stealth"


def entry_from_lines(book: Catalogue, section: str, name: str, lines: str, summary: str, **more: str) -> HomebrewEntry:
    """Return a homebrew entry made of bonuses such as “+1k0 on Stealth”, typed one to a line.

    A spell gives the bonuses to its target. `more` holds further fields of the entry.
    """
    written = [line for each in re.split(r"[\n;,]", lines) if (line := tidy(each).strip(" .•"))]
    if len(written) > PART_LIMIT:
        raise RuleError(f"An entry can have {PART_LIMIT} bonuses; that is {len(written):,}.", _LINE_EXAMPLE)
    effects = [_read_line(book, line).model_dump(mode="json", exclude_defaults=True) for line in written]
    summary = tidy(summary) or _summary_of(written)
    if not written and summary == ".":
        raise RuleError("Say what it does, or write a summary.", _LINE_EXAMPLE)
    fields: dict[str, Any] = {"gives": effects, "target": "anyone"} if section == "spells" else {"effects": effects}
    return read_entry(book, section, name, {"name": name, "summary": summary, **fields, **more})


def _summary_of(bonuses: list[str]) -> str:
    """Return a summary that lists as many of the bonuses as fit, and says how many more there are."""
    summary, shown = f"{'; '.join(bonuses)}.", len(bonuses)
    while len(summary) > TEXT_LIMIT:
        shown -= 1
        summary = "; ".join([*bonuses[:shown], f"and {len(bonuses) - shown} more."])
    return summary


def _read_line(book: Catalogue, line: str) -> Effect:
    """Return the effect of one typed bonus, such as “+1k0 on Stealth”, “+1 Strength” or “Affinity for Stealth”."""
    line = clean(line, "A bonus", _LINE_EXAMPLE, TEXT_LIMIT)
    parsed = re.fullmatch(
        r"(affinity|[-+−–]?\s*\d[\dk\s+−–-]*?)\s*(?:\b(?:on|to|for|with) )?(?:all )?([^\d\s+-]{2}.*?)\.?",
        line,
        re.IGNORECASE,
    )
    if parsed is None:
        raise RuleError(f"I cannot read “{line[:60]}”. Write a bonus, and then what it is on.", _LINE_EXAMPLE)
    bonus, subject = parsed.groups()
    general_subjects = {fold(each): each for each in (*BONUS_SUBJECTS, "health")} | {
        "damagereduction": "reduction",
        "attack": "attacks",
    }
    key = fold(re.sub(r"(?i) (tests?|rolls?)$", "", subject))
    when = ALWAYS
    if key not in general_subjects:
        name = book.vocabulary.get(key)
        if name is None:
            guess = did_you_mean(subject, [*book.vocabulary.values(), *general_subjects.values()])
            raise RuleError(
                f"“{subject[:40]}” is not a skill, an emphasis, an attribute or a number.{guess}", _LINE_EXAMPLE
            )
        skill = book.skill_ids.get(name)
        if name.lower() in tuple(Attribute) and not re.search(
            r"(?i)k\d|\b(on|for|with|tests?|rolls?|affinity)\b", line
        ):
            return AttributeEffect(
                kind="attribute", attribute=name.lower(), add=parse_sum(bonus, _LINE_EXAMPLE, signed=True).pool.flat
            )
        is_emphasis = skill and book.skills[skill].name != name
        when = When(emphasis=name) if is_emphasis else When(test=[skill or name.lower()])
    if bonus.lower() != "affinity":
        return bonus_effect(bonus, general_subjects.get(key, "tests"), _LINE_EXAMPLE, when)
    if general_subjects.get(key, "tests") not in ("tests", BATTLE):
        raise RuleError("Affinity is for tests.", "Affinity for Stealth")
    return RollEffect(kind="roll", affinity=True, when=When(test=[BATTLE]) if key == BATTLE else when)
