"""Taking a user out of a campaign. What is theirs goes, and the table's history stays without their name."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.combat import turns
from rules.model.attack import Attack
from rules.model.campaign import Player
from rules.model.challenge import Nudge
from rules.model.checks import Ask, Declaration
from rules.model.creatures import Character, Draft, Enemy, Guest, Portrait, Summon
from rules.model.fight import Combatant
from rules.model.journal import Entry
from rules.model.record import Record
from rules.model.roll import OpenRoll, Roll
from rules.model.scene import Scene
from rules.model.steps import Action, Cast
from rules.play.reckoning import reckon

NOBODY = 0
SOMEONE = "Someone"
_WORDED = {Roll.kind, Attack.kind, Ask.kind, Action.kind, Nudge.kind}
_WORDS = {"name", "text", "note", "notes", "outcome", "opposition"}
"""The kinds and fields that can quote a creature's name."""


def names_in(records: Iterable[Record], user: int, own: set[int]) -> set[str]:
    """What they and their characters have been called."""
    return {
        each.name
        for each in records
        if (isinstance(each, Character | Guest) and each.id in own)
        or (isinstance(each, Roll) and (each.character in own or (each.roller, each.character) == (user, None)))
    }


def remove_what_is_theirs(scene: Scene, user: int) -> None:
    """The scene must hold the campaign's open questions, calls for tests, drafts and portraits."""
    own = [each for each in scene.everyone() if each.owner == user and isinstance(each, Character | Guest | Summon)]
    # A summons that a GM's enemy called up is the table's.
    own = [each for each in own if not isinstance(each, Summon) or _is_a_players(scene, each)]
    gone = {each.id for each in own}
    for creature in own:
        if place := scene[Combatant].get(creature.id):
            turns.leave(scene, place)
    for key in gone:
        for model in (Character, Guest, Summon, Portrait, Draft, OpenRoll):
            scene[model].remove(key)
    scene[Player].remove(user)
    scene[OpenRoll].remove(user)
    scene.seats.users = [each for each in scene.seats.users if each != user]
    for ask in scene[Ask]:
        ask.checks = {key: check for key, check in ask.checks.items() if key not in gone}
        ask.rolls = {key: roll for key, roll in ask.rolls.items() if key not in gone}
        if not ask.checks or ask.resister in gone:
            scene[Ask].remove(ask.id)
    for action in scene[Action]:
        step = action.steps[-1]
        if isinstance(step, Declaration | Cast) and step.user == user:
            scene[Action].remove(action.id)
    reckon(scene)


def _is_a_players(scene: Scene, summons: Summon) -> bool:
    return not (summons.bond and scene[Enemy].glance(summons.bond.caster))


class Eraser:
    """Rewrites what is left, so that it holds neither their id nor those names."""

    def __init__(self, user: int, names: set[str]) -> None:
        self._user = user
        longest_first = sorted(names - {""}, key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")
        stored = (json.dumps(name, ensure_ascii=False)[1:-1] for name in longest_first)
        self.traces = re.compile("|".join(map(re.escape, (str(user), *stored))))
        """Matches any stored JSON that may need rewriting."""

    def record(self, kind: str, text: str) -> str:
        return json.dumps(self._value(json.loads(text), kind in _WORDED), ensure_ascii=False, separators=(",", ":"))

    def entry(self, entry: Entry) -> Entry:
        """A player's acts lose their words, which may quote anything that they typed. A GM's are the table's story."""
        own = entry.user == self._user
        summary, secret = entry.summary and self.words(entry.summary), entry.secret and self.words(entry.secret)
        if own and not entry.by_gm:
            summary, secret = summary and "Something by a player who has since been erased", None
        moments = [each._replace(text=self.words(each.text)) for each in entry.moments]
        return replace(entry, user=NOBODY if own else entry.user, summary=summary, secret=secret, moments=moments)

    def words(self, text: str) -> str:
        return self._names.sub(SOMEONE, text.replace(str(self._user), str(NOBODY)))

    def _value(self, value: Any, worded: bool, *, quoting: bool = False) -> Any:
        if isinstance(value, dict):
            if value.get("user") == self._user and "label" in value:
                value["label"] = ""
            for mark in value.get("marks", ()) if worded else ():
                mark[0] = self.words(mark[0])
            return {key: self._value(each, worded, quoting=worded and key in _WORDS) for key, each in value.items()}
        if isinstance(value, list):
            return [self._value(each, worded, quoting=quoting) for each in value]
        if isinstance(value, str):
            return self.words(value) if quoting else value.replace(str(self._user), str(NOBODY))
        return NOBODY if value == self._user else value
