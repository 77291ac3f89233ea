"""The one card on which a table answers a GM's call for a test."""

from bot.features.rolling.roll_cards import amendment_buttons, price_hint, small_print, verdict
from bot.ui.dice import dice_line
from bot.ui.parts import Button, Card, Choice, Colour, Menu, Tap
from bot.ui.text import bold, dotted, lines, plain, progress_bar, short_name, small, text_length
from rules.character.tracks import invoking_cost_label
from rules.checks import called_tests
from rules.checks.amending import can_amend
from rules.checks.declaring import REPUTATION, declaration_options
from rules.checks.pools import check_title
from rules.checks.rolling import REPUTATION_BEFORE, declared_pool
from rules.dice.pool import Pool
from rules.model.checks import Ask
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import Contest, TrackName

_ROOM_FOR_ROWS = 3200
_ROOM_FOR_BUTTONS = 20


def ask_card(scene: Scene, ask: Ask) -> Card:
    rolls, waiting = called_tests.rolls_of(scene, ask), called_tests.yet_to_roll(ask)
    done = ask.extended and called_tests.extended_progress(scene, ask) >= (ask.tn or 0)
    rows = lines(*(_row(scene, ask, key, rolls.get(key), brief=False) for key in ask.checks))
    if text_length(rows) > _ROOM_FOR_ROWS:
        rows = lines(*(_row(scene, ask, key, rolls.get(key), brief=True) for key in ask.checks))
    args = (ask.id, ask.interval)
    shared, own, choosers, hint = [], [], [], None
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
    for key in ask.checks:
        whose = f"{short_name(scene.character(key).name)}: "
        if key in rolls:
            own.append(amendment_buttons(scene, rolls[key], whose, called_tests.total_to_win(scene, ask, key)))
            hint = hint or price_hint(scene, rolls[key], own[-1])
        elif not done:
            choosers.append(_options_menu(scene, ask, key, whose))
    share = (_ROOM_FOR_BUTTONS - 2 * sum(map(bool, choosers))) // max(1, sum(map(bool, own)))
    buttons = [button for each in own for button in each[:share]]
    return Card(
        [_heading(scene, ask, done=done), lines(rows, small(hint)), shared, *choosers, buttons],
        Colour.GOOD if done else Colour.NOTICE,
    )


def _options_menu(scene: Scene, ask: Ask, key: int, whose: str) -> Menu | None:
    """Only for those who have a choice before the dice."""
    found = declaration_options(scene, called_tests.declaration_for(scene, ask, key), spending=True)
    choices = [Choice(label, option) for option, label in found.items() if option != REPUTATION]
    spare = scene.character(key).reputation.rank if REPUTATION in found else 0
    choices += (
        Choice(f"Spend {n} Reputation: {Pool().plus(REPUTATION_BEFORE, n).signed()}", n) for n in range(1, spare + 1)
    )
    if not choices:
        return None
    choices.append(Choice("With Order" + invoking_cost_label(scene.character(key), TrackName.ORDER), "order"))
    return Menu(f"{whose}roll with…", Tap.ASK_OPTION, (ask.id, ask.interval, key), choices, 1, len(choices))


def _heading(scene: Scene, ask: Ask, *, done: bool) -> str:
    check = next(check for key, check in ask.checks.items() if key != ask.resister)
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
    )


def _row(scene: Scene, ask: Ask, key: int, roll: Roll | None, *, brief: bool) -> str:
    name = bold(scene.character(key).name)
    if key == ask.resister:
        name += f" resists with {check_title(scene.catalogue, ask.checks[key])}"
    if roll is None:
        return f"⏳ {name} · `{declared_pool(scene, called_tests.declaration_for(scene, ask, key)).pool.as_rolled()}`"
    if roll.threshold:
        return dotted(name, f"✅ {roll.threshold[0]} {roll.threshold[1]}: no roll")
    [thrown], target = roll.throws, called_tests.resisting_total(scene, ask)
    outcome = verdict(thrown.total, roll.tn)
    if target is not None and key != ask.resister:
        outcome = (
            "✅ **Wins**"
            if called_tests.wins_opposed(scene, key, thrown.total, ask.resister or ask.rival, target)
            else "❌ **Loses**" + (" the tie" if thrown.total == target else "")
        )
    row = dotted(
        name,
        f"{thrown.notation} = **{thrown.total}**",
        outcome,
        f"TN {roll.tn}" if roll.tn != ask.tn and roll.tn else None,
    )
    return row if brief else lines(row, small(dice_line(thrown), *small_print(roll)))
