"""A Challenge at a glance, and the cards for making, choosing and ending one.

All are the GM's alone, except `reputation_card` and `known_card`.
"""

from bot.ui.confirmation import confirmation
from bot.ui.parts import Args, Block, Button, Card, Choice, Colour, Form, Input, Menu, Tap, menus
from bot.ui.text import bold, dotted, lines, plain, small, track_change_line
from rules.campaign.challenges import (
    TOP_POWER,
    UNNAMED_OBSTACLE,
    area_in_words,
)
from rules.campaign.inbox import open_offers
from rules.campaign.portents import GOAL, goal_in_reach, is_full, open_boxes, option_has_effect, options_left
from rules.lists import shortened
from rules.model.challenge import Challenge, Option
from rules.model.creatures import Character
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.names import NAME_LIMIT
from rules.plurals import counted

_OPTIONS = {Option.OBSTACLE: "Remove an Obstacle", Option.ASSET: "Add or repair an Asset", Option.AGENT: "Add an Agent"}
_MARKS_SHOWN = 25
PAGES = ("sheet", "signs", "obstacles", "assets", "agents")


def gm_card(*blocks: Block) -> Card:
    """Return a private card in the colour of secrets."""
    return Card(list(blocks), Colour.SECRET, private=True)


def page_buttons(scene: Scene, challenge: Challenge, page: str) -> list[Button]:
    """Return the buttons to a record sheet's other pages, and to the inbox."""
    others = [Button(name.capitalize(), Tap.CHALLENGE_PAGE, (challenge.id, name)) for name in PAGES if name != page]
    return others + inbox_button(scene)


def inbox_button(scene: Scene) -> list[Button]:
    """Return a button to the GM's inbox, or nothing if it is empty."""
    waiting = len(open_offers(scene))
    return [Button(f"Inbox · {waiting}", Tap.INBOX, (), "danger")] if waiting else []


def _portents_section(scene: Scene, challenge: Challenge) -> list[Block]:
    room, full, left = open_boxes(scene, challenge), is_full(scene, challenge), options_left(scene, challenge)
    tracker = "❌" * challenge.power + "✅" * challenge.ticks + "⬜" * (room - challenge.ticks)
    options = ", ".join(_OPTIONS[option] + (f" ×{times}" if times > 1 else "") for option, times in left.items())
    last = "This last option raises its Power." if left.total() == 1 and challenge.power < TOP_POWER else None
    goal = f"The Goal would use up: {_OPTIONS[next(iter(left))]}" if full and goal_in_reach(challenge) else None
    blocks: list[Block] = [
        lines(
            f"Portents **{challenge.ticks}** of {room}",
            tracker,
            "**The tracker is full.** Choose what it brings." if full else None,
            small(
                "Each rank of Power crosses out ❌ a box",
                last if full else f"When full: {options}",
                goal,
                "Its size and options are house values",
            ),
        ),
        _option_buttons(scene, challenge) if full else None,
    ]
    if challenge.reacts and challenge.active_assets:
        assets = ((key, scene.catalogue.assets[key]) for key in challenge.active_assets)
        choices = [Choice(asset.name, key, asset.reactive.summary) for key, asset in assets]
        blocks.append(Menu("An Asset reacts…", Tap.REACT_PREVIEW, (challenge.id,), choices))
        blocks.append([Button("No reaction", Tap.CHALLENGE_SET, (challenge.id, "no-reaction"))])
    return blocks


def _summary(challenge: Challenge) -> str:
    return lines(
        dotted(f"Power **{challenge.power}**", f"Obstacles **{len(challenge.obstacles)}**"),
        dotted(counted(len(challenge.active_assets), "Asset"), counted(len(challenge.agents), "Agent")),
        "**Its Goal is accomplished.**" if challenge.accomplished else None,
    )


def challenge_card(scene: Scene, challenge: Challenge, news: str | None = None) -> Card:
    """Return the short card of a Challenge that follows a Sign or an option."""
    sheet = Button("Record sheet", Tap.CHALLENGE_PAGE, (challenge.id, "sheet"))
    heading = lines(f"### {plain(challenge.name)}", news)
    return gm_card(heading, *_portents_section(scene, challenge), _summary(challenge), [sheet, *inbox_button(scene)])


def sheet_page(scene: Scene, challenge: Challenge) -> list[Block]:
    """Return the first page of a Challenge's record sheet."""
    challenge_id = challenge.id
    story = (("Goal", challenge.goal), ("If it succeeds", challenge.success), ("It is defeated if", challenge.failure))
    changes = [Choice(label, value, note, value == challenge.visibility) for value, label, note in _VISIBILITIES]
    adjustments = []
    if challenge.ticks:
        adjustments.append(Choice("Erase a tick", "untick", "Reputation stays; /undo takes back both"))
    adjustments += (
        Choice(f"Set Power to {power}", power, area_in_words(power))
        for power in range(1, TOP_POWER + 1)
        if power != challenge.power
    )
    return [
        lines(
            small(
                dotted(
                    plain(challenge.location),
                    f"holds sway over {area_in_words(challenge.power)}",
                    f"Influence {challenge.influence}",
                )
            ),
            *(f"**{label}:** {plain(text)}" for label, text in story if text),
            _summary(challenge),
        ),
        *_portents_section(scene, challenge),
        Menu("Who knows of it", Tap.CHALLENGE_SET, (challenge_id,), changes),
        Menu("Adjust…", Tap.CHALLENGE_SET, (challenge_id,), adjustments, part=1),
        [
            Button("Edit", Tap.CHALLENGE_EDIT, (challenge_id, "details"), "primary"),
            *(
                [Button("Show the table", Tap.CHALLENGE_SHARE, (challenge_id,))]
                if challenge.visibility != "hidden"
                else []
            ),
        ],
    ]


_VISIBILITIES = (
    ("hidden", "Hidden", "Players see nothing of it"),
    ("name-only", "Name only", "Players see its name"),
    ("public", "Public", "Players see all but its Signs, Portents, outcomes and numbers"),
)


def _option_buttons(scene: Scene, challenge: Challenge) -> list[Button]:
    """Return a button for each option that a full Portents tracker can still bring."""
    buttons = []
    for place, option in enumerate(options_left(scene, challenge)):
        args = (challenge.id, challenge.fill_id, option)
        if place == 0 and goal_in_reach(challenge):
            buttons.append(Button("Accomplish the Goal", Tap.OPTION, (*args, GOAL), "danger"))
        if not option_has_effect(challenge, option):
            which = "" if option == Option.OBSTACLE else f" the {option.capitalize()} option"
            buttons.append(Button(f"Spend{which} to no effect", Tap.OPTION, (*args, "")))
        elif option == Option.ASSET or (option == Option.OBSTACLE and len({*challenge.obstacles}) > 1):
            buttons.append(Button(_OPTIONS[option], Tap.OPTION_PICK, args, "primary"))
        else:
            buttons.append(Button(_OPTIONS[option], Tap.OPTION, (*args, ""), "primary"))
    return buttons


def asset_menus(scene: Scene, challenge: Challenge, tap: Tap, args: Args, most: int = 1) -> list[Block]:
    """Return menus of the Assets that a Challenge could gain. For a full tracker's option, repairs come first."""
    assets = scene.catalogue.assets
    broken = [Choice(f"Repair: {assets[key].name}", key) for key, each in challenge.assets.items() if each.neutralized]
    new = [Choice(asset.name, key, asset.about) for key, asset in assets.items() if key not in challenge.assets]
    return menus("Choose an Asset", tap, args, broken + new if tap == Tap.OPTION else new, 1, most)


def which_challenge_card(scene: Scene, challenges: list[Challenge], tap: Tap, args: Args = ()) -> Card:
    choices = [
        Choice(each.name, each.id, f"Power {each.power} · Portents {each.ticks} of {open_boxes(scene, each)}")
        for each in challenges
    ]
    return gm_card("Which Challenge?", Menu("Choose a Challenge", tap, args, choices))


def no_challenge_card(pending: int = 0) -> Card:
    """Return the offer to make a first Challenge. `pending` is the id of a Sign to tick on it, or 0."""
    label = "Make one and tick it" if pending else "Make a Challenge"
    about = small(
        "A Challenge is an adversary whose Portents fill as the party fulfils its Signs. `/challenge random` rolls one."
    )
    return gm_card(
        lines("There is no Challenge yet.", about), [Button(label, Tap.CHALLENGE_FORM, (pending,), "primary")]
    )


def challenge_form(pending: int) -> Form:
    """Return the form for a new Challenge. `pending` is the id of a Sign to tick on it, or 0."""
    inputs = [Input("Name", "The Ashen Court", NAME_LIMIT), Input("Power, from 1 to 6", "1", 3, "1")]
    return Form("A new Challenge", Tap.CHALLENGE_MAKE, (pending,), inputs)


def ending_card(challenge: Challenge, party: list[Character]) -> Card:
    """Return the card that asks whether a Challenge is defeated or just ends."""
    reward = counted(challenge.original_power, "Reputation box", "Reputation boxes")
    names = plain(", ".join(shortened((each.name for each in party), _MARKS_SHOWN))) or "nobody is playing yet"
    card = gm_card(
        lines(f"How does {bold(challenge.name)} end?", small(f"Defeating it gives each adventurer {reward}: {names}.")),
        [
            Button("Defeated", Tap.CHALLENGE_END, (1, challenge.id), "success"),
            Button("It just ends", Tap.CHALLENGE_END, (0, challenge.id)),
        ],
    )
    return confirmation(card)


def ended_card(challenge: Challenge, *, defeated: bool) -> Card:
    return gm_card(f"{bold(challenge.name)} {'is defeated' if defeated else 'has ended'}.")


def reputation_card(title: str, boxes: int, marks: list[TrackChange]) -> Card:
    """Return the public card of the Reputation that the party has earned."""
    lead = f"Each adventurer marks {counted(boxes, 'box', 'boxes')} of Reputation."
    return Card(
        [lines(f"### {title}", lead), lines(*shortened(map(track_change_line, marks), _MARKS_SHOWN))], Colour.GOOD
    )


def known_card(scene: Scene, challenges: list[Challenge], *, private: bool) -> Card:
    """Return what the players may know of those Challenges."""
    rows = []
    for challenge in challenges:
        rows.append(f"### {plain(challenge.name)}")
        if challenge.visibility == "public":
            lists = {
                "Obstacles": [text for text in challenge.obstacles if text != UNNAMED_OBSTACLE],
                "Assets": [scene.catalogue.assets[key].name for key in challenge.active_assets],
                "Agents": [agent.name for agent in challenge.agents.values()],
            }
            rows += [
                dotted(f"Power {challenge.power}", plain(challenge.location)),
                challenge.goal and f"**Goal:** {plain(challenge.goal)}",
            ]
            rows += (f"**{label}:** {plain(dotted(*names))}" for label, names in lists.items() if names)
    return Card([lines(*rows)], Colour.NOTICE, private=private)
