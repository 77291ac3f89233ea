"""Asking a caster about their summons, one question at a time."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from rules.engine.deeds.context import DeedContext
from rules.engine.results import Results
from rules.magic.maintaining import keep_within_limit, maintained
from rules.magic.summons import SummonChoices, summon, summon_stats
from rules.model.catalogue import BookEntry
from rules.model.creatures import Enemy, Summon
from rules.model.deeds import SummonDeed
from rules.model.events import Summoned, SummoningFailed
from rules.model.steps import MenuOption, Prompt
from rules.model.traits import Role

BY_CHANCE = "chance"


class _Question(NamedTuple):
    title: str
    options: list[MenuOption]


def _listed(entries: Mapping[Any, BookEntry], keys: Iterable[str]) -> list[MenuOption]:
    return [MenuOption(key, entries[key].name, entries[key].summary) for key in keys]


def _interview(context: DeedContext[SummonDeed]) -> SummonChoices | _Question:
    """Replay the answers so far, and return the next question or, when there is none, the finished choices.

    After `BY_CHANCE`, and for an enemy, the remaining answers are drawn at random.
    """
    catalogue, deed, given = context.scene.catalogue, context.deed, list(context.step.answers)
    chance = BY_CHANCE in given or isinstance(context.actor, Enemy)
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
            yield _Question("which role?", [MenuOption(role, role.label, notes) for role in catalogue.role_talents])
            entries, pool = catalogue.monster_talents, catalogue.role_talents[Role(picked[-1])]
        for number in range(1, min(context.actor.power, len(pool)) + 1):
            yield _Question(f"talent {number}", _listed(entries, (key for key in pool if key not in picked)))

    for question in questions():
        if not (given or chance):
            return question
        picked.append(given.pop(0) if given else context.scene.dice.random.choice(question.options).answer)
    return _choices(deed, picked)


def _choices(deed: SummonDeed, answers: list[str]) -> SummonChoices:
    """Read a full set of answers: any `one_of` talent, then the Career or role, then the talents from that."""
    special, rest = (answers[:1], answers[1:]) if deed.one_of else ([], answers)
    if deed.career:
        return SummonChoices(None, special, rest[1:])
    return SummonChoices(Role(rest[0]) if rest else None, special + rest[1:], [])


def ask(context: DeedContext[SummonDeed]) -> Prompt | None:
    """Ask the caster the next question about their summons."""
    if BY_CHANCE in context.step.answers or isinstance(context.actor, Enemy):
        return None
    question = _interview(context)
    if isinstance(question, SummonChoices):
        return None
    return context.menu(
        context.actor, f"{context.deed.name}: {question.title}", question.options, chance="Leave it to chance"
    )


def perform(context: DeedContext[SummonDeed], answer: str | None) -> Results:
    """Note an answer and ask again or, once all are in, summon the creatures."""
    if answer:
        return [context.again(answers=[answer])]
    scene, choices, casting = context.scene, _interview(context), context.state.bond
    if not (casting and isinstance(choices, SummonChoices)):
        return []
    rivals = [
        each for each in maintained(scene, context.actor.id) if each.type == "summons" and each.key != casting.key
    ]
    if context.actor.felled or (rivals and casting.type):
        return [
            SummoningFailed(who=context.actor.mention, maintaining=None if context.actor.felled else rivals[0].name)
        ]
    creatures = summon(scene, context.actor, context.deed, casting, choices)
    keep_within_limit(scene, casting)
    stats = summon_stats(scene, creatures[0]) if isinstance(creatures[0], Summon) else None
    return [Summoned(who=context.actor.mention, creatures=[creature.name for creature in creatures], stats=stats)]
