"""One file for each family of commands: read the options, call the rules, hand over a card."""

from typing import Any

from discord import app_commands

from bot.commands import (
    abilities,
    advance,
    ask,
    assets,  # noqa: F401 - handles taps
    attack,
    award,
    battle,
    campaign,
    campaign_copies,  # noqa: F401 - adds to /campaign
    campaign_keeping,  # noqa: F401 - adds to /campaign
    challenge,
    character,
    character_edits,  # noqa: F401 - adds to /character
    character_files,  # noqa: F401 - adds to /character
    condition,
    effect,
    enemies,  # noqa: F401 - adds to /fight
    fight,
    gear,
    generate,
    history,
    homebrew,
    macro,
    maneuver,
    manual,
    morashtar,
    odds,
    privacy,
    record_sheet,  # noqa: F401 - handles taps
    recovery,
    reference,
    roll,
    seats,  # noqa: F401 - adds to /campaign
    session,
    sheet,
    sign,
    spells,
    town,
    undo,
    wounds,
)

Command = app_commands.Command[Any, ..., Any] | app_commands.Group

ANYWHERE: list[Command] = [
    *(roll.roll, odds.odds, macro.macro, reference.reference, manual.manual, privacy.privacy),
    *(undo.undo, history.history, odds.stats, morashtar.morashtar),
    *(character.character, sheet.sheet, advance.advance, award.award, gear.gear, town.buy, town.find),
    *(condition.condition, effect.effect, wounds.damage, wounds.heal, recovery.rest, recovery.treat),
    *(abilities.cast, abilities.use, spells.spells, homebrew.homebrew),
]
"""These also work in DMs and as a user app, on a campaign of that user's own."""

IN_SERVERS: list[Command] = [
    *(battle.battle, fight.fight, fight.away, attack.attack, maneuver.maneuver),
    *(ask.ask, generate.generate),
    *(sign.sign, challenge.challenge, campaign.campaign, session.session, session.downtime, session.pause),
]
