"""Taking a user out of a campaign. What is theirs goes, and the table's history stays without their name."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.combat import turns
from rules.model.attack import Attack
from rules.model.campaign import Player
from rules.model.challenge import Challenge, Nudge
from rules.model.checks import Ask, Declaration
from rules.model.creatures import Beast, Character, Creature, Draft, Enemy, Guest, Portrait, Summon
from rules.model.fight import Combatant
from rules.model.journal import Entry
from rules.model.record import Record
from rules.model.roll import OpenRoll, Roll
from rules.model.scene import Caller, Scene
from rules.model.steps import Action, Award, Cast
from rules.play.reckoning import reckon

NOBODY = 0
SOMEONE = "Someone"
_WORDED = {Roll.kind, Attack.kind, Ask.kind, Action.kind, Nudge.kind}
_WORDS = {"name", "label", "text", "note", "notes", "outcome", "opposition"}
"""The kinds and fields that can quote a creature's name."""
_LED_BY_WORDS = ("marks", "modifiers")


class Names:
    """Who has been called what in a campaign, gathered from its records as they are and were."""

    def __init__(self, scene: Scene, user: Caller) -> None:
        self.user = user.id
        self.played: set[str] = set()
        """Their characters' names, and those under which they fought without one."""
        self.personal = {user.name, *scene[Player].of(user.id).macros}
        """What only their own acts quote, and others' amendments and undos of those."""
        book = scene.catalogue
        sections = (book.spells, book.talents, book.items, book.maneuvers, book.abilities, book.monster_talents)
        self.of_rules = {entry.name for section in sections for entry in section.values()}
        self.others = {*self.of_rules}
        others = [each for each in scene.everyone() if not self._plays(each)]
        self._not_theirs, self.in_use = {each.id for each in others}, {each.name for each in others}

    def _plays(self, record: Record) -> bool:
        return isinstance(record, Character | Guest) and record.owner == self.user

    def note(self, record: Record) -> None:
        if isinstance(record, Roll):
            theirs = record.user == self.user and not record.enemy and record.character not in self._not_theirs
            if theirs and record.character is None and record.roller == self.user:
                (self.played if record.battle else self.personal).add(record.name)
            else:
                (self.played if theirs and record.character else self.others).add(record.name)
        elif isinstance(record, Creature | Beast | Challenge):
            theirs = self._plays(record) and record.id not in self._not_theirs
            (self.played if theirs else self.others).update([record.name, *getattr(record, "former_names", ())])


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
        if ask.checks.keys() <= {ask.resister} or ask.resister in gone:
            scene[Ask].remove(ask.id)
    for action in scene[Action]:
        step = action.steps[-1]
        if isinstance(step, Award):
            step.characters = [key for key in step.characters if key not in gone]
        if (isinstance(step, Declaration | Cast) and step.user == user) or (
            isinstance(step, Award) and not step.characters
        ):
            scene[Action].remove(action.id)
    reckon(scene)


def _is_a_players(scene: Scene, summons: Summon) -> bool:
    return not (summons.bond and scene[Enemy].glance(summons.bond.caster))


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"


class Eraser:
    """Rewrites what is left, so that it holds neither their id nor their names."""

    def __init__(self, names: Names) -> None:
        self._user, self._of_rules = names.user, names.of_rules
        played, personal = names.played - names.in_use, names.personal - names.in_use
        # A longer name that holds one of theirs, as Dire Wolf holds Wolf, is matched first and left alone.
        self._spared = {
            name for name in names.others - played - personal if any(each in name for each in played | personal)
        }
        self._anywhere = re.compile(
            rf"(?<!\w)(?:{_any_of(played | self._spared)}|(?:{_any_of(personal)})(?= rolled))(?!\w)"
        )
        self._in_their_own = re.compile(rf"(?<!\w)(?:{_any_of(played | personal | self._spared)})(?!\w)")
        stored = (json.dumps(name, ensure_ascii=False)[1:-1] for name in played | personal)
        self.traces = re.compile(_any_of([str(self._user), *stored]))
        """Matches any stored JSON that may need rewriting."""

    def record(self, kind: str, text: str) -> str:
        body = json.loads(text)
        if body.get("user") == self._user and kind == Roll.kind:
            body["name"] = self._words(body["name"], own=True)
        for effect in (each for each in body.get("effects", ()) if each["name"] not in self._of_rules):
            # Its length is limited.
            effect["name"] = self._words(effect["name"])[:60]
        return json.dumps(self._value(body, kind in _WORDED), ensure_ascii=False, separators=(",", ":"))

    def entry(self, entry: Entry) -> Entry:
        """A player's acts lose their words, which may quote anything that they typed. A GM's are the table's story."""
        own = entry.user == self._user
        summary, secret = (text and self._words(text, own=own) for text in (entry.summary, entry.secret))
        if own and not entry.by_gm:
            summary, secret = summary and "Something by a player who has since been erased", None
        moments = [each._replace(text=self._words(each.text)) for each in entry.moments]
        return replace(entry, user=NOBODY if own else entry.user, summary=summary, secret=secret, moments=moments)

    def _words(self, text: str, *, own: bool = False) -> str:
        names = self._in_their_own if own else self._anywhere
        return names.sub(lambda found: found[0] if found[0] in self._spared else SOMEONE, self._without_id(text))

    def _without_id(self, text: str) -> str:
        return text.replace(str(self._user), str(NOBODY))

    def _value(self, value: Any, worded: bool, *, quoting: bool = False) -> Any:
        if isinstance(value, dict):
            if value.get("user") == self._user and "label" in value:
                value["label"] = ""
            for part in (part for key in _LED_BY_WORDS if worded for part in value.get(key, ())):
                part[0] = self._words(part[0])
            return {key: self._value(each, worded, quoting=worded and key in _WORDS) for key, each in value.items()}
        if isinstance(value, list):
            return [self._value(each, worded, quoting=quoting) for each in value]
        if isinstance(value, str):
            return self._words(value) if quoting else self._without_id(value)
        return NOBODY if value == self._user else value
