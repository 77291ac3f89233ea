"""The GM's cards for ticking a Sign, and for choosing what a full Portents tracker brings."""

from bot.features.challenges.challenge_cards import (
    asset_menus,
    challenge_card,
    gm_card,
)
from bot.ui.parts import Args, Button, Card, Choice, Form, Input, Tap, menus
from bot.ui.text import bold, lines, plain, small
from rules.campaign.challenges import (
    LIST_LIMIT,
    SIGN_LENGTH_LIMIT,
    sign_named,
)
from rules.campaign.portents import Growth
from rules.model.challenge import Challenge, Option
from rules.model.scene import Scene
from rules.names import list_checksum


def ticked_card(scene: Scene, challenge: Challenge, sign: str | None) -> Card:
    """Return the card that follows a tick. If the Sign was not named, it offers to say which it was."""
    if sign:
        full = f"It is not added to the list, which holds {LIST_LIMIT} Signs."
        news = lines(f"Sign fulfilled: {plain(sign)}", small(None if sign_named(challenge, sign) else full))
        return challenge_card(scene, challenge, news)
    args = (challenge.id, challenge.fill_id, challenge.ticks)
    choices = [
        Choice(
            each.text,
            list_checksum([each.text]),
            "Fulfilled already" if each.session == scene.campaign.session else None,
        )
        for each in challenge.signs
    ]
    card = challenge_card(scene, challenge, "Sign fulfilled.")
    card.blocks[1:1] = [
        *menus("Which Sign was it?", Tap.SIGN_PICK, args, choices),
        [Button("Another Sign…" if choices else "Say which Sign…", Tap.SIGN_NAME_FORM, args)],
    ]
    return card


def sign_name_form(args: Args) -> Form:
    return Form("Which Sign was it?", Tap.SIGN_NAME, args, [Input("The Sign", "An ally falls", SIGN_LENGTH_LIMIT)])


def option_card(scene: Scene, challenge: Challenge, option: Option) -> Card:
    """Return the card that asks which Obstacle or Asset a full tracker's option is for."""
    args = (challenge.id, challenge.fill_id, option)
    back = Button("Back", Tap.CHALLENGE_PAGE, (challenge.id, "sheet"))
    if option == Option.OBSTACLE:
        choices = [Choice(text, list_checksum([text])) for text in dict.fromkeys(challenge.obstacles)]
        return gm_card(
            "Which Obstacle does it remove?", *menus("Choose an Obstacle", Tap.OPTION, args, choices), [back]
        )
    by_chance = Button("A new one, by chance", Tap.OPTION, (*args, ""), "primary")
    return gm_card("Which Asset?", *asset_menus(scene, challenge, Tap.OPTION, args), [by_chance, back])


def growth_news(challenge: Challenge, growth: Growth) -> str:
    """Return what a full tracker's option has done, as Markdown."""
    return lines(
        f"It {plain(growth.outcome.removesuffix('.'))}.",
        f"**Its Power rises to {challenge.power}**, and it meets a new Obstacle." if growth.power_rose else None,
        "All options are free again." if growth.renewed else None,
    )


def which_sign_card(challenge: Challenge, pending_by_label: dict[str, int]) -> Card:
    """Return the card that asks which Sign was meant, with a button for each pending Sign's id."""
    buttons = [Button(label, Tap.SIGN_MEANT, (pending, challenge.id)) for label, pending in pending_by_label.items()]
    return gm_card("Which Sign do you mean?", buttons)


def repeat_card(challenge: Challenge, sign: str, pending: int) -> Card:
    """Return the card that asks before a Sign is ticked twice in one game session."""
    return gm_card(
        lines(
            f"{bold(sign)} has been fulfilled for {plain(challenge.name)} in this game session.",
            small("The book suggests once a session. `/session start` begins the next."),
        ),
        [Button("Tick it again", Tap.SIGN_AGAIN, (pending, challenge.id), "primary")],
    )
