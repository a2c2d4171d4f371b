"""A change to a crowded scene, beside the usual tap: adding a die to a move."""

from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from urllib.parse import urlencode

from benchmarks.speed import games
from benchmarks.speed.bench import Bench, Row, button, compared, p95, tap, visit
from benchmarks.speed.repaint import TAPS, WARM_UP
from companion.games.joyride.scene.layout import Placed
from companion.screens.joyride.scene.draft import START, Draft, encode

_CROWDED = Draft(
    {0: START, 1: Placed((3, 1), (3, 0)), 2: Placed((6, 0), (5, 0))},
    gum=((1, 0),),
    walls=(((7, 0), (8, 0)),),
    driver=0,
)


def _change_the_distance(page, url, table) -> Iterator[float]:
    game = games.joyride(table, games.ROUNDS)
    address = urlencode({"game": game, "panel": "scene", "scene": encode(_CROWDED)})
    visit(page, f"{url}/joyride?{address}")
    for spaces in cycle((15, 4, 12, 7)):
        yield tap(page, button(f"spaces:{spaces}"))


def repaints(bench: Bench) -> Iterator[Row]:
    folder = bench.empty()
    url, table = bench.app(folder).url, bench.table(folder)
    turns = zip(
        TAPS["Add a die"](bench.page(), url, table, 1),
        _change_the_distance(bench.page(), url, table),
        strict=True,
    )
    usual, scene = zip(*islice(turns, WARM_UP, WARM_UP + bench.taps), strict=True)
    yield compared("Change a scene, median", median(scene), "usual", median(usual), 1.2)
    yield compared("Change a scene, 95th percentile", p95(scene), "usual", p95(usual), 1.2)
