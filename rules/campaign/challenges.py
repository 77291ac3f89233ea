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
from rules.plurals import counted

CHALLENGE_LIMIT = 20
ENDED_LIMIT = 50
"""How many ended Challenges are kept. The oldest make way for new ones."""
TOP_POWER = 6
SIGN_LENGTH_LIMIT = 100
"""The most characters in the text of a Sign or an Obstacle."""
LIST_LIMIT = 25
"""The most Signs that a Challenge can have, and likewise Obstacles, Agents and Assets."""
EXAMPLE = Hint.NEW_CHALLENGE
UNNAMED_OBSTACLE = "An Obstacle still to be named"


def active_challenges(scene: Scene) -> list[Challenge]:
    return [challenge for challenge in scene[Challenge] if not challenge.ended]


def known_challenges(scene: Scene) -> list[Challenge]:
    """Return the active Challenges that are not hidden from the players."""
    return [challenge for challenge in active_challenges(scene) if challenge.visibility != "hidden"]


def challenges_named(scene: Scene, name: str | None) -> list[Challenge]:
    """Return the active Challenge of that name as a list of one, or all active Challenges if `name` is None."""
    active = active_challenges(scene)
    return active if name is None else [pick(name, active, "Challenge", Hint.SHOW_CHALLENGE)]


def active_challenge(scene: Scene, challenge_id: int) -> Challenge:
    """Return the Challenge with that id, or refuse if it has ended or no longer exists."""
    challenge = scene[Challenge].get(challenge_id)
    if challenge is None or challenge.ended:
        raise RuleError("That Challenge has ended or was undone.", Hint.SHOW_CHALLENGE)
    return challenge


def create_challenge(scene: Scene, name: str, power: int) -> Challenge:
    """Add a Challenge with an unnamed Obstacle for each rank of its Power, and return it."""
    name = _free_name(scene, name)
    within(power, 1, TOP_POWER, "A Challenge's Power", EXAMPLE)
    if len(active_challenges(scene)) >= CHALLENGE_LIMIT:
        raise RuleError(f"A campaign can have {CHALLENGE_LIMIT} Challenges at a time.", Hint.END_CHALLENGE)
    for old in [each for each in scene[Challenge].read_all() if each.ended][:-ENDED_LIMIT]:
        scene[Challenge].remove(old.id)
    return scene[Challenge].add(
        Challenge(id=scene.new_id(), name=name, power=power, original_power=power, obstacles=[UNNAMED_OBSTACLE] * power)
    )


def _free_name(scene: Scene, name: str, renamed: Challenge | None = None) -> str:
    """Return the cleaned name, or refuse it if an active Challenge other than `renamed` has it."""
    name = clean(name, "A Challenge's name", EXAMPLE)
    if any(fold(each.name) == fold(name) for each in active_challenges(scene) if each is not renamed):
        raise RuleError(f"There is a Challenge called {name} already.", Hint.SHOW_CHALLENGE)
    return name


def edit_challenge(scene: Scene, challenge: Challenge, name: str, **texts: str) -> None:
    """Set a Challenge's name, and the fields named in `texts`, such as its location or Goal, which may be empty."""
    challenge.name = _free_name(scene, name, challenge)
    for field, text in texts.items():
        setattr(challenge, field, clean(text, f"Its {field}", Hint.SHOW_CHALLENGE, TEXT_LIMIT) if tidy(text) else "")


def set_power(challenge: Challenge, power: int) -> None:
    """Set a Challenge's Power, and add or remove unnamed Obstacles to match.

    Until its first Sign is fulfilled, this sets its original Power too.
    """
    gained = within(power, 1, TOP_POWER, "A Challenge's Power", EXAMPLE) - challenge.power
    challenge.power = power
    challenge.obstacles += [UNNAMED_OBSTACLE] * min(gained, LIST_LIMIT - len(challenge.obstacles))
    for _ in range(min(-gained, challenge.obstacles.count(UNNAMED_OBSTACLE))):
        challenge.obstacles.remove(UNNAMED_OBSTACLE)
    if not (challenge.ticks or challenge.fill_id):
        challenge.original_power = power


def read_list(text: str, what: str) -> list[str]:
    """Return the Signs or Obstacles that were typed one to a line, without any bullets. `what` names them in errors."""
    rows = (re.sub(r"^(?:[-*•]|\d+[.)]) ", "", tidy(row)) for row in text.splitlines())
    texts = [clean(row, f"Each of its {what}", Hint.SHOW_CHALLENGE, SIGN_LENGTH_LIMIT) for row in rows if row]
    check_room(len(texts), what)
    return texts


def check_room(number: int, what: str) -> None:
    """Refuse if one of a Challenge's lists would hold more than `LIST_LIMIT`. `what` names the list in the error."""
    if number > LIST_LIMIT:
        raise RuleError(f"A Challenge holds {LIST_LIMIT} {what}.", Hint.SHOW_CHALLENGE)


def sign_named(challenge: Challenge, text: str) -> Sign | None:
    """Return the Challenge's Sign with that text, in any letter case, or None if it has none."""
    return next((sign for sign in challenge.signs if fold(sign.text) == fold(text)), None)


def set_signs(challenge: Challenge, texts: list[str]) -> None:
    """Replace a Challenge's Signs, dropping duplicates. A Sign that stays remembers when it was last fulfilled."""
    unique: dict[str, str] = {}
    for text in texts:
        unique.setdefault(fold(text), text)
    kept = [(text, sign_named(challenge, text)) for text in unique.values()]
    check_room(len(kept), "Signs")
    challenge.signs = [old.model_copy(update={"text": text}) if old else Sign(text=text) for text, old in kept]


def signs_wanted(challenge: Challenge) -> tuple[int, int]:
    """Return the least and the most Signs that the book asks for at the Challenge's Power."""
    return 1 + challenge.power, 1 + 2 * challenge.power


def suggested_signs(scene: Scene, challenge: Challenge) -> dict[str, str]:
    """Return the Signs that a Challenge could add, each with where it comes from: an Asset, or what the bot can see."""
    assets = (scene.catalogue.assets[key] for key in challenge.assets)
    sources = {text: asset.name for asset in assets for text in asset.signs}
    sources |= {
        text: "The bot sees this happen"
        for watch, text in scene.catalogue.watched_signs.items()
        if watch != "opposed-one"
    }
    return {text: source for text, source in sources.items() if not sign_named(challenge, text)}


def area_in_words(power: int) -> str:
    """Return the size of the area that a Challenge of that Power covers, such as "10 hectares"."""
    hectares = 10 ** (power - 1)
    return f"{hectares // 100:,} km²" if hectares >= 100 else counted(hectares, "hectare")


def remove_obstacle(challenge: Challenge, index: int) -> str:
    """Move the Obstacle at that index to the Challenge's list of those overcome, and return its text."""
    if index >= len(challenge.obstacles):
        raise RuleError("Its Obstacles have changed since that list was made.", Hint.SHOW_CHALLENGE)
    challenge.overcome = [*challenge.overcome, challenge.obstacles.pop(index)][-LIST_LIMIT:]
    return challenge.overcome[-1]


def end_challenge(scene: Scene, challenge: Challenge, *, defeated: bool) -> list[TrackChange]:
    """End a Challenge. If it was defeated, the party earns a box of Reputation for each rank of its original Power."""
    challenge.ended = True
    if not defeated:
        return []
    scene.moments.append(RecapMoment("event", f"{public_name(challenge) or 'A Challenge'} was defeated"))
    return earn_reputation(scene, challenge.original_power)


def public_name(challenge: Challenge) -> str | None:
    """Return the Challenge's name, or None if it is hidden from the players."""
    return None if challenge.visibility == "hidden" else challenge.name


def earn_reputation(scene: Scene, boxes: int) -> list[TrackChange]:
    """Mark that many boxes of Reputation for each of the party, and return the changes."""
    return [mark_track(character, TrackName.REPUTATION, boxes) for character in scene.party()]


def party_power(scene: Scene) -> int:
    """Return the Challenge Power that suits the party: that of its strongest member, up to `TOP_POWER`."""
    return min(max((each.power for each in scene.party()), default=1), TOP_POWER)
