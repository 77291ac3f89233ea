"""Game sessions: starting, ending and looking back on them."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from rules.access.audience import Reader, sees_channel_of
from rules.character.advancement import earn_xp
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.challenge import Challenge
from rules.model.creatures import Character
from rules.model.journal import JournalEntry
from rules.model.scene import Scene
from rules.plurals import counted

SESSION_XP = 10
BREAK_SECONDS = 4 * 3600
"""A pause of this length or more separates one evening of play from the next."""


class Recap(NamedTuple):
    """The summary of one game session."""

    number: int
    days: tuple[int, int]
    """Its first and last game day."""
    fights: list[str]
    ranks: list[str]
    events: list[str]
    rolls: list[int]
    """The ids of its public rolls, from the lowest total to the highest."""

    @property
    def extremes(self) -> list[int]:
        """The ids of the best roll and the worst, as far as there are that many."""
        return [*self.rolls[-1:], *self.rolls[:-1][:1]]


def _close_session(scene: Scene, seq: int) -> None:
    """End the present game session with the journal entry numbered `seq`, and move on to the next session."""
    campaign = scene.campaign
    campaign.recap = campaign.session, campaign.since, seq
    campaign.session, campaign.since, campaign.started = campaign.session + 1, seq + 1, False
    campaign.attendance = {}


def evening_began(acts: Iterable[tuple[float, JournalEntry]], now: float) -> int | None:
    """Return the number of this evening's first act, or None if nobody has played yet.

    `acts` come newest first, each with its time. All times are in seconds.
    """
    first = None
    for at, entry in acts:
        if now - at >= BREAK_SECONDS:
            break
        now, first = at, entry.seq
    return first


def start_session(scene: Scene, seq: int, play_began: int | None = None) -> bool:
    """Start a game session with the journal entry numbered `seq`, or late, with the entry at which `play_began`.

    Return whether another was still under way, and so has ended with no XP paid.
    """
    campaign = scene.campaign
    if under_way := campaign.started:
        _close_session(scene, seq - 1)
    campaign.since, campaign.started = max(campaign.since, play_began or seq), True
    for sign in (sign for challenge in scene[Challenge] for sign in challenge.signs):
        if sign.session == campaign.session and sign.seq < campaign.since:
            sign.session = 0
    scene.sightings.add("session")
    return under_way


def has_begun(scene: Scene, present: list[Character], seconds_since_last: float | None) -> bool:
    """Return whether there is a game session to end.

    One that no GM has started counts once its players have acted, but not in the evening in which the last was paid.
    """
    if scene.campaign.started or not scene.campaign.recap:
        return True
    return bool(present) and (seconds_since_last is None or seconds_since_last >= BREAK_SECONDS)


def attendance(scene: Scene, entries: list[JournalEntry]) -> list[Character]:
    """Return the party's characters whose players acted in these journal entries, as corrected by a GM."""
    users = {entry.user for entry in entries if entry.summary or entry.secret}
    return [
        character
        for character in scene.party()
        if scene.campaign.attendance.get(character.id, character.owner in users)
    ]


def check_under_way(scene: Scene, number: int) -> None:
    """Refuse if the game session with that number is not the present one."""
    if number != scene.campaign.session:
        raise RuleError(f"Game session {number} has ended already.", Hint.RECAP)


def end_session(scene: Scene, number: int, present: list[Character], seq: int) -> list[Character]:
    """End a game session and pay its XP to the characters who were present. Return those whose Power has risen."""
    check_under_way(scene, number)
    powers = [character.power for character in present]
    for character in present:
        earn_xp(character, SESSION_XP)
    _close_session(scene, seq)
    return [character for character, power in zip(present, powers, strict=True) if character.power > power]


def acts_not_undone(entries: list[JournalEntry]) -> list[JournalEntry]:
    """Return the journal entries that have not been undone, leaving out the undos themselves."""
    undone = {seq for entry in entries for seq in entry.reverses}
    return [entry for entry in entries if entry.seq not in undone and not entry.reverses]


def recap(scene: Scene, reader: Reader, number: int, entries: list[JournalEntry]) -> Recap:
    """Summarize a game session from its journal entries, using only what was said openly where the reader can see."""
    entries = [entry for entry in acts_not_undone(entries) if entry.summary and sees_channel_of(reader, entry.audience)]
    fights, events = [], []
    rank_changes: dict[str, tuple[int, int]] = {}
    for moment in (moment for entry in entries for moment in entry.moments):
        match moment.kind:
            case "fight":
                fights.append(f"{moment.text}, for {counted(moment.after, 'round')}")
            case "rank":
                first_rank = rank_changes[moment.text][0] if moment.text in rank_changes else moment.before
                rank_changes[moment.text] = first_rank, moment.after
            case "event":
                events.append(moment.text)
            case _:
                assert_never(moment.kind)
    totals = {roll_id: total for entry in entries for roll_id, total in entry.totals.items()}
    days = [entry.day for entry in entries] or [scene.campaign.day]
    return Recap(
        number=number,
        days=(min(days), max(days)),
        fights=fights,
        ranks=[f"{text} {before} → {after}" for text, (before, after) in rank_changes.items() if after > before],
        events=events,
        rolls=sorted(totals, key=totals.__getitem__),
    )


def correct_attendance(scene: Scene, listed: list[Character], present: set[int]) -> None:
    """Record a GM's word on which of the listed characters came to this game session."""
    scene.campaign.attendance |= {character.id: character.id in present for character in listed}
