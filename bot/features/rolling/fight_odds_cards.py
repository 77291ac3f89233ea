"""The card of how deadly a fight is."""

from math import inf

from bot.ui.parts import Button, Card, Colour, Tap, paged
from bot.ui.text import bold, dotted, lines, plain, small
from rules.dice.distribution import percent
from rules.lists import shortened
from rules.odds.fight_odds import AttackOdds, FightOdds

_MEANINGS = {
    "Deadly": "Expect the whole party to fall.",
    "Dangerous": "The enemies are more likely to win.",
    "Close": "The party should win, and some may fall.",
    "Favorable": "The party should win, with wounds.",
    "Easy": "The party should win with little harm.",
    "Stalemate": "Neither side can finish the other.",
}


def _duration(turns: float, unit: str) -> str:
    if turns == inf:
        return "never"
    return f"over 99 {unit}" if turns > 99 else f"{turns:.1f} {unit}"


def _exchange(exchange: AttackOdds) -> str:
    return f"{exchange.damage:.1f} at {percent(exchange.hit)} · {_duration(exchange.turns, 'turns')}"


def fight_odds_card(odds: FightOdds, page: int | None) -> Card:
    """Return the verdict on a fight and, if a page is given, that page of its pairings."""
    rows: list[str] = []
    for kind in odds.oppositions:
        title = bold(kind.names[0]) + (f" and {len(kind.names) - 1} alike" if len(kind.names) > 1 else "")
        rows += (
            lines(
                f"{bold(pair.name)} ⚔️ {title}",
                f"Deals {_exchange(pair.gives)}",
                f"Takes {_exchange(pair.takes)}",
                small(
                    dotted(
                        plain(pair.gives.weapon),
                        f"⚠️ {percent(pair.takes.fells)} to fall to one attack" if pair.takes.fells >= 0.05 else None,
                    )
                ),
            )
            for pair in kind.pairings
        )
    verdict = lines(
        f"### {odds.verdict}",
        _MEANINGS[odds.verdict],
        plain(f"⚠️ That is without {', '.join(shortened(odds.left_out, 10))}.") if odds.left_out else None,
        f"Enemies down: {_duration(odds.to_win, 'rounds')}\nParty down: {_duration(odds.to_lose, 'rounds')}",
    )
    if page is None:
        basis = small("An estimate from one plain attack a turn, with no Order, Chaos, reactions or healing.")
        return Card(
            [lines(verdict, basis), [Button("Pair by pair", Tap.FIGHT_ODDS, (0,))]], Colour.SECRET, private=True
        )
    legend = small(
        "A hit's mean damage after reduction, the chance to hit, and the mean turns to drop them.",
        "Whoever cannot attack in their stance counts as Focused.",
    )
    return Card([verdict, *paged(rows, page, 4, Tap.FIGHT_ODDS), legend], Colour.SECRET, private=True)
