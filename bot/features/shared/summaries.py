"""The one sentence that history keeps for each thing that the rules report."""

from typing import assert_never

from bot.features.fights.attack_cards import attack_summary
from bot.features.rolling.roll_cards import roll_summary
from bot.features.shared.event_cards import announcement, event_summary
from bot.features.shared.prompt_cards import award_summary
from rules.engine.results import Announced, Awarded, DeathDecided, Recovered, Report, TimePassed
from rules.model.attack import Attack
from rules.model.events import BaseEvent
from rules.model.roll import Roll
from rules.model.scene import Scene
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
            return f"{report.wound.creature.mention} healed {report.wound.applied} from treatment"
        case TimePassed():
            return f"{counted(report.days, 'day')} passed" if report.days else "Order and Chaos faded"
        case _:
            assert_never(report)
