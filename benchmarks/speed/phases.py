"""Where a tap's time goes, in our app and in the bare one."""

import time
from collections.abc import Iterator
from itertools import islice
from statistics import median

from benchmarks.speed import games
from benchmarks.speed.bench import BARE_BUTTON, Bench, Row, compared, tap, visit
from benchmarks.speed.repaint import TAPS, WARM_UP, Side
from companion.table.devices import Viewer
from companion.table.table import Table

_PHASES = (
    "Touch to request sent",
    "Request to answer received",
    "Answer to page changed",
    "Page changed to painted",
)


def phases(bench: Bench) -> Iterator[Row]:
    app, page, bare = bench.app(bench.empty()), bench.page(), bench.page()
    for each in (page, bare):
        each.add_init_script("addEventListener('DOMContentLoaded', () => stopwatch.listen())")
    visit(bare, bench.bare().url)
    table = bench.table(app.data)
    ours, theirs = [], []
    for job in TAPS.values():
        for _ in islice(job(Side(page, app.url, table)), WARM_UP, WARM_UP + bench.taps // 2):
            tap(bare, BARE_BUTTON)
            ours.append(page.evaluate("stopwatch.phases()"))
            theirs.append(bare.evaluate("stopwatch.phases()"))
    for number, name in enumerate(_PHASES):
        mine, yardstick = (median(laps[number] for laps in side) for side in (ours, theirs))
        yield compared(name, mine, "bare", yardstick)
    yield Row(
        "One commit to disk, within the server's turn", f"{_commit(table, bench.taps):.1f} ms"
    )


def _commit(table: Table, times: int) -> float:
    viewer = Viewer(games.jungle_race(table, games.STAGES, 0), "benchmark", 0)
    laps = []
    for number in range(times):
        time.sleep(0.05)  # As between taps: a disk that is kept busy answers sooner.
        began = time.perf_counter()
        table.put_draft(viewer, "benchmark", number)
        laps.append((time.perf_counter() - began) * 1000)
    return median(laps)
