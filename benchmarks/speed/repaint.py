"""Tap to repaint: the four commonest taps beside a bare app and in German, and the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.speed import games
from benchmarks.speed.bench import BARE_BUTTON, MANY, Bench, Row, button, compared, p95, tap, visit
from companion.games.jungle_race.track import PILOTS
from companion.saves.saves import Saves

WARM_UP = 3
_LONG = 10


@dataclass(frozen=True)
class Side:
    """One running app, and a page to tap it on."""

    page: Page
    url: str
    saves: Saves
    length: int = 1
    """How many times the usual length its games are."""

    def open(self, page: str, game: str, query: str = "") -> None:
        visit(self.page, f"{self.url}/{page}?game={game}{query}")

    def tap(self, key: str) -> float:
        return tap(self.page, button(key))


def _play_a_card(side: Side) -> Iterator[float]:
    stages = games.STAGES * side.length
    while True:
        game = games.jungle_race(side.saves, stages, stages - 1)
        side.open("jungle_race", game, f"&mode=live.{stages}")
        laps = (side.tap(f"play:{pilot}") for pilot in games.cards(games.CARDS_A_STAGE - 1))
        yield from islice(laps, 1, None)  # A page's first tap also loads parts of Streamlit.


def _add_to_a_hand(side: Side) -> Iterator[float]:
    stages = games.STAGES * side.length
    game = games.jungle_race(side.saves, stages, stages - 1)
    side.open("jungle_race", game, f"&mode=score.{stages}")
    if side.page.locator(button("device:all")).count():  # Only a laptop has other devices.
        side.tap("device:all")
    for pilot in PILOTS[:-1]:
        side.tap(f"place:{pilot}")
    for number in cycle(range(1, 5)):
        yield side.tap(f"cards:{stages}.0:{PILOTS[0]}:{number}")


def _give_a_roll(side: Side) -> Iterator[float]:
    side.open("joyride", games.joyride(side.saves, games.ROUNDS * side.length))
    side.tap("roll")
    for total in cycle((3, 1, 2)):
        yield side.tap(f"total:{total}")


def _end_a_turn(side: Side) -> Iterator[float]:
    side.open("joyride", games.joyride(side.saves, games.ROUNDS * side.length))
    while True:
        yield side.tap("end-turn")


def _change_a_scene(side: Side) -> Iterator[float]:
    side.open("joyride", games.joyride(side.saves, games.ROUNDS))
    side.tap("scene")
    for piece, column in (("gum", "2"), ("car:1", "6")):
        side.tap(f"piece:{piece}")
        side.page.evaluate("q => raceCompanion.tap('space', { q, r: '0' })", column)
        side.page.wait_for_selector("main.rc[aria-busy=false]")
    for spaces in cycle((9, 5, 12, 7)):
        yield side.tap(f"spaces:{spaces}")


TAPS = {
    "Play a card": _play_a_card,
    "Add a card to a hand": _add_to_a_hand,
    "Give a roll": _give_a_roll,
    "End a turn": _end_a_turn,
}


def ours(bench: Bench, folder: Path, length: int = 1) -> Side:
    return Side(bench.page(), bench.app(folder).url, bench.saves(folder), length)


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


def language(bench: Bench) -> Iterator[Row]:
    english, german = (ours(bench, bench.empty()) for _ in range(2))
    visit(german.page, german.url)
    german.tap("language")
    german.tap("language:de")
    for name, job in TAPS.items():
        theirs, usual = map(median, in_turn(bench, job(german), job(english)))
        yield compared(f"{name}, in German, median", theirs, "English", usual, 1.1)


def scene(bench: Bench) -> Iterator[Row]:
    tappers = [job(ours(bench, bench.empty())) for job in (_change_a_scene, *TAPS.values())]
    changes, *usual = in_turn(bench, *tappers)
    yield compared("Change a scene, median", median(changes), "usual", median(chain(*usual)), 1.2)
