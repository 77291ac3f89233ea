"""Signs, and the Portents tracker that they fill."""

from collections import Counter
from typing import NamedTuple, assert_never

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
    """What a Challenge gained by spending a full Portents tracker."""

    outcome: str
    renewed: bool
    """That was its last unused option, so all of them are free again."""
    power_rose: bool


def clean_sign(text: str) -> str:
    """Return the typed text of a Sign tidied, or refuse it if it is empty or too long."""
    return clean(text, "A Sign", Hint.FULFIL_SIGN, SIGN_LENGTH_LIMIT)


def open_boxes(scene: Scene, challenge: Challenge) -> int:
    """Return how many Signs fill a Challenge's Portents tracker: the boxes that its Power has not crossed out."""
    return max(1, scene.rulings.portents - challenge.power)


def is_full(scene: Scene, challenge: Challenge) -> bool:
    """Return whether a Challenge's Portents tracker is full."""
    return challenge.ticks >= open_boxes(scene, challenge)


def was_fulfilled_this_session(scene: Scene, challenge: Challenge, sign: str | None) -> bool:
    known = sign_named(challenge, sign) if sign else None
    return known is not None and known.session == scene.campaign.session


def fulfil_sign(scene: Scene, challenge: Challenge, sign: str | None) -> list[TrackChange]:
    """Tick a box of a Challenge's Portents, and return the box of Reputation that each of the party earns for it."""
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
        known.session, known.seq = scene.campaign.session, scene.seq
        for offer in scene[InboxOffer]:
            if (offer.challenge, offer.text) == (challenge.id, known.text):
                scene[InboxOffer].remove(offer.id)


def options_left(scene: Scene, challenge: Challenge) -> Counter[Option]:
    """Return how many more times a Challenge can choose each option for a full tracker.

    If none is left, because the house values have changed since, all are free again.
    """
    every = Counter({option: getattr(scene.rulings, f"{option}_options") for option in Option})
    return every - Counter(challenge.used) or +every


def goal_in_reach(challenge: Challenge) -> bool:
    """Return whether a Challenge can accomplish its Goal: it has no Obstacle left, and has not done so yet."""
    return not (challenge.obstacles or challenge.accomplished)


def option_has_effect(challenge: Challenge, option: Option) -> bool:
    """Return whether a Challenge has room for another Asset or Agent, or an Obstacle to remove, as the option needs."""
    match option:
        case Option.ASSET:
            return len(challenge.active_assets) < LIST_LIMIT
        case Option.AGENT:
            return len(challenge.agents) < LIST_LIMIT
        case Option.OBSTACLE:
            return bool(challenge.obstacles)
        case _:
            assert_never(option)


def choose_option(scene: Scene, challenge: Challenge, option: Option, fill_id: int, which: str = "") -> Growth:
    """Spend a Challenge's full Portents tracker on an option. After its last unused option, its Power rises.

    `fill_id` is the one that the GM saw, so that a double tap chooses once. `which` is an Obstacle's checksum, an
    Asset's key or `GOAL`. Left empty, it means the first Obstacle or a random Asset.
    """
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
    """Carry out the option, and return what the Challenge does, as in "gains an Agent: Mara"."""
    if which == GOAL:
        if not goal_in_reach(challenge):
            raise RuleError("The Goal cannot be accomplished now.", Hint.SHOW_CHALLENGE)
        challenge.accomplished = True
        return "accomplishes its Goal"
    if not option_has_effect(challenge, option):
        return "bides its time"
    match option:
        case Option.AGENT:
            agent = add_agent(scene, challenge, roll_agent(TableRoller(scene), challenge.power))
            return f"gains an Agent: {agent.name}"
        case Option.OBSTACLE:
            indexes = (n for n, text in enumerate(challenge.obstacles) if which in ("", str(list_checksum([text]))))
            return f"removes an Obstacle: {remove_obstacle(challenge, next(indexes, len(challenge.obstacles)))}"
        case Option.ASSET:
            if (held := challenge.assets.get(which)) and held.neutralized:
                held.neutralized = False
                return f"repairs an Asset: {scene.catalogue.assets[which].name}"
            asset = add_asset(scene, challenge, which or roll_asset(TableRoller(scene), challenge.assets))
            return f"gains an Asset: {asset.name}"
        case _:
            assert_never(option)
