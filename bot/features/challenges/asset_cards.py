"""The cards of a Challenge's Assets, and of what they do to the party."""

from collections.abc import Sequence

from bot.features.challenges.challenge_cards import asset_menus, gm_card
from bot.ui.confirmation import confirmation
from bot.ui.parts import MENU_LIMIT, Button, Card, Choice, Colour, Tap, menus
from bot.ui.text import dotted, lines, plain, small, track_change_line
from rules.campaign.assets import SKILLS_AGAINST_SPIES, AssetReaction, reaction_last_day, spy_tn
from rules.character.tracks import track_in_words
from rules.lists import shortened
from rules.model.catalogue import Asset
from rules.model.challenge import Challenge, HeldAsset
from rules.model.roll import TrackChange
from rules.model.scene import Scene

_LISTED = 25


def asset_status(scene: Scene, held: HeldAsset) -> str:
    """Return what is special about a Challenge's Asset just now, such as being neutralized."""
    return dotted(
        "neutralized" if held.neutralized else None,
        "the party is in its Reach" if held.near else None,
        "its cut was refused" if held.refused else None,
        f"reacting through day {held.until}" if held.until >= scene.campaign.day else None,
    )


def new_asset_card(scene: Scene, challenge: Challenge) -> Card:
    """Return the card on which Assets are chosen for a Challenge, or one is rolled."""
    buttons = [
        Button("By chance", Tap.ASSET_ADD, (challenge.id,), "primary"),
        Button("Back", Tap.CHALLENGE_PAGE, (challenge.id, "assets")),
    ]
    return gm_card(
        f"### {plain(challenge.name)}: a new Asset",
        *asset_menus(scene, challenge, Tap.ASSET_ADD, (challenge.id, "pick"), 5),
        buttons,
    )


def asset_lines(asset: Asset) -> list[str | None]:
    """Return an Asset's Reach, talents and Signs."""
    return [
        small(dotted(asset.about, f"Reach: {asset.reach.capitalize()}")),
        f"**Passive:** {asset.summary}",
        small(asset.gm and f"✋ For the GM: {asset.gm}"),
        f"**Reactive:** {asset.reactive.summary}",
        f"**Signs:** {dotted(*asset.signs)}",
    ]


def asset_card(scene: Scene, challenge: Challenge, key: str, news: str | None = None) -> Card:
    """Return one of a Challenge's Assets, with the buttons that use and change it."""
    asset, held, args = scene.catalogue.assets[key], challenge.assets[key], (challenge.id, key)
    numbers = dotted(f"Power {challenge.power}", f"Influence **{challenge.influence}**", asset_status(scene, held))
    active = [
        Button(
            "The party leaves its Reach" if held.near else "The party is in its Reach",
            Tap.ASSET_SET,
            (*args, "near", int(not held.near)),
            "primary",
        ),
        Button("React…", Tap.REACT_PREVIEW, args),
        *_passive_buttons(scene, challenge, key),
    ]
    return gm_card(
        lines(f"### {asset.name}", news, numbers, *asset_lines(asset)),
        None if held.neutralized else active,
        [
            Button(
                "Repair" if held.neutralized else "Neutralize",
                Tap.ASSET_SET,
                (*args, "neutralized", int(not held.neutralized)),
            ),
            Button("Remove", Tap.ASSET_SET, (*args, "removed", 1), "danger"),
            Button("Back", Tap.CHALLENGE_PAGE, (challenge.id, "assets")),
        ],
    )


def _passive_buttons(scene: Scene, challenge: Challenge, key: str) -> list[Button]:
    """Return the buttons of an Asset whose passive talent waits for the GM's word."""
    special, args = scene.catalogue.assets[key].special, (challenge.id, key)
    if special == "pickpockets":
        return [Button("The party visits", Tap.ASSET_SPECIAL, (*args, ""))]
    if special == "spies":
        return [
            Button(
                f"Ask for {scene.catalogue.skills[skill].name}, TN {spy_tn(challenge)}",
                Tap.ASSET_SPECIAL,
                (*args, skill),
            )
            for skill in SKILLS_AGAINST_SPIES
        ]
    return []


def reaction_preview_card(
    scene: Scene, challenge: Challenge, key: str, trial: AssetReaction, payers: Sequence[int]
) -> Card:
    """Return what a reactive talent would do, as tried on a rehearsal of the scene, with a button to apply it."""
    asset, party = scene.catalogue.assets[key], scene.party()
    reactive = asset.reactive
    losses = (
        f"{plain(change.name)}: {change.standing.label} "
        f"from {track_in_words(change.before)} to {track_in_words(change.after)}"
        for change in trial.marks
    )
    outcomes = [
        *shortened(losses, _LISTED),
        "Each of them gains a Flaw for a week." if reactive.flaw else None,
        "It gains an Agent." if reactive.agent else None,
        f"It lasts through game day {reaction_last_day(scene, reactive)}." if reactive.days else None,
    ]
    # A pick in one of several menus replaces the others', so those start with nobody ticked.
    all_ticked = not payers and len(party) <= MENU_LIMIT
    choices = [Choice(each.name, each.id, None, all_ticked or each.id in payers) for each in party]
    # The payers travel as the first one's place in the party, and a bit for each place from there on.
    places = [place for place, each in enumerate(party) if each.id in payers]
    first = min(places, default=0)
    bits = sum(1 << (place - first) for place in places)
    whom = menus("On whom", Tap.REACT_PREVIEW, (challenge.id, key), choices, 1, MENU_LIMIT)
    card = gm_card(
        lines(f"### {asset.name}: a reaction", reactive.summary, lines(*outcomes) or small("✋ It changes no number.")),
        *(whom if trial.marks and len(party) > 1 else ()),
        [
            Button(
                "Apply",
                Tap.REACT,
                (challenge.id, key, challenge.react_id, first, bits),
                "danger",
            ),
            Button("Not now", Tap.CHALLENGE_PAGE, (challenge.id, "sheet")),
        ],
    )
    return confirmation(card, outcomes, trial.marks, [each.id for each in party])


def misfortune_card(title: str, marks: Sequence[TrackChange], news: Sequence[str]) -> Card:
    """Return the public card of what the party has lost to an Asset."""
    return Card(
        [
            lines(
                f"### {plain(title)}",
                *shortened(map(track_change_line, marks), _LISTED),
                *shortened(map(plain, news), _LISTED),
            )
        ],
        Colour.BAD,
    )
