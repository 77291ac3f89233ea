"""Fits a refusal's suggestions to whoever reads it: their rights, their channel, and who is at their table."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.gate.table import Table
from bot.gate.visibility import caller_can_read
from bot.ui.hints import example_text, is_for_gms
from bot.ui.notices import refusal_card
from bot.ui.parts import Card
from bot.ui.text import code
from rules.access.actors import characters_in_play
from rules.access.permissions import runs_fights
from rules.errors import InFightError, RuleError
from rules.hints import Example, Hint
from rules.model.creatures import BestiaryEntry, Character, Enemy
from rules.model.fight import Fight
from rules.names import unused_names

_MAKING = (Hint.NEW_CHARACTER, Hint.RANDOM_CHARACTER)


def refusal_for(table: Table, error: RuleError) -> Card:
    """Return the card of a refusal, with only such suggestions as work for the caller."""
    if not isinstance(error, InFightError) or error.channel == table.channel:
        return refusal_card(str(error), *_advice(table, error.examples))
    if caller_can_read(table.interaction, error.channel):
        return refusal_card(
            str(error), f"That fight is in <#{error.channel}>.", *_advice(table, error.examples, " there")
        )
    if table.caller.is_gm:
        return refusal_card(f"{error.name} is busy where you cannot read.", *_advice(table, [Hint.END_ALL_FIGHTS]))
    return refusal_card(f"{error.name} is not free to do that just now. Ask a GM.")


def _advice(table: Table, examples: Sequence[Example], where: str = "") -> Iterator[str]:
    """Yield a line of what the caller can try, and one of what they need a GM for."""
    if not examples:
        return
    names = _real_names(table)
    texts = dict.fromkeys(example_text(example, names) for example in _about_own_characters(table, examples))
    offered = [text for text in texts if _is_offered_here(table, text)]
    # Where there has never been a GM, a GM's command offers the seat.
    needing_a_seat = [text for text in offered if is_for_gms(text, manages_server=table.manages_server)]
    gms_only = [] if runs_fights(table.scene, table.caller) else needing_a_seat
    own = [text for text in offered if text not in gms_only]
    for lead, commands in (("Try", own), ("Ask a GM for", gms_only)):
        if commands:
            yield f"{lead} {' or '.join(map(code, commands))}{where}"


def _about_own_characters(table: Table, examples: Sequence[Example]) -> Iterator[Example]:
    """Yield the examples, but have a caller who has an adventurer to spare play that one rather than make another."""
    scene, user = table.scene, table.caller.id
    everyone = scene[Character].read_all()
    living = [] if scene.active(user) else [each for each in everyone if each.owner == user and not each.dead]
    spare = max(living, key=lambda each: (not each.retired, each.id), default=None)
    for example in examples:
        if spare and example in _MAKING:
            yield Hint.SWITCH_TO_NAMED.with_values(spare.name)
            if not spare.retired:
                continue
        if example is Hint.NEW_CHARACTER:
            yield Hint.NEW_NAMED_CHARACTER.with_values(*unused_names("Mara", (each.name for each in everyone)))
        else:
            yield example


def _is_offered_here(table: Table, text: str) -> bool:
    """Return False for a server's command in a campaign of the caller's own."""
    if not (table.personal and text.startswith("/")):
        return True
    client: Any = table.interaction.client
    command = client.tree.get_command(text[1:].partition(" ")[0])
    return bool(command and command.allowed_contexts.dm_channel)


def _real_names(table: Table) -> dict[str, str]:
    """Return, for each made-up name in the hints, someone or something of that sort which the caller knows of."""
    scene, caller = table.scene, table.caller
    adventurers = characters_in_play(scene, caller)
    fighting = (scene.read(each.id) for each in scene.combatants(scene[Fight].get_or_create(table.channel)))
    names = dict(zip(("Ogre", "Wolf"), (each.name for each in fighting if isinstance(each, Enemy)), strict=False))
    names |= zip(("Mara", "Bram"), (each.name for each in adventurers), strict=False)
    for adventurer in adventurers[:1]:
        for item in adventurer.gear[:1]:
            names["Tent"] = item.name
        if weapon := next((item for item in adventurer.gear if item.weapon), None):
            names["Longsword"] = weapon.name
        if spell := next(filter(None, map(scene.catalogue.spells.get, adventurer.spells)), None):
            names["Fireball"] = spell.name
    if runs_fights(scene, caller):
        names |= zip(("Bandit",), (each.name for each in scene[BestiaryEntry].read_all()), strict=False)
    return names
