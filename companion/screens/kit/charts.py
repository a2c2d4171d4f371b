"""The look of every chart: large type, and nothing that a finger can zoom or drag."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from companion.screens.kit.markup import Html, join, p
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import Cast

Trace = dict[str, Any]


@dataclass(frozen=True)
class Chart:
    """A Plotly figure as plain data. Its title and note are ours, never users' text."""

    title: str
    traces: list[Trace]
    layout: dict[str, Any]
    note: str = ""


def plain(text: str) -> str:
    """Users' text for Plotly, which reads some HTML in every label."""
    return escape(text, quote=False)


def faint(colour: str) -> str:
    """A colour mixed with white, so that dark text and emoji stand out on it."""
    return "#" + bytes(160 + part * 95 // 255 for part in bytes.fromhex(colour[1:])).hex()


def line(cast: Cast, player: str, x: Sequence[object], y: Sequence[object], **more: Any) -> Trace:
    colour, _, symbol = cast.look(player)
    return {
        "type": "scatter",
        "name": plain(player),
        "x": list(x),
        "y": list(y),
        "mode": "lines+markers",
        "line": {"color": colour, "width": 4},
        "marker": {"color": colour, "symbol": symbol, "size": 14},
        "cliponaxis": False,
        **more,
    }


def bars(values: Sequence[float], texts: list[str], colours: list[str] | str) -> Trace:
    """Lying down, one to a row, each with its text at its end."""
    return {
        "type": "bar",
        "orientation": "h",
        "x": list(values),
        "y": list(range(len(values))),
        "text": texts,
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "marker": {"color": colours},
    }


def player_axis(cast: Cast, players: Sequence[str]) -> dict[str, Any]:
    """Players down the side, placed by number so that a name such as 2024 is still a name."""
    labels = [f"{cast.look(player)[1]} {plain(player)}" for player in players]
    places = list(range(len(players)))
    return {
        "tickvals": places,
        "ticktext": labels,
        "range": [len(players) - 0.4, -0.6],
        "zeroline": False,
    }


def whole_numbers(title: str, most: int) -> dict[str, Any]:
    return {"title": {"text": title}, "dtick": max(1, -(-most // 8)), "rangemode": "tozero"}


def figure(chart: Chart) -> Any:
    import plotly.graph_objects as go  # Kept off the path of an ordinary tap.

    drawn = go.Figure(chart.traces, chart.layout)
    drawn.update_layout(
        template="none",
        font={"size": 18},
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0, "font": {"size": 18}},
        margin={"l": 10, "r": 20, "t": 20, "b": 10},
        dragmode=False,
        hovermode=False,
    )
    axis = {
        "fixedrange": True,
        "automargin": True,
        "tickfont": {"size": 18},
        "title_font": {"size": 16},
    }
    return drawn.update_xaxes(**axis).update_yaxes(**axis)


def show(screen: Screen, charts: Sequence[Chart]) -> Html:
    """Queue charts under the screen, two abreast where there is room."""
    if not charts:
        return p("hint", "Charts appear here once there is something to draw.")
    screen.below.append(partial(_draw, charts))
    return join()


def _draw(charts: Sequence[Chart]) -> None:
    with st.container(key="charts"):
        for index, chart in enumerate(charts):
            with st.container(key=f"chart-{index}"):
                st.header(chart.title, anchor=False)
                if chart.note:
                    st.text(chart.note)
                if chart.traces:
                    config = {"staticPlot": True, "displayModeBar": False}
                    st.plotly_chart(figure(chart), height=380, config=config, key=f"plot-{index}")
