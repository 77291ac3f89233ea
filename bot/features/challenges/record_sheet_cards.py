"""The pages of a Challenge's record sheet, and the forms that edit it. All are the GM's alone."""

from collections.abc import Callable
from functools import partial

from bot.features.challenges.agent_cards import agents_page
from bot.features.challenges.asset_cards import asset_status
from bot.features.challenges.challenge_cards import gm_card, page_buttons, sheet_page
from bot.ui.parts import Block, Button, Card, Choice, Form, Input, Tap, menus
from bot.ui.text import bold, dotted, lines, plain, small
from rules.campaign.challenges import signs_wanted, suggested_signs
from rules.campaign.inbox import sightings_that_fulfil
from rules.model.challenge import Challenge, Sign
from rules.model.scene import Scene
from rules.names import NAME_LIMIT, TEXT_LIMIT, fold, list_checksum


def record_sheet_card(
    scene: Scene, challenge: Challenge, page: str = "sheet", news: str | None = None, page_of_agents: int = 0
) -> Card:
    """Return one page of a Challenge's record sheet, with buttons to the others."""
    pages: dict[str, Callable[[Scene, Challenge], list[Block]]] = {
        "sheet": sheet_page,
        "signs": _signs_page,
        "obstacles": _obstacles_page,
        "assets": _assets_page,
        "agents": partial(agents_page, page=page_of_agents),
    }
    heading = lines(f"### {plain(challenge.name)}" + ("" if page == "sheet" else f": {page.capitalize()}"), news)
    return gm_card(heading, *pages[page](scene, challenge), page_buttons(scene, challenge, page))


def _signs_page(scene: Scene, challenge: Challenge) -> list[Block]:
    challenge_id, (least, most) = challenge.id, signs_wanted(challenge)
    rows = (_sign_row(scene, sign) for sign in challenge.signs)
    sign_texts = {fold(sign.text) for sign in challenge.signs}
    assets = (scene.catalogue.assets[each] for each in challenge.assets)
    lacking = [asset.name for asset in assets if not sign_texts.intersection(map(fold, asset.signs))]
    suggested = [Choice(text, text, source) for text, source in suggested_signs(scene, challenge).items()]
    fulfil = [Choice(sign.text, number) for number, sign in enumerate(challenge.signs)]
    return [
        lines(
            *rows,
            small(
                f"It has {len(challenge.signs)}. At Power {challenge.power} the book suggests {least} to {most}.",
                f"None yet from: {', '.join(lacking)}" if lacking else None,
                "✅ fulfilled in this game session · 👁️ the bot offers it when it sees it",
            ),
        ),
        *menus(
            "Fulfil a Sign…",
            Tap.SIGN_TICK,
            (challenge_id, list_checksum(each.text for each in challenge.signs)),
            fulfil,
        ),
        *menus("Add Signs…", Tap.SIGN_ADD, (challenge_id,), suggested, 1, 25),
        [Button("Edit the list", Tap.CHALLENGE_EDIT, (challenge_id, "signs"), "primary")],
    ]


def _sign_row(scene: Scene, sign: Sign) -> str:
    box = "✅" if sign.session == scene.campaign.session else "⬜"
    eye = " 👁️" if sightings_that_fulfil(scene, sign.text) else ""
    return f"{box} {plain(sign.text)}{eye}"


def _obstacles_page(_scene: Scene, challenge: Challenge) -> list[Block]:
    choices = [Choice(text, number) for number, text in enumerate(challenge.obstacles)]
    gone = (f"~~{plain(text)}~~" for text in challenge.overcome[-5:])
    note = "The book gives it one for each rank of Power. With none left, a full tracker can accomplish its Goal."
    return [
        lines(*(f"- {plain(text)}" for text in challenge.obstacles), small(*gone, note)),
        *menus("It overcomes…", Tap.OBSTACLE_REMOVE, (challenge.id, list_checksum(challenge.obstacles)), choices),
        [Button("Edit the list", Tap.CHALLENGE_EDIT, (challenge.id, "obstacles"), "primary")],
    ]


def _assets_page(scene: Scene, challenge: Challenge) -> list[Block]:
    assets = [(key, scene.catalogue.assets[key], held) for key, held in challenge.assets.items()]
    rows = (
        lines(dotted(bold(asset.name), asset_status(scene, held)), small(asset.summary)) for _, asset, held in assets
    )
    choices = [Choice(asset.name, key, asset.about) for key, asset, _ in assets]
    return [
        lines(*rows) or small("None yet."),
        *menus("Open one…", Tap.ASSET_SHOW, (challenge.id,), choices),
        [Button("Add…", Tap.CHALLENGE_PAGE, (challenge.id, "new-asset"), "primary")],
    ]


def details_form(challenge: Challenge) -> Form:
    fields = (
        ("Location", "Where it holds sway", challenge.location),
        ("Goal", "Steal the drowned crown", challenge.goal),
        ("If it succeeds", "What it expects to happen", challenge.success),
        ("It is defeated if", "Its leader dies", challenge.failure),
    )
    inputs = [Input(label, example, TEXT_LIMIT, text or None, long=True) for label, example, text in fields]
    return Form(
        "The record sheet",
        Tap.CHALLENGE_DETAILS,
        (challenge.id,),
        [Input("Name", "The Ashen Court", NAME_LIMIT, challenge.name), *inputs],
    )


def list_form(challenge: Challenge, which: str) -> Form:
    """Return the form that edits the list of "signs" or of "obstacles"."""
    texts = challenge.obstacles if which == "obstacles" else [sign.text for sign in challenge.signs]
    box = Input("One to a line", "They lack the money", 3000, "\n".join(texts) or None, long=True)
    return Form(f"Its {which.capitalize()}", Tap.CHALLENGE_LIST, (challenge.id, which, list_checksum(texts)), [box])
