"""A long history against a short one: opening it, importing it and exporting it."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.bench import FEW, MANY, Bench, Row, button, compared, tap
from companion.transfer import transfer

_ROUNDS = 7
_SOME = 1000
_LINEAR = 1.5
_CHART = ".js-plotly-plot .main-svg"


def opening(bench: Bench) -> Iterator[Row]:
    sides = []
    for size in (FEW, MANY):
        folder = bench.history(size)
        sides.append((bench.page(bench.app(folder).url), bench.table(folder)))
    first = [_open(page) for page, _ in sides]
    changed, again = [], []
    for number in range(_ROUNDS):
        for page, table in sides:
            table.annotate("game-0", "Kitchen table", f"Change {number}")
            page.wait_for_timeout(800)  # Home notices the change, and redraws, outside the timing.
            changed.append(_open(page))
            again.append(_open(page))
    for when, times in (
        ("first after a start", first),
        ("after a change", changed),
        ("again", again),
    ):
        for name, column in zip(("History", "Statistics"), zip(*times, strict=True), strict=True):
            few, many = median(column[::2]), median(column[1::2])
            yield compared(f"{name}, {MANY:,} games, {when}", many, f"{FEW} games", few, 2)


def growth(bench: Bench) -> Iterator[Row]:
    exports = {}
    for size in (_SOME, MANY):
        table = bench.table(bench.history(size))
        began = time.perf_counter()
        for _chunk in transfer.backup(table, _unreadable):
            pass
        exports[size] = time.perf_counter() - began
    for name, seconds in (("Import", bench.import_seconds), ("Export", exports)):
        many, some = (seconds[size] * 1000 / size for size in (MANY, _SOME))
        yield compared(f"{name} of {MANY:,} games, each", many, f"of {_SOME:,}", some, _LINEAR)


def _open(page) -> tuple[float, float]:
    """From Home to the list of games, on to the statistics with their first chart, and back."""
    times = (
        tap(page, button("history"), button("view:statistics")),
        tap(page, button("view:statistics"), _CHART),
    )
    tap(page, button("home"), button("new-jungle"))
    return times


def _unreadable(problem) -> None:
    raise problem
