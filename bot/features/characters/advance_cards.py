"""The cards of advancement, and the forms that ask its questions and those of guided creation."""

from collections.abc import Mapping
from itertools import groupby
from math import ceil
from typing import NamedTuple
from zlib import crc32

from bot.ui.parts import MENU_LIMIT, Args, Button, Card, Choice, Colour, Form, Selection, Tap
from bot.ui.text import bold, clip, dotted, lines, plain, small
from rules.character.advancement import xp_for_next_power
from rules.character.creation import Interview, can_be_guided
from rules.character.grants import rank_cap
from rules.character.questions import MOST_PICKS_AT_ONCE, Pick, Question

REQUIRED = "required"

_FIELDS_IN_A_FORM = 5
_OFFERS = {"merits": "Merits", "ranks": "Ranks", "emphases": "Emphases", "spells": "Spells"}


class QuestionField(NamedTuple):
    """One menu of a form: a question, and the part of its picks that the menu lists."""

    question: Question
    picks: list[Pick]


def _questions(interview: Interview, kind: str) -> list[Question]:
    return interview.required() if kind == REQUIRED else [each for each in interview.optional() if each.key == kind]


def _in_even_parts(picks: list[Pick], most: int) -> list[list[Pick]]:
    """Split the picks into as few lists of at most `most` as possible, of about equal length."""
    size = ceil(len(picks) / ceil(len(picks) / most)) if picks else most
    return [picks[start : start + size] for start in range(0, len(picks), size)]


def _in_menus(picks: list[Pick]) -> list[list[Pick]]:
    """Split the picks between menus. Each group, such as a tradition, stays whole if one form then holds them all."""
    menus: list[list[Pick]] = []
    for _, members in groupby(picks, key=lambda pick: pick.group):
        for part in _in_even_parts(list(members), MENU_LIMIT):
            if menus and len(menus[-1]) + len(part) <= MENU_LIMIT:
                menus[-1] += part
            else:
                menus.append(part)
    return menus if len(menus) <= _FIELDS_IN_A_FORM else _in_even_parts(picks, MENU_LIMIT)


def fields_for(interview: Interview, which: str) -> list[QuestionField]:
    """Return one form's worth: an offer, or as many required questions as fit. A long list takes several fields.

    `which` is `REQUIRED` or an offer's key. After an "@" it can say which part of a very long first question to ask.
    """
    kind, _, part = which.partition("@")
    fields: list[QuestionField] = []
    for number, question in enumerate(_questions(interview, kind)):
        picks = question.picks
        if number == 0:
            forms = {str(place): each for place, each in enumerate(_in_even_parts(picks, MOST_PICKS_AT_ONCE))}
            picks = forms.get(part or "0", [])
        menus = _in_menus(picks)
        if len(fields) + len(menus) <= _FIELDS_IN_A_FORM:
            fields += (QuestionField(question, each) for each in menus)
    return fields


def next_form(interview: Interview) -> dict[str, Question]:
    """Return the required questions that the next form asks, by key."""
    return {field.question.key: field.question for field in fields_for(interview, REQUIRED)}


def fingerprint(fields: list[QuestionField]) -> int:
    """Return a checksum that changes when a form's layout or prices do."""
    return crc32(repr([(field.question.key, [pick.label for pick in field.picks]) for field in fields]).encode())


def questions_form(title: str, fields: list[QuestionField], args: Args, ticked: Mapping[str, list[str]]) -> Form:
    """Return the form with a menu for each field. `ticked` has the values that each question starts with.

    The form's id holds the fields' fingerprint, so that a stale one is refused.
    """
    inputs = []
    for question, picks in fields:
        whole = len(picks) == len(question.picks)
        wanted = _how_many(question)
        scope = ", ".join(dict.fromkeys(pick.group for pick in picks))
        lists = sum(field.question is question for field in fields)
        in_all = " in all" if question.least else ""
        note = wanted if whole else f"{wanted}{in_all} across {lists} lists. Here: {scope}"
        chosen = [pick.value for pick in picks if pick.value in ticked.get(question.key, ())][: question.most]
        choices = [Choice(pick.label, pick.value, pick.note or None, pick.value in chosen) for pick in picks]
        inputs.append(
            Selection(
                clip(question.title, 45),
                clip(note, 100),
                choices,
                question.least if whole else 0,
                min(question.most, len(picks)),
            )
        )
    return Form(clip(title, 45), Tap.ANSWERS, (*args, fingerprint(fields)), inputs)


def _how_many(question: Question) -> str:
    if not question.least:
        return "Choose any"
    return f"Choose {question.most}" if question.least == question.most else f"Choose up to {question.most}"


def next_questions(interview: Interview, suggested: Mapping[str, list[str]]) -> str:
    """Return a list of the next form's questions, each with any answer that is suggested.

    Talents are spelled out, since a menu would clip them.
    """
    rows = []
    for question in next_form(interview).values():
        if labels := [pick.label for pick in question.picks if pick.value in suggested.get(question.key, ())]:
            rows.append(f"▸ {question.title} · {bold(', '.join(labels))}")
        else:
            rows.append(f"▸ {question.title}" + (f" ×{question.most}" if question.most > 1 else ""))
        if question.key == "talent":
            rows += (small(f"**{pick.label}**: {pick.note}") for pick in question.picks)
    return lines(*rows)


def form_buttons(interview: Interview, creating: int, *, required: bool, optional: bool) -> list[Button]:
    titles = {REQUIRED: "Choose"} if required else {}
    titles |= {offer.key: _OFFERS[offer.key] for offer in interview.optional()} if optional else {}
    buttons = []
    for kind, title in titles.items():
        forms = _in_even_parts(_questions(interview, kind)[0].picks, MOST_PICKS_AT_ONCE)
        labels = {f"{kind}@{part}": f"{title}, part {part + 1} of {len(forms)}…" for part in range(len(forms))}
        for which, label in (labels if len(forms) > 1 else {kind: f"{title}…"}).items():
            buttons.append(Button(label, Tap.QUESTIONS, (interview.character.id, creating, which), "primary"))
    return buttons


def advance_card(interview: Interview, problems: list[str] | None = None) -> Card:
    """Return the private card from which XP is spent and free choices are made."""
    character, coming = interview.character, next_questions(interview, {})
    next_xp = xp_for_next_power(character)
    following = None if next_xp is None else f"Power {character.power + 1} at {next_xp}"
    buttons = form_buttons(interview, 0, required=bool(coming), optional=True)
    if can_be_guided(character):
        buttons.append(Button("Guided creation", Tap.GUIDE, (character.id,)))
    text = lines(
        f"### {plain(character.name)} has {character.unspent} XP to spend",
        dotted(f"Power {character.power}", f"ranks up to {rank_cap(character)}"),
        small(
            dotted(f"{character.earned} XP earned", following),
            "An attribute costs 3 × its new rank, a skill its new rank + 1, an emphasis 2 and a spell 5.",
        ),
    )
    return Card(
        [text, warning_lines(problems), coming and lines("**Free choices waiting**", coming), buttons],
        Colour.NOTICE,
        private=True,
    )


def advanced_card(name: str, chosen: list[str]) -> Card:
    """Return the public card of what a character has gained."""
    return Card([f"{bold(name)} advances: {plain('; '.join(chosen))}"], Colour.GOOD)


def warning_lines(problems: list[str] | None) -> str:
    return lines(*(f"⚠️ {plain(problem)}" for problem in problems or ()))
