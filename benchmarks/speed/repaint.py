"""Tap to repaint: the four commonest taps beside a bare app and the first release, and a scene."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, count, cycle, islice
from pathlib import Path
from statistics import median
from zipfile import ZipFile

from playwright.sync_api import Page

from benchmarks.speed import games
from benchmarks.speed.bench import BARE_BUTTON, MANY, Bench, Row, button, compared, p95, tap, visit
from companion.games.jungle_race.track import PILOTS
from companion.table.table import Table
from companion.transfer import exporting
from tests.harness import ROOT

RELEASE = "d46debc"
WARM_UP = 3
_LONG = 10


@dataclass(frozen=True)
class Side:
    """One running app, and a page to tap it on."""

    page: Page
    url: str
    table: Table
    length: int = 1
    """How many times the usual length its games are."""
    hand_over: Callable[[str], None] = lambda game: None
    """Gives the app a game from `table`, if it keeps its own elsewhere."""

    def open(self, page: str, game: str, query: str = "") -> None:
        self.hand_over(game)
        visit(self.page, f"{self.url}/{page}?game={game}{query}")

    def tap(self, key: str) -> float:
        return tap(self.page, button(key))


def _play_a_card(side: Side) -> Iterator[float]:
    stages = games.STAGES * side.length
    while True:
        game = games.jungle_race(side.table, stages, stages - 1)
        side.open("jungle_race", game, f"&mode=live.{stages}")
        laps = (side.tap(f"play:{pilot}") for pilot in games.cards(games.CARDS_A_STAGE - 1))
        yield from islice(laps, 1, None)  # A page's first tap also loads parts of Streamlit.


def _add_to_a_hand(side: Side) -> Iterator[float]:
    stages = games.STAGES * side.length
    game = games.jungle_race(side.table, stages, stages - 1)
    side.open("jungle_race", game, f"&mode=score.{stages}")
    for pilot in PILOTS[:-1]:
        side.tap(f"place:{pilot}")
    for number in cycle(range(1, 5)):
        yield side.tap(f"cards:{stages}.0:{PILOTS[0]}:{number}")


def _add_a_die(side: Side) -> Iterator[float]:
    side.open("joyride", games.joyride(side.table, games.ROUNDS * side.length))
    side.tap("roll")
    while True:
        for face in (3, 1, 2, 3):
            yield side.tap(f"die:{face}")
        side.tap("total:1")  # Clears the dice.


def _end_a_turn(side: Side) -> Iterator[float]:
    side.open("joyride", games.joyride(side.table, games.ROUNDS * side.length))
    while True:
        yield side.tap("end-turn")


def _change_a_scene(side: Side) -> Iterator[float]:
    side.open("joyride", games.joyride(side.table, games.ROUNDS))
    for key in ("scene", "piece:gum", "hex:2,0", "piece:1", "hex:6,0", "hex:5,0"):
        side.tap(key)
    for spaces in cycle((9, 5, 12, 7)):
        yield side.tap(f"spaces:{spaces}")


TAPS = {
    "Play a card": _play_a_card,
    "Add a card to a hand": _add_to_a_hand,
    "Add a die": _add_a_die,
    "End a turn": _end_a_turn,
}


def ours(bench: Bench, folder: Path, length: int = 1) -> Side:
    return Side(bench.page(), bench.app(folder).url, bench.table(folder), length)


def in_turn(bench: Bench, *tappers: Iterator[float]) -> list[tuple[float, ...]]:
    """One tap on each in turn, so that whatever else the computer does slows them all alike."""
    turns = islice(zip(*tappers, strict=True), WARM_UP, WARM_UP + bench.taps)
    return list(zip(*turns, strict=True))


def taps(bench: Bench) -> Iterator[Row]:
    bare = bench.page(bench.bare().url)
    sides = ours(bench, bench.empty()), ours(bench, bench.history(MANY), _LONG)
    for name, job in TAPS.items():
        bare_taps = (tap(bare, BARE_BUTTON) for _ in count())
        yardstick, usual, long = in_turn(bench, bare_taps, *map(job, sides))
        yield compared(f"{name}, median", median(usual), "bare", median(yardstick), 1.5)
        yield compared(f"{name}, 95th percentile", p95(usual), "bare", p95(yardstick), 2)
        yield compared(f"{name}, long game, median", median(long), "usual", median(usual), 1.2)
        yield compared(f"{name}, long game, 95th percentile", p95(long), "usual", p95(usual), 1.2)


def release(bench: Bench) -> Iterator[Row]:
    """Beside the first release, which is taken from this repository's history."""
    code, data, scratch = bench.empty(), bench.empty(), bench.table(bench.empty())
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    ZipFile(BytesIO(archive)).extractall(code)

    def hand_over(game: str) -> None:
        (file := code / "game.json").write_bytes(exporting.game_bytes(scratch, game))
        command = [sys.executable, "-m", "companion", "import", str(file), "--data", str(data)]
        subprocess.run(command, cwd=code, check=True, capture_output=True)

    then = Side(bench.page(), bench.app(data, code).url, scratch, hand_over=hand_over)
    now = ours(bench, bench.empty())
    for name, job in TAPS.items():
        new, old = map(median, in_turn(bench, job(now), job(then)))
        yield compared(f"{name}, median", new, RELEASE, old, 1.1)


def scene(bench: Bench) -> Iterator[Row]:
    tappers = [job(ours(bench, bench.empty())) for job in (_change_a_scene, *TAPS.values())]
    changes, *usual = in_turn(bench, *tappers)
    yield compared("Change a scene, median", median(changes), "usual", median(chain(*usual)), 1.2)
