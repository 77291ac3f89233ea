"""The one card on which a table answers a GM's call for a test."""

from bot.features.rolling.roll_cards import amendment_buttons, price_hint, small_print, verdict
from bot.ui.dice import dice_line
from bot.ui.parts import Button, Card, Choice, Colour, Menu, Tap
from bot.ui.text import bold, dotted, lines, plain, progress_bar, short_name, small, text_length
from rules.character.tracks import invoking_cost_label
from rules.checks import called_tests
from rules.checks.amending import can_amend
from rules.checks.declaring import REPUTATION, declaration_options
from rules.checks.failure_costs import yet_to_pay
from rules.checks.pools import check_title
from rules.checks.rolling import REPUTATION_BEFORE, declared_pool
from rules.dice.pool import Pool
from rules.lists import shortened
from rules.model.checks import Ask
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import Contest, TrackName
from rules.names import list_checksum

_ROOM_FOR_ROWS = 3200
_ROOM_FOR_BUTTONS = 20


def ask_card(scene: Scene, ask: Ask) -> Card:
    """Return the card of a called test: a row for each adventurer, and the buttons to roll and amend."""
    rolls, waiting = called_tests.rolls_of(scene, ask), called_tests.yet_to_roll(ask)
    done = called_tests.is_complete(scene, ask)
    rows = lines(*(_row(scene, ask, character_id, rolls.get(character_id), brief=False) for character_id in ask.checks))
    if text_length(rows) > _ROOM_FOR_ROWS:
        rows = lines(
            *(_row(scene, ask, character_id, rolls.get(character_id), brief=True) for character_id in ask.checks)
        )
    args = (ask.id, ask.interval)
    shared, amendments, option_menus, hint = [], [], [], None
    if waiting and not done:
        shared += [
            Button("Roll", Tap.ASK_ROLL, (*args, 0), "success"),
            Button("With Order · 1 box", Tap.ASK_ROLL, (*args, 1)),
            Button("Roll for the rest", Tap.ASK_REST, args),
        ]
    if ask.extended and rolls and not done:
        shared.append(Button("Next interval", Tap.ASK_NEXT, args))
    if (ask.resister or ask.opposition) and any(can_amend(scene, roll) for roll in rolls.values()):
        shared.append(Button("Keep my roll", Tap.ASK_STAND, args))
    shared += _cost_button(scene, ask)
    for character_id in ask.checks:
        whose = f"{short_name(scene.character(character_id).name)}: "
        if character_id in rolls:
            amendments.append(
                amendment_buttons(
                    scene, rolls[character_id], whose, called_tests.total_to_win(scene, ask, character_id)
                )
            )
            hint = hint or price_hint(scene, rolls[character_id], amendments[-1])
        elif not done:
            option_menus.append(_options_menu(scene, ask, character_id, whose))
    buttons_each = (_ROOM_FOR_BUTTONS - 2 * sum(map(bool, option_menus))) // max(1, sum(map(bool, amendments)))
    buttons = [button for each in amendments for button in each[:buttons_each]]
    return Card(
        [_heading(scene, ask, done=done), lines(rows, small(hint)), shared, *option_menus, buttons],
        Colour.GOOD if done else Colour.NOTICE,
    )


def failures_checksum(scene: Scene, ask: Ask) -> int:
    """Return a number that changes with who is yet to pay the cost, so that its button acts only on those it names."""
    return list_checksum(map(str, yet_to_pay(scene, ask)))


def _cost_button(scene: Scene, ask: Ask) -> list[Button]:
    names = [short_name(scene.character(character_id).name) for character_id in yet_to_pay(scene, ask)]
    if not names:
        return []
    label = f"GM: apply to {', '.join(shortened(names, 2))}"
    return [Button(label, Tap.ASK_COST, (ask.id, failures_checksum(scene, ask)), "danger")]


def _cost_line(scene: Scene, ask: Ask) -> str | None:
    """Return what a failure costs, and to whom that has been applied."""
    if (cost := ask.cost) is None:
        return None
    damage = cost.damage and f"{cost.damage} {'direct damage' if cost.direct else 'damage'}"
    paid = ", ".join(scene.character(key).name for key in ask.checks if key in cost.paid_by)
    return dotted(
        f"On a failure: {bold(' and '.join(filter(None, (damage, cost.condition))))}",
        paid and f"applied to {plain(paid)}",
    )


def _options_menu(scene: Scene, ask: Ask, character_id: int, whose: str) -> Menu | None:
    """Return the menu of what a character can choose before the dice, or None if there is nothing."""
    options = declaration_options(scene, called_tests.declaration_for(scene, ask, character_id), spending=True)
    choices = [Choice(label, option) for option, label in options.items() if option != REPUTATION]
    spare = scene.character(character_id).reputation.rank if REPUTATION in options else 0
    choices += (
        Choice(f"Spend {ranks} Reputation: {Pool().plus(REPUTATION_BEFORE, ranks).signed()}", ranks)
        for ranks in range(1, spare + 1)
    )
    if not choices:
        return None
    choices.append(Choice("With Order" + invoking_cost_label(scene.character(character_id), TrackName.ORDER), "order"))
    return Menu(f"{whose}roll with…", Tap.ASK_OPTION, (ask.id, ask.interval, character_id), choices, 1, len(choices))


def _heading(scene: Scene, ask: Ask, *, done: bool) -> str:
    check = next(check for character_id, check in ask.checks.items() if character_id != ask.resister)
    kind = "Extended" if ask.extended else check.contest and check.contest.label
    tn = None if ask.tn is None else f"TN {ask.tn}"
    title = check_title(scene.catalogue, check) + (f" {check.bonus.signed()}" if any(check.bonus) else "")
    status = None
    if ask.extended:
        status = dotted(
            progress_bar(called_tests.extended_progress(scene, ask), ask.tn or 0), "**Complete**" if done else None
        )
    elif check.contest == Contest.OPPOSED:
        against = ask.opposition and f"Against {bold(ask.opposition[0])}: **{ask.opposition[1]}**"
        status = lines(
            against,
            small("Final." if called_tests.is_final(scene, ask) else "Not final until all have rolled and kept."),
        )
    return lines(
        f"### {title}",
        dotted(kind and f"{kind} test", f"interval {ask.interval}" if ask.extended else tn, plain(ask.label)),
        status,
        _cost_line(scene, ask),
    )


def _row(scene: Scene, ask: Ask, character_id: int, roll: Roll | None, *, brief: bool) -> str:
    name = bold(scene.character(character_id).name)
    if character_id == ask.resister:
        name += f" resists with {check_title(scene.catalogue, ask.checks[character_id])}"
    if roll is None:
        pool = declared_pool(scene, called_tests.declaration_for(scene, ask, character_id)).pool
        return f"⏳ {name} · `{pool.as_rolled()}`"
    if roll.threshold:
        return dotted(name, f"✅ {roll.threshold[0]} {roll.threshold[1]}: no roll")
    [thrown] = roll.throws
    outcome = _opposed_outcome(scene, ask, character_id, thrown.total) or verdict(thrown.total, roll.tn)
    row = dotted(
        name,
        f"{thrown.notation} = **{thrown.total}**",
        outcome,
        f"TN {roll.tn}" if roll.tn != ask.tn and roll.tn else None,
    )
    return row if brief else lines(row, small(dice_line(thrown), *small_print(roll)))


def _opposed_outcome(scene: Scene, ask: Ask, character_id: int, total: int) -> str | None:
    """Return how a character fares against the resisting side, with what holds for them alone, once that is known."""
    target = called_tests.total_against(scene, ask, character_id)
    if target is None:
        return None
    wins = called_tests.beats_resister(scene, ask, character_id, total)
    outcome = "✅ **Wins**" if wins else "❌ **Loses**"
    if cause := called_tests.matchup_of(ask, character_id).decided_by:
        return f"{outcome}: no hiding while {plain(cause)}"
    if total == target and not wins:
        outcome += " the tie"
    shifts = called_tests.shifts_against(scene, ask, character_id)
    working = ", ".join(f"{plain(name)} {shift:+}" for name, shift in shifts.items())
    return f"{outcome} against {target} ({working})" if shifts else outcome
