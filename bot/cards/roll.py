"""A roll's card."""

from bot.cards.dice import conversion, faces, spread
from bot.cards.parts import Block, Button, Card, Choice, Colour, Menu, Tap
from bot.cards.text import bold, code, dotted, lines, marked, plain, small, working
from rules.checks.amending import chaos_price, is_open
from rules.combat.order import waiting
from rules.model.fight import Combatant, Fight
from rules.model.roll import Roll
from rules.model.scene import Scene


def roll_card(scene: Scene, roll: Roll, *, picking: bool = False) -> Card:
    """`picking` adds a menu of the dice that Chaos could reroll."""
    stance = roll.battle.stance.label if roll.battle else None
    heading = dotted(bold(roll.name), roll.title, stance, plain(roll.label), "secret" if roll.secret else None)
    repeats = roll.repeats
    tn = None if roll.tn is None else f"TN {roll.tn}"
    if len(repeats) == 1:
        [thrown] = repeats
        result = f"## {thrown.notation} = {thrown.total}"
        body = lines(result, heading, dotted(_verdict(thrown.total, roll.tn), tn), spread(thrown))
    else:
        rows = (
            lines(dotted(f"`{n}` **{t.notation} = {t.total}**", _verdict(t.total, roll.tn)), small(faces(t)))
            for n, t in enumerate(repeats, 1)
        )
        body = lines(dotted(heading, tn), *rows)
    blocks: list[Block] = [lines(body, small(*_small_print(roll)))]
    if roll.throws and is_open(scene, roll):
        blocks += [_amendments(scene, roll, picking=picking), _die_menu(roll) if picking else None]
    return Card(blocks, _colour(roll), private=roll.secret)


def secret_stub_card(roll: Roll) -> Card:
    return Card([f"{bold(roll.name)} rolls in secret.", [Button("Look (GM)", Tap.LOOK, (roll.id,))]], Colour.SECRET)


def roll_summary(roll: Roll) -> str:
    what = f"{roll.title} " if roll.title else ""
    return f"{roll.name} rolled {what}{', '.join(f'{t.notation} = {t.total}' for t in roll.repeats)}"


def _verdict(total: int, tn: int | None) -> str | None:
    if tn is None:
        return None
    if total < tn:
        return f"❌ **Failure** by {tn - total}"
    return f"✅ **Success** {f'by {total - tn}' if total > tn else 'exactly'}"


def _colour(roll: Roll) -> Colour:
    if roll.tn is not None and len(roll.repeats) == 1:
        return Colour.GOOD if roll.repeats[0].total >= roll.tn else Colour.BAD
    return Colour.SECRET if roll.secret else Colour.FIGHT if roll.battle else Colour.PLAIN


def _small_print(roll: Roll) -> list[str | None]:
    if not roll.throws:
        return []
    notes = []
    if roll.basis or roll.modifiers:
        notes.append(f"{roll.pool} = {working(roll.basis or str(roll.base), roll.modifiers)}")
    if roll.throws[0].explode < 10:
        notes.append(f"Dice explode on {roll.throws[0].explode} and up")
    if roll.lacks:
        notes.append(f"No {roll.lacks} emphasis on the sheet, so no reroll")
    if roll.unapplied:
        how = "Leave out `dice`" if roll.battle else f"Roll by name, as in {code('/roll stealth')},"
        notes.append(f"Not applied to a typed pool: {plain(', '.join(roll.unapplied))}. {how} to apply.")
    return [*notes, conversion(roll.pool), *map(marked, roll.marks[-1:])]


def _amendments(scene: Scene, roll: Roll, *, picking: bool) -> list[Button]:
    cost = ""
    if price := chaos_price(scene, roll):
        before, after = price
        cost = f" · 1 box → rank {after.rank}" if after.rank > before.rank else " · 1 box"
    several = len(roll.throws) > 1
    buttons = []
    for repeat, thrown in enumerate(roll.throws):
        which = f" on {repeat + 1}" if several else ""
        if die := thrown.emphasis_die:
            label = f"Emphasis{which}: reroll the {die.value}"
            buttons.append(Button(label, Tap.EMPHASIS, (roll.id, repeat, thrown.rerolls_left), "success"))
        if thrown.allows_chaos:
            label = f"Chaos{which}" if several else "Invoke Chaos"
            buttons.append(Button(label + cost, Tap.CHAOS, (roll.id, repeat), "primary"))
            if thrown.pool.kept > 1 and not (several or picking):
                buttons.append(Button("Pick die", Tap.CHAOS_PICK, (roll.id,)))
    if roll.battle:
        fight = scene[Fight].of(scene[Combatant].of(roll.battle.combatant).fight)
        # By now the round card has scrolled away under everyone's rolls.
        if fight.round > 1 and not fight.acting and not waiting(scene, fight, enemies=False):
            buttons.append(Button(f"Begin round {fight.round}", Tap.BEGIN, (fight.round_id,), "success"))
    return buttons


def _die_menu(roll: Roll) -> Menu:
    thrown = roll.throws[0]
    choices = [Choice(f"Reroll the {die.value}", index) for index, die in enumerate(thrown.dice) if die.kept]
    return Menu("Invoke Chaos on…", Tap.CHAOS_DIE, (roll.id, thrown.rerolls_left), choices)
