"""The look of every chart: large type, names in sight, whole numbers, and nothing to drag."""

import textwrap
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import count, zip_longest
from typing import Any

import msgspec

from companion.core.text import Text, Words
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.markup import Html, div, join, p, tag

Trace = dict[str, Any]
_TICKS = 8
_LETTERS_A_LINE = 20


@dataclass(frozen=True)
class Chart:
    """A Plotly figure as plain data. Its title and note are ours, never users' text."""

    title: Words
    traces: list[Trace]
    layout: dict[str, Any]
    note: Words = ""


def plain(text: Words) -> str:
    """Users' text for Plotly, which reads some HTML in every label, and wraps none."""
    lines = textwrap.wrap(str(text), _LETTERS_A_LINE)
    return "<br>".join(escape(line, quote=False) for line in lines)


def faint(colour: str) -> str:
    """A colour mixed with white, so that dark text and emoji stand out on it."""
    return "#" + bytes(160 + part * 95 // 255 for part in bytes.fromhex(colour[1:])).hex()


def line(
    avatars: Avatars, player: str, x: Sequence[object], y: Sequence[object], **more: Any
) -> Trace:
    look = avatars.look(player)
    return {
        "type": "scatter",
        "name": plain(player),
        "x": list(x),
        "y": list(y),
        "mode": "lines+markers",
        "line": {"color": look.colour, "width": 4},
        "marker": {
            "color": look.paint,
            "symbol": look.marker,
            "size": 14,
            "line": {"color": look.colour, "width": 2},
        },
        "cliponaxis": False,
        **more,
    }


def bars(values: Sequence[float], texts: Sequence[Words], colours: list[str] | str) -> Trace:
    """Lying down, one to a row, each with its text at its end."""
    return {
        "type": "bar",
        "orientation": "h",
        "x": list(values),
        "y": list(range(len(values))),
        "text": list(map(plain, texts)),
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "marker": {"color": colours},
    }


def player_axis(players: Sequence[str]) -> dict[str, Any]:
    """Players down the side, placed by number so that a name such as 2024 is still a name."""
    labels = [f"{plain(player)} " for player in players]
    places = list(range(len(players)))
    return {
        "tickvals": places,
        "ticktext": labels,
        "range": [len(players) - 0.4, -0.6],
        "zeroline": False,
    }


def axis(title: Words, **more: object) -> dict[str, Any]:
    return {"title": {"text": str(title)}, **more}


def figure(chart: Chart) -> dict[str, Any]:
    """What plotly.js is given. The page adds the size, and the colours of its theme."""
    traces = [trace | {"showlegend": "name" in trace} for trace in chart.traces]
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0, "traceorder": "normal"}
    layout = {
        **chart.layout,
        "font": {"size": 17},
        "showlegend": True,
        "legend": legend,
        "margin": {"l": 10, "r": 20, "t": 20, "b": 10},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
    }
    for way in "xy":
        given = _whole(chart, way) | chart.layout.get(f"{way}axis", {})
        layout[f"{way}axis"] = {
            **given,
            "fixedrange": True,
            "automargin": True,
            "ticklabelstandoff": 10,
        }
    return {"data": traces, "layout": layout}


def _whole(chart: Chart, way: str) -> dict[str, Any]:
    """Left to itself, Plotly marks fifths of a medal on a short axis."""
    values = [trace.get(way, ()) for trace in chart.traces]
    if any(isinstance(value, str) for each in values for value in each):
        return {}
    stacked = chart.layout.get("barmode") in ("stack", "relative")
    points = ([abs(value or 0) for value in point] for point in zip_longest(*values))
    highest = max(map(sum if stacked else max, points), default=0)
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    return {"rangemode": "tozero", "dtick": next(s for s in steps if s * _TICKS >= highest)}


def plot(chart: Chart) -> Html:
    """The drawing alone. It takes whatever size its place gives it."""
    data = msgspec.json.encode(figure(chart), enc_hook=str)
    return div(
        "plot",
        data_figure=data.decode(),
        data_key=zlib.crc32(data),
        data_own=True,
        role="img",
        aria_label=Text("Chart: {title}", title=chart.title),
        data_failed=Text("The chart could not be loaded."),
    )


def show(charts: Sequence[Chart]) -> Html:
    """Two abreast where there is room. A chart with nothing behind it is left out."""
    cards = [
        tag("section", "card", tag("h2", "", c.title), c.note and p("hint", c.note), plot(c))
        for c in charts
        if c.traces
    ]
    return div("charts", cards) if cards else join()
