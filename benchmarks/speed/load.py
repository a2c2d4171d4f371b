"""Quick taps on one screen, and many tables on one server."""

import time
from collections.abc import Iterator
from statistics import median

import psutil
from playwright.sync_api import Page

from benchmarks.speed import games
from benchmarks.speed.bench import Bench, Row, button, p95
from companion.games.jungle_race.events import Play
from companion.games.jungle_race.track import PILOTS, Pilot
from companion.saves.saves import Saves
from tests.harness import Server

_BURST, _BURST_GAP_MS = 20, 150
_TABLES, _TABLE_TAPS, _TABLE_GAP_MS = 30, 10, 3000


def burst(bench: Bench) -> Iterator[Row]:
    app = bench.app(bench.empty())
    saves = bench.saves(app.data)
    game, page = _live_game(bench, app, saves)
    cards = [PILOTS[number * 2 % len(PILOTS)] for number in range(_BURST)]  # No two alike in a row.
    areas = [page.locator(button(f"play:{pilot}")).bounding_box() for pilot in cards]
    began = time.monotonic()
    for number, area in enumerate(filter(None, areas)):
        time.sleep(max(0, began + number * _BURST_GAP_MS / 1000 - time.monotonic()))
        page.touchscreen.tap(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
    gap = (time.monotonic() - began) * 1000 / (_BURST - 1)
    page.wait_for_selector("main.rc[aria-busy=false]")
    saved = _cards_saved(saves, game)
    result = f"{len(saved)} saved, {'in' if saved == cards else 'not in'} order"
    measure = f"{_BURST} taps {_BURST_GAP_MS} ms apart"
    yield Row(measure, result, f"sent {gap:.0f} ms apart", "", "all once, in order", saved == cards)


def tables(bench: Bench) -> Iterator[Row]:
    app = bench.app(bench.empty())
    saves = bench.saves(app.data)
    seated = [_live_game(bench, app, saves)]
    seated += [_live_game(bench, app, saves, beside=seated[0][1]) for _ in range(_TABLES - 1)]
    for _, page in seated:
        # Thirty screens share this computer with the server, and would spend it on animation.
        page.emulate_media(reduced_motion="reduce")
    server = psutil.Process(app.pid)
    server.cpu_percent()
    dealt = [games.cards(_TABLE_TAPS, seed) for seed in range(_TABLES)]
    first = time.time() * 1000 + _TABLE_GAP_MS
    for number, ((_, page), cards) in enumerate(zip(seated, dealt, strict=True)):
        page.evaluate(
            "([keys, at, gap]) => { window.laps = stopwatch.drum(keys, at - Date.now(), gap) }",
            [
                [button(f"play:{pilot}") for pilot in cards],
                first + number * _TABLE_GAP_MS / _TABLES,
                _TABLE_GAP_MS,
            ],
        )
    laps = [lap for _, page in seated for lap in page.evaluate("laps")]
    busy = server.cpu_percent()
    saved = [_cards_saved(saves, game) for game, _ in seated]
    yield Row(
        f"{_TABLES} tables, a tap every {_TABLE_GAP_MS // 1000} s each",
        f"{sum(map(len, saved))} of {len(laps)} saved",
        f"median {median(laps):,.0f} ms, 95th percentile {p95(laps):,.0f} ms",
        target="nothing lost",
        met=saved == dealt,
    )
    yield Row(f"{_TABLES} tables, the server's processor use", f"{busy:.0f}% of one core")


def _live_game(
    bench: Bench, app: Server, saves: Saves, beside: Page | None = None
) -> tuple[str, Page]:
    game = games.jungle_race(saves, games.STAGES, 0)
    return game, bench.page(f"{app.url}/jungle_race?game={game}&mode=live.1", beside)


def _cards_saved(saves: Saves, game: str) -> list[Pilot]:
    return [event.pilot for event in saves.open(game).replay.events if isinstance(event, Play)]
