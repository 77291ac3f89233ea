"""Reads a question about odds."""

import re
from typing import NamedTuple

from rules.access.actors import creatures_here, find_controlled_creature
from rules.access.permissions import knows_numbers
from rules.campaign.macros import macros_of, read_roll
from rules.checks.called_tests import declaration_for, total_to_win, usual_defense
from rules.checks.pools import read_check
from rules.checks.rolling import declare_test, final_tn
from rules.combat.creature_checks import pool_for
from rules.dice.notation import RollRequest, parse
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
    own: Forecast
    tn: int | None = None
    rival: Forecast | None = None
    hidden: bool = False
    """It rests on an enemy's numbers."""


def read_odds_question(
    scene: Scene, caller: Caller, channel: int, text: str, tn: int | None, who: str | None
) -> OddsQuestion:
    first, second = split_opposed(text)
    request = read_roll(scene, caller.id, first)
    if tn is not None:
        request.set_tn(tn)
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
    """Dice, a macro, or someone who resists as usual or with the test that follows their name."""
    words, known = text.split(), creatures_here(scene, channel)
    for size in range(len(words) - 1, 0, -1):
        rival = next((each for each in known if fold(each.name) == fold("".join(words[:size]))), None)
        if rival and all(fold(each.name) != fold(text) for each in known):
            return rival, parse(" ".join(words[size:]), scene.catalogue.vocabulary)
    if re.match(r"(?i)\d+ ?k|\d* ?d ?[\d%]", text) or fold(text) in map(fold, macros_of(scene, caller.id)):
        return scene.active(caller.id), read_roll(scene, caller.id, text)
    if fold(text) in scene.catalogue.vocabulary and all(fold(each.name) != fold(text) for each in known):
        raise RuleError(f"Say who tests {text}.", Hint.ODDS_AGAINST_NAMED_TEST.with_values(text))
    rival = pick(text, known, "character or enemy", _EXAMPLE)
    if check is None:
        raise RuleError(f"Say what {rival.name} resists with.", Hint.ODDS_AGAINST_NAMED.with_values(rival.name))
    defense = usual_defense(scene, check, rival)
    names = [
        defense.skill and scene.catalogue.skills[defense.skill].name,
        defense.emphasis,
        defense.attribute and defense.attribute.label,
    ]
    return rival, RollRequest([*filter(None, names)])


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
    """With its TN, once Assets have changed it."""
    if not request.names:
        typed = forecast_typed(request)
        return typed.with_order() if request.order and typed.invokes else typed, request.tn
    if isinstance(creature, Enemy) and not knows_numbers(scene, caller, creature):
        raise RuleError(f"The numbers of {creature.name} are the GM's, so I cannot give those odds.", _EXAMPLE)
    check = read_check(scene.catalogue, request)
    if opposed:
        check.contest, check.versus, check.opposing = Contest.OPPOSED, other.id if other else None, opposing
    if isinstance(creature, Enemy | Summon):
        found, tn = forecast_sheet_pool(pool_for(scene, creature, check), invokes=False), request.tn
    else:
        declaration = declare_test(scene, caller, creature if isinstance(creature, Character) else None, request)
        declaration.check = check
        found, tn = forecast_declared(scene, declaration), final_tn(scene, declaration)
    found = found.with_order() if request.order and found.invokes else found
    return found._replace(title=f"{creature and creature.name}: {found.title}"), tn


def odds_of_called_test(scene: Scene, ask: Ask) -> list[tuple[str, Forecast, Chances | None]]:
    """For each who must roll. There are no chances where there is nothing to beat."""
    declared = {key: declaration_for(scene, ask, key) for key in ask.checks}
    forecasts = {key: forecast_declared(scene, each) for key, each in declared.items()}
    rows = []
    for key, forecast in forecasts.items():
        tn = total_to_win(scene, ask, key) if ask.opposition else final_tn(scene, declared[key])
        chances = (
            forecast.against(forecasts[ask.resister])
            if ask.resister
            else None
            if tn is None
            else forecast.against_tn(tn)
        )
        rows += [(scene.character(key).name, forecast, chances)] * (key != ask.resister)
    return rows
