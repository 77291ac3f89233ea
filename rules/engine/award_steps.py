"""A GM's awards, as a step: losing a rank is previewed first."""

from typing import NamedTuple

from rules.character.advancement import XP_LIMIT, earn_xp
from rules.character.tracks import mark_track, track_in_words
from rules.character.treasure import gain_treasure
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.lists import shortened
from rules.model.creatures import Character
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.steps import CANCEL, AwardStep, Prompt

BOXES_LIMIT = 100
_EXAMPLES = (Hint.AWARD_XP, Hint.AWARD_BOXES)


class Awarded(NamedTuple):
    award: AwardStep
    marks: list[TrackChange]
    risen: list[Character]
    """Those whose Power rose."""


def check_award(award: AwardStep) -> AwardStep:
    if not award.characters:
        raise RuleError("Nobody here has an active character.", Hint.NEW_CHARACTER)
    if bool(award.standing) != bool(award.boxes or award.ranks):
        raise RuleError("Boxes and ranks go with a track: give both.", _EXAMPLES[1])
    if not (award.xp or award.treasure or award.standing):
        raise RuleError("Say what to award.", *_EXAMPLES)
    within(award.xp, 0, XP_LIMIT, "XP", _EXAMPLES[0])
    within(award.boxes, -BOXES_LIMIT, BOXES_LIMIT, "Boxes", _EXAMPLES[1])
    within(award.ranks, -10, 10, "Ranks", _EXAMPLES[1])
    return award


def ask(scene: Scene, award: AwardStep) -> Prompt | None:
    if min(award.boxes, award.ranks) >= 0:
        return None
    marks = _give([scene.character(key).model_copy(deep=True) for key in award.characters], award).marks
    losses = [
        f"{m.name}: {track_in_words(m.before)} → {track_in_words(m.after)}"
        for m in marks
        if m.after.rank < m.before.rank
    ]
    if not (losses and award.standing):
        return None
    return Prompt(
        award.user,
        f"This lowers {award.standing.label}",
        shortened(losses, 25),
        {"confirm": "Take it away", CANCEL: "Cancel"},
    )


def perform(scene: Scene, award: AwardStep, _answer: str | None) -> list[object]:
    return [_give([scene.character(key) for key in award.characters], award)]


def _give(characters: list[Character], award: AwardStep) -> Awarded:
    result = Awarded(award, [], [])
    for character in characters:
        power = character.power
        earn_xp(character, award.xp)
        if character.power > power:
            result.risen.append(character)
        if award.treasure:
            gain_treasure(character, award.treasure)
        if award.standing:
            result.marks.append(mark_track(character, award.standing, award.boxes, ranks=award.ranks))
    return result
