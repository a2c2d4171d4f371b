"""The charts of a race. They draw only what was logged, and say where that falls short."""

from itertools import pairwise

from companion.core.replay import Replay
from companion.core.text import Joined, Plural, Text, all_of
from companion.games.joyride import report
from companion.games.joyride.state import Race
from companion.screens.kit import charts
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.charts import Chart

_FEWEST = 2  # One handoff, or one halved move, is a sentence and not a chart.


def race_charts(replay: Replay[Race], avatars: Avatars) -> list[Chart]:
    """Disputes are too little of a race to chart."""
    if not replay.state.follows_turns:
        return []
    drawn = (chart(replay, avatars) for chart in (_progress, _token, _halving))
    return [chart for chart in drawn if chart]


def _progress(replay: Replay[Race], avatars: Avatars) -> Chart | None:
    race = replay.state
    points: dict[str, dict[int, int]] = {player: {0: 0} for player in race.seats}
    for _, _, before, after in replay.entries():
        for player in race.seats:
            if (lines := after.lines_crossed(player)) != before.lines_crossed(player):
                points[player][before.round] = lines
    silent = [player for player, seen in points.items() if len(seen) == 1]
    if len(silent) == len(points):
        return None
    traces = [
        charts.line(avatars, p, list(seen), list(seen.values())) for p, seen in points.items()
    ]
    note = [Text("Each mark is a logged checkpoint or lap.")]
    if silent:
        note.append(Text("None was logged for {players}.", players=all_of(silent)))
    latest = max(max(seen) for seen in points.values())
    lap, laps = race.setup.checkpoints + 1, range(race.setup.laps + 1)
    labels = (Text("Lap {n} done", n=n) if n else Text("The start") for n in laps)
    layout = {
        "xaxis": charts.axis(Text("Round"), range=[-0.04 * latest, 1.04 * latest]),
        "yaxis": {
            "tickvals": [n * lap for n in laps],
            "ticktext": list(map(str, labels)),
            "range": [-0.3, laps[-1] * lap + 0.3],
        },
    }
    return Chart(Text("Race progress"), traces, layout, Joined(note))


def _token(replay: Replay[Race], avatars: Avatars) -> Chart | None:
    """Who controlled the Beetle-Gator as each round began."""
    seats, openings = replay.state.seats, report.round_openings(replay)
    holders = [state.token for state in openings if state.token]
    if sum(one != other for one, other in pairwise(holders)) < _FEWEST:
        return None
    looks = [avatars.look(holder) for holder in holders]
    trace = {
        "type": "scatter",
        "x": [state.round for state in openings],
        "y": [seats.index(holder) for holder in holders],
        "mode": "lines+markers",
        "line": {"color": "#8b95a3", "width": 2},
        "marker": {
            "size": 22,
            "color": [look.paint for look in looks],
            "line": {"color": [look.colour for look in looks], "width": 2},
            "symbol": [look.marker for look in looks],
        },
    }
    rounds = charts.axis(Text("Round"), rangemode="normal")
    missed = sum(
        before.gator_due and after.round != before.round for _, _, before, after in replay.entries()
    )
    note = Plural(
        "Its turn was not logged in {n} round.", "Its turn was not logged in {n} rounds.", missed
    )
    layout = {"xaxis": rounds, "yaxis": charts.player_axis(seats)}
    return Chart(Text("Who controlled the Beetle-Gator"), [trace], layout, note if missed else "")


def _halving(replay: Replay[Race], avatars: Avatars) -> Chart | None:
    seats, moves = replay.state.seats, report.moves(replay)
    if sum(bool(route.lost_to_halving) for _, _, route in moves) < _FEWEST:
        return None
    routes = [[route for _, move, route in moves if move.player == player] for player in seats]
    lost = [sum(route.lost_to_halving for route in each) for each in routes]
    texts = [
        Plural("{spaces} in {n} move", "{spaces} in {n} moves", len(each), spaces=spaces)
        if each
        else Text("no moves logged")
        for spaces, each in zip(lost, routes, strict=True)
    ]
    trace = charts.bars(lost, texts, [avatars.look(player).colour for player in seats])
    spaces = charts.axis(Text("Spaces"), range=[0, max(lost) * 1.7 + 1])
    layout = {"xaxis": spaces, "yaxis": charts.player_axis(seats)}
    note = Text("Only logged moves are counted.")
    return Chart(Text("Spaces lost to halving"), [trace], layout, note)
