"""The charts of a Jungle Race."""

from companion.core.replay import Replay
from companion.core.text import Text, nth
from companion.games.jungle_race import scoring
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track
from companion.screens.jungle_race.pieces import COLOURS, FACES
from companion.screens.kit import charts
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.charts import Chart


def figures(replay: Replay[Race], avatars: Avatars) -> list[Chart]:
    race = replay.state
    scored = [_gaps(replay, avatars)] if race.stages else []
    if any(stage.hands and any(stage.medals.values()) for stage in race.stages):
        scored.append(_sources(race))
    lives = enumerate([*(stage.live for stage in race.stages), race.live], 1)
    followed = [(number, live.tracks) for number, live in lives if live.cards]
    return scored + [_positions(*each) for each in followed[-3:]]


def _gaps(replay: Replay[Race], avatars: Avatars) -> Chart:
    # The last totals seen with n stages scored, so that a miscount shows where it was put right.
    totals = {len(step.state.stages): step.state.totals for step in replay.steps}
    labels = [str(Text("Stage {n}", n=n) if n else Text("At the start")) for n in totals]
    gaps = [{p: n - max(each.values()) for p, n in each.items()} for each in totals.values()]
    traces = [
        charts.line(avatars, p, labels, [gap.get(p) for gap in gaps]) for p in replay.state.seats
    ]
    return Chart(Text("Medals behind the leader"), traces, {})


def _sources(race: Race) -> Chart:
    def bars(name: Text, face: str, colour: str, medals: list[int]) -> charts.Trace:
        return {
            "type": "bar",
            "orientation": "h",
            "name": f"{face} {name}".strip(),
            "y": list(range(len(medals))),
            "x": medals,
            "text": [f"{face} {n}".strip() if n else "" for n in medals],
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textangle": 0,
            "marker": {"color": charts.faint(colour), "line": {"color": colour, "width": 3}},
            "textfont": {"color": "#101713"},
        }

    def earned(pilot: Pilot, player: str) -> int:
        hands = ((s.track, s.hands[player]) for s in race.stages if s.track and player in s.hands)
        return sum(scoring.medals(track, {pilot: hand.get(pilot, 0)}) for track, hand in hands)

    traces = [
        bars(NAMES[x], FACES[x], COLOURS[x], [earned(x, p) for p in race.seats]) for x in PILOTS
    ]
    counted = [sum(s.medals.get(p, 0) for s in race.stages if p not in s.hands) for p in race.seats]
    traces.append(bars(Text("Counted at the table"), "", "#c9a227", counted))
    miscounts = [race.totals[p] - sum(s.medals.get(p, 0) for s in race.stages) for p in race.seats]
    traces.append(bars(Text("Miscounts"), "", "#9aa39e", miscounts))
    layout = {"barmode": "relative", "yaxis": charts.player_axis(race.seats)}
    return Chart(Text("Where the medals came from"), [x for x in traces if any(x["x"])], layout)


def _positions(stage: int, tracks: tuple[Track, ...]) -> Chart:
    traces = [
        {
            "type": "scatter",
            "name": f"{FACES[pilot]} {NAMES[pilot]}",
            "x": list(range(len(tracks))),
            "y": [track.index(pilot) + 1 for track in tracks],
            "mode": "lines+text",
            "text": [FACES[pilot], *[""] * (len(tracks) - 2), FACES[pilot]],
            "textfont": {"size": 28},
            "cliponaxis": False,
            "line": {"color": COLOURS[pilot], "width": 5},
        }
        for pilot in PILOTS
    ]
    places = list(range(1, len(PILOTS) + 1))
    layout = {
        "xaxis": charts.axis(Text("Cards played"), rangemode="normal"),
        "yaxis": {
            "tickvals": places,
            "ticktext": [str(nth(n)) for n in places],
            "range": [5.5, 0.5],
        },
    }
    return Chart(Text("Stage {n}, card by card", n=stage), traces, layout)
