"""The list of slash commands. Importing it also registers every subcommand and tap handler."""

from typing import Any

from discord import app_commands

from bot.features.campaign import (
    campaign,
    export_and_delete,  # noqa: F401 - adds to /campaign
    history,
    privacy,
    seats,  # noqa: F401 - adds to /campaign
    server_campaigns,  # noqa: F401 - adds to /campaign
    session,
    undo,
)
from bot.features.challenges import (
    assets,  # noqa: F401 - handles taps
    challenge,
    generate,
    record_sheet,  # noqa: F401 - handles taps
    sign,
)
from bot.features.characters import (
    advance,
    award,
    character,
    character_edits,  # noqa: F401 - adds to /character
    character_files,  # noqa: F401 - adds to /character
    condition,
    damage_and_heal,
    paste,  # noqa: F401 - adds to /character
    rest_and_treat,
    sheet,
)
from bot.features.fights import (
    attack,
    battle,
    effect,
    enemies,  # noqa: F401 - adds to /fight
    fight,
    maneuver,
)
from bot.features.gear import buy_and_find, gear
from bot.features.homebrew import homebrew
from bot.features.magic import cast_and_use, spells
from bot.features.morashtar import morashtar
from bot.features.reference import lookup, manual
from bot.features.rolling import ask, macro, odds, roll

Command = app_commands.Command[Any, ..., Any] | app_commands.Group

ANYWHERE: list[Command] = [
    *(roll.roll, odds.odds, macro.macro, lookup.reference, manual.manual, privacy.privacy),
    *(undo.undo, history.history, odds.stats, morashtar.morashtar),
    *(character.character, sheet.sheet, advance.advance, award.award, gear.gear, buy_and_find.buy, buy_and_find.find),
    *(
        condition.condition,
        effect.effect,
        damage_and_heal.damage,
        damage_and_heal.heal,
        rest_and_treat.rest,
        rest_and_treat.treat,
    ),
    *(cast_and_use.cast, cast_and_use.use, spells.spells, homebrew.homebrew),
]
"""The commands that also work in DMs and as a user app, on a campaign of that user's own."""

IN_SERVERS: list[Command] = [
    *(battle.battle, fight.fight, fight.away, attack.attack, maneuver.maneuver),
    *(ask.ask, generate.generate),
    *(sign.sign, challenge.challenge, campaign.campaign, session.session, session.downtime, session.pause),
]
