"""The card that shows a fight to the whole table."""

from bot.ui.parts import Block, Button, Card, Colour, Tap
from bot.ui.text import bold, dotted, lines, plain, short_name, small, text_length
from rules.combat.view import FightView, Place, TurnOptions
from rules.model.traits import Stance, State
from rules.plurals import counted

_ROOM_FOR_ORDER = 3500


def tracker_card(fight: FightView) -> Card:
    """Return a fight's tracker: the order, and the buttons for stances or for the present turn."""
    acting, waiting = fight.acting, fight.waiting
    others_up = sum(place.acting for place in fight.places) - 1
    status = "choose a stance"
    if acting:
        status = plain(acting.who.name) + (f" and {others_up} more are up" if others_up else " is up")
    caption = f"Round {fight.round} · {status}"
    controls, turn_buttons = [], []
    if acting:
        following = f"then {plain(fight.following)}" if fight.following else "last turn of the round"
        lead = lines(
            dotted(f"<@{acting.who.owner}>" if acting.who.owner else None, following),
            fight.turn and small(_actions_line(acting.stance, fight.turn)),
        )
        turn_buttons = [
            *(_action_buttons(fight.turn, fight.turn_id) if fight.turn else ()),
            Button("End turn", Tap.END_TURN, (fight.turn_id,), "success"),
        ]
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
        _turn_order(fight),
        turn_buttons,
        stances if waiting or not acting else None,
        controls,
    ]
    return Card(blocks, Colour.FIGHT, ping=acting.who.owner if acting else None, caption=caption)


def _actions_line(stance: Stance, turn: TurnOptions) -> str:
    moves = counted(turn.extra_moves, "extra move") if turn.extra_moves else None
    only = (f"one only for {plain(what)}" for what in turn.only)
    return dotted(stance.label, f"{turn.used} of {counted(turn.actions, 'action')} used", *only, moves)


def _action_buttons(turn: TurnOptions, turn_id: int) -> list[Button]:
    offered = (
        (turn.attacks, Button("Attack", Tap.ATTACK, (turn_id,), "danger")),
        (turn.maneuvers, Button("Maneuver", Tap.MANEUVER, (turn_id,), "primary")),
        (turn.spells, Button("Cast", Tap.ABILITIES, (turn_id, "spells"), "primary")),
        (turn.talents, Button("Use", Tap.ABILITIES, (turn_id, "talents"), "primary")),
    )
    return [button for possible, button in offered if possible]


def caption_card(caption: str) -> Card:
    """Return the one line that an old tracker shrinks to."""
    return Card([small(caption)], Colour.FIGHT)


def _turn_order(fight: FightView) -> str:
    """Return a row for each combatant, in brief if the whole rows would not fit."""
    text = lines(*(_row(place, brief=False) for place in fight.places))
    if text_length(text) > _ROOM_FOR_ORDER:
        text = lines(*(_row(place, brief=True) for place in fight.places))
    return text


def _row(place: Place, *, brief: bool) -> str:
    who = place.who
    name = short_name(who.name) if brief else who.name
    down = who.state == State.DOWN
    name = f"~~{plain(name)}~~" if down else bold(name)
    result = "" if place.result is None else f"`{place.result:>2}` "
    row = dotted(
        f"{_marker(place)}{result}{name}{f' ×{who.bodies}' if who.bodies else ''}",
        None if place.result is None or who.role == "hazard" else place.stance.label,
        who.role if who.role == "hazard" or not brief else None,
        who.state.label if (who.enemy and who.role != "hazard") or (brief and who.health) else None,
    )
    if brief:
        return row
    numbers = who.health and f"Health {who.health[0]}/{who.health[1]} · Defense {who.defense}"
    bad_state = who.state.label if who.health and who.state in (State.BLOODIED, State.DOWN) else None
    return lines(
        row,
        small(
            dotted(
                numbers,
                bad_state,
                "standing stance" if place.standing and not who.enemy else None,
                *map(plain, who.ailments),
            )
        ),
    )


def _marker(place: Place) -> str:
    """Return the sign that starts a combatant's row: up, done, away, or yet to test Battle."""
    if place.acting:
        return "▶️ "
    if place.acted:
        return "✓ "
    if place.away:
        return "💤 "
    return "⏳ " if place.result is None and place.who.state != State.DOWN else ""
