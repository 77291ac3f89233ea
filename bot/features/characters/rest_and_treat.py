"""/rest and /treat."""

from typing import Annotated

from discord import app_commands

from bot.features.characters.character_cards import rest_card
from bot.features.shared.options import Text
from bot.features.shared.replies import close_question, show_progress
from bot.features.shared.suggestions import WHO_OR_ASK, choices_of, suggest_own_characters
from bot.gate.routing import acts, on_tap, suggests
from bot.gate.table import Table
from bot.ui.parts import Choice, Tap
from bot.ui.pickers import which_card
from rules.access.actors import (
    characters_in_play,
    controlled_character,
    controlled_characters,
    creatures_here,
    find_controlled_character,
)
from rules.campaign.calendar import rest_party
from rules.character import rest as resting
from rules.checks.treating import METHODS, Patient, as_patient, declare_treatment
from rules.engine.runner import start
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.creatures import Character, Creature, Monster
from rules.model.steps import DowntimeStep
from rules.modifiers.sources import is_foe
from rules.names import pick

_METHODS = {name.lower(): name for name in METHODS}
_WHOLE_PARTY = 0


@app_commands.command(description="A night's rest: heal half your Health and clear your conditions")
@app_commands.describe(
    who=WHO_OR_ASK,
    party="Rest everyone and move the game day on (GM)",
    rough="No food, warmth or peace, so conditions stay",
)
@app_commands.autocomplete(who=suggest_own_characters)
@acts
async def rest(table: Table, who: Text | None = None, party: bool = False, rough: bool = False) -> None:
    scene, caller = table.scene, table.caller
    if party:
        _rest_party(table, rough=rough)
    elif who is None and (choices := _sleepers_to_choose_from(table)):
        args = (scene.campaign.day, int(rough))
        table.reply(which_card("Who rests?", Tap.REST, args, choices, f"/rest who:{choices[-1].label}"))
    elif who is None and caller.is_gm and not scene.active(caller.id):
        _rest_party(table, rough=rough)
    else:
        _rest_one(table, find_controlled_character(scene, caller, who), rough=rough)


def _sleepers_to_choose_from(table: Table) -> list[Choice]:
    """Return whom the caller could mean, or nothing if that can only be their own active character."""
    scene, caller = table.scene, table.caller
    active = scene.active(caller.id)
    choices = [Choice(each.name, each.id) for each in controlled_characters(scene, caller)]
    if not choices or (active and len(choices) == 1):
        return []
    return [Choice("The whole party, until the next day", _WHOLE_PARTY), *choices] if caller.is_gm else choices


@on_tap(Tap.REST)
async def choose_sleeper(table: Table, day: int, rough: int, character_id: int) -> None:
    if day != table.scene.campaign.day:
        raise RuleError("The game day has changed since that was asked.", "/rest")
    close_question(table)
    if character_id == _WHOLE_PARTY:
        _rest_party(table, rough=bool(rough))
    else:
        _rest_one(table, controlled_character(table.scene, table.caller, character_id), rough=bool(rough))


def _rest_party(table: Table, *, rough: bool) -> None:
    scene, caller = table.scene, table.caller
    table.require_fight_runner()
    table.record("The party rested")
    rested_before = [each.name for each in scene.party() if resting.has_rested(scene, each)]
    table.reply(rest_card(scene, rest_party(scene, rough=rough), new_day=True, rested_before=rested_before))
    show_progress(table, start(scene, [DowntimeStep(user=caller.id, day=scene.campaign.day)]))


def _rest_one(table: Table, sleeper: Character, *, rough: bool) -> None:
    scene = table.scene
    table.record(f"{sleeper.mention} rested")
    table.reply(rest_card(scene, [resting.rest(scene, sleeper, rough=rough)], new_day=False))


@app_commands.command(description="Treat a person's or an animal's wounds; the result is the damage healed")
@app_commands.describe(
    who="The patient; you are asked if several are hurt",
    method="Your better of Bind Wounds and Surgery if left out",
    order="Invoke Order: one kept die is a 5",
    healer="Who treats them, if not your active character",
)
@app_commands.choices(method=choices_of(_METHODS))
@app_commands.autocomplete(
    who=suggests(lambda table: (each.name for each in _friends_here(table))), healer=suggest_own_characters
)
@acts
async def treat(
    table: Table, who: Text | None = None, method: str | None = None, order: bool = False, healer: Text | None = None
) -> None:
    scene, caller = table.scene, table.caller
    doctor = find_controlled_character(scene, caller, healer)
    if who is not None:
        _treat(
            table,
            doctor,
            _patient(table, pick(who, creatures_here(scene, table.channel), "patient", Hint.LIST_CHARACTERS).id),
            method,
            order=order,
        )
        return
    match [each for each in _friends_here(table) if each.damage]:
        case []:
            raise RuleError("Everyone is unhurt.", "/sheet")
        case [only]:
            _treat(table, doctor, _patient(table, only.id), method, order=order)
        case several:
            choices = [Choice(each.name, each.id) for each in several]
            args = (doctor.id, method or "", int(order))
            example = f"/treat who:{several[0].name}"
            table.reply(which_card(f"Whom does {doctor.name} treat?", Tap.TREAT, args, choices, example))


@on_tap(Tap.TREAT)
async def choose_patient(
    table: Table, healer: int, method: Annotated[str, ("", *_METHODS)], order: int, patient: int
) -> None:
    doctor = controlled_character(table.scene, table.caller, healer)
    close_question(table)
    _treat(table, doctor, _patient(table, patient), method, order=bool(order))


def _friends_here(table: Table) -> list[Creature]:
    """Return the characters in play, then the summons and allies that this channel can see."""
    monsters = (each for each in creatures_here(table.scene, table.channel) if isinstance(each, Monster))
    allies = (each for each in monsters if not is_foe(table.scene, each.id))
    return [*characters_in_play(table.scene, table.caller), *allies]


def _patient(table: Table, creature_id: int) -> Patient:
    return as_patient(table.scene.creature(creature_id))


def _treat(table: Table, doctor: Character, patient: Patient, method: str | None, *, order: bool) -> None:
    scene, caller = table.scene, table.caller
    declaration = declare_treatment(scene, caller.id, doctor, patient, _METHODS.get(method or ""), by_gm=caller.is_gm)
    declaration.order = order
    show_progress(table, start(scene, [declaration]))
