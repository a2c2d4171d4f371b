"""The charts of the statistics."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from companion.core import clock
from companion.core.words import count, shortened
from companion.screens.history import parts
from companion.screens.kit import charts
from companion.screens.kit.cast import Cast
from companion.screens.kit.charts import Chart
from companion.screens.kit.screen import Screen

if TYPE_CHECKING:
    from companion.history.statistics import Line, Rate, Statistics

_FORM_LINES = 5
_CARS = 6
_LONGEST_LABEL = 16
_FORM_POINTS = 16


def figures(
    screen: Screen, stats: "Statistics", lines: Sequence["Line"], focus: "Line", cast: Cast
) -> list[Chart]:
    followed = [focus, *(line for line in lines if line is not focus)][:_FORM_LINES]
    drawn = [_form(screen, stats, followed, cast)]
    if scorers := [line for line in lines if line.stages.amount]:
        drawn.append(_medals(scorers, cast))
    if stats.cars:
        drawn.append(_cars(stats.cars))
    return drawn


def _label(text: str) -> str:
    """Cut short, so that a long name leaves room for its bar on a phone."""
    return charts.plain(shortened(text, _LONGEST_LABEL))


def _form(screen: Screen, stats: "Statistics", lines: Sequence["Line"], cast: Cast) -> Chart:
    where = parts.zone(screen)
    forms = {line.name: stats.form(screen.table, line.player) for line in lines}
    starts = {point.started_at for form in forms.values() for point in form}
    times = {start: when for start in starts if (when := clock.local(start, where))}
    # One point for each evening, as it ended; in the first two evenings, one for each game.
    moments: dict[str, date] = {s: clock.evening_of(when, where) for s, when in times.items()}
    if len(set(moments.values())) < 3:
        moments = dict(times)
    # Evenly spaced, so that a long break does not squeeze the play into a corner.
    shown = sorted(set(moments.values()))[-_FORM_POINTS:]
    place = {start: shown.index(moment) for start, moment in moments.items() if moment in shown}
    traces = []
    for name, form in forms.items():
        if shares := {place[f.started_at]: f.share for f in form if f.started_at in place}:
            trace = charts.line(cast, name, list(shares), list(shares.values()))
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
    note = "Share of wins in the last 10 games. In brackets: games so far, up to 10."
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
    across = {"range": [0, most * 1.7 or 1], "visible": False}
    return {
        "yaxis": down | {"range": [len(labels) - 0.4, -0.6], "showgrid": False},
        "xaxis": across,
        "showlegend": False,
    }


def _medals(lines: Sequence["Line"], cast: Cast) -> Chart:
    ranked = sorted(
        ((x.stage_medals.amount / x.stages.amount, x) for x in lines), key=lambda r: -r[0]
    )
    bars = charts.bars(
        [mean for mean, _ in ranked],
        [f"{mean:.1f} ({line.stages.games:,})" for mean, line in ranked],
        [cast.look(line.name)[0] for _, line in ranked],
    )
    labels = [f"{cast.look(line.name)[1]} {_label(line.name)} " for _, line in ranked]
    note = "The average over every stage played. In brackets: the games behind it."
    return Chart("Medals per stage", [bars], _bar_layout(labels, ranked[0][0]), note)


def _cars(cars: dict[str, "Rate"]) -> Chart:
    best = list(cars.items())[:_CARS]
    wins = [float(rate.wins) for _, rate in best]
    bars = charts.bars(wins, [f"{rate.wins:,} of {rate.games:,}" for _, rate in best], "#c9691f")
    labels = [f"{_label(car)} <br>chance {rate.chance:.0%} " for car, rate in best]
    note = "Wins, of the times that each car raced."
    if len(cars) > _CARS:
        note += f" These are the best {_CARS} of {count(len(cars), 'car')}."
    return Chart("Wins by car", [bars], _bar_layout(labels, wins[0]), note)
