"""A GM's awards, as a step: losing a rank is previewed first."""

from rules.character.advancement import XP_LIMIT, earn_xp
from rules.character.tracks import mark_track, track_in_words
from rules.character.treasure import gain_treasure
from rules.engine.results import Awarded, Results
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.lists import shortened
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.model.steps import CANCEL, AwardStep, Prompt

BOXES_LIMIT = 100


def check_award(award: AwardStep) -> AwardStep:
    """Return the award unchanged, or refuse one that is empty or out of range."""
    if not award.characters:
        raise RuleError("Nobody here has an active character.", Hint.NEW_CHARACTER)
    if bool(award.standing) != bool(award.boxes or award.ranks):
        raise RuleError("Boxes and ranks go with a track: give both.", Hint.AWARD_BOXES)
    if not (award.xp or award.treasure or award.standing):
        raise RuleError("Say what to award.", Hint.AWARD_XP, Hint.AWARD_BOXES)
    within(award.xp, 0, XP_LIMIT, "XP", Hint.AWARD_XP)
    within(award.boxes, -BOXES_LIMIT, BOXES_LIMIT, "Boxes", Hint.AWARD_BOXES)
    within(award.ranks, -10, 10, "Ranks", Hint.AWARD_BOXES)
    return award


def ask(scene: Scene, award: AwardStep) -> Prompt | None:
    """Ask the GM to confirm an award that would lower someone's rank."""
    if min(award.boxes, award.ranks) >= 0:
        return None
    changes = _give(
        [scene.character(character_id).model_copy(deep=True) for character_id in award.characters], award
    ).track_changes
    losses = [
        f"{change.name}: {track_in_words(change.before)} → {track_in_words(change.after)}"
        for change in changes
        if change.after.rank < change.before.rank
    ]
    if not (losses and award.standing):
        return None
    return Prompt(
        award.user,
        f"This lowers {award.standing.label}",
        shortened(losses, 25),
        {"confirm": "Take it away", CANCEL: "Cancel"},
    )


def perform(scene: Scene, award: AwardStep) -> Results:
    """Give the award to each of its characters."""
    return [_give([scene.character(character_id) for character_id in award.characters], award)]


def _give(characters: list[Character], award: AwardStep) -> Awarded:
    awarded = Awarded(award, [], [])
    for character in characters:
        power = character.power
        earn_xp(character, award.xp)
        if character.power > power:
            awarded.risen.append(character)
        if award.treasure:
            gain_treasure(character, award.treasure)
        if award.standing:
            awarded.track_changes.append(mark_track(character, award.standing, award.boxes, ranks=award.ranks))
    return awarded
