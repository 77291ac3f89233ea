"""Time passing, as steps: the GM sees what it would do first."""

from collections.abc import Iterable

from rules.campaign.calendar import DowntimeChanges, adventurers, apply_decay, pass_time
from rules.checks.buying import declare_purchase
from rules.engine.expiry import expire
from rules.engine.results import Results, TimePassed
from rules.errors import RuleError
from rules.hints import Hint
from rules.lists import shortened
from rules.model.creatures import Character
from rules.model.events import BaseEvent, DowntimeSpent
from rules.model.gear import Lifestyle
from rules.model.scene import Scene
from rules.model.steps import CANCEL, DowntimeStep, Prompt, PromptDetail, SeparateAction, WithoutLifestyle

GO, CHARGE = "go", "charge"
_LISTED = 20


def _spend(scene: Scene, step: DowntimeStep) -> list[DowntimeSpent]:
    """Let the step's days pass, or only the decay that is due, and return what changed for each adventurer."""
    changes: Iterable[DowntimeChanges]
    if step.days:
        changes = pass_time(scene, step.days)
    else:
        changes = (DowntimeChanges(each.name, 0, [], apply_decay(scene, each)) for each in adventurers(scene))
    return [
        DowntimeSpent(who=name, healed=healed, cleared=cleared, faded=faded)
        for name, healed, cleared, faded in changes
        if healed or cleared or faded
    ]


def _paying(scene: Scene) -> list[tuple[Character, Lifestyle]]:
    """Return each active character whose Lifestyle costs something, with that Lifestyle."""
    return [(each, each.lifestyle) for each in scene.party() if each.lifestyle and each.lifestyle != Lifestyle.BROKE]


def ask(scene: Scene, step: DowntimeStep) -> Prompt | None:
    """Show the GM what the time would do, by trying it on a copy of the scene, and ask whether to let it pass."""
    if step.day != scene.campaign.day:
        return None
    trial = scene.rehearsal()
    changes = _spend(trial, step)
    if not step.days:
        choices = {GO: "Let them fade", CANCEL: "Not yet"}
        return Prompt(step.user, "Order and Chaos fade", [changes], choices) if changes else None
    expiries = [result for result in expire(trial) if isinstance(result, BaseEvent)]
    details: list[PromptDetail] = [changes, expiries]
    choices = {GO: "Let it pass"}
    if paying := _paying(scene):
        styles = shortened((f"{character.name} {style.label}" for character, style in paying), _LISTED)
        details.append(f"Lifestyles: {', '.join(styles)}.")
        choices[CHARGE] = "…and charge for Lifestyles"
    if not (changes or expiries or paying):
        details.append("Nothing else changes.")
    if unhoused := [character.name for character in scene.party() if not character.lifestyle]:
        details.append(WithoutLifestyle(unhoused))
    title = f"From game day {step.day} to {step.day + step.days}"
    return Prompt(step.user, title, details, choices | {CANCEL: "Cancel"})


def perform(scene: Scene, step: DowntimeStep, answer: str | None) -> Results:
    """Let the time pass. Each Lifestyle that the GM charges for becomes its player's own purchase."""
    if step.day != scene.campaign.day:
        raise RuleError("The calendar has moved since that preview.", Hint.PASS_A_DAY)
    if answer is None:
        return []
    results: Results = [TimePassed(step.days, _spend(scene, step))]
    for character, style in _paying(scene) if answer == CHARGE else ():
        payment = declare_purchase(scene, character.owner, character, style, None)
        payment.charged = True
        results.append(SeparateAction([payment]))
    return results
