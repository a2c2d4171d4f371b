"""The charts of the statistics."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from companion.core import clock
from companion.core.standing import Average, Choice, Tally
from companion.core.words import count, shortened
from companion.history.statistics import FORM_GAMES, Line, Rate, Statistics
from companion.screens.history import parts
from companion.screens.kit import charts
from companion.screens.kit.cast import Cast
from companion.screens.kit.charts import Chart
from companion.screens.kit.screen import Screen

_FORM_LINES = 5
_PICKS = 6
_DASHES = ("solid", "dot", "dash", "dashdot", "longdash")
_LONGEST_LABEL = 16
_FORM_POINTS = 16


def figures(
    screen: Screen,
    tally: Tally[Any],
    stats: Statistics,
    lines: Sequence[Line],
    focus: Line,
    cast: Cast,
) -> list[Chart]:
    """Only those that have something to show."""
    followed = [focus, *(line for line in lines if line is not focus)][:_FORM_LINES]
    drawn = [
        _form(screen, stats, followed, cast),
        *(_average(each, lines, cast) for each in tally.averages),
        *(_picks(each, stats.choices[each.figure], tally.noun) for each in tally.choices),
    ]
    return [chart for chart in drawn if chart]


def _label(text: str) -> str:
    """Cut short, so that a long name leaves room for its bar on a phone."""
    return charts.plain(shortened(text, _LONGEST_LABEL))


def _form(screen: Screen, stats: Statistics, lines: Sequence[Line], cast: Cast) -> Chart | None:
    where = parts.zone(screen)
    forms = {line.name: stats.form(line.player) for line in lines}
    starts = {point.started_at for form in forms.values() for point in form}
    times = {start: when for start in starts if (when := clock.local(start, where))}
    # One point for each evening, as it ended; in the first two evenings, one for each game.
    moments: dict[str, date] = {s: clock.evening_of(when, where) for s, when in times.items()}
    if len(set(moments.values())) < 3:
        moments = dict(times)
    # Evenly spaced, so that a long break does not squeeze the play into a corner.
    shown = sorted(set(moments.values()))[-_FORM_POINTS:]
    if len(shown) < 2:
        return None
    place = {start: shown.index(moment) for start, moment in moments.items() if moment in shown}
    traces = []
    colours: Counter[str] = Counter()
    for name, form in forms.items():
        if shares := {place[f.started_at]: f.share for f in form if f.started_at in place}:
            trace = charts.line(cast, name, list(shares), list(shares.values()))
            # People who seldom meet may have picked the same colour.
            trace["line"]["dash"] = _DASHES[colours[cast.look(name).colour]]
            colours[cast.look(name).colour] += 1
            traces.append(trace | {"name": f"{_label(name)} ({form[-1].games})"})
    ticks = list(range(len(shown)))[:: -max(1, -(-len(shown) // 4))]
    layout = {
        "xaxis": {
            "tickvals": ticks,
            "ticktext": [_tick(shown[n]) for n in ticks],
            "zeroline": False,
        },
        "yaxis": {"tickformat": ".0%", "range": [-0.05, 1.05], "dtick": 0.25},
        "showlegend": True,
    }
    note = f"Share of wins in the last {FORM_GAMES} games. In brackets: the games behind it."
    return Chart("Form over time", traces, layout, note)


def _tick(moment: date) -> str:
    below = f"{moment:%H:%M}" if isinstance(moment, datetime) else moment.year
    return f"{moment.day} {moment:%b}<br>{below}"


def _bar_layout(labels: list[str], most: float) -> dict[str, Any]:
    down = {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "ticksuffix": " ",
        "zeroline": False,
    }
    across = {"range": [0, most * 1.7], "visible": False}
    return {
        "yaxis": down | {"range": [len(labels) - 0.4, -0.6], "showgrid": False},
        "xaxis": across,
        "showlegend": False,
    }


def _average(of: Average, lines: Sequence[Line], cast: Cast) -> Chart | None:
    means = [
        (line.totals[of.figure].amount / per.amount, per.games, line.name)
        for line in lines
        if (per := line.totals[of.per]).amount
    ]
    means.sort(key=lambda mean: -mean[0])
    if not means or means[0][0] <= 0:
        return None
    bars = charts.bars(
        [mean for mean, _, _ in means],
        [f"{mean:.1f} ({games:,})" for mean, games, _ in means],
        [cast.look(name).paint for _, _, name in means],
    )
    bars["marker"]["line"] = {"color": [cast.look(name).colour for *_, name in means], "width": 2}
    labels = [f"{cast.look(name).symbol} {_label(name)} " for _, _, name in means]
    note = f"{of.note} In brackets: the games behind it."
    return Chart(of.title, [bars], _bar_layout(labels, means[0][0]), note)


def _picks(of: Choice, picks: dict[str, Rate], noun: str) -> Chart | None:
    best = list(picks.items())[:_PICKS]
    wins = [float(rate.wins) for _, rate in best]
    if not any(wins):
        return None
    bars = charts.bars(wins, [f"{rate.wins:,} of {rate.games:,}" for _, rate in best], "#c9691f")
    labels = [f"{_label(pick)} <br>chance {rate.chance:.0%} " for pick, rate in best]
    note = f"Wins, of the times that each {of.title!s} was in a {noun}."
    if len(picks) > _PICKS:
        note += f" These are the best {_PICKS} of {count(len(picks), str(of.title))}."
    return Chart(f"Wins by {of.title!s}", [bars], _bar_layout(labels, wins[0]), note)
