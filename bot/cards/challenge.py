"""Challenges and Signs. Only `reputation_card` is public."""

from bot.cards.parts import Args, Block, Button, Card, Choice, Colour, Form, Input, Menu, Tap
from bot.cards.text import bold, counted, dotted, lines, marked, plain, small
from rules.campaign.portents import Growth, goal_in_reach, is_full, open_boxes, options_left
from rules.model.campaign import Challenge, Option
from rules.model.roll import Mark
from rules.model.scene import Scene
from rules.names import NAME_LIMIT

_OPTIONS = {Option.OBSTACLE: "Remove an Obstacle", Option.ASSET: "Add or repair an Asset", Option.AGENT: "Add an Agent"}
_MARKS_SHOWN = 25


def _secret(*blocks: Block) -> Card:
    return Card(list(blocks), Colour.SECRET, private=True)


def challenge_card(scene: Scene, challenge: Challenge, news: str | None = None) -> Card:
    room, full = open_boxes(scene, challenge), is_full(scene, challenge)
    tracker = "❌" * challenge.power + "✅" * challenge.ticks + "⬜" * (room - challenge.ticks)
    left = options_left(challenge)
    options = ", ".join(_OPTIONS[option] + (f" ×{times}" if times > 1 else "") for option, times in left.items())
    return _secret(
        lines(f"### {plain(challenge.name)}", news),
        lines(f"Portents **{challenge.ticks}** of {room}", tracker),
        lines(
            dotted(f"Power **{challenge.power}**", f"Obstacles **{challenge.obstacles}**"),
            "**Its Goal is accomplished.**" if challenge.accomplished else None,
            small(
                f"Gained: {counted(challenge.assets, 'Asset')}, {counted(challenge.agents, 'Agent')}"
                if challenge.assets or challenge.agents
                else None,
                None if full else f"When full: {options}",
                "House ruling: its size and options",
            ),
        ),
        lines(
            "**The tracker is full.** Choose what it brings.",
            small("This last option raises its Power." if left.total() == 1 else None),
        )
        if full
        else None,
        _option_buttons(challenge) if full else None,
    )


def _option_buttons(challenge: Challenge) -> list[Button]:
    buttons = []
    for option in options_left(challenge):
        args = (challenge.id, challenge.fill_id, option)
        if option != Option.OBSTACLE or challenge.obstacles:
            buttons.append(Button(_OPTIONS[option], Tap.OPTION, (*args, 0), "primary"))
            continue
        if goal_in_reach(challenge):
            buttons.append(Button("Accomplish the Goal", Tap.OPTION, (*args, 1), "danger"))
        buttons.append(Button("Spend to no effect", Tap.OPTION, (*args, 0)))
    return buttons


def growth_news(challenge: Challenge, growth: Growth) -> str:
    return lines(
        f"It {growth.outcome}.",
        f"**Its Power rises to {challenge.power}**, and it meets a new Obstacle." if growth.power_rose else None,
        "All options are free again." if growth.renewed else None,
    )


def picker_card(scene: Scene, challenges: list[Challenge], tap: Tap, args: Args = ()) -> Card:
    choices = [
        Choice(c.name, c.id, f"Power {c.power} · Portents {c.ticks} of {open_boxes(scene, c)}") for c in challenges
    ]
    return _secret("Which Challenge?", Menu("Choose a Challenge", tap, args, choices))


def no_challenge_card(pending: int = 0, lead: str = "There is no Challenge yet.") -> Card:
    label = "Make one and tick it" if pending else "Make a Challenge"
    about = small("A Challenge is an adversary whose Portents fill as the party fulfils its Signs. Only GMs see it.")
    return _secret(lines(lead, about), [Button(label, Tap.CHALLENGE_FORM, (pending,), "primary")])


def challenge_form(pending: int) -> Form:
    inputs = [Input("Name", "The Ashen Court", NAME_LIMIT), Input("Power, from 1 to 6", "1", 3, "1")]
    return Form("A new Challenge", Tap.CHALLENGE_MAKE, (pending,), inputs)


def repeat_card(challenge: Challenge, sign: str, pending: int) -> Card:
    return _secret(
        lines(
            f"{bold(sign)} has been fulfilled for {plain(challenge.name)} in this game session.",
            small("The book suggests once a session. `/session start` begins the next."),
        ),
        [Button("Tick it again", Tap.SIGN_AGAIN, (pending, challenge.id), "primary")],
    )


def ending_card(challenge: Challenge) -> Card:
    reward = counted(challenge.original_power, "Reputation box", "Reputation boxes")
    return _secret(
        lines(f"How does {bold(challenge.name)} end?", small(f"Defeating it gives each adventurer {reward}.")),
        [
            Button("Defeated", Tap.CHALLENGE_END, (1, challenge.id), "success"),
            Button("It just ends", Tap.CHALLENGE_END, (0, challenge.id)),
        ],
    )


def ended_card(challenge: Challenge, *, defeated: bool) -> Card:
    return _secret(f"{bold(challenge.name)} {'is defeated' if defeated else 'has ended'}.")


def reputation_card(title: str, boxes: int, marks: list[Mark]) -> Card:
    lead = f"Each adventurer marks {counted(boxes, 'box', 'boxes')} of Reputation."
    more = f"and {len(marks) - _MARKS_SHOWN} more" if len(marks) > _MARKS_SHOWN else None
    return Card([lines(f"### {title}", lead), lines(*map(marked, marks[:_MARKS_SHOWN]), small(more))], Colour.GOOD)
