"""A roll's card."""

from bot.ui.dice import conversion_note, dice_line, dice_lines
from bot.ui.parts import Block, Button, Card, Choice, Colour, Menu, Tap
from bot.ui.text import bold, code, dotted, lines, plain, small, track_change_line, working
from rules.character.tracks import invoking_cost_label
from rules.checks.amending import REPUTATION_AFTER, can_call_in_favor, can_retry, combatant_placed_by, is_open, retry_tn
from rules.checks.buying import goods_name
from rules.combat.turns import is_ready_to_begin
from rules.model.checks import Purchase, Search
from rules.model.fight import Fight
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import TrackName
from rules.odds.check_odds import chaos_odds_label


def roll_card(scene: Scene, roll: Roll, *, picking: bool = False) -> Card:
    """Return a roll's card, with the buttons that can still change it.

    `picking` adds a menu of the dice that Chaos could reroll.
    """
    stance = roll.battle.stance.label if roll.battle else None
    heading = dotted(bold(roll.name), roll.title, stance, plain(roll.label), "secret" if roll.secret else None)
    repeats = roll.repeats
    tn = None if roll.tn is None else f"TN {roll.tn}"
    if roll.threshold:
        body = lines("## Success", heading, f"✅ {roll.threshold[0]} **{roll.threshold[1]}** is above {tn}: no roll")
    elif len(repeats) == 1:
        [thrown] = repeats
        body = lines(
            f"## {thrown.notation} = {thrown.total}",
            heading,
            dotted(verdict(thrown.total, roll.tn), tn),
            dice_lines(thrown),
        )
    else:
        rows = (
            lines(
                dotted(f"`{number}` **{throw.notation} = {throw.total}**", verdict(throw.total, roll.tn)),
                small(dice_line(throw)),
            )
            for number, throw in enumerate(repeats, 1)
        )
        body = lines(dotted(heading, tn), *rows)
    buttons = [*_claim_button(roll), *amendment_buttons(scene, roll)]
    hint = None if roll.battle else price_hint(scene, roll, buttons)
    blocks: list[Block] = [lines(body, roll.outcome and bold(roll.outcome), small(*small_print(roll), hint))]
    if any(button.tap == Tap.CHAOS for button in buttons) and len(repeats) == 1 and roll.throws[0].pool.kept > 1:
        if picking:
            blocks.append(_die_menu(roll))
        else:
            buttons.append(Button("Pick die", Tap.CHAOS_PICK, (roll.id,)))
    return Card([*blocks, buttons + _begin_round_button(scene, roll)], _colour(roll), private=roll.secret)


def secret_stub_card(roll: Roll) -> Card:
    """Return what the table sees of a secret roll."""
    return Card([f"{bold(roll.name)} rolls in secret.", [Button("Look (GM)", Tap.LOOK, (roll.id,))]], Colour.SECRET)


def totals_card(roll: Roll) -> Card:
    """Return what the table sees of an enemy's test: its totals, without the dice."""
    totals = (dotted(f"**{thrown.total}**", verdict(thrown.total, roll.tn)) for thrown in roll.repeats)
    return Card([lines(dotted(bold(roll.name), roll.title, plain(roll.label)), *totals)])


def roll_summary(roll: Roll) -> str:
    """Return a roll as one plain sentence, for the journal."""
    if roll.threshold and isinstance(roll.purpose, Purchase):
        return f"{roll.name} bought {goods_name(roll.purpose.goods)} on {roll.threshold[0]}"
    if roll.threshold:
        return f"{roll.name} passed {roll.title} on {roll.threshold[0]}"
    what = f"{roll.title} " if roll.title else ""
    if isinstance(roll.purpose, Purchase):
        what += f"for {goods_name(roll.purpose.goods)}, "
    return f"{roll.name} rolled {what}{', '.join(f'{throw.notation} = {throw.total}' for throw in roll.repeats)}"


def verdict(total: int, tn: int | None) -> str | None:
    """Return by how much a total meets or misses a TN, or None if there is no TN."""
    if tn is None:
        return None
    if total < tn:
        return f"❌ **Failure** by {tn - total}"
    return f"✅ **Success** {f'by {total - tn}' if total > tn else 'exactly'}"


def _colour(roll: Roll) -> Colour:
    if roll.threshold:
        return Colour.GOOD
    if roll.tn is not None and len(roll.repeats) == 1:
        return Colour.GOOD if roll.repeats[0].total >= roll.tn else Colour.BAD
    if roll.secret:
        return Colour.SECRET
    return Colour.FIGHT if roll.battle else Colour.PLAIN


def small_print(roll: Roll) -> list[str | None]:
    """Return the notes under a roll: its pool's working, and what it changed on the sheet."""
    notes: list[str | None] = []
    if roll.basis or roll.modifiers:
        notes.append(f"{roll.pool} = {working(roll.basis or str(roll.base), roll.modifiers)}")
    if roll.throws:
        notes.append(conversion_note(roll.pool))
        if roll.throws[0].explode < 10:
            notes.append(f"Dice explode on {roll.throws[0].explode} and up")
    if roll.favors:
        notes.append(f"Reputation spent afterwards: {roll.favors * REPUTATION_AFTER.flat:+}")
    if isinstance(roll.purpose, Purchase) and roll.purpose.fell_to:
        notes.append(f"Falls to a {goods_name(roll.purpose.fell_to)}, until a better one is paid for")
    if roll.lacks:
        notes.append(f"No {roll.lacks} emphasis on the sheet, so no reroll")
    if roll.unapplied:
        how = "Leave out `dice`" if roll.battle else f"Roll by name, as in {code('/roll stealth')},"
        notes.append(f"Not applied to a typed pool: {plain(', '.join(roll.unapplied))}. {how} to apply.")
    # Each track is shown once, from where it started to where it ended.
    marks = {mark.standing: mark for mark in reversed(roll.marks)}
    ends = {mark.standing: marks[mark.standing]._replace(after=mark.after) for mark in roll.marks}
    return [*notes, *map(plain, roll.notes), *map(track_change_line, ends.values())]


def amendment_buttons(scene: Scene, roll: Roll, whose: str = "", needed: int | None = None) -> list[Button]:
    """Return the buttons that can still change a roll: an emphasis, Chaos, Reputation or a second try.

    `whose` starts each label, on a card with several people's rolls. `needed` is a total to reach that all can see, by
    default the TN.
    """
    needed = roll.tn if needed is None else needed
    if not (roll.throws and is_open(scene, roll)):
        return []
    cost = invoking_cost_label(scene.character(roll.character), TrackName.CHAOS) if roll.character else ""
    several = len(roll.throws) > 1
    buttons = []
    for repeat, thrown in enumerate(() if roll.favors else roll.throws):
        which = f" on {repeat + 1}" if several else ""
        if die := thrown.emphasis_die:
            label = f"{whose}Emphasis{which}: reroll the {die.value}"
            buttons.append(Button(label, Tap.EMPHASIS, (roll.id, repeat, thrown.rerolls_left), "success"))
        if thrown.allows_chaos:
            label = f"{whose}Chaos{which}" if several or whose else "Invoke Chaos"
            buttons.append(
                Button(label + chaos_odds_label(thrown, needed) + cost, Tap.CHAOS, (roll.id, repeat), "primary")
            )
    if can_call_in_favor(scene, roll):
        rank = scene.character(roll.character).reputation.rank
        label = f"{whose}{REPUTATION_AFTER.signed()} · Reputation {rank} → {rank - 1}"
        buttons.append(Button(label, Tap.FAVOR, (roll.id, roll.favors), "danger"))
    if can_retry(roll) and (needed is None or roll.throws[0].total < needed):
        harder = f"-{roll.retry}" if roll.tn is None else f"TN {retry_tn(roll)}"
        buttons.append(Button(f"{whose}Try again at {harder}", Tap.RETRY, (roll.id,)))
    return buttons


def price_hint(scene: Scene, roll: Roll, buttons: list[Button]) -> str | None:
    """Return what the price on a Chaos button means, until an adventurer has paid it or earned XP."""
    if not (roll.character and any(button.tap == Tap.CHAOS for button in buttons)):
        return None
    character = scene.character(roll.character)
    if character.earned or any(character.chaos):
        return None
    return "Chaos rerolls a die and marks a box on your sheet. Boxes raise your Chaos rank."


def _claim_button(roll: Roll) -> list[Button]:
    """Return the button that takes what a successful test has won, if it has not been taken."""
    if roll.purpose is None or roll.outcome is not None or not roll.succeeded:
        return []
    label = {Purchase: "Buy · 1 box", Search: "Meet them"}.get(
        type(roll.purpose), f"Heal {max(0, roll.throws[0].total)}"
    )
    return [Button(label, Tap.CLAIM, (roll.id,), "success")]


def _begin_round_button(scene: Scene, roll: Roll) -> list[Button]:
    """Return a Begin button on the last Battle test of a later round, since the tracker has scrolled away by then."""
    combatant = combatant_placed_by(scene, roll)
    fight = scene[Fight].get_or_create(combatant.fight) if combatant else None
    if fight and fight.round > 1 and is_ready_to_begin(scene, fight):
        return [Button(f"Begin round {fight.round}", Tap.BEGIN, (fight.round_id,), "success")]
    return []


def _die_menu(roll: Roll) -> Menu:
    thrown = roll.throws[0]
    choices = [Choice(f"Reroll the {die.value}", index) for index, die in enumerate(thrown.dice) if die.kept]
    return Menu("Invoke Chaos on…", Tap.CHAOS_DIE, (roll.id, thrown.rerolls_left), choices)
