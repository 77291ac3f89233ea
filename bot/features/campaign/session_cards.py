"""The cards for game sessions, their recaps, and time passing."""

from datetime import datetime
from math import ceil

from bot.features.challenges.challenge_cards import gm_card
from bot.features.rolling.roll_cards import roll_summary
from bot.features.shared.event_cards import event_list
from bot.ui.confirmation import confirmation
from bot.ui.parts import MENU_LIMIT, Button, Card, Choice, Colour, Download, Menu, Tap
from bot.ui.text import lines, plain, small
from rules.campaign.sessions import SESSION_XP, Recap
from rules.engine.results import TimePassed
from rules.lists import shortened
from rules.model.campaign import Campaign
from rules.model.creatures import Character
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.names import list_checksum
from rules.plurals import counted

_SHOWN = 8
_NAMES_SHOWN = 50


def session_card(campaign: Campaign, *, cut_short: bool, late: bool) -> Card:
    """Return the public card that opens a game session.

    `cut_short` says that the last one paid no XP, and `late` that the table had begun to play already.
    """
    unpaid = "The last one was not ended, so it paid no XP. A GM can `/award` it." if cut_short else None
    notes = small(f"Game day {campaign.day}", unpaid, "What you have just played is part of it." if late else None)
    return Card([lines(f"### Game session {campaign.session} begins", notes)], Colour.GOOD)


def under_way_card(number: int) -> Card:
    """Return the card that asks before a game session is begun while another is under way."""
    text = f"Game session {number} is under way. `/session end` ends it and pays its XP."
    return gm_card(text, [Button("Begin the next without paying", Tap.SESSION_START, (number,))])


def attendance_page(scene: Scene, page: int) -> list[Character]:
    """Return the part of the party that one page of the attendance card lists."""
    return scene.party()[page * MENU_LIMIT : (page + 1) * MENU_LIMIT]


def attendance_card(
    scene: Scene, present: list[Character], page: int = 0, *, unstarted_since: datetime | None = None
) -> Card:
    """Return the card on which a GM confirms who came, and pays them.

    For a party that fits one menu, choosing pays at once. A larger one is corrected page by page, and then paid.
    `unstarted_since` is when the last game session ended, if no GM has started this one.
    """
    number, party, came = scene.campaign.session, scene.party(), {each.id for each in present}
    choices = [Choice(each.name, each.id, None, each.id in came) for each in attendance_page(scene, page)]
    names = plain(", ".join(shortened((each.name for each in present), _NAMES_SHOWN))) or "nobody"
    buttons = [Button(f"Pay {counted(len(present), 'adventurer')}", Tap.SESSION_END, (number, "seen"), "success")]
    buttons += [Button("Pay the whole party", Tap.SESSION_END, (number, "all"))] if len(party) > len(present) else []
    menu = Menu("Or choose who came", Tap.SESSION_END, (number, "these"), choices, 0, len(choices))
    if (pages := ceil(len(party) / MENU_LIMIT)) > 1:
        menu = menu._replace(
            tap=Tap.ATTENDANCE, args=(number, page, list_checksum(str(each.value) for each in choices))
        )
        turn = f"Page {page + 1} of {pages} ▶"
        buttons.append(Button(turn, Tap.ATTENDANCE_PAGE, (number, (page + 1) % pages)))
    card = gm_card(
        lines(f"### End game session {number}", f"I saw {names} at the table. Each who came gets {SESSION_XP} XP."),
        _unstarted_warning(unstarted_since) if unstarted_since else None,
        menu if choices else None,
        buttons,
    )
    return confirmation(card, [(each.id, each.id in came) for each in party])


def _unstarted_warning(last_ended: datetime) -> str:
    ago = f"<t:{int(last_ended.timestamp())}:R>"
    return f"⚠️ Nobody started this game session, and the last ended {ago}. Pay only if you have played since."


def _sections(scene: Scene, recap: Recap) -> dict[str, list[str]]:
    extremes = zip(("Best", "Worst"), map(scene[Roll].get, recap.extremes), strict=False)
    rolls = [f"{label}: {roll_summary(roll)}" for label, roll in extremes if roll]
    sections = {
        "Fights": recap.fights,
        "Events": recap.events,
        "Ranks gained": recap.ranks,
        f"Rolls: {len(recap.rolls)}": rolls,
    }
    return {title: [*map(plain, rows)] for title, rows in sections.items() if rows}


def recap_card(scene: Scene, recap: Recap, *news: str | None, private: bool = False) -> Card:
    """Return a game session's recap in brief, with the whole of it as a file."""
    title, (first, last) = f"Game session {recap.number}", recap.days
    days = f"Game day {first}" if first == last else f"Game days {first} to {last}"
    sections = _sections(scene, recap)
    whole = [
        f"# {title}",
        days,
        *(f"## {name}\n\n" + lines(*(f"- {row}" for row in rows)) for name, rows in sections.items()),
    ]
    brief = (lines(f"**{name}**", *shortened(rows, _SHOWN)) for name, rows in sections.items())
    filename = f"session-{recap.number}.md"
    return Card(
        [lines(f"### {title}", small(days), *news), *brief, Download(filename)],
        Colour.GOOD,
        private=private,
        files={filename: ("\n\n".join(whole) + "\n").encode()},
    )


def time_card(campaign: Campaign, passed: TimePassed) -> Card:
    """Return the public card of the days that have passed, and what they changed."""
    title = f"{counted(passed.days, 'day passes', 'days pass')}" if passed.days else "Order and Chaos fade"
    return Card([lines(f"### {title}", *event_list(passed.changes), small(f"Game day {campaign.day}"))], Colour.GOOD)


def pause_card() -> Card:
    text = (
        "### ⏸️ Someone asks to pause the scene\nStop, check in with one another, and change or skip whatever needs it."
    )
    return Card([lines(text, small("Nobody has to say who asked, or why."))], Colour.NOTICE)
