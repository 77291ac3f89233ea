"""The one sentence that history keeps for each thing that the rules report."""

from collections import defaultdict
from collections.abc import Sequence
from typing import assert_never

from bot.features.characters.wound_cards import amount_healed
from bot.features.fights.attack_cards import attack_summary
from bot.features.rolling.roll_cards import roll_summary
from bot.features.shared.event_cards import announcement, event_summary
from bot.features.shared.prompt_cards import award_summary
from rules.engine.results import Announced, Awarded, DeathDecided, Recovered, Report, TimePassed
from rules.lists import joined
from rules.model.attack import Attack
from rules.model.events import (
    BaseEvent,
    ConditionsGained,
    Damaged,
    DiseaseCaught,
    EffectApplied,
    Event,
    Fell,
    Healed,
    MinionsFell,
    Resurrected,
)
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import State
from rules.plurals import counted


def report_summary(scene: Scene, report: Report) -> str:
    """Return a report as a sentence with no full stop, unescaped, and with people's names marked as mentions.

    A secret roll's sentence has its result, so the caller must record that one as a secret.
    """
    match report:
        case BaseEvent():
            return event_summary(report)
        case Roll():
            return roll_summary(report)
        case Attack():
            return attack_summary(scene, report)
        case Announced():
            return f"{report.actor.mention} {announcement(report)}"
        case Awarded():
            return award_summary(scene, report)
        case DeathDecided():
            return f"{report.character.mention} {'died' if report.character.dead else 'was spared'}"
        case Recovered():
            return f"{report.wound.creature.mention} healed {amount_healed(scene, report.wound)} from treatment"
        case TimePassed():
            return f"{counted(report.days, 'day')} passed" if report.days else "Order and Chaos faded"
        case _:
            assert_never(report)


def progress_summary(scene: Scene, announced: Announced | None, events: Sequence[Event]) -> str:
    """Return what was cast or used and who took what, or else the first event. It has only what the card shows."""
    outcomes = _damage_taken(events)
    for event in events:
        is_outcome = isinstance(event, Healed | Fell | Resurrected | ConditionsGained | DiseaseCaught)
        # An announcement already names the effect and its targets.
        if is_outcome or (isinstance(event, EffectApplied) and not announced):
            outcomes.append(event_summary(event))
    if announced:
        outcomes.insert(0, report_summary(scene, announced))
    return "; ".join(outcomes) or event_summary(events[0])


def _damage_taken(events: Sequence[Event]) -> list[str]:
    """Return who took how much and who fell. Equal amounts share a sentence, as a line of history is short."""
    takers: dict[tuple[int, str], list[str]] = defaultdict(list)
    groups = {event.who for event in events if isinstance(event, MinionsFell)}
    down = []
    for event in events:
        if isinstance(event, Damaged):
            takers[event.amount, event.cause].append(event.who or "The target")
            if event.who and event.who not in groups and event.health and event.health.state == State.DOWN:
                down.append(event.who)
    sentences = [
        f"{joined(names, len(names))} took {amount} damage from {cause}" for (amount, cause), names in takers.items()
    ]
    fallen = list(dict.fromkeys(down))
    if minions := sum(event.fell for event in events if isinstance(event, MinionsFell)):
        fallen.append(counted(minions, "minion"))
    if fallen:
        sentences.append(f"{joined(fallen, len(fallen))} fell")
    return sentences
