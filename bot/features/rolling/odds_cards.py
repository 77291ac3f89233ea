"""The odds of one test, of a called test, and of a fight."""

from math import inf

from bot.ui.charts import BLUE, GREEN, GREY, ORANGE, Panel, Series, bar_chart
from bot.ui.dice import conversion_note
from bot.ui.parts import Block, Button, Card, Chart, Colour, Tap, paged
from bot.ui.text import bold, dotted, lines, plain, small, working
from rules.dice.distribution import percent
from rules.lists import shortened
from rules.odds.check_odds import TN_LADDER, Chances, Forecast
from rules.odds.fight_odds import AttackOdds, FightOdds
from rules.odds.odds_questions import OddsQuestion, OddsRow
from rules.plurals import counted

_BARS = 100
_KINDS_OF_TRY = ("Roll", "With Order", "Chaos on a miss")


def odds_card(wager: OddsQuestion, *, private: bool = True, chart: bool = True) -> Card:
    own, tn, rival = wager.own, wager.tn, wager.rival
    if rival:
        chances = own.against(rival)
        tie = own.totals().beats(rival.totals(), wins_ties=True) - chances.plain
        heading = f"## {percent(chances.plain)} to win"
        body = [f"{_forecast_line(own)}\nagainst {_forecast_line(rival)}", _alternatives(chances)]
        body.append(small(f"Ties are {percent(tie)}, and count for the second side, which resists."))
    elif tn is None:
        heading, body = f"## {own.notation}", [_forecast_line(own)]
    else:
        chances = own.against_tn(tn)
        heading, body = f"## {percent(chances.plain)} for TN {tn}", [_forecast_line(own), _alternatives(chances)]
    notes = [note for each in filter(None, (own, rival)) for note in _working(each)]
    blocks: list[Block] = [lines(heading, *body)]
    files = {}
    if chart:
        panel, alt = _panel(wager)
        blocks.append(Chart("odds.png", alt))
        files["odds.png"] = bar_chart(panel)
    blocks += [None if rival or own.handfuls else _tn_table(own), small(*notes)]
    return Card(blocks, Colour.SECRET if wager.hidden else Colour.PLAIN, private=private or wager.hidden, files=files)


def _forecast_line(forecast: Forecast) -> str:
    return dotted(
        plain(forecast.title),
        f"**{forecast.notation}**" + " with Order" * forecast.terms.order,
        f"mean {forecast.totals().mean:.1f}",
    )


def _alternatives(chances: Chances, names: tuple[str, ...] = _KINDS_OF_TRY[1:]) -> str:
    others = zip(names, chances[1:], strict=True)
    return dotted(*(f"{name} **{percent(chance)}**" for name, chance in others if chance is not None))


def _tn_table(forecast: Forecast) -> str:
    rows = [f"TN{'Roll':>8}" + f"{'Order':>8}{'Chaos':>8}" * forecast.invokes]
    rows += (
        f"{tn}" + "".join(f"{percent(each):>8}" for each in forecast.against_tn(tn) if each is not None)
        for tn in TN_LADDER
    )
    names = ", ".join(f"{tn} {name}" for tn, name in TN_LADDER.items())
    return lines("```", *rows, "```", small(names))


def _working(forecast: Forecast) -> list[str | None]:
    terms, threshold = forecast.terms, forecast.threshold
    if forecast.handfuls:
        return []
    policy = "a 1" if terms.keep_ones else "a dropped die, or else a kept one of 5 or less"
    return [
        f"{terms.pool} = {working(forecast.basis, forecast.modifiers)}" if forecast.basis else None,
        conversion_note(terms.pool),
        f"Dice explode on {terms.explode} and up" if terms.explode < 10 else None,
        f"{counted(terms.rerolls, 'emphasis reroll')}, each on {policy}" if terms.rerolls else None,
        f"{threshold[0]} {threshold[1]}: a TN below that needs no roll" if threshold and threshold[1] else None,
        *map(plain, forecast.notes),
    ]


def _panel(wager: OddsQuestion) -> tuple[Panel, str]:
    sides = [each for each in (wager.own, wager.rival) if each]
    spreads = [each.totals() for each in sides]
    low, high = min(each.quantile(0.001) for each in spreads), max(each.quantile(0.997) for each in spreads)
    size = (high - low) // _BARS + 1
    low -= (low - (wager.tn or 0)) % size
    starts = range(low, high + 1, size)
    heights = [[each.at_least(start) - each.at_least(start + size) for start in starts] for each in spreads]
    every = next(
        n
        for n in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10**5)
        if (high - low) / n < (10 if high < 1000 else 5)
    )
    labels = [str(start + -start % every) if -start % every < size else "" for start in starts]
    if wager.rival:
        series = [
            Series(each.notation, colour, row) for each, colour, row in zip(sides, (BLUE, ORANGE), heights, strict=True)
        ]
    elif (tn := wager.tn) is None:
        series = [Series("Each total" if size == 1 else f"Totals, {size} to a bar", BLUE, heights[0])]
    else:
        series = [
            Series(
                name, colour, [each * ((start >= tn) == meets) for start, each in zip(starts, heights[0], strict=True)]
            )
            for name, colour, meets in ((f"Below {tn}", GREY, False), (f"{tn} or more", GREEN, True))
        ]
    told = (
        f"{side.notation[:40]}: half from {each.quantile(0.25)} to {each.quantile(0.75)}, "
        f"nine in ten from {each.quantile(0.05)} to {each.quantile(0.95)}."
        for side, each in zip(sides, spreads, strict=True)
    )
    return Panel(labels, series, apart=bool(wager.rival)), f"A bar chart of the chance of each total. {' '.join(told)}"


def call_odds_card(rows: list[OddsRow]) -> Card:
    told = (
        lines(
            dotted(
                bold(name),
                forecast.notation,
                f"**{percent(chances.plain)}**" if chances else f"mean {forecast.totals().mean:.1f}",
            ),
            small(chances and _alternatives(chances, ("With Order", "with Chaos")).replace("**", "")),
        )
        for name, forecast, chances in rows
    )
    return Card([lines("### Their odds", *told)], Colour.SECRET, private=True)


_MEANINGS = {
    "Deadly": "Expect the whole party to fall.",
    "Dangerous": "The enemies are more likely to win.",
    "Close": "The party should win, and some may fall.",
    "Favorable": "The party should win, with wounds.",
    "Easy": "The party should win with little harm.",
    "Stalemate": "Neither side can finish the other.",
}


def _duration(turns: float, unit: str) -> str:
    return "never" if turns == inf else f"over 99 {unit}" if turns > 99 else f"{turns:.1f} {unit}"


def _exchange(exchange: AttackOdds) -> str:
    return f"{exchange.damage:.1f} at {percent(exchange.hit)} · {_duration(exchange.turns, 'turns')}"


def fight_odds_card(odds: FightOdds, page: int | None) -> Card:
    """With no page, the verdict alone."""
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
    key = small(
        "A hit's mean damage after reduction, the chance to hit, and the mean turns to drop them.",
        "Whoever cannot attack in their stance counts as Focused.",
    )
    return Card([verdict, *paged(rows, page, 4, Tap.FIGHT_ODDS), key], Colour.SECRET, private=True)
