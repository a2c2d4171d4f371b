"""The charts of a Jungle Race."""

from companion.core.replay import Replay
from companion.core.text import Text, nth
from companion.games.jungle_race import scoring
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import NAMES, PILOTS, Track
from companion.screens.jungle_race.pieces import COLOURS, FACES
from companion.screens.kit import charts
from companion.screens.kit.cast import Cast
from companion.screens.kit.charts import Chart


def figures(replay: Replay[Race], cast: Cast) -> list[Chart]:
    race = replay.state
    scored = [_gaps(replay, cast)] if race.stages else []
    if any(stage.hands and any(stage.medals.values()) for stage in race.stages):
        scored.append(_sources(race, cast))
    lives = [
        (n, live)
        for n, live in enumerate([*(s.live for s in race.stages), race.live], 1)
        if live.cards
    ]
    return scored + [_positions(number, live.tracks) for number, live in lives[-3:]]


def _gaps(replay: Replay[Race], cast: Cast) -> Chart:
    # The last totals seen with n stages scored, so that a miscount shows where it was put right.
    totals = {len(step.state.stages): step.state.totals for step in replay.steps}
    labels = [str(Text("Stage {n}", n=n) if n else Text("At the start")) for n in totals]
    traces = [
        charts.line(
            cast,
            player,
            labels,
            [
                each[player] - max(each.values()) if player in each else None
                for each in totals.values()
            ],
        )
        for player in replay.state.seats
    ]
    return Chart(Text("Medals behind the leader"), traces, {})


def _sources(race: Race, cast: Cast) -> Chart:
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

    earned = {
        pilot: [
            sum(
                scoring.medals(s.track, {pilot: s.hands.get(player, {}).get(pilot, 0)})
                for s in race.stages
                if s.track
            )
            for player in race.seats
        ]
        for pilot in PILOTS
    }
    traces = [bars(NAMES[p], FACES[p], COLOURS[p], earned[p]) for p in PILOTS if any(earned[p])]
    counted = [sum(s.medals.get(p, 0) for s in race.stages if p not in s.hands) for p in race.seats]
    if any(counted):
        traces.append(bars(Text("Counted at the table"), "", "#c9a227", counted))
    miscounts = [race.totals[p] - sum(s.medals.get(p, 0) for s in race.stages) for p in race.seats]
    if any(miscounts):
        traces.append(bars(Text("Miscounts"), "", "#9aa39e", miscounts))
    layout = {
        "barmode": "relative",
        "yaxis": charts.player_axis(cast, race.seats),
    }
    return Chart(Text("Where the medals came from"), traces, layout)


def _positions(stage: int, tracks: tuple[Track, ...]) -> Chart:
    traces = [
        {
            "type": "scatter",
            "name": f"{FACES[pilot]} {NAMES[pilot]}",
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
        "xaxis": charts.whole_numbers(Text("Cards played"), len(tracks)) | {"rangemode": "normal"},
        "yaxis": {
            "tickvals": places,
            "ticktext": [str(nth(n)) for n in places],
            "range": [5.5, 0.5],
        },
    }
    return Chart(Text("Stage {n}, card by card", n=stage), traces, layout)
