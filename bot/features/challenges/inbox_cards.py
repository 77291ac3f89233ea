"""The card of the GM's inbox."""

from bot.features.challenges.challenge_cards import gm_card
from bot.ui.parts import Block, Button, Card, Tap
from bot.ui.text import bold, lines, plain, small
from rules.campaign.inbox import open_offers
from rules.model.challenge import Challenge
from rules.model.scene import Scene

_OFFERS_SHOWN = 6


def inbox_card(scene: Scene, news: str | None = None) -> Card:
    """Return the GM's inbox: the first things that the bot has noticed, each with buttons to accept or dismiss it.

    `news` says what the last tap on the card did.
    """
    waiting = open_offers(scene)
    answers = {
        "sign": ("Tick it", "Dismiss"),
        "obstacle": ("Remove an Obstacle", "Dismiss"),
        "cut": ("They pay", "They refuse"),
    }
    signs = any(offer.what == "sign" for offer in waiting[:_OFFERS_SHOWN])
    about = None if waiting else "Nothing is waiting."
    if signs:
        about = "A tick fulfils that Sign, as `/sign` does."
    blocks: list[Block] = [lines("### Inbox", news, small(about))]
    for offer in waiting[:_OFFERS_SHOWN]:
        yes, no = answers[offer.what]
        challenge, note = scene[Challenge].get_or_create(offer.challenge), None
        buttons = [Button(yes, Tap.NUDGE, (offer.id, 1), "primary"), Button(no, Tap.NUDGE, (offer.id, 0))]
        if offer.what == "obstacle" and challenge.obstacles:
            note = f"It would remove “{plain(challenge.obstacles[0])}”. Its Obstacles page can remove another instead."
        elif offer.what == "obstacle":
            note, buttons = "It has no Obstacle left.", buttons[1:]
        blocks += [lines(f"{bold(challenge.name)}: {plain(offer.text)}", small(note)), buttons]
    return gm_card(
        *blocks,
        small(f"{len(waiting) - _OFFERS_SHOWN} more wait behind these." if len(waiting) > _OFFERS_SHOWN else None),
    )
