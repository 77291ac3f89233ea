"""/rest and /treat."""

from discord import app_commands

from bot.cards.character import rest_card
from bot.commands.options import Text
from bot.commands.showing import show_progress
from bot.commands.suggestions import WHO, all_characters, choices_of, own_characters
from bot.gate.entrances import acts
from bot.gate.table import Table
from rules.campaign.calendar import rest_party
from rules.character import rest as resting
from rules.checks.treating import METHODS, declare_treatment
from rules.model.steps import Passage
from rules.play.steps import start
from rules.play.who import any_character, own_character

_METHODS = {name.lower(): name for name in METHODS}


@app_commands.command(description="A night's rest: heal half your Health and clear your conditions")
@app_commands.describe(
    who=WHO, party="Rest everyone and move the game day on (GM)", rough="No food, warmth or peace, so conditions stay"
)
@app_commands.autocomplete(who=own_characters)
@acts
async def rest(table: Table, who: Text | None = None, party: bool = False, rough: bool = False) -> None:
    scene, caller = table.scene, table.caller
    if party or (who is None and caller.is_gm and not scene.active(caller.id)):
        table.require_fight_runner()
        table.record("The party rested")
        table.reply(rest_card(scene, rest_party(scene, rough=rough), new_day=True))
        show_progress(table, start(scene, [Passage(user=caller.id, day=scene.campaign.day)]))
    else:
        sleeper = own_character(scene, caller, who)
        table.record(f"{sleeper.name} rested")
        table.reply(rest_card(scene, [resting.rest(scene, sleeper, rough=rough)], new_day=False))


@app_commands.command(description="Treat an adventurer's wounds; the result is the damage healed")
@app_commands.describe(
    who="The patient; yourself if left out",
    method="Your better of Bind Wounds and Surgery if left out",
    order="Invoke Order: one kept die is a 5",
    healer="Who treats them, if not your active character",
)
@app_commands.choices(method=choices_of(_METHODS))
@app_commands.autocomplete(who=all_characters, healer=own_characters)
@acts
async def treat(
    table: Table, who: Text | None = None, method: str | None = None, order: bool = False, healer: Text | None = None
) -> None:
    scene, caller = table.scene, table.caller
    doctor = own_character(scene, caller, healer)
    patient = doctor if who is None else any_character(scene, caller, who)
    declaration = declare_treatment(scene, caller.id, doctor, patient, _METHODS.get(method or ""), by_gm=caller.is_gm)
    declaration.order = order
    show_progress(table, start(scene, [declaration]))
