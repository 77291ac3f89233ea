"""Signs, and the Portents tracker that they fill."""

from collections import Counter
from typing import NamedTuple

from rules.campaign.challenges import TOP_POWER, earn_reputation
from rules.errors import RuleError
from rules.model.campaign import Challenge, Option
from rules.model.roll import Mark
from rules.model.scene import Scene
from rules.names import clean, fold

SIGN_LIMIT = 100
OPTIONS = (Option.OBSTACLE, Option.OBSTACLE, Option.ASSET, Option.AGENT)


class Growth(NamedTuple):
    """What a full tracker brought."""

    outcome: str
    renewed: bool
    """It was the last option, so all are free again."""
    power_rose: bool


def clean_sign(text: str | None) -> str | None:
    return None if text is None else clean(text, "A Sign", "/sign sign:An ally falls", SIGN_LIMIT)


def open_boxes(scene: Scene, challenge: Challenge) -> int:
    """The boxes that Power has not crossed out."""
    return max(1, scene.rulings.portents - challenge.power)


def is_full(scene: Scene, challenge: Challenge) -> bool:
    return challenge.ticks >= open_boxes(scene, challenge)


def is_repeat(scene: Scene, challenge: Challenge, sign: str | None) -> bool:
    return sign is not None and challenge.signs.get(_as_first_written(challenge, sign)) == scene.campaign.session


def fulfil_sign(scene: Scene, challenge: Challenge, sign: str | None) -> list[Mark]:
    if is_full(scene, challenge):
        raise RuleError(f"The Portents of {challenge.name} are full. Choose an option first.", "/challenge show")
    challenge.ticks += 1
    if sign:
        challenge.signs[_as_first_written(challenge, sign)] = scene.campaign.session
    return earn_reputation(scene, 1)


def options_left(challenge: Challenge) -> Counter[Option]:
    return Counter(OPTIONS) - Counter(challenge.used)


def goal_in_reach(challenge: Challenge) -> bool:
    return not (challenge.obstacles or challenge.accomplished)


def choose_option(scene: Scene, challenge: Challenge, option: Option, fill_id: int, *, goal: bool = False) -> Growth:
    """Spend a full tracker. With no Obstacle left, the Goal can be accomplished in the option's stead."""
    if fill_id != challenge.fill_id or not is_full(scene, challenge) or not options_left(challenge)[option]:
        raise RuleError("That choice has been made, or the tracker is no longer full.", "/challenge show")
    if goal and not goal_in_reach(challenge):
        raise RuleError("The Goal cannot be accomplished now.", "/challenge show")
    outcome = _apply(challenge, option, goal=goal)
    challenge.ticks, challenge.fill_id = 0, scene.new_id()
    challenge.used.append(option)
    if options_left(challenge):
        return Growth(outcome, renewed=False, power_rose=False)
    challenge.used = []
    rises = challenge.power < TOP_POWER
    challenge.power += rises
    challenge.obstacles += rises
    return Growth(outcome, renewed=True, power_rose=rises)


def _apply(challenge: Challenge, option: Option, *, goal: bool) -> str:
    if goal:
        challenge.accomplished = True
        return "accomplishes its Goal"
    if option == Option.ASSET:
        challenge.assets += 1
        return "adds or repairs an Asset"
    if option == Option.AGENT:
        challenge.agents += 1
        return "gains an Agent"
    if not challenge.obstacles:
        return "bides its time"
    challenge.obstacles -= 1
    return "removes an Obstacle"


def _as_first_written(challenge: Challenge, sign: str) -> str:
    return next((known for known in challenge.signs if fold(known) == fold(sign)), sign)
