"""Game sessions: starting, ending and looking back on them."""

from typing import NamedTuple

from rules.access.audience import Reader, sees_channel_of
from rules.character.advancement import earn_xp
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.challenge import Challenge
from rules.model.creatures import Character
from rules.model.journal import JournalEntry
from rules.model.scene import Scene

SESSION_XP = 10


class Recap(NamedTuple):
    number: int
    days: tuple[int, int]
    fights: list[str]
    ranks: list[str]
    events: list[str]
    rolls: list[int]
    """From the lowest total to the highest."""

    @property
    def extremes(self) -> list[int]:
        return [*self.rolls[-1:], *self.rolls[:-1][:1]]


def _close_session(scene: Scene, seq: int) -> None:
    campaign = scene.campaign
    campaign.recap = campaign.session, campaign.since, seq
    campaign.session, campaign.since, campaign.started = campaign.session + 1, seq + 1, False
    campaign.attendance = {}


def start_session(scene: Scene, seq: int) -> bool:
    """Return whether one was under way, and so has ended with no XP paid."""
    campaign = scene.campaign
    if under_way := campaign.started:
        _close_session(scene, seq - 1)
    for sign in (sign for challenge in scene[Challenge] for sign in challenge.signs):
        sign.session = 0 if sign.session == campaign.session else sign.session
    campaign.since, campaign.started = seq, True
    scene.sightings.add("session")
    return under_way


def attendance(scene: Scene, entries: list[JournalEntry]) -> list[Character]:
    """Return those of the party whose players have acted, as corrected by a GM."""
    users = {entry.user for entry in entries if entry.summary or entry.secret}
    return [
        character
        for character in scene.party()
        if scene.campaign.attendance.get(character.id, character.owner in users)
    ]


def check_under_way(scene: Scene, number: int) -> None:
    if number != scene.campaign.session:
        raise RuleError(f"Game session {number} has ended already.", Hint.RECAP)


def end_session(scene: Scene, number: int, present: list[Character], seq: int) -> list[Character]:
    """Pay each of them, once. Return those whose Power has risen."""
    check_under_way(scene, number)
    powers = [character.power for character in present]
    for character in present:
        earn_xp(character, SESSION_XP)
    _close_session(scene, seq)
    return [character for character, power in zip(present, powers, strict=True) if character.power > power]


def acts_not_undone(entries: list[JournalEntry]) -> list[JournalEntry]:
    undone = {seq for entry in entries for seq in entry.reverses}
    return [entry for entry in entries if entry.seq not in undone and not entry.reverses]


def recap(scene: Scene, reader: Reader, number: int, entries: list[JournalEntry]) -> Recap:
    """It holds only what was said openly, in channels that the reader can see."""
    entries = [entry for entry in acts_not_undone(entries) if entry.summary and sees_channel_of(reader, entry.audience)]
    moments = [moment for entry in entries for moment in entry.moments]
    changes: dict[str, tuple[int, int]] = {}
    for moment in (each for each in moments if each.kind == "rank"):
        changes[moment.text] = changes.get(moment.text, (moment.before, 0))[0], moment.after
    totals = {key: total for entry in entries for key, total in entry.totals.items()}
    days = [entry.day for entry in entries] or [scene.campaign.day]
    return Recap(
        number,
        (min(days), max(days)),
        [f"{m.text}, for {m.after} round{'s' * (m.after != 1)}" for m in moments if m.kind == "fight"],
        [f"{text} {before} → {after}" for text, (before, after) in changes.items() if after > before],
        [moment.text for moment in moments if moment.kind == "event"],
        sorted(totals, key=totals.__getitem__),
    )


def correct_attendance(scene: Scene, listed: list[Character], present: set[int]) -> None:
    """Record a GM's word on which of the listed characters came to this game session."""
    scene.campaign.attendance |= {character.id: character.id in present for character in listed}
