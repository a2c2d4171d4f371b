"""The charts of a Joyride race. They draw only what was logged, and say where that falls short."""

from companion.core.replay import Replay
from companion.core.words import count, listed
from companion.games.joyride import report
from companion.games.joyride.state import Race
from companion.screens.kit import charts
from companion.screens.kit.cast import Cast
from companion.screens.kit.charts import Chart


def figures(replay: Replay[Race], cast: Cast) -> list[Chart]:
    drawn = (chart(replay, cast) for chart in (_progress, _token, _halving))
    return [chart for chart in drawn if chart]


def _progress(replay: Replay[Race], cast: Cast) -> Chart | None:
    race = replay.state
    points: dict[str, dict[int, int]] = {player: {0: 0} for player in race.seats}
    for index, _, before, after in replay.entries():
        for player in race.seats:
            if (lines := after.lines_crossed(player)) != before.lines_crossed(player):
                points[player][before.round if race.follows_turns else index + 1] = lines
    traces = [
        charts.line(cast, player, list(seen), list(seen.values()), showlegend=True)
        for player, seen in points.items()
    ]
    silent = [player for player, seen in points.items() if len(seen) == 1]
    if len(silent) == len(points):
        return None
    note = "Each mark is a logged checkpoint or lap; nothing is known between marks."
    if silent:
        note = f"{note} None was logged for {listed(silent)}."
    latest = max(max(seen) for seen in points.values())
    lap = race.setup.checkpoints + 1
    laps = range(race.setup.laps + 1)
    layout = {
        "xaxis": {
            **charts.whole_numbers("Round" if race.follows_turns else "Entry", latest),
            "range": [-0.04 * latest, 1.04 * latest],
        },
        "yaxis": {
            "tickvals": [n * lap for n in laps],
            "ticktext": [f"Lap {n} done" if n else "Start" for n in laps],
            "range": [-0.3, laps[-1] * lap + 0.3],
        },
    }
    return Chart("Race progress", traces, layout, note)


def _token(replay: Replay[Race], cast: Cast) -> Chart | None:
    race, first = replay.state, replay.steps[0].state
    changes = [
        first,
        *(after for _, _, before, after in replay.entries() if after.token != before.token),
    ]
    if len(changes) == 1:
        return None
    rows = [race.seats.index(state.token or "") for state in changes]
    labels = [
        "Start",
        *(f"R{s.round}" if race.follows_turns else str(n) for n, s in enumerate(changes[1:], 1)),
    ]
    looks = [cast.look(state.token or "") for state in changes]
    trace = {
        "type": "scatter",
        "x": list(range(len(rows))),
        "y": rows,
        "mode": "lines+markers",
        "line": {"shape": "hv", "color": "#8b958f", "width": 3},
        "marker": {
            "size": 22,
            "color": [look.paint for look in looks],
            "line": {"color": [look.colour for look in looks], "width": 2},
            "symbol": [look.marker for look in looks],
        },
    }
    every = -(-len(rows) // 12)
    layout = {
        "showlegend": False,
        "xaxis": {
            "title": {"text": "Handoffs, by round" if race.follows_turns else "Handoffs"},
            "tickvals": list(range(len(rows)))[::every],
            "ticktext": labels[::every],
            "zeroline": False,
        },
        "yaxis": charts.player_axis(cast, race.seats),
    }
    missed = sum(
        before.gator_due and after.round != before.round for _, _, before, after in replay.entries()
    )
    note = f"The Beetle-Gator's turn was not logged in {count(missed, 'round')}." if missed else ""
    return Chart(
        "Who held the token",
        [trace],
        layout,
        note if race.follows_turns else "Only logged handoffs are shown.",
    )


def _halving(replay: Replay[Race], cast: Cast) -> Chart | None:
    seats, moves = replay.state.seats, report.moves(replay)
    routes = [[route for _, move, route in moves if move.player == player] for player in seats]
    lost = [sum(route.lost_to_halving for route in each) for each in routes]
    if not any(lost):
        return None
    texts = [
        f"{n} in {count(len(each), 'move')}" if each else "no moves logged"
        for n, each in zip(lost, routes, strict=True)
    ]
    trace = charts.bars(lost, texts, [cast.look(player).colour for player in seats])
    layout = {
        "xaxis": {
            **charts.whole_numbers("Spaces", max(lost) * 2),
            "range": [0, max(lost) * 1.7 + 1],
        },
        "yaxis": charts.player_axis(cast, seats),
    }
    return Chart("Spaces lost to halving", [trace], layout, "Only logged moves are counted.")
