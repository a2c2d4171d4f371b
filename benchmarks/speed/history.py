"""A long history against a short one: opening it, importing it and exporting it."""

import shutil
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Page

from benchmarks.speed import games
from benchmarks.speed.bench import FEW, MANY, Bench, Row, button, compared, tap
from companion.core.errors import Problem
from companion.transfer import exporting

_ROUNDS = 5
_SOME = 1000
_LINEAR = 1.5
_FLAT = 1.1
_FIGURES = ".figures .meter"
_CHART = ".js-plotly-plot .main-svg"
_FIRST, _FINISHED, _AGAIN = "first after a start", "just after a game has finished", "again"


class _Opening(NamedTuple):
    """Milliseconds to History's list and to the figures; the server's megabytes after each."""

    listed: float
    figures: float
    before: float
    after: float


def opening(bench: Bench) -> Iterator[Row]:
    sides = {}
    for size in (FEW, MANY):
        # A copy, as this part adds games.
        folder = shutil.copytree(bench.history(size), bench.empty())
        sides[size] = bench.app(folder), bench.saves(folder)
    runs: dict[tuple[str, int], list[_Opening]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for size, (server, saves) in sides.items():
            server.kill()
            page = bench.page(server.start().url)
            runs[_FIRST, size].append(_open(page, server.pid))
            games.jungle_race(saves, stages=1, played=1)
            page.wait_for_timeout(800)  # Home notices the game, and redraws, outside the timing.
            runs[_FINISHED, size].append(_open(page, server.pid))
            runs[_AGAIN, size].append(_open(page, server.pid))
            page.context.close()
    for when in (_FIRST, _FINISHED, _AGAIN):
        few, many = (_Opening(*map(median, zip(*runs[when, n], strict=True))) for n in (FEW, MANY))
        for size, run in ((FEW, few), (MANY, many)):
            measure = f"Statistics' figures, {size:,} games, {when}"
            yield compared(measure, run.figures, "History's list", run.listed, 3)
        fewer = f"{FEW} games"
        measure = f"{MANY:,} games against {FEW}, {when}"
        yield compared(f"Statistics' figures, {measure}", many.figures, fewer, few.figures, 2)
        yield compared(f"History's list, {measure}", many.listed, fewer, few.listed, 2)
        if when == _FIRST:
            measure = f"Memory after opening Statistics, {MANY:,} games"
            yield compared(measure, many.after, "before", many.before, _FLAT, "MB")


def growth(bench: Bench) -> Iterator[Row]:
    exports = {}
    for size in (_SOME, MANY):
        saves = bench.saves(bench.history(size))
        began = time.perf_counter()
        for _chunk in exporting.backup(saves, _unreadable):
            pass
        exports[size] = time.perf_counter() - began
    for name, seconds in (("Import", bench.import_seconds), ("Export", exports)):
        many, some = (seconds[size] * 1000 / size for size in (MANY, _SOME))
        yield compared(f"{name} of {MANY:,} games, each", many, f"of {_SOME:,}", some, _LINEAR)


def _open(page: Page, server: int) -> _Opening:
    """From Home to the list of games, on to the statistics, and back once the charts are drawn."""
    listed = tap(page, button("history"), button("view:statistics"))
    before = _megabytes(server)
    figures = tap(page, button("view:statistics"), _FIGURES)
    page.wait_for_selector(_CHART)
    after = _megabytes(server)
    tap(page, button("home"), button("history"))
    return _Opening(listed, figures, before, after)


def _megabytes(server: int) -> float:
    launched = psutil.Process(server)
    return float(sum(each.memory_info().rss for each in (launched, *launched.children())) / 1e6)


def _unreadable(problem: Problem) -> None:
    raise problem
