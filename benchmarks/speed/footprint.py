"""The time to start, and the server's memory."""

import compileall
import time
from collections.abc import Iterator
from statistics import median

import psutil
from playwright.sync_api import Page

from benchmarks.speed import games
from benchmarks.speed.bench import (
    BARE_BUTTON,
    FEW,
    MANY,
    Bench,
    Row,
    button,
    compared,
    usable,
    visit,
)
from companion.games.jungle_race.track import PILOTS
from tests.harness import ROOT, Server

_STARTS = 5
_GAMES = 20
_FLAT = 1.1


def start(bench: Bench) -> Iterator[Row]:
    # As after any first start, even where Python is told to write no bytecode.
    compileall.compile_dir(ROOT / "companion", quiet=1)
    servers = [bench.bare(), *(bench.app(bench.history(size)) for size in (FEW, MANY))]
    rounds = [[time_start(bench, server) for server in servers] for _ in range(_STARTS)]
    bare, *ours = map(median, zip(*rounds, strict=True))
    for size, seconds in zip((FEW, MANY), ours, strict=True):
        measure = f"Start to first usable screen, {size:,} games saved"
        yield compared(measure, seconds, "bare", bare, 1.5, "s")


def memory(bench: Bench) -> Iterator[Row]:
    bare, app = bench.bare(), bench.app(bench.empty())
    game = games.jungle_race(bench.saves(app.data), games.STAGES, 0)
    page, used = bench.page(f"{app.url}/jungle_race?game={game}"), []
    for number in range(_GAMES):
        taps = _whole_game(page)
        used.append(_megabytes(app))
        if number == 0:
            yardstick = bench.page(bare.url)
            for _ in range(taps):
                _hurry(yardstick, BARE_BUTTON)
            bare_megabytes = _megabytes(bare)
            yield compared("Memory after a whole game", used[0], "bare", bare_megabytes, 2, "MB")
        _hurry(page, button("rematch"))
    yield compared(f"Memory after {_GAMES} games", used[-1], "after one", used[0], _FLAT, "MB")
    visit(page, f"{app.url}/history?view=statistics")
    measure = "Memory once Statistics has been opened"
    yield compared(measure, _megabytes(app), "bare", bare_megabytes, unit="MB")


def time_start(bench: Bench, server: Server) -> float:
    server.kill()
    page = bench.page()
    began = time.time()
    page.goto(server.start().url, wait_until="commit")
    took = usable(page) - began
    page.context.close()
    return took


def _whole_game(page: Page) -> int:
    """One stage live and two entered at the end, then the charts. Returns the number of taps."""
    _hurry(page, button("mode:live"))
    keys = ["shuffle", "lay-out"] if page.locator(button("shuffle")).count() else []
    keys += [f"play:{pilot}" for pilot in games.cards(games.CARDS_A_STAGE)]
    for stage in range(2, games.STAGES + 1):
        keys += ["mode:deal", "mode:score", "device:all"]
        keys += [f"place:{pilot}" for pilot in PILOTS[:-1]]
        for seat in range(len(games.PLAYERS)):
            hand = f"{stage}.{seat}"
            keys += [f"cards:{hand}:{PILOTS[seat % 3]}:{seat + 1}", f"next:{hand}:012"]
        keys[-1] = "score"
    for key in keys:
        if key != "device:all" or page.locator(button(key)).count():  # It is asked only once.
            _hurry(page, button(key))
    _hurry(page, button("view:charts"), ".js-plotly-plot")
    _hurry(page, button("view:"))
    return len(keys) + 3


def _hurry(page: Page, selector: str, until: str = "body") -> None:
    press = """([selector, until]) => {
        window.raceCompanion?.touches.forget();
        stopwatch.arm(until); document.querySelector(selector).click(); return stopwatch.lap }"""
    page.evaluate(press, [selector, until])


def _megabytes(server: Server) -> float:
    launched = psutil.Process(server.pid)
    return sum(each.memory_info().rss for each in (launched, *launched.children())) / 1e6
