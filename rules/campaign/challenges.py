"""Making, finding, editing and ending Challenges."""

import re

from rules.character.tracks import mark_track
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.challenge import Challenge, Sign
from rules.model.journal import RecapMoment
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.traits import TrackName
from rules.names import TEXT_LIMIT, clean, fold, pick, tidy

CHALLENGE_LIMIT = 20
ENDED_LIMIT = 50
"""Ended Challenges that are kept. The oldest make way for new ones."""
TOP_POWER = 6
SIGN_LENGTH_LIMIT = 100
"""Characters, as for an Obstacle."""
LIST_LIMIT = 25
"""Of its Signs, Obstacles, Agents and Assets."""
EXAMPLE = Hint.NEW_CHALLENGE
UNNAMED_OBSTACLE = "An Obstacle still to be named"


def active_challenges(scene: Scene) -> list[Challenge]:
    return [challenge for challenge in scene[Challenge] if not challenge.ended]


def known_challenges(scene: Scene) -> list[Challenge]:
    """Those that the players have heard of."""
    return [challenge for challenge in active_challenges(scene) if challenge.visibility != "hidden"]


def challenges_named(scene: Scene, name: str | None) -> list[Challenge]:
    """The Challenge of that name, or all of them where none is named."""
    active = active_challenges(scene)
    return active if name is None else [pick(name, active, "Challenge", Hint.SHOW_CHALLENGE)]


def active_challenge(scene: Scene, key: int) -> Challenge:
    challenge = scene[Challenge].get(key)
    if challenge is None or challenge.ended:
        raise RuleError("That Challenge has ended or was undone.", Hint.SHOW_CHALLENGE)
    return challenge


def create_challenge(scene: Scene, name: str, power: int) -> Challenge:
    name = _free_name(scene, name)
    within(power, 1, TOP_POWER, "A Challenge's Power", EXAMPLE)
    if len(active_challenges(scene)) >= CHALLENGE_LIMIT:
        raise RuleError(f"A campaign can have {CHALLENGE_LIMIT} Challenges at a time.", Hint.END_CHALLENGE)
    for old in [each for each in scene[Challenge].read_all() if each.ended][:-ENDED_LIMIT]:
        scene[Challenge].remove(old.id)
    return scene[Challenge].add(
        Challenge(id=scene.new_id(), name=name, power=power, original_power=power, obstacles=[UNNAMED_OBSTACLE] * power)
    )


def _free_name(scene: Scene, name: str, own: Challenge | None = None) -> str:
    name = clean(name, "A Challenge's name", EXAMPLE)
    if any(fold(each.name) == fold(name) for each in active_challenges(scene) if each is not own):
        raise RuleError(f"There is a Challenge called {name} already.", Hint.SHOW_CHALLENGE)
    return name


def edit_challenge(scene: Scene, challenge: Challenge, name: str, **texts: str) -> None:
    """Its name, and its location, Goal and outcomes, which may be empty."""
    challenge.name = _free_name(scene, name, challenge)
    for field, text in texts.items():
        setattr(challenge, field, tidy(text) and clean(text, f"Its {field}", Hint.SHOW_CHALLENGE, TEXT_LIMIT))


def set_power(challenge: Challenge, power: int) -> None:
    """Before its first Sign, that is its original Power too. Unnamed Obstacles come and go with the ranks."""
    gained = within(power, 1, TOP_POWER, "A Challenge's Power", EXAMPLE) - challenge.power
    challenge.power = power
    challenge.obstacles += [UNNAMED_OBSTACLE] * min(gained, LIST_LIMIT - len(challenge.obstacles))
    for _ in range(min(-gained, challenge.obstacles.count(UNNAMED_OBSTACLE))):
        challenge.obstacles.remove(UNNAMED_OBSTACLE)
    if not (challenge.ticks or challenge.fill_id):
        challenge.original_power = power


def read_list(text: str, what: str) -> list[str]:
    """One to a line, with or without bullets."""
    rows = (re.sub(r"^(?:[-*•]|\d+[.)]) ", "", tidy(row)) for row in text.splitlines())
    found = [clean(row, f"Each of its {what}", Hint.SHOW_CHALLENGE, SIGN_LENGTH_LIMIT) for row in rows if row]
    check_room(len(found), what)
    return found


def check_room(number: int, what: str) -> None:
    if number > LIST_LIMIT:
        raise RuleError(f"A Challenge holds {LIST_LIMIT} {what}.", Hint.SHOW_CHALLENGE)


def sign_named(challenge: Challenge, text: str) -> Sign | None:
    return next((sign for sign in challenge.signs if fold(sign.text) == fold(text)), None)


def set_signs(challenge: Challenge, texts: list[str]) -> None:
    """One that stays remembers when it was fulfilled."""
    unique = {fold(text): text for text in reversed(texts)}
    kept = [(text, sign_named(challenge, text)) for text in reversed(unique.values())]
    check_room(len(kept), "Signs")
    challenge.signs = [Sign(text=text, session=old.session if old else 0) for text, old in kept]


def signs_wanted(challenge: Challenge) -> tuple[int, int]:
    return 1 + challenge.power, 1 + 2 * challenge.power


def suggested_signs(scene: Scene, challenge: Challenge) -> dict[str, str]:
    """Each that it lacks, with where it comes from."""
    assets = (scene.catalogue.assets[key] for key in challenge.assets)
    found = {text: asset.name for asset in assets for text in asset.signs}
    found |= {
        text: "The bot sees this happen"
        for watch, text in scene.catalogue.watched_signs.items()
        if watch != "opposed-one"
    }
    return {text: source for text, source in found.items() if not sign_named(challenge, text)}


def area_in_words(power: int) -> str:
    hectares = 10 ** (power - 1)
    return f"{hectares // 100:,} km²" if hectares >= 100 else f"{hectares} hectare{'s' * (hectares > 1)}"


def remove_obstacle(challenge: Challenge, number: int) -> str:
    if number >= len(challenge.obstacles):
        raise RuleError("Its Obstacles have changed since that list was made.", Hint.SHOW_CHALLENGE)
    challenge.overcome = [*challenge.overcome, challenge.obstacles.pop(number)][-LIST_LIMIT:]
    return challenge.overcome[-1]


def end_challenge(scene: Scene, challenge: Challenge, *, defeated: bool) -> list[TrackChange]:
    challenge.ended = True
    if defeated:
        scene.moments.append(RecapMoment("event", f"{public_name(challenge) or 'A Challenge'} was defeated"))
    return earn_reputation(scene, challenge.original_power) if defeated else []


def public_name(challenge: Challenge) -> str | None:
    return None if challenge.visibility == "hidden" else challenge.name


def earn_reputation(scene: Scene, boxes: int) -> list[TrackChange]:
    return [mark_track(character, TrackName.REPUTATION, boxes) for character in scene.party()]


def party_power(scene: Scene) -> int:
    return min(max((each.power for each in scene.party()), default=1), TOP_POWER)
