"""Signs, and the Portents tracker that they fill."""

from collections import Counter
from typing import NamedTuple

from rules.campaign.agents import add_agent
from rules.campaign.assets import add_asset
from rules.campaign.challenges import (
    LIST_LIMIT,
    SIGN_LENGTH_LIMIT,
    TOP_POWER,
    earn_reputation,
    remove_obstacle,
    set_signs,
    sign_named,
)
from rules.campaign.generators import TableRoller, roll_agent, roll_asset
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.challenge import Challenge, InboxOffer, Option
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.names import clean, list_checksum

GOAL = "goal"


class Growth(NamedTuple):
    """What a full tracker brought."""

    outcome: str
    renewed: bool
    """It was the last option, so all are free again."""
    power_rose: bool


def clean_sign(text: str) -> str:
    return clean(text, "A Sign", Hint.FULFIL_SIGN, SIGN_LENGTH_LIMIT)


def open_boxes(scene: Scene, challenge: Challenge) -> int:
    """The boxes that Power has not crossed out."""
    return max(1, scene.rulings.portents - challenge.power)


def is_full(scene: Scene, challenge: Challenge) -> bool:
    return challenge.ticks >= open_boxes(scene, challenge)


def was_fulfilled_this_session(scene: Scene, challenge: Challenge, sign: str | None) -> bool:
    known = sign_named(challenge, sign) if sign else None
    return known is not None and known.session == scene.campaign.session


def fulfil_sign(scene: Scene, challenge: Challenge, sign: str | None) -> list[TrackChange]:
    if is_full(scene, challenge):
        raise RuleError(f"The Portents of {challenge.name} are full. Choose an option first.", Hint.SHOW_CHALLENGE)
    challenge.ticks += 1
    if sign:
        note_sign(scene, challenge, sign)
    return earn_reputation(scene, 1)


def note_sign(scene: Scene, challenge: Challenge, sign: str) -> None:
    """Note that a Sign has been fulfilled in this game session. A new one joins the list, if there is room."""
    if not sign_named(challenge, sign) and len(challenge.signs) < LIST_LIMIT:
        set_signs(challenge, [*(each.text for each in challenge.signs), sign])
    if known := sign_named(challenge, sign):
        known.session = scene.campaign.session
        for nudge in scene[InboxOffer]:
            if (nudge.challenge, nudge.text) == (challenge.id, known.text):
                scene[InboxOffer].remove(nudge.id)


def options_left(scene: Scene, challenge: Challenge) -> Counter[Option]:
    """Never none, even if the rulings have changed in mid-course."""
    every = Counter({option: getattr(scene.rulings, f"{option}_options") for option in Option})
    return every - Counter(challenge.used) or +every


def goal_in_reach(challenge: Challenge) -> bool:
    return not (challenge.obstacles or challenge.accomplished)


def option_has_effect(challenge: Challenge, option: Option) -> bool:
    """Whether the option can do anything."""
    if option == Option.ASSET:
        return len(challenge.active_assets) < LIST_LIMIT
    return len(challenge.agents) < LIST_LIMIT if option == Option.AGENT else bool(challenge.obstacles)


def choose_option(scene: Scene, challenge: Challenge, option: Option, fill_id: int, which: str = "") -> Growth:
    """Spend a full tracker. `which` is an Obstacle's stamp, `GOAL` or an Asset, and may be left empty."""
    left = options_left(scene, challenge)
    if fill_id != challenge.fill_id or not is_full(scene, challenge) or not left[option]:
        raise RuleError("That choice has been made, or the tracker is no longer full.", Hint.SHOW_CHALLENGE)
    outcome = _apply_option(scene, challenge, option, which)
    challenge.ticks, challenge.fill_id, challenge.reacts = 0, scene.new_id(), bool(challenge.active_assets)
    challenge.used.append(option)
    if left.total() > 1:
        return Growth(outcome, renewed=False, power_rose=False)
    challenge.used = []
    rises = challenge.power < TOP_POWER
    if rises:
        challenge.power += 1
        challenge.obstacles.append(TableRoller(scene).on("obstacle"))
    return Growth(outcome, renewed=True, power_rose=rises)


def _apply_option(scene: Scene, challenge: Challenge, option: Option, which: str) -> str:
    if which == GOAL:
        if not goal_in_reach(challenge):
            raise RuleError("The Goal cannot be accomplished now.", Hint.SHOW_CHALLENGE)
        challenge.accomplished = True
        return "accomplishes its Goal"
    if not option_has_effect(challenge, option):
        return "bides its time"
    if option == Option.AGENT:
        return f"gains an Agent: {add_agent(scene, challenge, roll_agent(TableRoller(scene), challenge.power)).name}"
    if option == Option.OBSTACLE:
        places = (n for n, text in enumerate(challenge.obstacles) if which in ("", str(list_checksum([text]))))
        return f"removes an Obstacle: {remove_obstacle(challenge, next(places, len(challenge.obstacles)))}"
    if (holding := challenge.assets.get(which)) and holding.neutralized:
        holding.neutralized = False
        return f"repairs an Asset: {scene.catalogue.assets[which].name}"
    return (
        f"gains an Asset: {add_asset(scene, challenge, which or roll_asset(TableRoller(scene), challenge.assets)).name}"
    )
