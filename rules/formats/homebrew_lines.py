"""Homebrew from a few plain lines."""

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
    """The simple case: bonuses such as “+1k0 on Stealth”, one to a line. A spell gives them to its target."""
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
    """List as many of them as fit, and say how many more there are."""
    summary, shown = f"{'; '.join(bonuses)}.", len(bonuses)
    while len(summary) > TEXT_LIMIT:
        shown -= 1
        summary = "; ".join([*bonuses[:shown], f"and {len(bonuses) - shown} more."])
    return summary


def _read_line(book: Catalogue, line: str) -> Effect:
    line = clean(line, "A bonus", _LINE_EXAMPLE, TEXT_LIMIT)
    found = re.fullmatch(
        r"(affinity|[-+−–]?\s*\d[\dk\s+−–-]*?)\s*(?:\b(?:on|to|for|with) )?(?:all )?([^\d\s+-]{2}.*?)\.?",
        line,
        re.IGNORECASE,
    )
    if found is None:
        raise RuleError(f"I cannot read “{line[:60]}”. Write a bonus, and then what it is on.", _LINE_EXAMPLE)
    bonus, subject = found.groups()
    plain = {fold(each): each for each in (*BONUS_SUBJECTS, "health")} | {
        "damagereduction": "reduction",
        "attack": "attacks",
    }
    key = fold(re.sub(r"(?i) (tests?|rolls?)$", "", subject))
    when = ALWAYS
    if key not in plain:
        name = book.vocabulary.get(key)
        if name is None:
            guess = did_you_mean(subject, [*book.vocabulary.values(), *plain.values()])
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
        return bonus_effect(bonus, plain.get(key, "tests"), _LINE_EXAMPLE, when)
    if plain.get(key, "tests") not in ("tests", BATTLE):
        raise RuleError("Affinity is for tests.", "Affinity for Stealth")
    return RollEffect(kind="roll", affinity=True, when=When(test=[BATTLE]) if key == BATTLE else when)
