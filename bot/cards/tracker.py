"""The card that shows a fight to the whole table."""

from bot.cards.parts import Block, Button, Card, Colour, Tap
from bot.cards.text import bold, dotted, lines, plain, shorten, small, text_length
from rules.combat.view import FightView, Place
from rules.model.traits import Stance, State

_ROOM_FOR_ORDER = 3500


def tracker_card(fight: FightView) -> Card:
    acting, waiting = fight.acting, fight.waiting
    caption = f"Round {fight.round} · {f'{plain(acting.who.name)} is up' if acting else 'choose a stance'}"
    controls = []
    if acting:
        following = f"then {plain(fight.following)}" if fight.following else "last turn of the round"
        lead = dotted(f"<@{acting.who.owner}>", following)
        controls.append(Button("End turn", Tap.END_TURN, (fight.turn_id,), "success"))
    else:
        lead = small("Tap a stance to test Battle.")
        controls.append(Button("Begin", Tap.BEGIN, (fight.round_id,), "success"))
    if waiting:
        controls.append(Button("Roll for the rest", Tap.ROLL_REST, (fight.round_id,)))
    if any(place.who.enemy for place in fight.places):
        controls.append(Button("Enemies", Tap.ENEMIES, (0,)))
    stances = [Button(stance.label, Tap.STANCE, (fight.round_id, stance), "primary") for stance in Stance]
    blocks: list[Block] = [
        lines(f"### {caption}", lead),
        _order(fight),
        stances if waiting or not acting else None,
        controls,
    ]
    return Card(blocks, Colour.FIGHT, ping=acting.who.owner if acting else None, caption=caption)


def caption_card(caption: str) -> Card:
    return Card([small(caption)], Colour.FIGHT)


def _order(fight: FightView) -> str:
    text = lines(*(_row(place, brief=False) for place in fight.places))
    if text_length(text) > _ROOM_FOR_ORDER:
        text = lines(*(_row(place, brief=True) for place in fight.places))
    return text


def _row(place: Place, *, brief: bool) -> str:
    who = place.who
    name = shorten(who.name) if brief else who.name
    down = who.state == State.DOWN
    name = f"~~{plain(name)}~~" if down else bold(name)
    marker = "▶️ " if place.acting else "✓ " if place.acted else "⏳ " if place.result is None and not down else ""
    result = "" if place.result is None else f"`{place.result:>2}` "
    row = dotted(
        f"{marker}{result}{name}{f' ×{who.bodies}' if who.bodies else ''}",
        None if place.result is None else place.stance.label,
        who.state.label if who.enemy or (brief and who.health) else None,
    )
    if brief:
        return row
    numbers = who.health and f"Health {who.health[0]}/{who.health[1]} · Defense {who.defense}"
    bad_state = who.state.label if who.health and who.state in (State.BLOODIED, State.DOWN) else None
    return lines(row, small(dotted(numbers, bad_state, *map(plain, who.ailments))))
