"""An attack's card, from the roll to its last consequence."""

from collections import Counter
from enum import IntEnum

from bot.features.characters.wound_cards import save_line
from bot.features.rolling.roll_cards import amendment_buttons, small_print
from bot.features.shared.event_cards import entry_notes, events_in_full
from bot.ui.dice import conversion_note, dice_line, dice_lines, in_brief
from bot.ui.parts import Block, Button, Card, Choice, Colour, Menu, Tap
from bot.ui.text import bold, dotted, lines, plain, progress_bar, short_name, small, text_length, working
from rules.combat.attacks import is_deflected, is_hit, total_needed, total_of
from rules.combat.hits import facts_for_damage
from rules.combat.order import up_now
from rules.lists import joined
from rules.model.attack import Aim, Attack, Strike
from rules.model.fight import Fight
from rules.model.roll import Roll
from rules.model.scene import Scene

_ROOM = 3400
_WAITS = "⏳ Someone can react. The outcome follows below."


class _Detail(IntEnum):
    """How much a card says of each strike. It says the most that fits."""

    LEAST = 0
    """Names are shortened, and there are no dice or Health bars."""
    DICE = 1
    WORKING = 2
    """It also says where each number comes from."""


_TARGETS_NAMED = 6


def attack_card(scene: Scene, attack: Attack, *, reveal: bool = False) -> Card:
    """Return an attack's card as it stands. With `reveal` the card is private, and has enemies' numbers too."""
    for detail in reversed(_Detail):
        text = lines(*(_strike(scene, attack, strike, reveal=reveal, detail=detail) for strike in attack.strikes))
        if text_length(text) <= _ROOM:
            break
    text = _cut(text, _ROOM)
    hit = any(is_hit(scene, attack, strike) for strike in attack.strikes)
    raised = f"TN +{attack.raised_by}: {working('', attack.raises)}" if attack.raises else None
    spell = entry_notes(attack.spell) if attack.spell else []
    news = events_in_full(
        scene, attack.news, brief=text_length(text) > _ROOM // 2 or len(attack.news) > 12, reveal=reveal
    )
    waits = attack.claimed and any(is_hit(scene, attack, each) and not each.dealt for each in attack.strikes)
    blocks: list[Block] = [
        lines(text, small(raised, *spell, *map(plain, attack.notes + attack.facts), _WAITS if waits else None)),
        _cut(news, _ROOM - text_length(text)),
    ]
    if reveal:
        return Card([*blocks], Colour.SECRET, private=True)
    return Card(
        [*blocks, _facts_menu(scene, attack), _buttons(scene, attack, hit=hit)], Colour.FIGHT if hit else Colour.PLAIN
    )


def _cut(text: str, room: int) -> str:
    """Drop rows from the end of the text until it fits, and say so."""
    rows = text.splitlines()
    while rows and text_length(text) > room:
        rows.pop()
        text = lines(*rows, small("The rest does not fit. The tracker shows how everyone stands."))
    return text


def attack_summary(scene: Scene, attack: Attack) -> str:
    """Return the sentence that history keeps for an attack, at the stage that it has reached."""
    first = attack.strikes[0]
    damaging = [strike for strike in attack.strikes if any(aim.amount is not None for aim in strike.aims)]
    if attack.claimed and damaging:
        return f"{_attackers(damaging)} dealt {_damage_by_target(damaging)}"
    targets = joined(dict.fromkeys(aim.name for strike in attack.strikes for aim in strike.aims), _TARGETS_NAMED)
    if attack.claimed:
        return f"The attack of {_attackers(attack.strikes)} on {targets} was resolved"
    summary = f"{_attackers(attack.strikes)} attacked {targets}"
    if first.roll and len(attack.strikes) == 1 and all(aim.defense is not None for aim in first.aims):
        summary += f": {total_of(scene, first.roll)}, a {'hit' if is_hit(scene, attack, first) else 'miss'}"
    return summary


def _attackers(strikes: list[Strike]) -> str:
    return joined(dict.fromkeys(strike.name for strike in strikes), 1)


def _damage_by_target(strikes: list[Strike]) -> str:
    """Return who took how much, as in "12 damage to Mara and 8 damage to Bram"."""
    totals: Counter[str] = Counter()
    for aim in (aim for strike in strikes for aim in strike.aims):
        if aim.amount is not None:
            totals[aim.name] += aim.amount
    return joined((f"{total} damage to {name}" for name, total in totals.items()), _TARGETS_NAMED)


def _facts_menu(scene: Scene, attack: Attack) -> Menu | None:
    facts = [] if attack.claimed else facts_for_damage(scene, attack)[:25]
    if not facts:
        return None
    choices = [Choice(fact, fact, None, chosen=fact in attack.facts) for fact in facts]
    question = f"{facts[0]}?" if len(facts) == 1 else "Is any of this true?"
    return Menu(question, Tap.ATTACK_FACTS, (attack.id,), choices, 0, len(facts))


def _buttons(scene: Scene, attack: Attack, *, hit: bool) -> list[Button]:
    first, fight = attack.strikes[0], scene[Fight].get_or_create(attack.fight or 0)
    harmless = attack.spell and attack.spell.attack and not attack.spell.attack.damage
    buttons = []
    if hit and not attack.claimed:
        buttons.append(Button("Resolve" if harmless else "Damage", Tap.DAMAGE, (attack.id,), "danger"))
    for roll_id in filter(None, dict.fromkeys(strike.roll for strike in attack.strikes)):
        strikes = [strike for strike in attack.strikes if strike.roll == roll_id]
        known = not any(aim.hidden or aim.defense is None for strike in strikes for aim in strike.aims)
        needed = min(total_needed(attack, strike) for strike in strikes) if known else None
        buttons += amendment_buttons(scene, scene[Roll].get_or_create(roll_id), needed=needed)
    if fight.turn_id == attack.turn_id and any(each.id == first.attacker for each in up_now(scene, fight)):
        buttons.append(
            Button("End turn", Tap.END_TURN, (fight.turn_id,), "success" if attack.claimed or not hit else "secondary")
        )
    if any(strike.hidden or any(aim.hidden for aim in strike.aims) for strike in attack.strikes):
        buttons.append(Button("Numbers (GM)", Tap.ATTACK_NUMBERS, (attack.id,)))
    return buttons


def _strike(scene: Scene, attack: Attack, strike: Strike, *, reveal: bool, detail: _Detail) -> str:
    """Return all that the card says of one strike: its test, any parries, and its damage."""
    roll, shows_attacker = scene[Roll].get(strike.roll), reveal or not strike.hidden
    rows = _headline(scene, attack, strike, shows_attacker=shows_attacker, detail=detail)
    if detail == _Detail.WORKING and roll:
        pool = small_print(roll) if shows_attacker else []
        rows.append(small(*pool, *(_defense(attack, strike, aim) for aim in strike.aims if reveal or not aim.hidden)))
    if detail >= _Detail.DICE:
        for parry in map(scene[Roll].get_or_create, strike.parries):
            shown = str(parry.throws[0].total) if parry.secret and not reveal else in_brief(parry.throws[0])
            rows.append(small(f"{plain(parry.name)} tries to parry: {shown}"))
    rows += (_wound(scene, aim, reveal=reveal, detail=detail) for aim in strike.aims if aim.amount is not None)
    if strike.damage and detail == _Detail.WORKING and shows_attacker:
        rows.append(
            small(
                f"Damage {in_brief(strike.damage)}",
                f"{strike.pool} = {working(strike.basis, strike.modifiers)}",
                conversion_note(strike.pool),
            )
        )
    return lines(*rows)


def _headline(
    scene: Scene, attack: Attack, strike: Strike, *, shows_attacker: bool, detail: _Detail
) -> list[str | None]:
    """Return the rows that say who attacks whom, with what result. A lone strike gets a heading."""
    roll = scene[Roll].get(strike.roll)
    thrown = roll.throws[0] if roll else None
    targets = " and ".join(bold(_name(aim.name, detail)) for aim in strike.aims)
    who = f"{bold(_name(strike.name, detail))} → {targets}"
    verdict = _verdict(scene, attack, strike, tested=thrown is not None)
    if thrown is None:
        result, heading = "No test", plain(attack.weapon.name)
    elif shows_attacker:
        result = heading = f"{thrown.notation} = {thrown.total}"
    else:
        result, heading = str(thrown.total), f"Attack {thrown.total}"
    dice = thrown if shows_attacker else None
    if len(attack.strikes) == 1:
        weapon = None if strike.hidden and attack.weapon.name == "Melee" else plain(attack.weapon.label)
        return [f"## {heading}", dotted(who, weapon), verdict, dice_lines(dice) if dice else None]
    return [
        dotted(who, plain(attack.spell.name) if attack.spell else None, f"**{result}**", verdict),
        small(dice_line(dice)) if dice and detail >= _Detail.DICE else None,
    ]


def _verdict(scene: Scene, attack: Attack, strike: Strike, *, tested: bool) -> str:
    if all(aim.foiled for aim in strike.aims):
        return "🛡️ **Absorbed**"
    if not tested:
        return "✅ **Hit**"
    if is_deflected(scene, strike):
        return "🛡️ **Parried**"
    if any(aim.defense is None for aim in strike.aims):
        return "✋ Check Defense"
    return "✅ **Hit**" if is_hit(scene, attack, strike) else "❌ **Miss**"


def _name(name: str, detail: _Detail) -> str:
    return short_name(name) if detail == _Detail.LEAST else name


def _defense(attack: Attack, strike: Strike, aim: Aim) -> str | None:
    if aim.defense is None:
        return None
    tn = "Above TN" if strike.must_beat_tn else "TN"
    return f"{tn} {aim.defense + attack.raised_by}: Defense {aim.defense} = {working(aim.basis, aim.modifiers)}"


def _wound(scene: Scene, aim: Aim, *, reveal: bool, detail: _Detail) -> str:
    shows_target, less = reveal or not aim.hidden, ""
    if shows_target and aim.halved_by:
        less += f", halved by {plain(aim.halved_by)},"
    if shows_target and aim.reduction:
        less += f" less {aim.reduction}"
    damage = dotted(
        f"💥 **{aim.amount}** damage{less} to {plain(_name(aim.name, detail))}",
        f"**{aim.state.label}**" if aim.state else None,
    )
    health = progress_bar(*aim.health) if aim.health and shows_target and detail >= _Detail.DICE else None
    return lines(damage, health, save_line(scene, aim.save))
