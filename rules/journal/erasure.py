"""Erasing a user from a campaign. Their records are removed, and the table's history stays without their name."""

import re
from typing import Any, assert_never

from rules.checks.called_tests import drop_deleted_characters
from rules.combat import turns
from rules.engine.expiry import expire
from rules.formats.versions.schema import Json
from rules.mentions import Mention, replace_mentions
from rules.model.campaign import HeldCommand, Player, RefusedForm
from rules.model.checks import Ask, Declaration
from rules.model.creatures import Character, Draft, Enemy, Guest, Portrait, Summon
from rules.model.fight import Combatant
from rules.model.journal import JournalEntry
from rules.model.personal import EVERY_ITEM, NOBODY, Path, Personal, personal_fields
from rules.model.roll import OpenRoll
from rules.model.scene import Scene
from rules.model.steps import Action, AwardStep, CastStep

SOMEONE = "Someone"
STILL_IN_PLAY = (Ask, Action, Draft, Portrait, HeldCommand, RefusedForm)
"""The kinds of archived record that must be fetched into the scene before `remove_user_records` runs."""


def remove_user_records(scene: Scene, user: int) -> None:
    """Remove a user's characters, summons, macros, GM's seat and open questions from the scene."""
    theirs = [each for each in scene.everyone() if each.owner == user and isinstance(each, Character | Guest | Summon)]
    # A summons that a GM's enemy called up is the table's.
    theirs = [each for each in theirs if not isinstance(each, Summon) or _belongs_to_a_player(scene, each)]
    removed_ids = {each.id for each in theirs}
    for creature in theirs:
        if combatant := scene[Combatant].get(creature.id):
            turns.leave(scene, combatant)
    for creature_id in removed_ids:
        for model in (Character, Guest, Summon, Portrait, Draft, OpenRoll):
            scene[model].remove(creature_id)
    scene[Player].remove(user)
    scene[OpenRoll].remove(user)
    _remove_what_was_typed(scene)
    scene.seats.users = [each for each in scene.seats.users if each != user]
    for ask in scene[Ask]:
        drop_deleted_characters(scene, ask)
    for action in scene[Action]:
        step = action.steps[-1]
        if isinstance(step, AwardStep):
            step.characters = [creature_id for creature_id in step.characters if creature_id not in removed_ids]
        if (isinstance(step, Declaration | CastStep) and step.user == user) or (
            isinstance(step, AwardStep) and not step.characters
        ):
            scene[Action].remove(action.id)
    expire(scene)


def _remove_what_was_typed(scene: Scene) -> None:
    """Remove everyone's held commands and refused forms, since any of them can name the user."""
    for model in (HeldCommand, RefusedForm):
        for record in scene[model]:
            scene[model].remove(record.id)


def _belongs_to_a_player(scene: Scene, summons: Summon) -> bool:
    """Return whether a summons is a player's, and was not called up by an enemy."""
    return not (summons.bond and scene[Enemy].read_or_none(summons.bond.caster))


class Eraser:
    """Takes a user's id, and the mentions of them and of their characters, out of stored documents.

    It finds those by the types of the models' fields, so words that merely spell one of their names are left alone.
    """

    def __init__(self, scene: Scene, user: int) -> None:
        self._user = user
        self._owners = {character.id: character.owner for character in scene[Character].read_all()}
        their_characters = (f" {key} " for key, owner in self._owners.items() if owner == user)
        self._numbers = re.compile("|".join([str(user), *their_characters]))

    def may_concern(self, text: str) -> bool:
        """Return False for a stored document that has none of the user's ids, and so need not be parsed."""
        return self._numbers.search(text) is not None

    def erase_from_record(self, model: type, document: Json) -> None:
        """Erase the user from a stored document of that model, in place."""
        for path, how in personal_fields(model):
            self._erase_at(document, path, how)

    def erase_from_entry(self, entry: Json) -> None:
        """Erase the user from a stored journal entry, in place.

        What they did as a player loses its words, which may quote anything that they typed. What they did as a GM is
        the table's story, and keeps them.
        """
        if entry["user"] == self._user and not entry["by_gm"]:
            if entry["summary"]:
                entry["summary"] = "Something by a player who has since been erased"
            entry["secret"] = None
        self.erase_from_record(JournalEntry, entry)

    def _erase_at(self, holder: Any, path: Path, how: Personal) -> None:
        """Follow a path down from a dict or list, and erase the user from each value that it leads to."""
        for key in _keys_in(holder, path[0]):
            if len(path) > 1:
                self._erase_at(holder[key], path[1:], how)
            else:
                self._erase_value(holder, key, how)

    def _erase_value(self, holder: Any, key: str | int, how: Personal) -> None:
        match how:
            case Personal.USER_ID:
                if holder[key] == self._user:
                    holder[key] = NOBODY
            case Personal.TYPED_BY_USER:
                if holder["user"] == self._user:
                    holder[key] = ""
            case Personal.MENTIONS:
                if holder[key]:
                    holder[key] = replace_mentions(holder[key], self._without_them)
            case _:
                assert_never(how)

    def _without_them(self, mention: Mention) -> Mention | str:
        """Return "Someone" for a mention of the user or their character, and any other mention without their id.

        A character who has changed hands belongs to their present player.
        """
        owner = self._owners.get(mention.character, mention.user)
        if owner == self._user:
            return SOMEONE
        return mention._replace(user=owner) if mention.user == self._user else mention


def _keys_in(holder: Any, step: str | int) -> list[Any]:
    """Return the keys of a dict, or the indexes of a list, that one step of a path stands for.

    There may be none, since a path can lead through a member of a union that the document does not hold.
    """
    if isinstance(holder, dict):
        return [key for key in holder if step in (key, EVERY_ITEM)]
    if isinstance(holder, list):
        return [position for position in range(len(holder)) if step in (position, EVERY_ITEM)]
    return []
