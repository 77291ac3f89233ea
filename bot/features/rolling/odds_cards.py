"""The cards for the odds of one test and of a called test."""

from bot.ui.charts import BLUE, GREEN, GREY, ORANGE, Panel, Series, bar_chart
from bot.ui.dice import conversion_note
from bot.ui.parts import Block, Card, Chart, Colour
from bot.ui.text import bold, dotted, lines, plain, small, working
from rules.dice.distribution import percent
from rules.odds.check_odds import TN_LADDER, Chances, Forecast
from rules.odds.odds_questions import OddsQuestion, OddsRow
from rules.plurals import counted

_BARS = 100
_KINDS_OF_TRY = ("Roll", "With Order", "Chaos on a miss")


def odds_card(question: OddsQuestion, *, private: bool = True, chart: bool = True) -> Card:
    """Return the odds of one roll, alone, against a TN or against a rival."""
    forecast, tn, rival = question.own, question.tn, question.rival
    if rival:
        chances = forecast.against(rival)
        tie = forecast.totals().beats(rival.totals(), wins_ties=True) - chances.plain
        heading = f"## {percent(chances.plain)} to win"
        body = [f"{_forecast_line(forecast)}\nagainst {_forecast_line(rival)}", _alternatives(chances)]
        body.append(small(f"Ties are {percent(tie)}, and count for the second side, which resists."))
    elif tn is None:
        heading, body = f"## {forecast.notation}", [_forecast_line(forecast)]
    else:
        chances = forecast.against_tn(tn)
        heading, body = f"## {percent(chances.plain)} for TN {tn}", [_forecast_line(forecast), _alternatives(chances)]
    notes = [note for each in filter(None, (forecast, rival)) for note in _working(each)]
    blocks: list[Block] = [lines(heading, *body)]
    files = {}
    if chart:
        panel, alt = _panel(question)
        blocks.append(Chart("odds.png", alt))
        files["odds.png"] = bar_chart(panel)
    blocks += [None if rival or forecast.handfuls else _tn_table(forecast), small(*notes)]
    return Card(
        blocks, Colour.SECRET if question.hidden else Colour.PLAIN, private=private or question.hidden, files=files
    )


def _forecast_line(forecast: Forecast) -> str:
    return dotted(
        plain(forecast.title),
        f"**{forecast.notation}**" + (" with Order" if forecast.terms.order else ""),
        f"mean {forecast.totals().mean:.1f}",
    )


def _alternatives(chances: Chances, names: tuple[str, ...] = _KINDS_OF_TRY[1:]) -> str:
    """Return the chances with Order and with Chaos, where those can be Invoked."""
    others = zip(names, chances[1:], strict=True)
    return dotted(*(f"{name} **{percent(chance)}**" for name, chance in others if chance is not None))


def _tn_table(forecast: Forecast) -> str:
    """Return a table of the chances against the book's usual TNs."""
    columns = ("Roll", "Order", "Chaos") if forecast.invokes else ("Roll",)
    rows = ["TN" + "".join(f"{column:>8}" for column in columns)]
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


def _panel(question: OddsQuestion) -> tuple[Panel, str]:
    """Return the chart of the chance of each total, and its description in words."""
    sides = [each for each in (question.own, question.rival) if each]
    spreads = [each.totals() for each in sides]
    low, high = min(each.quantile(0.001) for each in spreads), max(each.quantile(0.997) for each in spreads)
    totals_in_a_bar = (high - low) // _BARS + 1
    low -= (low - (question.tn or 0)) % totals_in_a_bar
    starts = range(low, high + 1, totals_in_a_bar)
    heights = [[each.at_least(start) - each.at_least(start + totals_in_a_bar) for start in starts] for each in spreads]
    label_step = next(
        step
        for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10**5)
        if (high - low) / step < (10 if high < 1000 else 5)
    )
    labels = [str(start + -start % label_step) if -start % label_step < totals_in_a_bar else "" for start in starts]
    if question.rival:
        series = [
            Series(each.notation, colour, row) for each, colour, row in zip(sides, (BLUE, ORANGE), heights, strict=True)
        ]
    elif (tn := question.tn) is None:
        series = [
            Series("Each total" if totals_in_a_bar == 1 else f"Totals, {totals_in_a_bar} to a bar", BLUE, heights[0])
        ]
    else:
        series = [
            Series(
                name,
                colour,
                [each if (start >= tn) == meets else 0.0 for start, each in zip(starts, heights[0], strict=True)],
            )
            for name, colour, meets in ((f"Below {tn}", GREY, False), (f"{tn} or more", GREEN, True))
        ]
    descriptions = (
        f"{side.notation[:40]}: half from {each.quantile(0.25)} to {each.quantile(0.75)}, "
        f"nine in ten from {each.quantile(0.05)} to {each.quantile(0.95)}."
        for side, each in zip(sides, spreads, strict=True)
    )
    return Panel(
        labels, series, apart=bool(question.rival)
    ), f"A bar chart of the chance of each total. {' '.join(descriptions)}"


def call_odds_card(rows: list[OddsRow]) -> Card:
    """Return the GM's private card of each adventurer's chances in a called test."""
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
