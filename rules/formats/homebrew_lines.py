"""Making a simple homebrew entry from a few typed lines, with no file."""

import re
from typing import Any, NamedTuple, NoReturn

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
_BONUS = r"(?P<bonus>affinity|[-+−–]?\s*\d[\dk\s+−–-]*?)"
_SUBJECT = r"(?P<subject>[^\d\s+-]{2}\D*?)"
_BONUS_FIRST = re.compile(
    rf"{_BONUS}\s*(?:bonus |penalty )?(?:\b(?P<link>on|to|for|with|in) )?(?:all )?{_SUBJECT}", re.IGNORECASE
)
_SUBJECT_FIRST = re.compile(rf"(?:all )?{_SUBJECT}[\s:=]*{_BONUS}", re.IGNORECASE)
_HAS_BONUS = re.compile(r"\d|\baffinity\b", re.IGNORECASE)
_AND = re.compile(r"\s*(?:,\s*(?:and |or )?| and | or | & |/)\s*", re.IGNORECASE)
_GENERAL_SUBJECTS = {fold(each): each for each in (*BONUS_SUBJECTS, "health")} | {
    "damagereduction": "reduction",
    "attack": "attacks",
    "defence": "defense",
    "hp": "health",
}
_TESTS = re.compile(r" (?:tests?|rolls?|checks?)$", re.IGNORECASE)


class _Bonus(NamedTuple):
    """A typed bonus to one thing."""

    amount: str
    subject: str
    is_for_tests: bool
    """The wording says that it is for tests of an attribute, and does not raise the attribute itself."""


def entry_from_lines(book: Catalogue, section: str, name: str, lines: str, summary: str, **more: str) -> HomebrewEntry:
    """Return a homebrew entry made of bonuses such as “+1k0 on Stealth”, typed one to a line.

    A spell gives the bonuses to its target. `more` holds further fields of the entry.
    """
    written = [line for each in re.split(r"[\n;]", lines) if (line := tidy(each).strip(" .,•*"))]
    bonuses = [bonus for line in written for bonus in _read_line(book, line)]
    if len(bonuses) > PART_LIMIT:
        raise RuleError(f"An entry can have {PART_LIMIT} bonuses; that is {len(bonuses):,}.", _LINE_EXAMPLE)
    effects = [_effect_of(book, bonus).model_dump(mode="json", exclude_defaults=True) for bonus in bonuses]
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


def _read_line(book: Catalogue, line: str) -> list[_Bonus]:
    """Return the bonuses of a line such as “+1k0 on Stealth and Athletics” or “Stealth +1k0, Defense +2”.

    A name with no bonus of its own shares that of the list in which it stands.
    """
    bonuses: list[_Bonus] = []
    waiting: list[str] = []
    opener: _Bonus | None = None
    for phrase in _phrases(book, line):
        if not _HAS_BONUS.search(phrase):
            if opener:
                bonuses.append(opener._replace(subject=phrase))
            else:
                waiting.append(phrase)
            continue
        leading = _BONUS_FIRST.fullmatch(phrase)
        parsed = leading or _SUBJECT_FIRST.fullmatch(phrase)
        if parsed is None or (leading and waiting):
            _refuse_line(line)
        amount, link = parsed["bonus"], (parsed.groupdict().get("link") or "to").lower()
        bonus = _Bonus(amount, parsed["subject"], link != "to" or bool(re.search("(?i)k|affinity", amount)))
        bonuses += [*(bonus._replace(subject=subject) for subject in waiting), bonus]
        waiting, opener = [], bonus if leading else None
    if waiting:
        _refuse_line(line)
    return bonuses


def _phrases(book: Catalogue, line: str) -> list[str]:
    """Split a line at its commas and “and”s, but not inside a name such as “Remove & Set Traps”."""
    for name in book.skill_ids:
        if " & " in name:
            line = re.sub(name.replace("&", "(?:&|and)"), name.replace(" & ", "&"), line, flags=re.IGNORECASE)
    return [clean(phrase, "A bonus", _LINE_EXAMPLE, TEXT_LIMIT) for phrase in _AND.split(line) if phrase]


def _refuse_line(line: str) -> NoReturn:
    raise RuleError(f"I cannot read “{line[:60]}”. Write a bonus, and then what it is on.", _LINE_EXAMPLE)


def _effect_of(book: Catalogue, bonus: _Bonus) -> Effect:
    """Return the effect of one bonus, such as “+1k0 on Stealth”, “+1 Strength” or “Affinity for Stealth”."""
    subject = _TESTS.sub("", bonus.subject)
    general, when = _GENERAL_SUBJECTS.get(fold(subject)), ALWAYS
    if general is None:
        name = book.rollable_name(subject)
        if name is None:
            names = [*book.vocabulary.values(), *_GENERAL_SUBJECTS.values()]
            guess = did_you_mean(subject, names, also=book.other_words)
            raise RuleError(
                f"“{subject[:40]}” is not a skill, an emphasis, an attribute or a number.{guess}", _LINE_EXAMPLE
            )
        if name.lower() in tuple(Attribute) and not bonus.is_for_tests and subject == bonus.subject:
            add = parse_sum(bonus.amount, _LINE_EXAMPLE, signed=True).pool.flat
            return AttributeEffect(kind="attribute", attribute=name.lower(), add=add)
        skill = book.skill_ids.get(name)
        is_emphasis = skill and book.skills[skill].name != name
        general, when = "tests", When(emphasis=name) if is_emphasis else When(test=[skill or name.lower()])
    if bonus.amount.lower() != "affinity":
        return bonus_effect(bonus.amount, general, _LINE_EXAMPLE, when)
    if general not in ("tests", BATTLE):
        raise RuleError("Affinity is for tests.", "Affinity for Stealth")
    return RollEffect(kind="roll", affinity=True, when=When(test=[BATTLE]) if general == BATTLE else when)
