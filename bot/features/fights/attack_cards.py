"""An attack's card, from the roll to its last consequence."""

from bot.features.characters.wound_cards import save_line
from bot.features.rolling.roll_cards import amendment_buttons, small_print
from bot.features.shared.event_cards import entry_notes, events_in_full
from bot.ui.dice import conversion_note, dice_line, dice_lines, in_brief
from bot.ui.parts import Block, Button, Card, Choice, Colour, Menu, Tap
from bot.ui.text import bold, dotted, lines, plain, progress_bar, short_name, small, text_length, working
from rules.combat.attacks import is_deflected, is_hit, total_needed, total_of
from rules.combat.hits import facts_for_damage
from rules.combat.order import up_now
from rules.model.attack import Aim, Attack, Strike
from rules.model.fight import Fight
from rules.model.roll import Roll
from rules.model.scene import Scene

_ROOM = 3400
_WAITS = "⏳ Someone can react. The outcome follows below."


def attack_card(scene: Scene, attack: Attack, *, reveal: bool = False) -> Card:
    """With `reveal` it is private, and has enemies' numbers too."""
    for detail in (2, 1, 0):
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
    rows = text.splitlines()
    while rows and text_length(text) > room:
        rows.pop()
        text = lines(*rows, small("The rest does not fit. The tracker shows how everyone stands."))
    return text


def attack_summary(scene: Scene, attack: Attack) -> str:
    first = attack.strikes[0]
    others = f" and {len(attack.strikes) - 1} more" if len(attack.strikes) > 1 else ""
    targets = " and ".join(aim.name for aim in first.aims)
    if attack.claimed:
        amounts = [aim.amount for strike in attack.strikes for aim in strike.aims if aim.amount is not None]
        return f"{first.name}{others} dealt {f'{sum(amounts)} ' if amounts else ''}damage to {targets}"
    rolled = first.roll and not others and all(aim.defense is not None for aim in first.aims)
    outcome = (
        f": {total_of(scene, first.roll)}, a {'hit' if is_hit(scene, attack, first) else 'miss'}" if rolled else ""
    )
    return f"{first.name}{others} attacked {targets}{outcome}"


def _facts_menu(scene: Scene, attack: Attack) -> Menu | None:
    facts = [] if attack.claimed else facts_for_damage(scene, attack)[:25]
    choices = [Choice(fact, fact, None, chosen=fact in attack.facts) for fact in facts]
    return (
        Menu(
            f"{facts[0]}?" if len(facts) == 1 else "Is any of this true?",
            Tap.ATTACK_FACTS,
            (attack.id,),
            choices,
            0,
            len(facts),
        )
        if facts
        else None
    )


def _buttons(scene: Scene, attack: Attack, *, hit: bool) -> list[Button]:
    first, fight = attack.strikes[0], scene[Fight].get_or_create(attack.fight or 0)
    harmless = attack.spell and attack.spell.attack and not attack.spell.attack.damage
    buttons = (
        [Button("Resolve" if harmless else "Damage", Tap.DAMAGE, (attack.id,), "danger")]
        if hit and not attack.claimed
        else []
    )
    for key in filter(None, dict.fromkeys(strike.roll for strike in attack.strikes)):
        strikes = [strike for strike in attack.strikes if strike.roll == key]
        known = not any(aim.hidden or aim.defense is None for strike in strikes for aim in strike.aims)
        needed = min(total_needed(attack, strike) for strike in strikes) if known else None
        buttons += amendment_buttons(scene, scene[Roll].get_or_create(key), needed=needed)
    if fight.turn_id == attack.turn_id and any(each.id == first.attacker for each in up_now(scene, fight)):
        buttons.append(
            Button("End turn", Tap.END_TURN, (fight.turn_id,), "success" if attack.claimed or not hit else "secondary")
        )
    if any(strike.hidden or any(aim.hidden for aim in strike.aims) for strike in attack.strikes):
        buttons.append(Button("Numbers (GM)", Tap.ATTACK_NUMBERS, (attack.id,)))
    return buttons


def _strike(scene: Scene, attack: Attack, strike: Strike, *, reveal: bool, detail: int) -> str:
    roll, open_ = scene[Roll].get(strike.roll), reveal or not strike.hidden
    thrown = roll.throws[0] if roll else None
    name = bold if detail else lambda text: bold(short_name(text))
    who = f"{name(strike.name)} → {' and '.join(name(aim.name) for aim in strike.aims)}"
    paper = any(aim.defense is None for aim in strike.aims)
    verdict = "✋ Check Defense" if paper else "✅ **Hit**" if is_hit(scene, attack, strike) else "❌ **Miss**"
    verdict = "🛡️ **Parried**" if is_deflected(scene, strike) else verdict
    verdict = "✅ **Hit**" if thrown is None else verdict
    verdict = "🛡️ **Absorbed**" if all(aim.foiled for aim in strike.aims) else verdict
    result = "No test" if thrown is None else f"{thrown.notation} = {thrown.total}" if open_ else str(thrown.total)
    if len(attack.strikes) == 1:
        weapon = None if strike.hidden and attack.weapon.name == "Melee" else plain(attack.weapon.label)
        rows = [
            f"## {plain(attack.weapon.name) if thrown is None else result if open_ else f'Attack {result}'}",
            dotted(who, weapon),
            verdict,
            dice_lines(thrown) if open_ and thrown else None,
        ]
    else:
        rows = [
            dotted(who, plain(attack.spell.name) if attack.spell else None, f"**{result}**", verdict),
            small(dice_line(thrown)) if open_ and detail and thrown else None,
        ]
    if detail == 2 and roll:
        rows.append(
            small(
                *(small_print(roll) if open_ else ()),
                *(_defense(attack, aim) for aim in strike.aims if reveal or not aim.hidden),
            )
        )
    for parry in map(scene[Roll].get_or_create, strike.parries if detail else ()):
        shown = str(parry.throws[0].total) if parry.secret and not reveal else in_brief(parry.throws[0])
        rows.append(small(f"{plain(parry.name)} tries to parry: {shown}"))
    rows += (_wound(scene, aim, reveal=reveal, detail=detail) for aim in strike.aims if aim.amount is not None)
    if strike.damage and detail == 2 and open_:
        rows.append(
            small(
                f"Damage {in_brief(strike.damage)}",
                f"{strike.pool} = {working(strike.basis, strike.modifiers)}",
                conversion_note(strike.pool),
            )
        )
    return lines(*rows)


def _defense(attack: Attack, aim: Aim) -> str | None:
    if aim.defense is None:
        return None
    return f"TN {aim.defense + attack.raised_by}: Defense {aim.defense} = {working(aim.basis, aim.modifiers)}"


def _wound(scene: Scene, aim: Aim, *, reveal: bool, detail: int) -> str:
    open_ = reveal or not aim.hidden
    less = f", halved by {plain(aim.halved_by)}," if open_ and aim.halved_by else ""
    less += f" less {aim.reduction}" if open_ and aim.reduction else ""
    news = dotted(
        f"💥 **{aim.amount}** damage{less} to {plain(aim.name if detail else short_name(aim.name))}",
        aim.state and f"**{aim.state.label}**",
    )
    return lines(
        news, progress_bar(*aim.health) if aim.health and open_ and detail else None, save_line(scene, aim.save)
    )
