"""Tap to repaint, for the four commonest taps, and the rules search beside a repaint."""

import time
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from benchmarks import desk_accuracy
from benchmarks.speed import games
from benchmarks.speed.bench import BARE_BUTTON, MANY, Bench, Row, button, compared, p95, tap, visit
from companion.games.jungle_race.track import PILOTS
from companion.rulebook.search import search

WARM_UP = 3
_LONG = 10


def _play_a_card(page, url, table, length) -> Iterator[float]:
    stages = games.STAGES * length
    while True:
        game = games.jungle_race(table, stages, stages - 1)
        visit(page, f"{url}/jungle_race?game={game}&mode=live.{stages}")
        tap(page, button("set-track"))  # A page's first tap also loads parts of Streamlit.
        tap(page, button("keep-track"))
        for pilot in games.cards(games.CARDS_A_STAGE - 1):
            yield tap(page, button(f"play:{pilot}"))


def _add_to_a_hand(page, url, table, length) -> Iterator[float]:
    stages = games.STAGES * length
    game = games.jungle_race(table, stages, stages - 1)
    visit(page, f"{url}/jungle_race?game={game}&mode=score.{stages}")
    for pilot in PILOTS[:-1]:
        tap(page, button(f"place:{pilot}"))
    for number in cycle(range(1, 5)):
        yield tap(page, button(f"cards:{stages}.0:{PILOTS[0]}:{number}"))


def _add_a_die(page, url, table, length) -> Iterator[float]:
    game = games.joyride(table, games.ROUNDS * length)
    visit(page, f"{url}/joyride?game={game}")
    tap(page, button("roll"))
    while True:
        for face in (3, 1, 2, 3):
            yield tap(page, button(f"die:{face}"))
        tap(page, button("total:1"))  # Clears the dice.


def _end_a_turn(page, url, table, length) -> Iterator[float]:
    game = games.joyride(table, games.ROUNDS * length)
    visit(page, f"{url}/joyride?game={game}")
    while True:
        yield tap(page, button("end-turn"))


TAPS = {
    "Play a card": _play_a_card,
    "Add a card to a hand": _add_to_a_hand,
    "Add a die": _add_a_die,
    "End a turn": _end_a_turn,
}


def taps(bench: Bench) -> Iterator[Row]:
    bare = bench.page(bench.bare().url)
    sides = [
        (bench.page(), bench.app(folder).url, bench.table(folder), length)
        for folder, length in ((bench.empty(), 1), (bench.history(MANY), _LONG))
    ]
    for name, job in TAPS.items():
        # One tap on each in turn, so that whatever else the computer does slows all three alike.
        turns = zip(
            iter(lambda: tap(bare, BARE_BUTTON), None), *(job(*side) for side in sides), strict=True
        )
        yardstick, usual, long = zip(*islice(turns, WARM_UP, WARM_UP + bench.taps), strict=True)
        yield compared(f"{name}, median", median(usual), "bare", median(yardstick), 1.5)
        yield compared(f"{name}, 95th percentile", p95(usual), "bare", p95(yardstick), 2)
        yield compared(f"{name}, long game, median", median(long), "usual", median(usual), 1.2)
        yield compared(f"{name}, long game, 95th percentile", p95(long), "usual", p95(usual), 1.2)


def rules(bench: Bench) -> Iterator[Row]:
    bare = bench.page(bench.bare().url)
    questions = desk_accuracy.load(desk_accuracy.QUESTIONS / "holdout.jsonl")
    loading = _timed(search, "who goes first")
    searches, repaints = [], []
    for number, question in enumerate(questions):
        searches.append(_timed(search, question.question, question.game))
        if number % 10 == 0:
            repaints.append(tap(bare, BARE_BUTTON))
    repaint = median(repaints)
    yield compared("Rules search, median", median(searches), "bare repaint", repaint, 0.2)
    yield compared("Rules search, 95th percentile", p95(searches), "bare repaint", repaint, 0.2)
    yield compared("Rules search, first after a start", loading, "bare repaint", repaint)


def _timed(work, *arguments) -> float:
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000
