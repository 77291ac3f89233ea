"""Who may learn of an act or a roll. History, undo, recaps, statistics and exports all ask here."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rules.model.campaign import HeldCommand, RefusedForm
from rules.model.checks import Declaration
from rules.model.journal import Audience, JournalEntry
from rules.model.personal import NOBODY
from rules.model.roll import Roll
from rules.model.scene import Caller, Scene
from rules.model.steps import Action


class Reader(NamedTuple):
    """Someone who is looking back on the game, or everyone who would see a public card."""

    user: int | None
    """The reader's id, or None if the reader is everyone in the channel."""
    is_gm: bool
    channel: int
    """The channel in which they are reading."""
    can_see: Callable[[int], bool | None]
    """Returns whether they can read a channel, or None if that channel is gone."""


def knows_secrets(is_gm: bool, audience: Audience) -> bool:
    """Return whether someone may read an act's secrets: a GM may, unless the act is from before the first GM."""
    return is_gm and not audience.before_first_gm


def sees_channel_of(reader: Reader, audience: Audience) -> bool:
    """Return whether the reader may know what was said openly where an act was made."""
    if audience.channel in (0, reader.channel) or knows_secrets(reader.is_gm, audience):
        return True
    if not audience.seen_from:
        return False
    visible = reader.can_see(audience.seen_from)
    return audience.open_to_all if visible is None else visible


def reads_secret(reader: Reader, entry: JournalEntry) -> bool:
    """Return whether the reader may know an act's secret part, as its maker or as a GM.

    What a user did as GM stays with the seat when they leave it.
    """
    is_own = entry.user == reader.user and (reader.is_gm or not entry.by_gm)
    return is_own or knows_secrets(reader.is_gm, entry.audience)


def summary_for(reader: Reader, entry: JournalEntry) -> str | None:
    """Return the summary of an act with as much as the reader may know, or None if that is nothing."""
    if reads_secret(reader, entry):
        return entry.secret or entry.summary
    return entry.summary if sees_channel_of(reader, entry.audience) else None


def sees_roll(scene: Scene, caller: Caller, roll: Roll) -> bool:
    """Return whether the caller may look at the dice of a roll whose card is in front of them."""
    if not roll.secret:
        return True
    if roll.enemy:
        return caller.is_gm or (roll.user == caller.id and not scene.seats.ever_filled)
    return roll.user == caller.id or knows_secrets(caller.is_gm, roll.audience)


def keep_as_secret_as(scene: Scene, audience: Audience) -> None:
    """Keep the present act from the GMs if the earlier act whose secret it quotes is kept from them."""
    if audience.before_first_gm:
        scene.audience = scene.audience._replace(before_first_gm=True)


def redact_for_export(reader: Reader, entry: JournalEntry) -> JournalEntry:
    """Return a journal entry without what the GM who exports it may not know."""
    if reads_secret(reader, entry):
        return entry
    if sees_channel_of(reader, entry.audience):
        return replace(entry, secret=None, dice={} if entry.secret else entry.dice)
    return replace(entry, user=NOBODY, summary=None, secret=None, dice={}, moments=[], totals={})


def may_export(reader: Reader, kind: str, text: str) -> bool:
    """Return whether a stored record belongs in a GM's export."""
    if kind == Roll.kind:
        roll = Roll.model_validate_json(text)
        if roll.user == reader.user or roll.enemy or not roll.audience.before_first_gm:
            return True
        # Others' cards and fights still need the open rolls that they stand on.
        return not roll.secret and bool(
            roll.attack or roll.ask or roll.battle or sees_channel_of(reader, roll.audience)
        )
    if kind == Action.kind:
        step = Action.model_validate_json(text).steps[-1]
        return not (isinstance(step, Declaration) and step.secret and step.user != reader.user)
    return kind not in (HeldCommand.kind, RefusedForm.kind)
