"""Working out what an act was about, so that its journal entry can be found by character, fight or channel."""

from collections import Counter

from rules.model.attack import Attack
from rules.model.creatures import Character
from rules.model.fight import Combatant
from rules.model.journal import Change, JournalEntry
from rules.model.roll import Roll
from rules.model.scene import Caller, Scene

FIGHT_END = "@end"
"""The tag of the act that ended a fight."""
FIGHT_TAG = "@f"


def character_tag(character_id: int) -> str:
    """Return the tag of the journal entries that involve a character."""
    return f"@c{character_id}"


def fight_tag(channel: int) -> str:
    """Return the tag of the journal entries made during a fight in that channel."""
    return f"{FIGHT_TAG}{channel}"


def tags_of(scene: Scene, changes: list[Change], channel: int) -> list[str]:
    """Return the tags for an act's journal entry: the characters involved, and any fight in its channel."""
    involved: set[int | None] = set()
    for kind, key, _, _ in changes:
        if kind in (Character.kind, Combatant.kind):
            involved.add(key)
        elif kind == Roll.kind and (roll := scene[Roll].get(key)):
            involved.add(roll.character)
        elif kind == Attack.kind and (attack := scene[Attack].get(key)):
            involved.update(
                who for strike in attack.strikes for who in (strike.attacker, *(aim.target for aim in strike.aims))
            )
    tags = [character_tag(key) for key in sorted(filter(None, involved)) if scene[Character].read_or_none(key)]
    ended = any(moment.kind == "fight" for moment in scene.moments)
    if ended or any(combatant.fight == channel for combatant in scene[Combatant].read_all()):
        tags.append(fight_tag(channel))
    if ended:
        tags.append(FIGHT_END)
    return tags


def public_totals(scene: Scene, caller: Caller, changes: list[Change]) -> dict[int, int]:
    """Return the totals of the tests that an act made or amended, by roll id.

    Secret rolls are left out, and so are a GM's rolls that are not for a character.
    """
    rolls = (scene[Roll].get(change.id) for change in changes if change.kind == Roll.kind)
    return {
        roll.id: roll.throws[0].total
        for roll in rolls
        if roll and roll.throws and not roll.secret and (roll.character or not caller.is_gm)
    }


def main_channels(acts: list[JournalEntry], default: int) -> list[int]:
    """Return the channel with the most of these acts, then any other that has at least a fifth of them.

    If players made any of the acts, only theirs are counted. An act with no channel counts for `default`.
    """
    counted = [entry for entry in acts if not entry.by_gm] or acts
    ranked = Counter(entry.channel or default for entry in counted).most_common()
    return [channel for place, (channel, number) in enumerate(ranked) if place == 0 or 5 * number >= len(counted)]
