"""The pages of a Challenge's record sheet, and the forms that edit it. All are the GM's."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bot.features.challenges.challenge_cards import asset_menus, gm_card, page_buttons, sheet_page
from bot.features.fights.fight_cards import enemy_kind_line
from bot.ui.parts import MENU_LIMIT, Block, Button, Card, Choice, Colour, Form, Input, Selection, Tap, menus, paged
from bot.ui.text import bold, dotted, lines, plain, small, track_change_line
from rules.campaign.agents import granted_talents
from rules.campaign.assets import SPY_TN, AssetReaction, reaction_stamp
from rules.campaign.challenges import TOP_POWER, signs_wanted, suggested_signs
from rules.campaign.inbox import open_offers, sightings_that_fulfil
from rules.character.tracks import track_in_words
from rules.lists import shortened
from rules.model.catalogue import Asset
from rules.model.challenge import Agent, Challenge, HeldAsset
from rules.model.roll import TrackChange
from rules.model.scene import Scene
from rules.model.traits import Origin, Role, Stance
from rules.names import NAME_LIMIT, TEXT_LIMIT, fold, list_checksum

_LISTED = 25


def record_sheet_card(
    scene: Scene, challenge: Challenge, page: str = "sheet", news: str | None = None, leaf: int = 0
) -> Card:
    pages: dict[str, Callable[[Scene, Challenge], list[Block]]] = {
        "sheet": sheet_page,
        "signs": _signs_page,
        "obstacles": _obstacles_page,
        "assets": _assets_page,
        "agents": partial(_agents_page, page=leaf),
    }
    heading = lines(f"### {plain(challenge.name)}" + ("" if page == "sheet" else f": {page.capitalize()}"), news)
    return gm_card(heading, *pages[page](scene, challenge), page_buttons(scene, challenge, page))


def _signs_page(scene: Scene, challenge: Challenge) -> list[Block]:
    key, (least, most) = challenge.id, signs_wanted(challenge)
    rows = (
        ("✅ " if sign.session == scene.campaign.session else "⬜ ")
        + plain(sign.text)
        + " 👁️" * bool(sightings_that_fulfil(scene, sign.text))
        for sign in challenge.signs
    )
    own = {fold(sign.text) for sign in challenge.signs}
    assets = (scene.catalogue.assets[each] for each in challenge.assets)
    lacking = [asset.name for asset in assets if not own.intersection(map(fold, asset.signs))]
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
        *menus("Fulfil a Sign…", Tap.SIGN_TICK, (key, list_checksum(each.text for each in challenge.signs)), fulfil),
        *menus("Add Signs…", Tap.SIGN_ADD, (key,), suggested, 1, 25),
        [Button("Edit the list", Tap.CHALLENGE_EDIT, (key, "signs"), "primary")],
    ]


def _obstacles_page(_scene: Scene, challenge: Challenge) -> list[Block]:
    choices = [Choice(text, number) for number, text in enumerate(challenge.obstacles)]
    gone = (f"~~{plain(text)}~~" for text in challenge.overcome[-5:])
    note = "The book gives it one for each rank of Power. With none left, a full tracker can accomplish its Goal."
    return [
        lines(*(f"- {plain(text)}" for text in challenge.obstacles), small(*gone, note)),
        *menus("It overcomes…", Tap.OBSTACLE_REMOVE, (challenge.id, list_checksum(challenge.obstacles)), choices),
        [Button("Edit the list", Tap.CHALLENGE_EDIT, (challenge.id, "obstacles"), "primary")],
    ]


def _asset_status(scene: Scene, holding: HeldAsset) -> str:
    return dotted(
        "neutralized" if holding.neutralized else None,
        "the party is in its Reach" if holding.near else None,
        "its cut was refused" if holding.refused else None,
        f"reacting through day {holding.until}" if holding.until >= scene.campaign.day else None,
    )


def _assets_page(scene: Scene, challenge: Challenge) -> list[Block]:
    assets = [(key, scene.catalogue.assets[key], holding) for key, holding in challenge.assets.items()]
    rows = (
        lines(dotted(bold(asset.name), _asset_status(scene, holding)), small(asset.summary))
        for _, asset, holding in assets
    )
    choices = [Choice(asset.name, key, asset.about) for key, asset, _ in assets]
    return [
        lines(*rows) or small("None yet."),
        *menus("Open one…", Tap.ASSET_SHOW, (challenge.id,), choices),
        [Button("Add…", Tap.CHALLENGE_PAGE, (challenge.id, "new-asset"), "primary")],
    ]


def new_asset_card(scene: Scene, challenge: Challenge) -> Card:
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
    return [
        small(dotted(asset.about, f"Reach: {asset.reach.capitalize()}")),
        f"**Passive:** {asset.summary}",
        small(asset.gm and f"✋ For the GM: {asset.gm}"),
        f"**Reactive:** {asset.reactive.summary}",
        f"**Signs:** {dotted(*asset.signs)}",
    ]


def asset_card(scene: Scene, challenge: Challenge, key: str, news: str | None = None) -> Card:
    asset, holding, args = scene.catalogue.assets[key], challenge.assets[key], (challenge.id, key)
    numbers = dotted(f"Power {challenge.power}", f"Influence **{challenge.influence}**", _asset_status(scene, holding))
    skills = ("stealth", "sleight-of-hand")
    special = {
        "pickpockets": {"": "The party visits"},
        "spies": {
            each: f"Ask for {scene.catalogue.skills[each].name}, TN {SPY_TN * challenge.power}" for each in skills
        },
    }.get(asset.special or "", {})
    active = [
        Button(
            "The party leaves its Reach" if holding.near else "The party is in its Reach",
            Tap.ASSET_SET,
            (*args, "near", int(not holding.near)),
            "primary",
        ),
        Button("React…", Tap.REACT_PREVIEW, args),
        *(Button(label, Tap.ASSET_SPECIAL, (*args, skill)) for skill, label in special.items()),
    ]
    return gm_card(
        lines(f"### {asset.name}", news, numbers, *asset_lines(asset)),
        None if holding.neutralized else active,
        [
            Button(
                "Repair" if holding.neutralized else "Neutralize",
                Tap.ASSET_SET,
                (*args, "neutralized", int(not holding.neutralized)),
            ),
            Button("Remove", Tap.ASSET_SET, (*args, "removed", 1), "danger"),
            Button("Back", Tap.CHALLENGE_PAGE, (challenge.id, "assets")),
        ],
    )


def reaction_preview_card(
    scene: Scene, challenge: Challenge, key: str, trial: AssetReaction, payers: Sequence[int]
) -> Card:
    asset, party = scene.catalogue.assets[key], scene.party()
    reactive = asset.reactive
    losses = (
        f"{plain(m.name)}: {m.standing.label} from {track_in_words(m.before)} to {track_in_words(m.after)}"
        for m in trial.marks
    )
    outcomes = [
        *shortened(losses, _LISTED),
        "Each of them gains a Flaw for a week." if reactive.flaw else None,
        "It gains an Agent." if reactive.agent else None,
        f"It lasts through game day {scene.campaign.day + reactive.days - 1}." if reactive.days else None,
    ]
    # A pick in one of several menus replaces the others', so those start with nobody ticked.
    all_ticked = not payers and len(party) <= MENU_LIMIT
    choices = [Choice(each.name, each.id, None, all_ticked or each.id in payers) for each in party]
    # The payers travel as the first one's place in the party, and a bit for each place from there on.
    places = [place for place, each in enumerate(party) if each.id in payers]
    first = min(places, default=0)
    bits = sum(1 << (place - first) for place in places)
    whom = menus("On whom", Tap.REACT_PREVIEW, (challenge.id, key), choices, 1, MENU_LIMIT)
    return gm_card(
        lines(f"### {asset.name}: a reaction", reactive.summary, lines(*outcomes) or small("✋ It changes no number.")),
        *(whom if trial.marks and len(party) > 1 else ()),
        [
            Button(
                "Apply",
                Tap.REACT,
                (challenge.id, key, challenge.react_id, reaction_stamp(scene, challenge), first, bits),
                "danger",
            ),
            Button("Not now", Tap.CHALLENGE_PAGE, (challenge.id, "sheet")),
        ],
    )


def misfortune_card(title: str, marks: Sequence[TrackChange], news: Sequence[str]) -> Card:
    """Public."""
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


def agent_lines(scene: Scene, agent: Agent) -> str:
    serves = agent.asset and f"of the {scene.catalogue.assets[agent.asset].name}"
    return small(
        dotted(enemy_kind_line(scene, agent.power, agent.nature), agent.stance.label, serves), plain(agent.about)
    )


def _talent_names(scene: Scene, keys: Iterable[str]) -> str:
    return ", ".join(scene.catalogue.monster_talents[key].name for key in keys)


def _agent_row(scene: Scene, challenge: Challenge, agent: Agent) -> str:
    granted = _talent_names(scene, granted_talents(scene, challenge, agent))
    return lines(bold(agent.name), agent_lines(scene, agent), small(granted and f"From an Asset: {plain(granted)}"))


def _agents_page(scene: Scene, challenge: Challenge, page: int = 0) -> list[Block]:
    key = challenge.id
    rows = [_agent_row(scene, challenge, agent) for agent in challenge.agents.values()]
    choices = [Choice(agent.name, number) for number, agent in challenge.agents.items()]
    return [
        *paged(rows or [small("None yet.")], page, 8, Tap.AGENTS, key),
        small("Rolled names, motivations, sway and Resurrections are from house tables."),
        *menus("Into the fight in this channel…", Tap.AGENT_DO, (key, "fight"), choices),
        *menus("Edit…", Tap.AGENT_FORM, (key,), choices),
        *menus("Talents and details…", Tap.AGENT_DESCRIBE, (key,), choices),
        *menus("Remove…", Tap.AGENT_DO, (key, "remove"), choices),
        [Button("Roll one", Tap.AGENT_ROLL, (key,), "primary"), Button("Write one", Tap.AGENT_FORM, (key, 0))],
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
    texts = challenge.obstacles if which == "obstacles" else [sign.text for sign in challenge.signs]
    box = Input("One to a line", "They lack the money", 3000, "\n".join(texts) or None, long=True)
    return Form(f"Its {which.capitalize()}", Tap.CHALLENGE_LIST, (challenge.id, which, list_checksum(texts)), [box])


def agent_form(scene: Scene, challenge: Challenge, key: int, agent: Agent) -> Form:
    def one_of(label: str, options: Iterable[tuple[str, str]], chosen: object, least: int = 1) -> Selection:
        return Selection(
            label,
            "Choose 1" if least else "Or none",
            [Choice(name, value, None, value == chosen) for name, value in options],
            least,
            1,
        )

    inputs: list[Input | Selection] = [
        Input("Name", "Ysolde the Pale", NAME_LIMIT, agent.name or None),
        one_of("Power", ((str(n), str(n)) for n in range(TOP_POWER + 1)), str(agent.power)),
        one_of("Role", ((role.label, role) for role in Role), agent.nature.role, 0),
        one_of("Tactics", ((stance.label, stance) for stance in Stance), agent.stance),
    ]
    if challenge.assets:
        inputs.append(
            one_of(
                "The Asset that they serve",
                ((scene.catalogue.assets[each].name, each) for each in challenge.assets),
                agent.asset,
                0,
            )
        )
    return Form("An Agent", Tap.AGENT_SAVE, (challenge.id, key), inputs)


def description_form(scene: Scene, challenge: Challenge, key: int, agent: Agent) -> Form:
    talents = _talent_names(scene, agent.nature.talents)
    origins = [Choice(each.label, each, None, each == agent.nature.origin) for each in Origin]
    inputs: list[Input | Selection] = [
        Input("Talents, with commas between", "Dead Nerves, Thorns", 3000, talents or None, long=True),
        Input(
            "Description", "Who they are, and what they want", TEXT_LIMIT, agent.about[:TEXT_LIMIT] or None, long=True
        ),
        Selection("Origin", "Or none", origins, 0, 1),
    ]
    return Form("More about an Agent", Tap.AGENT_DESCRIPTION, (challenge.id, key), inputs)


def inbox_card(scene: Scene, news: str | None = None) -> Card:
    waiting = open_offers(scene)
    answers = {
        "sign": ("Tick it", "Dismiss"),
        "obstacle": ("Remove an Obstacle", "Dismiss"),
        "cut": ("They pay", "They refuse"),
    }
    signs = any(nudge.what == "sign" for nudge in waiting[:6])
    about = "A tick fulfils that Sign, as `/sign` does." if signs else None if waiting else "Nothing is waiting."
    blocks: list[Block] = [lines("### Inbox", news, small(about))]
    for nudge in waiting[:6]:
        yes, no = answers[nudge.what]
        challenge, note = scene[Challenge].get_or_create(nudge.challenge), None
        buttons = [Button(yes, Tap.NUDGE, (nudge.id, 1), "primary"), Button(no, Tap.NUDGE, (nudge.id, 0))]
        if nudge.what == "obstacle" and challenge.obstacles:
            note = f"It would remove “{plain(challenge.obstacles[0])}”. Its Obstacles page can remove another instead."
        elif nudge.what == "obstacle":
            note, buttons = "It has no Obstacle left.", buttons[1:]
        blocks += [lines(f"{bold(challenge.name)}: {plain(nudge.text)}", small(note)), buttons]
    return gm_card(*blocks, small(f"{len(waiting) - 6} more wait behind these." if len(waiting) > 6 else None))
