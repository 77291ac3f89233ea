"""Time passing, as steps: the GM sees what it would do first."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.campaign.calendar import DowntimeChanges, adventurers, apply_decay, pass_time
from rules.character.tracks import track_in_words
from rules.checks.buying import declare_purchase
from rules.engine.expiry import expire
from rules.errors import RuleError
from rules.hints import Hint
from rules.lists import shortened
from rules.model.creatures import Character
from rules.model.deed_state import News
from rules.model.gear import Lifestyle
from rules.model.scene import Scene
from rules.model.steps import CANCEL, DowntimeStep, Prompt, SeparateAction

GO, CHARGE = "go", "charge"
_LISTED = 20


class TimePassed(NamedTuple):
    days: int
    lines: list[str]


def _lines(passed: Iterable[DowntimeChanges]) -> list[str]:
    rows = []
    for name, healed, cleared, marks in passed:
        parts = [f"heals {healed}"] * bool(healed) + [f"is rid of {', '.join(cleared)}"] * bool(cleared)
        parts += (
            f"{m.standing.label} fades from {track_in_words(m.before)} to {track_in_words(m.after)}" for m in marks
        )
        rows += [f"{name}: {'; '.join(parts)}."] if parts else []
    return shortened(rows, _LISTED)


def _pass(scene: Scene, step: DowntimeStep) -> list[str]:
    if step.days:
        return _lines(pass_time(scene, step.days))
    return _lines(DowntimeChanges(each.name, 0, [], apply_decay(scene, each)) for each in adventurers(scene))


def _paying(scene: Scene) -> list[tuple[Character, Lifestyle]]:
    return [(each, each.lifestyle) for each in scene.party() if each.lifestyle and each.lifestyle != Lifestyle.BROKE]


def ask(scene: Scene, step: DowntimeStep) -> Prompt | None:
    if step.day != scene.campaign.day:
        return None
    trial = scene.rehearsal()
    lines = _pass(trial, step)
    if not step.days:
        return (
            Prompt(step.user, "Order and Chaos fade", lines, {GO: "Let them fade", CANCEL: "Not yet"})
            if lines
            else None
        )
    lines += shortened((each.text for each in expire(trial) if isinstance(each, News)), _LISTED)
    choices = {GO: "Let it pass"}
    if paying := _paying(scene):
        styles = shortened((f"{each.name} {style.label}" for each, style in paying), _LISTED)
        lines.append(f"Lifestyles: {', '.join(styles)}.")
        choices[CHARGE] = "…and charge for Lifestyles"
    title = f"From game day {step.day} to {step.day + step.days}"
    lines = lines or ["Nothing else changes."]
    if unhoused := [each.name for each in scene.party() if not each.lifestyle]:
        lines.append(
            f"No Lifestyle yet, so nothing to charge: {', '.join(shortened(unhoused, _LISTED))}. /buy takes one."
        )
    return Prompt(step.user, title, lines, choices | {CANCEL: "Cancel"})


def perform(scene: Scene, step: DowntimeStep, answer: str | None) -> list[object]:
    if step.day != scene.campaign.day:
        raise RuleError("The calendar has moved since that preview.", Hint.PASS_A_DAY)
    if answer is None:
        return []
    results: list[object] = [TimePassed(step.days, _pass(scene, step))]
    for character, style in _paying(scene) if answer == CHARGE else ():
        payment = declare_purchase(scene, character.owner, character, style, None)
        payment.charged = True
        results.append(SeparateAction([payment]))
    return results
