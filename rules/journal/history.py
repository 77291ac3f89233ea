"""What the journal's entries are about."""

from collections import Counter

from rules.model.attack import Attack
from rules.model.creatures import Character
from rules.model.fight import Combatant
from rules.model.journal import Change, JournalEntry
from rules.model.roll import Roll
from rules.model.scene import Caller, Scene

FIGHT_END = "@end"
FIGHT_TAG = "@f"


def character_tag(key: int) -> str:
    return f"@c{key}"


def fight_tag(channel: int) -> str:
    return f"{FIGHT_TAG}{channel}"


def tags_of(scene: Scene, changes: list[Change], channel: int) -> list[str]:
    involved: set[int | None] = set()
    for kind, key, _, _ in changes:
        if kind in (Character.kind, Combatant.kind):
            involved.add(key)
        elif kind == Roll.kind and (roll := scene[Roll].get(key)):
            involved.add(roll.character)
        elif kind == Attack.kind and (attack := scene[Attack].get(key)):
            involved.update(
                who for each in attack.strikes for who in (each.attacker, *(aim.target for aim in each.aims))
            )
    tags = [character_tag(key) for key in sorted(filter(None, involved)) if scene[Character].read_or_none(key)]
    ended = any(moment.kind == "fight" for moment in scene.moments)
    if ended or any(each.fight == channel for each in scene[Combatant].read_all()):
        tags.append(fight_tag(channel))
    return tags + [FIGHT_END] * ended


def public_totals(scene: Scene, caller: Caller, changes: list[Change]) -> dict[int, int]:
    rolls = (scene[Roll].get(change.id) for change in changes if change.kind == Roll.kind)
    return {
        roll.id: roll.throws[0].total
        for roll in rolls
        if roll and roll.throws and not roll.secret and (roll.character or not caller.is_gm)
    }


def main_channels(acts: list[JournalEntry], default: int) -> list[int]:
    """Return the channel with the most of these acts, and any other with a fifth of them. Players' acts come first."""
    counted = [entry for entry in acts if not entry.by_gm] or acts
    ranked = Counter(entry.channel or default for entry in counted).most_common()
    return [channel for place, (channel, number) in enumerate(ranked) if not place or 5 * number >= len(counted)]
