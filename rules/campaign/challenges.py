"""Making, finding and ending Challenges."""

from rules.character.tracks import mark
from rules.errors import RuleError, within
from rules.model.campaign import Challenge
from rules.model.roll import Mark
from rules.model.scene import Scene
from rules.model.traits import Standing
from rules.names import clean, fold, pick

CHALLENGE_LIMIT = 20
TOP_POWER = 6
EXAMPLE = "/challenge new name:The Ashen Court power:2"


def active_challenges(scene: Scene) -> list[Challenge]:
    return [challenge for challenge in scene[Challenge] if not challenge.ended]


def candidates(scene: Scene, name: str | None) -> list[Challenge]:
    """The Challenge of that name, or all of them where none is named."""
    active = active_challenges(scene)
    return active if name is None else [pick(name, active, "Challenge", "/challenge show")]


def still_active(scene: Scene, key: int) -> Challenge:
    challenge = scene[Challenge].get(key)
    if challenge is None or challenge.ended:
        raise RuleError("That Challenge has ended or was undone.", "/challenge show")
    return challenge


def create_challenge(scene: Scene, name: str, power: int) -> Challenge:
    name = clean(name, "A Challenge's name", EXAMPLE)
    within(power, 1, TOP_POWER, "A Challenge's Power", EXAMPLE)
    active = active_challenges(scene)
    if any(fold(challenge.name) == fold(name) for challenge in active):
        raise RuleError(f"There is a Challenge called {name} already.", "/challenge show")
    if len(active) >= CHALLENGE_LIMIT:
        raise RuleError(f"A campaign can have {CHALLENGE_LIMIT} Challenges at a time.", "/challenge end")
    return scene[Challenge].add(
        Challenge(id=scene.new_id(), name=name, power=power, original_power=power, obstacles=power)
    )


def end_challenge(scene: Scene, challenge: Challenge, *, defeated: bool) -> list[Mark]:
    challenge.ended = True
    return earn_reputation(scene, challenge.original_power) if defeated else []


def earn_reputation(scene: Scene, boxes: int) -> list[Mark]:
    return [mark(character, Standing.REPUTATION, boxes) for character in scene.party()]
