"""Turning a typed question about odds, or a GM's call for a test, into forecasts."""

import re
from typing import NamedTuple

from rules.access.actors import creatures_here, find_controlled_creature
from rules.access.permissions import knows_numbers
from rules.campaign.macros import macros_of, read_roll
from rules.checks.called_tests import declaration_for, matchup_of, total_to_win, usual_defense
from rules.checks.pools import read_check
from rules.checks.rolling import declare_test, final_tn
from rules.combat.creature_checks import pool_for
from rules.dice.notation import RollRequest
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.checks import Ask, Check
from rules.model.creatures import Character, Creature, Enemy, Summon
from rules.model.scene import Caller, Scene
from rules.model.traits import Contest
from rules.names import fold, pick
from rules.odds.check_odds import (
    Chances,
    Forecast,
    forecast_declared,
    forecast_sheet_pool,
    forecast_typed,
    split_opposed,
)

_EXAMPLE = Hint.ODDS_OPPOSED


class OddsQuestion(NamedTuple):
    """A roll whose odds were asked for, with the TN or the rival's roll that it has to beat, if any."""

    own: Forecast
    tn: int | None = None
    rival: Forecast | None = None
    hidden: bool = False
    """The odds rest on an enemy's numbers."""


class OddsRow(NamedTuple):
    """One character's odds in a called test."""

    name: str
    forecast: Forecast
    chances: Chances | None
    """None where there is nothing to beat."""


def read_odds_question(
    scene: Scene, caller: Caller, channel: int, text: str, tn: int | None, who: str | None
) -> OddsQuestion:
    """Parse a question such as “Stealth tn 20” or “7k3 vs 6k3”, about the creature `who` or the active character."""
    first, second = split_opposed(text)
    request = read_roll(scene, caller.id, first, tn)
    creature = scene.active(caller.id) if who is None else find_controlled_creature(scene, caller, channel, who)
    if second is None:
        own, final = _forecast(scene, caller, creature, request)
        return OddsQuestion(own, final, hidden=isinstance(creature, Enemy))
    check = read_check(scene.catalogue, request) if request.names else None
    rival, resisting = _read_rival(scene, caller, channel, second, check)
    if request.tn is not None or resisting.tn is not None:
        raise RuleError("An opposed test has no TN. Give one or the other.", _EXAMPLE, Hint.ODDS_AGAINST_TN)
    own, _ = _forecast(scene, caller, creature, request, opposed=True, other=rival)
    theirs, _ = _forecast(
        scene, caller, rival, resisting, opposed=True, other=creature, opposing=check.skill if check else None
    )
    return OddsQuestion(own, None, theirs, isinstance(creature, Enemy) or isinstance(rival, Enemy))


def _read_rival(
    scene: Scene, caller: Caller, channel: int, text: str, check: Check | None
) -> tuple[Creature | None, RollRequest]:
    """Return who resists and with what roll, from the text after “vs”.

    The text is dice, a macro, or a creature's name. A creature resists with the test that follows its name, or else
    with the usual defense against `check`.
    """
    words, known = text.split(), creatures_here(scene, channel)
    for size in range(len(words) - 1, 0, -1):
        rival = next((each for each in known if fold(each.name) == fold("".join(words[:size]))), None)
        if rival and all(fold(each.name) != fold(text) for each in known):
            return rival, scene.catalogue.parse_roll(" ".join(words[size:]))
    if re.match(r"(?i)\d+ ?k|\d* ?d ?[\d%]", text) or fold(text) in map(fold, macros_of(scene, caller.id)):
        return scene.active(caller.id), read_roll(scene, caller.id, text)
    if scene.catalogue.rollable_name(text) and all(fold(each.name) != fold(text) for each in known):
        raise RuleError(f"Say who tests {text}.", Hint.ODDS_AGAINST_NAMED_TEST.with_values(text))
    rival = pick(text, known, "character or enemy", _EXAMPLE)
    if check is None:
        raise RuleError(f"Say what {rival.name} resists with.", Hint.ODDS_AGAINST_NAMED.with_values(rival.name))
    defense = usual_defense(scene, check, rival)
    skill_name = scene.catalogue.skills[defense.skill].name if defense.skill else None
    attribute_name = defense.attribute.label if defense.attribute else None
    return rival, RollRequest([*filter(None, [skill_name, defense.emphasis, attribute_name])])


def _forecast(
    scene: Scene,
    caller: Caller,
    creature: Creature | None,
    request: RollRequest,
    *,
    opposed: bool = False,
    other: Creature | None = None,
    opposing: str | None = None,
) -> tuple[Forecast, int | None]:
    """Return the forecast for one side's roll, and its TN once Assets have changed it.

    In an opposed test, `other` is the creature on the other side and `opposing` is the skill that it tests.
    """
    if not request.names:
        typed = forecast_typed(request)
        if request.order and typed.invokes:
            typed = typed.with_order()
        return typed, request.tn
    if isinstance(creature, Enemy) and not knows_numbers(scene, caller, creature):
        raise RuleError(f"The numbers of {creature.name} are the GM's, so I cannot give those odds.", _EXAMPLE)
    check = read_check(scene.catalogue, request)
    if opposed:
        check.contest, check.versus, check.opposing = Contest.OPPOSED, other.id if other else None, opposing
    if isinstance(creature, Enemy | Summon):
        forecast, tn = forecast_sheet_pool(pool_for(scene, creature, check), invokes=False), request.tn
    else:
        declaration = declare_test(scene, caller, creature if isinstance(creature, Character) else None, request)
        declaration.check = check
        forecast, tn = forecast_declared(scene, declaration), final_tn(scene, declaration)
    if request.order and forecast.invokes:
        forecast = forecast.with_order()
    assert creature is not None, "declare_test refuses a named test that has no creature"
    return forecast._replace(title=f"{creature.name}: {forecast.title}"), tn


def odds_of_called_test(scene: Scene, ask: Ask) -> list[OddsRow]:
    """Return the odds of each character who must roll for a called test, except one who resists it."""
    declarations = {character_id: declaration_for(scene, ask, character_id) for character_id in ask.checks}
    forecasts = {character_id: forecast_declared(scene, each) for character_id, each in declarations.items()}
    rows = []
    for character_id, forecast in forecasts.items():
        if character_id == ask.resister:
            continue
        tn = total_to_win(scene, ask, character_id) if ask.opposition else final_tn(scene, declarations[character_id])
        chances = None
        if ask.resister and not matchup_of(ask, character_id).decided_by:
            resisting = declarations[ask.resister].model_copy(deep=True)
            resisting.check.versus = character_id
            chances = forecast.against(forecast_declared(scene, resisting))
        elif tn is not None:
            chances = forecast.against_tn(tn)
        rows.append(OddsRow(scene.character(character_id).name, forecast, chances))
    return rows
