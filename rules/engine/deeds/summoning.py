"""Asking a caster about their summons, one question at a time."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from rules.engine.deeds.context import DeedContext, Results
from rules.magic.maintaining import keep_within_limit, maintained
from rules.magic.summons import SummonChoices, summon, summons_numbers
from rules.model.catalogue import BookEntry
from rules.model.creatures import Enemy, Summon
from rules.model.deed_state import News
from rules.model.deeds import SummonDeed
from rules.model.steps import Prompt
from rules.model.traits import Role

BY_CHANCE = "chance"


class _Question(NamedTuple):
    title: str
    options: list[tuple[str, str, str]]


def _listed(entries: Mapping[Any, BookEntry], keys: Iterable[str]) -> list[tuple[str, str, str]]:
    return [(key, entries[key].name, entries[key].summary) for key in keys]


def _interview(doing: DeedContext[SummonDeed]) -> SummonChoices | _Question:
    """Replay the answers so far. After `BY_CHANCE`, and for an enemy, the rest are drawn."""
    catalogue, deed, given = doing.scene.catalogue, doing.deed, list(doing.step.answers)
    chance = BY_CHANCE in given or isinstance(doing.actor, Enemy)
    given = [each for each in given if each != BY_CHANCE]
    picked: list[str] = []

    def questions() -> Iterator[_Question]:
        if deed.one_of:
            yield _Question("which talent?", _listed(catalogue.monster_talents, dict.fromkeys(deed.one_of)))
        if deed.minions:
            return
        if deed.career:
            yield _Question("which Career?", _listed(catalogue.careers, catalogue.careers))
            entries, pool = catalogue.talents, catalogue.careers[picked[-1]].talents
        else:
            notes = "Its talents come from this role."
            yield _Question("which role?", [(role, role.label, notes) for role in catalogue.role_talents])
            entries, pool = catalogue.monster_talents, catalogue.role_talents[Role(picked[-1])]
        for number in range(1, min(doing.actor.power, len(pool)) + 1):
            yield _Question(f"talent {number}", _listed(entries, (key for key in pool if key not in picked)))

    for question in questions():
        if not (given or chance):
            return question
        picked.append(given.pop(0) if given else doing.scene.dice.random.choice(question.options)[0])
    special, [kind, *rest] = picked[: bool(deed.one_of)], picked[bool(deed.one_of) :] or [""]
    if deed.career:
        return SummonChoices(None, special, rest)
    return SummonChoices(Role(kind) if kind else None, special + rest, [])


def ask(doing: DeedContext[SummonDeed]) -> Prompt | None:
    if BY_CHANCE in doing.step.answers or isinstance(doing.actor, Enemy):
        return None
    question = _interview(doing)
    if isinstance(question, SummonChoices):
        return None
    return doing.menu(
        doing.actor, f"{doing.deed.name}: {question.title}", question.options, chance="Leave it to chance"
    )


def perform(doing: DeedContext[SummonDeed], answer: str | None) -> Results:
    if answer:
        return [doing.again(answers=[answer])]
    scene, shape, bond = doing.scene, _interview(doing), doing.work.bond
    if not (bond and isinstance(shape, SummonChoices)):
        return []
    rivals = [each for each in maintained(scene, doing.actor.id) if each.type == "summons" and each.key != bond.key]
    if doing.actor.felled or (rivals and bond.type):
        why = "is down" if doing.actor.felled else f"is maintaining {rivals[0].name}"
        return [News(text=f"{doing.actor.mention} {why}, so nothing comes.")]
    made = summon(scene, doing.actor, doing.deed, bond, shape)
    keep_within_limit(scene, bond)
    news = News(text=f"{doing.actor.mention} summons {', '.join(each.name for each in made)}.")
    if isinstance(made[0], Summon):
        news.note = f"{summons_numbers(scene, made[0])}. It shares your Battle test; /spells changes that."
    return [news]
